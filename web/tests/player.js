// Opens the built page from the disk, and does what a player would. Any request or error fails the test.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";

export { expect };
export const PAGE = new URL("../../target/web/index.html", import.meta.url).href;
export const fixture = (name) => fileURLToPath(new URL(`../../tests/fixtures/${name}`, import.meta.url));

export const EXPERT = fixture("expert-arrows-standard.png");
export const TORUS = fixture("torus-hard-small-sideways.jpg");

export const SMALL_SCREENS = [
  [320, 360],
  [320, 568],
  [360, 320],
  [360, 640],
  [640, 360],
];

const PROGRAM = process.env.ARROWBOT ?? fileURLToPath(new URL("../../target/debug/arrowbot", import.meta.url));
const SETTINGS = fileURLToPath(new URL("../../config.toml", import.meta.url));

export function arrowbot(...words) {
  const run = spawnSync(PROGRAM, ["--config", SETTINGS, ...words], { encoding: "utf8" });
  if (run.error) throw run.error;
  return run;
}

/** The command line's answer, or null for a refusal. */
export function solved(...words) {
  const { status, stdout, stderr } = arrowbot("solve", "--json", "--game", "any", ...words);
  expect([0, 1], stderr).toContain(status);
  return status === 0 ? JSON.parse(stdout) : null;
}

export const test = base.extend({
  page: async ({ page }, use) => {
    const faults = [];
    page.context().on("request", (request) => {
      if (request.url() !== PAGE && !/^(blob|data):/.test(request.url())) faults.push(request.url());
    });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.goto(PAGE);
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const tiles = (page) => page.getByRole("group", { name: "Your board" }).getByRole("button");
export const key = (page, name) => button(page.getByRole("group", { name: "What the chosen tile shows" }), name);
export const heading = (page) => page.getByRole("heading", { level: 1 });
export const puzzleList = (page) => page.getByLabel("Minigame and difficulty");
export const stored = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("arrowbot-3")));
export const caption = (page, name) => button(page, name).locator(".caption");
export const shownBoard = async (page) => (await stored(page)).boards[0];

/** Touches a control, and then leaves the time that a player would, so that the next touch is no double tap. */
export async function press(page, control) {
  await (typeof control === "string" ? button(page, control) : control).click();
  await page.waitForTimeout(520);
}

export async function enter(page, puzzle) {
  await press(page, "Enter by hand");
  await puzzleList(page).selectOption(puzzle);
  await expect.poll(() => puzzleList(page).inputValue()).toBe(puzzle);
}

/** Opens a board and ticks off two tiles, and returns what the tiles then say. */
export async function halfDone(page, file = EXPERT) {
  await choose(page, file);
  for (const ticks of [1, 2]) {
    await page.locator(".is-due").first().click();
    await expect(page.locator(".is-ticked")).toHaveCount(ticks);
  }
  return tileWords(page);
}

export const expectTiles = (page, words) => expect.poll(() => tileWords(page)).toEqual(words);

/** What a screen reader says of each tile, after its place. */
export const tileWords = (page) => tiles(page).evaluateAll((all) => all.map((tile) => tile.ariaLabel.split(": ")[1]));

/** Hands in a file, and waits for a board or a refusal. */
export async function choose(page, file) {
  // What shows now must not pass for the answer.
  await page.locator("#plan, #refusal").evaluateAll((all) => all.map((part) => part.toggleAttribute("hidden", true)));
  await page.locator("#file").setInputFiles(file);
  await expect(page.locator("#plan:visible, #refusal:visible")).toBeVisible();
}

/**
 * Hands in a board with a blot on one tile, and returns the answer for the clean picture. Where fills differ, the tile
 * would still be read by its fill.
 */
export async function chooseBlotted(page, tile, file = fixture("hard-arrows-monochrome-sideways.png")) {
  const answer = solved(file);
  const [[x, y], [nextX, nextY]] = answer.tiles;
  const paint = async ({ bytes, blot }) => {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
    const canvas = Object.assign(document.createElement("canvas"), { width: bitmap.width, height: bitmap.height });
    const context = canvas.getContext("2d");
    context.drawImage(bitmap, 0, 0);
    context.fillStyle = "#8c8c8c";
    context.arc(...blot, 0, 2 * Math.PI);
    context.fill();
    return canvas.toDataURL().split(",")[1];
  };
  const blot = [...answer.tiles[tile], Math.hypot(nextX - x, nextY - y) / 4];
  const encoded = await page.evaluate(paint, { bytes: [...readFileSync(file)], blot });
  await choose(page, { name: "blotted.png", mimeType: "image/png", buffer: Buffer.from(encoded, "base64") });
  return answer;
}

/** The second touch comes as soon as the first has had its effect. It has its own time stamp, as tests can be slow. */
export async function doubleTap(page, control, effect) {
  const { x, y, width, height } = await control.boundingBox();
  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  for (const [clickCount, timestamp] of [
    [1, start],
    [2, start + 0.25],
  ]) {
    for (const type of ["mousePressed", "mouseReleased"]) {
      const at = { x: x + width / 2, y: y + height / 2 };
      await session.send("Input.dispatchMouseEvent", { type, ...at, button: "left", clickCount, timestamp });
    }
    await effect();
  }
  await page.waitForTimeout(520);
  await effect();
}
