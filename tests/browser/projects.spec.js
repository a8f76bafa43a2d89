import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { App, DRIVE, expect, file, log, PROFILES, test } from "./support/app.js";

async function stackPrediction(app) {
  await app.go("#/study/predict");
  await app.pick("Model", "HELIOS-Stack");
  return String((await app.download(app.button("Download CSV"))).buffer);
}

test("a reload and a project file give identical predictions with no refit", async ({ app, browser, page, site }) => {
  const fits = (page) => page.evaluate(() => window.jobs.filter((job) => job === "FitSplits").length);
  await app.watchJobs();
  await app.go("#/study");
  await app.open(file("log.csv", log(40)));
  expect(await fits(page)).toBeGreaterThan(0);
  const predicted = await stackPrediction(app);
  await app.reload();
  expect([await stackPrediction(app), await fits(page)]).toEqual([predicted, 0]);
  await app.go("#/projects");
  const saved = await app.download(app.button("Download the project"));
  const clean = new App(await browser.newPage(), site);
  await clean.watchJobs();
  await clean.go("#/projects");
  await clean.open(saved);
  expect([await stackPrediction(clean), await fits(clean.page)]).toEqual([predicted, 0]);
  await clean.go("#/projects");
  const newer = zipSync({ "project.json": strToU8('{"rockbench_format":99,"app_version":"9","project":{}}') });
  for (const [bytes, reason] of [
    [saved.buffer.subarray(0, 5000), "damaged"],
    [newer, "newer"],
  ]) {
    await clean.open(file("bad.rockbench", bytes));
    await expect(clean.alert()).toContainText(reason);
  }
  expect(await stackPrediction(clean)).toBe(predicted);
  await clean.page.close();
});

test("closing the tab during a save leaves the old or the new state, whole", async ({ app, context, site }) => {
  await app.go("#/profiles");
  await app.open(file("old.csv", PROFILES));
  for (const delay of [0, 2, 10]) {
    const tab = new App(await context.newPage(), site);
    await tab.go("#/profiles");
    await tab.page.evaluate(() => {
      const put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (...values) {
        console.info("saving");
        return put.apply(this, values);
      };
    });
    const saving = tab.page.waitForEvent("console", (message) => message.text() === "saving");
    await tab.choose(file("new.csv", PROFILES.replace("A,B", "C,D") + "\n".repeat(3_000_000)));
    await saving;
    await new Promise((resolve) => setTimeout(resolve, delay));
    await tab.page.close();
    await app.reload();
    const state = `${(await app.page.locator(".intake p").first().innerText()).split(",")[0]} ${await app.column("Profile results", "Profile")}`;
    expect(["old.csv A,B", "new.csv C,D"]).toContain(state);
  }
});

test("two tabs never overwrite each other", async ({ app, context, site }) => {
  await app.go("#/strength");
  await app.fill({ JRC: 5 });
  const other = new App(await context.newPage(), site);
  await other.go("#/strength");
  await other.fill({ JRC: 7 });
  await app.fill({ JRC: 9 });
  await expect(app.alert()).toContainText("Both versions are kept");
  for (const [tab, value] of [
    [app, "9"],
    [other, "7"],
  ]) {
    await tab.reload();
    await expect(tab.field("JRC")).toHaveValue(value);
  }
});

test("projects are named, switched and deleted, and what is removed comes back", async ({ app, page }) => {
  await app.go("#/profiles");
  await app.open(file("p.csv", PROFILES));
  await app.click("Remove");
  await app.click("Undo");
  await app.go("#/projects");
  await app.fill({ "Name of the open project": "Quarry" });
  await app.click("New project");
  await app.fill({ "Name of the open project": "Adit" });
  await app.after(page.getByRole("row", { name: "Quarry" }).getByRole("button", { name: "Delete" }).click());
  expect(await app.column("Projects in this browser", "Project")).toEqual(["Adit"]);
  await app.click("Restore");
  await app.go("#/profiles");
  await expect(app.main()).toContainText("Open joint profiles");
  await app.go("#/projects");
  await app.click("Open");
  await app.go("#/profiles");
  await app.reload();
  expect(await app.column("Profile results", "Profile")).toEqual(["A", "B"]);
});

for (const [state, target, method, error] of [
  ["blocked", "IDBFactory", "open", "SecurityError"],
  ["full", "IDBObjectStore", "put", "QuotaExceededError"],
]) {
  test(`${state} storage is said plainly, with an offer to download`, async ({ app, page }) => {
    await page.addInitScript(
      `${target}.prototype.${method} = () => { throw new DOMException("refused", "${error}"); };`,
    );
    await app.go("#/profiles");
    await app.open(file("p.csv", PROFILES));
    await expect(app.alert()).toContainText("not being saved");
    expect(await app.table("Profile results")).toHaveLength(2);
    expect(Object.keys(unzipSync((await app.download(app.button("Download the project"))).buffer))).toHaveLength(2);
  });
}

test("names stay text in the page, SVG, report, CSV and workbook", async ({ app, page }) => {
  await app.go("#/profiles");
  await app.open(file("<i>.csv", PROFILES.replace("A,B", "<b>x</b>,=1+1")));
  expect(await app.column("Profile results", "Profile")).toEqual(["<b>x</b>", "=1+1"]);
  expect(String((await app.download(app.button("Download CSV"))).buffer)).toContain("\n'=1+1,");
  expect(String((await app.download(app.chart("as measured").getByRole("button", { name: "SVG" }))).buffer)).toContain(
    "&lt;b&gt;x&lt;/b&gt;",
  );
  await app.go("#/report");
  await expect(page.locator(".report")).toContainText("<b>x</b>");
  await expect(page.locator('main b:text-is("x"), main i')).toHaveCount(0);
  expect(String((await app.download(app.button("Download HTML"))).buffer)).not.toMatch(
    /<b>x<\/b>|<i>|<script|(src|href)=/,
  );
  const parts = Object.values(unzipSync((await app.download(app.button("Download workbook"))).buffer))
    .map((part) => strFromU8(part))
    .join("");
  expect(parts).toContain("<t>=1+1</t>");
  expect(parts).not.toContain("<f>");
});

test("the report has the chosen sections, and nothing in it is wider than A4", async ({ app, page }) => {
  await app.go("#/report?example=profiles&example=scan&example=jrc-table");
  await app.go("#/forecast");
  await app.open(file("drive.csv", DRIVE));
  await app.go("#/report");
  await app.fill({ Client: "Water board" });
  for (const section of ["Surface", "Shear strength", "Exploration", "Explanation"]) await app.field(section).click();
  await expect(page.locator(".report h3")).toHaveText([
    "1 Project",
    "2 Profiles: J1",
    "3 Profiles: J2",
    "4 Profiles: Bedding",
    "5 Design values",
    "6 Study",
    "7 Exploration",
    "8 Explanation",
    "9 Forecast",
  ]);
  await expect(page.locator(".report")).toContainText(
    /Water board.*Rockbench \d.*study 1.*drive\.csv.*Tatone.*68\.8 days/s,
  );
  await page.emulateMedia({ media: "print" });
  await page.setViewportSize({ width: Math.round((182 / 25.4) * 96), height: 1000 });
  const overhangs = (nodes) =>
    nodes
      .filter((node) => node.getBoundingClientRect().right > innerWidth + 1)
      .map((node) => node.textContent.slice(0, 40));
  expect(await page.locator(".report table, .report svg").evaluateAll(overhangs)).toEqual([]);
});
