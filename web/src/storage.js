// Keeps the player's boards in the browser, since a phone reloads a page that has been in the background.
// All tabs share them, so every change starts from what is stored at that moment.

/** @import { Entry, Plan, Saved, Stored, StoredV2 } from "./types" */
import { fromFormat1, fromFormat2 } from "./formats.js";

/** Each format has its own key, so that an older copy of the page can never spoil a newer one's. */
const KEY = "arrowbot-3";
/** The latest first, each with what converts it to format 2. @type {[string, (stored: Stored) => StoredV2][]} */
const OLDER_KEYS = [
  ["arrowbot-2", (stored) => stored],
  ["arrowbot-1", fromFormat1],
];

/** @type {Saved} */
let saved = { boards: [], openId: null, lastId: null, cancelledId: null, showsArrows: null };
/** The stored text that `saved` was last read from or written as. @type {string | null} */
let knownText = null;

/** `isLasting` is false once the browser has refused a write, and `wasDamaged` true once a board had to be dropped. */
export const storage = { isLasting: true, wasDamaged: false };

/**
 * @param {string} key
 * @returns {string | null} Null too if the browser allows no storage.
 */
function textAt(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * Whether it has the parts that the start screen's list reads. The rest is checked when it is opened.
 * @param {Partial<Plan & Entry> | null} board
 * @returns {boolean}
 */
function hasTiles(board) {
  const lists = board && "place" in board ? [board.place?.moves, board.place?.ticked] : [board?.draft?.board];
  return lists.every(Array.isArray);
}

/**
 * @param {Partial<Plan & Entry> | null} board
 * @returns {boolean}
 */
function isWellFormed(board) {
  const isHistory = (/** @type {unknown} */ steps) =>
    Array.isArray(steps) && steps.every((step) => step?.state || step?.boardId);
  return hasTiles(board) && isHistory(board?.undo) && isHistory(board?.redo);
}

/**
 * @template Board
 * @param {Board[]} boards
 * @param {(board: Board) => boolean} isWhole
 * @returns {Board[]}
 */
function withoutDamaged(boards, isWhole) {
  const whole = boards.filter(isWhole);
  storage.wasDamaged ||= whole.length < boards.length;
  return whole;
}

/** @returns {Saved} What is stored now, by whichever tab. */
export function read() {
  const text = textAt(KEY);
  if (text !== null && text !== knownText) {
    try {
      const stored = JSON.parse(text);
      saved = { ...stored, boards: withoutDamaged(stored.boards, isWellFormed) };
    } catch {
      storage.wasDamaged = true;
    }
  }
  knownText = text;
  return saved;
}

/**
 * @param {Partial<Saved>} change
 * @returns {void}
 */
export function write(change) {
  saved = { ...read(), ...change };
  const text = JSON.stringify(saved);
  try {
    localStorage.setItem(KEY, text);
    knownText = text;
    storage.isLasting = true;
  } catch {
    storage.isLasting = false;
  }
}

/**
 * Moves the boards of older formats to the front of the list.
 * @returns {void}
 */
export function migrate() {
  for (const [key, toFormat2] of OLDER_KEYS) {
    const text = textAt(key);
    if (text === null) continue;
    try {
      const old = toFormat2(JSON.parse(text));
      const { boards, openId, showsArrows } = fromFormat2({ ...old, boards: withoutDamaged(old.boards, hasTiles) });
      const present = read();
      // An older page that is still open in another tab stores its outdated copies again.
      const added = boards.filter(({ id }) => !present.boards.some((board) => board.id === id));
      write({
        boards: [...added, ...present.boards],
        openId: added.some(({ id }) => id === openId) ? openId : present.openId,
        lastId: added[0]?.id ?? present.lastId,
        showsArrows: present.showsArrows ?? showsArrows,
      });
    } catch {
      storage.wasDamaged = true;
    }
    if (storage.isLasting) localStorage.removeItem(key);
  }
}

/**
 * Calls back when another tab has changed what is stored. A tab that was frozen gets no event, so it looks on waking.
 * @param {() => unknown} follow
 * @returns {void}
 */
export function onOtherTab(follow) {
  const look = () => textAt(KEY) !== knownText && follow();
  window.addEventListener("storage", look);
  window.addEventListener("pageshow", look);
  document.addEventListener("visibilitychange", look);
}
