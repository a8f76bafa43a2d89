import { csv, expect, file, near, PROFILES, shared, sharedRows, test, wave } from "./support/app.js";

test("the GeomInt profiles give the NumPy values, however they are turned", async ({ app }) => {
  const [points, expected] = [
    sharedRows("geomint-joint/profiles.csv"),
    sharedRows("geomint-joint/expected-profiles.csv"),
  ];
  const turned = (degrees) => {
    const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
    return file(
      "turned.csv",
      csv(Array(12).fill("x,y").join(), points.length, (i) =>
        points[i].slice(1).flatMap((y) => [points[i][0] * cos - y * sin, points[i][0] * sin + y * cos]),
      ),
    );
  };
  await app.go("#/profiles");
  for (const input of [shared("geomint-joint/profiles.csv"), turned(20), turned(-20)]) {
    await app.open(input);
    const rows = await app.table("Profile results");
    near(
      rows.map((row) => row.JRC),
      expected.map((row) => row[10]),
      0.15,
    );
    for (const [k, name] of ["Z2", "Rp", "SF", "i_ave", "SDi", "SDh", "Rave", "Rmax"].entries()) {
      near(
        rows.map((row, i) => row[name] / expected[i][k + 2]),
        Array(12).fill(1),
        0.01,
      );
    }
  }
});

test("a profile is prepared, drawn, and shown by every method", async ({ app, page }) => {
  await app.go("");
  await app.click("Example profiles");
  await expect(app.main()).toContainText("synthetic");
  await app.pick("Profile", "S03");
  await app.tab("Equations");
  expect(await app.column("Equations for S03", "Standing")).toEqual(
    expect.arrayContaining(["Headline", "As printed only: a flat line scores 20.9"]),
  );
  await app.tab("Fractal dimension");
  near([(await app.column("Fractal dimension of S03", "D"))[2]], [1.2], 0.15);
  await app.tab("One profile");
  const picture = () =>
    app
      .chart("S03 as prepared")
      .locator("canvas")
      .evaluate((canvas) => canvas.toDataURL());
  const stretched = await picture();
  await app.tick("True scale");
  expect(await picture()).not.toBe(stretched);
  await app.tab("Sampling");
  await app
    .chart("JRC against sampling interval")
    .locator("canvas")
    .hover({ position: { x: 70, y: 60 } });
  await expect(page.locator(".tip")).toContainText("Equation for");
  await app.tab("Visual comparison");
  await app.click("Keep the open profiles as references");
  await expect(app.main()).toContainText("The references are your own");
  await app.click("Use the generated references");
  await expect(app.main()).not.toContainText("The references are your own");
  await app.click("Undo");
  await expect(app.main()).toContainText("The references are your own");
  await app.fill({ "Crop to": 50 });
  await expect(app.main()).toContainText("much shorter");
  await app.fill({ "Crop to": "", "Window length": 25 });
  await app.tab("Details");
  expect(await app.column("Details of each profile", "Windows")).toEqual(Array(12).fill(4));
});

test("charts and tables download, and a chart gives its data", async ({ app }) => {
  await app.go("#/profiles");
  await app.open(file("p.csv", PROFILES));
  await app.tab("Spread");
  const button = (name) => app.chart("Distribution of JRC").getByRole("button", { name });
  expect(String((await app.download(button("SVG"))).buffer)).toMatch(/^<svg[\s\S]*Distribution of JRC/);
  expect(String((await app.download(button("PNG"))).buffer.subarray(1, 4))).toBe("PNG");
  await button("Data").click();
  expect(await app.column("Data of the chart: Distribution of JRC", "Profiles")).toEqual([1, 0, 1]);
  const lines = String((await app.download(app.button("Download CSV"))).buffer).split("\n");
  near([Number(lines[1].split(",")[1])], [(await app.column("Profile results", "JRC"))[0]], 0.005);
});

test("labelled profiles train a model that the Profiles page then applies", async ({ app }) => {
  const names = Array.from({ length: 120 }, (_, k) => `P${k}`);
  await app.go("#/profiles");
  await app.open(
    file(
      "many.csv",
      csv(`x,${names}`, 201, (i) => [i / 2, ...names.map((_, k) => wave(i + k, 0.5 + k / 60))]),
    ),
  );
  expect(await app.table("Profile results")).toHaveLength(100);
  await app.click("Next");
  const last = await app.table("Profile results");
  expect(last.map((row) => row.Profile)).toEqual(names.slice(100));
  await app.tab("Measured JRC");
  const cells = names.map((name, k) => `${name}\t${(2 + k / 8 + (k % 3) / 2).toFixed(1)}`).reverse();
  await app.give("paste", cells.join("\n"), ".labels input >> nth=0");
  await app.click("Start a JRC study");
  expect(await app.column("Model comparison", "Model")).toEqual(
    expect.arrayContaining(["HELIOS-Stack", "Maerz et al. 1990 (Rp, 0.5 mm)"]),
  );
  await app.go("#/profiles");
  const rows = await app.table("Profile results");
  near(
    rows.map((row) => row["Study model"]),
    rows.map((row) => row["Measured JRC"]),
    1.5,
  );
  await app.tab("Fractal dimension");
  expect((await app.table("Fractal dimension of P0"))[0]).toHaveProperty("Your a");
  await app.go("#/study/explore");
  await app.unfold("Class of each open profile");
  expect(await app.table("Class of each open profile")).toHaveLength(100);
});

test("the GeomInt joint goes from scan to envelope to its shear tests", async ({ app }) => {
  await app.go("#/surfaces");
  await app.open(shared("geomint-joint/surface.xyz"));
  await app.fill({ "Start x": 25, "Start y": 5, "End x": 125, "End y": 5, "Repeat to its left every": 5 });
  await app.click("Send to Profiles");
  near(
    await app.column("Profile results", "JRC"),
    sharedRows("geomint-joint/expected-profiles.csv").map((row) => row[10]),
    0.3,
  );
  await app.click("Use for shear strength");
  await app.open(shared("geomint-joint/shear-tests.csv"));
  expect(await app.column("Shear tests", "JRC")).toEqual(Array(4).fill("–"));
  await app.fill({ JCS: 120, "Residual friction angle": 30, "Normal stress": 1 });
  near(await app.column("Shear tests", "JRC"), [18.81, 12.34, 12.08, 9.32], 0.01);
  expect(await app.figure("JRC to compare")).toBe("16.1");
  expect(Number.parseFloat(await app.figure("Characteristic strength"))).toBeLessThan(
    Number.parseFloat(await app.figure("Peak shear strength")),
  );
});

test("the Izok scan matches its authors' program", async ({ app }) => {
  await app.go("#/surfaces");
  await app.open(shared("izok-joint/izok.stl"));
  const expected = sharedRows("izok-joint/expected-directions.csv");
  near(
    (await app.column("Directional roughness", "θ*max/(C+1)")).map((value, k) => value / expected[k][1]),
    Array(72).fill(1),
    0.02,
  );
});

test("a section drawn on the map carries its correction to the other pages", async ({ app }) => {
  await app.go("#/surfaces?example=scan");
  await app.click("Flat map");
  const click = (position) => app.after(app.chart("Height above").locator("canvas").click({ position }));
  await click({ x: 340, y: 300 });
  await click({ x: 520, y: 120 });
  const [section] = await app.table("Sections of the scan");
  expect(section["Slope correction"]).toBeGreaterThan(1);
  await app.click("Send to Profiles");
  expect(await app.column("Profile results", "JRC")).toEqual([section.JRC]);
  await app.go("#/surfaces");
  await app.fill({ "Crop x to": 60 });
  await app.tab("Details of the scan");
  expect((await app.column("Preparation of the scan", "Value"))[0]).toBe("59.7 × 100");
  await app.click("Use the shear direction");
  await app.click("Use for shear strength");
  await app.fill({ JCS: 100, "Residual friction angle": 30 });
  await expect(app.main()).toContainText("these data are synthetic");
});

test("typed values, rebounds, a tilt test and scale give the worked checks", async ({ app }) => {
  await app.go("#/strength");
  await app.fill({ JRC: "16,9", JCS: 96, "Residual friction angle": 29, "Normal stress": 5.7591 });
  expect(await app.figure("Peak shear strength")).toBe("6.78 MPa");
  await expect(app.main()).toContainText("laboratory scale");
  await app.fill({ "Block size": 0.1 });
  const tangent = (await app.table("Mohr-Coulomb parameters, block size 0.1 m")).at(-1);
  near([tangent.c, tangent.φ / 10], [1.76, 4.11], 0.005);
  await app.fill({ JRC: 10, JCS: 100, "Block size": 1, "Residual friction angle": 28 });
  near(await app.column("Joint parameters", "Used"), [6.3096, 50.119, 28], 0.001);
  await app.pick("Roughness from", "A tilt test");
  await app.fill({ "Tilt angle": 60, "Upper block's thickness": 0.02, "Unit weight": 26 });
  near(await app.column("Joint parameters", "Laboratory"), [5.437, 100, 28], 0.001);
  await app.fill({ JCS: "", "Rebounds on the joint wall": 40 });
  await app.pick("Hammer on the wall", "Down");
  near([(await app.column("Joint parameters", "Laboratory"))[1]], [84.18], 0.01);
  await app.fill({ "Residual friction angle": 95 });
  await expect(app.alert()).toBeVisible();
});

test("shear tests label profiles, and the example's rock leaves with the example", async ({ app }) => {
  await app.go("#/profiles?example=profiles");
  await app.go("#/strength");
  await app.click("Example");
  const tested = await app.column("Shear tests", "JRC");
  await app.click("Label profiles with these values");
  near((await app.column("Profile results", "Measured JRC")).slice(0, 6), tested, 0.005);
  await app.go("#/strength");
  await app.open(file("own.csv", "Normal stress,Shear stress\n1,1.2\n2,2.1\n"));
  await expect(app.field("JCS")).toHaveValue("");
});
