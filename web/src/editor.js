// The screen on which a player corrects a board, or enters one.

/** @import { TileState } from "./board.js" */
/** @import { Appearance, Draft, Editing, Face, Problem, Puzzle } from "./types" */
import { Board, nameOf, puzzleNamed, signOf } from "./board.js";
import { create, element, onClick, onKey, setVariables, showScreen } from "./dom.js";
import { save } from "./storage.js";

/** Keys are then 36 pixels wide on a small phone. */
const MOST_KEYS_IN_A_ROW = 9;
/** So many changes are dropped without asking. */
const QUICKLY_REDONE = 2;

/** @type {{ editing: Editing, puzzle: Puzzle, puzzles: Puzzle[] }} */
let shown;
/** @type {Problem | null} */
let problem = null;
/** The start of a number that is being typed on a keyboard. */
let typed = "";

const board = new Board(element("editor-board"), element("editor-picture"), touch);
const puzzleList = /** @type {HTMLSelectElement} */ (element("puzzle"));
const signList = /** @type {HTMLSelectElement} */ (element("signs"));

/**
 * @param {Editing} editing
 * @param {Puzzle[]} puzzles
 * @returns {void}
 */
export function showEditor(editing, puzzles) {
  shown = { editing, puzzles, puzzle: puzzleNamed(puzzles, editing.draft) };
  problem = null;
  puzzleList.replaceChildren(...puzzles.map((puzzle) => new Option(`${puzzle.gameName}, ${puzzle.difficultyName}`)));
  puzzleList.selectedIndex = puzzles.indexOf(shown.puzzle);
  signList.value = editing.showsArrows ? "arrows" : "numbers";
  board.showPicture(Boolean(editing.picture) && editing.draft.board.includes(null));
  layOutKeys();
  draw();
  showScreen("editor");
}

/**
 * @param {Problem} found
 * @returns {void}
 */
export function showProblem(found) {
  problem = found;
  shown.editing.chosen = found.suspects[0] ?? shown.editing.chosen;
  draw();
}

/**
 * @param {Puzzle} puzzle
 * @returns {Draft}
 */
export function blank({ game, difficulty, tiles }) {
  return { game, difficulty, board: tiles.map(() => null) };
}

/**
 * @param {Draft} draft
 * @param {Appearance} appearance
 * @returns {Editing}
 */
export function editingOf(draft, { showsArrows, picture }) {
  return { draft, chosen: Math.max(0, draft.board.indexOf(null)), changes: 0, showsArrows, picture };
}

/** @returns {boolean} Whether the player can do without what they have entered. */
export function mayDiscard() {
  return shown.editing.changes <= QUICKLY_REDONE || confirm("Throw away the tiles that you have entered?");
}

/**
 * @param {Draft} draft
 * @param {string | null} picture
 * @returns {void}
 */
function startOver(draft, picture) {
  const { editing, puzzles } = shown;
  showEditor(Object.assign(editing, editingOf(draft, { ...editing, picture })), puzzles);
}

/** @returns {void} */
function layOutKeys() {
  const { editing, puzzle } = shown;
  const keys = puzzle.faces.map((face) => {
    const key = create(
      "button",
      { type: "button", onclick: () => fillIn(face) },
      signOf(face, editing.showsArrows) || "gap",
    );
    key.setAttribute("aria-label", nameOf(face, editing.showsArrows));
    return key;
  });
  const rows = Math.ceil(keys.length / MOST_KEYS_IN_A_ROW);
  setVariables(element("keys"), { columns: Math.ceil(keys.length / rows) });
  element("keys").classList.toggle("is-one-row", !puzzle.isNumbered);
  element("keys").replaceChildren(...keys);
  signList.hidden = puzzle.isNumbered;
}

/**
 * @param {number} value
 * @returns {void}
 */
function setChosen(value) {
  const { draft, chosen } = shown.editing;
  // The other suspects stay marked, in case this was not the one.
  if (!problem?.suspects.length || draft.board.includes(null)) problem = null;
  shown.editing.changes += 1;
  // Each number shows once, so the tile that had it gets this one's in exchange.
  const holder = shown.puzzle.isNumbered ? draft.board.indexOf(value) : -1;
  if (holder >= 0) draft.board[holder] = draft.board[chosen];
  draft.board[chosen] = value;
}

/**
 * @param {Face} face
 * @returns {void}
 */
function fillIn({ value }) {
  const { editing } = shown;
  setChosen(value);
  const values = editing.draft.board;
  const nextEmpty = [values.indexOf(null, editing.chosen), values.indexOf(null)].find((tile) => tile >= 0);
  editing.chosen = nextEmpty ?? editing.chosen;
  draw();
}

/**
 * @param {number} tile
 * @returns {void}
 */
function touch(tile) {
  const { editing, puzzle } = shown;
  const value = editing.draft.board[tile];
  editing.chosen = tile;
  if (!puzzle.isNumbered) setChosen(value === null ? 0 : (value + 1) % puzzle.faces.length);
  draw();
}

/**
 * A number is taken once no longer one begins with it, or at a space.
 * @param {string} key
 * @returns {boolean}
 */
function type(key) {
  const { editing, puzzle } = shown;
  const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (way) {
    editing.chosen = (editing.chosen + way + puzzle.tiles.length) % puzzle.tiles.length;
    draw();
    return true;
  }
  const isEnd = typed !== "" && (key === " " || key === "Enter");
  if (!isEnd && !/^\d$/.test(key)) return false;
  const digits = isEnd ? typed : typed + key;
  const fitting = puzzle.faces.filter((face) => (face.digits || "0").startsWith(digits));
  if (fitting.length > 1 && !isEnd) typed = digits;
  else if (fitting.length > 0) fillIn(fitting[0]);
  else typed = "";
  return true;
}

/**
 * Keeps what the tiles show, as far as the other puzzle has the same tiles.
 * @returns {void}
 */
function changePuzzle() {
  const { editing, puzzle: old, puzzles } = shown;
  const puzzle = puzzles[puzzleList.selectedIndex];
  if (puzzle.isNumbered === old.isNumbered && puzzle.tiles.length === old.tiles.length) {
    const sign = (/** @type {Face | undefined} */ face) => (editing.showsArrows ? face?.degrees : null) ?? face?.digits;
    const signs = editing.draft.board.map((value) => sign(old.faces.find((face) => face.value === value)));
    const board = signs.map((kept) => puzzle.faces.find((face) => sign(face) === kept)?.value ?? null);
    editing.draft = { ...blank(puzzle), board };
    showEditor(editing, puzzles);
  } else if (mayDiscard()) {
    startOver(blank(puzzle), null);
  } else {
    puzzleList.selectedIndex = puzzles.indexOf(old);
  }
}

/**
 * @param {number} tile
 * @returns {TileState}
 */
function stateOf(tile) {
  const [value, isChosen] = [shown.editing.draft.board[tile], shown.editing.chosen === tile];
  const state = { value, classes: isChosen ? "is-chosen" : "", isPressed: isChosen };
  const isSuspect = value !== null && problem?.suspects.includes(tile);
  return isSuspect ? { ...state, classes: `${state.classes} is-suspect`, mark: "!", said: "check this one" } : state;
}

/** @returns {string} */
function advice() {
  const { editing, puzzle } = shown;
  if (editing.draft.board.includes(null)) return `What is at ${puzzle.tiles[editing.chosen].place}? Choose it below.`;
  return puzzle.isNumbered
    ? "Touch a wrong tile, and choose its number: the two swap. Then press Solve."
    : "Touch a wrong tile until it is right. Then press Solve.";
}

/** @returns {void} */
function draw() {
  const { editing, puzzle } = shown;
  typed = "";
  board.draw(puzzle, editing, stateOf);
  element("advice").textContent = problem?.text ?? advice();
  element("advice").classList.toggle("trouble", problem !== null);
  const isUnfinished = puzzle.isNumbered && editing.draft.board.includes(null);
  puzzle.faces.forEach(({ value }, key) => {
    element("keys").children[key].classList.toggle("is-used", isUnfinished && editing.draft.board.includes(value));
  });
  save();
}

puzzleList.addEventListener("change", changePuzzle);
signList.addEventListener("change", () => {
  shown.editing.showsArrows = signList.value === "arrows";
  layOutKeys();
  draw();
});
onClick("clear", () => mayDiscard() && startOver(blank(shown.puzzle), shown.editing.picture));
onKey("editor", (key) => {
  if (key === "Escape") element("cancel").click();
  return type(key);
});
