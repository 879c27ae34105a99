// Reads a picture, and goes on to its plan or its refusal.

import { Abandoned, catalogue, reset } from "./engine.js";
import { BadPicture, readPicture } from "./picture.js";
import { goToPlan } from "./plan.js";
import { goTo, refuse } from "./router.js";
import { write } from "./storage.js";

/** @type {AbortController | null} */
let reading = null;
/** The latest picture, in case the player says that it is not mirrored. @type {File | null} */
let latest = null;

/** @returns {void} */
export function stopReading() {
  if (!reading) return;
  reading.abort(new Abandoned());
  reset(new Abandoned());
  reading = null;
}

/**
 * @param {File} file
 * @param {{ isExample?: boolean, gearOnLeft?: boolean }} [options] `gearOnLeft` is the player's word that the picture
 * is not mirrored.
 * @returns {Promise<void>}
 */
export async function take(file, { isExample = false, gearOnLeft = false } = {}) {
  stopReading();
  const own = new AbortController();
  [reading, latest] = [own, file];
  goTo({ screen: "reading" });
  try {
    const [{ answer, picture }] = await Promise.all([readPicture(file, gearOnLeft, own.signal), catalogue()]);
    reading = null;
    if (!("place" in answer)) {
      const { refusal, ...offers } = answer;
      return refuse({ ...refusal, ...offers, picture });
    }
    if (answer.place.game === "arrow" && !isExample) write({ showsArrows: answer.showsArrows });
    await goToPlan({ ...answer, picture, isExample });
  } catch (error) {
    if (own.signal.aborted) return;
    reading = null;
    if (error instanceof BadPicture) refuse(error.explanation);
    else throw error;
  }
}

/** @returns {(() => Promise<void>) | null} A way to read the latest picture as not mirrored, unless a reload lost it. */
export function insisting() {
  const file = latest;
  return file && (() => take(file, { gearOnLeft: true }));
}
