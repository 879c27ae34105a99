// What only a published page can do: be installed, work offline, and take a picture from Android's Share menu.

/** @import { Explanation } from "./types" */
import { create } from "./dom.js";
import { goTo, refuse } from "./router.js";
import { SHARED_CACHE, SHARED_KEY, SHARED_QUERY } from "./shared.js";

/** Registering downloads the page again, which must not hold up a first picture. */
const REGISTER_AFTER_MS = 1500;

/** @type {Explanation} */
const NOTHING_SHARED = {
  reason: "No picture arrived",
  nextStep: "Some browsers drop a picture that is shared to a web page. Choose the screenshot here instead.",
};

/** @returns {Promise<void>} */
async function register() {
  // A copy of the single file has no worker beside it, and works without one.
  if (!(await navigator.serviceWorker.register("arrowbot-service-worker.js").catch(() => null))) return;
  await navigator.serviceWorker.ready;
  // Only now, since a picture that is shared with no worker to catch it would be sent to the server.
  document.head.append(
    create("link", { rel: "manifest", href: "arrowbot.webmanifest" }),
    create("link", { rel: "apple-touch-icon", href: "icon-512.png" }),
  );
  // For the same reason the browser must not clear an installed page's worker to free space.
  if (matchMedia("(display-mode: standalone)").matches) navigator.storage.persist();
}

/** @returns {void} */
export function install() {
  if (location.protocol !== "file:" && "serviceWorker" in navigator) setTimeout(register, REGISTER_AFTER_MS);
}

/** @returns {Promise<File | null>} The picture that the service worker has left. It is deleted there. */
async function collect() {
  const response = await (await caches.open(SHARED_CACHE)).match(SHARED_KEY);
  const blob = await response?.blob();
  const file = blob && new File([await blob.arrayBuffer()], "shared", { type: blob.type });
  await caches.delete(SHARED_CACHE);
  return file ?? null;
}

/**
 * @param {(file: File) => unknown} take
 * @returns {boolean} Whether the page was opened from the Share menu.
 */
export function takeSharedPicture(take) {
  if (location.search !== SHARED_QUERY || !("caches" in window)) return false;
  history.replaceState(history.state, "", location.pathname);
  goTo({ screen: "reading" });
  collect().then((file) => (file ? take(file) : refuse(NOTHING_SHARED)));
  return true;
}
