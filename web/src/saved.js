// The player's boards, and the one rule that keeps their work: a new board never overwrites another. The one that it
// replaces stays in the list, and Undo brings it back.

/** @import { Entry, Place, Plan, PuzzleName, SavedBoard } from "./types" */
import { read, write } from "./storage.js";

const MOST_BOARDS = 20;
/** Only the latest boards keep their pictures, since a browser stores only a few megabytes. */
const MOST_PICTURES = 6;
const MOST_UNDO_STEPS = 50;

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
 * Whether it is the player's own, unlike the example and an entry that they have not worked on.
 * @param {SavedBoard} board
 * @returns {boolean}
 */
function isOwn(board) {
  return !board.isExample && (isPlan(board) || board.hasWork);
}

/**
 * Whether the player would miss it.
 * @param {SavedBoard} board
 * @returns {boolean}
 */
export function isUnfinished(board) {
  return isOwn(board) && !(isPlan(board) && movesMade(board.place) === board.place.moves.length);
}

/**
 * @param {string | null | undefined} id
 * @returns {SavedBoard | undefined}
 */
export function boardWithId(id) {
  return read().boards.find((board) => board.id === id);
}

/** @returns {SavedBoard | undefined} The board that "Back to my board" leads to. */
export function myBoard() {
  return read().boards.find(isOwn);
}

/** @returns {Plan[]} The player's own plans, the latest first. */
export function myPlans() {
  return read().boards.filter(isPlan).filter(isOwn);
}

/** @returns {SavedBoard[]} The unfinished boards besides `myBoard`. */
export function earlierBoards() {
  const mine = myBoard();
  return read().boards.filter((board) => board !== mine && isUnfinished(board));
}

/**
 * Whether the player has gone on to another board since, as they have if the browser's Back led to this one.
 * @param {SavedBoard} board
 * @returns {boolean}
 */
export function isSuperseded({ id }) {
  const { boards } = read();
  const later = boards.slice(
    0,
    boards.findIndex((board) => board.id === id),
  );
  return later.some((board) => isOwn(board) && (isPlan(board) || board.planId !== id));
}

/**
 * A full list drops the board with the least to lose: one that nobody would miss, then a plan with no move made.
 * @param {SavedBoard} first
 * @returns {SavedBoard[]} The list with this board at its front.
 */
function withBoardFirst(first) {
  const others = read().boards.filter((board) => board.id !== first.id);
  if (others.length >= MOST_BOARDS) {
    const oldestFirst = others.slice(MOST_PICTURES).reverse();
    const dropped =
      oldestFirst.find((board) => !isUnfinished(board)) ??
      oldestFirst.find((board) => isPlan(board) && movesMade(board.place) === 0) ??
      oldestFirst[0];
    others.splice(others.indexOf(dropped), 1);
  }
  const withPictures = [first, others[0], ...others.filter(isOwn)].slice(0, MOST_PICTURES);
  return [first, ...others].map((board) => (withPictures.includes(board) ? board : { ...board, picture: null }));
}

/**
 * Makes a new or an earlier board the one that is shown.
 * @param {SavedBoard} board
 * @param {SavedBoard | null} replaced What Undo brings back.
 * @returns {void}
 */
export function openBoard(board, replaced) {
  const steps = [
    ...(replaced ? [{ id: replaced.id }] : []),
    ...read().undo.filter(({ id, progress }) => progress || id !== replaced?.id),
  ];
  const undo = steps.filter(({ id, progress }) => progress || id !== board.id).slice(0, MOST_UNDO_STEPS);
  write({ boards: withBoardFirst(boardWithId(board.id) ?? board), openId: board.id, undo });
}

/**
 * Changes a board as it is stored now, which another tab may have done since it was drawn.
 * @template {Plan | Entry} Board
 * @param {Board} drawn
 * @param {(board: Board) => unknown} change
 * @param {boolean} [isUndoable] Whether Undo should lead back to the place that a plan had.
 * @returns {Board}
 */
export function changeBoard(drawn, change, isUndoable = false) {
  const old = /** @type {Board} */ (boardWithId(drawn.id) ?? drawn);
  const board = structuredClone(old);
  change(board);
  let { undo } = read();
  if (JSON.stringify(puzzleOf(board)) !== JSON.stringify(puzzleOf(old))) {
    const progress = isUndoable && isPlan(old) && { step: old.place.step, ticked: old.place.ticked };
    // After a single move Undo is hidden, or the player would expect it to take back that move.
    undo = progress ? [{ id: old.id, progress }, ...undo].slice(0, MOST_UNDO_STEPS) : [];
  }
  write({ boards: withBoardFirst(board), openId: board.id, undo });
  return board;
}

/** @returns {SavedBoard | undefined} The board that is open after Undo's next step, which this takes. */
export function takeUndoStep() {
  const [step, ...undo] = read().undo;
  const old = boardWithId(step?.id);
  if (!old) return undefined;
  const board = isPlan(old) ? { ...old, place: { ...old.place, ...step.progress } } : old;
  write({ boards: withBoardFirst(board), openId: board.id, undo });
  return board;
}

/**
 * @param {SavedBoard} board
 * @returns {void}
 */
export function forgetBoard({ id }) {
  write({ boards: read().boards.filter((board) => board.id !== id) });
}
