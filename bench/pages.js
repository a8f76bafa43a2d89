// Every feature from the user's action to its drawn result, the limits, and what the site weighs.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { ROOT, settled } from "../tests/browser/support/site.js";
import { csv, drive, jrcTable, profileSets, profiles, regression, scan, tunnel, tunnelLog } from "./data.js";
import { inBrowser, open, openTab, pickStack, table, timed, visit } from "./session.js";

/** @typedef {import("./run.js").Bench} Bench */
/** @typedef {import("./session.js").Page} Page */
/** @typedef {import("./session.js").Timing} Timing */

/** @type {(page: Page, name: string) => Promise<Timing>} */
const click = (page, name) => timed(page, () => page.getByRole("button", { name, exact: true }).first().click());

/** @type {(page: Page) => Promise<Record<string, Timing>>} */
async function handIn(page) {
  await visit(page, "projects");
  const autosave = await timed(page, () => page.getByLabel("Name of the open project").fill("Renamed"));
  const steps = { autosave, "project file": await click(page, "Download the project") };
  // Otherwise the report would only reuse what the pages have calculated.
  await page.reload();
  await settled(page);
  return { ...steps, report: await visit(page, "report"), workbook: await click(page, "Download workbook") };
}

/** @type {(page: Page, path: string) => Promise<Record<string, Timing>>} */
async function study(page, path) {
  const steps = {
    study: await open(page, path),
    explore: await visit(page, "study/explore"),
    models: await visit(page, "study/models"),
  };
  await pickStack(page);
  const explain = await visit(page, "study/explain");
  await visit(page, "study/fitting");
  const race = await openTab(page, "Optimiser race");
  await visit(page, "study/predict");
  return { ...steps, "explain the stack": explain, race, predict: await open(page, path), ...(await handIn(page)) };
}

/** @type {typeof study} */
const plain = async (page, path) => ({ open: await open(page, path), ...(await handIn(page)) });

/** @type {typeof study} */
async function longProfile(page, path) {
  const steps = { open: await open(page, path) };
  const redraw = await timed(page, () => page.getByLabel("True scale", { exact: true }).click());
  return { ...steps, redraw, ...(await handIn(page)) };
}

/** @type {typeof study} */
async function importance(page, path) {
  await open(page, path);
  await visit(page, "study/models");
  await pickStack(page);
  return { "importance with PDP and ALE": await visit(page, "study/explain") };
}

/** @type {typeof study} */
async function jointSets(page, path) {
  const opening = await open(page, path);
  await visit(page, "strength");
  /** @type {(label: string, value: number) => Promise<Timing>} */
  const type = (label, value) => timed(page, () => page.getByLabel(label, { exact: true }).fill(String(value)));
  const rock = { JCS: 90, "Residual friction angle": 29, "Block size": 1, "Normal stress": 0.3 };
  for (const [label, value] of Object.entries(rock)) await type(label, value);
  const redraws = [];
  for (let jcs = 91; jcs < 100; jcs++) redraws.push(await type("JCS", jcs));
  const redraw = redraws.toSorted((a, b) => a.ms - b.ms)[4];
  return { open: opening, redraw, design: await visit(page, "design"), "design again": await type("Block size", 2) };
}

/** @type {(bench: Bench) => Promise<void>} */
export async function pages({ site, seed, save }) {
  const row = table("Features", ["Input", "Steps (s)", "Longest block (ms)", "Peak MB"]);
  /** @type {(name: string, route: string, text: string, steps?: typeof study) => Promise<void>} */
  const measure = async (name, route, text, steps = plain) => {
    const path = save("input.csv", text);
    const [timings, mb] = await inBrowser(`${site.url}#/${route}`, (page) =>
      page.waitForTimeout(500).then(() => steps(page, path)),
    );
    const [worst, { blocked }] = Object.entries(timings).toSorted((a, b) => b[1].blocked - a[1].blocked)[0];
    row(
      name,
      Object.entries(timings)
        .map(([step, { ms }]) => `${step} ${(ms / 1000).toFixed(2)}`)
        .join(", "),
      blocked ? `${blocked.toFixed(0)} (${worst})` : "under 50",
      mb,
    );
  };
  /** @type {(usual: number) => [number, string][]} */
  const scaled = (usual) => [1, 10, 100].map((times) => [usual * times, (usual * times).toLocaleString("en")]);
  const [logOf, jrcOf] = [
    (/** @type {number} */ rows) => tunnelLog(tunnel(rows, seed)),
    (/** @type {number} */ rows) => jrcTable(regression(rows, seed)),
  ];
  for (const [count, shown] of scaled(10))
    await measure(`${shown} profiles of 200 points`, "profiles", profiles(count, 200, seed));
  for (const [sets, each] of [
    [3, 10],
    [20, 250],
  ])
    await measure(`${sets} joint sets of ${each} profiles`, "profiles", profileSets(sets, each, seed), jointSets);
  await measure("One profile of a million points", "profiles", profiles(1, 1e6, seed), longProfile);
  for (const side of [100, 316, 1000])
    await measure(`Scan of ${side} × ${side} points`, "surfaces", scan(side, side, seed));
  for (const [count, shown] of scaled(10))
    await measure(
      `${shown} shear tests`,
      "strength",
      csv("Normal stress,Shear stress,JCS,φr", count, (i) => [1 + (i % 9), 2 + (i % 9), 90, 30]),
    );
  for (const [count, shown] of scaled(10))
    await measure(`Drive of ${shown} sections with ranges`, "forecast", drive(tunnel(count, seed)));
  for (const [count, shown] of scaled(151)) await measure(`Tunnel log of ${shown} rows`, "study", logOf(count), study);
  for (const [count, shown] of scaled(112)) await measure(`JRC table of ${shown} rows`, "study", jrcOf(count), study);
  await measure("Tunnel log of 151 rows", "study", logOf(151), async (page, path) => ({
    "M1 to M6": await open(page, path, "Mean (baseline)"),
  }));
  await measure("JRC table of 112 rows, stack", "study", jrcOf(112), importance);
  await measure("Table of 10,000 rows", "study", jrcOf(10_000), async (page, path) => ({
    study: await open(page, path),
  }));
}

/** @type {(bench: Bench) => Promise<void>} */
export async function limits({ site, seed, save }) {
  const row = table("Limits", ["Input", "Outcome", "Time (s)", "Peak MB"]);
  /** @type {(name: string, route: string, text: string | Buffer, until?: string) => Promise<void>} */
  const attempt = async (name, route, text, until) => {
    const path = save("input.csv", text);
    const [[{ ms }, alerts], mb] = await inBrowser(
      `${site.url}#/${route}`,
      async (page) =>
        /** @type {const} */ ([await open(page, path, until), await page.getByRole("alert").allInnerTexts()]),
    );
    row(name, alerts[0]?.replace("input.csv: ", "") ?? (until ? "First models shown" : "Results shown"), ms / 1000, mb);
  };
  /** @type {(text: string, megabytes: number) => Buffer} */
  const padded = (text, megabytes) => {
    const lines = text.trimEnd().split("\n");
    return Buffer.from(lines.join(`${" ".repeat(Math.floor((megabytes * 1e6 - text.length) / lines.length))}\n`));
  };
  const wide = (/** @type {number} */ columns) =>
    csv(Array.from({ length: columns }, (_, k) => `v${k}`).join(), 100, (i) =>
      Array.from({ length: columns }, (_, k) => Math.sin(i * k + i).toFixed(3)),
    );
  const long = tunnelLog(tunnel(200_000, seed));
  await attempt("200,000 rows in 99 MB", "study", padded(long, 99), "Best so far");
  await attempt("200,000 rows, the whole study", "study", long);
  await attempt("101 MB", "study", padded(long, 101.5));
  await attempt("200,001 rows", "study", `${long}1,30,150,20,1,9,2\n`);
  await attempt("500 columns", "study", wide(500));
  await attempt("501 columns", "study", wide(501));
  await attempt("5,000 profiles, 2 million points", "profiles", profiles(5000, 400, seed));
  await attempt("5,001 profiles", "profiles", profiles(5001, 200, seed));
  await attempt("2,005,000 profile points", "profiles", profiles(5000, 401, seed));
  const largest = scan(2000, 2000, seed);
  await attempt("4 million scan points in 299 MB", "surfaces", padded(largest, 299));
  await attempt("A scan of 301 MB", "surfaces", Buffer.alloc(301e6, "1"));
  await attempt("4,000,001 scan points", "surfaces", `${largest}1,1,1\n`);
  const peak = async (/** @type {number} */ studies) => {
    const [, mb] = await inBrowser(`${site.url}#/study`, async (page) => {
      for (let k = 0; k < studies; k++) await open(page, save("input.csv", jrcTable(regression(112, seed + k))));
    });
    return mb;
  };
  for (const studies of [10, 25, 50])
    row(`${studies} studies in a row`, "Results shown", Number.NaN, await peak(studies));
}

/** @type {(bench: Bench) => Promise<void>} */
export async function sizes({ site }) {
  const row = table("Download", ["What", "Gzipped (KB)"]);
  const [fetched, read] = [new Set(), site.read];
  site.read = (path) => fetched.add(path) && read(path);
  await inBrowser(site.url, async () => {});
  site.read = read;
  const files = readdirSync(join(ROOT, "dist"), { recursive: true, encoding: "utf8" }).filter((path) =>
    statSync(join(ROOT, "dist", path)).isFile(),
  );
  const kilobytes = (/** @type {string[]} */ paths) =>
    paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(ROOT, "dist", path))).length, 0) / 1000;
  row("The first page", kilobytes(files.filter((path) => fetched.has(path))));
  row("The whole site", kilobytes(files));
}
