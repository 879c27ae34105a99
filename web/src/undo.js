// The Undo and Redo buttons. They go through the shown board's own history, which begins at the board that it replaced.

/** @import { Link, SavedBoard, Step } from "./types" */
import { isLink, restore, stateOf, travel } from "./history.js";
import { isPlan } from "./records.js";
import { cancelEntry, goToBoard, shownRoute } from "./router.js";
import { amendBoard, boardWithId, nextWorkTime, openBoard } from "./saved.js";
import { read } from "./storage.js";

/** @typedef {"undo" | "redo"} Way */

const CAPTIONS_OF_LINKS = { replace: "new board", solve: "Solve", cancel: "Cancel" };

/** @returns {SavedBoard | undefined} */
function shownBoard() {
  const route = shownRoute();
  return route.screen === "board" ? boardWithId(route.id) : undefined;
}

/**
 * @param {SavedBoard} board
 * @returns {boolean}
 */
function hasWaitingDigit(board) {
  return !isPlan(board) && board.typed !== "";
}

/**
 * @param {Way} way
 * @returns {Step | Link | undefined} What a press would take.
 */
function nextStep(way) {
  const board = shownBoard();
  const cancelled = boardWithId(read().cancelledId);
  if (way === "undo" && cancelled && !cancelled.isRemoved && !isPlan(cancelled)) {
    const isAfterCancel = board ? board.id === cancelled.planId : shownRoute().screen === "welcome";
    if (isAfterCancel) return { kind: "cancel", boardId: cancelled.id };
  }
  if (way === "undo" && board && hasWaitingDigit(board)) return { label: "digit", state: stateOf(board) };
  const step = board?.[way].at(-1) ?? (way === "undo" ? board?.origin : undefined);
  if (!step || (isLink(step) && !boardWithId(step.boardId))) return undefined;
  return step;
}

/**
 * @param {Step | Link} step
 * @returns {string}
 */
function captionOf(step) {
  const board = shownBoard();
  if (isLink(step)) return CAPTIONS_OF_LINKS[step.kind];
  if (!("step" in step.state) || !board || !isPlan(board) || board.place.game === "arrow") {
    return step.label;
  }
  return step.state.step === board.place.moves.length ? "to the end" : `to step ${step.state.step + 1}`;
}

/**
 * @param {Way} way
 * @returns {NodeListOf<HTMLElement>} Each screen has its own.
 */
function buttonsFor(way) {
  return document.querySelectorAll(`button.${way}`);
}

/** @returns {void} */
export function drawHistory() {
  const steps = { undo: nextStep("undo"), redo: nextStep("redo") };
  for (const way of /** @type {Way[]} */ (["undo", "redo"])) {
    const step = steps[way];
    for (const button of buttonsFor(way)) {
      // Undo stays while Redo shows, which would otherwise slide under the finger.
      button.hidden = !step && !steps.redo;
      button.setAttribute("aria-disabled", String(!step));
      const caption = button.querySelector(".caption");
      if (caption) caption.textContent = step ? captionOf(step) : "";
    }
  }
}

/**
 * Goes back to the board that the shown one replaced, or to the editor that was closed. Redo leads on from there.
 * @param {Link} link
 * @returns {void}
 */
function undoLink({ kind, boardId }) {
  const board = boardWithId(boardId);
  if (!board) return;
  const route = shownRoute();
  const onward = { kind, boardId: route.screen === "board" ? route.id : boardId };
  const redo = [...board.redo.filter((step) => !isLink(step) || step.boardId !== onward.boardId), onward];
  const notice = kind === "replace" ? "Your board from before." : "";
  goToBoard({ ...board, redo }, { notice, closesStep: route.screen === "board" });
}

/**
 * @param {SavedBoard} board The one that is shown.
 * @param {Link} link
 * @returns {void}
 */
function redoLink(board, { kind, boardId }) {
  openBoard({ ...board, redo: board.redo.slice(0, -1) });
  if (kind === "cancel" && !isPlan(board)) return cancelEntry(board);
  if (kind === "solve") amendBoard(board.id, { status: "solved" });
  const onward = boardWithId(boardId);
  if (onward) goToBoard(onward, { closesStep: true });
}

/**
 * @param {Way} way
 * @returns {void}
 */
function take(way) {
  const step = nextStep(way);
  const board = structuredClone(shownBoard());
  if (!step) return;
  if (isLink(step) && way === "undo") return undoLink(step);
  if (!board) return;
  if (isLink(step)) return redoLink(board, step);
  if (way === "undo" && hasWaitingDigit(board)) restore(board, step.state);
  else travel(board, way);
  goToBoard({ ...board, workedAt: nextWorkTime() });
}

for (const way of /** @type {Way[]} */ (["undo", "redo"])) {
  for (const button of buttonsFor(way)) button.addEventListener("click", () => take(way));
}
document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  take(key === "y" || event.shiftKey ? "redo" : "undo");
});
