// The bundler turns these files into their bytes.

declare module "*.png" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "arrowbot.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
