// Has the browser decode a picture, and hands its pixels to the worker.

/** @import { Answer, Explanation, Greys } from "./types" */
import { create } from "./dom.js";
import { ask } from "./engine.js";

/** The largest picture that is taken. A phone has little memory, so both limits are checked before decoding. */
const MOST_PIXELS = 65e6;
const MOST_BYTES = 200e6;
/** Pixels are copied in strips of this size, which takes a frame or two and fits any phone's limit on a canvas. */
const STRIP_PIXELS = 1e6;

const CHOOSE_SCREENSHOT = "Take a screenshot of the puzzle, and choose that.";
const CONVERT = "Take a screenshot instead, or save the picture as JPEG or PNG.";
/** How each kind of file begins, and what to say if the browser cannot decode it. @type {[RegExp, string, string][]} */
const CAUSES = [
  [/^(.PNG|\xff\xd8|GIF8|RIFF....WEBP|BM)/s, "The picture is damaged or cut short", CHOOSE_SCREENSHOT],
  [/^....ftyp(hei|hev|mif1|msf1)/s, "This browser cannot open HEIC pictures", CONVERT],
  [/^(....ftypavi|II\*|MM.\*|\xff\n|....JXL )/s, "This browser cannot open this kind of picture", CONVERT],
  [/^(....ftyp|.E\xdf\xa3)/s, "This is a video, and not a picture", CHOOSE_SCREENSHOT],
];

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
 * Says why the browser could not decode a file. It goes by the first bytes, since a name or a type can be wrong.
 * @param {File} file
 * @returns {Promise<BadPicture>}
 */
async function undecodable(file) {
  const bytes = await file
    .slice(0, 16)
    .arrayBuffer()
    .catch(() => null);
  if (!bytes)
    return new BadPicture("The file cannot be read", "Save the screenshot on this device, and choose it again.");
  const start = String.fromCharCode(...new Uint8Array(bytes));
  const cause = CAUSES.find(([signature]) => signature.test(start));
  return cause ? new BadPicture(cause[1], cause[2]) : new BadPicture("This file is not a picture", CHOOSE_SCREENSHOT);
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
    image.onerror = () => undecodable(file).then(reject);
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
    throw await undecodable(file);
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
    let sending = ask("beginPicture", width, height);
    for (let top = 0; top < height; top += stripHeight) {
      const rows = Math.min(stripHeight, height - top);
      strip.drawImage(bitmap, 0, -top);
      const { buffer } = strip.getImageData(0, 0, width, rows).data;
      // The worker takes one strip while the next is copied, and no more pile up.
      await sending;
      sending = ask("addRows", rows, buffer);
    }
    await sending;
  } finally {
    bitmap.close();
  }
  const { answer, closeUp } = await ask("readPicture", gearOnLeft);
  return { answer, picture: asDataUrl(closeUp) };
}
