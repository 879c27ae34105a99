// The screen on which a player follows the moves, and keeps their place.

/** @import { TileState } from "./board.js" */
/** @import { Place, Plan, Puzzle, View } from "./types" */
import { Board, titleOf } from "./board.js";
import { element, onClick, onKey, showScreen } from "./dom.js";
import { ask } from "./engine.js";
import { newEntry } from "./entry.js";
import { isPlan, movesMade } from "./records.js";
import { goTo, goToBoard } from "./router.js";
import { boardWithId, changeBoard, unfinishedPlans } from "./saved.js";
import { StepList } from "./steps.js";
import { storage } from "./storage.js";
import { drawHistory } from "./undo.js";

/** @type {{ plan: Plan, puzzle: Puzzle, view: View, notice: string }} */
let shown;

const board = new Board(element("plan-board"), element("plan-picture"), touch);
const stepList = new StepList(element("steps"), (step) => goToStep(() => step));

/**
 * The player's plan that starts from the same board, or whose moves so far lead to it. It keeps their place.
 * @param {Place} place A new plan's.
 * @param {boolean} isExample
 * @param {string | null} [editedId] The plan on which the player pressed Edit, which counts even if it is finished.
 * @returns {Promise<{ plan: Plan, movesToBoard: number, notice: string } | null>}
 */
export async function storedPlanFor({ game, difficulty, board: values }, isExample, editedId = null) {
  const edited = boardWithId(editedId);
  const candidates = isExample ? [] : unfinishedPlans();
  if (edited && isPlan(edited)) candidates.unshift(edited);
  for (const { id, place } of candidates) {
    if (place.game !== game || place.difficulty !== difficulty) continue;
    const isAtStart = String(place.board) === String(values);
    if (!isAtStart && String((await ask("view", place))?.board) !== String(values)) continue;
    // Another tab may have changed it meanwhile.
    const plan = /** @type {Plan | undefined} */ (boardWithId(id));
    if (!plan) continue;
    const notice = movesMade(plan.place) > 0 ? "The same board, so your place is kept." : "";
    return { plan, movesToBoard: isAtStart ? 0 : movesMade(place), notice };
  }
  return null;
}

/**
 * @param {Plan} plan
 * @param {Puzzle} puzzle
 * @param {string} notice
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} False if the plan is damaged.
 */
export async function showPlan(plan, puzzle, notice, signal) {
  const view = await ask("view", plan.place);
  signal.throwIfAborted();
  if (!view || !Array.isArray(plan.assumptions)) return false;
  if (shown?.plan.id !== plan.id) {
    stepList.fill(view.steps);
    board.showPicture(false);
  }
  shown = { plan, puzzle, view, notice };
  element("plan").dataset.game = puzzle.game;
  showScreen("plan");
  draw();
  return true;
}

/**
 * @param {string} label What Undo calls the change.
 * @param {(place: Place) => unknown} change
 * @returns {Promise<void>}
 */
async function update(label, change) {
  const plan = changeBoard(shown.plan, label, ({ place }) => change(place));
  shown.plan = plan;
  const view = await ask("view", plan.place);
  if (!view || shown.plan !== plan) return;
  Object.assign(shown, { view, notice: "" });
  draw();
}

/**
 * @param {(step: number) => number} next The step to go to, given the present one.
 * @returns {void}
 */
function goToStep(next) {
  if (!shown.puzzle.isNumbered) return;
  update("step", (place) => {
    place.step = Math.max(0, Math.min(next(place.step), place.moves.length));
  });
}

/**
 * @param {number} tile
 * @returns {void}
 */
function touch(tile) {
  const { moves, step, ticked } = shown.plan.place;
  if (shown.puzzle.isNumbered) {
    if (moves[step]?.from === tile) goToStep((step) => step + 1);
  } else if (shown.view.taps[tile] > 0) {
    update(ticked.includes(tile) ? "untick" : "tick", (place) => {
      const others = place.ticked.filter((other) => other !== tile);
      place.ticked = others.length < place.ticked.length ? others : [...others, tile];
    });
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
  return shown.plan.place.ticked.includes(tile)
    ? { value, classes: "is-ticked", mark: "✓", said, isPressed: true }
    : { value, classes: `is-due count-${count}`, mark: `${count}×`, said, isPressed: false };
}

/**
 * @param {number} tile
 * @returns {TileState}
 */
function numberedTile(tile) {
  const { view, plan } = shown;
  const [value, next] = [view.board[tile], plan.place.moves[view.made]];
  if (next?.from === tile) return { value, classes: "is-next", said: "the next move" };
  return { value, classes: next?.to === tile ? "is-goal" : "", isInert: true };
}

/** @returns {[string, string]} A headline, and the smaller words beside it. */
function guidance() {
  const { plan, puzzle, view } = shown;
  if (view.made === plan.place.moves.length) {
    return [view.progress, plan.isExample ? "Now try a screenshot of your own." : "Claim your stars in the game."];
  }
  if (puzzle.isNumbered) return [view.steps[view.made], view.progress];
  if (view.made > 0) return [view.progress, "Touch a tick to take it back."];
  return [plan.isExample ? "Not your board" : "Tap these in the game", "Any order. Touch a tile here to tick it off."];
}

/**
 * Tiles that slide leave their places in the picture, and so the notes on them, after one move.
 * @returns {Pick<Plan, "picture" | "assumptions">}
 */
function ofPicture() {
  const { plan, puzzle, view } = shown;
  return puzzle.isNumbered && view.made !== plan.pictureAt ? { picture: null, assumptions: [] } : plan;
}

/** @returns {void} */
function draw() {
  const { plan, puzzle, view, notice } = shown;
  const [headline, detail] = guidance();
  const { picture, assumptions } = ofPicture();
  const next = plan.place.moves[view.made];
  const isShortest = view.isFewest && plan.place.moves.length > 0;
  const warnings = storage.isLasting ? [] : ["This browser stores nothing, so a reload loses your place."];
  element("total").textContent = plan.isExample ? "Example" : view.total;
  const name = [plan.isExample && view.total, titleOf([puzzle], puzzle), isShortest && !plan.isExample && "shortest"];
  element("plan-name").textContent = name.filter(Boolean).join(" · ");
  element("progress").textContent = headline;
  element("instruction").textContent = detail;
  element("notice").textContent = notice;
  element("warnings").textContent = [...assumptions, plan.caution, ...warnings].filter(Boolean).join(" ");
  element("untick").hidden = puzzle.isNumbered || view.made === 0;
  element("stepper").hidden = element("steps").hidden = view.steps.length === 0;
  element("back").setAttribute("aria-disabled", String(view.made === 0));
  element("next").setAttribute("aria-disabled", String(!next));
  element("another").classList.toggle("primary", !next);

  board.draw(puzzle, { ...plan, picture }, puzzle.isNumbered ? numberedTile : arrowTile);
  if (next && next.from !== next.to) board.drawDrag(puzzle, next);
  stepList.show(view.made);
  drawHistory();
}

/**
 * The editor begins where the player has come to, since that is what the game shows.
 * @returns {void}
 */
function edit() {
  const { plan, view } = shown;
  const draft = { game: plan.place.game, difficulty: plan.place.difficulty, board: [...view.board] };
  const picture = view.made === plan.pictureAt ? plan.picture : null;
  goToBoard(newEntry(draft, { ...plan, picture, assumptions: ofPicture().assumptions }, plan.id));
}

onClick("home", () => goTo({ screen: "welcome" }));
onClick("correct", edit);
onClick("back", () => goToStep((step) => step - 1));
onClick("next", () => goToStep((step) => step + 1));
onClick("untick", () => update("Clear ticks", (place) => Object.assign(place, { ticked: [] })));
onKey("plan", (key) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (way) goToStep((step) => step + way);
  return Boolean(way);
});
