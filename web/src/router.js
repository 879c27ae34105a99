// Which screen is shown. Each step is an entry in the browser's history, so that Back takes one step back.

/** @import { Entry, Refusal, Route, SavedBoard } from "./types" */
import { isOwn } from "./records.js";
import { amendBoard, boardWithId, openBoard } from "./saved.js";
import { read, write } from "./storage.js";

/**
 * @typedef {object} Way How a route is reached.
 * @property {string} [notice] What to tell the player there.
 * @property {boolean} [closesStep] Whether the present screen is done with, so that Back must not return to it.
 */

/** @type {(route: Route, notice: string) => unknown} */
let draw;
/** @type {Route} */
let shown = { screen: "welcome" };

/**
 * @param {typeof draw} listener It draws a route, with a notice for the player.
 * @returns {void}
 */
export function onRoute(listener) {
  draw = listener;
}

/** @returns {Route} */
export function shownRoute() {
  return shown;
}

/** @returns {Route | undefined} The route of the history's present entry, which survives a reload. */
export function routeInHistory() {
  return history.state?.route;
}

/**
 * @param {Route | undefined} one
 * @param {Route} other
 * @returns {boolean}
 */
export function isSameRoute(one, other) {
  return one?.screen === other.screen && one.id === other.id;
}

/**
 * Shows a route in place of the present one, with no new step for Back.
 * @param {Route} route
 * @param {string} [notice]
 * @returns {void}
 */
export function replaceRoute(route, notice = "") {
  history.replaceState({ route, previous: history.state?.previous }, "");
  shown = route;
  draw(route, notice);
}

/**
 * @param {Route} route
 * @param {Way} [way]
 * @returns {void}
 */
export function goTo(route, { notice = "", closesStep = shown.screen === "reading" } = {}) {
  // Otherwise the page would open on the earlier board, as if that were the answer to a picture.
  if (route.screen !== "board") write({ openId: null });
  if (closesStep && isSameRoute(history.state?.previous, route)) {
    // Two entries for one screen would make a press of Back do nothing.
    history.back();
    shown = route;
    draw(route, notice);
    return;
  }
  if (!closesStep && !isSameRoute(shown, route))
    history.pushState({ previous: { screen: shown.screen, id: shown.id } }, "");
  replaceRoute(route, notice);
}

/**
 * Stores a board as it is given, and shows it.
 * @param {SavedBoard} board
 * @param {Way} [way]
 * @returns {void}
 */
export function goToBoard(board, way) {
  openBoard(board);
  goTo({ screen: "board", id: board.id }, way);
}

/**
 * Shows a new board, whose history begins at the one that the player last saw.
 * @param {SavedBoard} board
 * @returns {void}
 */
export function goToNewBoard(board) {
  const replaced = boardWithId(read().lastId);
  const isWanted = replaced && !replaced.isRemoved;
  goToBoard({ ...board, origin: isWanted ? { kind: "replace", boardId: replaced.id } : null });
}

/**
 * Leaves the editor for the plan on which Edit was pressed, or else for the start. Undo leads back to any work.
 * @param {Entry} entry
 * @returns {void}
 */
export function cancelEntry(entry) {
  const plan = boardWithId(entry.planId);
  amendBoard(entry.id, { status: "cancelled" });
  if (plan) openBoard(plan);
  else write({ lastId: entry.origin?.boardId ?? null });
  if (isOwn(entry)) write({ cancelledId: entry.id });
  goTo(plan ? { screen: "board", id: plan.id } : { screen: "welcome" }, { closesStep: true });
}

/**
 * @param {Refusal} refusal
 * @param {string} [id] That of the picture which is refused.
 * @returns {void}
 */
export function refuse(refusal, id = refusal.reason) {
  goTo({ screen: "refusal", id, refusal });
}
