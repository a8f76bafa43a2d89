// The 3D view on Surfaces, judged by its pixels and by what it puts into the project.
import AxeBuilder from "@axe-core/playwright";
import { csv, expect, file, near, test } from "./support/app.js";

// The whole view is in the window, so that no click scrolls the page under the positions that a test has taken.
test.use({ viewport: { width: 1280, height: 1200 } });

/** Ridges along y on 100 × 60 mm. Each rises at 0.1 for 8 mm of x, and falls at 0.4 for 2 mm. */
const ridge = (x) => (x % 10 < 8 ? 0.1 * (x % 10) : 0.4 * (10 - (x % 10)));
const HOLE = [75, 20];
const STRAY = [24, 45];

/** The ridges, with a hole of 12 mm and one stray point. */
function ridges() {
  const rows = csv("x (mm),y (mm),z (mm)", 201 * 121, (i) => {
    const [x, y] = [(i % 201) / 2, Math.floor(i / 201) / 2];
    if (Math.hypot(x - HOLE[0], y - HOLE[1]) < 6) return [];
    return [x, y, (ridge(x) + (x === STRAY[0] && y === STRAY[1] ? 9 : 0)).toFixed(3)];
  });
  return file("ridges.csv", rows.replaceAll(/\n+/g, "\n"));
}

const stage = (app) => app.page.getByRole("application", { name: "The surface in 3D" });
const canvas = (app) => stage(app).locator("canvas");
const rose = (app) => app.page.getByRole("slider", { name: "Needle of the rose" });
const image = (app) => canvas(app).evaluate((node) => node.toDataURL());
const numbers = (app, labels) => Promise.all(labels.map(async (label) => Number(await app.field(label).inputValue())));

async function openRidges(app) {
  await app.go("#/surfaces");
  await app.open(ridges());
}

/** The share of the canvas that is rock, and the share of the rock that has the warm colours of resisting facets. */
const shares = (app) =>
  canvas(app).evaluate((node) => {
    const { data } = node.getContext("2d").getImageData(0, 0, node.width, node.height);
    let rock = 0;
    let warm = 0;
    for (let at = 0; at < data.length; at += 4) {
      if (data[at + 3] > 0) rock += 1;
      if (data[at] > data[at + 2]) warm += 1;
    }
    return { rock: rock / (data.length / 4), resisting: warm / rock };
  });

/** Looks from the top, and gives a function from a place on the ridges to its position in the window. */
async function fromTheTop(app) {
  await app.click("Top");
  const floor = await stage(app)
    .locator(".floor")
    .evaluate((path) => path.getBoundingClientRect().toJSON());
  return ([x, y]) => [floor.left + (floor.width * x) / 100, floor.bottom - (floor.height * y) / 60];
}

/** The red, green, blue and opacity that the canvas has at a position in the window. */
const colourAt = (app, position) =>
  canvas(app).evaluate((node, [x, y]) => {
    const { left, top, width } = node.getBoundingClientRect();
    const density = node.width / width;
    return [...node.getContext("2d").getImageData((x - left) * density, (y - top) * density, 1, 1).data];
  }, position);

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Presses the mouse at one position and moves it to another, without releasing it. */
async function dragAndHold(app, from, to) {
  await app.page.mouse.move(...from);
  await app.page.mouse.down();
  await app.after(app.page.mouse.move(...to, { steps: 4 }));
}

async function drag(app, from, to) {
  await dragAndHold(app, from, to);
  await app.after(app.page.mouse.up());
}

/** Lists the page's WebGL2 contexts in `window.contexts`. While `window.refusesWebgl` is set, it gets none. */
const watchContexts = (page, refusesWebgl = false) =>
  page.addInitScript((refusesWebgl) => {
    const getContext = HTMLCanvasElement.prototype.getContext;
    Object.assign(window, { contexts: [], refusesWebgl });
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      if (kind !== "webgl2") return getContext.call(this, kind, options);
      if (window.refusesWebgl) return null;
      window.contexts.push(getContext.call(this, kind, options));
      return window.contexts.at(-1);
    };
  }, refusesWebgl);

test("the surface is lit and coloured by height, with its hole open and its stray marked", async ({ app }) => {
  await openRidges(app);
  await expect(app.chart("Height above")).toHaveCount(0);
  const at = await fromTheTop(app);
  expect((await colourAt(app, at(HOLE)))[3]).toBe(0);
  expect((await colourAt(app, at([HOLE[0], HOLE[1] + 8])))[3]).toBe(255);
  const [crestRed, , crestBlue] = await colourAt(app, at([47.5, 30]));
  const [troughRed, , troughBlue] = await colourAt(app, at([50.5, 30]));
  expect(crestRed).toBeGreaterThan(crestBlue);
  expect(troughRed).toBeLessThan(troughBlue);
  // These two are equally high, and the first faces the lamp.
  const [, litGreen] = await colourAt(app, at([44, 30]));
  const [, shadedGreen] = await colourAt(app, at([49, 30]));
  expect(litGreen).toBeGreaterThan(shadedGreen + 30);
  near(await centreOf(stage(app).locator(".left-out .core")), at(STRAY), 3);
  await expect(app.page.locator(".surface-legend")).toContainText("Left out");
});

test("dragging the needle turns the colours at once, and is one step of the history", async ({ app, page }) => {
  await openRidges(app);
  await app.click("Top");
  await app.click("Resisting facets");
  near([(await shares(app)).resisting], [0.8], 0.04);
  const [x, y] = await centreOf(rose(app));
  await dragAndHold(app, [x + 5, y - 70], [x - 70, y]);
  near([(await shares(app)).resisting], [0.2], 0.04);
  await expect(rose(app)).toHaveAttribute("aria-valuenow", "180");
  await expect(app.field("Shear direction")).toHaveValue("0");
  await app.after(page.mouse.up());
  await expect(app.field("Shear direction")).toHaveValue("180");
  const row = (await app.table("Directional roughness")).find((row) => row.Direction === 180);
  await expect(page.locator(".surface-readings")).toContainText(`${row["θ*max/(C+1)"].toFixed(1)}°`);
  await app.click("Undo");
  await expect(rose(app)).toHaveAttribute("aria-valuenow", "0");
  near([(await shares(app)).resisting], [0.8], 0.04);
});

test("the arrow on the surface turns the direction too", async ({ app }) => {
  await openRidges(app);
  const at = await fromTheTop(app);
  await drag(app, at([69, 30]), at([50, 55]));
  await expect(app.field("Shear direction")).toHaveValue("90");
  await expect(app.button("Resisting facets")).toHaveAttribute("aria-pressed", "true");
});

test("it orbits on a coarse mesh, rests on a fine one, zooms, and states its exaggeration", async ({ app, page }) => {
  await openRidges(app);
  const opening = await image(app);
  await canvas(app).evaluate((node) => {
    window.meshes = [];
    new MutationObserver(() => window.meshes.push(node.dataset.mesh)).observe(node, { attributes: true });
  });
  const [x, y] = await centreOf(stage(app));
  await drag(app, [x - 150, y + 60], [x - 50, y + 90]);
  const meshes = await page.evaluate(() => window.meshes);
  expect([meshes[0], meshes.at(-1)]).toEqual(["coarse", "fine"]);
  expect(await image(app)).not.toBe(opening);
  await app.click("Oblique");
  expect(await image(app)).toBe(opening);

  const { rock } = await shares(app);
  await page.mouse.click(x, y + 60);
  await app.after(page.mouse.wheel(0, 300));
  await expect.poll(async () => (await shares(app)).rock / rock).toBeCloseTo(0.25, 1);
  await app.click("Oblique");
  await expect(app.field("Vertical exaggeration")).toHaveValue(/^Heights ×\d+$/);
  await app.pick("Vertical exaggeration", "Heights ×20");
  expect(await image(app)).not.toBe(opening);
});

test("a section is drawn by two clicks, of which the first leaves a mark", async ({ app, page }) => {
  await openRidges(app);
  const at = await fromTheTop(app);
  await app.click("Draw a section");
  await app.after(page.mouse.click(...at([10, 10])));
  near(await centreOf(stage(app).locator(".start")), at([10, 10]), 2);
  await app.after(page.mouse.click(...at([60, 50])));
  expect(await app.table("Sections of the scan")).toHaveLength(1);
  near(await numbers(app, ["Start x", "Start y", "End x", "End y"]), [10, 10, 60, 50], 0.6);
  await expect(stage(app).locator(".sections.single")).toBeVisible();
});

test("a click in the oblique view lands on the rock that it points at", async ({ app, page }) => {
  await openRidges(app);
  await app.pick("Vertical exaggeration", "Heights ×10");
  await app.click("Draw a section");
  const ring = await centreOf(stage(app).locator(".left-out .core"));
  await page.mouse.move(ring[0], ring[1]);
  const reading = await page.locator(".surface-cursor").innerText();
  near(reading.match(/[\d.]+/g).slice(0, 2), STRAY, 1.2);
});

test("a crop is drawn by a drag, and taken away by a button", async ({ app }) => {
  await openRidges(app);
  const at = await fromTheTop(app);
  await app.click("Draw a crop");
  await drag(app, at([60, 10]), at([30, 50]));
  const proportion = async () => {
    const { width, height } = await stage(app).locator(".floor").boundingBox();
    return width / height;
  };
  near([await proportion()], [30 / 40], 0.05);
  await app.click("Whole scan");
  expect(await proportion()).toBeGreaterThan(0.95);
  await app.click("Undo");
  near(await numbers(app, ["Crop x from", "Crop x to", "Crop y from", "Crop y to"]), [30, 60, 10, 50], 0.6);
});

test("a crop that leaves too little can be taken away too", async ({ app }) => {
  await openRidges(app);
  const at = await fromTheTop(app);
  await app.click("Draw a crop");
  await drag(app, at([73, 18]), at([77, 22]));
  await expect(app.alert()).toContainText("too little of the surface");
  await app.click("Whole scan");
  expect((await shares(app)).rock).toBeGreaterThan(0.3);
});

test("the keyboard orbits, zooms, draws and turns the direction", async ({ app, page }) => {
  await openRidges(app);
  const opening = await image(app);
  await app.button("Flat map").focus();
  await app.press("Tab");
  await expect(stage(app)).toBeFocused();
  await expect(page.getByText("Arrows orbit")).toBeVisible();
  for (const key of ["ArrowLeft", "Shift+ArrowUp", "+"]) {
    await app.press(key);
    expect(await image(app), key).not.toBe(opening);
    await app.press("Home");
    expect(await image(app), key).toBe(opening);
  }

  await app.click("Top");
  await app.button("Draw a section").focus();
  for (const key of ["Enter", "Enter", ...Array(12).fill("ArrowLeft"), "Enter"]) await app.press(key);
  const [section] = await app.table("Sections of the scan");
  expect(section["From x, y"]).toBe("50.0, 30.0");
  expect(section["To x, y"]).toMatch(/^[12]\d\.\d, 30\.0$/);

  await rose(app).focus();
  for (const key of ["ArrowDown", "PageUp"]) await app.press(key);
  await expect(app.field("Shear direction")).toHaveValue("40");
  const { violations } = await new AxeBuilder({ page }).include(".surface-view").analyze();
  expect(violations.map((fault) => fault.id)).toEqual([]);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 800 } });

  test("one finger orbits, and two zoom", async ({ app, page }) => {
    await openRidges(app);
    await stage(app).scrollIntoViewIfNeeded();
    const devtools = await page.context().newCDPSession(page);
    const [x, y] = await centreOf(stage(app));
    const touch = (type, offsets) => {
      const touchPoints = offsets.map((offset, id) => ({ x: x + offset, y: y + 50, id }));
      return app.after(devtools.send("Input.dispatchTouchEvent", { type, touchPoints }));
    };
    const swipe = async (from, to) => {
      await touch("touchStart", from);
      await touch("touchMove", to);
      await touch("touchEnd", []);
    };
    const { rock } = await shares(app);
    await swipe([-100, 100], [-60, 60]);
    near([(await shares(app)).rock / rock], [0.36], 0.03);
    const before = await image(app);
    await swipe([-100], [-20]);
    expect(await image(app)).not.toBe(before);
  });
});

test("a lost context is replaced, and leaving the page frees it", async ({ app, page }) => {
  const lose = () => page.evaluate(() => window.contexts.at(-1).getExtension("WEBGL_lose_context").loseContext());
  const areLost = () => page.evaluate(() => window.contexts.map((context) => context.isContextLost()));
  await watchContexts(page);
  await openRidges(app);
  const opening = await image(app);
  await app.click("Top");
  await lose();
  await app.click("Oblique");
  expect(await image(app)).toBe(opening);
  expect(await areLost()).toEqual([true, false]);
  await rose(app).focus();
  await app.go("#/profiles");
  expect(await areLost()).toEqual([true, true]);

  await app.go("#/surfaces");
  await page.evaluate(() => Object.assign(window, { refusesWebgl: true }).refusesWebgl);
  await lose();
  await app.click("Top");
  await expect(app.chart("Height above")).toBeVisible();
});

test("without WebGL2, and in the report, the map stands in", async ({ app, page }) => {
  await watchContexts(page, true);
  await openRidges(app);
  await expect(app.main()).toContainText("needs WebGL2");
  await expect(stage(app)).toHaveCount(0);
  await expect(rose(app)).toBeVisible();
  const map = app.chart("Height above");
  const click = (position) => app.after(map.locator("canvas").click({ position }));
  await click({ x: 300, y: 250 });
  await map.getByRole("button", { name: "Data" }).click();
  const series = await app.column("Data of the chart: Height above the best-fit plane", "Series");
  expect(series).toContain("Start of the section");
  await click({ x: 500, y: 120 });
  expect(await app.table("Sections of the scan")).toHaveLength(1);
  await app.go("#/report");
  await expect(page.locator(".report")).toContainText("Height above the best-fit plane");
});
