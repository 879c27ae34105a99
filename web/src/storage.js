// Keeps the player's boards in the browser, since a phone reloads a page that has been in the background.
// All tabs share them, so every change starts from what is stored at that moment.

/** @import { Entry, Plan, Saved, SavedBoard } from "./types" */

/** Each format has its own key, so that an older copy of the page can never spoil a newer one's. */
const KEY = "arrowbot-2";
const FORMAT_1_KEY = "arrowbot-1";

/** @type {Saved} */
let saved = { boards: [], openId: null, undo: [], showsArrows: true };
/** The stored text that `saved` was last read from or written as. @type {string | null} */
let knownText = null;

/** `isLasting` is false once the browser has refused a write, and `wasDamaged` true once a board had to be dropped. */
export const storage = { isLasting: true, wasDamaged: false };

/** @returns {string} */
export function newId() {
  return Math.random().toString(36).slice(2);
}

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
function isWellFormed(board) {
  const lists = board && "place" in board ? [board.place?.moves, board.place?.ticked] : [board?.draft?.board];
  return lists.every(Array.isArray);
}

/**
 * @param {string} text
 * @param {(parsed: ReturnType<JSON["parse"]>) => Saved} convert
 * @returns {void}
 */
function adopt(text, convert) {
  try {
    const { boards, openId, undo, showsArrows } = convert(JSON.parse(text));
    saved = { boards: boards.filter(isWellFormed), openId, undo: undo.filter(Boolean), showsArrows };
    storage.wasDamaged ||= saved.boards.length < boards.length;
  } catch {
    storage.wasDamaged = true;
  }
}

/** @returns {Saved} What is stored now, by whichever tab. */
export function read() {
  const text = textAt(KEY);
  if (text !== null && text !== knownText) adopt(text, (parsed) => parsed);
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
    [knownText, storage.isLasting] = [text, true];
  } catch {
    storage.isLasting = false;
  }
}

/**
 * @param {Pick<Entry, "draft" | "chosen" | "showsArrows" | "picture"> & { changes: number }} editing
 * @param {string | undefined} planId
 * @returns {Entry}
 */
function entryOfFormat1({ draft, chosen, changes, showsArrows, picture }, planId) {
  return {
    id: newId(),
    draft,
    showsArrows,
    picture,
    isExample: false,
    sourceId: null,
    // Format 1 chose filled tiles too, which the next key would overwrite.
    chosen: chosen !== null && draft.board?.[chosen] === null ? chosen : null,
    hasWork: changes > 0 || picture !== null,
    // Cancel on a part-read picture must not show the earlier plan as its answer.
    planId: picture === null ? (planId ?? null) : null,
  };
}

/**
 * Moves format 1, which held at most one plan and one entry, to the front of the list of boards.
 * @returns {void}
 */
export function migrate() {
  const [text, present] = [textAt(FORMAT_1_KEY), read()];
  if (text === null) return;
  adopt(text, ({ following, editing }) => {
    const plan = following && { ...following, id: newId(), isExample: false };
    /** @type {SavedBoard[]} */
    const boards = [editing && entryOfFormat1(editing, plan?.id), plan].filter(Boolean);
    return { ...present, boards: [...boards, ...present.boards], openId: boards[0]?.id ?? present.openId };
  });
  write({});
  if (storage.isLasting) localStorage.removeItem(FORMAT_1_KEY);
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
