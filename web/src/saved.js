// The player's boards, and the one rule that keeps their work: a new board never overwrites another. The one that it
// replaces stays in the list, and Undo brings it back.

/** @import { Entry, Place, Plan, PuzzleName, SavedBoard } from "./types" */
import { read, write } from "./storage.js";

const MOST_BOARDS = 20;
/** Only the latest boards keep their pictures, since a browser stores only a few megabytes. */
const MOST_PICTURES = 6;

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
  return isPlan(board) ? !board.isExample : board.hasWork;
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

/** @returns {SavedBoard | undefined} The board that Undo would bring back. */
export function boardToUndo() {
  return boardWithId(read().undo[0]);
}

/**
 * A full list drops the board with the least to lose: one that nobody would miss, then a plan with no move made.
 * @param {SavedBoard} first
 * @returns {SavedBoard[]} The list with this board at its front.
 */
function ledBy(first) {
  const others = read().boards.filter((board) => board.id !== first.id);
  if (others.length >= MOST_BOARDS) {
    const oldestFirst = others.slice(MOST_PICTURES).reverse();
    const dropped =
      oldestFirst.find((board) => !isUnfinished(board)) ??
      oldestFirst.find((board) => isPlan(board) && movesMade(board.place) === 0) ??
      oldestFirst[0];
    others.splice(others.indexOf(dropped), 1);
  }
  return [first, ...others].map((board, age) => (age < MOST_PICTURES ? board : { ...board, picture: null }));
}

/**
 * Makes a new or an earlier board the one that is shown.
 * @param {SavedBoard} board
 * @param {SavedBoard | null} [replaced] What Undo brings back. Unless given, it is the player's board, if unfinished.
 * @returns {void}
 */
export function openBoard(board, replaced = [myBoard()].find((mine) => mine && isUnfinished(mine))) {
  const undo = new Set([...(replaced ? [replaced.id] : []), ...read().undo]);
  undo.delete(board.id);
  write({ boards: ledBy(board), isOpen: true, undo: [...undo].filter(boardWithId) });
}

/**
 * Changes a board as it is stored now, which another tab may have done since it was drawn.
 * @template {Plan | Entry} Board
 * @param {Board} drawn
 * @param {(board: Board) => unknown} change
 * @returns {Board}
 */
export function changeBoard(drawn, change) {
  const board = structuredClone(/** @type {Board} */ (boardWithId(drawn.id) ?? drawn));
  const tilesAndMoves = () => JSON.stringify(puzzleOf(board));
  const before = tilesAndMoves();
  change(board);
  // Undo would now be taken to mean the latest move. The replaced boards stay in the list.
  write({ boards: ledBy(board), isOpen: true, undo: tilesAndMoves() === before ? read().undo : [] });
  return board;
}

/**
 * @param {SavedBoard} board
 * @returns {void}
 */
export function forgetBoard({ id }) {
  write({ boards: read().boards.filter((board) => board.id !== id) });
}
