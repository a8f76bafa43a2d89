// Joint sets and their design values.
import { readFileSync } from "node:fs";
import { csv, expect, file, near, shared, test } from "./support/app.js";

/** A sawtooth of 100 mm, whose Z2 gives this JRC by the headline equation. */
const sawtooth = (jrc) => (i) => [i / 2, (i % 2) * 0.5 * ((jrc + 10.37) / 51.85) ** (1 / 0.6)];

/** One long table, with a profile for each JRC of each set. */
function longTable(sets) {
  const profiles = Object.entries(sets).flatMap(([set, jrcs]) => jrcs.map((jrc, k) => [set, `P${k + 1}`, jrc]));
  return csv("Set,Profile,x (mm),y (mm)", 201 * profiles.length, (row) => {
    const [set, name, jrc] = profiles[Math.floor(row / 201)];
    return [set, name, ...sawtooth(jrc)(row % 201)];
  });
}

const CUT = { J1: [4, 5, 6], J2: [15, 16, 17], J3: [8, 9, 11, 12] };
const ROCK = { JCS: 100, "Residual friction angle": 30, "Normal stress": 0.5 };
const strength = async (app, label) => Number.parseFloat(await app.figure(label));

test("one long table of three sets gives the design table, which survives a reload and a file", async ({
  app,
  page,
}) => {
  await app.go("#/profiles");
  await app.open(file("cut.csv", longTable(CUT)));
  await expect(app.main()).toContainText("has filled J1, J2, J3");
  expect(await app.figure("Mean JRC of 3 profiles")).toBe("5.0");
  await app.follow("Strength");
  for (const set of ["J1", "J2", "J3"]) {
    await app.click(set);
    await expect(app.field("JCS")).toHaveValue("");
    await app.fill({ ...ROCK, Dip: 40, "Dip direction": 200, "Block size": set === "J2" ? "" : 1 });
  }
  await expect(app.field("JRC")).toHaveAttribute("placeholder", "10.0");
  near([(await strength(app, "Characteristic strength")) / 0.374], [1], 0.02);
  await app.follow("To the design values");
  const [, lacking] = await app.table("Design values");
  expect(lacking).toMatchObject({ Set: "J2", c: "–", φ: "–", Remark: "Needs the block size" });
  await app.click("J2");
  await app.fill({ "Block size": 2, "Partial factor on tan φ": 1.25, "Adopted φ": 31, Reason: "Back-analysis" });
  await app.pick("Stresses in", "kPa");
  await expect(app.field("Normal stress")).toHaveValue("500");
  const values = await app.table("Design values");
  near(
    values.map((set) => set.JRC),
    [5, 16, 10],
    0.05,
  );
  expect(values[1]).toMatchObject({ φ: 31, σn: 500, Remark: "Adopted φ: Back-analysis" });

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.click("Copy for Mohr-Coulomb");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^Set\tDip.*\nJ1\t40\t200\t.*\nJ2\t.*\t31\.0/,
  );
  await app.reload();
  expect(await app.table("Design values")).toEqual(values);
  await app.go("#/report");
  await expect(page.locator(".report")).toContainText("Adopted φ: Back-analysis");
  await app.go("#/projects");
  await app.open(await app.download(app.button("Download the project")));
  expect(await app.projects()).toHaveLength(2);
  await app.go("#/design");
  expect(await app.table("Design values")).toEqual(values);
});

test("rebounds, the cover and the assumed spreads give the worked checks", async ({ app }) => {
  await app.go("#/strength");
  await expect(app.field("Normal stress")).toHaveValue("");
  await app.fill({ JRC: 10, ...ROCK });
  near([await strength(app, "Peak shear strength")], [0.664], 0.001);
  near([(await strength(app, "Characteristic strength")) / 0.492], [1], 0.02);
  await expect(app.chart("Laboratory envelope")).toBeVisible();
  await expect(app.main()).not.toContainText("Characteristic c, φ");
  await expect(app.field("Spread of wall strength")).toHaveAttribute("placeholder", "25.0 assumed");
  await app.fill({ "Block size": 1 });
  near([await strength(app, "Peak shear strength")], [0.46], 0.001);
  near([(await strength(app, "Characteristic strength")) / 0.396], [1], 0.02);

  await app.fill({
    JCS: "",
    "Rebounds on the joint wall": "38, 42, 40, 36, 44, 35, 41, 39, 43, 37",
    "Unit weight": 26,
  });
  await expect(app.main()).toContainText("needs the hammer's direction");
  await app.pick("Hammer on the wall", "Horizontal");
  await expect(app.field("JCS")).toHaveAttribute("placeholder", "81.6");
  await app.pick("Stresses in", "kPa");
  await app.fill({ "Normal stress": "", "Or cover": 15, Dip: 40 });
  await expect(app.field("Normal stress")).toHaveAttribute("placeholder", "229");
});

test("profiles are added to a set, left out of it and moved to another", async ({ app, page }) => {
  const one = (name, jrc) => file(`${name}.csv`, csv("x (mm),y (mm)", 201, sawtooth(jrc)));
  const add = (files) => app.after(page.getByLabel("Add files").setInputFiles(files));
  await app.go("#/profiles");
  await app.open([one("a", 4), one("b", 6)]);
  await add(one("c", 14));
  expect(await app.figure("Mean JRC of 3 profiles")).toBe("8.0");
  await add(one("c", 14));
  await expect(app.alert()).toContainText("in this set already");
  await app.tab("Members");
  await app.tick("a");
  expect(await app.figure("Mean JRC of 2 profiles")).toBe("10.0");
  await app.pick("Move c", "A new set");
  await app.click("Set 2");
  await app.fill({ "Set name": "Bedding" });
  await app.go("#/design");
  near(await app.column("Design values", "JRC"), [6, 14], 0.05);
  await app.click("Remove the set");
  expect(await app.column("Design values", "Set")).toEqual(["Set 1"]);
  await app.click("Undo");
  expect(await app.column("Design values", "Set")).toEqual(["Set 1", "Bedding"]);
});

test("the sections of two scans count alike", async ({ app }) => {
  const scan = (name, jrc) =>
    file(
      name,
      csv("x (mm),y (mm),z (mm)", 201 * 41, (i) => {
        const [x, z] = sawtooth(jrc)(i % 201);
        return [x, Math.floor(i / 201) / 2, z];
      }),
    );
  await app.go("#/surfaces");
  await app.open(scan("east.csv", 6));
  await app.click("Add another scan to this set");
  await app.open(scan("west.csv", 12));
  await app.pick("Scan of this set", "east.csv");
  near([await strength(app, "Mean JRC of 12 sections")], [6], 0.2);
  await app.go("#/design");
  near(await app.column("Design values", "JRC"), [9], 0.2);
});

test("stages on the GeomInt specimen leave only the first in the fit, unless another is ticked", async ({ app }) => {
  const tests = readFileSync(shared("geomint-joint/shear-tests.csv"), "utf8").replace("stage", "Test");
  await app.go("#/strength");
  await app.open(file("tests.csv", tests));
  await app.fill({ JCS: 120, "Residual friction angle": 30 });
  expect(await app.column("Shear tests", "In the fit")).toEqual(Array(4).fill("Yes"));
  await app.tab("Choose tests");
  await app.tick("The tests of a table are stages on one specimen");
  expect(await app.column("Shear tests", "In the fit")).toEqual(["Yes", ...Array(3).fill("No, a later stage")]);
  await app.pick("Roughness from", "The shear tests");
  await expect(app.field("JRC")).toHaveAttribute("placeholder", "18.8");
  await app.tick("2");
  expect(await strength(app, "Fitted JRC")).toBeLessThan(16);
});

test("a link carries every set of the example, as it was changed", async ({ app }) => {
  await app.go("#/design");
  await app.click("Example");
  await app.click("Bedding");
  await app.fill({ "Block size": 5 });
  await app.click("J1");
  await app.click("Remove the set");
  await app.click("Add a set");
  const values = await app.table("Design values");
  expect(values.map((set) => set.Set)).toEqual(["J2", "Bedding", "Set 4"]);
  await app.click("Copy link");
  await app.go(new URL(await app.field("Link to this page").inputValue()).hash);
  expect(await app.table("Design values")).toEqual(values);
  expect(await app.projects()).toHaveLength(2);
});
