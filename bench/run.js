// The benchmark: `cargo xtask bench [--seed N] [--rows 112,10000] [--only learners,pages]`. It prints Markdown.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { serve } from "../tests/browser/support/site.js";
import { learners, methods, studies } from "./methods.js";
import { limits, pages, sizes } from "./pages.js";

/**
 * @typedef {object} Bench
 * @property {Awaited<ReturnType<typeof serve>>} site
 * @property {number} seed
 * @property {number[]} rows The small size, then the large.
 * @property {(name: string, content: string | Buffer) => string} save Writes a scratch file and gives its path.
 */

/** @type {Record<string, (bench: Bench) => Promise<void>>} */
const PARTS = { sizes, learners, methods, studies, pages, limits };

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    rows: { type: "string", default: "112,10000" },
    only: { type: "string", default: Object.keys(PARTS).join() },
  },
});
const [site, scratch] = [await serve(), mkdtempSync(join(tmpdir(), "rockbench-"))];
/** @type {Bench["save"]} */
const save = (name, content) => {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
};
console.log(`Seed ${values.seed}, on ${cpus().length} cores of ${cpus()[0].model}.`);
try {
  for (const part of values.only.split(",")) {
    await PARTS[part]({ site, seed: Number(values.seed), rows: values.rows.split(",").map(Number), save });
  }
} finally {
  site.stop();
  rmSync(scratch, { recursive: true });
}
