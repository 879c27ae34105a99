// Starts the page, and draws the screen for each route.

/** @import { Route } from "./types" */
import "./double-tap.js";
import { findPuzzle } from "./board.js";
import { showEditor } from "./editor.js";
import { Abandoned, catalogue, explain } from "./engine.js";
import { install, takeSharedPicture } from "./install.js";
import { showPlan } from "./plan.js";
import { stopReading, take } from "./reading.js";
import { isPlan, puzzleOf } from "./records.js";
import { goTo, isSameRoute, onRoute, refuse, replaceRoute, routeInHistory, shownRoute } from "./router.js";
import { boardWithId, forgetBoard, isSuperseded, whileShowing } from "./saved.js";
import { showStart } from "./start.js";
import { migrate, onOtherTab, read, storage, write } from "./storage.js";

const DAMAGED = {
  reason: "Your last board could not be opened",
  nextStep: "What the browser had stored of it is damaged. Take a new screenshot of it.",
};

const EARLIER = "An earlier board. Is it the one in your game?";
const OTHER_TAB = "Another tab has opened this board.";

/** It is aborted when the next route is drawn, since drawing waits for the worker. */
let drawing = new AbortController();
/** The board to which another tab has led this one, until the player uses this one. @type {string | null} */
let followedId = null;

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
  const told = notice || (isSuperseded(board) ? EARLIER : "");
  const isShown =
    puzzle && (await (isPlan(board) ? showPlan(board, puzzle, told, signal) : showEditor(board, puzzles, told)));
  if (!isShown) {
    forgetBoard(board);
    replaceRoute({ screen: "refusal", id: board.id, refusal: DAMAGED });
  }
}

/**
 * Shows a route again, after a reload or another tab's change. A board gives way to the one that was last looked at.
 * @param {Route} route
 * @returns {void}
 */
function redraw(route) {
  if (route.screen !== "board") return replaceRoute(route);
  const id = read().openId ?? route.id;
  // The notice stays while the other tab goes on, since the player is not looking at this one.
  if (id !== route.id) followedId = id;
  replaceRoute({ screen: "board", id }, id === followedId ? OTHER_TAB : "");
}

/**
 * Follows the browser's Back or Forward. A board that is only passed this way does not become "my board".
 * @returns {void}
 */
function revisit() {
  const [left, route] = [shownRoute(), routeInHistory()];
  if (isSameRoute(route, left)) return;
  write(whileShowing(route?.screen === "board" ? boardWithId(route.id) : undefined));
  const notice = left.screen === "reading" || left.screen === "refusal" ? EARLIER : "";
  replaceRoute(route && route.screen !== "reading" ? route : { screen: "welcome" }, notice);
}

/** @returns {void} */
function begin() {
  migrate();
  const [reloaded, open] = [routeInHistory(), boardWithId(read().openId)];
  redraw(reloaded && reloaded.screen !== "reading" ? reloaded : { screen: "welcome" });
  if (takeSharedPicture(take)) return;
  if (storage.wasDamaged) refuse(DAMAGED);
  else if (!reloaded && open && !open.isExample) goTo({ screen: "board", id: open.id });
}

onRoute(draw);
onOtherTab(() => redraw(shownRoute()));
window.addEventListener("popstate", revisit);
for (const name of ["click", "keydown"]) {
  window.addEventListener(name, () => {
    followedId = null;
  });
}
window.addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Abandoned) event.preventDefault();
  // If showing the fault is what fails, it is not tried again.
  else if (shownRoute().id !== explain().reason) refuse(explain());
});
begin();
install();
