// A fresh Chromium on the release site, with its memory and its blocking time measured.
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { launchOptions, settled, WAITING } from "../tests/browser/support/site.js";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {{ms: number, blocked: number}} Timing */

/** @type {(values: number[]) => number} */
export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/**
 * Runs `use` in a browser of its own. Also gives the peak memory in MB of the process that holds the page and its
 * workers, which only Linux reports.
 * @template T
 * @param {string} url
 * @param {(page: Page) => Promise<T>} use
 * @returns {Promise<[T, number]>}
 */
export async function inBrowser(url, use) {
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, serviceWorkers: "block" });
    page.setDefaultTimeout(600_000);
    await page.goto(url);
    await settled(page);
    const result = await use(page);
    const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    const peaks = processInfo
      .filter(({ type }) => type === "renderer" && process.platform === "linux")
      .map(({ id }) => readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s*(\d+)/)?.[1]);
    return [result, Math.max(...peaks.map((kilobytes) => Number(kilobytes) / 1024))];
  } finally {
    await browser.close();
  }
}

/**
 * Times an action by the page's own clock: from its first event until the page is no longer busy, or until
 * `until` appears in it. `blocked` is the longest that the page could not respond, or 0 if under 50 ms.
 * @param {Page} page
 * @param {() => Promise<unknown>} action
 * @param {string} [until]
 * @returns {Promise<Timing>}
 */
export async function timed(page, action, until) {
  const watch = await page.evaluateHandle((until) => {
    const [main, state] = [
      /** @type {HTMLElement} */ (document.querySelector("main")),
      { start: 0, end: 0, blocked: 0 },
    ];
    for (const type of ["click", "input", "change", "hashchange"]) {
      addEventListener(type, () => Object.assign(state, { start: state.start || performance.now() }), {
        capture: true,
        once: true,
      });
    }
    new PerformanceObserver((tasks) => {
      state.blocked = Math.max(state.blocked, ...tasks.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask" });
    new MutationObserver(() => {
      if (until ? !state.end && main.textContent?.includes(until) : main.ariaBusy === "false")
        state.end = performance.now();
    }).observe(main, until ? { childList: true, subtree: true } : { attributes: true });
    return state;
  }, until);
  await action();
  await (until ? page.waitForFunction((state) => state.end, watch, WAITING) : settled(page));
  return watch.evaluate(({ start, end, blocked }) => ({ ms: end - start, blocked }));
}

/** @type {(page: Page, path: string, until?: string) => Promise<Timing>} */
export const open = (page, path, until) =>
  timed(page, () => page.locator("input[type=file]").first().setInputFiles(path), until);

/** @type {(page: Page, route: string) => Promise<Timing>} */
export const visit = (page, route) => timed(page, () => page.evaluate((route) => location.assign(`#/${route}`), route));

/** @type {(page: Page, name: string) => Promise<Timing>} */
export const openTab = (page, name) => timed(page, () => page.getByRole("tab", { name, exact: true }).click());

/** @type {(page: Page) => Promise<Timing>} */
export const pickStack = (page) =>
  timed(page, () => page.getByLabel("Model", { exact: true }).selectOption("HELIOS-Stack"));

/**
 * Prints a Markdown table's head, and returns a function that prints a row.
 * @param {string} title
 * @param {string[]} headings
 * @returns {(...cells: (string | number)[]) => void}
 */
export function table(title, headings) {
  console.log(`\n## ${title}\n\n| ${headings.join(" | ")} |\n|${"---|".repeat(headings.length)}`);
  /** @type {(cell: string | number) => string} */
  const shown = (cell) =>
    typeof cell === "string" ? cell : Number.isFinite(cell) ? Number(cell.toPrecision(3)).toLocaleString("en") : "–";
  return (...cells) => console.log(`| ${cells.map(shown).join(" | ")} |`);
}
