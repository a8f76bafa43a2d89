// Serves the built site from a sub-folder, and drives its pages. The tests and the benchmark share it.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {import("@playwright/test").Page} Page */

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const SHARED = join(ROOT, "../shared/data");

export const launchOptions = {
  executablePath: process.env.CHROMIUM,
  args: ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
};

/** Polling on every frame would make the browser draw frames, and take time from its workers. */
export const WAITING = { timeout: 600_000, polling: 50 };

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

/**
 * @typedef {object} Site
 * @property {string} url
 * @property {(path: string) => Promise<Buffer | string>} read What it serves at a path in its folder.
 * @property {Record<string, (response: import("node:http").ServerResponse) => void>} quirks Other answers, by path.
 * @property {() => void} stop
 */

/**
 * A plain static host with no special headers. Setting `read` or `quirks` changes what it serves.
 * @returns {Promise<Site>}
 */
export async function serve() {
  const folder = "/courses/rock/";
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    const quirk = site.quirks[path.slice(folder.length)];
    if (quirk) return quirk(response);
    const file = path.slice(folder.length) || "index.html";
    const body = path.startsWith(folder) ? await site.read(file).catch(() => undefined) : undefined;
    response
      .writeHead(body === undefined ? 404 : 200, { "content-type": TYPES[extname(file)] ?? "text/plain" })
      .end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  /** @type {Site} */
  const site = {
    url: `http://127.0.0.1:${port}${folder}`,
    quirks: {},
    read: (path) => readFile(join(ROOT, "dist", path)),
    stop: () => server.close().closeAllConnections(),
  };
  return site;
}

/**
 * Waits until the page's results are complete.
 * @param {Page} page
 * @returns {Promise<void>}
 */
export async function settled(page) {
  // A change of address reaches the page a moment after it is made.
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  await page.waitForFunction(() => document.querySelector("main")?.ariaBusy === "false", null, WAITING);
}

/**
 * Seeded uniform numbers in [0, 1), by mulberry32.
 * @param {number} seed
 * @returns {() => number}
 */
export function random(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), 1 | state);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
}
