import {
  button,
  choose,
  chooseBlotted,
  doubleTap,
  expect,
  expectTiles,
  fixture,
  halfDone,
  key,
  PAGE,
  press,
  TORUS,
  test,
  tileWords,
} from "./player.js";

test("the browser's Back goes one step back, and Forward undoes it", async ({ page }) => {
  const plan = await halfDone(page);
  await press(page, "Edit");
  await page.goBack();
  await expectTiles(page, plan);

  await chooseBlotted(page, 6);
  await press(page, "Correct it by hand");
  for (const screen of ["#refusal", "#plan", "#welcome"]) {
    await page.goBack();
    await expect(page.locator(screen)).toBeVisible();
  }
  await page.goForward();
  await expectTiles(page, plan);
});

test("Back from a new plan says that the board is an earlier one", async ({ page }) => {
  const plan = await halfDone(page);
  await choose(page, TORUS);
  await page.goBack();
  await expectTiles(page, plan);
  await expect(page.locator("#notice")).toContainText("An earlier board");
  await page.reload();
  await expect(page.locator("#notice")).toContainText("An earlier board");
  await page.goBack();
  await expect(button(page, "Back to my board")).toHaveAccessibleDescription(/^Arrow Puzzle/);

  await press(page, "Back to my board");
  await choose(page, fixture("refused-dialog.png"));
  await page.goBack();
  await expect(page.locator("#notice")).toContainText("An earlier board");
});

test("Back never returns to an editor that was closed, whose board the game has left", async ({ page }) => {
  await choose(page, TORUS);
  for (const label of ["Next", "Edit", "Cancel", "Next", "Edit", "Solve", "Next"]) await press(page, label);
  await page.goBack();
  await expect(page.locator("#welcome")).toBeVisible();
});

test("Back to my board leads to the plan, and not to an empty or a cancelled editor", async ({ page }) => {
  const plan = await halfDone(page);
  await press(page, "Menu");
  await press(page, "Enter by hand");
  await page.goBack();
  await press(page, "Back to my board");
  await expectTiles(page, plan);

  await press(page, "Menu");
  await press(page, "Enter by hand");
  await key(page, "up").tap();
  await press(page, "Cancel");
  await expect(button(page, "Back to my board")).toHaveAccessibleDescription(/^Arrow Puzzle, Expert · \d+ of/);
  await press(page, "Back to my board");
  await expectTiles(page, plan);
});

test("the earlier board never shows as the answer to a refused or a cancelled picture", async ({ page, context }) => {
  await halfDone(page);
  await chooseBlotted(page, 6);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("is unclear");
  const reopened = await context.newPage();
  await reopened.goto(PAGE);
  await expect(button(reopened, "Back to my board")).toBeVisible();
  await reopened.close();

  await press(page, "Correct it by hand");
  await press(page, "Cancel");
  await expect(page.locator("#welcome")).toBeVisible();

  for (const giveUp of [() => press(page, "Cancel"), () => page.reload()]) {
    await press(page, "Back to my board");
    await page.evaluate(() => {
      window.createImageBitmap = () => new Promise(() => {});
    });
    await page.locator("#file").setInputFiles(TORUS);
    await expect(page.locator("#reading")).toBeVisible();
    await giveUp();
    await expect(page.locator("#welcome")).toBeVisible();
  }
});

test("the second touch of a double tap does not land on what comes next", async ({ page }) => {
  let choosers = 0;
  page.on("filechooser", () => choosers++);
  const plan = await halfDone(page);
  await doubleTap(page, button(page, "Edit"), () => expect(page.locator("#editor")).toBeVisible());
  await doubleTap(page, button(page, "Solve"), () => expect(page.locator("#plan")).toBeVisible());
  await press(page, "Edit");
  await doubleTap(page, button(page, "Cancel"), () => expect(page.locator("#plan")).toBeVisible());
  expect([choosers, await tileWords(page)]).toEqual([0, plan]);

  await choose(page, TORUS);
  const step = page.locator("#steps button").nth(6);
  await doubleTap(page, step, () => expect(page.locator("#instruction")).toContainText("Step 7 of"));
  // Two quick touches of one button are both meant.
  await button(page, "Next").dblclick();
  await expect(page.locator("#instruction")).toContainText("Step 9 of");
});

test("Back to a mirror's refusal offers no button that would read a later picture", async ({ page }) => {
  await choose(page, fixture("refused-gear-on-left.png"));
  await choose(page, TORUS);
  await page.goBack();
  await expect(page.locator("#next-step")).toHaveText("Choose the picture again.");
  await expect(page.locator("#offers button")).toHaveCount(0);
});
