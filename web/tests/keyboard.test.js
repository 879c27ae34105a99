// The editor has one cursor: what is focused is chosen, typing moves it on, and Backspace goes back.

import { button, enter, expect, expectTiles, heading, key, solved, test, tiles, tileWords } from "./player.js";

test.use({ viewport: { width: 1280, height: 760 }, hasTouch: false, isMobile: false });

const SWAPPED = "1 2 3 4 5 6 7 8 9 10 11 12 14 13 0 15";
const firstTiles = async (page, count) => (await tileWords(page)).slice(0, count);

async function expectCursor(page, tile) {
  await expect(tiles(page).nth(tile)).toBeFocused();
  await expect(tiles(page).nth(tile)).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator("#editor-board [aria-pressed=true]")).toHaveCount(1);
}

test("Enter solves after a click on a tile or a key, and neither it nor a space turns a tile", async ({ page }) => {
  await enter(page, "Arrow Puzzle, Easy");
  await page.keyboard.type("12341234");
  await key(page, "up").click();
  await page.keyboard.press("Enter");
  await expect(heading(page)).toHaveText(`${solved("--board", "123 412 341").total_taps} taps`);

  await button(page, "Edit").press("Enter");
  await tiles(page).nth(4).click();
  await page.keyboard.type(" \n");
  await expect(heading(page)).toHaveText(`${solved("--board", "123 422 341").total_taps} taps`);
});

test("Backspace after a correction erases that tile, and the next key lands there", async ({ page }) => {
  await enter(page, "Arrow Puzzle, Easy");
  await page.keyboard.type("uuuuuuuuu");
  await tiles(page).nth(2).click();
  await page.keyboard.type("dl");
  await expectCursor(page, 4);
  for (const tile of [3, 2]) {
    await page.keyboard.press("Backspace");
    await expectCursor(page, tile);
  }
  await page.keyboard.type("r");
  await expectTiles(page, ["up", "up", "right", "empty", "up", "up", "up", "up", "up"]);
});

test("Backspace goes back over the tiles that typing skipped", async ({ page }) => {
  await enter(page, "Arrow Puzzle, Easy");
  await page.keyboard.type("uuuuuuuuu");
  for (const tile of [7, 1]) {
    await tiles(page).nth(tile).focus();
    await page.keyboard.press("Delete");
  }
  await page.keyboard.type("d");
  await expectCursor(page, 7);
  await page.keyboard.press("Backspace");
  await expectCursor(page, 1);
  expect((await tileWords(page)).filter((said) => said === "up")).toHaveLength(7);
});

test("the focus and the cursor are one, by click, arrow key and Tab", async ({ page }) => {
  await enter(page, "Torus, Easy");
  await tiles(page).nth(4).click();
  await page.keyboard.press("ArrowDown");
  await expectCursor(page, 7);
  await page.keyboard.press("Shift+Tab");
  await expect(page.locator("#puzzle")).toBeFocused();
  await page.keyboard.press("Tab");
  await expectCursor(page, 7);
  await page.keyboard.type("5");
  await expectCursor(page, 8);
});

test("a waiting digit outlasts an arrow key, a click, a key on the screen, a reload and Tab", async ({ page }) => {
  await enter(page, "Torus, Hard");
  await page.keyboard.type("1");
  await page.keyboard.press("ArrowRight");
  await expectCursor(page, 1);
  await page.keyboard.type("2");
  await tiles(page).nth(3).click();
  await page.keyboard.type("3");
  await key(page, "20").click();
  await page.keyboard.type("1");
  await page.reload();
  await expectCursor(page, 5);
  await page.keyboard.type("7");
  await page.keyboard.type("2");
  await page.keyboard.press("Tab");
  await page.keyboard.type("4");
  const typed = (await firstTiles(page, 9)).map((said) => said.split(",")[0]);
  expect(typed).toEqual(["1", "2", "empty", "3", "20", "17", "2", "4", "empty"]);
});

test("a missed space shifts nothing, or is mended with Split", async ({ page }) => {
  await enter(page, "15-Puzzle, Medium");
  await page.keyboard.type("19 4");
  expect(await firstTiles(page, 4)).toEqual(["1", "9", "4", "empty"]);

  await button(page, "Clear").click();
  await page.keyboard.type("12 3 4 5 6 7 8 9 10 11 12 13 14 0 15\n");
  await expect(page.locator("#advice")).toContainText("If a space was missed");
  await tiles(page).first().click();
  await button(page, "Split").click();
  await page.keyboard.press("Enter");
  await expect(heading(page)).toHaveText("1 tap");
});

test("a swap stays marked until its tile is typed again", async ({ page }) => {
  const swapped = page.getByRole("button", { name: /swapped/ });
  await enter(page, "15-Puzzle, Medium");
  await page.keyboard.type(SWAPPED);
  await tiles(page).nth(12).click();
  await page.keyboard.type("13");
  await page.keyboard.press("ArrowUp");
  await page.reload();
  await expect(swapped).toHaveText([/^13/, /^14/]);
  await tiles(page).nth(13).click();
  await page.keyboard.type("14");
  await expect(swapped).toHaveText([/^13/]);
});

test("Undo and Backspace take back a whole number, with its swap", async ({ page }) => {
  await enter(page, "15-Puzzle, Medium");
  await page.keyboard.type(SWAPPED);
  const before = await tileWords(page);
  await tiles(page).nth(6).click();
  for (const digits of ["12", "1"]) {
    await page.keyboard.type(digits);
    await page.keyboard.press("Control+z");
    await expectCursor(page, 6);
    await page.keyboard.type(" ");
    await expectTiles(page, before);
  }
  await page.keyboard.type("12");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("7");
  await expectTiles(page, before);
});

test("Enter may end each row, and it stops once at a key too many", async ({ page }) => {
  await enter(page, "Arrow Puzzle, Easy");
  await page.keyboard.type("123\n3412\n341\n");
  await expect(page.locator("#advice")).toContainText("a key too many");
  await page.keyboard.press("Enter");
  await expect(heading(page)).toHaveText(`${solved("--board", "123 341 234").total_taps} taps`);
});
