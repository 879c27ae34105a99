// Starts the page, and draws the screen for each route.

/** @import { Route } from "./types" */
import "./double-tap.js";
import { findPuzzle } from "./board.js";
import { showEditor } from "./editor.js";
import { Abandoned, catalogue, explain } from "./engine.js";
import { install, takeSharedPicture } from "./install.js";
import { showPlan } from "./plan.js";
import { stopReading, take } from "./reading.js";
import { currentRoute, goTo, onRoute, refuse, replaceRoute } from "./router.js";
import { boardWithId, forgetBoard, isPlan, myPlans, openBoard, puzzleOf } from "./saved.js";
import { showStart } from "./start.js";
import { migrate, onOtherTab, read, storage, write } from "./storage.js";

const DAMAGED = {
  reason: "Your last board could not be opened",
  nextStep: "What the browser had stored of it is damaged. Take a new screenshot of it.",
};

/** It is aborted when the next route is drawn, since drawing waits for the worker. */
let drawing = new AbortController();

/**
 * @param {Route} route
 * @param {string} notice
 * @returns {Promise<void>}
 */
async function draw(route, notice) {
  drawing.abort(new Abandoned());
  drawing = new AbortController();
  const { signal } = drawing;
  if (route.screen !== "reading") stopReading();
  if (route.screen !== "board") return showStart(route, signal);

  const puzzles = await catalogue();
  signal.throwIfAborted();
  const board = boardWithId(route.id);
  if (!board) return replaceRoute({ screen: "welcome" });
  const puzzle = findPuzzle(puzzles, puzzleOf(board));
  const isShown =
    puzzle && (await (isPlan(board) ? showPlan(board, puzzle, notice, signal) : showEditor(board, puzzles, notice)));
  if (!isShown) {
    forgetBoard(board);
    replaceRoute({ screen: "refusal", refusal: DAMAGED });
  }
}

/** @returns {Route | undefined} The route to the board that the player was last looking at, in whichever tab. */
function openRoute() {
  const { boards, isOpen } = read();
  return isOpen && boards.length > 0 ? { screen: "board", id: boards[0].id } : undefined;
}

/**
 * Shows the present entry of the history again, after a reload or another tab's change.
 * @param {Route} route
 * @returns {void}
 */
function redraw(route) {
  replaceRoute(route.screen === "board" ? (openRoute() ?? route) : route);
}

/**
 * Follows the browser's Back or Forward.
 * @returns {void}
 */
function revisit() {
  const route = currentRoute();
  const board = route?.screen === "board" ? boardWithId(route.id) : undefined;
  const isEarlier = board && myPlans().findIndex((plan) => plan.id === board.id) > 0;
  if (board) openBoard(board);
  else write({ isOpen: false, undo: [] });
  const notice = isEarlier ? "An earlier board. Is it the one in your game?" : "";
  replaceRoute(route && route.screen !== "reading" ? route : { screen: "welcome" }, notice);
}

/** @returns {void} */
function begin() {
  migrate();
  const [reloaded, open] = [currentRoute(), openRoute()];
  if (reloaded && reloaded.screen !== "reading") redraw(reloaded);
  else replaceRoute({ screen: "welcome" });
  if (storage.wasDamaged) refuse(DAMAGED);
  else if (!takeSharedPicture(take) && !reloaded && open) goTo(open);
}

onRoute(draw);
onOtherTab(() => redraw(currentRoute() ?? { screen: "welcome" }));
window.addEventListener("popstate", revisit);
window.addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Abandoned) event.preventDefault();
  else refuse(explain());
});
begin();
install();
