import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser/support/site.js";

export default defineConfig({
  testDir: "tests/browser",
  timeout: 180_000,
  expect: { timeout: 20_000 },
  workers: 1,
  forbidOnly: true,
  reporter: [["list"], ["./tests/browser/support/tally.js"]],
  use: { launchOptions, viewport: { width: 1280, height: 800 }, serviceWorkers: "block", actionTimeout: 20_000 },
});
