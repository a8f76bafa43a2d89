// Workbooks and scans in formats other than plain text, and the memory that reading a file leaves behind.
import { strToU8, zipSync } from "fflate";
import { csv, expect, file, near, PROFILES, test, wave } from "./support/app.js";
import { ROOT } from "./support/site.js";

/** Ridges that run from north-west to south-east, in mm. `ridges.laz`, written by laspy, holds the points of `XYZ` in metres. */
const ridge = (x, y) => 0.3 * Math.sin(0.5 * (x + y));

const ESRI_GRID = [
  "NCOLS 40\nNROWS 40\nXLLCENTER 0\nYLLCENTER 0\nCELLSIZE 0.5",
  ...Array.from({ length: 40 }, (_, row) =>
    Array.from({ length: 40 }, (_, column) => ridge(column / 2, (39 - row) / 2).toFixed(3)).join(" "),
  ),
].join("\n");

const XYZ = csv("x,y,z", 1600, (i) => {
  const [x, y] = [(i % 40) / 2, Math.floor(i / 40) / 2];
  return [x, y, ridge(x, y).toFixed(3)];
});

const roughness = (app) => app.column("Directional roughness", "θ*max/(C+1)");

for (const [format, scan] of [
  ["an ESRI grid", file("ridges.asc", ESRI_GRID)],
  ["a LAZ file in map coordinates", `${ROOT}tests/browser/support/ridges.laz`],
]) {
  test(`${format} gives the roughness of the same points as text`, async ({ app }) => {
    await app.go("#/surfaces");
    await app.open(scan);
    const found = await roughness(app);
    await app.open(file("points.csv", XYZ));
    await expect(app.main()).toContainText("points.csv");
    near(found, await roughness(app), 0.05);
  });
}

/** An .xlsx of one sheet, whose rows are numbered from 1. */
function workbook(rows, { merges, hiddenRow }) {
  const cell = (value) =>
    typeof value === "number" ? `<c><v>${value}</v></c>` : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const row = (cells, k) => `<row r="${k + 1}" hidden="${k + 1 === hiddenRow}">${cells.map(cell).join("")}</row>`;
  const merged = merges.map((block) => `<mergeCell ref="${block}"/>`).join("");
  const link = (kind, target) =>
    `<Relationships><Relationship Id="r1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${kind}" Target="${target}"/></Relationships>`;
  const parts = {
    "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": link("worksheet", "sheet.xml"),
    "xl/workbook.xml": '<workbook><sheets><sheet name="Tests" r:id="r1"/></sheets></workbook>',
    "xl/sheet.xml": `<worksheet><sheetData>${rows.map(row).join("")}</sheetData><mergeCells>${merged}</mergeCells></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}

test("merged cells reach every test of a workbook, and a hidden row is listed", async ({ app }) => {
  const shear = (normal) => normal * Math.tan(((30 + 10 * Math.log10(100 / normal)) * Math.PI) / 180);
  const rows = [
    ["Normal stress (MPa)", "Shear stress (MPa)", "JCS (MPa)", "φr (°)"],
    [0.5, shear(0.5), 100, 30],
    [1, shear(1)],
    [1.5, 2 * shear(1.5)],
    [2, shear(2)],
  ];
  await app.go("#/strength");
  await app.open(file("tests.xlsx", workbook(rows, { merges: ["C2:C5", "D2:D5"], hiddenRow: 4 })));
  near(await app.column("Shear tests", "JRC"), [10, 10, 10], 0.01);
  await expect(app.main()).toContainText("Hidden rows were left out: row 4.");
});

/** The bytes of WebAssembly memory that the page's only worker has. */
const workerMemory = (page) => page.workers()[0]?.evaluate(async () => (await wasm_bindgen()).memory.buffer.byteLength);

/** The size from which a worker may be replaced, and a wait well past the time that it must be idle. */
const LARGE = 200 << 20;
const PAST_IDLE_MS = 4000;

/** A binary PLY of a square grid, which promises a further point if it is to be cut short. */
function ply(side, { isCutShort = false } = {}) {
  const fields = ["x", "y", "z"];
  const values = new Float32Array(side * side * fields.length);
  for (let i = 0; i < side * side; i++) {
    const [x, y] = [i % side, Math.floor(i / side)];
    values.set([x / 2, y / 2, ridge(x / 2, y / 2) + Number(wave(i)) / 10], i * fields.length);
  }
  const properties = fields.map((name) => `property float ${name}\n`).join("");
  const count = side * side + Number(isCutShort);
  const header = `ply\nformat binary_little_endian 1.0\nelement vertex ${count}\n${properties}end_header\n`;
  return file("scan.ply", Buffer.concat([Buffer.from(header), Buffer.from(values.buffer)]));
}

test("a worker that grew large for a refused file is replaced, and the work goes on", async ({ app, page }) => {
  await app.go("?workers=1#/profiles");
  await app.open(file("p.csv", PROFILES));
  await app.go("?workers=1#/surfaces");
  const [first] = page.workers();
  await app.open(ply(1999, { isCutShort: true }));
  await expect(app.alert()).toContainText("cut short");
  await expect.poll(() => page.workers().length === 1 && page.workers()[0] !== first).toBe(true);
  await app.go("?workers=1#/profiles");
  await app.pick("Profile", "B");
  await app.tab("Equations");
  await expect(app.main()).toContainText("Equations for B");
  expect(await workerMemory(page)).toBeLessThan(LARGE / 4);
});

test("a worker that holds a large scan is kept", async ({ app, page }) => {
  await app.go("?workers=1#/surfaces");
  const [first] = page.workers();
  await app.open(ply(1400));
  expect(await roughness(app)).toHaveLength(72);
  expect(await workerMemory(page)).toBeGreaterThan(LARGE);
  await page.waitForTimeout(PAST_IDLE_MS);
  expect(page.workers()[0]).toBe(first);
});
