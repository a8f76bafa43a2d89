// Links and lessons that are opened again, hosts with quirks, and working offline.
import { App, expect, file, log, near, PROFILES, test } from "./support/app.js";
import { firstSite, SHOWN, store } from "./support/first-release.js";

const LINK = "#/profiles?data=joint.csv";
const profileNames = (app) => app.column("Profile results", "Profile");
const installed = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const version = (page) => page.locator("html").getAttribute("data-worker");
const banner = (app) => app.page.getByRole("region", { name: "Lesson" });

// How a host can answer.
const send = (text) => (response) => response.end(text);
const fail = (status) => (response) => response.writeHead(status).end();
const redirect = (location) => (response) => response.writeHead(302, { location }).end();

test("a link that is opened again leads to its project, with what was typed there", async ({ app }) => {
  const link = "#/strength?example=shear-tests";
  await app.go(link);
  await app.go(link);
  await expect(app.main()).not.toContainText("opened this link before");
  await app.fill({ JCS: 70 });
  await app.go("#/profiles?example=profiles");
  await app.go(link);
  await expect(app.field("JCS")).toHaveValue("70");
  expect(await app.projects()).toHaveLength(2);

  await app.go(link);
  await app.click("Open the link afresh");
  await expect(app.field("JCS")).toHaveValue("90");
  expect(new Set(await app.projects()).size).toBe(3);
});

test("a link to a file that has changed on the host shows the new file", async ({ app, site }) => {
  site.quirks["joint.csv"] = send(PROFILES);
  await app.go(LINK);
  await app.go(LINK);
  expect(await app.projects()).toHaveLength(1);
  site.quirks["joint.csv"] = send(PROFILES.replace("A,B", "C,D"));
  await app.go(LINK);
  expect(await profileNames(app)).toEqual(["C", "D"]);
});

test("a link that fails or hangs shows no other table's results", async ({ app, page, site }) => {
  await app.go("#/profiles");
  await app.open(file("own.csv", PROFILES));
  await app.go(LINK);
  await expect(app.alert()).toContainText("joint.csv, which could not be fetched");
  await expect(page.locator("table")).toHaveCount(0);
  site.quirks["joint.csv"] = () => {};
  await app.button("Try again").click();
  await expect(app.button("Cancel")).toBeVisible();
  await expect(page.locator("table")).toHaveCount(0);
  await app.click("Cancel");
  await app.click("Go on without the link");
  expect(await profileNames(app)).toEqual(["A", "B"]);
});

for (const [trouble, quirk] of [
  ["answers 503", fail(503)],
  ["never answers", () => {}],
  [
    "answers with a login page",
    (response) => response.writeHead(200, { "content-type": "text/html" }).end("<p>Log in"),
  ],
  ["stops in the middle of the file", (response) => response.write("x,")],
]) {
  test(`a linked file comes from the kept copy when the host ${trouble}`, async ({ app, site }) => {
    site.quirks["joint.csv"] = send(PROFILES);
    await app.go(LINK);
    await app.click("Remove");
    site.quirks["joint.csv"] = quirk;
    await app.go(LINK);
    expect(await profileNames(app)).toEqual(["A", "B"]);
    await expect(app.main()).toContainText("the copy from your last visit");
  });
}

test("a lesson that is opened again keeps what was typed in it, in the same project", async ({ app }) => {
  await app.go("#/profiles");
  await app.open(file("own.csv", PROFILES));
  for (const visit of ["first", "second"]) {
    await app.go("#/lessons");
    await app.follow("Sampling interval and JRC");
    await app.tab("Measured JRC");
    if (visit === "first") await app.fill({ "Measured JRC of S01": 9 });
    await app.follow("Next step");
    await expect(app.field("Measured JRC of S01")).toHaveValue("9");
    await app.follow("Leave");
  }
  await expect(app.page.locator("header")).toContainText("Untitled project");
  expect(await app.projects()).toEqual(["Lesson: Sampling interval and JRC", "Untitled project"]);
});

test("a link that is opened again shows its own table, among the project's studies", async ({ app }) => {
  await app.go("#/study?example=jrc-table");
  await app.open(file("log.csv", log(20)));
  await app.go("#/study?example=jrc-table");
  await expect(app.page.getByRole("region", { name: "Data" })).toContainText("Synthetic JRC table");
});

test("a linked drive that was edited leads back to its project", async ({ app }) => {
  await app.go("#/forecast?example=drive");
  await app.click("Add a section");
  await app.go("#/forecast?example=drive");
  await expect(app.main()).toContainText("opened this link before");
  expect(await app.projects()).toHaveLength(1);
});

test("Undo does nothing while a failed link hides the project", async ({ app }) => {
  await app.go("#/profiles");
  await app.open(file("own.csv", PROFILES));
  await app.go(LINK);
  await app.press("Control+z");
  await app.click("Go on without the link");
  expect(await profileNames(app)).toEqual(["A", "B"]);
});

test("a lesson says when its numbers are no longer those of its words", async ({ app }) => {
  await app.go("#/profiles?lesson=1.1");
  await expect(banner(app)).not.toContainText("may differ");
  await app.follow("Next step");
  await expect(banner(app)).not.toContainText("may differ");
  await app.open(file("own.csv", PROFILES));
  await app.click("Start the lesson afresh");
  await expect(banner(app)).toContainText("step 2 of 3");
  expect(await profileNames(app)).toContain("S01");
});

test("a lesson in two tabs makes no copy, and Leave finds the user's work", async ({ app, context, site }) => {
  await app.go("#/profiles");
  await app.open(file("own.csv", PROFILES));
  await app.go("#/profiles?lesson=1.1");
  const other = new App(await context.newPage(), site);
  await other.go("#/profiles?lesson=1.2");
  await app.go("#/profiles?lesson=1.3");
  await other.follow("Leave");
  expect(await other.projects()).toEqual(["Lesson: Sampling interval and JRC", "Untitled project"]);
  await other.go("#/profiles");
  expect(await profileNames(other)).toEqual(["A", "B"]);
});

test("a step's words and numbers go together after Back, Forward, Undo, a reload and as a link", async ({
  app,
  browser,
  page,
  site,
}) => {
  const z2 = async (app) => (await app.column("Profile results", "Z2"))[0];
  await app.go("#/lessons");
  await app.follow("Sampling interval and JRC");
  const fine = await z2(app);
  await app.follow("Next step");
  const coarse = await z2(app);
  expect(coarse).toBeLessThan(0.7 * fine);
  for (const [move, step, value] of [
    [() => page.goBack(), 1, fine],
    [() => page.goForward(), 2, coarse],
    [() => app.button("Undo").click(), 1, fine],
    [() => app.button("Redo").click(), 2, coarse],
    [() => page.reload(), 2, coarse],
  ]) {
    await app.after(move());
    await expect(banner(app)).toContainText(`step ${step} of 3`);
    await expect(page).toHaveURL(`${site.url}#/profiles?lesson=1.${step}`);
    expect(await z2(app)).toBe(value);
  }
  const student = new App(await browser.newPage(), site);
  await student.go(new URL(page.url()).hash);
  await expect(banner(student)).toContainText("step 2 of 3");
  expect(await z2(student)).toBe(coarse);
  await student.page.goto("about:blank");
  await student.go("#/profiles?lesson=1.1&example=profiles&settings=%7B%7D");
  expect(await z2(student)).toBe(fine);
  await student.page.close();
});

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  /** Takes the site and the browser's ordinary cache away. */
  async function goOffline(app) {
    const devtools = await app.page.context().newCDPSession(app.page);
    await devtools.send("Network.clearBrowserCache");
    app.site.stop();
  }

  /** Comes to the site from elsewhere. */
  async function visit(app, address) {
    await app.page.goto("about:blank");
    await app.go(address);
  }

  for (const [host, quirks, entry] of [
    ["redirects ./ to index.html", { "": redirect("index.html") }, ""],
    ["redirects index.html to ./", { "index.html": redirect("./") }, "index.html"],
    ["has nothing at ./", { "": fail(404) }, "index.html"],
  ]) {
    test(`on a host that ${host}, later visits work, online and offline`, async ({ app, page, site }) => {
      site.quirks = quirks;
      await app.go(`${entry}#/profiles`);
      await app.open(file("p.csv", PROFILES));
      await installed(page);
      await visit(app, `${entry}#/profiles`);
      await goOffline(app);
      for (const address of ["", "index.html"]) {
        await visit(app, `${address}#/profiles`);
        expect(await profileNames(app)).toEqual(["A", "B"]);
      }
    });
  }

  test("a link to a file that was opened once, on the first visit, works offline", async ({ app, page, site }) => {
    site.quirks["joint.csv"] = send(PROFILES);
    await app.go(LINK);
    await installed(page);
    await app.open(file("other.csv", PROFILES.replace("A,B", "C,D")));
    await goOffline(app);
    await visit(app, LINK);
    expect(await profileNames(app)).toEqual(["A", "B"]);
    await expect(page.getByRole("alert")).toHaveCount(0);
  });

  test("an update from the first release keeps every project, and works offline", async ({ app, page, site }) => {
    const today = site.read;
    site.read = firstSite(today);
    site.quirks["joint.csv"] = send(PROFILES);
    await app.go("#/projects");
    await installed(page);
    await page.evaluate(() => fetch("joint.csv").then((response) => response.text()));
    await store(page, { file: "jrc", id: "one", name: "Joints" });
    await store(page, { file: "site", id: "two", name: "Tunnel" });
    site.read = today;
    await app.reload();
    expect(await version(page)).toContain("assets-first");
    await page.evaluate(async () => (await navigator.serviceWorker.getRegistration()).update().then(() => null));
    await Promise.all([page.waitForEvent("load"), app.button("Update now").click()]);
    await app.after();
    await goOffline(app);

    await visit(app, "#/projects");
    expect(await version(page)).not.toContain("assets-first");
    expect(await app.projects()).toEqual(["Tunnel", "Joints"]);
    await app.go("#/profiles");
    near(await app.column("Profile results", "JRC"), SHOWN.site.profiles, 0.005);
    await app.go("#/projects");
    await app.click("Open");
    await app.go("#/study/predict");
    await app.pick("Model", "HELIOS-Stack");
    near(await app.column("Predictions", "Prediction"), [SHOWN.jrc.models["HELIOS-Stack"]], 1e-3);
    await app.go(LINK);
    expect(await profileNames(app)).toEqual(["A", "B"]);
  });

  test("a browser that the first release locked out gets back in, with its projects", async ({ app, page, site }) => {
    const today = site.read;
    site.read = firstSite(today);
    site.quirks[""] = redirect("index.html");
    await app.go("#/projects");
    await installed(page);
    await store(page);
    await expect(visit(app, "")).rejects.toThrow("ERR_FAILED");
    site.read = today;
    await expect(() => visit(app, "#/projects")).toPass({ intervals: [3000], timeout: 90_000 });
    expect(await app.projects()).toEqual(["Old"]);
  });
});
