// Inputs one step away from a clean file, each with its right value.
import { csv, DRIVE, expect, file, log, near, sharedCase, test, wave } from "./support/app.js";

const open = async (app, route, name) => {
  await app.go(`#/${route}`);
  await app.open(sharedCase(`numbers/${name}`));
};
const number = async (app, label) => Number.parseFloat(await app.figure(label));
const heldOut = async (app, model) =>
  (await app.table("Model comparison")).find((row) => row.Model === model)["Held-out R²"];

test("dropouts and unused vertices are left out, and two passes are named", async ({ app }) => {
  await open(app, "surfaces", "scan-dropouts.xyz");
  near([await number(app, "JRC over all directions")], [7.0], 0.3);
  await app.tab("Details of the scan");
  await app.unfold("Points left out");
  near(await app.column("Points left out", "x"), [6.5, 13.5], 0.05);
  await open(app, "surfaces", "scan-unused-vertices.obj");
  near([await number(app, "JRC over all directions")], [10.3], 0.1);
  await open(app, "surfaces", "scan-two-passes.csv");
  await expect(app.alert()).toContainText("two passes");
});

test("profiles of two spacings or of unequal lengths have one JRC", async ({ app }) => {
  await open(app, "profiles", "profile-two-spacings.csv");
  expect(await app.figure("JRC")).toBe("13.9");
  await open(app, "profiles", "profiles-unequal-lengths.csv");
  expect(await app.figure("Mean JRC of 2 profiles")).toBe("10.3");
  await app.click("Use for shear strength");
  await app.fill({ JCS: 100, "Residual friction angle": 30 });
  near([(await app.column("Joint parameters", "Laboratory"))[0]], [10.3], 0.05);
});

test("a shear test near JCS stays out of the fit", async ({ app }) => {
  await open(app, "strength", "tests-near-jcs.csv");
  // The other four give 9.6 to 10.0 each. With the flagged test in the fit, it would be 10.5.
  expect(await app.figure("Fitted JRC")).toBe("9.9");
  await expect(app.main()).toContainText("1 test flagged");
});

test("grades that repeat by chance are scored fairly, and a class leads its elasticities", async ({ app }) => {
  await open(app, "study", "study-integer-grades.csv");
  near([await heldOut(app, "Random forest")], [0.41], 0.03);
  await open(app, "study/explain", "study-rock-class.csv");
  await app.pick("Model", "Random forest");
  const rows = await app.table("Variable importance");
  expect(rows.find((row) => row.Input === "Rock class").Elasticity).toBeGreaterThan(50);
});

test("b1 is a parameter beside the column B1", async ({ app }) => {
  await open(app, "study/fitting", "study-columns-b1-b2.csv");
  await app.fill({ Formula: "b0 + b1*B1 + b2*B2 + b3*X" });
  await app.click("Add to the study");
  await expect(app.main()).toContainText("Inputs: B1, B2, X. Parameters: b0, b1, b2, b3.");
  await app.go("#/study");
  near([await heldOut(app, "Formula 1")], [0.99], 0.01);
});

test("a near miss is asked about, and a formula that fails says why beside itself", async ({ app }) => {
  await app.go("#/study/fitting");
  await app.open(
    file(
      "t.csv",
      csv("H,load", 30, (i) => [i + 2, 2 + 3 * i + Number(wave(i * i)) * 9]),
    ),
  );
  const add = async (text) => {
    await app.fill({ Formula: text });
    await app.click("Add to the study");
  };
  await add("H = a*H");
  await expect(app.alert()).toContainText("this study predicts load");
  await add("a + b*h");
  await expect(app.alert()).toContainText("Is h the column H");
  await app.click("The column H");
  await expect(app.main()).toContainText("Inputs: H. Parameters: a, b.");
  await add("h");
  await app.click("A parameter");
  await expect(app.main()).toContainText("Inputs: none. Parameters: h.");
  await add("a*ln(-H)");
  await expect(app.alert()).toContainText("Formula 3 could not be fitted");
  await add("a*b*H");
  await expect(app.main()).toContainText("Formula 4: the data cannot tell a, b apart");
});

test("stray points, spikes and an implausible JRC can be put back", async ({ app }) => {
  const height = (i) => Number(wave(i % 60)) + Number(wave(Math.floor(i / 60)));
  await app.go("#/surfaces");
  await app.open(
    file(
      "scan.csv",
      csv("x,y,z", 3600, (i) => [(i % 60) / 2, Math.floor(i / 60) / 2, height(i) + (i === 1830 ? 5 : 0)]),
    ),
  );
  const clean = await number(app, "JRC over all directions");
  await expect(app.main()).toContainText("1 point left out");
  await app.click("Flat map");
  await app.chart("Height above").getByRole("button", { name: "Data" }).click();
  expect((await app.table("Data of the chart: Height above the best-fit plane"))[0].Series).toBe("Left out");
  await app.tick("Put stray points back");
  expect(await number(app, "JRC over all directions")).toBeGreaterThan(clean + 3);

  await app.go("#/profiles");
  await app.open(
    file(
      "p.csv",
      csv("x (mm),A,B", 201, (i) => [i / 2, Number(wave(i)) + (i === 80 ? 3 : 0), 9 * wave(i)]),
    ),
  );
  const alone = await number(app, "JRC");
  await expect(app.main()).toContainText("Left out of the mean JRC and the shear strength: B");
  await app.tick("Put spikes back");
  expect(await number(app, "JRC")).toBeGreaterThan(alone + 5);
  await app.tick("Count implausible JRC values");
  expect(await number(app, "Mean JRC of 2 profiles")).toBeGreaterThan(30);
});

test("a chosen model has no stand-in while its study is fitted again", async ({ app, page }) => {
  await app.watchJobs();
  await app.go("#/study");
  await app.open(file("log.csv", log(40)));
  await app.go("#/forecast");
  await app.open(file("drive.csv", DRIVE));
  await app.pick("Model", "Random forest");
  await app.go("#/study");
  await page.evaluate(() => {
    window.held = "PlanStudy";
  });
  await app.field("Seed").fill("2");
  await page.waitForFunction(() => window.release);
  await page.evaluate(() => {
    window.held = undefined;
  });
  await app.click("Cancel");
  await app.go("#/forecast");
  await expect(app.alert()).toContainText("no forecast until the study");
  await expect(app.field("Model")).toHaveValue("Random forest");
  await app.click("Go on fitting");
  await expect(app.main()).toContainText("Random forest is fitted to log.csv");
});
