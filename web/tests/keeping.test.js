// Nothing that a player has done is lost without a way back.

import { readFileSync } from "node:fs";
import {
  button,
  choose,
  chooseBlotted,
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
    test(`Undo takes back ${name} after ${work.name}, across a reload`, async ({ page }) => {
      const before = await work(page);
      await replace(page);
      await expect(button(page, "Undo")).toBeVisible();
      await page.reload();
      expect(await tileWords(page)).not.toEqual(before);
      await button(page, "Undo").tap();
      await expectTiles(page, before);
    });
  }
}

test("Undo takes back a touch in the list of steps, and brings back a plan that was done", async ({ page }) => {
  await choose(page, TORUS);
  await press(page, "Next");
  await press(page, page.locator("#steps button").last());
  await expect(page.locator("#notice")).toHaveText("Undo goes back to step 2.");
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
  await expect(button(page, "Undo")).toBeHidden();
  await press(page, "Menu");
  await expect(page.locator("#earlier li")).toHaveText([/^Torus, Hard · 0 of \d+ moves made/, /^15-Puzzle, Medium/]);
  await page.locator("#earlier button").first().tap();
  await expectTiles(page, second);
});

test("a half-done plan outlasts any number of boards that were only looked at", async ({ page }) => {
  const before = await halfDone(page);
  const { boards, ...rest } = await stored(page);
  const untouched = (_, id) => ({
    ...boards[0],
    id: `${id}`,
    picture: null,
    place: { ...boards[0].place, ticked: [] },
  });
  const full = { ...rest, boards: [...Array.from({ length: 19 }, untouched), boards[0]] };
  await page.evaluate((text) => localStorage.setItem("arrowbot-2", text), JSON.stringify(full));
  await choose(page, TORUS);
  expect((await stored(page)).boards).toHaveLength(20);
  await press(page, "Menu");
  await page.locator("#earlier button").last().tap();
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
  await press(other, "Menu");
  await expect(other.locator("#earlier li")).toHaveText([/^Torus, Hard · 1 of/]);
});

async function openWith(page, storageKey, text) {
  await page.evaluate(([key, text]) => localStorage.clear() ?? localStorage.setItem(key, text), [storageKey, text]);
  await page.goto("about:blank");
  await page.goto(PAGE);
}
const sample = (format) => readFileSync(new URL(`saved-v${format}.json`, import.meta.url), "utf8");

for (const format of [1, 2]) {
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
