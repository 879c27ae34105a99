import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const chromium = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/web-tests",
  reporter: "list",
  // The tests spend much of their time waiting, as a player would.
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 20_000,
    launchOptions: { executablePath: chromium, args: ["--disable-gpu", "--disable-quic"] },
    viewport: { width: 360, height: 640 },
    deviceScaleFactor: 2,
    hasTouch: true,
    isMobile: true,
  },
});
