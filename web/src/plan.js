// The screen on which a player follows the moves, and keeps their place.

/** @import { TileState } from "./board.js" */
/** @import { Place, Plan, Puzzle, View } from "./types" */
import { Board, titleOf } from "./board.js";
import { element, onClick, onKey, showScreen } from "./dom.js";
import { ask } from "./engine.js";
import { newEntry } from "./entry.js";
import { goToBoard, goToWelcome } from "./router.js";
import { boardWithId, changeBoard, isPlan, isUnfinished, movesMade, myPlans } from "./saved.js";
import { StepList } from "./steps.js";
import { newId, storage, write } from "./storage.js";
import { drawUndo } from "./undo.js";

/** @type {{ plan: Plan, puzzle: Puzzle, view: View, notice: string }} */
let shown;

const board = new Board(element("plan-board"), element("plan-picture"), touch);
const stepList = new StepList(element("steps"), (step) => goToStep(() => step, true));

/**
 * The plan to show for a solved board. If the player has one that starts from that board, or whose moves so far lead to
 * it, that one is taken and keeps its place.
 * @param {Omit<Plan, "id">} plan
 * @param {string | null} [editedId] The plan on which the player pressed Edit, which counts even if it is finished.
 * @returns {Promise<{ plan: Plan, notice: string }>}
 */
export async function planFor(plan, editedId = null) {
  const edited = boardWithId(editedId);
  const unfinished = plan.isExample ? [] : myPlans().filter(isUnfinished);
  const { game, difficulty, board: values } = plan.place;
  for (const old of edited && isPlan(edited) ? [edited, ...unfinished] : unfinished) {
    if (old.place.game !== game || old.place.difficulty !== difficulty) continue;
    const positions = [old.place.board, (await ask("view", old.place))?.board];
    if (positions.map(String).includes(String(values))) {
      const notice = movesMade(old.place) > 0 ? "The same board, so your place is kept." : "";
      return { plan: old, notice };
    }
  }
  return { plan: { ...plan, id: newId() }, notice: "" };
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
  if (!view) return false;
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
 * @param {(place: Place) => unknown} change
 * @param {boolean} [isUndoable]
 * @returns {Promise<void>}
 */
async function update(change, isUndoable) {
  const plan = changeBoard(shown.plan, ({ place }) => change(place), isUndoable);
  shown.plan = plan;
  const view = await ask("view", plan.place);
  if (!view || shown.plan !== plan) return;
  Object.assign(shown, { view, notice: "" });
  draw();
}

/**
 * @param {(step: number) => number} next The step to go to, given the present one.
 * @param {boolean} [isUndoable]
 * @returns {void}
 */
function goToStep(next, isUndoable) {
  if (!shown.puzzle.isNumbered) return;
  update((place) => {
    place.step = Math.max(0, Math.min(next(place.step), place.moves.length));
  }, isUndoable);
}

/**
 * @param {number} tile
 * @returns {void}
 */
function touch(tile) {
  const { moves, step } = shown.plan.place;
  if (shown.puzzle.isNumbered) {
    if (moves[step]?.from === tile) goToStep((step) => step + 1);
  } else if (shown.view.taps[tile] > 0) {
    update((place) => {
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

/** @returns {void} */
function draw() {
  const { plan, puzzle, view, notice } = shown;
  const [[headline, detail], next, undoNotice] = [guidance(), plan.place.moves[view.made], drawUndo()];
  const isShortest = view.isFewest && plan.place.moves.length > 0;
  const warnings = storage.isLasting ? [] : ["This browser stores nothing, so a reload loses your place."];
  element("total").textContent = plan.isExample ? "Example" : view.total;
  const name = [plan.isExample && view.total, titleOf([puzzle], puzzle), isShortest && !plan.isExample && "shortest"];
  element("plan-name").textContent = name.filter(Boolean).join(" · ");
  element("progress").textContent = headline;
  element("instruction").textContent = detail;
  element("notice").textContent = notice || undoNotice;
  element("warnings").textContent = [...plan.assumptions, ...warnings].join(" ");
  element("untick").hidden = puzzle.isNumbered || view.made === 0;
  element("stepper").hidden = element("steps").hidden = view.steps.length === 0;
  element("back").setAttribute("aria-disabled", String(view.made === 0));
  element("next").setAttribute("aria-disabled", String(!next));
  element("another").classList.toggle("primary", !next);

  // Tiles that slide have left their places in the picture after one move.
  const picture = puzzle.isNumbered && view.made > 0 ? null : plan.picture;
  board.draw(puzzle, { ...plan, picture }, puzzle.isNumbered ? numberedTile : arrowTile);
  if (next && next.from !== next.to) board.drawDrag(puzzle, next);
  stepList.show(view.made);
}

/**
 * The editor begins where the player has come to, since that is what the game shows.
 * @returns {void}
 */
function edit() {
  const { id, place, showsArrows, picture, isExample } = shown.plan;
  const draft = { game: place.game, difficulty: place.difficulty, board: [...shown.view.board] };
  const entry = newEntry(draft, {
    showsArrows,
    picture: shown.view.made === 0 ? picture : null,
    planId: id,
    isExample,
  });
  // In the editor, Undo would be taken to mean a tile.
  write({ undo: [] });
  goToBoard(entry, { replaced: null });
}

onClick("home", () => goToWelcome());
onClick("correct", edit);
onClick("back", () => goToStep((step) => step - 1));
onClick("next", () => goToStep((step) => step + 1));
onClick("untick", () => update((place) => Object.assign(place, { ticked: [] }), true));
onKey("plan", (key) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (way) goToStep((step) => step + way);
  return Boolean(way);
});
