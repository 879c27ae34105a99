// Puts the page, its styles, its scripts and the WebAssembly into one file, and writes beside it what a published page
// needs to be installed. scripts/build-web runs it.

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
    target: ["chrome108", "firefox115", "safari16.4"],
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
  // With it the browser itself keeps the page from posting anything, and from asking any other site for anything.
  "%POLICY%": [
    "default-src 'none'",
    `script-src ${allowed(script)} 'wasm-unsafe-eval'`,
    `style-src ${allowed(style)}`,
    "worker-src blob: 'self'",
    "manifest-src 'self'",
    "img-src blob: data: 'self'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; "),
  "%ICON%": `data:image/png;base64,${readFileSync("../assets/icon-192.png", "base64")}`,
  // The reader's templates are made from the two fonts.
  "<!--LICENCES-->": `<!--\n${readFileSync("../LICENSE", "utf8")}\n${readFileSync("../assets/OFL.txt", "utf8")}-->`,
  "<!--STYLE-->": `<style>${style}</style>`,
  "<!--SCRIPTS-->": `<script id="worker" type="text/plain">${bundle("src/worker.js")}</script><script>${script}</script>`,
};
const page = readFileSync("index.html", "utf8").replace(/%[A-Z]+%|<!--[A-Z]+-->/g, (slot) => parts[slot]);
const bytes = Buffer.byteLength(page);
if (bytes >= MOST_BYTES) throw new Error(`The page has ${bytes} bytes, and has to stay under ${MOST_BYTES}.`);

const files = {
  "index.html": page,
  "arrowbot.webmanifest": readFileSync("arrowbot.webmanifest"),
  "icon-192.png": readFileSync("../assets/icon-192.png"),
  "icon-512.png": readFileSync("../assets/icon-512.png"),
};
const version = Object.values(files).reduce((hash, content) => hash.update(content), createHash("sha256"));
const serviceWorker = bundle("service-worker/main.js").replace("%VERSION%", version.digest("hex"));

mkdirSync(FOLDER, { recursive: true });
for (const [name, content] of Object.entries({ ...files, "arrowbot-service-worker.js": serviceWorker })) {
  writeFileSync(`${FOLDER}/${name}.new`, content);
  renameSync(`${FOLDER}/${name}.new`, `${FOLDER}/${name}`);
}
console.log(`Wrote target/web/index.html, ${bytes} bytes.`);
