// Which screen follows which.

/** @import { Editing, Following } from "./types" */
import { puzzleNamed } from "./board.js";
import { element, onClick } from "./dom.js";
import { blank, editingOf, mayDiscard, showEditor, showProblem } from "./editor.js";
import { Abandoned, ask, reset } from "./engine.js";
import { BadPicture, readPicture } from "./picture.js";
import { currentView, showPlan } from "./plan.js";
import { onPicture, showRefusal, showStart } from "./start.js";
import { restore, save, saved } from "./storage.js";

const CANNOT_RUN = {
  reason: "This browser cannot run the solver",
  nextStep: "Update it, or open this page in another. Lockdown Mode on an iPhone stops the solver too.",
};
const FAULT = {
  reason: "arrowbot stopped on a fault of its own",
  nextStep: "Load the page again. If the picture was large, try a screenshot or a smaller one.",
};
const PLACE_LOST = { reason: "Your last board could not be opened", nextStep: "Take a new screenshot of it." };

const catalogue = ask("puzzles");
/** @type {AbortController | null} */
let reading = null;

/** @returns {void} */
function stopReading() {
  if (!reading) return;
  reading.abort(new Abandoned());
  reset(new Abandoned());
  reading = null;
}

/**
 * @param {Following} following
 * @returns {Promise<void>}
 */
async function follow(following) {
  Object.assign(saved, { following, editing: null });
  await showPlan(following, puzzleNamed(await catalogue, following.place));
}

/**
 * @param {Editing} editing
 * @returns {Promise<void>}
 */
async function edit(editing) {
  stopReading();
  saved.editing = editing;
  showEditor(editing, await catalogue);
}

/** @returns {Promise<void>} */
async function resume() {
  stopReading();
  if (saved.editing) await edit(saved.editing);
  else if (saved.following) await follow(saved.following);
  else showStart("welcome");
}

/**
 * The board that the player had stays theirs, unless this picture gives another.
 * @param {File} file
 * @param {boolean} gearOnLeft
 * @returns {Promise<void>}
 */
async function take(file, gearOnLeft = false) {
  const puzzles = await catalogue;
  stopReading();
  const own = new AbortController();
  reading = own;
  showStart("reading");
  try {
    const { answer, picture } = await readPicture(file, gearOnLeft, own.signal);
    if ("place" in answer) return await follow({ ...answer, picture });
    const { refusal, drafts, showsArrows, mayInsist } = answer;
    const corrections = drafts.map((draft) => ({
      label: drafts.length > 1 ? `Correct it as a ${puzzleNamed(puzzles, draft).gameName}` : "Correct it by hand",
      act: () => edit(editingOf(draft, { showsArrows, picture })),
    }));
    showRefusal(refusal, mayInsist ? [{ label: "It is not mirrored", act: () => take(file, true) }] : corrections);
  } catch (error) {
    if (!own.signal.aborted) showRefusal(error instanceof BadPicture ? error.explanation : FAULT);
  } finally {
    if (reading === own) reading = null;
  }
}

/**
 * It begins where the player has come to, since that is what the game shows.
 * @returns {Promise<void>}
 */
async function correct() {
  if (!saved.following) return;
  const [{ place, showsArrows, picture }, { board, made }] = [saved.following, currentView()];
  const draft = { game: place.game, difficulty: place.difficulty, board: [...board] };
  await edit(editingOf(draft, { showsArrows, picture: made === 0 ? picture : null }));
}

/** @returns {Promise<void>} */
async function solve() {
  const { editing } = saved;
  if (!editing) return;
  // A change during the search would be missing from its answer.
  const screen = element("editor");
  screen.inert = true;
  const verdict = await ask("solve", editing.draft).finally(() => {
    screen.inert = false;
  });
  if (screen.hidden) return;
  element("solve").focus();
  if ("problem" in verdict) showProblem(verdict.problem);
  else await follow({ ...verdict, showsArrows: editing.showsArrows, picture: editing.picture, assumptions: [] });
}

/** @returns {Promise<void>} */
async function enter() {
  const [puzzles, last] = [await catalogue, saved.following];
  const draft = blank(last ? puzzleNamed(puzzles, last.place) : puzzles[0]);
  await edit(saved.editing ?? editingOf(draft, { showsArrows: true, picture: null }));
}

/** @returns {Promise<void>} */
async function begin() {
  await catalogue;
  try {
    restore();
    if (!reading) await resume();
  } catch (error) {
    if (error instanceof Abandoned) return;
    Object.assign(saved, { following: null, editing: null });
    showRefusal(PLACE_LOST);
  }
}

onPicture(take);
onClick("enter", enter);
onClick("return", resume);
onClick("stop-reading", resume);
onClick("home", () => (history.state ? history.back() : showStart("welcome")));
onClick("correct", correct);
onClick("solve", solve);
onClick("cancel", () => {
  if (!mayDiscard()) return;
  saved.editing = null;
  save();
  resume();
});
window.addEventListener("popstate", ({ state }) => {
  stopReading();
  if (state) resume();
  else showStart("welcome");
});
window.addEventListener("unhandledrejection", async ({ reason }) => {
  const explanation = await catalogue.then(
    () => FAULT,
    () => CANNOT_RUN,
  );
  if (!(reason instanceof Abandoned)) showRefusal(explanation);
});
begin();
