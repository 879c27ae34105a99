// Nothing that a player has done is lost without a way back.

import { readFileSync } from "node:fs";
import {
  button,
  caption,
  choose,
  chooseBlotted,
  doubleTap,
  EXPERT,
  enter,
  expect,
  expectTiles,
  fixture,
  halfDone,
  heading,
  key,
  PAGE,
  press,
  puzzleList,
  shownBoard,
  stored,
  TORUS,
  test,
  tiles,
  tileWords,
} from "./player.js";

async function halfEntered(page) {
  await enter(page, "Torus, Easy");
  for (const number of "3159") await key(page, number).tap();
  return tileWords(page);
}

async function partRead(page) {
  await chooseBlotted(page, 6);
  await press(page, "Correct it by hand");
  return tileWords(page);
}

async function fromTheStart(page, label) {
  await page.goBack();
  while (await page.locator("#start").isHidden()) await page.goBack();
  await press(page, label);
}

const REPLACEMENTS = {
  "the example": [[halfDone, halfEntered], (page) => fromTheStart(page, "Try an example")],
  "an empty editor": [[halfDone, halfEntered], (page) => fromTheStart(page, "Enter by hand")],
  "another screenshot": [[halfDone, halfEntered], (page) => choose(page, TORUS)],
  "Correct it by hand": [[halfDone, halfEntered], partRead],
  Clear: [[partRead, halfEntered], (page) => press(page, "Clear")],
  Cancel: [[partRead, halfEntered], (page) => press(page, "Cancel")],
  "another puzzle": [[partRead, halfEntered], (page) => puzzleList(page).selectOption("Torus, Hard")],
  "Clear ticks": [[halfDone], (page) => press(page, "Clear ticks")],
};

for (const [name, [works, replace]] of Object.entries(REPLACEMENTS)) {
  for (const work of works) {
    test(`Undo takes back ${name} after ${work.name}, across a reload, and Redo repeats it`, async ({ page }) => {
      const before = await work(page);
      await replace(page);
      await expect(button(page, "Undo")).toBeVisible();
      await page.reload();
      await expect(button(page, "Undo")).toBeVisible();
      expect(await tileWords(page)).not.toEqual(before);
      const after = await page.locator(".screen:visible").evaluate((screen) => screen.id);
      const replaced = await tileWords(page);
      await press(page, "Undo");
      await expectTiles(page, before);
      await button(page, "Redo").tap();
      await expect(page.locator(`#${after}`)).toBeVisible();
      await expectTiles(page, replaced);
    });
  }
}

test("Undo takes back a touch in the list of steps, and brings back a plan that was done", async ({ page }) => {
  await choose(page, TORUS);
  await press(page, "Next");
  await press(page, page.locator("#steps button").last());
  await expect(caption(page, "Undo")).toHaveText("to step 2");
  await press(page, "Undo");
  await expect(page.locator("#instruction")).toContainText("Step 2 of");

  await press(page, page.locator("#steps button").last());
  await press(page, "Next");
  await choose(page, EXPERT);
  await press(page, "Undo");
  await expect(page.locator("#progress")).toHaveText("Done");
});

test("Undo goes back through several boards, and the menu keeps those that it left", async ({ page }) => {
  const first = await halfDone(page);
  await choose(page, TORUS);
  const second = await tileWords(page);
  await choose(page, fixture("fifteen-medium-light-cropped.png"));
  for (const words of [second, first]) {
    await press(page, "Undo");
    await expectTiles(page, words);
  }
  await expect(caption(page, "Undo")).toHaveText("tick");
  await press(page, "Menu");
  await expect(page.locator("#earlier li")).toHaveText([/^Torus, Hard · 0 of \d+ moves made/, /^15-Puzzle, Medium/]);
  await page.locator(".earlier-board").first().tap();
  await expectTiles(page, second);
});

test("a half-done plan outlasts any number of boards that were only looked at", async ({ page }) => {
  const before = await halfDone(page);
  const { boards, ...rest } = await stored(page);
  const untouched = (_, id) => ({
    ...boards[0],
    id: `${id}`,
    picture: null,
    workedAt: null,
    place: { ...boards[0].place, ticked: [] },
  });
  const full = { ...rest, boards: [...Array.from({ length: 19 }, untouched), boards[0]] };
  await page.evaluate((text) => localStorage.setItem("arrowbot-3", text), JSON.stringify(full));
  await choose(page, TORUS);
  expect((await stored(page)).boards).toHaveLength(20);
  await press(page, "Menu");
  await button(page, "Back to my board").tap();
  await expectTiles(page, before);
});

test("the same board keeps its place: the same screenshot, Edit and Solve, or Edit and Cancel", async ({ page }) => {
  await halfDone(page);
  for (const file of [EXPERT, TORUS]) {
    await choose(page, file);
    if (file === TORUS) for (let step = 0; step < 3; step++) await press(page, "Next");
    const before = [await tileWords(page), await page.locator("#progress").textContent()];
    for (const again of [
      () => choose(page, file),
      () => press(page, "Edit").then(() => press(page, "Solve")),
      () => press(page, "Edit").then(() => press(page, "Cancel")),
    ]) {
      await again();
      await expectTiles(page, before[0]);
      await expect(page.locator("#progress")).toHaveText(before[1]);
    }
  }
  await choose(page, EXPERT);
  await expect(page.locator(".is-ticked")).toHaveCount(2);
  await expect(page.locator("#notice")).toContainText("your place is kept");
});

test("going from Expert to Hard and back loses no tile", async ({ page }) => {
  await choose(page, EXPERT);
  await press(page, "Edit");
  const before = await tileWords(page);
  for (const puzzle of ["Arrow Puzzle, Hard", "Torus, Easy"]) {
    await puzzleList(page).selectOption(puzzle);
    await expect.poll(() => tileWords(page)).toContain("empty");
  }
  await puzzleList(page).selectOption("Arrow Puzzle, Expert");
  await expectTiles(page, before);
});

test("tabs follow each other, and a touch in one that missed the news loses nothing", async ({ page, context }) => {
  await halfDone(page);
  const other = await context.newPage();
  await other.goto(PAGE);
  await other.locator(".is-due").first().tap();
  await expect(page.locator(".is-ticked")).toHaveCount(3);

  // As a tab that the phone has frozen.
  await page.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
  await page.reload();
  await expect(page.locator(".is-ticked")).toHaveCount(3);
  await other.locator(".is-due").first().tap();
  await choose(other, TORUS);
  await press(other, "Next");
  await page.locator(".is-due").last().tap();
  for (const tab of [page, other]) await expect(tab.locator(".is-ticked")).toHaveCount(5);
  await expect(other.locator("#notice")).toHaveText("Another tab has opened this board.");
  await press(other, "Menu");
  await expect(other.locator("#earlier li")).toHaveText([/^Torus, Hard · 1 of/]);
});

test("a double tap on Undo brings back a board, and leaves its place alone", async ({ page }) => {
  const before = await halfDone(page);
  await choose(page, TORUS);
  await doubleTap(page, button(page, "Undo"), () => expectTiles(page, before));
});

test("after the browser's Back, Undo brings back the board that was replaced", async ({ page }) => {
  const before = await halfDone(page);
  await choose(page, TORUS);
  await press(page, "Next");
  await page.goBack();
  await expectTiles(page, before);
  await choose(page, fixture("fifteen-medium-light-cropped.png"));
  await press(page, "Undo");
  await expectTiles(page, before);
});

test("a new board replaces the one before an editor that was cancelled", async ({ page }) => {
  const before = await halfDone(page);
  await partRead(page);
  await press(page, "Cancel");
  await choose(page, TORUS);
  await press(page, "Undo");
  await expectTiles(page, before);
});

test("a slip on Clear ticks can be undone after Menu, Edit, Back and another board", async ({ page }) => {
  const before = await halfDone(page);
  for (const label of ["Clear ticks", "Menu", "Back to my board", "Edit", "Cancel"]) await press(page, label);
  await choose(page, TORUS);
  await page.goBack();
  await expect(caption(page, "Undo")).toHaveText("Clear ticks");
  await page.keyboard.press("Control+z");
  await expectTiles(page, before);
  await page.keyboard.press("Control+Shift+z");
  await expect(page.locator(".is-ticked")).toHaveCount(0);
});

test("my board is the one last worked on, and never a solved or an untouched one", async ({ page }) => {
  await halfDone(page);
  await choose(page, TORUS);
  await press(page, page.locator("#steps button").last());
  await press(page, "Next");
  await choose(page, fixture("fifteen-medium-light-cropped.png"));
  await press(page, "Menu");
  await expect(button(page, "Back to my board")).toHaveAccessibleDescription(/^Arrow Puzzle, Expert/);
  await press(page, page.locator(".earlier-board"));
  await press(page, "Next");
  await press(page, "Menu");
  await expect(button(page, "Back to my board")).toHaveAccessibleDescription(/^15-Puzzle/);
});

test("an earlier board has a picture and a time, and can be removed and restored", async ({ page }) => {
  await choose(page, TORUS);
  await halfDone(page);
  await press(page, "Menu");
  await expect(page.locator(".earlier-board")).toContainText(/Today, \d+:\d\d/);
  const shades = (canvas) => new Set(canvas.getContext("2d").getImageData(0, 0, 168, 168).data).size;
  await expect.poll(() => page.locator(".earlier-board canvas").evaluate(shades)).toBeGreaterThan(36);
  for (const [labels, left] of [
    [["Remove", "Restore"], 1],
    [["Remove"], 0],
  ]) {
    for (const label of [...labels, "Back to my board", "Menu"]) await press(page, label);
    await expect(page.locator("#earlier li:visible")).toHaveCount(left);
  }
  expect((await stored(page)).boards).toHaveLength(1);
});

test("another screenshot of a stored board keeps the place, and brings its own picture and warnings", async ({
  page,
}) => {
  await choose(page, EXPERT);
  await page.locator(".is-due").first().tap();
  const { id, picture } = await shownBoard(page);
  // Its fill still shows.
  await chooseBlotted(page, 6, EXPERT);
  await expect(page.locator("#warnings")).toContainText("Something lies on column 2, tile 3 from the top");
  expect((await shownBoard(page)).picture).not.toBe(picture);
  await choose(page, EXPERT);
  await expect(page.locator("#warnings")).toBeHidden();
  await expect(page.locator(".is-ticked")).toHaveCount(1);
  expect(await shownBoard(page)).toMatchObject({ id, picture });
});

async function openWith(page, storageKey, text) {
  await page.evaluate(([key, text]) => localStorage.clear() ?? localStorage.setItem(key, text), [storageKey, text]);
  await page.goto("about:blank");
  await page.goto(PAGE);
}
const sample = (format) => readFileSync(new URL(`saved-v${format}.json`, import.meta.url), "utf8");

for (const format of [1, 2, 3]) {
  test(`what format ${format} stored opens whole`, async ({ page }) => {
    await openWith(page, `arrowbot-${format}`, sample(format));
    await page.reload();
    await expectTiles(page, ["2", "1", "4", "empty", "empty", "empty", "empty", "empty", "3"]);
    await expect(tiles(page).nth(3)).toHaveAttribute("aria-pressed", "true");
    expect((await stored(page)).boards).toHaveLength(2);
    await press(page, "Cancel");
    await expect(page.locator("#progress")).toHaveText("Tap 8");
    await expect(page.locator("#instruction")).toHaveText("Step 2 of 2");
    await press(page, "Undo");
    expect((await shownBoard(page)).draft).toEqual(JSON.parse(sample(1)).editing.draft);
  });
}

test("the steps that format 2 could undo are kept", async ({ page }) => {
  const old = JSON.parse(sample(2));
  const undo = [{ id: "plan", progress: { step: 0, ticked: [] } }, { id: "entry" }];
  await openWith(page, "arrowbot-2", JSON.stringify({ ...old, openId: "plan", undo }));
  await press(page, "Undo");
  await expect(page.locator("#instruction")).toHaveText("Step 1 of 2");
  await press(page, "Undo");
  await expect(page.locator("#editor")).toBeVisible();
});

test("an older page in another tab does not put a place back", async ({ page }) => {
  await openWith(page, "arrowbot-2", sample(2));
  await expect(page.locator("#editor")).toBeVisible();
  await page.keyboard.type("4");
  const typed = await tileWords(page);
  await page.evaluate((text) => localStorage.setItem("arrowbot-2", text), sample(2));
  await page.reload();
  await expectTiles(page, typed);
});

test("Solve can be undone and redone, and leaves no editor behind", async ({ page }) => {
  await enter(page, "Arrow Puzzle, Easy");
  await page.keyboard.type("123412341\n");
  await expect(caption(page, "Undo")).toHaveText("Solve");
  for (const label of ["Undo", "Redo", "Menu"]) await press(page, label);
  await expect(button(page, "Back to my board")).toHaveAccessibleDescription(/moves made/);
  await expect(page.locator("#earlier")).toBeHidden();
});

test("a damaged place is said to be lost, and the page works on", async ({ page }) => {
  const { following } = JSON.parse(sample(1));
  following.place.moves[0].from = 99;
  for (const [format, text] of [
    [1, "{"],
    [1, JSON.stringify({ following })],
    [1, '{"editing": {"draft": 1}}'],
    [2, "null"],
    [2, sample(2).replace('"id": "entry",', '"id": "entry", "place": null,')],
    [2, sample(2).replace("[1, 0, 3,", "[300, 0, 3,")],
    [2, sample(2).replace('"arrow"', '"chess"')],
    [3, "null"],
    [3, sample(3).replace('"undo": []', '"undo": [null]')],
    [3, sample(3).replace('"trail": []', '"trail": 1')],
  ]) {
    await openWith(page, `arrowbot-${format}`, text);
    await expect(page.getByRole("alert")).toContainText("could not be opened");
  }
  await button(page, "Try an example").tap();
  await expect(heading(page)).toHaveText("Example");
});

test("a browser that stores nothing still gets its moves and its Undo, with a warning", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  await page.reload();
  const before = await halfDone(page);
  await expect(page.locator("#warnings")).toContainText("a reload loses your place");
  await choose(page, TORUS);
  await button(page, "Undo").tap();
  await expectTiles(page, before);
});
