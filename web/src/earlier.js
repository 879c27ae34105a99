// The start screen's list of earlier boards, each with a small picture, a time and a way to remove it.

/** @import { Puzzle, SavedBoard } from "./types" */
import { findPuzzle, titleOf } from "./board.js";
import { create, element } from "./dom.js";
import { ask } from "./engine.js";
import { isPlan, movesMade, puzzleOf } from "./records.js";
import { goToBoard } from "./router.js";
import { amendBoard, boardWithId, earlierBoards } from "./saved.js";

/** Three times the size at which it is shown, as a phone's pixels are that much finer. */
const PICTURE_PIXELS = 168;

/**
 * @param {SavedBoard} board
 * @param {Puzzle[]} puzzles
 * @returns {[string, string]} Its puzzle, and how far the player has come.
 */
export function summaryOf(board, puzzles) {
  const title = titleOf(puzzles, puzzleOf(board));
  if (isPlan(board)) return [title, `${movesMade(board.place)} of ${board.place.moves.length} moves made`];
  const tiles = board.draft.board;
  return [title, `${tiles.filter((value) => value !== null).length} of ${tiles.length} tiles entered`];
}

/**
 * @param {SavedBoard} board
 * @returns {string} When the player last worked on it, or else opened it. It is empty if that is not known.
 */
function timeOf({ workedAt, createdAt }) {
  const time = new Date(workedAt ?? createdAt);
  if (!time.getTime()) return "";
  const clock = time.toLocaleTimeString([], { timeStyle: "short" });
  const isToday = time.toDateString() === new Date().toDateString();
  return `${isToday ? "Today" : time.toLocaleDateString([], { day: "numeric", month: "short" })}, ${clock}`;
}

/**
 * Draws the tiles as the game shows them by now, shaded by their values as it does.
 * @param {HTMLCanvasElement} canvas
 * @param {SavedBoard} board
 * @param {Puzzle} puzzle
 * @returns {Promise<void>}
 */
async function paint(canvas, board, puzzle) {
  const values = isPlan(board) ? (await ask("view", board.place))?.board : board.draft.board;
  const context = canvas.getContext("2d");
  if (!values || !context) return;
  const pitch = PICTURE_PIXELS / Math.max(puzzle.width, puzzle.height);
  const left = (PICTURE_PIXELS - puzzle.width * pitch) / 2;
  context.font = `600 ${0.6 * pitch}px sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.strokeStyle = "white";
  context.lineWidth = 0.12 * pitch;
  puzzle.tiles.forEach(({ x, y }, tile) => {
    const rank = puzzle.faces.findIndex((face) => face.value === values[tile]);
    const face = puzzle.faces[rank];
    if (face?.digits === "") return;
    context.setTransform(1, 0, 0, 1, left + x * pitch, y * pitch);
    context.fillStyle = face ? `hsl(0 0% ${12 + (34 * rank) / puzzle.faces.length}%)` : "#8884";
    context.beginPath();
    context.roundRect(
      -0.47 * pitch,
      -0.47 * pitch,
      0.94 * pitch,
      0.94 * pitch,
      (puzzle.isNumbered ? 0.1 : 0.5) * pitch,
    );
    context.fill();
    if (!face) return;
    if (board.showsArrows && face.degrees !== null) {
      context.rotate((face.degrees * Math.PI) / 180);
      context.stroke(
        new Path2D(`M${-0.25 * pitch} ${0.12 * pitch}L0 ${-0.14 * pitch}L${0.25 * pitch} ${0.12 * pitch}`),
      );
    } else {
      context.fillStyle = "white";
      context.fillText(face.digits, 0, 0.04 * pitch);
    }
  });
}

/**
 * A removed board keeps its row until another board is opened, so that a slip can be undone.
 * @param {SavedBoard} board
 * @param {Puzzle[]} puzzles
 * @returns {HTMLElement}
 */
function rowOf(board, puzzles) {
  const canvas = create("canvas", { width: PICTURE_PIXELS, height: PICTURE_PIXELS });
  const puzzle = findPuzzle(puzzles, puzzleOf(board));
  if (puzzle) paint(canvas, board, puzzle);
  const [title, progress] = summaryOf(board, puzzles);
  const made = create("span", { className: "part" }, progress);
  const detail = create("span", { className: "small" });
  const words = create("span", { id: `summary-${board.id}` }, `${title} · `, made, " ", detail);
  const open = create("button", { type: "button", className: "earlier-board" }, canvas, words);
  const remove = create("button", { type: "button", className: "remove" });
  remove.setAttribute("aria-describedby", words.id);

  const show = (/** @type {boolean} */ isRemoved) => {
    open.disabled = isRemoved;
    detail.textContent = isRemoved ? "Removed" : timeOf(board);
    remove.textContent = isRemoved ? "Restore" : "Remove";
  };
  show(board.isRemoved);
  open.onclick = () => goToBoard(boardWithId(board.id) ?? board);
  remove.onclick = () => {
    amendBoard(board.id, { isRemoved: !open.disabled });
    show(!open.disabled);
  };
  return create("li", {}, open, remove);
}

/**
 * @param {Puzzle[]} puzzles
 * @returns {void}
 */
export function drawEarlierBoards(puzzles) {
  element("earlier-boards").replaceChildren(...earlierBoards().map((board) => rowOf(board, puzzles)));
}
