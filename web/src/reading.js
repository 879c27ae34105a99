// Reads a picture, and goes on to its plan or its refusal.

import { Abandoned, catalogue, reset } from "./engine.js";
import { BadPicture, readPicture } from "./picture.js";
import { storedPlanFor } from "./plan.js";
import { newBoard, newId } from "./records.js";
import { goTo, goToBoard, goToNewBoard, refuse } from "./router.js";

/** @type {AbortController | null} */
let reading = null;
/** The latest picture, in case the player says that it is not mirrored. @type {{ id: string, file: File } | null} */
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
  const id = newId();
  [reading, latest] = [own, { id, file }];
  goTo({ screen: "reading" });
  try {
    const [{ answer, picture }] = await Promise.all([readPicture(file, gearOnLeft, own.signal), catalogue()]);
    if (!("place" in answer)) {
      reading = null;
      const { refusal, ...offers } = answer;
      return refuse({ ...refusal, ...offers, picture }, id);
    }
    const { place, showsArrows, assumptions } = answer;
    const source = { showsArrows, picture, assumptions, isExample };
    const same = await storedPlanFor(place, isExample);
    reading = null;
    const ofPicture = { caution: null, pictureAt: same?.movesToBoard ?? 0 };
    if (same) goToBoard({ ...same.plan, ...source, ...ofPicture }, { notice: same.notice });
    else goToNewBoard({ ...newBoard(source), ...ofPicture, place });
  } catch (error) {
    if (own.signal.aborted) return;
    reading = null;
    if (error instanceof BadPicture) refuse(error.explanation, id);
    else throw error;
  }
}

/**
 * @param {string} id A refused picture's.
 * @returns {(() => Promise<void>) | null} What reads it again as not mirrored, or null if the page no longer has it.
 */
export function retryAsUnmirrored(id) {
  const file = latest?.id === id ? latest.file : null;
  return file && (() => take(file, { gearOnLeft: true }));
}
