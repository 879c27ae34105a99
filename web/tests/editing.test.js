import {
  button,
  choose,
  chooseBlotted,
  expect,
  fixture,
  key,
  solved,
  stored,
  test,
  tiles,
  tileWords,
} from "./player.js";

const EXPERT = fixture("expert-arrows-standard.png");
const total = (page) => page.getByRole("heading", { level: 1 });

async function enter(page, puzzle) {
  await button(page, "Enter by hand").tap();
  await page.getByLabel("Minigame and difficulty").selectOption(puzzle);
}

test("a board of arrows is entered with no picture, across a reload", async ({ page }) => {
  await enter(page, "Arrow Puzzle, Easy");
  for (const way of ["up", "right", "down", "left"]) await key(page, way).tap();
  await button(page, "Solve").tap();
  await expect(page.locator("#advice")).toContainText("5 tiles");

  await page.reload();
  await page.getByLabel("What the tiles show").selectOption("Numbers");
  for (const digit of "12341") await key(page, digit).tap();
  await button(page, "Solve").tap();
  await expect(total(page)).toHaveText(`${solved("--board", "123 412 341").total_taps} taps`);
});

test("numbers are typed on a keyboard, and a swap that cannot be solved is mended", async ({ page }) => {
  await enter(page, "15-Puzzle, Medium");
  await page.locator("#advice").tap();
  await page.keyboard.type("1 2 3 4 5 6 7 8 9 10 11 12 14 13 0 15".replace(/(?<!\b1) /g, ""));
  await button(page, "Solve").tap();
  await expect(page.locator("#advice")).toContainText("swapped");
  await tiles(page).nth(12).tap();
  await key(page, "13").tap();
  await button(page, "Solve").tap();
  await expect(total(page)).toHaveText("1 tap");
});

test("a touch turns a tile, a wrong one is pointed out, and Cancel keeps the place", async ({ page }) => {
  await choose(page, EXPERT);
  await page
    .getByRole("button", { name: /tap once/ })
    .first()
    .tap();
  await expect(page.locator("#progress")).toContainText("left");
  const before = await tileWords(page);
  await button(page, "Edit").tap();
  await tiles(page).nth(5).tap();
  await button(page, "Solve").tap();
  await expect(tiles(page).nth(5)).toHaveAccessibleName(/check this one/);
  await button(page, "Cancel").tap();
  await expect.poll(() => tileWords(page)).toEqual(before);

  await button(page, "Edit").tap();
  for (let turn = 0; turn < 6; turn++) await tiles(page).nth(5).tap();
  await button(page, "Solve").tap();
  await expect(total(page)).toHaveText(`${solved(EXPERT).total_taps - 1} taps`);
});

test("a picture with one unclear tile needs only that one filled in", async ({ page }) => {
  const answer = await chooseBlotted(page, 6);
  await expect(page.getByRole("alert")).toContainText("column 2, tile 3 from the top");
  await button(page, "Correct it by hand").tap();
  await button(page, "Solve").tap();
  await expect(page.locator("#advice")).toContainText("1 tile to go");
  await page.locator("#keys button").nth(answer.board[6]).tap();
  await expect(page.locator("#advice")).toContainText("press Solve");
  await button(page, "Solve").tap();
  await expect(total(page)).toHaveText(`${answer.total_taps} taps`);
  expect((await stored(page)).following.place.board).toEqual(answer.board);
});

test("where the picture leaves the minigame open, the player chooses it", async ({ page }) => {
  await choose(page, fixture("refused-covered-nine.png"));
  await expect(page.getByRole("alert")).toContainText("leaves open which minigame");
  await expect(button(page, "Correct it as a Torus")).toBeVisible();
  await button(page, "Correct it as a 15-Puzzle").tap();
  expect((await stored(page)).editing.draft.game).toBe("fifteen");
});

test("a picture that may be mirrored is read once the player says that it is not", async ({ page }) => {
  await choose(page, fixture("refused-gear-on-left.png"));
  await expect(page.getByRole("alert")).toContainText("may be mirrored");
  await button(page, "It is not mirrored").tap();
  const answer = solved(fixture("refused-gear-on-left.png"), "--set", "gear_on_left=true");
  await expect(total(page)).toHaveText(`${answer.total_taps} taps`);
});

test("Hard becomes Expert with its arrows pointing as they did", async ({ page }) => {
  await choose(page, fixture("hard-arrows-monochrome-sideways.png"));
  await button(page, "Edit").tap();
  await expect(page.locator("#editor")).toBeVisible();
  const before = await tileWords(page);
  await page.getByLabel("Minigame and difficulty").selectOption("Arrow Puzzle, Expert");
  await expect(page.locator("#keys button")).toHaveCount(6);
  expect(await tileWords(page)).toEqual(before);
});

test("tiles that were entered are not thrown away unless the player agrees", async ({ page }) => {
  await enter(page, "Torus, Easy");
  for (const number of "3159") await key(page, number).tap();
  const entered = await tileWords(page);
  page.removeAllListeners("dialog");
  await button(page, "Cancel").tap();
  await button(page, "Clear").tap();
  await page.getByLabel("Minigame and difficulty").selectOption("Torus, Hard");
  expect(await tileWords(page)).toEqual(entered);
  await expect(page.getByLabel("Minigame and difficulty")).toHaveValue("Torus, Easy");
});
