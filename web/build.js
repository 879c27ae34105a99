// Puts the page, its styles, its scripts and the WebAssembly into one file. scripts/build-web runs it.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const FOLDER = "../target/web";
/** It has to load quickly on a phone. */
const MOST_BYTES = 1_500_000;

/**
 * @param {string} entry
 * @returns {string}
 */
function bundle(entry) {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome108", "firefox115", "safari16"],
    alias: { "arrowbot.wasm": "./generated/arrowbot_bg.wasm" },
    loader: { ".wasm": "binary", ".png": "binary" },
  });
  return outputFiles[0].text;
}

/**
 * @param {string} text
 * @returns {string}
 */
function allowed(text) {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

const style = ["page", "board", "layout"].map((name) => bundle(`styles/${name}.css`)).join("");
const script = bundle("src/main.js");
/** @type {Record<string, string>} */
const parts = {
  // With it the browser itself keeps the page from asking anyone for anything.
  "%POLICY%": [
    "default-src 'none'",
    `script-src ${allowed(script)} 'wasm-unsafe-eval'`,
    `style-src ${allowed(style)}`,
    "worker-src blob:",
    "img-src blob: data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; "),
  "%ICON%": `data:image/png;base64,${readFileSync("../assets/icon.png", "base64")}`,
  // The reader's templates are made from the two fonts.
  "<!--LICENCES-->": `<!--\n${readFileSync("../LICENSE", "utf8")}\n${readFileSync("../assets/OFL.txt", "utf8")}-->`,
  "<!--STYLE-->": `<style>${style}</style>`,
  "<!--SCRIPTS-->": `<script id="worker" type="text/plain">${bundle("src/worker.js")}</script><script>${script}</script>`,
};
const page = readFileSync("index.html", "utf8").replace(/%[A-Z]+%|<!--[A-Z]+-->/g, (slot) => parts[slot]);
const bytes = Buffer.byteLength(page);
if (bytes >= MOST_BYTES) throw new Error(`The page has ${bytes} bytes, and has to stay under ${MOST_BYTES}.`);

mkdirSync(FOLDER, { recursive: true });
writeFileSync(`${FOLDER}/index.new`, page);
renameSync(`${FOLDER}/index.new`, `${FOLDER}/index.html`);
console.log(`Wrote target/web/index.html, ${bytes} bytes.`);
