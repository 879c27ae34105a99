// What the editor's keys and touches do to a board that is being entered.

/** @import { Appearance, Draft, Entry, Face, Puzzle } from "./types" */
import { newId } from "./storage.js";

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
 * Only an empty tile is ever chosen for the player, so that a key never overwrites one that they did not touch.
 * @param {Draft} draft
 * @param {Appearance & Partial<Pick<Entry, "hasWork" | "planId" | "sourceId" | "isExample">>} details
 * @returns {Entry}
 */
export function newEntry(draft, details) {
  const chosen = nextEmpty(draft.board, 0);
  return { id: newId(), draft, chosen, hasWork: false, planId: null, sourceId: null, isExample: false, ...details };
}

/**
 * The same tiles on another puzzle, as far as it has them. One of another shape or kind starts empty.
 * @param {Entry} source
 * @param {Puzzle} old
 * @param {Puzzle} puzzle
 * @returns {Entry}
 */
export function converted({ id, draft, showsArrows, picture, planId, isExample }, old, puzzle) {
  const details = { showsArrows, planId, sourceId: id };
  if (puzzle.isNumbered !== old.isNumbered || puzzle.tiles.length !== old.tiles.length) {
    return newEntry(blank(puzzle), { ...details, picture: null });
  }
  const sign = (/** @type {Face | undefined} */ face) => (showsArrows ? face?.degrees : null) ?? face?.digits;
  const signs = draft.board.map((value) => sign(old.faces.find((face) => face.value === value)));
  const board = signs.map((kept) => puzzle.faces.find((face) => sign(face) === kept)?.value ?? null);
  return newEntry({ ...blank(puzzle), board }, { ...details, picture, isExample });
}

/**
 * @param {Entry} entry
 * @param {number} tile
 * @param {number | null} value
 * @returns {void}
 */
function set(entry, tile, value) {
  entry.draft.board[tile] = value;
  entry.hasWork = entry.draft.board.some((value) => value !== null);
  entry.sourceId = null;
}

/**
 * Gives the chosen tile a value, and chooses the next empty one. On a board that has each number once, the tile that
 * had this number gets the chosen one's. Otherwise no other tile changes, and a repeated number is marked as an error.
 * @param {Entry} entry
 * @param {Puzzle} puzzle
 * @param {number} value
 * @returns {string} What to tell the player, if anything.
 */
export function fillIn(entry, puzzle, value) {
  const [tile, values] = [entry.chosen, entry.draft.board];
  if (tile === null) return "No tile is chosen, so that key did nothing. Touch the tile to change.";
  const hasEachOnce = puzzle.isNumbered && puzzle.faces.every((face) => values.includes(face.value));
  const holder = hasEachOnce ? values.indexOf(value) : tile;
  set(entry, holder, values[tile]);
  set(entry, tile, value);
  entry.chosen = nextEmpty(values, tile);
  return holder === tile ? "" : `That number was at ${puzzle.tiles[holder].place}, so the two tiles swapped.`;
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
  entry.chosen = tile;
  if (!puzzle.isNumbered) set(entry, tile, value === null ? 0 : (value + 1) % puzzle.faces.length);
}

/**
 * Empties the chosen tile or, as Backspace does in text, the one before it.
 * @param {Entry} entry
 * @returns {void}
 */
export function erase(entry) {
  const [values, tile] = [entry.draft.board, entry.chosen ?? entry.draft.board.length];
  entry.chosen = typeof values[tile] === "number" ? tile : Math.max(0, tile - 1);
  set(entry, entry.chosen, null);
}

/**
 * Chooses the nearest tile in a direction.
 * @param {Entry} entry
 * @param {Puzzle} puzzle
 * @param {[number, number]} direction Right and down.
 * @returns {void}
 */
export function moveChoice(entry, { tiles }, [right, down]) {
  const from = entry.chosen === null ? null : tiles[entry.chosen];
  const cost = (/** @type {Puzzle["tiles"][number]} */ { x, y }) => {
    if (!from) return 0;
    const [ahead, aside] = [(x - from.x) * right + (y - from.y) * down, (x - from.x) * down - (y - from.y) * right];
    return ahead > 0.1 ? ahead + 1.5 * Math.abs(aside) : Infinity;
  };
  const costs = tiles.map(cost);
  const least = Math.min(...costs);
  if (least < Infinity) entry.chosen = costs.indexOf(least);
}
