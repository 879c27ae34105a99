// The Undo button, of which each screen has one.

/** @import { Puzzle, SavedBoard } from "./types" */
import { titleOf } from "./board.js";
import { goToBoard } from "./router.js";
import { boardToUndo, isPlan, movesMade, puzzleOf } from "./saved.js";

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
  const board = boardToUndo();
  for (const button of buttons) button.hidden = !board;
  if (!board) return "";
  return isPlan(board) ? "Undo brings back your earlier board." : "Undo brings back the tiles that you had.";
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    const board = boardToUndo();
    if (board) goToBoard(board, { replaced: null, notice: "Undone. Menu has your other boards." });
  });
}
