// The screen on which a player corrects a board, or enters one.

/** @import { TileState } from "./board.js" */
/** @import { Entry, Flaw, Link, Puzzle, Solved } from "./types" */
import { Board, findPuzzle, titleOf } from "./board.js";
import { element, onClick, onKey, showScreen } from "./dom.js";
import { ask } from "./engine.js";
import * as edits from "./entry.js";
import { restore } from "./history.js";
import { Keypad } from "./keypad.js";
import { storedPlanFor } from "./plan.js";
import { newBoard } from "./records.js";
import { cancelEntry, goToBoard, replaceRoute, shownRoute } from "./router.js";
import { amendBoard, boardWithId, changeBoard } from "./saved.js";
import { read, write } from "./storage.js";
import { drawHistory } from "./undo.js";

/** @type {Record<string, [number, number] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number | undefined>} */
const DEGREES_OF_LETTER = { u: 0, r: 90, d: 180, l: 270 };
/** The step of a change of puzzle, as Undo calls it. */
const PUZZLE = "puzzle";

/** @type {{ entry: Entry, puzzle: Puzzle, puzzles: Puzzle[], flaw: Flaw | null, notice: string }} */
let shown;

const board = new Board(element("editor-board"), element("editor-picture"), (tile) =>
  act("tile", (entry, puzzle) => edits.touch(entry, puzzle, tile)),
);
const keypad = new Keypad(element("keys"), (value) =>
  act("tile", (entry, puzzle) => edits.fillIn(entry, puzzle, value)),
);
const puzzleList = /** @type {HTMLSelectElement} */ (element("puzzle"));
const signList = /** @type {HTMLSelectElement} */ (element("signs"));

/**
 * @param {Entry} entry
 * @param {Puzzle[]} puzzles
 * @param {string} notice
 * @returns {boolean} False if the entry is damaged.
 */
export function showEditor(entry, puzzles, notice) {
  const puzzle = findPuzzle(puzzles, entry.draft);
  const isKnown = (/** @type {unknown} */ value) =>
    value === null || puzzle?.faces.some((face) => face.value === value);
  if (puzzle?.tiles.length !== entry.draft.board.length || !entry.draft.board.every(isKnown)) return false;
  if (![entry.trail, entry.swapped, entry.assumptions].every(Array.isArray)) return false;
  const isArrival = element("editor").hidden || shown?.entry.id !== entry.id;
  shown = { entry, puzzle, puzzles, flaw: null, notice };
  if (puzzleList.length === 0) puzzleList.append(...puzzles.map((puzzle) => new Option(titleOf(puzzles, puzzle))));
  if (isArrival) board.showPicture(Boolean(entry.picture) && entry.draft.board.includes(null));
  drawAndCheck();
  showScreen("editor");
  if (isArrival) board.focus(entry.chosen);
  return true;
}

/**
 * @param {string} label What Undo calls the change.
 * @param {(entry: Entry, puzzle: Puzzle) => unknown} action A string that it returns is shown as a notice.
 * @returns {void}
 */
function change(label, action) {
  const stored = /** @type {Entry | undefined} */ (boardWithId(shown.entry.id)) ?? shown.entry;
  // Another tab has changed the puzzle, so this touch or key was meant for other tiles.
  if (findPuzzle(shown.puzzles, stored.draft) !== shown.puzzle) return replaceRoute(shownRoute());
  shown.entry = changeBoard(stored, label, (entry) => {
    const result = action(entry, shown.puzzle);
    shown.notice = typeof result === "string" ? result : "";
  });
  shown.puzzle = findPuzzle(shown.puzzles, shown.entry.draft) ?? shown.puzzle;
  drawAndCheck();
}

/** @returns {void} */
function finishNumber() {
  if (shown.entry.typed) change("tile", edits.finishNumber);
}

/**
 * Makes a change, after taking a digit that waits as a whole number.
 * @type {typeof change}
 */
function act(label, action) {
  finishNumber();
  change(label, action);
}

/**
 * An arrow key counts from the tile on which a digit waits, and not from the one after it.
 * @param {[number, number]} direction
 * @returns {void}
 */
function moveCursor(direction) {
  const from = shown.entry.typed ? shown.entry.chosen : null;
  act("cursor", (entry, puzzle) => {
    if (from !== null) edits.choose(entry, from);
    edits.moveCursor(entry, puzzle, direction);
  });
}

/**
 * @param {string} key
 * @param {boolean} isOnControl Whether a button or a list has the focus, which then needs some keys for itself.
 * @returns {boolean} Whether the key was used.
 */
function type(key, isOnControl) {
  const direction = DIRECTIONS[key];
  const arrow = shown.puzzle.faces.find((face) => face.degrees === DEGREES_OF_LETTER[key.toLowerCase()]);
  if (key === "Tab") finishNumber();
  if (/^\d$/.test(key)) change("tile", (entry, puzzle) => edits.typeDigit(entry, puzzle, key));
  else if (arrow) act("tile", (entry, puzzle) => edits.fillIn(entry, puzzle, arrow.value));
  else if (key === "Backspace") change("erase", edits.backspace);
  else if (key === "Delete") change("erase", edits.erase);
  else if (key === "Escape") cancel();
  else if (direction && !(document.activeElement instanceof HTMLSelectElement)) moveCursor(direction);
  else if (isOnControl) return false;
  else if (key === "Enter") solve();
  else if ([" ", ",", "/"].includes(key)) finishNumber();
  else return false;
  board.focus(shown.entry.chosen);
  return true;
}

/**
 * Several changes in a row all convert the same tiles, so that going to a puzzle with fewer signs and back loses nothing.
 * @returns {void}
 */
function changePuzzle() {
  const { puzzles } = shown;
  const chosen = puzzles[puzzleList.selectedIndex];
  act(PUZZLE, (entry, puzzle) => {
    const run = entry.undo.slice(entry.undo.findLastIndex((step) => step.label !== PUZZLE) + 1);
    if (run[0]) restore(entry, run[0].state);
    if (puzzle.isNumbered) entry.showsArrows = read().showsArrows ?? true;
    const old = findPuzzle(puzzles, entry.draft) ?? puzzle;
    if (old !== chosen) edits.convert(entry, old, chosen);
  });
}

/** @returns {void} */
function cancel() {
  finishNumber();
  cancelEntry(shown.entry);
}

/**
 * @param {Entry} entry
 * @returns {Promise<{ solved: Solved | null, same?: Awaited<ReturnType<typeof storedPlanFor>>, flaw?: Flaw | null }>}
 */
async function outcomeOf({ draft, isExample, planId }) {
  const solved = await ask("solve", draft);
  if (!solved) return { solved, flaw: await ask("check", draft) };
  return { solved, same: await storedPlanFor(solved.place, isExample, planId) };
}

/** @returns {Promise<void>} */
async function solve() {
  finishNumber();
  const { entry } = shown;
  const screen = element("editor");
  if (shown.notice === edits.NO_CURSOR && entry.trail.length > 0) {
    shown.notice = "You typed a key too many, so a tile may be doubled. Check the board, and then solve it.";
    return draw();
  }
  // A change during the search would be missing from its answer. But typing goes on after an Enter that ends a row.
  screen.inert = !entry.draft.board.includes(null);
  const { solved, same, flaw } = await outcomeOf(entry).finally(() => {
    screen.inert = false;
  });
  if (screen.hidden || shown.entry !== entry) return;
  if (!solved) return showFlaw(flaw ?? null);

  amendBoard(entry.id, { status: "solved" });
  if (same) {
    return goToBoard({ ...same.plan, showsArrows: entry.showsArrows }, { notice: same.notice, closesStep: true });
  }
  const source = entry.fitsPicture ? entry : { ...entry, picture: null, assumptions: [] };
  /** @type {Link} */
  const origin = { kind: "solve", boardId: entry.id };
  goToBoard({ ...newBoard(source), ...solved, pictureAt: 0, workedAt: entry.workedAt, origin }, { closesStep: true });
}

/**
 * @param {Flaw | null} flaw
 * @returns {void}
 */
function showFlaw(flaw) {
  // The player now compares tiles with the game, and a key must not overwrite one until they touch it.
  if (flaw?.isError && !shown.entry.draft.board.includes(null))
    change("cursor", (entry) => Object.assign(entry, { chosen: null }));
  shown.flaw = flaw;
  shown.notice = flaw && !flaw.isError ? flaw.text : "";
  draw();
  board.focus(shown.entry.chosen);
}

/**
 * @param {number} tile
 * @returns {TileState}
 */
function stateOf(tile) {
  const { draft, chosen, typed, swapped } = shown.entry;
  const isChosen = chosen === tile;
  const classes = isChosen ? "is-chosen" : "";
  const state = { value: draft.board[tile], classes, isPressed: isChosen, skipsTab: tile !== (chosen ?? 0) };
  if (isChosen && typed) return { ...state, typed: `${typed}_` };
  if (shown.flaw?.suspects.includes(tile)) {
    return { ...state, classes: `${classes} is-suspect`, mark: "!", said: "check this one" };
  }
  if (swapped.includes(tile)) return { ...state, classes: `${classes} is-swapped`, mark: "↔", said: "swapped" };
  return state;
}

/** @returns {string} What is wrong with the board, if anything. */
function error() {
  const { entry, puzzle, flaw } = shown;
  if (!flaw?.isError) return "";
  const mayLackSpace = flaw.suspects.some((tile) => edits.halvesOf(entry, puzzle, tile));
  return mayLackSpace ? "A number shows twice. If a space was missed, touch that tile and press Split." : flaw.text;
}

/** @returns {string} */
function advice() {
  const { entry, puzzle } = shown;
  const example = entry.isExample ? "This is the example. " : "";
  if (entry.chosen !== null && entry.draft.board[entry.chosen] === null) {
    return `${example}What is at ${puzzle.tiles[entry.chosen].place}? Choose it with the keys, or type it.`;
  }
  const how = puzzle.isNumbered ? "and choose its number" : "until it is right";
  return `${example}If a tile is wrong, touch it ${how}. Then press Solve.`;
}

/** @returns {void} */
function draw() {
  const { entry, puzzle, puzzles, notice } = shown;
  const hasFocus = element("editor-board").contains(document.activeElement);
  board.draw(puzzle, { showsArrows: entry.showsArrows, picture: entry.fitsPicture ? entry.picture : null }, stateOf);
  if (hasFocus) board.focus(entry.chosen);
  keypad.draw(puzzle, entry);
  drawHistory();

  puzzleList.selectedIndex = puzzles.indexOf(puzzle);
  signList.hidden = puzzle.isNumbered;
  signList.value = entry.showsArrows ? "arrows" : "numbers";
  const trouble = error();
  element("advice").textContent = [notice, trouble].join(" ").trim() || advice();
  element("advice").classList.toggle("trouble", trouble !== "");
  element("solve").classList.toggle("primary", trouble === "");
  element("split").hidden = !edits.halvesOf(entry, puzzle, entry.chosen);
  element("clear").hidden = !element("split").hidden;
}

/**
 * Every change is checked, so that an error and its marks show just as long as they are true.
 * @returns {Promise<void>}
 */
async function drawAndCheck() {
  const { entry } = shown;
  draw();
  const flaw = await ask("check", entry.draft);
  if (shown.entry !== entry) return;
  shown.flaw = flaw;
  if (!element("editor").hidden) draw();
}

board.onFocus((tile) => {
  if (tile !== shown.entry.chosen) act("cursor", (entry) => edits.choose(entry, tile));
});
// A click leaves the focus on its button, which the next Enter or space would press again.
element("editor").addEventListener("click", ({ detail, target }) => {
  const isOnButton = target instanceof Element && target.closest("button");
  if (detail > 0 && isOnButton) board.focus(shown.entry.chosen);
});
puzzleList.addEventListener("change", changePuzzle);
signList.addEventListener("change", () => {
  const showsArrows = signList.value === "arrows";
  write({ showsArrows });
  act("signs", (entry) => Object.assign(entry, { showsArrows }));
});
onClick("cancel", cancel);
onClick("clear", () => act("Clear", (entry, puzzle) => Object.assign(entry, edits.startingWith(edits.blank(puzzle)))));
onClick("split", () => act("Split", edits.split));
onClick("solve", solve);
onKey("editor", type);
