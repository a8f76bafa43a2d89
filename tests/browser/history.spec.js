// Undo and Redo, and the ways in which ordinary use must not lose work.
import { csv, DRIVE, expect, file, log, PROFILES, test } from "./support/app.js";
import { random } from "./support/site.js";

const TESTS = "Normal stress,Shear stress\n1,1.2\n2,2.1\n";
const ROCK = { "Normal stress": 1, JRC: 10, JCS: 100, "Residual friction angle": 30 };
const profileNames = (app) => app.column("Profile results", "Profile");
const isIdle = (app, name) => expect(app.button(name)).toHaveAttribute("aria-disabled", "true");

/** The open project as it is stored. */
const storedJson = (page) =>
  page.evaluate(async () => {
    const answer = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await answer(indexedDB.open("rockbench"));
    const [record] = await answer(database.transaction("projects").objectStore("projects").getAll());
    database.close();
    return record.json;
  });

test("what was typed since a file was replaced is undone step by step, and redone", async ({ app }) => {
  const rate = "Measured ROP (m/h), row 2";
  await app.go("#/forecast");
  await isIdle(app, "Undo");
  await app.open(file("first.csv", DRIVE));
  await app.open(file("second.csv", DRIVE.replace("800,1000", "800,1200")));
  await app.after(app.field(rate).pressSequentially("1.75"));
  await app.go("#/strength");
  await app.fill({ JCS: 80, "Block size": 2 });
  await app.click("Undo");
  await expect(app.field("Block size")).toHaveValue("");
  await expect(app.field("JCS")).toHaveValue("80");
  await app.click("Undo");
  await app.click("Undo");
  await expect(app.main()).toContainText("Undid a change on Forecast");
  await app.click("Go to Forecast");
  await expect(app.main()).not.toContainText("Undid");
  await expect(app.main()).toContainText("second.csv, 3 rows");
  await app.click("Undo");
  await expect(app.main()).toContainText("first.csv, 3 rows");
  for (let step = 0; step < 4; step++) await app.click("Redo");
  await isIdle(app, "Redo");
  await app.reload();
  await expect(app.field(rate)).toHaveValue("1.75");
  await app.go("#/strength");
  await expect(app.field("Block size")).toHaveValue("2");
});

test("a file that Undo brings back is stored again, even one that came from storage", async ({ app }) => {
  await app.go("#/profiles");
  await app.open(file("old.csv", PROFILES));
  await app.reload();
  await app.open(file("new.csv", PROFILES.replace("A,B", "C,D")));
  await app.click("Undo");
  await app.reload();
  expect(await profileNames(app)).toEqual(["A", "B"]);
});

test("the keys undo and redo, a field's typing at a time, and keep the focus in the field", async ({ app, page }) => {
  await app.go("#/strength");
  await app.field("JRC").pressSequentially("12,5");
  await app.field("JCS").pressSequentially("100");
  await app.pick("Roughness from", "A tilt test");
  await app.press("Control+z");
  await expect(app.field("JCS")).toHaveValue("100");
  for (const [keys, values] of [
    ["Control+z", ["12.5", ""]],
    ["Meta+z", ["", ""]],
    ["Control+Shift+Z", ["12.5", ""]],
    ["Control+y", ["12.5", "100"]],
    ["Control+z", ["12.5", ""]],
    ["Meta+Shift+Z", ["12.5", "100"]],
  ]) {
    await app.press(keys);
    expect([await app.field("JRC").inputValue(), await app.field("JCS").inputValue()], keys).toEqual(values);
  }
  await expect(app.field("JCS")).toBeFocused();

  await app.go("#/forecast");
  await app.open(file("drive.csv", DRIVE));
  const cell = app.field("To, row 4");
  await cell.press("End");
  await app.after(page.keyboard.type("00"));
  await app.press("Control+z");
  await expect(cell).toHaveValue("1000");
  await expect(cell).toBeFocused();
});

test("in text that is not in the project yet, the keys undo that text alone", async ({ app }) => {
  await app.go("#/study");
  await app.open(file("log.csv", log(20)));
  await app.go("#/study/fitting");
  await app.field("Formula").pressSequentially("a");
  await app.press("Control+z");
  await expect(app.field("Formula")).toHaveValue("");
  await app.go("#/strength");
  await app.field("JCS").pressSequentially("x");
  await app.press("Control+z");
  await expect(app.field("JCS")).toHaveValue("");
  await isIdle(app, "Redo");
});

test("after a dropped file nothing takes the focus or covers the page, and Space undoes nothing", async ({ app }) => {
  await app.go("#/profiles");
  await app.open(file("old.csv", PROFILES));
  await app.give("drop", PROFILES.replace("A,B", "C,D"));
  await app.press("Space");
  expect(await profileNames(app)).toEqual(["C", "D"]);
  await expect(app.page.locator(".dock > *")).toHaveCount(0);
  await expect(app.page.locator("button:focus")).toHaveCount(0);
});

test("a fit that finishes is no step, spares Redo, and outlasts Undo", async ({ app, page }) => {
  const fits = () => page.evaluate(() => window.jobs.filter((job) => job === "PlanStudy").length);
  await app.watchJobs();
  await app.go("#/study");
  await page.evaluate('window.held = "PlanStudy"');
  await app.choose(file("log.csv", log(20)));
  await page.waitForFunction(() => Boolean(window.release));
  await page.getByRole("link", { name: "Strength" }).click();
  await app.field("JRC").fill("5");
  await app.field("JCS").fill("80");
  await app.button("Undo").click();
  await app.after(page.evaluate("window.held = null; window.release()"));
  await app.click("Redo");
  await expect(app.field("JCS")).toHaveValue("80");
  for (const name of ["Undo", "Undo", "Undo", "Redo"]) await app.click(name);
  await expect(app.field("JRC")).toHaveValue("");
  await app.go("#/study");
  expect((await app.table("Model comparison")).length).toBeGreaterThan(5);
  expect(await fits()).toBe(1);
});

test("hundreds of random edits on the page are undone and redone to the same stored project", async ({ app, page }) => {
  const next = random(16);
  const any = (items) => items[Math.floor(next() * items.length)];
  const fields = ["JCS", "Residual friction angle", "Normal stress", "Block size"];
  await app.go("#/strength");
  await app.fill({ JRC: 5 });
  await app.reload();
  const first = await storedJson(page);
  for (let edit = 0; edit < 250; edit++) {
    const kind = next();
    if (kind < 0.05) await app.open(file(`${edit}.csv`, TESTS));
    else if (kind < 0.2) await app.field("Roughness from").selectOption(any(["Automatic", "A tilt test"]));
    else await app.field(any(fields)).fill(String(1 + Math.floor(next() * 50)));
  }
  await app.after();
  const last = await storedJson(page);
  expect(last).not.toBe(first);
  const exhaust = async (name, keys) => {
    let steps = 0;
    for (; (await app.button(name).getAttribute("aria-disabled")) === "false"; steps++) await page.keyboard.press(keys);
    await app.after();
    return steps;
  };
  const undone = await exhaust("Undo", "Control+z");
  expect(undone).toBeGreaterThan(100);
  expect(await storedJson(page)).toBe(first);
  expect(await exhaust("Redo", "Control+y")).toBe(undone);
  expect(await storedJson(page)).toBe(last);
});

test("a double click removes one formula, one study or one section", async ({ app, page }) => {
  const twice = (name) => app.after(app.button(name).dblclick({ delay: 80 }));
  await app.go("#/study");
  for (const name of ["a.csv", "b.csv", "c.csv"]) await app.open(file(name, log(20)));
  await twice("Remove");
  await expect(app.field("Open study").locator("option")).toHaveText(["a.csv", "b.csv"]);
  await app.go("#/study/fitting");
  for (const formula of ["a + b*UCS", "a + b*BI"]) {
    await app.fill({ Formula: formula });
    await app.click("Add to the study");
  }
  await twice("Remove the formula");
  await expect(page.getByRole("button", { name: "Remove the formula" })).toHaveCount(1);
  await app.go("#/forecast");
  await app.open(file("drive.csv", DRIVE));
  await twice("Delete");
  expect(await app.table("Forecast by section")).toHaveLength(2);
  await twice("Add a column");
  await expect(page.getByLabel("New column, row 2")).toHaveCount(2);
});

test("an example never takes the place of a file, on Home or on its page", async ({ app }) => {
  const back = "Back to “Untitled project”";
  const heights = csv("x (mm),y (mm),z (mm)", 900, (i) => [i % 30, Math.floor(i / 30), Math.sin(i) / 5]);
  for (const [page, text, example] of [
    ["profiles", PROFILES, "Example profiles"],
    ["surfaces", heights, "Example scan"],
    ["strength", TESTS, "Example shear tests"],
    ["forecast", DRIVE, "Example drive"],
  ]) {
    await app.go(`#/${page}`);
    await app.open(file("own.csv", text));
    for (const [from, button] of [
      ["", example],
      [page, "Example"],
    ]) {
      await app.go(`#/${from}`);
      await app.click(button);
      await expect(app.page.locator(".intake")).toContainText("Synthetic");
      await app.click(back);
      await expect(app.page.locator(".intake")).toContainText("own.csv");
    }
  }
  await app.click("Undo");
  await expect(app.main()).toContainText("Open a planned drive");
  expect(await app.projects()).toHaveLength(5);
});

test("the example log joins the user's, and opening it again keeps what was typed for it", async ({ app }) => {
  await app.go("#/study");
  await app.open(file("own.csv", log(20)));
  await app.go("#/");
  await app.click("Example tunnel log");
  await app.go("#/study/fitting");
  await app.fill({ Formula: "a + b*UCS" });
  await app.click("Add to the study");
  await app.pick("Open study", "own.csv");
  await app.go("#/");
  await app.click("Example tunnel log");
  await expect(app.field("Open study").locator("option")).toHaveText(["own.csv", "Synthetic tunnel log"]);
  expect(await app.column("Model comparison", "Model")).toContain("Formula 1");
});

for (const [form, labels] of [
  ["by name", "A\t8.5\nB\t12"],
  ["in order", "8.5\n12"],
]) {
  test(`sent sections are added, once, to profiles that are labelled ${form}`, async ({ app }) => {
    await app.go("#/surfaces?example=scan");
    await app.fill({ "Number of sections": 2 });
    await app.go("#/profiles");
    await app.open(file("own.csv", PROFILES));
    await app.tab("Measured JRC");
    await app.give("paste", labels, ".labels input >> nth=0");
    for (const direction of [0, 0, 90]) {
      await app.go("#/surfaces");
      await app.fill({ "Shear direction": direction });
      await app.click("Send to Profiles");
    }
    expect(await profileNames(app)).toEqual(["A", "B", "Section 1", "Section 2", "Section 1 (2)", "Section 2 (2)"]);
    expect((await app.column("Profile results", "Measured JRC")).slice(0, 3)).toEqual([8.5, 12, "–"]);
  });
}

test("the user's own values stay when the example leaves, even if they equal the example's", async ({ app }) => {
  await app.go("#/strength");
  await app.fill({ JCS: 90 });
  await app.click("Example");
  await app.open(file("own.csv", TESTS));
  await expect(app.field("JCS")).toHaveValue("90");

  await app.go("#/strength?example=shear-tests");
  await app.fill({ "Residual friction angle": 29 });
  await app.reload();
  await app.open(file("own.csv", TESTS));
  await expect(app.field("JCS")).toHaveValue("");
  await expect(app.field("Residual friction angle")).toHaveValue("29");
});

test("a field that is hidden or not in use does not block Strength", async ({ app, page }) => {
  await app.go("#/strength");
  await app.fill(ROCK);
  const strength = await app.figure("Peak shear strength");
  await app.pick("Roughness from", "A tilt test");
  await app.fill({ "Tilt angle": 95, "Upper block's thickness": 20, "Unit weight": 2600 });
  await expect(app.alert()).toContainText("thickness");
  await app.pick("Roughness from", "Automatic");
  await app.fill({ "Rebounds on the joint wall": 400 });
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await app.figure("Peak shear strength")).toBe(strength);
});

test("folds that the paper's settings hide do not block a study, and a wrong interval shows", async ({ app, page }) => {
  const settings = { studies: { items: { 1: { settings: { interval_mm: -1, folds: 1, repeats: 0 } } } } };
  await app.go(`#/study?example=tunnel-log&format=2&settings=${encodeURIComponent(JSON.stringify(settings))}`);
  await app.tick("Paper settings");
  await expect(app.alert()).toContainText("sampling interval");
  await app.fill({ "Sampling interval": "" });
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect((await app.table("Model comparison")).length).toBeGreaterThan(5);
});

test("settings that are out of sight cost only the result that needs them", async ({ app }) => {
  await app.go("#/profiles?example=profiles&example=jrc-table");
  await app.fill({ "Crop from": 900 });
  await app.tab("Visual comparison");
  await app.click("Keep the open profiles as references");
  await app.go("#/study/explore");
  await expect(app.main()).toContainText("The open profiles have no classes");
  await expect(app.main()).toContainText("BIC");
  await app.go("#/profiles");
  await app.fill({ "Crop from": "" });
  await expect(app.main()).toContainText(/Profile results.*Your references cannot be used/s);

  await app.go("#/forecast");
  await app.open(file("drive.csv", DRIVE));
  await app.fill({ Cutters: 0 });
  await app.tab("Cross-checks");
  await expect(app.alert()).toContainText("number of cutters");
  expect(await app.table("Forecast by section")).toHaveLength(3);
});

test("Undo first takes back a file that was refused, and not the one before it", async ({ app }) => {
  await app.go("#/forecast");
  await app.open(file("drive.csv", DRIVE));
  await app.open(file("notes.csv", "no numbers here"));
  await app.click("Undo");
  await expect(app.page.getByRole("alert")).toHaveCount(0);
  expect(await app.table("Forecast by section")).toHaveLength(3);
});
