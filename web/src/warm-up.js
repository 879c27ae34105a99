// Warms the worker up while the player is still looking for their screenshot. A first answer takes up to three times as
// long as later ones, since its tables have to be made, and a browser optimises WebAssembly only once it has run.

import { Picture, prepare, puzzles } from "../generated/arrowbot.js";

/** It starts only after so long with no question, so that a picture that comes at once does not wait for it. */
const IDLE_MS = 1000;

/** @type {Promise<(() => unknown)[]> | undefined} */
let steps;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/**
 * @param {Uint8Array<ArrayBuffer>} file
 * @returns {Promise<ImageData | undefined>}
 */
async function pixelsOf(file) {
  const bitmap = await createImageBitmap(new Blob([file]));
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d", { willReadFrequently: true });
  context?.drawImage(bitmap, 0, 0);
  return context?.getImageData(0, 0, bitmap.width, bitmap.height);
}

/**
 * @param {ImageData} pixels
 * @returns {void}
 */
function read({ width, height, data }) {
  const picture = new Picture(width, height);
  picture.add_rows(height, new Uint8Array(data.buffer));
  picture.read(false).free();
}

/**
 * @param {Uint8Array<ArrayBuffer>[]} files
 * @returns {Promise<(() => unknown)[]>}
 */
async function stepsFor(files) {
  // A browser whose workers cannot draw warms up only the solvers.
  const pictures = await Promise.all(files.map((file) => pixelsOf(file).catch(() => undefined)));
  return [
    ...pictures.map((pixels) => () => pixels && read(pixels)),
    ...Array.from(JSON.parse(puzzles()), (_, index) => () => prepare(index)),
  ];
}

/**
 * It goes a step at a time, so that a real question waits for one at most.
 * @param {Uint8Array<ArrayBuffer>[]} files The pictures to read. The page sends them, so that its example is bundled once.
 * @param {number} [delay] In milliseconds.
 * @returns {void}
 */
export function warmUp(files, delay = IDLE_MS) {
  pauseWarmUp();
  const own = setTimeout(async () => {
    steps ??= stepsFor(files);
    const remaining = await steps;
    if (timer !== own) return;
    remaining.shift()?.();
    if (remaining.length > 0) warmUp(files, 0);
  }, delay);
  timer = own;
}

/** @returns {void} */
export function pauseWarmUp() {
  clearTimeout(timer);
  timer = undefined;
}
