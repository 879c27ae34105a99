// The screen on which a player corrects a board, or enters one.

/** @import { TileState } from "./board.js" */
/** @import { Entry, Face, Flaw, Puzzle } from "./types" */
import { Board, findPuzzle, nameOf, signOf, titleOf } from "./board.js";
import { create, element, onClick, onKey, setVariables, showScreen } from "./dom.js";
import { ask } from "./engine.js";
import { blank, converted, erase, fillIn, moveChoice, newEntry, touch } from "./entry.js";
import { planFor } from "./plan.js";
import { goToBoard, goToWelcome } from "./router.js";
import { boardWithId, changeBoard, isPlan, myPlans, openBoard } from "./saved.js";
import { write } from "./storage.js";
import { drawUndo } from "./undo.js";

/** Keys are then 36 pixels wide on a small phone. */
const MOST_KEYS_IN_A_ROW = 9;
/** @type {Record<string, [number, number] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number | undefined>} */
const DEGREES_OF_LETTER = { u: 0, r: 90, d: 180, l: 270 };

/**
 * `typed` is the start of a number that is being typed on a keyboard.
 * @type {{ entry: Entry, puzzle: Puzzle, puzzles: Puzzle[], flaw: Flaw | null, notice: string, typed: string }}
 */
let shown;

const board = new Board(element("editor-board"), element("editor-picture"), (tile) =>
  change((entry) => touch(entry, shown.puzzle, tile)),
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
  const isOther = shown?.entry.id !== entry.id;
  shown = { entry, puzzle, puzzles, flaw: null, notice, typed: "" };
  if (puzzleList.length === 0) puzzleList.append(...puzzles.map((puzzle) => new Option(titleOf(puzzles, puzzle))));
  puzzleList.selectedIndex = puzzles.indexOf(puzzle);
  if (isOther) board.showPicture(Boolean(entry.picture) && entry.draft.board.includes(null));
  layOutKeys();
  drawAndCheck();
  showScreen("editor");
  return true;
}

/** @returns {void} */
function layOutKeys() {
  const { entry, puzzle } = shown;
  const keys = puzzle.faces.map((face) => {
    const key = create(
      "button",
      { type: "button", onclick: () => press(face) },
      signOf(face, entry.showsArrows) || "gap",
    );
    key.setAttribute("aria-label", nameOf(face, entry.showsArrows));
    return key;
  });
  const rows = Math.ceil(keys.length / MOST_KEYS_IN_A_ROW);
  setVariables(element("keys"), { columns: Math.ceil(keys.length / rows) });
  element("keys").classList.toggle("is-one-row", !puzzle.isNumbered);
  element("keys").replaceChildren(...keys);
  signList.hidden = puzzle.isNumbered;
  signList.value = entry.showsArrows ? "arrows" : "numbers";
}

/**
 * @param {(entry: Entry) => unknown} action A string that it returns is shown as a notice.
 * @returns {void}
 */
function change(action) {
  shown.entry = changeBoard(shown.entry, (entry) => {
    const result = action(entry);
    Object.assign(shown, { notice: typeof result === "string" ? result : "", typed: "" });
  });
  drawAndCheck();
}

/**
 * @param {Face} face
 * @returns {void}
 */
function press({ value }) {
  change((entry) => fillIn(entry, shown.puzzle, value));
}

/**
 * A number is taken as soon as no longer one begins with it, and otherwise when `isWhole` says so.
 * @param {string} digits
 * @param {boolean} isWhole
 * @returns {void}
 */
function typeNumber(digits, isWhole) {
  const fitting = shown.puzzle.faces.filter((face) => (face.digits || "0").startsWith(digits));
  if (fitting.length === 0) {
    change(() => `This board has no ${digits}.`);
  } else if (fitting.length === 1 || isWhole || shown.entry.chosen === null) {
    press(fitting[0]);
  } else {
    Object.assign(shown, { typed: digits, notice: `Type a second digit, or a space for ${digits}.` });
    draw();
  }
}

/**
 * @param {string} key
 * @param {boolean} isOnControl Whether a button or a list has the focus, which then needs some keys for itself.
 * @returns {boolean} Whether the key was used.
 */
function type(key, isOnControl) {
  const { puzzle, typed } = shown;
  const [direction, degrees] = [DIRECTIONS[key], DEGREES_OF_LETTER[key.toLowerCase()]];
  const arrow = puzzle.faces.find((face) => face.degrees === degrees);
  if (/^\d$/.test(key)) typeNumber(typed + key, false);
  else if (arrow) press(arrow);
  else if (key === "Backspace" || key === "Delete") change(typed ? () => {} : erase);
  else if (key === "Escape") cancel();
  else if (direction && !(document.activeElement instanceof HTMLSelectElement)) {
    change((entry) => moveChoice(entry, puzzle, direction));
  } else if (isOnControl || ![" ", ",", "Enter"].includes(key)) return false;
  else if (typed) typeNumber(typed, true);
  else if (key === "Enter") solve();
  // A space between two numbers must not press the button that was last clicked.
  if (isOnControl) element("editor-board").focus({ preventScroll: true });
  return true;
}

/**
 * The entry that holds the player's tiles, which after a change of puzzle is the one that this was converted from.
 * @returns {Entry}
 */
function original() {
  const source = boardWithId(shown.entry.sourceId);
  return source && !isPlan(source) ? source : shown.entry;
}

/**
 * @param {Entry} next
 * @returns {void}
 */
function replaceWith(next) {
  const old = original();
  goToBoard(next, { replaced: old.draft.board.some((value) => value !== null) ? old : null, closesStep: true });
}

/**
 * It converts from the original, so that going to a puzzle with fewer signs and back loses nothing.
 * @returns {void}
 */
function changePuzzle() {
  const [source, puzzle] = [original(), shown.puzzles[puzzleList.selectedIndex]];
  const old = findPuzzle(shown.puzzles, source.draft) ?? shown.puzzle;
  replaceWith(old === puzzle ? source : converted(source, old, puzzle));
}

/**
 * Leads back to the plan on which Edit was pressed, or else to the start.
 * @returns {void}
 */
function cancel() {
  const entry = original();
  const [plan, way] = [boardWithId(entry.planId), { replaced: entry.hasWork ? entry : null, closesStep: true }];
  if (plan) return goToBoard(plan, way);
  // "Back to my board" then leads to the latest plan.
  const [latest] = myPlans();
  if (latest) openBoard(latest, null);
  goToWelcome(way);
}

/**
 * @param {Entry} entry
 * @returns {Promise<Awaited<ReturnType<typeof planFor>> | { flaw: Flaw | null }>}
 */
async function outcomeOf({ draft, showsArrows, picture, isExample, planId }) {
  const solved = await ask("solve", draft);
  return solved ? planFor({ ...solved, showsArrows, picture, isExample }, planId) : { flaw: await ask("check", draft) };
}

/** @returns {Promise<void>} */
async function solve() {
  if (shown.typed) typeNumber(shown.typed, true);
  const [{ entry }, screen] = [shown, element("editor")];
  // A change during the search would be missing from its answer.
  screen.inert = true;
  const outcome = await outcomeOf(entry).finally(() => {
    screen.inert = false;
  });
  if (screen.hidden || shown.entry !== entry) return;
  if ("plan" in outcome) {
    changeBoard(entry, (entry) => Object.assign(entry, { hasWork: false }));
    goToBoard(outcome.plan, { notice: outcome.notice, closesStep: true });
  } else {
    const { flaw } = outcome;
    element("editor-board").focus({ preventScroll: true });
    // The player now compares tiles with the game, and a key must not overwrite one until they touch it.
    if (flaw?.isError) change((entry) => Object.assign(entry, { chosen: null }));
    Object.assign(shown, { flaw, notice: flaw?.isError ? "" : flaw?.text });
    draw();
  }
}

/**
 * @param {number} tile
 * @returns {TileState}
 */
function stateOf(tile) {
  const [value, isChosen] = [shown.entry.draft.board[tile], shown.entry.chosen === tile];
  const state = { value, classes: isChosen ? "is-chosen" : "", isPressed: isChosen };
  if (isChosen && shown.typed) return { ...state, typed: `${shown.typed}_` };
  if (!shown.flaw?.suspects.includes(tile)) return state;
  return { ...state, classes: `${state.classes} is-suspect`, mark: "!", said: "check this one" };
}

/**
 * @param {string} undoNotice It takes the place of the second sentence.
 * @returns {string}
 */
function advice(undoNotice) {
  const { entry, puzzle } = shown;
  const how = puzzle.isNumbered ? "and choose its number" : "until it is right";
  const [first, second] =
    entry.chosen !== null && (puzzle.isNumbered || entry.draft.board.includes(null))
      ? [`What is at ${puzzle.tiles[entry.chosen].place}?`, "Choose it with the keys, or type it."]
      : [`If a tile is wrong, touch it ${how}.`, "Then press Solve."];
  return `${entry.isExample ? "This is the example. " : ""}${first} ${undoNotice || second}`;
}

/** @returns {void} */
function draw() {
  const { entry, puzzle, flaw, notice } = shown;
  const [error, undoNotice] = [flaw?.isError ? flaw.text : "", drawUndo()];
  board.draw(puzzle, entry, stateOf);
  element("advice").textContent = [notice, error].join(" ").trim() || advice(undoNotice);
  element("advice").classList.toggle("trouble", error !== "");
  element("solve").classList.toggle("primary", error === "");
  const isComplete = puzzle.faces.every(({ value }) => entry.draft.board.includes(value));
  puzzle.faces.forEach(({ value }, key) => {
    const isUsed = puzzle.isNumbered && !isComplete && entry.draft.board.includes(value);
    element("keys").children[key].classList.toggle("is-used", isUsed);
  });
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
  draw();
}

puzzleList.addEventListener("change", changePuzzle);
signList.addEventListener("change", () => {
  const showsArrows = signList.value === "arrows";
  write({ showsArrows });
  change((entry) => Object.assign(entry, { showsArrows }));
  layOutKeys();
});
onClick("cancel", cancel);
onClick("clear", () => {
  const { showsArrows, picture, planId } = shown.entry;
  replaceWith(newEntry(blank(shown.puzzle), { showsArrows, picture, planId }));
});
onClick("solve", solve);
onKey("editor", type);
