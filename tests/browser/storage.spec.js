// What the browser and other tabs can do to the storage, and what the page then says and does.
import AxeBuilder from "@axe-core/playwright";
import { chromium } from "@playwright/test";
import { unzipSync } from "fflate";
import { App, test as base, expect, file, log, PROFILES } from "./support/app.js";
import { launchOptions } from "./support/site.js";

const NAME = "Name of the open project";
const header = (app) => app.page.locator("header");
const footer = (app) => app.page.locator("footer");

const test = base.extend({
  // Starts a browser that keeps its storage on disk, as a user's does. Starting it again is a restart.
  start: async ({ site }, use, info) => {
    let context;
    const apps = [];
    await use(async () => {
      await context?.close();
      context = await chromium.launchPersistentContext(info.outputPath("profile"), launchOptions);
      apps.push(new App(await context.newPage(), site));
      return apps.at(-1);
    });
    await context?.close();
    expect(apps.flatMap((app) => app.faults)).toEqual([]);
  },
});

/** Makes a project of each name. The last stays open. */
async function makeProjects(app, names) {
  await app.go("#/projects");
  for (const name of names) {
    await app.click("New project");
    await app.fill({ [NAME]: name });
  }
}

/** Sends a command about the site's storage to the browser. */
async function command(app, name, options) {
  const devtools = await app.page.context().newCDPSession(app.page);
  await devtools.send(name, { origin: new URL(app.site.url).origin, ...options });
}

const clearStorage = (app) => command(app, "Storage.clearDataForOrigin", { storageTypes: "all" });

/** Makes every write fail for lack of room, until something is deleted. */
const fillStorage = (page) =>
  page.evaluate(() => {
    const { put, delete: remove } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("refused", "QuotaExceededError");
    };
    IDBObjectStore.prototype.delete = function (key) {
      if (this.name === "projects") IDBObjectStore.prototype.put = put;
      return remove.call(this, key);
    };
  });

test("a double click deletes one project, into a bin that outlives a reload", async ({ app, page }) => {
  await app.go("#/profiles");
  await app.open(file("p.csv", PROFILES));
  await makeProjects(app, ["Adit", "Quarry"]);
  await app.after(app.projectButton("Adit", "Delete").dblclick({ delay: 150 }));
  expect(await app.projects()).toEqual(["Quarry", "Untitled project"]);
  await app.after(app.projectButton("Untitled project", "Delete").click());
  await app.reload();
  expect(await app.column("Bin", "Project")).toEqual(["Adit", "Untitled project"]);
  await page.setViewportSize({ width: 390, height: 800 });
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await app.after(app.projectButton("Untitled project", "Restore").click());
  await app.click("Empty the bin (1 project)");
  expect(await app.column("Bin", "Project")).toEqual(["Adit"]);
  page.on("dialog", (dialog) => dialog.accept());
  await app.click("Empty the bin (1 project)");
  await expect(app.main()).not.toContainText("Adit");
  await app.click("Open");
  await app.go("#/profiles");
  expect(await app.column("Profile results", "Profile")).toEqual(["A", "B"]);
});

test("when the storage is full the bin is offered, and emptying it saves the work", async ({ start }) => {
  const app = await start();
  const large = (name) => file(name, PROFILES + "\n".repeat(3_000_000));
  await app.go("#/lessons");
  await command(app, "Storage.overrideQuotaForOrigin", { quotaSize: 9_000_000 });
  await app.go("#/profiles");
  await app.open([large("a.csv"), large("b.csv")]);
  await app.go("#/projects");
  await app.click("Delete");
  await app.go("#/profiles");
  await app.open([large("c.csv"), large("d.csv")]);
  await expect(app.alert()).toContainText("storage is full");
  await expect(header(app)).toContainText("not saved");
  app.page.on("dialog", (dialog) => dialog.accept());
  await app.click("Empty the bin (1 project)");
  await expect(header(app)).toContainText("saved in this browser");
  await app.reload();
  expect(await app.table("Profile results")).toHaveLength(4);
});

test("with no room even for the bin, a project can be deleted for good", async ({ app, page }) => {
  await makeProjects(app, ["Adit", "Quarry"]);
  await fillStorage(page);
  await app.fill({ [NAME]: "Quarry 2" });
  await expect(app.alert()).toContainText("storage is full");
  page.on("dialog", (dialog) => (dialog.message().includes("“Adit” for good") ? dialog.accept() : dialog.dismiss()));
  await app.after(app.projectButton("Adit", "Delete").click());
  expect(await app.projects()).toEqual(["Quarry 2"]);
});

for (const isGranted of [true, false]) {
  test(`persistent storage is asked for, and it is said that it was ${isGranted ? "granted" : "refused"}`, async ({
    app,
    page,
  }) => {
    await page.addInitScript(`window.asked = 0;
      StorageManager.prototype.persisted = async () => false;
      StorageManager.prototype.persist = async () => ++window.asked && ${isGranted};`);
    await app.go("#/projects");
    expect(await page.evaluate("window.asked")).toBe(0);
    await app.fill({ [NAME]: "Quarry" });
    await app.fill({ [NAME]: "Quarry 2" });
    expect(await page.evaluate("window.asked")).toBe(1);
    await expect(app.main()).toContainText(isGranted ? "has agreed to keep" : /may clear it.*Safari.*seven days/);
    expect((await footer(app).innerText()).includes("may clear it")).toBe(!isGranted);
  });
}

test("the page shows when the project was last downloaded", async ({ app, page }) => {
  await page.clock.setFixedTime(new Date(2031, 4, 6, 7, 8));
  await makeProjects(app, ["Adit", "Quarry"]);
  await expect(footer(app)).toContainText("never been downloaded");
  await app.after(app.download(app.button("Download the project")));
  await page.clock.setFixedTime(new Date(2031, 5, 1));
  await app.fill({ [NAME]: "Quarry 2" });
  await app.reload();
  await expect(footer(app)).toContainText("last downloaded on 2031-05-06 07:08");
  expect(await app.column("Projects in this browser", "Downloaded")).toEqual(["2031-05-06 07:08", "Never"]);
});

for (const next of ["nothing", "an edit"]) {
  test(`storage that is cleared under a tab is said to be, and the work saved again, after ${next}`, async ({
    start,
  }) => {
    let app = await start();
    await app.go("#/profiles");
    await app.open(file("p.csv", PROFILES));
    app = await start();
    await app.go("#/strength");
    await clearStorage(app);
    if (next === "an edit") await app.fill({ JCS: 80 });
    await expect(app.alert()).toContainText("storage was cleared");
    await expect(app.main()).not.toContainText(/Another tab|room|full/);
    expect(await app.projects()).toEqual(["Untitled project"]);
    const saved = await app.download(app.button("Download the project"));
    expect(Object.values(unzipSync(saved.buffer)).map((bytes) => Buffer.from(bytes).toString())).toContain(PROFILES);
    app = await start();
    await app.go("#/profiles");
    expect(await app.column("Profile results", "Profile")).toEqual(["A", "B"]);
  });
}

test("a project that another tab has deleted is not called saved, and can be kept", async ({ app, context, site }) => {
  await makeProjects(app, ["Quarry"]);
  const other = new App(await context.newPage(), site);
  other.page.on("dialog", (dialog) => dialog.accept());
  await other.go("#/projects");
  await other.click("Delete");
  await other.click("Empty the bin (1 project)");
  await app.page.bringToFront();
  await expect(app.alert()).toContainText("Another tab has deleted");
  await expect(header(app)).toContainText("not saved");
  await app.click("Save it again");
  await app.reload();
  expect(await app.projects()).toEqual(["Quarry"]);
});

for (const edit of ["no edit", "an edit in the other tab"]) {
  test(`a study that finishes in two tabs makes no copy, with ${edit}`, async ({ app, context, page, site }) => {
    await app.watchJobs();
    await app.go("#/study");
    await page.evaluate('window.held = "PlanStudy"');
    await app.choose(file("log.csv", log(20)));
    await page.waitForFunction(() => Boolean(window.release));
    await expect(footer(app)).toContainText("never been downloaded");
    const other = new App(await context.newPage(), site);
    await other.go("#/strength");
    if (edit !== "no edit") await other.fill({ JRC: 7 });
    await app.after(page.evaluate("window.release()"));
    await other.fill({ JCS: 80 });
    for (const tab of [app, other]) await expect(tab.page.getByRole("alert")).toHaveCount(0);
    expect(await app.projects()).toEqual(["Untitled project"]);
    await app.reload();
    await app.go("#/strength");
    await expect(app.field("JCS")).toHaveValue("80");
  });
}

test("after a restart, the project that was last open opens, and not the last saved", async ({ start }) => {
  let app = await start();
  await makeProjects(app, ["Adit", "Quarry"]);
  await app.click("Open");
  app = await start();
  await app.go("#/projects");
  await expect(app.field(NAME)).toHaveValue("Adit");
});

test("the picker of project files names no type, which iOS would grey out", async ({ app }) => {
  await app.go("#/projects");
  await expect(app.field("Open a project file")).not.toHaveAttribute("accept");
});

test("a project that is left just after the storage was cleared is saved first", async ({ app }) => {
  await makeProjects(app, ["Quarry"]);
  await clearStorage(app);
  await app.click("New project");
  expect(await app.projects()).toContain("Quarry");
});

test("storage that is cleared under two tabs keeps the work of both", async ({ app, context, page, site }) => {
  await makeProjects(app, ["Quarry"]);
  const ahead = new App(await context.newPage(), site);
  // A tab that is out of view does not look at the storage.
  await ahead.page.addInitScript(() => Object.defineProperty(document, "hidden", { get: () => !window.isInView }));
  await ahead.go("#/strength");
  await ahead.fill({ JCS: 80 });
  await clearStorage(app);
  await page.bringToFront();
  await expect(app.alert()).toContainText("storage was cleared");
  await app.fill({ [NAME]: "Quarry 2" });
  await ahead.page.evaluate("window.isInView = true");
  await expect(ahead.alert()).toContainText("Both versions are kept");
  await ahead.reload();
  await expect(ahead.field("JCS")).toHaveValue("80");
  expect(await ahead.projects()).toEqual(["Quarry (copy)", "Quarry 2"]);
});

test("emptying the bin spares a project that another tab has restored", async ({ app, context, page, site }) => {
  await makeProjects(app, ["Adit", "Quarry"]);
  await app.after(app.projectButton("Adit", "Delete").click());
  const other = new App(await context.newPage(), site);
  await other.go("#/projects");
  await other.click("Restore");
  page.on("dialog", (dialog) => dialog.accept());
  await app.after(app.button("Empty the bin (1 project)").dispatchEvent("click"));
  expect(await app.projects()).toEqual(["Quarry", "Adit"]);
});

test("a new project stays the open one after a reload", async ({ app }) => {
  await makeProjects(app, ["Quarry"]);
  await app.click("New project");
  await app.reload();
  await expect(app.field(NAME)).toHaveValue("Untitled project");
});
