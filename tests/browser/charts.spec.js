// What every chart and table can do: zoom, pan, name, pick and sort, by mouse, touch and keyboard.
import AxeBuilder from "@axe-core/playwright";
import { csv, DRIVE, expect, file, log, near, test, wave } from "./support/app.js";

const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

const tip = (chart) => chart.locator(".tip");
const picture = (chart) => chart.locator("canvas").evaluate((canvas) => canvas.toDataURL());
const tool = (chart, name) => chart.getByRole("button", { name, exact: true });
const picked = (app, caption) => app.tableNode(caption).locator("[aria-pressed=true]");
const heading = (app, caption, name) => app.tableNode(caption).getByRole("columnheader", { name, exact: true });
const sortBy = (app, caption, name) => app.after(heading(app, caption, name).getByRole("button").click());
const scrolled = (page) => page.evaluate(() => window.scrollY);

/** Brings a chart to the middle of the window, and gives the place at shares of its width and height. */
async function placesOn(chart) {
  await chart.locator("canvas").evaluate((canvas) => canvas.scrollIntoView({ block: "center" }));
  const box = await chart.locator("canvas").boundingBox();
  return (across, down = 0.5) => [Math.round(box.x + across * box.width), Math.round(box.y + down * box.height)];
}

/** The middle of the first mark of the picked row. */
async function markOn(chart) {
  await placesOn(chart);
  const box = await chart.locator(".pick").first().boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** The number after a quantity's name in a chart's tip. */
async function reading(chart, quantity) {
  const text = await tip(chart).innerText();
  return Number(text.match(new RegExp(`${quantity} (-?[\\d.]+)`))[1]);
}

async function openDrive(app) {
  await app.go("#/forecast");
  await app.open(file("drive.csv", DRIVE));
  await app.tab("Rate");
  return app.chart("Rate along the drive");
}

/** Opens profiles that grow rougher from the first name to the last. */
async function openProfiles(app, names) {
  await app.go("#/profiles");
  const heights = (i) => names.map((_, k) => (wave(i) * (0.5 + k / names.length)).toFixed(4));
  await app.open(
    file(
      "profiles.csv",
      csv(`x (mm),${names}`, 201, (i) => [i / 2, ...heights(i)]),
    ),
  );
}

test("the mouse reads the chainage, zooms about it, pans, and leaves the wheel to the page", async ({ app, page }) => {
  const chart = await openDrive(app);
  const whole = await picture(chart);
  const at = await placesOn(chart);
  const chainageAt = async (across) => {
    await app.after(page.mouse.move(...at(across)));
    return reading(chart, "Chainage");
  };
  const [left, middle] = [await chainageAt(0.4), await chainageAt(0.65)];
  await expect(tip(chart)).toHaveText(/^Section \S+ · Best estimate: Chainage 6\d\d m, ROP 2\.02\d? m\/h$/);
  await page.keyboard.down("Control");
  await app.after(page.mouse.wheel(0, -240));
  await page.keyboard.up("Control");
  await expect(tool(chart, "Whole view")).toBeEnabled();
  near([await chainageAt(0.4), await chainageAt(0.65)], [middle - (middle - left) / 4, middle], 6);

  const held = await chainageAt(0.65);
  await page.mouse.down();
  await page.mouse.move(...at(0.3), { steps: 4 });
  await app.after(page.mouse.up());
  near([await chainageAt(0.301)], [held], 6);
  await expect(picked(app, "Forecast by section")).toHaveCount(0);

  await app.after(tool(chart, "Whole view").click());
  expect(await picture(chart)).toBe(whole);
  const before = await scrolled(page);
  await page.mouse.move(...(await placesOn(chart))(0.5));
  await page.mouse.wheel(0, -200);
  await expect.poll(() => scrolled(page)).toBeLessThan(before - 100);
  expect(await picture(chart)).toBe(whole);
});

test("a section that is picked in a chart or its table is picked in all, and stays so", async ({ app, page }) => {
  const chart = await openDrive(app);
  const names = (await app.column("Forecast by section", "Section")).map(String);
  await app.after(page.mouse.click(...(await placesOn(chart))(0.65)));
  await expect(picked(app, "Forecast by section")).toHaveText(names[1]);
  await app.tab("Cross-checks");
  await expect(picked(app, "Cross-checks")).toHaveText(names[1]);
  await app.tab("Uncertainty");
  await expect(app.chart("Sections that add most").locator(".pick")).toHaveCount(1);
  await app.tableNode("Forecast by section").locator("tbody td").first().click();
  await app.fill({ Utilisation: 30 });
  const time = app.chart("Time against chainage");
  await app.after(page.mouse.move(...(await markOn(time))));
  near([await reading(time, "Chainage")], [250], 5);
  await picked(app, "Forecast by section").click();
  await expect(page.locator(".pick")).toHaveCount(0);
});

test("the keyboard steps through rows, zooms and pans, and the table turns to the pick", async ({ app, page }) => {
  await openProfiles(
    app,
    Array.from({ length: 130 }, (_, k) => `P${k + 1}`),
  );
  await app.tab("Spread");
  const chart = app.chart("JRC of each profile");
  const whole = await picture(chart);
  await app.tableNode("Profile results").getByRole("button", { name: "P99", exact: true }).click();
  await app.press("ArrowDown");
  await expect(picked(app, "Profile results")).toHaveText("P100");
  await chart.locator("canvas").focus();
  await app.press("ArrowRight");
  await expect(tip(chart)).toContainText("Profile P101 · Profile number 101, JRC");
  await expect(picked(app, "Profile results")).toHaveText("P101");

  for (const key of ["+", "+", "+"]) await app.press(key);
  const [before] = await markOn(chart);
  await app.press("Shift+ArrowRight");
  near([(await markOn(chart))[0]], [before - 60], 1);
  await app.tableNode("Profile results").getByRole("button", { name: "P130", exact: true }).click();
  await expect(chart.locator(".pick")).toHaveCount(1);
  await chart.locator("canvas").focus();
  await app.press("0");
  expect(await picture(chart)).toBe(whole);
  const { violations } = await new AxeBuilder({ page }).include(".results").analyze();
  expect(violations.filter((fault) => ["serious", "critical"].includes(fault.impact))).toEqual([]);
  await app.press("Escape");
  await expect(picked(app, "Profile results")).toHaveCount(0);
});

test("a long profile shows each of its points once it is zoomed in, and its data sort", async ({ app }) => {
  await app.go("#/profiles");
  await app.open(
    file(
      "long.csv",
      csv("x (mm),A", 20_001, (i) => [i / 2, wave(i)]),
    ),
  );
  const chart = app.chart("as measured");
  await chart.locator("canvas").focus();
  for (let doubling = 0; doubling < 9; doubling++) await app.press("+");
  const places = [];
  for (let step = 0; step < 4; step++) {
    await app.press("ArrowRight");
    places.push(await reading(chart, "x"));
    near([await reading(chart, "Height")], [Number(wave(2 * places[step]))], 0.001);
  }
  near([places[0]], [4990], 2);
  expect(places.map((x) => x - places[0])).toEqual([0, 0.5, 1, 1.5]);

  await app.after(tool(chart, "Data").click());
  const caption = "Data of the chart: A as measured";
  await expect(picked(app, caption).locator("xpath=ancestor::tr").locator("data").first()).toHaveAttribute(
    "value",
    String(places[3]),
  );
  await sortBy(app, caption, "x (mm)");
  await sortBy(app, caption, "x (mm)");
  expect((await app.column(caption, "x")).slice(0, 2)).toEqual([10_000, 9999.5]);
});

test("a heading sorts up, down and back, and the download keeps its order and digits", async ({ app }) => {
  const caption = "Profile results";
  await openProfiles(app, ["P10", "P2", "P1"]);
  await sortBy(app, caption, "Profile");
  expect(await app.column(caption, "Profile")).toEqual(["P1", "P2", "P10"]);
  for (const [order, names] of [
    ["ascending", ["P10", "P2", "P1"]],
    ["descending", ["P1", "P2", "P10"]],
  ]) {
    await sortBy(app, caption, "JRC");
    await expect(heading(app, caption, "JRC")).toHaveAttribute("aria-sort", order);
    await expect(app.tableNode(caption).locator("[aria-sort]")).toHaveText("JRC");
    expect(await app.column(caption, "Profile")).toEqual(names);
  }
  const [, firstLine] = String((await app.download(app.button("Download CSV"))).buffer).split("\n");
  await sortBy(app, caption, "JRC");
  await expect(app.tableNode(caption).locator("[aria-sort]")).toHaveCount(0);
  const [first] = await app.table(caption);
  expect(firstLine.split(",").slice(0, 2)).toEqual(["P10", String(first.JRC)]);
  expect(String(first.JRC).length).toBeGreaterThan(10);
  await expect(app.tableNode(caption).locator("data").first()).toHaveText(first.JRC.toFixed(1));
});

test("Models highlights the recommended one, adds columns, and keeps decimals equal", async ({ app, page }) => {
  const caption = "Model comparison";
  const headings = () => app.tableNode(caption).locator("thead th").allTextContents();
  await app.go("#/study");
  await app.open(file("log.csv", log(40)));
  const recommended = await app.figure("Recommended model");
  await app.go("#/study/models");
  await expect(app.tableNode(caption).locator(".highlighted th")).toHaveText(recommended);
  const few = await headings();
  expect(few.length).toBeLessThan(9);
  const download = page.locator(".table", { has: app.tableNode(caption) }).getByRole("button", { name: "CSV" });
  const [saved] = String((await app.download(download)).buffer).split("\n");
  await app.unfold("More columns");
  await app.tick("Bias");
  expect((await headings()).filter((name) => !few.includes(name))).toEqual(["Bias"]);
  await app.click("Add all");
  expect((await headings()).join()).toBe(saved.trim());
  const ragged = await page.locator(".table table").evaluateAll((tables) =>
    tables.flatMap((table) => {
      const decimals = (column) =>
        [...table.querySelectorAll(`td:nth-child(${column + 1}) data`)].map(
          (data) => data.textContent.match(/\.\d+/)?.[0].length,
        );
      const cells = [...table.rows[0].cells];
      return cells.filter((_, column) => new Set(decimals(column)).size > 1).map((cell) => cell.textContent);
    }),
  );
  expect(ragged).toEqual([]);
});

test("the scatter matrix is one figure, which marks a row in every panel", async ({ app, page }) => {
  await app.go("#/study/explore");
  await app.open(file("log.csv", log(40)));
  await app.tab("Scatter matrix");
  await expect(page.getByRole("tabpanel").locator("figure")).toHaveCount(1);
  const chart = app.chart("Each pair of variables");
  await chart.locator("canvas").focus();
  await app.press("ArrowRight");
  await expect(tip(chart)).toHaveText(/^Row 2 · BI 28 kN\/mm, ROP 1\.7\d* m\/h$/);
  await expect(chart.locator(".pick")).toHaveCount(15);
});

test("a click on a zoomed map gives the place under it, and a drag gives none", async ({ app, page }) => {
  await app.go("#/surfaces?example=scan");
  await app.click("Flat map");
  const map = app.chart("Height above");
  await app.after(tool(map, "Zoom in").click());
  const at = await placesOn(map);
  await page.mouse.move(...at(0.5, 0.6));
  await page.mouse.down();
  await page.mouse.move(...at(0.5, 0.4), { steps: 2 });
  await app.after(page.mouse.up());
  await expect(app.field("Start x")).toHaveValue("");
  await app.after(page.mouse.move(...at(0.52)));
  const pointed = [await reading(map, "at x"), await reading(map, ", y")];
  await app.after(page.mouse.click(...at(0.52)));
  near(
    [Number(await app.field("Start x").inputValue()), Number(await app.field("Start y").inputValue())],
    pointed,
    0.25,
  );
});

test.describe("on a phone", () => {
  test.use(PHONE);

  /** Moves some fingers, each from its first place to its second. */
  async function swipe(app, ...fingers) {
    const devtools = await app.page.context().newCDPSession(app.page);
    const send = (type, touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    const at = (share) =>
      fingers.map(([[x, y], [toX, toY]], id) => ({ id, x: x + share * (toX - x), y: y + share * (toY - y) }));
    await send("touchStart", at(0));
    for (let step = 1; step <= 8; step++) await send("touchMove", at(step / 8));
    await app.after(send("touchEnd", []));
  }

  test("a tap picks, a pinch zooms, a level swipe pans and an upright one scrolls", async ({ app, page }) => {
    const chart = await openDrive(app);
    const at = await placesOn(chart);
    const stripOf = () => chart.locator(".pick").boundingBox();
    await app.after(page.touchscreen.tap(...at(0.68)));
    await expect(tip(chart)).toContainText("Chainage 6");
    await expect(picked(app, "Forecast by section")).toHaveCount(1);
    const whole = await stripOf();
    await swipe(app, [at(0.58), at(0.48)], [at(0.78), at(0.88)]);
    const zoomed = await stripOf();
    near([zoomed.width / whole.width], [2], 0.15);
    await swipe(app, [at(0.7), at(0.55)]);
    expect((await stripOf()).x).toBeLessThan(zoomed.x - 30);
    const before = await scrolled(page);
    await swipe(app, [at(0.5, 0.2), at(0.5, 0.8)]);
    await expect.poll(() => scrolled(page)).toBeLessThan(before - 100);
  });

  test("long names stay whole and in view beside the last column, and distinct in a chart", async ({ app }) => {
    const names = [1, 2].map((k) => `Northern portal of the headrace tunnel bench ${k} left wall above the springline`);
    await app.go("#/forecast");
    const rows = names.map((name, k) => `${name},${500 * k},${500 * k + 500},30,140,45,0.8,9.5`);
    await app.open(file("drive.csv", `Section,From,To,BI,UCS,α,DPW,BTS\n${rows.join("\n")}\n`));
    const table = app.tableNode("Forecast by section");
    await table.locator("tbody td").nth(6).scrollIntoViewIfNeeded();
    expect(await table.evaluate((node) => node.parentElement.scrollLeft)).toBeGreaterThan(100);
    const name = table.locator("tbody th").first();
    const box = await name.boundingBox();
    expect(box.x).toBeGreaterThan(0);
    expect(box.x + box.width).toBeLessThan(200);
    expect(await name.evaluate((cell) => cell.scrollWidth - cell.clientWidth)).toBe(0);
    await app.tab("Uncertainty");
    const svg = String((await app.download(tool(app.chart("Sections that add most"), "SVG"))).buffer);
    expect(svg).toMatch(/bench 1 left/);
    expect(svg).toMatch(/bench 2 left/);
  });
});

test("a picked profile reaches the tabs, and a zoom outlasts a change of input", async ({ app, page }) => {
  await app.go("#/profiles?example=profiles");
  await app.after(app.tableNode("Profile results").getByRole("button", { name: "S05" }).click());
  await expect(app.field("Profile")).toHaveValue("S05");
  await app.go("#/strength");
  await app.after(tool(app.chart("envelope"), "Zoom in").click());
  await app.fill({ JCS: 70 });
  await expect(page.locator(".answer .zoomed")).toHaveCount(1);
});
