// Serves the published page from the device, so that it works offline, and catches what Android's Share menu posts to it.

import { SHARED_CACHE, SHARED_KEY, SHARED_QUERY } from "../src/shared.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const FILES = ["./", "arrowbot.webmanifest", "icon-192.png", "icon-512.png"];
/** The build puts a hash of those files here, so that each new page brings a new worker. */
const VERSION = "%VERSION%";
/** Other pages of the same site have caches too. */
const PREFIX = `arrowbot ${scope} `;

/** @returns {Promise<void>} */
async function download() {
  const cache = await caches.open(PREFIX + VERSION);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

/** @returns {Promise<void>} */
async function deleteOlderVersions() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function keepSharedPicture(request) {
  const picture = (await request.formData().catch(() => null))?.get("picture");
  await caches.delete(SHARED_CACHE);
  if (picture instanceof File) await (await caches.open(SHARED_CACHE)).put(SHARED_KEY, new Response(picture));
  return Response.redirect(scope + SHARED_QUERY, 303);
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function serve(request) {
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  return (await caches.match(address, { cacheName: PREFIX + VERSION, ignoreSearch: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(download()));
worker.addEventListener("activate", (event) =>
  event.waitUntil(deleteOlderVersions().then(() => worker.clients.claim())),
);
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET") event.respondWith(serve(request));
  // The page itself posts nothing, so this is a share. It must never reach the server.
  else event.respondWith(keepSharedPicture(request));
});
