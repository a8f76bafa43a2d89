import { DRIVE, expect, file, log, near, test } from "./support/app.js";

test.beforeEach(({ app }) => app.go("#/forecast"));

test("the three-section drive gives its rates, hours and days, with cross-checks", async ({ app }) => {
  await app.open(file("drive.csv", DRIVE));
  near(await app.column("Forecast by section", "ROP"), [2.0264, 2.0211, 2.3215], 5e-5);
  near([(await app.column("Forecast by section", "Boring hours")).reduce((a, b) => a + b)], [481.33], 0.005);
  expect([await app.figure("Boring hours"), await app.figure("Duration")]).toEqual(["481", "68.8 days"]);
  await expect(app.main()).toContainText("one tunnel and one machine");
  await app.fill({
    Cutters: 50,
    "Thrust on all cutters": 10630,
    "Rotation speed": 8,
    "Disc diameter": 432,
    "Tip width": 19,
    "Cutter spacing": 80,
  });
  await app.give(
    "paste",
    "From\tTo\tBI\tUCS\tDip\tDip direction\tDPW\tBTS\tBearing\n0\t100\t35\t150\t60\t90\t0.2\t9.5\t90\n",
  );
  await app.tab("Cross-checks");
  const [checks] = await app.table("Cross-checks");
  near([checks.CSM, checks["Yagiz 2008"], checks["α used"]], [2.88, 2.391, 60], 0.002);
  const before = Number.parseFloat(await app.figure("P90"));
  await app.fill({ "Lowest utilisation": 20 });
  expect(Number.parseFloat(await app.figure("P90"))).toBeGreaterThan(1.2 * before);
  await app.fill({ Utilisation: 135 });
  await expect(app.alert()).toBeVisible();
  await expect(app.alert()).toContainText("utilisation");
});

test("a drive is typed in place, and recalibrated to measured rates", async ({ app }) => {
  await app.give(
    "paste",
    DRIVE.split("\n").slice(1).join("\n").replaceAll(",", "\t"),
    '[aria-label="From (m), row 2"]',
  );
  expect(await app.figure("Duration")).toBe("68.8 days");
  await app.fill({ "Measured ROP (m/h), row 2": "1,62112" });
  near(await app.column("Recalibration to the measured rates", "Site factor"), [1, 0.8], 0.001);
  await app.fill({ "Measured ROP (m/h), row 2": "1,621" });
  await expect(app.alert()).toContainText("Type 1.621 or 1621");
  await app.reload();
  await expect(app.field("Measured ROP (m/h), row 2")).toHaveValue("1,621");
  await app.fill({ "Measured ROP (m/h), row 2": "1.621", "To (m), row 2": 600 });
  await expect(app.alert()).toContainText("Row 2 ends at 600 m and row 3 starts at 500 m");
  await app.fill({ "To (m), row 2": 500, "UCS (MPa), row 3": 900 });
  await expect(app.alert()).toContainText("not positive");
  await app.after(app.page.getByRole("button", { name: "Delete" }).last().click());
  await app.click("Undo");
  await expect(app.field("To (m), row 4")).toHaveValue("1000");
});

test("the study's model forecasts, and every model answers the sliders", async ({ app }) => {
  await app.go("#/study");
  await app.open(file("log.csv", log(40)));
  const recommended = await app.figure("Recommended model");
  await app.go("#/forecast");
  await app.open(file("drive.csv", DRIVE));
  await expect(app.main()).toContainText(`${recommended} is fitted to log.csv`);
  await app.pick("Model", "Random forest");
  await expect(app.main()).toContainText("the bias of each of 5 blocks of chainage");
  await app.tab("Try one rock");
  await app.fill({ "BI (kN/mm)": 30, "UCS (MPa)": 140, "α (°)": 45, "DPW (m)": 0.8, "BTS (MPa)": 9.5 });
  await app.chart("Every model").getByRole("button", { name: "Data" }).click();
  const rates = await app.table("Data of the chart: Every model in this rock");
  near([rates.find((row) => row.Name === "Published M6").ROP], [2.0264], 5e-5);
  expect(rates.map((row) => row.Name)).toContain("HELIOS-Stack (study)");
});
