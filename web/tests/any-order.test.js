// A seeded random walk through every control, in two tabs. After each action, no board may have gone, and no place or
// tile may have changed without a step that Undo or Redo takes back. WALK_ACTIONS and WALK_SEED give other walks.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { expect, fixture, PAGE, test } from "./player.js";

const ACTIONS = Number(process.env.WALK_ACTIONS ?? 1000);
const PICTURES = [
  "easy-arrows-dark-palette.png",
  "hard-numbers-light-cropped.png",
  "fifteen-medium-light-cropped.png",
  "refused-covered-nine.png",
].map((name) => ({ name, mimeType: "image/png", buffer: readFileSync(fixture(name)) }));
const KEYS = [..."0112345689 udr", "Backspace", "Delete", "Enter", "Escape", "ArrowRight", "ArrowDown", "Control+z"];

function randomNumbers(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** Runs in the page. Each kind of control is equally likely, so that the tiles and the keys do not crowd out the rest. */
function useControl([kind, which]) {
  const controls = [...document.querySelectorAll("button, select")].filter(
    (control) => control.checkVisibility() && !control.matches("#choose, #another, #photo, #paste, :disabled"),
  );
  const kindOf = (control) => control.id || control.closest("fieldset, ol")?.id || control.className;
  const kinds = [...new Set(controls.map(kindOf))];
  const alike = controls.filter((control) => kindOf(control) === kinds[Math.floor(kind * kinds.length)]);
  const control = alike[Math.floor(which * alike.length)];
  if (control instanceof HTMLSelectElement) {
    control.selectedIndex = Math.floor(which * control.length);
    control.dispatchEvent(new Event("change"));
  } else {
    control?.click();
  }
  return control && kindOf(control);
}

/** Runs in the page before its own script, and counts the questions that the worker has yet to answer. */
function countQuestions() {
  window.unanswered = 0;
  window.Worker = class extends Worker {
    constructor(address) {
      super(address);
      window.unanswered = 0;
      this.addEventListener("message", () => window.unanswered--);
    }
    postMessage(...given) {
      window.unanswered++;
      super.postMessage(...given);
    }
  };
}

/** Runs in the page, and tells what it stores and shows once it is at rest. */
async function look() {
  const isShown = (id) => document.getElementById(id).checkVisibility();
  const isBusy = () => window.unanswered > 0 || isShown("reading");
  for (let quietLooks = 0; quietLooks < 2; quietLooks = isBusy() ? 0 : quietLooks + 1) {
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
  // A key is meant for the board.
  if (document.activeElement.matches("select, button:not(.tile)")) document.activeElement.blur();
  const start = isShown("start") && {
    listed: [...document.querySelectorAll(".earlier-board > span")].map((words) => words.id.replace("summary-", "")),
    hasMine: isShown("return"),
    refusal: isShown("refusal") ? document.getElementById("reason").textContent : "",
  };
  const stored = JSON.parse(localStorage.getItem("arrowbot-3")) ?? { boards: [] };
  // The pictures and the older steps would take most of the test's time to send.
  const shorten = (key, value) => (key === "undo" || key === "redo" ? value.slice(-2) : value);
  return JSON.stringify({ start, boards: stored.boards.map((board) => ({ ...board, picture: null })) }, shorten);
}

const contentOf = (state) =>
  JSON.stringify(state.draft ? state.draft : [(state.place ?? state).step, (state.place ?? state).ticked]);
const hasTiles = (board) => board.place || board.draft.board.some((value) => value !== null);
const isSolved = ({ place, status }) =>
  place
    ? place.step + place.moves.filter((move) => place.ticked.includes(move.from)).length === place.moves.length
    : status === "solved";
const hasWork = (board) => board.workedAt !== null && !board.isExample && !board.isRemoved && !isSolved(board);

function lossesBetween(before, after) {
  return before.boards.flatMap((old) => {
    const board = after.boards.find(({ id }) => id === old.id);
    if (!board) return hasWork(old) ? `${old.id} has gone` : [];
    const states = [board, ...[...board.undo.slice(-2), ...board.redo.slice(-1)].flatMap((step) => step.state ?? [])];
    if (hasTiles(old) && !states.map(contentOf).includes(contentOf(old))) return `${old.id} has lost its place`;
    return old.place && String(old.place.board) !== String(board.place.board) ? `${old.id} has other tiles` : [];
  });
}

/** The start screen has to lead to each board with unfinished work: to one as "my board", and to the others by its list. */
function faultsOfStart({ start, boards }) {
  if (!start) return [];
  if (/fault|could not be opened/.test(start.refusal)) return [start.refusal];
  const unlisted = boards.filter((board) => hasWork(board) && !start.listed.includes(board.id));
  return unlisted.length === Number(start.hasMine) ? [] : [`${unlisted.length} boards with work are not listed`];
}

test("a random walk in two tabs loses no board and no place", async ({ page, context }) => {
  test.setTimeout(ACTIONS * 1000);
  const random = randomNumbers(Number(process.env.WALK_SEED ?? 20270104));
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const errors = [];
  await context.addInitScript(countQuestions);
  const tabs = [page, await context.newPage()];
  tabs[1].on("pageerror", (error) => errors.push(error.message));
  for (const tab of tabs) await tab.goto(PAGE);

  let tab = page;
  let before = { boards: [] };
  const sights = new Map();
  const done = new Set();
  for (let count = 0; count < ACTIONS; count++) {
    if (random() < 0.1) tab = pick(tabs);
    const dice = random();
    let action = "key";
    if (dice < 0.03) {
      action = "picture";
      await tab.locator("#file").setInputFiles(pick(PICTURES));
    } else if (dice < 0.04) {
      action = "reload";
      await tab.reload();
    } else if (dice < 0.09) {
      action = pick(["goBack", "goBack", "goForward"]);
      await tab[action]();
      if (tab.url() !== PAGE) await tab.goto(PAGE);
    } else if (dice < 0.3 && !sights.get(tab)?.start) {
      await tab.keyboard.press(pick(KEYS));
    } else {
      action = await tab.evaluate(useControl, [random(), random()]);
    }
    done.add(action);
    for (const each of [tab, ...tabs.filter((other) => other !== tab)]) {
      sights.set(each, JSON.parse(await each.evaluate(look)));
    }

    const after = sights.get(tab);
    // Playwright's own assertions get slower with each that it records.
    assert.deepEqual([...lossesBetween(before, after), ...faultsOfStart(after)], [], `action ${count}: ${action}`);
    before = after;
  }
  expect(errors).toEqual([]);
  expect([...done]).toEqual(expect.arrayContaining(["undo", "redo", "remove", "solve", "untick", "steps", "clear"]));
});
