import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { App, DRIVE, expect, file, log, PROFILES, test } from "./support/app.js";
import { ROOT } from "./support/site.js";

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });
  const installed = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

  test("both jobs run from file to report with the server stopped", async ({ app, page, site }) => {
    await app.go("");
    await installed(page);
    const devtools = await page.context().newCDPSession(page);
    expect((await devtools.send("Page.getAppManifest")).errors).toEqual([]);
    await devtools.send("Network.clearBrowserCache");
    site.stop();
    await app.reload();
    await app.click("Example profiles");
    await app.open(file("p.csv", PROFILES));
    await app.click("Use for shear strength");
    await app.fill({ JCS: 100, "Residual friction angle": 30, "Normal stress": 1 });
    await app.go("#/study");
    await app.open(file("log.csv", log(30)));
    await app.go("#/forecast");
    await app.open(file("drive.csv", DRIVE));
    await app.go("#/report");
    expect(String((await app.download(app.button("Download HTML"))).buffer)).toMatch(
      /Profile results.*Peak shear strength.*Model comparison.*Forecast by section/s,
    );
  });

  test("a new deployment is offered as an update, and never mixed with the old", async ({ app, page, site }) => {
    await app.go("#/profiles");
    await installed(page);
    const [read, version] = [site.read, () => page.locator("html").getAttribute("data-worker")];
    const old = (await version()).match(/assets-(\w+)/)[1];
    site.read = async (path) => {
      if (path.includes(old)) throw new Error("The old files are gone.");
      const content = await read(path.replace("newer", old));
      return path.endsWith(".wasm") ? content : String(content).replaceAll(old, "newer");
    };
    await app.reload();
    await app.open(file("p.csv", PROFILES));
    expect(await version()).toContain(old);
    await page.evaluate(async () => (await navigator.serviceWorker.getRegistration()).update().then(() => null));
    await Promise.all([page.waitForEvent("load"), app.button("Update now").click()]);
    expect(await version()).toContain("newer");
    expect(await app.column("Profile results", "Profile")).toEqual(["A", "B"]);
  });
});

test("opened from a file path, it says how to serve it", async ({ page }) => {
  await page.goto(pathToFileURL(`${ROOT}/dist/index.html`).href);
  await expect(page.getByText("python3 -m http.server")).toBeVisible();
});

test("the content security policy allows no other origin", async ({ page, site }) => {
  await page.goto(site.url);
  const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
  expect(policy).toContain("default-src 'self'");
  expect(new Set(policy.split(";").flatMap((rule) => rule.trim().split(" ").slice(1)))).toEqual(
    new Set(["'self'", "'none'", "'wasm-unsafe-eval'"]),
  );
});

test("a link carries page, example and settings, and spares the reader's own work", async ({ app, browser, site }) => {
  await app.go("#/study?example=jrc-table");
  await app.fill({ Seed: 7, Folds: 4 });
  await app.click("Copy link");
  const reader = new App(await browser.newPage(), site);
  await reader.go("#/study");
  await reader.open(file("own.csv", log(20)));
  await reader.go((await app.field("Link to this page").inputValue()).slice(site.url.length));
  expect(await reader.table("Model comparison")).toEqual(await app.table("Model comparison"));
  await reader.go("#/projects");
  await reader.click("Open");
  await reader.go("#/study");
  await expect(reader.main()).toContainText("own.csv");
  await reader.page.close();
});

test("a link to the shear test example brings its rock along", async ({ app }) => {
  await app.go("#/strength?example=shear-tests");
  expect((await app.column("Shear tests", "JRC")).every((jrc) => jrc > 0 && jrc < 20)).toBe(true);
});

test("a link opens a file that lies beside the site", async ({ app, site }) => {
  const read = site.read;
  site.read = async (path) => (path === "week1/joint.csv" ? PROFILES : read(path));
  await app.go("#/profiles?data=week1/joint.csv");
  expect(await app.column("Profile results", "Profile")).toEqual(["A", "B"]);
  await app.go("#/profiles?data=week2.csv");
  await expect(app.alert()).toContainText("week2.csv, which could not be fetched");
});

test("the five lessons run on the real pages, and end back in the user's project", async ({ app, page }) => {
  await app.go("#/profiles");
  await app.open(file("own.csv", PROFILES));
  const link = (name) => page.getByRole("link", { name, exact: true });
  const likelihoods = [];
  for (let lesson = 0; lesson < 5; lesson++) {
    await app.go("#/lessons");
    await app.after(page.locator(".lessons a").nth(lesson).click());
    for (let more = true; more; ) {
      await expect(app.main()).toContainText("these data are synthetic");
      await expect(page.getByRole("alert")).toHaveCount(0);
      likelihoods.push(
        ...((await app.main().innerText()).match(/log-likelihood of (-?[\d.]*\d)/) ?? []).slice(1).map(Number),
      );
      more = await link("Next step").isVisible();
      await app.after(link(more ? "Next step" : "Finish").click());
    }
  }
  expect(likelihoods).toHaveLength(3);
  expect(likelihoods[0] < likelihoods[1] && likelihoods[1] < likelihoods[2]).toBe(true);
  await app.go("#/profiles");
  await expect(app.main()).toContainText("own.csv");
});

test("the keyboard alone goes from the home page to a design value", async ({ app, page }) => {
  const tabTo = async (name) => {
    const focused = () =>
      page.evaluate(() => (document.activeElement.labels?.[0] ?? document.activeElement).textContent);
    for (let presses = 0; (await focused()) !== name; presses++) {
      expect(presses).toBeLessThan(80);
      await page.keyboard.press("Tab");
    }
  };
  await app.go("");
  for (const name of ["Example profiles", "Use for shear strength"]) {
    await tabTo(name);
    await app.after(page.keyboard.press("Enter"));
  }
  for (const [name, value] of [
    ["JCS", "100"],
    ["Residual friction angle", "30,5"],
  ]) {
    await tabTo(name);
    await app.after(page.keyboard.type(value));
  }
  expect((await app.column("Joint parameters", "Laboratory")).slice(1)).toEqual([100, 30.5]);
});

test("both jobs run in Firefox", async ({ site }, info) => {
  test.skip(!process.env.FIREFOX, "Firefox was not found");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX });
  try {
    const page = await browser.newPage();
    const shows = (text) =>
      page.waitForFunction(
        (text) => document.querySelector("main[aria-busy=false]")?.textContent.includes(text),
        { timeout: 90_000 },
        text,
      );
    await page.goto(site.url);
    for (const [route, text, prompt, result] of [
      ["profiles", PROFILES, "Open joint profiles", "Profile results"],
      ["forecast", DRIVE, "Open a planned drive", "68.8 days"],
      ["study", log(30), "Open a tunnel log", "Recommended model"],
    ]) {
      await page.evaluate((route) => location.assign(`#/${route}`), route);
      await shows(prompt);
      writeFileSync(info.outputPath("data.csv"), text);
      await (await page.$("input[type=file]")).uploadFile(info.outputPath("data.csv"));
      await shows(result);
    }
    await page.evaluate(() => location.assign("#/report"));
    await page.reload();
    await shows("Forecast by section");
  } finally {
    await browser.close();
  }
});
