// Each method in the site's own worker, against its peers on the same data and settings.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { ROOT, SHARED } from "../tests/browser/support/site.js";
import { jrcTable, regression, tunnel, tunnelLog } from "./data.js";
import { inBrowser, median, open, openTab, pickStack, table, visit } from "./session.js";

/** @typedef {import("./data.js").Rows} Rows */
/** @typedef {import("./run.js").Bench} Bench */
/** @typedef {{name: string, ms: number, mb?: number, predict_ms?: number, score?: number}} Peer */

/** A JavaScript peer that has not finished by then is stopped. */
const PATIENCE_MS = 20_000;

/** @type {(task: object) => Peer[]} */
function python(task) {
  const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...rest } = process.env;
  const options = {
    input: JSON.stringify(task),
    env: { ...rest, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" },
    maxBuffer: 1e8,
  };
  return JSON.parse(
    String(execFileSync(process.env.PYTHON ?? "python3", ["-W", "ignore", join(ROOT, "bench/peers.py")], options))
      .trim()
      .split("\n")
      .at(-1) ?? "",
  );
}

/**
 * Sends the `Measure` job of `src/benchmark.rs`. Gives its values, and the median ms of one repeat once it is warm.
 * @param {import("@playwright/test").Page} page
 * @param {unknown} work
 * @param {Rows} rows
 * @param {number[][]} [unseen]
 * @param {boolean} [isTimed]
 * @returns {Promise<{ms: number, values: number[]}>}
 */
async function ours(page, work, rows, unseen = [], isTimed = true) {
  const { times, values } = await page.evaluate(
    async ([work, arrays, isTimed]) => {
      const worker = new Worker(document.documentElement.dataset.worker ?? "");
      const reply = () =>
        new Promise((resolve, reject) => Object.assign(worker, { onmessage: resolve, onerror: reject }));
      // Jobs are postcard: whole numbers as varints, and bytes after their length.
      /** @type {(n: number) => number[]} */
      const varint = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...varint(n >> 7)]);
      /** @type {(bytes: Uint8Array<ArrayBuffer>) => Uint8Array<ArrayBuffer>[]} */
      const sized = (bytes) => [Uint8Array.from(varint(bytes.length)), bytes];
      const data = arrays.flatMap((array) => sized(new Uint8Array(Float64Array.from(array).buffer)));
      /** @type {(repeats: number) => Promise<[number, Uint8Array]>} */
      const run = async (repeats) => {
        const job = new Uint8Array(
          await new Blob([
            ...sized(new TextEncoder().encode(work)),
            Uint8Array.from(varint(repeats)),
            ...data,
          ]).arrayBuffer(),
        );
        const start = performance.now();
        worker.postMessage({ name: "Measure", job, assets: new Map() });
        const { output } = (await reply()).data.Done;
        if (output[0] !== 0) throw new Error(new TextDecoder().decode(output));
        return [(performance.now() - start) / repeats, output];
      };
      await reply();
      const [, output] = await run(1);
      const [once] = isTimed ? await run(1) : [0];
      const times = [];
      while (isTimed && times.length < (once > 3000 ? 1 : once > 700 ? 3 : 7))
        times.push((await run(Math.min(500, Math.ceil(60 / Math.max(once, 0.1)))))[0]);
      worker.terminate();
      return {
        times,
        values: [...new Float64Array(output.slice(output.findIndex((byte, at) => at > 0 && byte < 128) + 1).buffer)],
      };
    },
    /** @type {[string, number[][], boolean]} */ ([
      JSON.stringify(work),
      [rows.x.flat(), rows.y, unseen.flat()],
      isTimed,
    ]),
  );
  return { ms: median(times), values };
}

/** @type {(bench: Bench) => void} */
function serveBrowserPeers({ site }) {
  const bundle = buildSync({
    entryPoints: [join(ROOT, "bench/browser-peers.js")],
    bundle: true,
    write: false,
    external: ["fs", "path", "crypto"],
    define: { __dirname: '"."' },
    // ml-xgboost asks for Node's modules even where it does not use them.
    banner: { js: "var require = () => ({});" },
    logLevel: "error",
  });
  /** @type {Record<string, string | Buffer>} */
  const files = {
    "peers.js": bundle.outputFiles[0].text,
    "xgboost.wasm": readFileSync(join(ROOT, "node_modules/ml-xgboost/dist/wasm/xgboost.wasm")),
    "libsvm.wasm": readFileSync(join(ROOT, "node_modules/libsvm-js/out/wasm/libsvm.wasm")),
  };
  const read = site.read;
  site.read = async (path) => files[path.split("/").at(-1) ?? ""] ?? read(path);
}

/** @type {(bench: Bench, name: string, rows: Rows, unseen: number[][]) => Promise<Peer>} */
async function browserPeer({ site }, name, { x, y }, unseen) {
  // The inputs have about unit variance already. The target is standardised, as it is for the other SVRs.
  const mean = y.reduce((a, b) => a + b) / y.length;
  const sd = Math.sqrt(y.reduce((sum, value) => sum + (value - mean) ** 2, 0) / y.length);
  const task = { name, x, y: y.map((value) => (value - mean) / sd), unseen, patience: PATIENCE_MS };
  const [result] = await inBrowser(site.url, (page) =>
    page.evaluate(async (task) => {
      const worker = new Worker("peers.js");
      worker.postMessage(task);
      /** @type {{times?: number[], predict_ms?: number, failure?: string}} */
      const result = await new Promise((resolve) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => resolve({ failure: `failed: ${message.slice(0, 40)}` });
        setTimeout(resolve, task.patience, { failure: `over ${task.patience / 1000} s` });
      });
      return result;
    }, task),
  );
  const { times, predict_ms, failure } = result;
  return {
    name: failure ? `${name} (${failure})` : name,
    ms: times ? median(times) : Number.POSITIVE_INFINITY,
    predict_ms,
  };
}

/** @type {(measured: number[], predicted: number[]) => number} */
function r2(measured, predicted) {
  const mean = measured.reduce((a, b) => a + b) / measured.length;
  const squares = (/** @type {(row: number) => number} */ from) =>
    measured.reduce((sum, value, row) => sum + (value - from(row)) ** 2, 0);
  return 1 - squares((row) => predicted[row]) / squares(() => mean);
}

const BOOST = { depth: 30, leaves: null, leaf_rows: null, bin_rows: 3, l1: 0, l2: 0, least_gain: 0, goss: false };

/** @type {[string, object, string?][]} */
const LEARNERS = [
  [
    "Forest",
    { Forest: { trees: 100, depth: 10, leaf_rows: 1, input_share: 0.6, bootstrap: true } },
    "ml-random-forest",
  ],
  [
    "Level-wise boosting",
    { Boost: { ...BOOST, trees: 100, learning_rate: 0.3, depth: 7, leaf_rows: 1, bin_rows: 1, l2: 1 } },
    "ml-xgboost",
  ],
  ["Leaf-wise boosting", { Boost: { ...BOOST, trees: 200, learning_rate: 0.1, leaves: 31 } }],
  ["SVR", { Svr: { c: 1, epsilon: 0.1, gamma: 1 } }, "libsvm-js"],
  ["MLP", { Mlp: { hidden: 100, epochs: 200, l2: 1e-4, learning_rate: 1e-3, stop_early: false } }],
];

/** @type {(title: string) => (work: string, rows: number, ms: number, peers: Peer[], scores?: string, mb?: number) => void} */
function comparison(title) {
  const row = table(title, [
    "Work",
    "Rows",
    "Ours (ms)",
    "Fastest peer (ms)",
    "Ratio",
    "Score, ours / peer's",
    "Peak MB, ours / Python's",
    "Other peers (ms)",
  ]);
  return (work, rows, ms, peers, scores = "", mb = Number.NaN) => {
    const [fastest, ...others] = peers
      .toSorted((a, b) => a.ms - b.ms)
      .map((peer) => (Number.isFinite(peer.ms) ? `${peer.name} ${Number(peer.ms.toPrecision(3))}` : peer.name));
    const memory = Number.isFinite(mb) ? `${mb.toFixed(0)} / ${peers[0].mb?.toFixed(0)}` : "";
    row(
      work,
      rows.toLocaleString("en"),
      ms,
      fastest,
      `${(Math.min(...peers.map((peer) => peer.ms)) / ms).toFixed(1)}x`,
      scores,
      memory,
      others.join(", "),
    );
  };
}

/** @type {(bench: Bench) => Promise<void>} */
export async function learners(bench) {
  serveBrowserPeers(bench);
  const [report, unseen] = [comparison("Learners"), regression(Math.max(4000, ...bench.rows), bench.seed + 1)];
  for (const count of bench.rows) {
    const rows = regression(count, bench.seed);
    // On one small table, chance alone moves R² by more than 0.01 between two libraries.
    const draws = [
      rows,
      ...Array.from({ length: count < 1000 ? 29 : 0 }, (_, k) => regression(count, bench.seed + 2 + k)),
    ];
    for (const [name, learner, inBrowserPeer] of LEARNERS) {
      const [[fit, predict], mb] = await inBrowser(bench.site.url, async (page) => [
        await ours(page, { Fit: learner }, rows),
        await ours(page, { Predict: learner }, rows, unseen.x.slice(0, count)),
      ]);
      const [score] = await inBrowser(bench.site.url, async (page) => {
        let sum = 0;
        for (const draw of draws)
          sum += r2(unseen.y, (await ours(page, { Predict: learner }, draw, unseen.x, false)).values);
        return sum / draws.length;
      });
      const peers = python({ work: "learner", name, ...rows, draws, unseen: unseen.x, truth: unseen.y });
      const best = Math.max(...peers.map((peer) => peer.score ?? 0));
      if (inBrowserPeer) peers.push(await browserPeer(bench, inBrowserPeer, rows, unseen.x));
      report(name, count, fit.ms, peers, `R² ${score.toFixed(3)} / ${best.toFixed(3)}`, mb);
      report(
        `${name}, prediction`,
        count,
        predict.ms,
        peers.filter((peer) => peer.predict_ms !== undefined).map((peer) => ({ ...peer, ms: peer.predict_ms ?? 0 })),
      );
    }
  }
}

/** @type {(bench: Bench) => Promise<void>} */
export async function methods({ site, seed, rows: counts }) {
  const report = comparison("Mixtures, optimisers and explanations");
  for (const count of counts) {
    const [rows, log] = [regression(count, seed), tunnel(count, seed)];
    const [mixture, mb] = await inBrowser(site.url, (page) => ours(page, "Mixture", rows));
    const peers = python({ work: "mixture", ...rows });
    report(
      "Mixture search",
      count,
      mixture.ms,
      peers,
      `BIC ${Math.min(...mixture.values).toFixed(0)} / ${peers[0].score?.toFixed(0)}`,
      mb,
    );
    for (const model of [6, 5]) {
      const [{ ms, values }, mb] = await inBrowser(site.url, (page) => ours(page, { Evolve: model - 1 }, log));
      const bounds = Array.from({ length: (values.length - 1) / 2 }, (_, k) => values.slice(1 + 2 * k, 3 + 2 * k));
      const peers = python({ work: "evolve", name: `M${model}`, bounds, ...log });
      report(
        `DE on M${model}`,
        count,
        ms,
        peers,
        `Training MSE ${values[0].toFixed(5)} / ${peers[0].score?.toFixed(5)}`,
        mb,
      );
    }
  }
  const rows = regression(counts[0], seed);
  for (const work of ["Lime", "Pdp"]) {
    const [{ ms }, mb] = await inBrowser(site.url, (page) => ours(page, work, rows));
    report(`${work.toUpperCase()} on the stack`, counts[0], ms, python({ work: work.toLowerCase(), ...rows }), "", mb);
  }
}

/** @type {(page: import("@playwright/test").Page, path: string) => Promise<number[]>} */
async function thrice(page, path) {
  return [(await open(page, path)).ms, (await open(page, path)).ms, (await open(page, path)).ms];
}

/** @type {(bench: Bench) => Promise<void>} */
export async function studies({ site, seed, rows: counts, save }) {
  const [report, rows] = [comparison("Whole jobs, through the page"), regression(counts[0], seed)];
  /** @type {(workers: number) => Promise<[{ms: number, score: string}, number]>} */
  const whole = (workers) =>
    inBrowser(`${site.url}?workers=${workers}#/study/explore`, async (page) => {
      const runs = [];
      for (let run = 0; run < 3; run++) {
        await visit(page, "study/explore");
        const fitting = (await open(page, save("jrc.csv", jrcTable(rows)))).ms;
        await visit(page, "study/models");
        await pickStack(page);
        const score = await page
          .getByRole("row", { name: "HELIOS-Stack" })
          .first()
          .getByRole("cell")
          .first()
          .innerText();
        const explaining = await visit(page, "study/explain");
        const overAllRows = await openTab(page, "Over all rows");
        runs.push({ ms: fitting + explaining.ms + overAllRows.ms, score });
      }
      return {
        ms: median(runs.map((run) => run.ms)),
        score: runs[0].score,
      };
    });
  const [[one, mb], [two]] = [await whole(1), await whole(2)];
  const [{ values: folds }] = await inBrowser(site.url, (page) => ours(page, "Folds", rows));
  const peers = python({ work: "study", folds, ...rows });
  report(
    "JRC study, one worker",
    counts[0],
    one.ms,
    peers,
    `Stack's R² ${one.score} / ${peers[0].score?.toFixed(4)}`,
    mb,
  );
  report("JRC study, two workers", counts[0], two.ms, [{ name: "One worker", ms: one.ms }]);
  /** @type {(path: string, workers: number) => Promise<number>} */
  const fit = async (path, workers) => {
    const [times] = await inBrowser(`${site.url}?workers=${workers}#/study`, (page) => thrice(page, path));
    return median(times);
  };
  for (const [name, count, text] of /** @type {const} */ ([
    ["Tunnel", counts[0], tunnelLog(tunnel(counts[0], seed))],
    ["Tunnel", 1000, tunnelLog(tunnel(1000, seed))],
    ["JRC", counts[1], jrcTable(regression(counts[1], seed))],
  ])) {
    const path = save("study.csv", text);
    report(`${name} study, two workers`, count, await fit(path, 2), [{ name: "One worker", ms: await fit(path, 1) }]);
  }
  const path = join(SHARED, "izok-joint/izok.stl");
  if (!existsSync(path)) return console.log("The Izok scan was skipped: ../shared/data is absent.");
  const [times, scanMb] = await inBrowser(`${site.url}#/surfaces`, (page) => thrice(page, path));
  report("Izok scan to polar plot", 16672, median(times), python({ work: "surface", path }), "", scanMb);
}
