// Each board's own history. Every change of its tiles or its place is one step, which can be undone and redone.

/** @import { BoardState, Link, SavedBoard, Step } from "./types" */

const MOST_STEPS = 100;

/**
 * @param {SavedBoard} board
 * @returns {BoardState} A copy of all that Undo restores.
 */
export function stateOf(board) {
  if ("place" in board) return structuredClone({ step: board.place.step, ticked: board.place.ticked });
  const { draft, chosen, trail, swapped, isExample, fitsPicture } = board;
  // A number is one step, so Undo never brings back its first digit, which the next key would take as a whole number.
  return structuredClone({ draft, chosen, typed: "", trail, swapped, isExample, fitsPicture });
}

/**
 * @param {SavedBoard} board
 * @param {BoardState} state
 * @returns {void}
 */
export function restore(board, state) {
  Object.assign("place" in board ? board.place : board, structuredClone(state));
}

/**
 * Whether two versions of a board differ in more than the cursor.
 * @param {SavedBoard} one
 * @param {SavedBoard} other
 * @returns {boolean}
 */
export function differ(one, other) {
  const content = (/** @type {SavedBoard} */ board) => ("place" in board ? board.place : board.draft);
  return JSON.stringify(content(one)) !== JSON.stringify(content(other));
}

/**
 * @param {SavedBoard} board As it is after the change.
 * @param {SavedBoard} before
 * @param {string} label What the change is called on the Undo button.
 * @returns {void}
 */
export function record(board, before, label) {
  board.undo = [...board.undo, { label, state: stateOf(before) }].slice(-MOST_STEPS);
  board.redo = [];
}

/**
 * Takes the latest step of one list, and puts the way back on the other.
 * @param {SavedBoard} board
 * @param {"undo" | "redo"} way
 * @returns {void}
 */
export function travel(board, way) {
  const step = board[way].pop();
  if (!step || isLink(step)) return;
  board[way === "undo" ? "redo" : "undo"].push({ label: step.label, state: stateOf(board) });
  restore(board, step.state);
}

/**
 * @param {Step | Link} step
 * @returns {step is Link}
 */
export function isLink(step) {
  return "boardId" in step;
}
