// The list of the player's boards. A new board never overwrites another: the one that it replaces stays in the list.

/** @import { Entry, Plan, Saved, SavedBoard } from "./types" */
import { differ, record } from "./history.js";
import { isBlank, isOwn, isPlan, isUnfinished } from "./records.js";
import { read, write } from "./storage.js";

/** Beyond this many, the oldest board with no unfinished work goes. */
const USUAL_BOARDS = 20;
/** Beyond this many, even one with work goes, since a browser stores only a few megabytes. */
const MOST_BOARDS = 100;
/** For the same reason, only the latest boards keep their pictures. */
const MOST_PICTURES = 6;

/**
 * @param {string | null | undefined} id
 * @returns {SavedBoard | undefined}
 */
export function boardWithId(id) {
  return read().boards.find((board) => board.id === id);
}

/**
 * @param {SavedBoard} board
 * @returns {boolean}
 */
function hasUnfinishedWork(board) {
  return isUnfinished(board) && board.workedAt !== null;
}

/** @returns {SavedBoard | undefined} The unfinished board that the player last worked on. */
export function myBoard() {
  const isInUse = (/** @type {SavedBoard} */ board) => !board.isRemoved && (isPlan(board) || board.status === "open");
  const candidates = read().boards.filter(hasUnfinishedWork).filter(isInUse);
  return candidates.sort((one, other) => Number(other.workedAt) - Number(one.workedAt))[0];
}

/** @returns {Plan[]} The latest first. */
export function unfinishedPlans() {
  return read()
    .boards.filter(isPlan)
    .filter((plan) => isUnfinished(plan) && !plan.isRemoved);
}

/** @returns {SavedBoard[]} The unfinished boards besides `myBoard`, with those that have just been removed. */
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
  const place = boards.findIndex((board) => board.id === id);
  return boards.slice(0, place).some((board) => isOwn(board) && (isPlan(board) || board.planId !== id));
}

/**
 * @param {SavedBoard} first
 * @returns {SavedBoard[]} The list with this board at its front, and within its limits.
 */
function withBoardFirst(first) {
  const others = read().boards.filter((board) => board.id !== first.id && !board.isRemoved);
  if (others.length >= USUAL_BOARDS) {
    const older = others.slice(MOST_PICTURES);
    const dropped =
      older.findLast((board) => !isUnfinished(board)) ?? older.findLast((board) => !hasUnfinishedWork(board));
    if (dropped) others.splice(others.indexOf(dropped), 1);
  }
  const withPictures = [first, others[0], ...others.slice(1).filter(isOwn)].slice(0, MOST_PICTURES);
  const boards = [first, ...others].slice(0, MOST_BOARDS);
  return boards.map((board) => (withPictures.includes(board) ? board : { ...board, picture: null }));
}

/**
 * @param {SavedBoard | undefined} board The one that is shown, or none for the start screen.
 * @returns {Pick<Saved, "openId" | "lastId">}
 */
export function whileShowing(board) {
  return { openId: board?.id ?? null, lastId: board && isOwn(board) ? board.id : read().lastId };
}

/**
 * Stores a new or a changed board as the one that is shown.
 * @param {SavedBoard} given
 * @returns {void}
 */
export function openBoard(given) {
  const board = { ...given, isRemoved: false };
  if (!isPlan(board)) board.status = "open";
  write({ boards: withBoardFirst(board), ...whileShowing(board), cancelledId: null });
}

/**
 * Changes a board as it is stored now, which another tab may have done since it was drawn, and records the step.
 * @template {Plan | Entry} Board
 * @param {Board} drawn
 * @param {string} label What the change is called on the Undo button.
 * @param {(board: Board) => unknown} change
 * @returns {Board}
 */
export function changeBoard(drawn, label, change) {
  const before = /** @type {Board} */ (boardWithId(drawn.id) ?? drawn);
  const board = structuredClone(before);
  change(board);
  const staysBlank = [before, board].every((version) => !isPlan(version) && isBlank(version));
  if (differ(before, board) && !staysBlank) {
    record(board, before, label);
    board.workedAt = nextWorkTime();
    // Ticking the example off does not make it the player's board, but other tiles do.
    if (!isPlan(board)) board.isExample = false;
  }
  openBoard(board);
  return board;
}

/** @returns {number} Now, or later than all other work if the clock has been put back. */
export function nextWorkTime() {
  return Math.max(Date.now(), ...read().boards.map((board) => Number(board.workedAt) + 1));
}

/**
 * Marks a board as removed, cancelled or solved. That is no step of its history, and does not open it.
 * @param {string} id
 * @param {Partial<Pick<Entry, "isRemoved" | "status">>} marks
 * @returns {void}
 */
export function amendBoard(id, marks) {
  write({ boards: read().boards.map((board) => (board.id === id ? { ...board, ...marks } : board)) });
}

/**
 * @param {SavedBoard} board
 * @returns {void}
 */
export function forgetBoard({ id }) {
  write({ boards: read().boards.filter((board) => board.id !== id) });
}
