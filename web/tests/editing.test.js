import { readFileSync } from "node:fs";
import {
  arrowbot,
  button,
  choose,
  chooseBlotted,
  EXPERT,
  enter,
  expect,
  expectTiles,
  fixture,
  heading,
  key,
  press,
  puzzleList,
  SMALL_SCREENS,
  shownBoard,
  solved,
  test,
  tiles,
  tileWords,
} from "./player.js";

const advice = (page) => page.locator("#advice");
const marked = (page) => page.getByRole("button", { name: /check this one/ });

test("a board of arrows is entered with no picture, across a reload", async ({ page }) => {
  await enter(page, "Arrow Puzzle, Easy");
  for (const way of ["up", "right", "down", "left"]) await key(page, way).tap();
  await button(page, "Solve").tap();
  await expect(advice(page)).toContainText("5 tiles");

  await page.reload();
  await page.getByLabel("What the tiles show").selectOption("Numbers");
  for (const digit of "12341") await key(page, digit).tap();
  await button(page, "Solve").tap();
  await expect(heading(page)).toHaveText(`${solved("--board", "123 412 341").total_taps} taps`);
});

test("the editor remembers Numbers", async ({ page }) => {
  await enter(page, "Arrow Puzzle, Expert");
  await page.getByLabel("What the tiles show").selectOption("Numbers");
  await press(page, "Cancel");
  await page.reload();
  await press(page, "Enter by hand");
  await expect(page.locator("#keys button")).toHaveText(["1", "2", "3", "4"]);
});

test.describe("on a desktop", () => {
  test.use({ viewport: { width: 1280, height: 760 }, hasTouch: false, isMobile: false });

  test("numbers are typed straight after the puzzle is chosen, and a swap is mended", async ({ page }) => {
    await enter(page, "15-Puzzle, Medium");
    await puzzleList(page).focus();
    await page.keyboard.type("1 2 3 4 5 6 7 8 9 10 11 12 14 13 0 15\n");
    await expect(advice(page)).toContainText("swapped");
    await tiles(page).nth(12).click();
    await page.keyboard.type("13");
    await expect(advice(page)).toHaveText("That number was at row 4, column 2, so the two tiles swapped.");
    await page.keyboard.press("Enter");
    await expect(heading(page)).toHaveText("1 tap");
  });

  test("arrows are typed as letters, and Backspace and the arrow keys work", async ({ page }) => {
    await enter(page, "Arrow Puzzle, Easy");
    await key(page, "up").click();
    await page.keyboard.type("r d d");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("L9");
    await expect(advice(page)).toHaveText("This board has no 9.");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.type("2");
    await expectTiles(page, ["up", "right", "down", "left", "empty", "empty", "empty", "right", "empty"]);
  });
});

test("Numbers stays chosen through a change of puzzle, Undo and a screenshot of arrows", async ({ page }) => {
  const expectNumbers = () => expect(page.locator("#keys button").first()).toHaveText("1");
  await choose(page, EXPERT);
  await press(page, "Edit");
  await puzzleList(page).selectOption("Arrow Puzzle, Hard");
  await page.getByLabel("What the tiles show").selectOption("Numbers");
  for (const puzzle of ["Torus, Easy", "Arrow Puzzle, Expert"]) await puzzleList(page).selectOption(puzzle);
  await expectNumbers();
  await press(page, "Undo");
  await expectNumbers();
  await choose(page, fixture("easy-arrows-dark-palette.png"));
  await press(page, "Menu");
  await press(page, "Enter by hand");
  await expectNumbers();
});

test("no key is under 44 pixels", async ({ page }) => {
  await press(page, "Enter by hand");
  for (const [width, height] of SMALL_SCREENS) {
    await page.setViewportSize({ width, height });
    for (const puzzle of ["Arrow Puzzle, Expert", "15-Puzzle, Medium", "Torus, Hard"]) {
      await puzzleList(page).selectOption(puzzle);
      const sides = (keys) => keys.flatMap((key) => [key.offsetWidth, key.offsetHeight]);
      expect(Math.min(...(await page.locator("#keys button").evaluateAll(sides)))).toBeGreaterThanOrEqual(44);
    }
  }
});

test("a cropped picture that is corrected by hand keeps its warning of which way is up", async ({ page }) => {
  const file = test.info().outputPath("whole.png");
  arrowbot("practice", "--difficulty", "medium", "--monochrome", "--seed", "1", "--screenshot", file);
  const { tiles: centres } = solved(file);
  const [[left, top], [right, bottom]] = [centres[0], centres[15]];
  const margin = (right - left) / 5;
  const view = `${left - margin} ${top - margin} ${7 * margin} ${bottom - top + 2 * margin}`;
  const blot = `<circle cx="${left}" cy="${top}" r="${margin / 2}" fill="#888"/>`;
  const image = `<image href="data:image/png;base64,${readFileSync(file, "base64")}"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="500" height="500" viewBox="${view}">${image}${blot}</svg>`;
  await choose(page, { name: "cropped.svg", mimeType: "image/svg+xml", buffer: Buffer.from(svg) });
  await press(page, "Correct it by hand");
  await page.keyboard.type("u\n");
  await expect(page.locator("#warnings")).toContainText(/taken as upright.*cannot be detected/);
  await press(page, "Edit");
  await press(page, tiles(page).first());
  await press(page, "Solve");
  await expect(page.locator("#warnings")).toContainText(/taken as upright/);
});

test("a key too many changes nothing, and says so", async ({ page }) => {
  await enter(page, "Arrow Puzzle, Easy");
  await page.keyboard.type("123412341");
  const entered = await tileWords(page);
  await key(page, "down").tap();
  await expect(advice(page)).toContainText("that key did nothing");
  expect(await tileWords(page)).toEqual(entered);
});

test("a number that is in use keeps its earlier tile, and both are marked until one is mended", async ({ page }) => {
  await enter(page, "Torus, Easy");
  for (const number of "3153") await key(page, number).tap();
  await expect(advice(page)).toContainText("shows twice");
  expect((await tileWords(page)).slice(0, 4)).toEqual(["3, check this one", "1", "5", "3, check this one"]);
  await tiles(page).nth(3).tap();
  await key(page, "8").tap();
  await expect(marked(page)).toHaveCount(0);
  expect((await tileWords(page)).slice(0, 4)).toEqual(["3", "1", "5", "8"]);
});

test("a slip is marked, no key overwrites a suspect, and the marks go once it is mended", async ({ page }) => {
  await choose(page, EXPERT);
  await press(page, "Edit");
  await key(page, "up").tap();
  expect((await shownBoard(page)).draft.board).toEqual(solved(EXPERT).board);

  await tiles(page).nth(5).tap();
  await press(page, "Solve");
  await expect(advice(page)).toContainText("or perhaps two");
  await expect(tiles(page).nth(5)).toHaveAccessibleName(/check this one/);
  await expect(tiles(page).and(page.locator("[aria-pressed=true]"))).toHaveCount(0);
  await button(page, "Picture").tap();
  await expect(marked(page).first().locator(".mark")).toBeVisible();

  for (let turn = 0; turn < 5; turn++) await tiles(page).nth(5).tap();
  await expect(marked(page)).toHaveCount(0);
  await expect(advice(page)).toContainText("press Solve");
});

test("the plan of a hexagon that was entered by hand says which slips cannot be detected", async ({ page }) => {
  await enter(page, "Arrow Puzzle, Expert");
  const { board, total_taps } = solved(EXPERT);
  await page.keyboard.type(`${board.map((value) => value + 1).join("")}\n`);
  await expect(heading(page)).toHaveText(`${total_taps} taps`);
  await expect(page.locator("#warnings")).toContainText(/centre cannot be detected.*two wrong tiles/);
});

test("a picture with one unclear tile needs only that one filled in", async ({ page }) => {
  const answer = await chooseBlotted(page, 6);
  await expect(page.getByRole("alert")).toContainText("column 2, tile 3 from the top");
  await press(page, "Correct it by hand");
  await button(page, "Solve").tap();
  await expect(advice(page)).toContainText("1 tile to go");
  await page.locator("#keys button").nth(answer.board[6]).tap();
  await expect(advice(page)).toContainText("press Solve");
  await button(page, "Solve").tap();
  await expect(heading(page)).toHaveText(`${answer.total_taps} taps`);
  expect((await shownBoard(page)).place.board).toEqual(answer.board);
});

test("where the picture leaves the minigame open, the player chooses it", async ({ page }) => {
  await choose(page, fixture("refused-covered-nine.png"));
  await expect(page.getByRole("alert")).toContainText("Is it the 15-Puzzle");
  await expect(button(page, "Correct it as a Torus")).toBeVisible();
  await button(page, "Correct it as a 15-Puzzle").tap();
  await expect(key(page, "gap")).toBeVisible();
});

test("a picture that may be mirrored is read once the player says that it is not", async ({ page }) => {
  await choose(page, fixture("refused-gear-on-left.png"));
  await expect(page.getByRole("alert")).toContainText("may be mirrored");
  await button(page, "It is not mirrored").tap();
  const answer = solved(fixture("refused-gear-on-left.png"), "--set", "gear_on_left=true");
  await expect(heading(page)).toHaveText(`${answer.total_taps} taps`);
});

test("Hard becomes Expert with its arrows pointing as they did", async ({ page }) => {
  await choose(page, fixture("hard-arrows-monochrome-sideways.png"));
  await press(page, "Edit");
  const before = await tileWords(page);
  await puzzleList(page).selectOption("Arrow Puzzle, Expert");
  await expect(page.locator("#keys button")).toHaveCount(6);
  expect((await tileWords(page)).map((said) => said.split(",")[0])).toEqual(before);
});
