// Times the built page's first answer: `node speed.js SECONDS PICTURE...`. The picture is chosen so many seconds after
// the page has loaded, and the time runs from then until the frame that shows the answer. Each run has a new browser.
// With SETTLE=3 that is left for 3 s before it opens the page, since its own start-up takes most of two cores.

import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import config from "./playwright.config.js";

const RUNS = 9;
const PAGE = new URL("../target/web/index.html", import.meta.url).href;

/**
 * Runs in the page, and times the next picture.
 * @returns {Promise<{ answer: number, longestFrame: number }>} In milliseconds.
 */
function watch() {
  return new Promise((resolve) => {
    const time = () => {
      const chosenAt = performance.now();
      let [last, longestFrame] = [chosenAt, 0];
      const onFrame = () => {
        const now = performance.now();
        [last, longestFrame] = [now, Math.max(longestFrame, now - last)];
        if (document.querySelector("#plan:not([hidden]), #refusal:not([hidden])")) {
          resolve({ answer: now - chosenAt, longestFrame });
        } else requestAnimationFrame(onFrame);
      };
      requestAnimationFrame(onFrame);
    };
    document.addEventListener("change", time, { capture: true });
  });
}

const [seconds, ...pictures] = process.argv.slice(2);
for (const picture of pictures) {
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    const browser = await chromium.launch(config.use?.launchOptions);
    const page = await browser.newPage({ viewport: config.use?.viewport });
    await sleep(Number(process.env.SETTLE ?? 0) * 1000);
    await page.goto(PAGE);
    const times = page.evaluate(watch);
    await page.waitForTimeout(Number(seconds) * 1000);
    await page.locator("#file").setInputFiles(picture);
    runs.push(await times);
    await browser.close();
  }
  const answers = runs.map(({ answer }) => Math.round(answer)).sort((a, b) => a - b);
  const longestFrame = Math.round(Math.max(...runs.map((run) => run.longestFrame)));
  console.log(`${picture}: median ${answers[RUNS >> 1]} ms, slowest ${answers.at(-1)}, longest frame ${longestFrame}`);
}
