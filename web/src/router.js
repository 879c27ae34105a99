// Which screen is shown. Each step is an entry in the browser's history, so that Back takes one step back.

/** @import { Refusal, Route, SavedBoard } from "./types" */
import { openBoard } from "./saved.js";
import { write } from "./storage.js";

/** @type {(route: Route, notice: string) => unknown} */
let draw;

/**
 * @param {typeof draw} listener It draws a route. The notice says how the player came to be there.
 * @returns {void}
 */
export function onRoute(listener) {
  draw = listener;
}

/** @returns {Route | undefined} */
export function currentRoute() {
  return history.state?.screen ? history.state : undefined;
}

/**
 * Shows a route in place of the present one, with no new step for Back.
 * @param {Route} route
 * @param {string} [notice]
 * @returns {void}
 */
export function replaceRoute(route, notice = "") {
  history.replaceState(route, "");
  draw(route, notice);
}

/**
 * @param {Route} route
 * @param {string} [notice]
 * @returns {void}
 */
export function goTo(route, notice = "") {
  // Otherwise the page would open on the earlier board, as if that were the answer to a picture.
  if (route.screen !== "board") write({ isOpen: false });
  const present = currentRoute();
  const isStep = present?.screen !== "reading" && JSON.stringify(present) !== JSON.stringify(route);
  if (isStep) history.pushState(route, "");
  replaceRoute(route, notice);
}

/**
 * @param {SavedBoard} board
 * @param {{ replaced?: SavedBoard | null, notice?: string }} [options] `replaced` is as for `openBoard`.
 * @returns {void}
 */
export function goToBoard(board, { replaced, notice } = {}) {
  openBoard(board, replaced);
  goTo({ screen: "board", id: board.id }, notice);
}

/**
 * @param {SavedBoard | null} [abandoned] What Undo brings back there.
 * @returns {void}
 */
export function goToWelcome(abandoned) {
  write({ undo: abandoned ? [abandoned.id] : [] });
  goTo({ screen: "welcome" });
}

/**
 * @param {Refusal} refusal
 * @returns {void}
 */
export function refuse(refusal) {
  goTo({ screen: "refusal", refusal });
}
