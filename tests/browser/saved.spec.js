// What the first release saved, in a file, in the browser's storage and in a link. And projects with several studies.
import { DRIVE, expect, file, log, near, test } from "./support/app.js";
import { FOLDER, SHOWN, store } from "./support/first-release.js";

const storedRecord = (page) =>
  page.evaluate(async () => {
    const answer = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await answer(indexedDB.open("rockbench", 1));
    return answer(database.transaction("projects").objectStore("projects").get("old"));
  });

async function expectAsShown(app) {
  await app.go("#/study/predict");
  for (const [model, value] of Object.entries(SHOWN.site.models)) {
    await app.pick("Model", model);
    near(await app.column("Predictions", "Prediction"), [value], 1e-4);
  }
  await app.go("#/forecast");
  near(
    await app.column("Forecast by section", "ROP"),
    SHOWN.site.forecast.map(([rate]) => rate),
    1e-4,
  );
  await app.go("#/profiles");
  near(await app.column("Profile results", "JRC"), SHOWN.site.profiles, 0.005);
  expect(await app.page.evaluate(() => window.jobs)).not.toContain("FitSplits");
}

test("a file of format 1 opens whole, with no refit", async ({ app }) => {
  await app.watchJobs();
  await app.go("#/projects");
  await app.open(`${FOLDER}/site.rockbench`);
  await expectAsShown(app);
});

test("a stored project of format 1 opens whole, and again once it is saved anew", async ({ app, page }) => {
  await app.watchJobs();
  await app.go("#/projects");
  await store(page);
  await app.reload();
  await expectAsShown(app);
  expect((await storedRecord(page)).format).toBe(2);
  await app.reload();
  await expectAsShown(app);
});

test("a stored project of a newer format is refused and left untouched", async ({ app, page }) => {
  await app.go("#/projects");
  const record = await store(page, { format: 99 });
  await app.reload();
  await expect(app.alert()).toContainText("newer Rockbench");
  await app.fill({ "Name of the open project": "Other" });
  expect(await storedRecord(page)).toEqual(record);
});

test("a link of format 1 keeps its settings, and so does the link that is copied from it", async ({ app }) => {
  const settings = {
    study: { settings: { seed: 7, left_out: ["Stack", "Mlp", "Svr"] }, model: "M3" },
    forecast: {
      settings: { model: "M2", simulation: { utilisation_percent: 30 } },
      rock: [null, 160, null, null, null],
    },
  };
  let address = `#/forecast?example=tunnel-log&example=drive&settings=${encodeURIComponent(JSON.stringify(settings))}`;
  const durations = [];
  for (const _ of ["old", "copied"]) {
    await app.go(address);
    await expect(app.field("Model")).toHaveValue("M2");
    await expect(app.field("Utilisation")).toHaveValue("30");
    await app.tab("Try one rock");
    await expect(app.field("UCS (MPa)")).toHaveValue("160");
    durations.push(await app.figure("P50"));
    await app.click("Copy link");
    address = new URL(await app.field("Link to this page").inputValue()).hash;
    await app.go("#/study/models");
    await expect(app.field("Model")).toHaveValue("M3");
  }
  expect(address).toContain("format=2");
  expect(durations[1]).toBe(durations[0]);
});

test("a second table is a second study, and the forecast keeps its own", async ({ app, page }) => {
  await app.go("#/study");
  await app.open(file("log.csv", log(40)));
  const ranking = await app.table("Model comparison");
  await app.go("#/forecast");
  await app.open(file("drive.csv", DRIVE));
  const duration = await app.figure("P50");
  await expect(app.main()).toContainText("is fitted to log.csv");

  await app.go("#/study");
  await app.click("Example: JRC table");
  await app.fill({ "Name of the study": "Joints" });
  await app.reload();
  await expect(app.field("Open study").locator("option")).toHaveText(["log.csv", "Joints"]);
  await app.go("#/forecast");
  expect(await app.figure("P50")).toBe(duration);
  await app.go("#/report");
  await expect(page.locator(".report h3")).toContainText(["Study: log.csv", "Study: Joints"]);

  await app.go("#/study");
  await app.pick("Open study", "log.csv");
  expect(await app.table("Model comparison")).toEqual(ranking);
  await app.click("Remove");
  await expect(app.field("Open study")).toHaveCount(0);
  await app.click("Undo");
  await expect(app.field("Open study")).toHaveValue("log.csv");
  expect(await app.table("Model comparison")).toEqual(ranking);
});

test("removing a formula leaves the chosen one chosen", async ({ app }) => {
  await app.go("#/study");
  await app.open(file("log.csv", log(30)));
  await app.go("#/study/fitting");
  for (const formula of ["a + b*UCS", "a + b*BI"]) {
    await app.fill({ Formula: formula });
    await app.click("Add to the study");
  }
  await app.go("#/study/predict");
  await app.pick("Model", "Formula 2");
  const predicted = await app.table("Predictions");
  await app.go("#/study/fitting");
  await app.click("Remove the formula");
  await app.go("#/study/predict");
  await expect(app.field("Model")).toHaveValue("Formula 2");
  expect(await app.table("Predictions")).toEqual(predicted);
});

test("a study that cannot be fitted keeps its error to itself, and a link names what it leaves out", async ({
  app,
  page,
}) => {
  await app.go("#/study");
  await app.open(file("a.csv", log(30)));
  await app.fill({ Folds: 1 });
  await app.open(file("b.csv", log(32)));
  await app.fill({ Folds: 3 });
  expect((await app.table("Model comparison")).length).toBeGreaterThan(10);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await app.click("Copy link");
  await expect(page.locator("footer")).toContainText(/other studies.*a\.csv/);
  await app.pick("Open study", "a.csv");
  await expect(app.alert()).toContainText("number of folds");
});
