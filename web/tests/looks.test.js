// Each state, in both themes and at each size. The screenshots are left in target/web-tests, to be looked at.

import { AxeBuilder } from "@axe-core/playwright";
import { button, choose, chooseBlotted, EXPERT, expect, fixture, key, test, tiles } from "./player.js";

const DEVICES = {
  "phone-light": { colorScheme: "light" },
  "phone-dark": { colorScheme: "dark", viewport: { width: 360, height: 560 } },
  "phone-tall": { colorScheme: "light", viewport: { width: 390, height: 750 } },
  "phone-on-its-side": { colorScheme: "dark", viewport: { width: 740, height: 360 } },
  "split-screen": { colorScheme: "light", viewport: { width: 360, height: 320 } },
  desktop: { viewport: { width: 1280, height: 760 }, deviceScaleFactor: 1, hasTouch: false, isMobile: false },
};

for (const [device, options] of Object.entries(DEVICES)) {
  test.describe(device, () => {
    test.use(options);
    test("every state fits, and has names and contrast", async ({ page }, { project }) => {
      const check = async (state, screen) => {
        await expect(page.locator(screen)).toBeVisible();
        await page.screenshot({ path: `${project.outputDir}/${device}/${state}.png` });
        const spare = await page.evaluate(() => {
          const { clientWidth, clientHeight, scrollWidth, scrollHeight } = document.documentElement;
          return [clientWidth - scrollWidth, clientHeight - scrollHeight];
        });
        expect.soft(screen === "#start" ? [spare[0], 0] : spare, state).toEqual([0, 0]);
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        expect.soft(violations.map(({ id, nodes }) => `${state}: ${id}: ${nodes[0].html}`)).toEqual([]);
      };
      const press = (name) => button(page, name).click();

      await check("01-start", "#start");
      await choose(page, EXPERT);
      await check("02-arrows", "#plan");
      for (const tile of (await page.locator(".is-due").elementHandles()).slice(0, 9)) await tile.click();
      await check("03-ticked", "#plan");
      await press("Picture");
      await check("04-picture", "#plan");
      await press("Edit");
      await tiles(page).nth(5).click();
      await press("Solve");
      await check("05-unsolvable", "#advice.trouble");

      await press("Cancel");
      await chooseBlotted(page, 6);
      await check("06-refusal", "#start");
      await press("Correct it by hand");
      await check("07-filling-in", "#editor");
      await page.getByLabel("Minigame and difficulty").selectOption("Torus, Hard");
      for (const number of ["14", "3", "36", "22"]) await key(page, number).click();
      await check("08-entering", "#editor");

      await choose(page, fixture("torus-hard-small-sideways.jpg"));
      await check("09-torus", "#plan");
      await choose(page, fixture("fifteen-hard-dark-monochrome.png"));
      await check("10-fifteen", "#plan");
      await page.locator("#steps button").last().click();
      await press("Next");
      await check("11-done", "#plan");
      await choose(page, fixture("hard-numbers-light-cropped.png"));
      await check("12-numbers", "#plan");
      await press("Menu");
      await check("13-menu", "#start");
      await press("Try an example");
      await check("14-example", "#plan");
    });
  });
}

test("text of twice the size leaves the board large, and nothing wider than the screen", async ({ page }, {
  project,
}) => {
  await page.evaluate(() => document.documentElement.style.setProperty("font-size", "200%"));
  await choose(page, fixture("torus-hard-small-sideways.jpg"));
  for (const screen of ["plan", "editor"]) {
    if (screen === "editor") await button(page, "Edit").click();
    await expect(page.locator(`#${screen}`)).toBeVisible();
    await page.screenshot({ path: `${project.outputDir}/large-text/${screen}.png`, fullPage: true });
    expect((await page.locator(`#${screen}-board`).boundingBox()).width).toBeGreaterThan(240);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});
