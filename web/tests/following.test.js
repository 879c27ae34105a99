import {
  button,
  caption,
  choose,
  expect,
  fixture,
  halfDone,
  heading,
  press,
  SMALL_SCREENS,
  solved,
  TORUS,
  test,
  tiles,
  tileWords,
} from "./player.js";

test("tiles are ticked off and back, and a reload keeps them", async ({ page }) => {
  const { taps, total_taps } = solved(fixture("hard-numbers-light-cropped.png"));
  const due = taps.flatMap((count, tile) => (count > 0 ? [tile] : []));
  await choose(page, fixture("hard-numbers-light-cropped.png"));
  for (const tile of [due[0], due[1], due[2], due[1]]) await tiles(page).nth(tile).tap();
  await expect(page.locator("#progress")).toHaveText(`${total_taps - 2} taps left`);

  await page.reload();
  await expect(page.locator("#progress")).toHaveText(`${total_taps - 2} taps left`);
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

test("ticks show in the Picture view", async ({ page }) => {
  await halfDone(page);
  await button(page, "Picture").tap();
  await expect(page.locator(".is-ticked .mark:visible")).toHaveText(["✓", "✓"]);
});

test("the example says what it is, and is the player's board only once they change it", async ({ page }) => {
  await press(page, "Try an example");
  await expect(heading(page)).toHaveText("Example");
  await expect(page.locator("#plan-name")).toContainText(
    `${solved(fixture("../../assets/example.png")).total_taps} taps`,
  );
  await expect(page.locator("#plan")).not.toContainText("in the game");
  await page.locator(".is-due").first().tap();
  await page.reload();
  await expect(heading(page)).toHaveText("Example");
  await press(page, "Edit");
  await expect(page.locator("#advice")).toContainText("This is the example");
  await press(page, "Solve");
  await expect(heading(page)).toHaveText("Example");
  await press(page, "Menu");
  await expect(page.locator("#welcome")).toBeVisible();
  await expect(page.locator("#return:visible, #earlier:visible")).toHaveCount(0);

  await press(page, "Try an example");
  await press(page, "Edit");
  await tiles(page).nth(18).tap();
  await expect(page.locator("#advice")).not.toContainText("example");
  await press(page, "Solve");
  await expect(heading(page)).toHaveText(/^\d+ taps$/);
  await press(page, "Menu");
  await expect(button(page, "Back to my board")).toHaveAccessibleDescription(/^Arrow Puzzle/);
});

/** The numbers of the steps that are wholly in view. */
const stepsInView = (page) =>
  page.locator("#steps").evaluate((list) => {
    const { top, bottom } = list.getBoundingClientRect();
    const isInView = (step) => {
      const box = step.getBoundingClientRect();
      return (
        box.top > top - 1 && box.bottom < Math.min(bottom, innerHeight) + 1 && step.scrollWidth <= step.clientWidth
      );
    };
    return [...list.querySelectorAll("button")].filter(isInView).map((step) => Number.parseInt(step.textContent, 10));
  });
const range = (first, count) => Array.from({ length: count }, (_, index) => first + index);

for (const name of ["torus-hard-small-sideways.jpg", "fifteen-hard-dark-monochrome.png"]) {
  test(`${name} shows eight numbered steps to come, also when the phone turns`, async ({ page }) => {
    await choose(page, fixture(name));
    for (let step = 1; step <= 20; step++) {
      await expect(page.locator("#instruction")).toContainText(`Step ${step} of`);
      expect(await stepsInView(page)).toEqual(expect.arrayContaining(range(step, 8)));
      await page.keyboard.press("ArrowRight");
    }
    for (const [width, height, count] of [
      [640, 360, 8],
      [360, 320, name.startsWith("torus") ? 4 : 9],
      [360, 640, 8],
    ]) {
      await page.setViewportSize({ width, height });
      await expect.poll(() => stepsInView(page)).toEqual(expect.arrayContaining(range(21, count)));
      await expect(button(page, "Next")).toBeInViewport({ ratio: 0.99 });
    }
  });
}

test("a step keeps its distance on the smallest screens, and in a large default font", async ({ page }) => {
  await choose(page, TORUS);
  const session = await page.context().newCDPSession(page);
  for (const standard of [16, 24]) {
    await session.send("Page.setFontSizes", { fontSizes: { standard } });
    await expect(page.locator("html")).toHaveCSS("font-size", `${standard}px`);
    for (const [width, height] of SMALL_SCREENS) {
      await page.setViewportSize({ width, height });
      await page.screenshot({ path: `${test.info().project.outputDir}/steps/${standard}-${width}x${height}.png` });
      const cutShort = await page.locator("#steps button, #progress, #total").evaluateAll((all) => {
        const isCut = (part) => part.scrollWidth > part.clientWidth || part.getBoundingClientRect().right > innerWidth;
        return all.filter(isCut).map((part) => part.textContent);
      });
      expect(cutShort, `${standard}px, ${width}x${height}`).toEqual([]);
    }
  }
});

test("quick touches on the list all count, and it scrolls once they end", async ({ page }) => {
  await choose(page, TORUS);
  const boxes = await Promise.all([2, 4, 6].map((step) => page.locator("#steps button").nth(step).boundingBox()));
  // The page's timers stand still, so that the touches are quick however slow the test is.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  for (const { x, y } of boxes) await page.touchscreen.tap(x + 20, y + 10);
  await expect(page.locator("#instruction")).toContainText("Step 7 of");
  await expect(caption(page, "Undo")).toHaveText("to step 5");
  await page.clock.resume();
  await expect.poll(async () => (await stepsInView(page))[0]).toBe(7);
});
