// Has the browser decode a picture, and hands its pixels to the worker.

/** @import { Answer, Explanation, Greys } from "./types" */
import { create } from "./dom.js";
import { ask } from "./engine.js";

/** A phone has little memory to spare, so both are checked before anything is decoded. */
const MOST_PIXELS = 65e6;
const MOST_BYTES = 200e6;
/** A strip of so many is copied within a frame or two, and fits the smallest canvas that a phone allows. */
const STRIP_PIXELS = 1e6;

/** A file that gives no pixels. */
export class BadPicture extends Error {
  /**
   * @param {string} reason
   * @param {string} nextStep
   */
  constructor(reason, nextStep) {
    super(reason);
    /** @type {Explanation} */
    this.explanation = { reason, nextStep };
  }
}

/**
 * @param {string} size
 * @returns {BadPicture}
 */
function tooLarge(size) {
  return new BadPicture("The picture is too large", `It has ${size}. Take a screenshot, or crop or shrink this one.`);
}

/**
 * @param {File} file
 * @returns {BadPicture}
 */
function undecodable(file) {
  return /hei[cf]$/i.test(file.type || file.name)
    ? new BadPicture("This browser cannot open HEIC photos", "Take a screenshot instead, or save the photo as JPEG.")
    : new BadPicture("The file is damaged, or is not a picture", "Take the screenshot again, and choose the new one.");
}

/**
 * Loading an image gives its size. Its pixels are decoded only when they are asked for.
 * @param {File} file
 * @returns {Promise<HTMLImageElement>}
 */
function load(file) {
  const image = create("img", { src: URL.createObjectURL(file) });
  /** @type {Promise<HTMLImageElement>} */
  const loaded = new Promise((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = () => reject(undecodable(file));
  });
  return loaded.finally(() => URL.revokeObjectURL(image.src));
}

/**
 * @param {File} file
 * @returns {Promise<ImageBitmap>}
 */
async function decode(file) {
  if (file.size === 0) throw new BadPicture("The file is empty", "Take the screenshot again, and choose the new one.");
  if (file.size > MOST_BYTES) throw tooLarge(`over ${MOST_BYTES / 1e6} MB`);
  const image = await load(file);
  if (image.naturalWidth * image.naturalHeight > MOST_PIXELS) {
    throw tooLarge(`${image.naturalWidth}×${image.naturalHeight} pixels, over ${MOST_PIXELS / 1e6} million`);
  }
  try {
    // A file is decoded off this thread, but a drawing can be decoded only from its image.
    return await createImageBitmap(file.type === "image/svg+xml" ? image : file, { colorSpaceConversion: "none" });
  } catch {
    throw undecodable(file);
  }
}

/**
 * @param {number} width
 * @param {number} height
 * @returns {CanvasRenderingContext2D}
 */
function surface(width, height) {
  const context = create("canvas", { width, height }).getContext("2d", { willReadFrequently: true });
  if (!context) throw tooLarge("more pixels than this browser has room for");
  return context;
}

/**
 * @param {Greys} closeUp
 * @returns {string | null}
 */
function asDataUrl({ width, greys }) {
  if (greys.length === 0) return null;
  const pixels = new ImageData(width, greys.length / width);
  const words = new Uint32Array(pixels.data.buffer);
  for (let at = 0; at < greys.length; at++) words[at] = 0xff000000 | (greys[at] * 0x010101);
  const context = surface(pixels.width, pixels.height);
  context.putImageData(pixels, 0, 0);
  return context.canvas.toDataURL("image/jpeg", 0.85);
}

/**
 * @param {File} file
 * @param {boolean} gearOnLeft The player's word that the picture is not mirrored.
 * @param {AbortSignal} signal
 * @returns {Promise<{ answer: Answer, picture: string | null }>}
 */
export async function readPicture(file, gearOnLeft, signal) {
  const bitmap = await decode(file);
  try {
    const { width, height } = bitmap;
    const stripHeight = Math.min(height, Math.ceil(STRIP_PIXELS / width));
    const strip = surface(width, stripHeight);
    strip.globalCompositeOperation = "copy";
    signal.throwIfAborted();
    await ask("beginPicture", width, height);
    for (let top = 0; top < height; top += stripHeight) {
      const rows = Math.min(stripHeight, height - top);
      strip.drawImage(bitmap, 0, -top);
      await ask("addRows", rows, strip.getImageData(0, 0, width, rows).data.buffer);
    }
  } finally {
    bitmap.close();
  }
  const { answer, closeUp } = await ask("readPicture", gearOnLeft);
  return { answer, picture: asDataUrl(closeUp) };
}
