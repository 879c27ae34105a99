// The page on a web server: installed, offline, and as a target of Android's Share menu.

import { readFileSync } from "node:fs";
import { test } from "@playwright/test";
import { button, choose, EXPERT, expect, expectTiles, halfDone, heading, solved, TORUS } from "./player.js";
import { publish } from "./site.js";

let site;
test.afterEach(() => site.close());

async function visit(page, alter) {
  site = await publish(alter);
  await page.goto(site.address);
  await expect(page.locator("link[rel=manifest]")).toBeAttached();
}

/** Posts a file as the Share menu does, by what the manifest says. */
async function share(context, file) {
  const manifest = JSON.parse(readFileSync(new URL("../arrowbot.webmanifest", import.meta.url), "utf8"));
  const { action, method, enctype, params } = manifest.share_target;
  const page = await context.newPage();
  const input = `<input name="${file ? params.files[0].name : "text"}" type="${file ? "file" : "text"}">`;
  await page.setContent(`<form action="${site.address}${action}" method="${method}" enctype="${enctype}">${input}`);
  if (file) await page.locator("input").setInputFiles(file);
  await page.locator("form").evaluate((form) => form.submit());
  return page;
}

test("it can be installed", async ({ playwright, launchOptions }, info) => {
  // Chromium installs nothing in a private window, which the usual test context is.
  const context = await playwright.chromium.launchPersistentContext(info.outputPath("profile"), launchOptions);
  const page = await context.newPage();
  await visit(page);
  const session = await context.newCDPSession(page);
  expect((await session.send("Page.getAppManifest")).errors).toEqual([]);
  expect((await session.send("Page.getInstallabilityErrors")).installabilityErrors).toEqual([]);
  await context.close();
});

test("it works offline, and keeps the player's place", async ({ page }) => {
  await visit(page);
  const before = await halfDone(page);
  site.close();
  await page.goto(`${site.address}index.html`);
  await expectTiles(page, before);
  await choose(page, TORUS);
  await expect(heading(page)).toHaveText(`${solved(TORUS).total_moves} drags`);
});

test("a shared screenshot is solved, and neither reaches the server nor stays stored", async ({ page, context }) => {
  await visit(page);
  const before = await halfDone(page);
  const shared = await share(context, TORUS);
  await expect(heading(shared)).toHaveText(`${solved(TORUS).total_moves} drags`);
  expect(await shared.evaluate(() => caches.has("arrowbot-shared"))).toBe(false);
  await shared.reload();
  await button(shared, "Undo").tap();
  await expectTiles(shared, before);

  await expect((await share(context, null)).getByRole("alert")).toContainText("Some browsers drop a picture");
  expect(site.requests.filter((request) => !request.startsWith("GET") || request.includes("share"))).toEqual([]);
});

test("a newly published page replaces the stored one", async ({ page }) => {
  let isNew = false;
  const republished = (bytes) =>
    String(bytes)
      .replace("<title>", "<title>New ")
      .replace(/"[0-9a-f]{64}"/, '"new"');
  await visit(page, (name, bytes) => (isNew && /\.(js|html)$/.test(name) ? republished(bytes) : bytes));
  isNew = true;
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update().then(() => {}));
  await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([`arrowbot ${site.address} new`]);
  await page.reload();
  await expect(page).toHaveTitle(/^New/);
});

test("the single file works on a server that has nothing else, and offers no Share target", async ({ page }) => {
  site = await publish((name, bytes) => (name === "index.html" ? bytes : null));
  await page.goto(site.address);
  await expect.poll(() => site.requests.join()).toContain("service-worker");
  await choose(page, EXPERT);
  await expect(heading(page)).toHaveText(`${solved(EXPERT).total_taps} taps`);
  await expect(page.locator("link[rel=manifest]")).toHaveCount(0);
});
