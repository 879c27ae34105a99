// The two kinds of stored board: a plan that is being followed, and an entry in the editor.

/** @import { BoardBase, Entry, Place, Plan, PuzzleName, SavedBoard, Source } from "./types" */

/** @returns {string} */
export function newId() {
  return Math.random().toString(36).slice(2);
}

/**
 * @param {Source} source
 * @returns {BoardBase}
 */
export function newBoard({ showsArrows, picture, assumptions, isExample }) {
  const history = { origin: null, undo: [], redo: [] };
  const times = { createdAt: Date.now(), workedAt: null };
  return { id: newId(), showsArrows, picture, assumptions, isExample, isRemoved: false, ...times, ...history };
}

/**
 * @param {SavedBoard} board
 * @returns {board is Plan}
 */
export function isPlan(board) {
  return "place" in board;
}

/**
 * @param {SavedBoard} board
 * @returns {PuzzleName}
 */
export function puzzleOf(board) {
  return isPlan(board) ? board.place : board.draft;
}

/**
 * @param {Place} place
 * @returns {number}
 */
export function movesMade({ moves, ticked, step }) {
  return step + moves.filter((move) => ticked.includes(move?.from)).length;
}

/**
 * @param {Entry} entry
 * @returns {boolean}
 */
export function isBlank({ draft }) {
  return draft.board.every((value) => value === null);
}

/**
 * Whether it holds something of the player's that no other board has. The example does not, nor does an editor that was
 * only opened, or one whose tiles have become a plan.
 * @param {SavedBoard} board
 * @returns {boolean}
 */
export function isOwn(board) {
  if (board.isExample) return false;
  if (isPlan(board)) return true;
  const isPartRead = board.picture !== null && board.planId === null;
  return board.status !== "solved" && (board.workedAt !== null || isPartRead);
}

/**
 * Whether the player would miss it.
 * @param {SavedBoard} board
 * @returns {boolean}
 */
export function isUnfinished(board) {
  return isOwn(board) && !(isPlan(board) && movesMade(board.place) === board.place.moves.length);
}
