// The tests' view of the app: what a user can do and read, found by labels and captions.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { SHARED, serve, settled } from "./site.js";

export { expect };

export class App {
  constructor(page, site) {
    Object.assign(this, { page, site, faults: [] });
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on(
      "console",
      (message) => /panicked|Content Security/.test(message.text()) && this.faults.push(message.text()),
    );
    page.on(
      "request",
      (request) =>
        /^https?:/.test(request.url()) && !request.url().startsWith(site.url) && this.faults.push(request.url()),
    );
  }

  async after(action) {
    await action;
    await settled(this.page);
  }

  go = (address) => this.after(this.page.goto(this.site.url + address));
  reload = () => this.after(this.page.reload());
  button = (name) => this.page.getByRole("button", { name, exact: true }).first();
  click = (name) => this.after(this.button(name).click());
  follow = (name) => this.after(this.page.getByRole("link", { name, exact: true }).click());
  press = (keys) => this.after(this.page.keyboard.press(keys));
  unfold = (name) => this.after(this.page.locator("summary").getByText(name, { exact: true }).click());
  tab = (name) => this.after(this.page.getByRole("tab", { name, exact: true }).click());
  field = (label) => this.page.getByLabel(label, { exact: true });
  pick = (label, option) => this.after(this.field(label).selectOption(option));
  tick = (label) => this.after(this.field(label).click());
  alert = () => this.page.getByRole("alert").first();
  main = () => this.page.locator("main");
  choose = (files) => this.page.locator("input[type=file]").first().setInputFiles(files);
  open = (files) => this.after(this.choose(files));
  figure = (label) => this.page.locator(`dt:text-is("${label}") + dd`).innerText();
  chart = (title) => this.page.locator("figure", { has: this.page.locator(`figcaption:has-text("${title}")`) }).first();
  tableNode = (caption) => this.page.locator(`table:has(> caption:text-is("${caption}"))`);

  async fill(values) {
    for (const [label, value] of Object.entries(values)) await this.field(label).fill(String(value));
    await settled(this.page);
  }

  /** A table's rows as objects, keyed by headings without their brackets. Numbers are numbers, with every digit. */
  async table(caption) {
    const table = this.tableNode(caption);
    await expect(table).toBeVisible();
    const [headings, ...rows] = await table.evaluate((node) =>
      [...node.rows].map((row) => [...row.cells].map((cell) => cell.querySelector("data")?.value ?? cell.textContent)),
    );
    const value = (text) => (text !== "" && Number.isFinite(Number(text)) ? Number(text) : text);
    return rows.map((cells) =>
      Object.fromEntries(cells.map((text, k) => [headings[k].replace(/ \(.*\)$/, ""), value(text)])),
    );
  }

  column = async (caption, heading) => (await this.table(caption)).map((row) => row[heading]);

  /** The names of the stored projects, from the Projects page. */
  async projects() {
    await this.go("#/projects");
    return this.column("Projects in this browser", "Project");
  }

  /** A button in the row of a project, on the Projects page. */
  projectButton = (project, name) =>
    this.page.locator(`tr:has(> th:text-is("${project}"))`).getByRole("button", { name, exact: true });

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return {
      name: download.suggestedFilename(),
      mimeType: "application/octet-stream",
      buffer: readFileSync(await download.path()),
    };
  }

  /** Lists the jobs sent to workers in `window.jobs`. One named `window.held` waits for `window.release()`, as if slow. */
  watchJobs() {
    return this.page.addInitScript(() => {
      const post = Worker.prototype.postMessage;
      window.jobs = [];
      Worker.prototype.postMessage = function (request) {
        window.jobs.push(request.name);
        if (request.name === window.held) window.release = () => post.call(this, request);
        else post.call(this, request);
      };
    });
  }

  /** Pastes text, or drops a file, on the page. */
  give(type, text, target = "main") {
    const send = (node, [type, text]) => {
      const data = new DataTransfer();
      if (type === "paste") data.setData("text/plain", text);
      else data.items.add(new File([text], "dropped.csv"));
      const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      node.dispatchEvent(type === "paste" ? new ClipboardEvent(type, options) : new DragEvent(type, options));
    };
    return this.after(this.page.locator(target).evaluate(send, [type, text]));
  }
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await serve();
    await use(site);
    site.stop();
  },
  // Every test also checks that nothing panicked and that nothing was asked of another origin.
  app: async ({ page, site }, use) => {
    const app = new App(page, site);
    await use(app);
    expect(app.faults).toEqual([]);
  },
});

/** The path of a shared file. The test is skipped where the folder is absent. */
export function shared(path) {
  test.skip(!existsSync(SHARED), "../shared/data is absent");
  return join(SHARED, path);
}

/** The path of one of the shared inputs whose right values are known. */
export const sharedCase = (name) => shared(`../cases/${name}`);

export const sharedRows = (path) =>
  readFileSync(shared(path), "utf8")
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(",").map(Number));

export const file = (name, text) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });

export const csv = (header, count, row) =>
  `${header}\n${Array.from({ length: count }, (_, i) => row(i).join(",")).join("\n")}\n`;

export const wave = (i, k = 1) => (0.1 * k * Math.sin(i * 0.9) + 0.4 * Math.sin(i * 0.07 * k)).toFixed(4);

export const PROFILES = csv("x (mm),A,B", 201, (i) => [i / 2, wave(i), wave(i, 2)]);
export const DRIVE =
  "From,To,BI,UCS,α,DPW,BTS\n0,500,30,140,45,0.8,9.5\n500,800,50,190,20,1.6,10\n800,1000,35,150,60,0.2,9\n";

export const log = (rows) =>
  csv("Chainage,BI,UCS,Alpha,DPW,BTS,ROP", rows, (i) => {
    const [bi, ucs, alpha, dpw] = [
      28 + ((i * 7) % 25),
      120 + ((i * 31) % 75),
      5 + ((i * 17) % 80),
      0.2 + ((i * 3) % 7) / 4,
    ];
    return [
      50 * i,
      bi,
      ucs,
      alpha,
      dpw,
      8 + (i % 5) / 2,
      (1 + 0.03 * bi - 0.003 * ucs + 0.19 * Math.log(alpha) - 0.2 * dpw + Number(wave(i * i)) / 2).toFixed(3),
    ];
  });

export function near(found, expected, tolerance) {
  expect(found).toHaveLength(expected.length);
  for (const [k, value] of found.entries())
    expect(Math.abs(value - expected[k]), `${value} against ${expected[k]}`).toBeLessThanOrEqual(tolerance);
}
