// The main flows in WebKit and Firefox. Playwright drives only its own builds of those, so Debian's go by WebDriver.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "@playwright/test";
import { Builder, By } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { EXPERT, expect, fixture, PAGE, solved, TORUS } from "./player.js";
import { publish } from "./site.js";

/** Each starts a browser, and adds to `cleanups` what ends it. */
const BROWSERS = {
  async WebKit(cleanups) {
    const display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x900x24"]);
    cleanups.push(() => display.kill());
    const [number] = await once(display.stdout, "data");
    const service = new DriverService.Builder("/usr/bin/WebKitWebDriver")
      .setLoopback(true)
      .setEnvironment({ ...process.env, DISPLAY: `:${String(number).trim()}` })
      .build();
    cleanups.push(() => service.kill());
    return new Builder()
      .usingServer(await service.start())
      .withCapabilities({ browserName: "MiniBrowser" })
      .build();
  },
  async Firefox() {
    const options = new firefox.Options().setBinary("/usr/bin/firefox-esr").addArguments("--headless");
    const service = new firefox.ServiceBuilder(process.env.GECKODRIVER ?? "geckodriver");
    return new Builder().forBrowser("firefox").setFirefoxOptions(options).setFirefoxService(service).build();
  },
};

function player(driver) {
  const find = (selector) => driver.findElement(By.css(selector));
  const shownText = (selector) =>
    [...document.querySelectorAll(selector)].flatMap((part) => (part.offsetParent ? part.textContent : [])).join(" ");
  return {
    sees: (selector, text) => expect.poll(() => driver.executeScript(shownText, selector)).toContain(text),
    choose: (file) => find("#file").sendKeys(file),
    type: (keys) => driver.actions().sendKeys(keys).perform(),
    async press(selector) {
      await find(selector).click();
      await driver.sleep(520);
    },
  };
}

for (const [name, start] of Object.entries(BROWSERS)) {
  test.describe(name, () => {
    const cleanups = [];
    let driver;
    test.beforeAll(async () => {
      driver = await start(cleanups);
      cleanups.push(() => driver.quit());
    });
    test.afterAll(async () => {
      for (const cleanup of cleanups.reverse()) await cleanup();
    });

    test("from a disk, a screenshot is solved and followed, and Undo and Back work", async () => {
      const { sees, choose, press } = player(driver);
      const [{ total_taps, taps }, { total_moves }] = [solved(EXPERT), solved(TORUS)];
      const left = `${total_taps - taps.find(Boolean)} taps left`;
      await driver.get(PAGE);
      await choose(EXPERT);
      await sees("h1", `${total_taps} taps`);
      await press(".is-due");
      await driver.navigate().refresh();
      await sees("#progress", left);

      await choose(TORUS);
      await sees("h1", `${total_moves} drags`);
      await press("#plan .undo");
      await sees("#progress", left);
      await press("#home");
      await press(".earlier-board");
      await press("#next");
      await press("#correct");
      await driver.navigate().back();
      await sees("#instruction", `Step 2 of ${total_moves}`);
      mkdirSync(test.info().project.outputDir, { recursive: true });
      writeFileSync(`${test.info().project.outputDir}/${name}.png`, await driver.takeScreenshot(), "base64");
    });

    test("on a server, a picture is refused, a board is typed, and the page works offline", async () => {
      const { sees, choose, press, type } = player(driver);
      const site = await publish();
      cleanups.push(site.close);
      await driver.get(site.address);
      await choose(fixture("refused-sliding.png"));
      await sees("#reason", "still sliding");
      await press("#enter");
      await type("123412341");
      await press("#solve");
      const total = `${solved("--board", "123 412 341").total_taps} taps`;
      await sees("h1", total);

      await expect.poll(() => driver.findElements(By.css("link[rel=manifest]"))).toHaveLength(1);
      site.close();
      // WebDriver's reload would pass over the service worker.
      await driver.get(`${site.address}index.html`);
      await sees("h1", total);
      const fifteen = fixture("fifteen-hard-dark-monochrome.png");
      await choose(fifteen);
      await sees("h1", `${solved(fifteen).total_moves} taps`);
    });
  });
}
