import { csv, DRIVE, expect, file, log, near, PROFILES, test, wave } from "./support/app.js";
import { settled } from "./support/site.js";

const SCAN = csv("x,y,z", 1600, (i) => [(i % 40) / 2, Math.floor(i / 40) / 2, wave(i)]);

const PAGES = [
  ["#/profiles", "Profile results", PROFILES],
  ["#/surfaces", "Directional roughness", SCAN],
  ["#/strength", "Shear tests", "Normal stress,Shear stress,JCS,φr\n1.5,1.9,90,30\n2.5,2.8,90,30\n"],
  ["#/study", "Model comparison", log(20)],
  ["#/study/predict", "Predictions", log(3)],
  ["#/forecast", "Forecast by section", DRIVE],
];

test("every page reads an untidy file, a drop and a paste alike, and keeps its work after a bad file", async ({
  app,
}) => {
  for (const [route, caption, text] of PAGES) {
    await app.go(route);
    await app.open(file("clean.csv", text));
    // A prediction goes by its row in the file, which a title moves.
    const results = async () => (await app.table(caption)).map(({ Row, ...values }) => values);
    const clean = await results();
    const untidy = `\ufeffSite report\r\n\r\n${text.replaceAll(",", ";").replaceAll(".", ",").replaceAll("\n", ";\r\n")}`;
    for (const [bad, cause] of [
      ["", "empty"],
      ["Dear colleague,\nsee below.", "not a table"],
      [text.replace(/(\n.*\n.*?,).*?,/, "$1n.a.,"), "Row 3, column"],
    ]) {
      await app.open(file("bad.csv", bad));
      await expect(app.alert()).toContainText(cause);
      expect(await results()).toEqual(clean);
    }
    for (const give of [
      () => app.open(file("untidy.txt", Buffer.from(untidy, "utf16le"))),
      () => app.give("drop", text),
      () => app.give("paste", text.replaceAll(",", "\t")),
    ]) {
      await app.click("Remove");
      await give();
      expect(await results()).toEqual(clean);
    }
  }
});

test("α = 0 is refused by its row, and can be left out", async ({ app }) => {
  await app.go("#/study");
  await app.open(file("log.csv", log(20)));
  const before = await app.table("Model comparison");
  await app.open(file("zero.csv", `${log(20)}1000,30,150,0,1,9,2\n`));
  await expect(app.alert()).toContainText("Row 22, column Alpha: α is 0");
  expect(await app.table("Model comparison")).toEqual(before);
  await app.click("Leave out 1 row");
  await expect(app.main()).toContainText("1 row left out");
});

test("questions are answered on the page, and roles and units can be changed", async ({ app }) => {
  await app.go("#/profiles");
  await app.open(file("p.csv", PROFILES));
  const [a, b] = await app.column("Profile results", "JRC");
  await app.open(
    file(
      "comb.txt",
      csv("Height", 201, (i) => [wave(i)]),
    ),
  );
  await expect(app.alert()).toContainText("pin spacing");
  await app.fill({ "Spacing (mm)": 0.5 });
  await app.click("Use this spacing");
  expect(await app.column("Profile results", "JRC")).toEqual([a]);
  await app.open([
    file(
      "m.csv",
      csv("x,y", 201, (i) => [i / 2000, wave(i) / 1000]),
    ),
    file(
      "mm.csv",
      csv("x,y", 201, (i) => [i / 2, wave(i, 2)]),
    ),
  ]);
  await app.click("m");
  expect(await app.column("Profile results", "JRC")).toEqual([a, b]);
  await app.open(file("p.csv", PROFILES));
  await app.click("Columns");
  await app.pick("Role of A", "Not used");
  expect(await app.column("Profile results", "JRC")).toEqual([b]);
  await app.pick("Unit of B", "cm");
  expect((await app.column("Profile results", "JRC"))[0]).toBeGreaterThan(b + 10);
});

test("the unit of a mesh, or of profiles that state none, is changed in one place", async ({ app }) => {
  await app.go("#/surfaces");
  await app.open(
    file(
      "cm.obj",
      csv("", 1600, (i) => [`v ${(i % 40) / 4} ${Math.floor(i / 40) / 4} ${wave(i) / 10}`]),
    ),
  );
  await expect(app.main()).toContainText("lengths in mm");
  await app.pick("Length unit", "cm");
  await expect(app.main()).toContainText("the points are more than 1 mm apart");
  await app.tab("Details of the scan");
  expect((await app.column("Preparation of the scan", "Value"))[0]).toMatch(/^97\.5\d* × 97\.5/);
  await app.go("#/profiles");
  await app.open(file("mm.csv", PROFILES));
  await expect(app.field("Length unit")).toHaveCount(0);
  const before = await app.column("Profile results", "JRC");
  await app.open(
    file(
      "cm.csv",
      csv("x,A,B", 401, (i) => [i / 20, wave(i) / 10, wave(i, 2) / 10]),
    ),
  );
  await app.pick("Length unit", "cm");
  near(await app.column("Profile results", "JRC"), before, 0.3);
});

test("a later file or setting wins over an earlier, slower one", async ({ app }) => {
  await app.go("#/study");
  await app.choose(file("large.csv", log(30_000)));
  await app.open(file("small.csv", log(20)));
  const small = await app.table("Model comparison");
  await expect(app.main()).toContainText("20 rows");
  for (const seed of [2, 3, 4, 5, 1]) await app.field("Seed").fill(String(seed));
  await settled(app.page);
  expect(await app.table("Model comparison")).toEqual(small);
});

test("every kind of job can be cancelled, and run again", async ({ app, page }) => {
  await app.watchJobs();
  const cancelling = async (job, start) => {
    await page.evaluate((job) => Object.assign(window, { held: job }) && null, job);
    await start();
    await page.waitForTimeout(700);
    await app.click("Cancel");
    await page.evaluate(() => delete window.held);
  };
  for (const [route, caption, text] of PAGES) {
    await app.go(route);
    const shown = page.locator(`caption:text-is("${caption}")`);
    await cancelling("Inspect", () => app.choose(file("a.csv", text)));
    await expect(app.button("Remove")).toHaveCount(0);
    await cancelling(route === "#/study" ? "FitSplits" : "Part", () => app.choose(file("a.csv", text)));
    await expect(shown).toHaveCount(0);
    await app.click(route === "#/study" ? "Go on fitting" : "Calculate again");
    await expect(shown).toBeVisible();
  }
  await cancelling("Report", () => page.getByRole("link", { name: "Report", exact: true }).click());
  await app.click("Write the report again");
  await cancelling("Export", () => app.button("Download workbook").click());
  await expect(page.locator(".report")).toContainText("Forecast by section");
});

test("a running study is cancelled, and keeps the models that it has", async ({ app }) => {
  await app.go("#/study");
  await app.choose(file("large.csv", log(20_000)));
  await expect(app.main()).toContainText("Best so far");
  await app.click("Cancel");
  await expect(app.main()).toContainText("still to fit");
  // Cancel also stops the ranking, if that was being worked out just then.
  if (await app.button("Calculate again").isVisible()) await app.click("Calculate again");
  await expect(app.main()).toContainText("no learner is tuned");
  await app.open(file("small.csv", log(20)));
  await expect(app.main()).toContainText("Recommended model");
});

test("a worker that runs out of memory gives an error, is replaced, and the project survives", async ({
  app,
  site,
}) => {
  const read = site.read;
  // The worker's memory is given a ceiling, by taking all but a little of the 4 GB that it can address.
  const hog =
    "wasm_bindgen({ module_or_path: 'worker_bg.wasm' }).then(({ memory }) => memory.grow(65536 - 400 - memory.buffer.byteLength / 65536));";
  site.read = async (path) => (path.endsWith("start-worker.js") ? `importScripts('worker.js'); ${hog}` : read(path));
  await app.go("#/profiles");
  await app.open(file("p.csv", PROFILES));
  const before = await app.table("Profile results");
  await app.open(
    file(
      "huge.csv",
      csv("x,y", 1_500_000, (i) => [i / 2, wave(i)]),
    ),
  );
  await expect(app.alert()).toContainText("out of memory");
  app.faults.length = 0;
  await app.pick("Profile", "B");
  await app.tab("Equations");
  await expect(app.main()).toContainText("Equations for B");
  await app.reload();
  expect(await app.table("Profile results")).toEqual(before);
});

test("reading a file and writing a download go on when the user moves to another page", async ({ app, page }) => {
  await app.watchJobs();
  const leaving = async (job, start, to) => {
    await page.evaluate((held) => Object.assign(window, { held, release: null }) && null, job);
    await start();
    await page.waitForFunction(() => window.release);
    await page.getByRole("link", { name: to, exact: true }).click();
    await expect(page.locator("h1")).toContainText(to);
    await app.after(page.evaluate(() => delete window.held && window.release()));
  };
  await app.go("#/profiles");
  await leaving("Inspect", () => app.choose(file("p.csv", PROFILES)), "Report");
  await expect(page.locator(".report")).toContainText("Profile results");
  const download = page.waitForEvent("download");
  await leaving("Export", () => app.button("Download workbook").click(), "Profiles");
  expect((await download).suggestedFilename()).toMatch(/xlsx$/);
  await leaving(
    "Inspect",
    () =>
      app.choose(
        file(
          "comb.csv",
          csv("Height", 201, (i) => [wave(i)]),
        ),
      ),
    "Strength",
  );
  await expect(app.alert()).toContainText("Profiles: not opened");
  await app.click("Dismiss");
  await app.go("#/profiles");
  await expect(app.alert()).toContainText("pin spacing");
  await app.click("Keep it");
  expect(await app.column("Profile results", "Profile")).toEqual(["A", "B"]);
});
