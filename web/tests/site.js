// Serves the built page on loopback from a subfolder, as GitHub Pages does, and lists what it was asked for.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };

/** `alter` may change a file's bytes, or withhold it by returning null. */
export async function publish(alter = (_name, bytes) => bytes) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    const name = request.url.split("?")[0].split("/").at(-1) || "index.html";
    const file = new URL(`../../target/web/${name}`, import.meta.url);
    const bytes = existsSync(file) ? alter(name, readFileSync(file)) : null;
    response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/json" });
    response.end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}/arrowbot/`, requests, close };
}
