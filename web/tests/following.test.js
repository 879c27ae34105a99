import { readFileSync } from "node:fs";
import { button, choose, expect, fixture, solved, stored, test, tiles, tileWords } from "./player.js";

test("tiles are ticked off and back, and a reload keeps them", async ({ page }) => {
  const { taps, total_taps } = solved(fixture("hard-numbers-light-cropped.png"));
  const due = taps.flatMap((count, tile) => (count > 0 ? [tile] : []));
  await choose(page, fixture("hard-numbers-light-cropped.png"));
  for (const tile of [due[0], due[1], due[2], due[1]]) await tiles(page).nth(tile).tap();
  await expect(page.locator("#progress")).toHaveText(`${total_taps - 2} left`);

  await page.reload();
  await expect(page.locator("#progress")).toHaveText(`${total_taps - 2} left`);
  await expect(page.getByRole("button", { pressed: true })).toHaveCount(2);
  for (const tile of [due[1], ...due.slice(3)]) await tiles(page).nth(tile).tap();
  await expect(page.locator("#progress")).toHaveText("Done");
  expect((await tileWords(page)).filter((said) => !said.startsWith("1,"))).toEqual([]);

  await button(page, "Clear ticks").tap();
  await expect(page.getByRole("button", { pressed: true })).toHaveCount(0);
});

for (const name of ["fifteen-medium-light-cropped.png", "torus-hard-small-sideways.jpg"]) {
  test(`${name} goes step by step, both ways, and a reload keeps the step`, async ({ page }) => {
    const { board, moves } = solved(fixture(name));
    const numbers = async () => (await tileWords(page)).map((said) => Number.parseInt(said, 10) || 0);
    await choose(page, fixture(name));
    await expect(page.locator("#progress")).toHaveText(new RegExp(`^(Tap|Drag) ${board[moves[0].from]}\\b`));
    await tiles(page).nth(moves[0].from).tap();
    await button(page, "Next").tap();
    await page.keyboard.press("ArrowRight");
    await button(page, "Back").tap();
    await expect(page.locator("#instruction")).toHaveText(`Step 3 of ${moves.length}`);

    await page.reload();
    await expect(page.locator("#instruction")).toHaveText(`Step 3 of ${moves.length}`);
    for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowLeft");
    await expect.poll(numbers).toEqual(board);

    await page.getByRole("list", { name: "All the steps" }).getByRole("button").last().tap();
    await button(page, "Next").tap();
    await expect(page.locator("#progress")).toHaveText("Done");
    expect(await numbers()).toEqual(board.toSorted((a, b) => (a || 99) - (b || 99)));
  });
}

async function reloadWith(page, text) {
  await page.evaluate((text) => localStorage.setItem("arrowbot-1", text), text);
  await page.reload();
}

test("what format 1 stored opens whole", async ({ page }) => {
  const text = readFileSync(new URL("saved-v1.json", import.meta.url), "utf8");
  await reloadWith(page, text);
  await expect.poll(() => tileWords(page)).toEqual(["2", "1", "4", "empty", "empty", "empty", "empty", "empty", "3"]);
  expect(await stored(page)).toEqual(JSON.parse(text));
  await button(page, "Cancel").tap();
  await expect(page.locator("#progress")).toHaveText("Tap 8");
  await expect(page.locator("#instruction")).toHaveText("Step 2 of 2");
});

test("a damaged place is said to be lost, and the page works on", async ({ page }) => {
  const { following } = JSON.parse(readFileSync(new URL("saved-v1.json", import.meta.url), "utf8"));
  following.place.moves[0].from = 99;
  for (const text of ["{", JSON.stringify({ following }), '{"editing": {"draft": 1}}']) {
    await reloadWith(page, text);
    await expect(page.getByRole("alert")).toContainText("could not be opened");
  }
  await button(page, "Try an example").tap();
  await expect(tiles(page)).toHaveCount(37);
});

test("a browser that stores nothing still gets its moves, with a warning", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  await page.reload();
  await button(page, "Try an example").tap();
  await expect(page.locator("#instruction")).toContainText("a reload loses your place");
});

test("the browser's Back leads to the start, and ticks are cleared only if the player agrees", async ({ page }) => {
  await choose(page, fixture("hard-numbers-light-cropped.png"));
  await page.locator(".is-due").first().tap();
  page.removeAllListeners("dialog");
  await button(page, "Clear ticks").tap();
  await page.goBack();
  await button(page, "Back to my board").tap();
  await expect(page.getByRole("button", { pressed: true })).toHaveCount(1);
  await button(page, "Menu").tap();
  await expect(page.locator("#welcome")).toBeVisible();
  await page.goForward();
  await expect(page.locator("#plan")).toBeVisible();
});
