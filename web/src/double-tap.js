// Drops the second touch of a double tap if the first has put something else under the finger, or led to another
// board, on which the same button does something else.

/** @import { Route } from "./types" */
import { isSameRoute, shownRoute } from "./router.js";

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 32;

/** The latest click on a control. @type {{ x: number, y: number, time: number, control: Element, route: Route } | null} */
let first = null;

/**
 * @param {MouseEvent} event
 * @returns {void}
 */
function guard(event) {
  // A click that comes from the keyboard or a script has no count.
  if (event.detail === 0) return;
  const { clientX: x, clientY: y, timeStamp: time, target } = event;
  const control = target instanceof Element ? target.closest("button, select") : null;
  const isStray =
    first !== null &&
    time - first.time < DOUBLE_TAP_MS &&
    Math.hypot(x - first.x, y - first.y) < DOUBLE_TAP_PIXELS &&
    (control === first.control
      ? !isSameRoute(first.route, shownRoute()) && control.matches(".undo, .redo")
      : !first.control.contains(document.elementFromPoint(first.x, first.y)));
  if (isStray) {
    event.preventDefault();
    event.stopPropagation();
  } else if (control && event.type === "click") {
    first = { x, y, time, control, route: shownRoute() };
  }
}

// A <select> opens on mousedown, before the click.
for (const name of /** @type {const} */ (["mousedown", "click"])) window.addEventListener(name, guard, true);
