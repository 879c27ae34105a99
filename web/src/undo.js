// The Undo button, of which each screen has one.

/** @import { Puzzle, SavedBoard } from "./types" */
import { titleOf } from "./board.js";
import { goTo, shownRoute } from "./router.js";
import { boardWithId, isPlan, movesMade, puzzleOf, takeUndoStep } from "./saved.js";
import { read } from "./storage.js";

const buttons = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".undo"));

/**
 * @param {SavedBoard} board
 * @param {Puzzle[]} puzzles
 * @returns {string} Its puzzle, and how far the player has come.
 */
export function summaryOf(board, puzzles) {
  const title = titleOf(puzzles, puzzleOf(board));
  if (isPlan(board)) return `${title} · ${movesMade(board.place)} of ${board.place.moves.length} moves made`;
  const tiles = board.draft.board;
  return `${title} · ${tiles.filter((value) => value !== null).length} of ${tiles.length} tiles entered`;
}

/** @returns {string} What to tell the player of the button, if it is shown. */
export function drawUndo() {
  const [step] = read().undo;
  const board = boardWithId(step?.id);
  for (const button of buttons) button.hidden = !board;
  if (!board) return "";
  if (step.progress?.ticked.length) return "Undo brings back your ticks.";
  if (step.progress) return `Undo goes back to step ${step.progress.step + 1}.`;
  return isPlan(board) ? "Undo brings back your earlier board." : "Undo brings back your tiles.";
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    const [shownId, board] = [shownRoute().id, takeUndoStep()];
    const notice = board?.id === shownId ? "" : "Undone. Menu has your other boards.";
    if (board) goTo({ screen: "board", id: board.id }, { notice, closesStep: shownRoute().screen === "board" });
  });
}
