// What the editor's keys and touches do to a board that is being entered. There is one cursor, as in a crossword:
// typing moves it on, and Backspace goes back the way that it came.

/** @import { Draft, Entry, Face, Puzzle, Source } from "./types" */
import { newBoard } from "./records.js";

export const NO_CURSOR = "No tile is chosen, so that key did nothing. Touch the tile to change.";

/**
 * @param {Puzzle} puzzle
 * @returns {Draft}
 */
export function blank({ game, difficulty, tiles }) {
  return { game, difficulty, board: tiles.map(() => null) };
}

/**
 * @param {Draft["board"]} values
 * @param {number} from
 * @returns {number | null} The first empty tile from there on, or else from the start.
 */
function nextEmpty(values, from) {
  return [values.indexOf(null, from), values.indexOf(null)].find((tile) => tile >= 0) ?? null;
}

/**
 * A full board begins with no cursor, so that a stray key overwrites nothing.
 * @param {Draft} draft
 * @returns {Pick<Entry, "draft" | "chosen" | "typed" | "trail" | "swapped">}
 */
export function startingWith(draft) {
  return { draft, chosen: nextEmpty(draft.board, 0), typed: "", trail: [], swapped: [] };
}

/**
 * @param {Draft} draft
 * @param {Source} source
 * @param {string | null} [planId] The plan on which the player pressed Edit.
 * @returns {Entry}
 */
export function newEntry(draft, source, planId = null) {
  return { ...newBoard(source), ...startingWith(draft), fitsPicture: true, planId, status: "open" };
}

/**
 * Keeps the tiles on another puzzle, as far as it has them. One of another shape or kind starts empty.
 * @param {Entry} entry
 * @param {Puzzle} old
 * @param {Puzzle} puzzle
 * @returns {void}
 */
export function convert(entry, old, puzzle) {
  const draft = blank(puzzle);
  if (puzzle.isNumbered === old.isNumbered && puzzle.tiles.length === old.tiles.length) {
    const sign = (/** @type {Face | undefined} */ face) => (entry.showsArrows ? face?.degrees : null) ?? face?.digits;
    const signs = entry.draft.board.map((value) => sign(old.faces.find((face) => face.value === value)));
    draft.board = signs.map((kept) => puzzle.faces.find((face) => sign(face) === kept)?.value ?? null);
  } else {
    entry.fitsPicture = false;
  }
  Object.assign(entry, startingWith(draft));
}

/**
 * @param {Entry} entry
 * @param {number} tile
 * @param {number | null} value
 * @returns {void}
 */
function set(entry, tile, value) {
  entry.draft.board[tile] = value;
  entry.swapped = entry.swapped.filter((other) => other !== tile);
}

/**
 * Gives the cursor's tile a value, and moves on: from an empty tile to the next empty one, and otherwise to the next.
 *
 * On a board that has each number once, the tile that had this number gets the old one. Otherwise no other tile changes,
 * and a repeated number is marked as an error.
 * @param {Entry} entry
 * @param {Puzzle} puzzle
 * @param {number} value
 * @returns {string} What to tell the player, if anything.
 */
export function fillIn(entry, puzzle, value) {
  const tile = entry.chosen;
  const values = entry.draft.board;
  if (tile === null) return NO_CURSOR;
  const old = values[tile];
  const hasEachOnce = puzzle.isNumbered && puzzle.faces.every((face) => values.includes(face.value));
  const holder = hasEachOnce ? values.indexOf(value) : tile;
  set(entry, holder, old);
  set(entry, tile, value);
  entry.typed = "";
  entry.trail.push(tile);
  if (old === null) entry.chosen = nextEmpty(values, tile);
  else entry.chosen = tile + 1 < values.length ? tile + 1 : null;

  if (holder === tile) return "";
  entry.swapped.push(tile, holder);
  return `That number was at ${puzzle.tiles[holder].place}, so the two tiles swapped.`;
}

/**
 * @param {Puzzle} puzzle
 * @param {string} digits
 * @returns {Face | undefined} The gap is typed as 0.
 */
function faceOf(puzzle, digits) {
  return puzzle.faces.find((face) => (face.digits || "0") === digits);
}

/**
 * Takes a digit that waits for a second one as a whole number.
 * @param {Entry} entry
 * @param {Puzzle} puzzle
 * @returns {string} What to tell the player, if anything.
 */
export function finishNumber(entry, puzzle) {
  const face = faceOf(puzzle, entry.typed);
  return face ? fillIn(entry, puzzle, face.value) : "";
}

/**
 * A digit waits only if a longer number begins with it. Two digits that make no number are two tiles.
 * @param {Entry} entry
 * @param {Puzzle} puzzle
 * @param {string} digit
 * @returns {string} What to tell the player, if anything.
 */
export function typeDigit(entry, puzzle, digit) {
  if (!faceOf(puzzle, entry.typed + digit)) finishNumber(entry, puzzle);
  const digits = entry.typed + digit;
  const face = faceOf(puzzle, digits);
  if (!face) return `This board has no ${digits}.`;
  if (entry.chosen === null || !faceOf(puzzle, `${digits}0`)) return fillIn(entry, puzzle, face.value);
  entry.typed = digits;
  return `Type a second digit, or a space for ${digits}.`;
}

/**
 * The two numbers that a tile would hold if a space was missed there: its own number shows twice, its digits show
 * nowhere, and the later tiles have room to move up.
 * @param {Entry} entry
 * @param {Puzzle} puzzle
 * @param {number | null} tile
 * @returns {number[] | null}
 */
export function halvesOf({ draft: { board: values } }, puzzle, tile) {
  if (tile === null || !puzzle.isNumbered || !values.includes(null, tile)) return null;
  const value = values[tile];
  if (value === null || value < 10 || values.indexOf(value) === values.lastIndexOf(value)) return null;
  const halves = [...String(value)].flatMap((digit) => faceOf(puzzle, digit)?.value ?? []);
  return new Set(halves).size === 2 && !halves.some((half) => values.includes(half)) ? halves : null;
}

/**
 * Makes two tiles of the cursor's, and moves the later ones up.
 * @param {Entry} entry
 * @param {Puzzle} puzzle
 * @returns {void}
 */
export function split(entry, puzzle) {
  const tile = entry.chosen;
  const halves = halvesOf(entry, puzzle, tile);
  if (tile === null || !halves) return;
  const values = entry.draft.board;
  values.splice(values.indexOf(null, tile), 1);
  values.splice(tile, 1, ...halves);
  Object.assign(entry, startingWith(entry.draft));
}

/**
 * @param {Entry} entry
 * @param {number} tile
 * @returns {void}
 */
export function choose(entry, tile) {
  entry.chosen = tile;
  entry.trail = [];
}

/**
 * Chooses a tile, and turns it if it is an arrow.
 * @param {Entry} entry
 * @param {Puzzle} puzzle
 * @param {number} tile
 * @returns {void}
 */
export function touch(entry, puzzle, tile) {
  const value = entry.draft.board[tile];
  choose(entry, tile);
  if (!puzzle.isNumbered) set(entry, tile, value === null ? 0 : (value + 1) % puzzle.faces.length);
}

/**
 * Erases what was typed last. If the cursor was moved by hand, that is its own tile, or the one before an empty tile.
 * @param {Entry} entry
 * @returns {string} What to tell the player, if anything.
 */
export function backspace(entry) {
  if (entry.typed === "") {
    const values = entry.draft.board;
    const last = entry.trail.pop();
    if (last !== undefined) {
      entry.chosen = last;
      // If that key made a swap, the other tile gets its number back.
      const [typedOn, holder] = entry.swapped.slice(-2);
      if (typedOn === last && holder !== undefined) set(entry, holder, values[last]);
    } else if (entry.chosen !== null && values[entry.chosen] === null) {
      entry.chosen = Math.max(0, entry.chosen - 1);
    }
  }
  return erase(entry);
}

/**
 * Erases a waiting digit, or else the cursor's tile.
 * @param {Entry} entry
 * @returns {string} What to tell the player, if anything.
 */
export function erase(entry) {
  if (entry.chosen === null) return NO_CURSOR;
  if (entry.typed === "") set(entry, entry.chosen, null);
  entry.typed = "";
  return "";
}

/**
 * Moves the cursor to the nearest tile in a direction. If there is none yet, it appears where typing ended.
 * @param {Entry} entry
 * @param {Puzzle} puzzle
 * @param {[number, number]} direction Right and down.
 * @returns {void}
 */
export function moveCursor(entry, { tiles }, [right, down]) {
  if (entry.chosen === null) return choose(entry, entry.trail.at(-1) ?? 0);
  const from = tiles[entry.chosen];
  const costs = tiles.map(({ x, y }) => {
    const ahead = (x - from.x) * right + (y - from.y) * down;
    const aside = (x - from.x) * down - (y - from.y) * right;
    return ahead > 0.1 ? ahead + 1.5 * Math.abs(aside) : Infinity;
  });
  const least = Math.min(...costs);
  if (least < Infinity) choose(entry, costs.indexOf(least));
}
