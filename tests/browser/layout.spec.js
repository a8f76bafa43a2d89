// What every page holds to: its first screen, its length, its access, and its words.
import AxeBuilder from "@axe-core/playwright";
import { expect, file, log, near, test } from "./support/app.js";
import { EXAMPLES, ROUTES } from "./support/views.js";

const LAPTOP = { width: 1366, height: 768 };
const definition = (app) => app.page.getByRole("tooltip");

/** Runs a check on a page under each of its tabs, or once if it has none. */
async function underEachTab(app, route, check) {
  await app.go(`#/${route}`);
  const tabs = await app.page.getByRole("tab").allInnerTexts();
  for (const tab of tabs.length > 0 ? tabs : [""]) {
    if (tab) await app.tab(tab);
    await check(`${route} ${tab}`);
  }
}

for (const table of ["tunnel-log", "jrc-table"]) {
  test(`the first screen holds inputs, answer and picture, and no view is long, with ${table}`, async ({
    app,
    page,
  }) => {
    test.slow();
    await page.setViewportSize(LAPTOP);
    await app.go(`#/?${EXAMPLES.replace("tunnel-log", table)}`);
    for (const route of table === "jrc-table" ? ROUTES.filter((route) => route.startsWith("study")) : ROUTES) {
      await app.go(`#/${route}`);
      if (await page.locator(".answer").isVisible()) {
        const needed = [page.locator(".figures").first(), page.locator(".answer canvas").first()];
        for (const part of [...needed, ...(await page.locator(".panel :is(input, select)").all())])
          await expect(part, route).toBeInViewport({ ratio: 0.99 });
        await expect(page.locator(".action > :is(a, button)"), route).toHaveCount(1);
      }
      await underEachTab(app, route, async (view) => {
        expect(await page.evaluate(() => document.documentElement.scrollHeight), view).toBeLessThanOrEqual(2000);
        await expect(page.getByRole("navigation"), view).toBeInViewport({ ratio: 0.9 });
      });
    }
  });
}

for (const [look, colorScheme, width] of [
  ["light on a laptop", "light", 1280],
  ["dark and large on a phone", "dark", 390],
]) {
  test(`no view has a fault for axe or spills sideways, ${look}`, async ({ app, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await app.go(`#/?${EXAMPLES}`);
    if (width < 500) await app.click("Large type");
    await expect(page.locator("html")).toHaveClass(width < 500 ? /dark large/ : /light/);
    const faults = [];
    const check = async (view, part) => {
      // What lies under the header and the navigation would count as covered.
      await page.evaluate(() => scrollTo(0, 0));
      const axe = new AxeBuilder({ page }).include(part).exclude(".report svg *");
      const { violations } = await axe.options({ resultTypes: ["violations"] }).analyze();
      faults.push(...violations.map((fault) => `${view}: ${fault.id} at ${fault.nodes[0].html}`));
      if ((await page.evaluate(() => document.documentElement.scrollWidth)) > width) faults.push(`${view} spills`);
    };
    for (const route of ROUTES) {
      await app.go(`#/${route}`);
      if (await app.button("Columns").isVisible()) await app.click("Columns");
      await check(route, "html");
      if (await page.getByRole("tablist").isVisible())
        await underEachTab(app, route, (view) => check(view, "#evidence"));
    }
    expect(faults).toEqual([]);
  });
}

test("every symbol in a heading, a label or a model's name is defined", async ({ app, page }) => {
  await app.go(`#/?${EXAMPLES}`);
  const undefinedSymbols = new Set();
  for (const route of ROUTES.filter((route) => route !== "report")) {
    await underEachTab(app, route, async () => {
      const bare = await page
        .locator("main :is(th, dt, label)")
        .evaluateAll((all) =>
          all.filter((node) => !node.matches("[data-terms], :has([data-terms])")).map((node) => node.textContent),
        );
      // Capitals or digits after a capital, or a Greek letter. S01 and the like are the example's own names.
      const symbols = bare.filter((text) => /\b[A-Z][A-Z\d]|[α-ω]/.test(text.replace(/\(.*\)|S\d\d|J\d/g, "")));
      for (const symbol of symbols) undefinedSymbols.add(symbol);
    });
  }
  expect([...undefinedSymbols]).toEqual([]);
});

test("a term is defined by pointer and by keyboard, with its drawing", async ({ app, page }) => {
  await app.go("#/study/predict?example=tunnel-log");
  await page.locator("label", { hasText: "DPW" }).hover();
  await expect(definition(app)).toContainText("Distance between planes of weakness");
  await expect
    .poll(() =>
      definition(app)
        .getByRole("img")
        .evaluate((image) => image.naturalWidth),
    )
    .toBeGreaterThan(0);
  await expect(definition(app)).toBeInViewport({ ratio: 1 });
  await app.press("Escape");
  await expect(definition(app)).toHaveCount(0);
  await app.field("UCS").focus();
  await app.press("Tab");
  await expect(definition(app)).toContainText("angle between the tunnel's axis");
  await app.press("4");
  await expect(definition(app)).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test("a tap defines a term, within the screen", async ({ app, page }) => {
    await app.go("#/forecast?example=drive");
    await page.locator('dt:text-is("P90")').tap();
    await expect(definition(app)).toContainText("90 % chance");
    await expect(definition(app)).toBeInViewport({ ratio: 1 });
    await page.getByRole("heading", { level: 1 }).tap();
    await expect(definition(app)).toHaveCount(0);
  });
});

test("the arrow keys move among tabs, and a closed tab is not calculated", async ({ app, page }) => {
  await app.watchJobs();
  await app.go("?workers=2#/study/fitting?example=tunnel-log");
  expect(await page.evaluate(() => window.jobs)).not.toContain("ShareOfPart");
  await app.fill({ Generations: 20 });
  await page.getByRole("tab", { name: "Coefficients" }).focus();
  await app.press("ArrowRight");
  await expect(page.getByRole("tab", { name: "Optimiser race" })).toBeFocused();
  expect(await app.table("Optimiser race")).toHaveLength(5);
  expect(await page.evaluate(() => window.jobs)).toContain("ShareOfPart");
  await expect(page.locator(".equation", { hasText: "M3" }).locator("msup")).toHaveCount(5);
});

test("the arrow keys look through a column's roles, and only Enter fits again", async ({ app, page }) => {
  await app.watchJobs();
  await app.go("#/study");
  await app.open(file("log.csv", log(30)));
  await app.click("Columns");
  const fits = () => page.evaluate(() => window.jobs.filter((name) => name === "PlanStudy").length);
  const role = app.field("Role of BTS");
  await role.focus();
  for (const key of ["ArrowDown", "ArrowDown", "Escape"]) await app.press(key);
  await expect(role).toHaveValue("BTS");
  await app.press("End");
  await expect(role).not.toHaveValue("BTS");
  expect(await fits()).toBe(1);
  await app.press("Enter");
  expect(await fits()).toBe(2);
  await expect(role).toBeFocused();
});

test("Explain leads with the mean of its four methods", async ({ app }) => {
  await app.go("#/study/explain?example=tunnel-log");
  const rows = await app.table("Variable importance");
  const means = rows.map((row) => (row.Elasticity + row.PDP + row.ALE + row.Permutation) / 4);
  near(
    rows.map((row) => row["Mean share"]),
    means,
    1e-9,
  );
  expect(await app.figure("Matters most")).toBe(rows[means.indexOf(Math.max(...means))].Input);
  expect(await app.figure("The methods agree")).toMatch(/Closely|In part/);
});

test("each picture on Home opens a whole worked example", async ({ app, page }) => {
  for (const [job, route, caption] of [
    ["Rock joints", "strength", "Shear tests"],
    ["Bored tunnels", "study", "Model comparison"],
  ]) {
    await app.go("#/");
    await app.after(page.getByRole("link", { name: job }).click());
    await expect(page.locator(".badge")).toBeVisible();
    await app.go(`#/${route}`);
    expect((await app.table(caption)).length).toBeGreaterThan(5);
  }
});

test("a study's progress is known, and rises fit by fit", async ({ app, page }) => {
  await app.go("#/study");
  await page.evaluate(() => {
    window.shares = new Set();
    const note = () =>
      /Fitting/.test(document.querySelector(".dock").textContent) &&
      window.shares.add(document.querySelector("progress").value);
    new MutationObserver(note).observe(document.querySelector(".dock"), { attributes: true, subtree: true });
  });
  await app.open(file("log.csv", log(60)));
  const shares = await page.evaluate(() => [...window.shares]);
  expect(shares.length).toBeGreaterThan(2 * (await app.table("Model comparison")).length);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
});

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("every link to the manual, and within it, finds its heading with the server stopped", async ({
    app,
    page,
    site,
  }) => {
    await app.go(`#/?${EXAMPLES}`);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const addresses = new Set();
    const gather = async (selector) => {
      const found = await page.locator(selector).evaluateAll((all) => all.map((link) => link.href));
      for (const address of found.filter((address) => address.includes("/manual/"))) addresses.add(address);
    };
    for (const route of ROUTES) await underEachTab(app, route, () => gather("a[target]"));
    expect(addresses.size).toBeGreaterThan(15);
    await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
    site.stop();
    for (const address of addresses) {
      await page.goto(address);
      await expect(page.locator(new URL(address).hash.length > 1 ? ":target" : "h1"), address).toBeVisible();
      await gather("a");
    }
    await page.goto(`${site.url}manual/glossary.html`);
    expect(await page.locator("img").evaluateAll((all) => all.every((image) => image.naturalWidth > 0))).toBe(true);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  });
});
