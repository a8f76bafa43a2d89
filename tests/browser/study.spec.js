import { csv, expect, file, log, near, shared, test, wave } from "./support/app.js";

const byName = (rows, column) => Object.fromEntries(rows.map((row) => [row.Model, row[column]]));

test("Queens gives the six optima for ten seeds, and the same with one worker as with three", async ({ app }) => {
  await app.go("?workers=1#/study");
  await app.open(shared("queens-tbm/queens.xlsx"));
  const alone = await app.table("Model comparison");
  expect(alone.find((row) => row.Remark === "Recommended")["Held-out R²"]).toBeGreaterThanOrEqual(0.6);
  await expect(app.main()).toContainText("Training scores do not hold on unseen rows");
  await expect(app.main()).toContainText(/ROP = 0\.731\d+ \+ 0\.038\d+ × BI/);
  await app.go("?workers=3#/study");
  await app.open(shared("queens-tbm/queens.xlsx"));
  expect(await app.table("Model comparison")).toEqual(alone);
  for (const name of [
    "HELIOS-Stack",
    "MLP",
    "Leaf-wise boosting",
    "Level-wise boosting",
    "Bagged trees",
    "Random forest",
    "SVR",
  ])
    await app.field(name).click();
  for (let seed = 11; seed <= 20; seed++) {
    await app.fill({ Seed: seed });
    const training = byName(await app.table("Model comparison"), "Training R²");
    near(
      [1, 2, 3, 4, 5, 6].map((k) => training[`M${k}`]),
      [0.62042, 0.62946, 0.65789, 0.66742, 0.67008, 0.68613],
      0.0005,
    );
    expect(training.MLP).toBeUndefined();
  }
});

test("Queens is explored and explained as the paper has it", async ({ app }) => {
  await app.go("#/study/explore");
  await app.open(shared("queens-tbm/queens.csv"));
  near(await app.column("Grey correlation", "Grade"), [0.73047, 0.71197, 0.707, 0.70055, 0.60914], 0.00001);
  await app.fill({ "Grey coefficient ρ": 0.2 });
  expect((await app.column("Grey correlation", "Grade"))[0]).toBeLessThan(0.7);
  await app.go("#/study/explain");
  await app.pick("Model", "M6");
  const ranked = await app.table("Variable importance");
  const inputs = [/BI|PSI/, /UCS/, /alpha|α/i, /DPW/, /BTS/];
  const shares = (method) => inputs.map((input) => ranked.find((row) => input.test(row.Input))[method]);
  near(shares("Elasticity"), [46.3, 28.42, 8.86, 10.28, 6.14], 0.02);
  near(shares("PDP"), [38.85, 13.21, 28.52, 16.82, 2.6], 0.5);
  await app.tab("Noise");
  near(await app.column("Elasticity under noise", "BI"), [46.24, 46.24, 46.27, 46.3], 0.3);
});

test("the JRC example is ranked, classed, and its stack explained", async ({ app }) => {
  await app.go("");
  await app.click("Example JRC table");
  await expect(app.main()).toContainText("prove nothing about rock");
  await app.tab("Equations by statistic");
  await app.unfold("Equations ranked within each statistic");
  expect(await app.table("Equations ranked within each statistic")).toHaveLength(12);
  await app.go("#/study/models");
  await app.tab("The stack");
  near([(await app.column("Weights of the stack", "Weight")).reduce((a, b) => a + b)], [1], 0.003);
  await app.unfold("More columns");
  await app.click("Add all");
  expect(Object.keys((await app.table("Model comparison"))[0])).toEqual(
    expect.arrayContaining(["MAPE", "Willmott's d", "SD of RMSE", "Bias"]),
  );
  await app.tab("Learning curve");
  await expect(app.chart("Learning curve")).toBeVisible();
  await app.go("#/study/explore");
  await app.fill({ Classes: 3 });
  const ranges = await app.table("Ranges of each class");
  expect(ranges[0]["Class 1"] + ranges[0]["Class 2"] + ranges[0]["Class 3"]).toBe(112);
  await app.fill({ Z2: 0.25 });
  expect(await app.table("Class of the typed row")).toHaveLength(1);
  await app.go("#/study/explain");
  await app.pick("Model", "HELIOS-Stack");
  await expect(app.main()).toContainText("are collinear");
  await app.fill({ "Row of the file": 9 });
  const [, predicted, baseline] = (await app.main().innerText()).match(
    /predicts (\S+) for row 9, against a baseline of ([\d.]*\d)/,
  );
  near(
    [(await app.column("Explanation of row 9", "Shapley value")).reduce((a, b) => a + b)],
    [predicted - baseline],
    0.005,
  );
  await app.tick("Explain a typed row");
  expect((await app.column("Explanation of the typed row", "Value"))[0]).toBe(0.25);
  await app.tab("Over all rows");
  expect(await app.table("LIME summed over rows")).toHaveLength(8);
  await app.tab("All models");
  expect(await app.table("Importance across models and methods")).toHaveLength(36);
  await app.tab("Standardising");
  const svr = (await app.table("Learners with standardising off and on")).filter((row) => row.Learner === "SVR");
  expect(svr[0]["R²"]).not.toBe(svr[1]["R²"]);
  const refitted = (await app.table("Learners with standardising off and on")).findLast((row) => row.Learner === "MLP");
  await app.go("#/study");
  near([refitted["R²"]], [byName(await app.table("Model comparison"), "Held-out R²").MLP], 1e-4);
});

test("validation, tuning and paper settings take effect", async ({ app }) => {
  await app.go("#/study/models");
  await app.open(file("log.csv", log(40)));
  await expect(app.main()).toContainText("5 blocks of chainage");
  await app.pick("Validation", "Shuffled folds");
  await app.fill({ Folds: 3, Repeats: 2 });
  await expect(app.main()).toContainText("3 shuffled folds, repeated 2 times");
  for (const [tuning, trials] of [
    ["Grid search", 9],
    ["TPE", 20],
  ]) {
    await app.pick("Tuning", tuning);
    await app.tab("Tuning trials");
    expect((await app.column("Tuning trials", "Learner")).filter((name) => name === "SVR")).toHaveLength(trials);
  }
  await app.tick("Paper settings");
  await expect(app.main()).toContainText("stratified 80/20");
  await app.tab("The stack");
  await expect(app.main()).toContainText("Combiner in use: Booster");
});

test("a JRC table without its interval is asked for it", async ({ app }) => {
  await app.go("#/study");
  await app.open(
    file(
      "jrc.csv",
      csv("Z₂,JRC", 30, (i) => [0.1 + i / 100, 51.85 * (0.1 + i / 100) ** 0.6 - 10.37 + Number(wave(i * i))]),
    ),
  );
  expect(await app.figure("Recommended model")).not.toContain("Tatone");
  await app.fill({ "Sampling interval": 0.5 });
  expect(await app.figure("Recommended model")).toContain("Tatone");
});

test("a typed formula joins the comparison and the race", async ({ app, context, page }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.go("#/study/fitting");
  await app.open(
    file(
      "t.csv",
      csv("depth,load", 30, (i) => [i + 1, 2 + 3 * (i + 1) ** 0.5 + wave(i * i) / 10]),
    ),
  );
  await app.fill({ Formula: "a + b*dpeth^c" });
  await app.click("Add to the study");
  await expect(app.alert()).toContainText("At character 7");
  await app.fill({ Formula: "a + b*depth^c" });
  await app.click("Add to the study");
  near((await app.column("Coefficients", "Value")).slice(0, 3), [2, 3, 0.5], 0.1);
  await app.click("Copy for a spreadsheet");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^=[\d.]+\+[\d.]+\*A2\^0\.\d+$/);
  await app.tab("Optimiser race");
  expect(await app.column("Optimiser race", "Algorithm")).toEqual(["DE", "PSO", "GWO", "HS", "SOS"]);
  await app.unfold("Bounds and starting values of Formula 1");
  await app.fill({ "c, highest": 0.4 });
  await expect(app.main()).toContainText("lies on the bound of c");
  await app.go("#/study");
  expect(await app.column("Model comparison", "Model")).toContain("Formula 1");
});

test("predictions come with intervals and flags, for typed rows and tables", async ({ app }) => {
  await app.go("#/study");
  await app.open(file("log.csv", log(40)));
  await app.go("#/study/predict");
  await app.fill({ BI: 40, UCS: 150, α: 45, DPW: 1, BTS: 9 });
  await app.open(file("rows.csv", "BTS,DPW (cm),alfa,UCS,PSI\n9,100,45,150,40\n9,100,45,260,40\n9,100,45,,40\n"));
  const [typed, same, outside, missing] = await app.table("Predictions");
  expect(same).toEqual({ ...typed, Row: 2 });
  expect(typed.Lower < typed.Prediction && typed.Prediction < typed.Upper).toBe(true);
  expect(outside.Flags).toContain("UCS 260 is outside");
  expect([missing.Prediction, missing.Flags]).toEqual(["–", "No prediction: UCS is missing"]);
});

test("long results are shared among workers, and are not calculated twice", async ({ app, page }) => {
  await app.watchJobs();
  const posted = () => page.evaluate(() => window.jobs.splice(0).filter((name) => /Part/.test(name)));
  await app.go("?workers=1#/study/explain");
  await app.open(file("log.csv", log(30)));
  await app.tab("Over all rows");
  const alone = await app.table("LIME summed over rows");
  expect(await posted()).not.toContain("ShareOfPart");
  await app.go("?workers=3#/study/explain");
  await app.tab("Over all rows");
  expect(await app.table("LIME summed over rows")).toEqual(alone);
  expect(await posted()).toContain("ShareOfPart");
  await app.go("?workers=3#/projects");
  await app.go("?workers=3#/study/explain");
  expect(await app.table("LIME summed over rows")).toEqual(alone);
  expect(await posted()).toEqual([]);
});
