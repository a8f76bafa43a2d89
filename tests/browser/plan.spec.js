// Files as people bring them: the plan, the questions, and the shared cases with their right values.
import { csv, DRIVE, expect, file, log, near, PROFILES, sharedCase, test, wave } from "./support/app.js";

const open = async (app, route, name) => {
  await app.go(`#/${route}`);
  await app.open(sharedCase(`files/${name}`));
};
const jrcs = (app) => app.column("Profile results", "JRC");
const number = async (app, label) => Number.parseFloat(await app.figure(label));
const spacing = async (app, text) => {
  await app.fill({ "Spacing (mm)": text });
  await app.click("Use this spacing");
};
const score = async (app, model, heading) =>
  (await app.table("Model comparison")).find((row) => row.Model === model)[heading];
const plan = async (app) => {
  const selects = await app.page.getByLabel(/^Role of /).all();
  const entry = async (select) => [(await select.getAttribute("aria-label")).slice(8), await select.inputValue()];
  return Object.fromEntries(await Promise.all(selects.map(entry)));
};

test("the shared profiles give their JRC, some through a question", async ({ app }) => {
  for (const name of ["profile-flag-column.csv", "profile-intensity.csv", "profile-unheaded-xyz.txt"]) {
    await open(app, "profiles", name);
    near(await jrcs(app), [8.6], 0.05);
  }
  for (const [name, unit, jrc] of [
    ["profile-mixed-units.txt", "µm", 8.6],
    ["profile-tenths-of-mm.csv", "0.1 mm", 12.2],
    ["profile-shift-jis.csv", "µm", 12.2],
  ]) {
    await open(app, "profiles", name);
    await expect(app.alert()).toContainText("Which unit");
    await app.click(unit);
    near(await jrcs(app), [jrc], 0.05);
  }
  await open(app, "profiles", "profiles-north-south.csv");
  expect(await app.figure("Mean JRC of 2 profiles")).toBe("15.0");
  await open(app, "profiles", "combs-first-rough.csv");
  await spacing(app, "1 mm");
  near(await jrcs(app), [15.1, 1.0, 11.2], 0.06);
  await open(app, "profiles", "combs-numbered.csv");
  await spacing(app, 1);
  expect(await app.figure("Mean JRC of 3 profiles")).toBe("15.2");
  await open(app, "profiles", "profile-uncalculated.xlsx");
  await expect(app.alert()).toContainText("is 0, because its formulas were never calculated");
});

test("the shared shear tests give a JRC of 10", async ({ app }) => {
  await app.go("#/strength");
  await app.fill({ JCS: 100, "Residual friction angle": 30 });
  for (const [name, tests] of [
    ["tests-merged.xlsx", 9],
    ["tests-hidden-row.xlsx", 9],
    ["tests-far-format.xlsx", 9],
    ["tests-whole-curves.csv", 4],
    ["tests-phi-column.csv", 4],
    ["tests-three-header-rows.csv", 4],
  ]) {
    await open(app, "strength", name);
    near(await app.column("Shear tests", "JRC"), Array(tests).fill(10), 0.05);
    expect(await app.figure("Fitted JRC")).toBe("10.0");
  }
  await open(app, "strength", "tests-hidden-sheet.xlsx");
  await expect(app.alert()).toContainText("Open the file in a spreadsheet program");
});

test("the shared scans read with no question", async ({ app }) => {
  for (const [name, jrc] of [
    ["scan-unit-in-comment.txt", 7.0],
    ["scan-field-name.ply", 10.3],
    ["scan-nan-field.ply", 10.3],
  ]) {
    await open(app, "surfaces", name);
    near([await number(app, "JRC over all directions")], [jrc], 0.3);
  }
  for (const name of ["scan-cr-header.ply", "scan-esri-grid.asc"]) {
    await open(app, "surfaces", name);
    await expect(app.main()).toContainText(name);
    await expect(app.page.getByRole("alert")).toHaveCount(0);
  }
  const rows = await app.table("Directional roughness");
  const roughest = rows.toSorted((a, b) => b["θ*max/(C+1)"] - a["θ*max/(C+1)"])[0];
  near([roughest.Direction % 180], [45], 15);
});

test("the shared studies have the right target, inputs, rows and folds", async ({ app }) => {
  await open(app, "study", "study-merged-specimen.xlsx");
  await expect(app.main()).toContainText("folds by Specimen");
  expect(await score(app, "Random forest", "Held-out R²")).toBeLessThan(0);
  await open(app, "study", "study-type-rows.csv");
  near([await score(app, "Linear regression", "Training R²")], [0.8958], 0.0006);
  for (const [name, said] of [
    ["study-torque-column.csv", "T-m, F-m as Input; ROP in m/h; Chainage in m"],
    ["study-mm-per-rev.csv", "PR as Target in mm/rev"],
    ["study-poisson.csv", "PR as Input; E as Target"],
    ["study-numbered-header.csv", "30 rows"],
    ["study-inf-cell.csv", "row 9 (Ratio)"],
    ["stray-cell-no-dimension.xlsx", "Cells far from the table were left out"],
  ]) {
    await open(app, "study", name);
    await expect(app.main()).toContainText(said);
  }
  await open(app, "study", "stray-cells.xlsx");
  await app.click("S2");
  await expect(app.main()).toContainText("stray-cells.xlsx, 30 rows");
  await open(app, "study", "study-sparse-columns.csv");
  await app.click("Leave out Lime, Cement");
  await expect(app.main()).toContainText("Columns not used: Lime, Cement");
  await open(app, "study", "study-two-tensile.csv");
  await app.go("#/study/predict");
  await app.pick("Model", "Linear regression");
  await app.open(file("rows.csv", "Density,Tensile strength (MPa),BTS (MPa)\n2.5,6,11\n"));
  near(await app.column("Predictions", "Prediction"), [3.296], 0.01);
});

test("the plan stands over the first rows, and a change of one column changes no other", async ({ app, page }) => {
  const extended = log(20)
    .trim()
    .split("\n")
    .map((line, i) => `${line},${i ? 7 * line.split(",")[6] : "Advance"}`);
  await app.go("#/study");
  await app.open(file("log.csv", `Drive 2\n${extended.join("\n")}`));
  await expect(app.main()).toContainText("Columns not used: Advance");
  await app.click("Columns");
  const before = await plan(app);
  expect(before).toMatchObject({ Alpha: "α", ROP: "ROP", Advance: "Not used" });
  await expect(app.field("Headings")).toHaveValue(/^Row 2: Chainage, BI/);
  await expect(page.locator(".plan")).toContainText("Sure, by its name; unit assumed");
  await app.field("Role of BTS").focus();
  await app.pick("Role of BTS", "Not used");
  expect(await plan(app)).toEqual({ ...before, BTS: "Not used" });
  await expect(app.field("Role of BTS")).toBeFocused();
  await app.pick("Role of BTS", "Input");
  await app.pick("Role of UCS", "Target");
  await app.pick("Role of ROP", "Target");
  expect(await plan(app)).toEqual(before);
  expect(await app.column("Model comparison", "Model")).toContain("M6");
  await app.pick("Data start at", { index: 3 });
  await expect(app.main()).toContainText("log.csv, 17 rows");
  await app.reload();
  await expect(app.main()).toContainText("log.csv, 17 rows");
});

test("the pin spacing can be typed with its unit, and changed later", async ({ app }) => {
  await app.go("#/profiles");
  await app.open(file("p.csv", PROFILES));
  const [atHalf] = await jrcs(app);
  await app.open(file("comb.csv", `A,${Array.from({ length: 201 }, (_, i) => wave(i))}\n`));
  await spacing(app, "wide");
  await expect(app.main()).toContainText("Type a number above 0");
  await spacing(app, "1 mm");
  expect((await jrcs(app))[0]).toBeLessThan(atHalf - 1);
  await spacing(app, "500 µm");
  expect(await jrcs(app)).toEqual([atHalf]);
});

test("a tunnel log on Profiles is offered to Study, and the profiles stay", async ({ app, page }) => {
  await app.go("#/profiles");
  await app.open(file("p.csv", PROFILES));
  await app.open(file("log.csv", log(20)));
  await app.click("Open it on Study");
  await expect(page.locator("h1")).toContainText("Study");
  expect(await app.column("Model comparison", "Model")).toContain("M6");
  await app.go("#/profiles");
  expect(await app.column("Profile results", "Profile")).toEqual(["A", "B"]);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("labels are typed and pasted beside the profiles, and a newer copy keeps them", async ({ app }) => {
  const measured = () => app.column("Profile results", "Measured JRC");
  await app.go("#/profiles");
  await app.open(file("cut.csv", PROFILES));
  await app.tab("Measured JRC");
  await app.give("paste", "B\t7\nC\t8\n", ".labels input >> nth=0");
  await expect(app.alert()).toContainText("no profile is named C");
  await app.give("paste", "4\n9\n", ".labels input >> nth=0");
  await app.fill({ "Measured JRC of A": "12,5" });
  await app.reload();
  expect(await measured()).toEqual([12.5, 9]);
  await app.tick("Level by rotating");
  await app.open(file("cut (1).csv", PROFILES.replace("A,B", "C,B")));
  await expect(app.main()).toContainText("No longer applies: the measured JRC of A");
  expect(await measured()).toEqual(["–", 9]);
  await expect(app.field("Level by rotating")).not.toBeChecked();
  await app.open(file("quarry.csv", PROFILES));
  await expect(app.field("Level by rotating")).toBeChecked();
  await app.go("#/strength");
  const tests = (name) => file(`${name}.csv`, `Specimen,Normal stress,Shear stress,JCS,φr\n${name},1,1.1918,100,30\n`);
  await app.open(tests("Z"));
  await app.click("Label profiles with these values");
  await expect(app.alert()).toContainText("No profile was labelled");
  await app.open(tests("B"));
  await app.click("Label profiles with these values");
  await expect(app.main()).toContainText("Labelled 1 profile");
  expect(await measured()).toEqual(["–", 10]);
});

test("a newer copy of a study's table keeps its target, and Predict keeps its units", async ({ app }) => {
  const table = (header, order) =>
    csv(header, 30, (i) => {
      const [age, thrust] = [3 + ((i * 7) % 25), 5 + ((i * 3) % 11)];
      return order({ age, thrust, y: age + 2 * thrust });
    });
  await app.go("#/study");
  await app.open(
    file(
      "t.csv",
      table("y,Age (day),Thrust", ({ y, age, thrust }) => [y, age, thrust]),
    ),
  );
  await app.click("Columns");
  await app.pick("Role of y", "Target");
  await app.pick("Unit of Thrust", "kN");
  await app.open(
    file(
      "t.csv",
      table("Thrust,y,Age (day)", ({ y, age, thrust }) => [thrust, y, age]),
    ),
  );
  await expect(app.main()).toContainText("Kept from the earlier copy: the role of y, the unit of Thrust");
  expect(await plan(app)).toEqual({ Thrust: "Input", y: "Target", "Age (day)": "Input" });
  await app.go("#/study/predict");
  await app.open(file("rows.csv", "Chainage,Age (weeks),Thrust (MN)\n\n1+250,2,0.008\n"));
  expect(await app.table("Predictions")).toMatchObject([
    { Row: 3, Prediction: expect.closeTo(30, 9), Chainage: "1+250", Model: "Linear regression" },
  ]);
});

test("a section named Max stays in the editor, and each gap is confirmed by itself", async ({ app }) => {
  const names = ["Section", "A", "SD", "Max"];
  const named = DRIVE.trim()
    .split("\n")
    .map((line, i) => `${names[i]},${line}`);
  await app.go("#/forecast");
  await app.open(file("drive.csv", named.join("\n").replace("500,800", "520,800")));
  await app.click("It is not bored");
  expect(await app.column("Forecast by section", "Section")).toEqual(["A", "SD", "Max"]);
  await app.fill({ "To, row 4": 1900, "From, row 4": 1700 });
  await expect(app.alert()).toContainText("starts at 1700 m");
  await expect(app.alert()).not.toContainText("520");
  await app.click("It is not bored");
  expect(await app.column("Forecast by section", "Section")).toEqual(["A", "SD", "Max"]);
});
