// Converts what earlier releases of the page stored. Format 1 becomes format 2, and that the present one.

/** @import { Entry, Plan, SavedBoard, Stored, StoredV2 } from "./types" */
import { movesMade, newBoard, newId } from "./records.js";

/**
 * Format 1 held at most one plan and one entry.
 * @param {Stored} stored
 * @returns {StoredV2}
 */
export function fromFormat1({ following, editing }) {
  const plan = following && { ...following, id: newId(), isExample: false };
  const entry = editing && {
    id: newId(),
    draft: editing.draft,
    showsArrows: editing.showsArrows,
    picture: editing.picture,
    isExample: false,
    // Format 1 chose filled tiles too, which the next key would overwrite.
    chosen: editing.draft.board?.[editing.chosen] === null ? editing.chosen : null,
    hasWork: editing.changes > 0 || editing.picture !== null,
    // Cancel on a part-read picture must not show the earlier plan as its answer.
    planId: editing.picture === null ? (plan?.id ?? null) : null,
  };
  const boards = [entry, plan].filter(Boolean);
  return { boards, openId: boards[0]?.id ?? null, undo: [], showsArrows: true };
}

/**
 * @param {Stored} old
 * @returns {Plan}
 */
function planOf({ id, place, showsArrows, picture, assumptions: warnings, isExample }) {
  // The warning of a board that was entered by hand stood among those of its picture.
  const caution = warnings.find((/** @type {string} */ words) => words.startsWith("Compare it")) ?? null;
  const assumptions = warnings.filter((/** @type {string} */ words) => words !== caution);
  const board = newBoard({ showsArrows, picture, assumptions, isExample });
  return { ...board, id, createdAt: 0, workedAt: movesMade(place) > 0 ? 0 : null, place, caution, pictureAt: 0 };
}

/**
 * @param {Stored} old
 * @returns {Entry}
 */
function entryOf({ id, draft, chosen, showsArrows, picture, isExample, hasWork, planId }) {
  return {
    ...newBoard({ showsArrows, picture, assumptions: [], isExample: isExample && !hasWork }),
    id,
    createdAt: 0,
    workedAt: hasWork ? 0 : null,
    draft,
    chosen,
    typed: "",
    trail: [],
    swapped: [],
    fitsPicture: true,
    planId,
    // A part-read picture had work from the start, until it was solved.
    status: !hasWork && picture !== null && planId === null ? "solved" : "open",
  };
}

/**
 * Format 2 kept no times, so they become 0, and had one list of steps to undo for all boards.
 * @param {StoredV2} stored
 * @returns {{ boards: SavedBoard[], openId: string | null, showsArrows: boolean | null }}
 */
export function fromFormat2({ boards: oldBoards, openId, undo, showsArrows }) {
  const boards = oldBoards.map((old) => ("place" in old ? planOf(old) : entryOf(old)));
  let current = boards.find((board) => board.id === openId);
  for (const { id, progress } of undo.filter(Boolean)) {
    const board = boards.find((board) => board.id === id);
    if (progress) {
      board?.undo.unshift({ label: "Clear ticks", state: progress });
    } else if (current) {
      current.origin = { kind: "replace", boardId: id };
    }
    current = board;
  }
  // Arrows were the default, and so may never have been chosen.
  return { boards, openId, showsArrows: showsArrows ? null : false };
}
