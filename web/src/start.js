// The start screen: the welcome, a picture being read or refused, and the way back to the player's boards.

/** @import { Puzzle, Refusal, Route } from "./types" */
import { findPuzzle } from "./board.js";
import { create, element, onClick, showScreen } from "./dom.js";
import { drawEarlierBoards, summaryOf } from "./earlier.js";
import { catalogue } from "./engine.js";
import { blank, newEntry } from "./entry.js";
import { expectPicture } from "./inputs.js";
import { retryAsUnmirrored } from "./reading.js";
import { puzzleOf } from "./records.js";
import { goTo, goToBoard, goToNewBoard } from "./router.js";
import { boardWithId, earlierBoards, myBoard } from "./saved.js";
import { read } from "./storage.js";
import { drawHistory } from "./undo.js";

/**
 * @param {Exclude<Route, { screen: "board" }>} route
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export async function showStart(route, signal) {
  for (const id of ["welcome", "reading", "refusal"]) element(id).hidden = id !== route.screen;
  drawHistory();
  element("return").hidden = route.screen === "reading" || !myBoard();
  element("earlier").hidden = route.screen === "reading" || earlierBoards().length === 0;
  if (route.screen === "refusal") drawRefusal(route.refusal, route.id);
  showScreen("start");
  // The buttons may have been scrolled to, and what they led to stands above them.
  window.scrollTo(0, 0);
  if (route.screen === "refusal") element("refusal").scrollIntoView({ block: "nearest" });

  // If the worker cannot run, the player is told so when they ask it for something.
  const puzzles = await catalogue().catch(() => []);
  signal.throwIfAborted();
  const mine = myBoard();
  element("return-summary").textContent = mine ? summaryOf(mine, puzzles).join(" · ") : "";
  if (route.screen !== "reading") drawEarlierBoards(puzzles);
  if (route.screen === "refusal") drawCorrections(route.refusal, puzzles);
  if (route.screen !== "reading") expectPicture();
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @returns {HTMLElement}
 */
function offer(label, onclick) {
  return create("button", { type: "button", className: "primary", onclick }, label);
}

/**
 * @param {Refusal} refusal
 * @param {string} id
 * @returns {void}
 */
function drawRefusal({ reason, nextStep, mayInsist }, id) {
  const insist = mayInsist && retryAsUnmirrored(id);
  element("reason").textContent = reason;
  element("next-step").textContent = mayInsist && !insist ? "Choose the picture again." : nextStep;
  element("offers").replaceChildren(...(insist ? [offer("It is not mirrored", insist)] : []));
}

/**
 * Offers the tiles that could be read, once for each minigame that they may be of.
 * @param {Refusal} refusal
 * @param {Puzzle[]} puzzles
 * @returns {void}
 */
function drawCorrections({ drafts = [], showsArrows = true, picture = null, assumptions = [] }, puzzles) {
  for (const draft of drafts) {
    const label = drafts.length > 1 ? `Correct it as a ${findPuzzle(puzzles, draft)?.gameName}` : "Correct it by hand";
    const correct = () => goToNewBoard(newEntry(draft, { showsArrows, picture, assumptions, isExample: false }));
    element("offers").append(offer(label, correct));
  }
}

onClick("return", () => {
  const mine = myBoard();
  if (mine) goToBoard(mine);
});
onClick("stop-reading", () => goTo({ screen: "welcome" }));
onClick("enter", async () => {
  const puzzles = await catalogue();
  const last = boardWithId(read().lastId);
  const puzzle = (last && findPuzzle(puzzles, puzzleOf(last))) ?? puzzles[0];
  const showsArrows = read().showsArrows ?? (last && !puzzle.isNumbered ? last.showsArrows : true);
  goToNewBoard(newEntry(blank(puzzle), { showsArrows, picture: null, assumptions: [], isExample: false }));
});
