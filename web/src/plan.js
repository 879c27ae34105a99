// The screen on which a player follows the moves, and keeps their place.

/** @import { TileState } from "./board.js" */
/** @import { Following, Place, Puzzle, View } from "./types" */
import { Board } from "./board.js";
import { create, element, onClick, onKey, showScreen } from "./dom.js";
import { ask } from "./engine.js";
import { save } from "./storage.js";

/** @type {{ following: Following, puzzle: Puzzle, view: View, isStored: boolean }} */
let shown;

const board = new Board(element("plan-board"), element("plan-picture"), touch);

/**
 * Throws if the place is damaged.
 * @param {Following} following
 * @param {Puzzle} puzzle
 * @returns {Promise<void>}
 */
export async function showPlan(following, puzzle) {
  const view = await ask("view", following.place);
  shown = { following, puzzle, view, isStored: save() };
  const stepButton = (/** @type {string} */ words, /** @type {number} */ step) =>
    create("li", {}, create("button", { type: "button", tabIndex: -1, onclick: () => goTo(step) }, words));
  element("steps").replaceChildren(...shown.view.steps.map(stepButton));
  board.showPicture(false);
  showScreen("plan");
  draw();
}

/** @returns {View} What the plan's screen shows, or showed last. */
export function currentView() {
  return shown.view;
}

/**
 * @param {Partial<Place>} change
 * @returns {Promise<void>}
 */
async function update(change) {
  const changed = shown;
  Object.assign(changed.following.place, change);
  save();
  changed.view = await ask("view", changed.following.place);
  draw();
}

/**
 * @param {number} step
 * @returns {void}
 */
function goTo(step) {
  if (step >= 0 && step <= shown.view.steps.length) update({ step });
}

/**
 * @param {number} tile
 * @returns {void}
 */
function touch(tile) {
  const { ticked, moves, step } = shown.following.place;
  if (shown.puzzle.isNumbered) {
    if (moves[step]?.from === tile) goTo(step + 1);
  } else if (shown.view.taps[tile] > 0) {
    update({ ticked: ticked.includes(tile) ? ticked.filter((other) => other !== tile) : [...ticked, tile] });
  }
}

/**
 * @param {number} tile
 * @returns {TileState}
 */
function arrowTile(tile) {
  const [value, count] = [shown.view.board[tile], shown.view.taps[tile]];
  if (count === 0) return { value, classes: "is-idle", said: "no taps", isInert: true };
  const said = count === 1 ? "tap once" : `tap ${count} times`;
  return shown.following.place.ticked.includes(tile)
    ? { value, classes: "is-ticked", mark: "✓", said, isPressed: true }
    : { value, classes: `is-due count-${count}`, mark: `${count}×`, said, isPressed: false };
}

/**
 * @param {number} tile
 * @returns {TileState}
 */
function numberedTile(tile) {
  const { view, following } = shown;
  const [value, next] = [view.board[tile], following.place.moves[view.made]];
  if (next?.from === tile) return { value, classes: "is-next", said: "the next move" };
  return { value, classes: next?.to === tile ? "is-goal" : "", isInert: true };
}

/** @returns {void} */
function drawSteps() {
  const { following, puzzle, view } = shown;
  const [list, next] = [element("steps"), following.place.moves[view.made]];
  list.querySelectorAll("button").forEach((button, step) => {
    button.classList.toggle("is-made", step < view.made);
    button.setAttribute("aria-current", step === view.made ? "step" : "false");
    button.tabIndex = step === Math.min(view.made, view.steps.length - 1) ? 0 : -1;
    // The steps to come stay in view, so that several can be made on one visit to the game.
    if (step === view.made) list.scrollTo(button.offsetLeft, button.offsetTop);
  });
  element("back").setAttribute("aria-disabled", String(view.made === 0));
  element("next").setAttribute("aria-disabled", String(!next));
  if (next && next.from !== next.to) board.drawDrag(puzzle, next);
}

/** @returns {[string, string]} A headline, and what stands under it. */
function guidance() {
  const { following, puzzle, view } = shown;
  if (view.made === following.place.moves.length) return [view.progress, "Claim your stars in the game."];
  if (puzzle.isNumbered) return [view.steps[view.made], view.progress];
  if (view.made > 0) return [view.progress, "Touch a tick to take it back."];
  return ["Tap these in the game", "Any order. Touch a tile here to tick it off."];
}

/** @returns {void} */
function draw() {
  const { following, puzzle, view } = shown;
  const [headline, detail] = guidance();
  const name = `${puzzle.gameName}, ${puzzle.difficultyName}${view.isFewest && following.place.moves.length > 0 ? " · shortest" : ""}`;
  const notes = shown.isStored ? [] : ["This browser stores nothing, so a reload loses your place."];
  element("total").textContent = view.total;
  element("plan-name").textContent = name;
  element("progress").textContent = headline;
  element("instruction").textContent = [detail, ...following.assumptions, ...notes].join(" ");
  element("untick").hidden = puzzle.isNumbered || view.made === 0;
  element("stepper").hidden = element("steps").hidden = view.steps.length === 0;
  element("another").classList.toggle("primary", view.made === following.place.moves.length);

  // Tiles that slide have left their places in the picture after one move.
  const picture = puzzle.isNumbered && view.made > 0 ? null : following.picture;
  board.draw(puzzle, { ...following, picture }, puzzle.isNumbered ? numberedTile : arrowTile);
  if (puzzle.isNumbered) drawSteps();
}

onClick("back", () => goTo(shown.following.place.step - 1));
onClick("next", () => goTo(shown.following.place.step + 1));
onClick("untick", () => confirm("Clear all your ticks?") && update({ ticked: [] }));
onKey("plan", (key) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (way) goTo(shown.following.place.step + way);
  return Boolean(way);
});
