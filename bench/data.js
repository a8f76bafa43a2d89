// Seeded inputs for the benchmark.
import { random } from "../tests/browser/support/site.js";

/** @typedef {{x: number[][], y: number[]}} Rows */

/**
 * @param {() => number} uniform
 * @returns {number}
 */
const normal = (uniform) => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());

/**
 * Eight correlated inputs from three overlapping classes, and a curved, noisy target.
 * @param {number} count
 * @param {number} seed
 * @returns {Rows}
 */
export function regression(count, seed) {
  const uniform = random(seed);
  const x = Array.from({ length: count }, (_, row) => {
    const shared = 0.9 * ((row % 3) - 1) + 0.4 * normal(uniform);
    return Array.from({ length: 8 }, (_, k) => Number(((k % 2 ? 0.5 : 1) * shared + 0.7 * normal(uniform)).toFixed(5)));
  });
  return {
    x,
    y: x.map(([a, b, c, d, e]) =>
      Number((2 * a + Math.sin(2 * b) + 0.5 * c * d + Math.abs(e) + 0.4 * normal(uniform)).toFixed(5)),
    ),
  };
}

/**
 * BI, UCS, α, DPW and BTS, and a rate.
 * @param {number} count
 * @param {number} seed
 * @returns {Rows}
 */
export function tunnel(count, seed) {
  const uniform = random(seed);
  const ranges = [
    [25, 58],
    [118, 199],
    [2, 89],
    [0.05, 2],
    [7, 11],
  ];
  const x = Array.from({ length: count }, () =>
    ranges.map(([low, high]) => Number((low + (high - low) * uniform()).toFixed(2))),
  );
  return {
    x,
    y: x.map(([bi, ucs, alpha, dpw]) =>
      Number(
        (1.1 + 0.03 * bi - 0.003 * ucs + 0.19 * Math.log(alpha) - 0.3 * dpw ** 0.6 + 0.1 * normal(uniform)).toFixed(3),
      ),
    ),
  };
}

/**
 * @param {string} header
 * @param {number} count
 * @param {(row: number) => (number | string)[]} cells
 * @returns {string}
 */
export const csv = (header, count, cells) =>
  `${header}\n${Array.from({ length: count }, (_, row) => cells(row).join(",")).join("\n")}\n`;

/** @type {(rows: Rows) => string} */
export const jrcTable = ({ x, y }) =>
  csv("Z2,Rp,SF,i_ave,SDi,SDh,Rave,Rmax,JRC", y.length, (row) => [...x[row], y[row]]);

/** @type {(rows: Rows) => string} */
export const tunnelLog = ({ x, y }) =>
  csv("Chainage,BI,UCS,Alpha,DPW,BTS,ROP", y.length, (row) => [50 * row, ...x[row], y[row]]);

/** @type {(rows: Rows) => string} */
export const drive = ({ x }) =>
  csv("From,To,BI,UCS,Alpha,DPW,BTS,UCS min,UCS max", x.length, (row) => [
    20 * row,
    20 * row + 20,
    ...x[row],
    x[row][1] - 10,
    x[row][1] + 10,
  ]);

/**
 * Random walks side by side, with points 0.5 mm apart.
 * @param {number} count
 * @param {number} points
 * @param {number} seed
 * @returns {string}
 */
export function profiles(count, points, seed) {
  const [uniform, heights] = [random(seed), Array(count).fill(0)];
  return csv(`x (mm),${heights.map((_, k) => `P${k}`)}`, points, (row) => {
    for (const k of heights.keys()) heights[k] = 0.97 * heights[k] + 0.4 * (uniform() - 0.5);
    return [row / 2, ...heights.map((height) => height.toFixed(3))];
  });
}

/**
 * A rough, tilted grid with points 0.5 mm apart.
 * @param {number} columns
 * @param {number} rows
 * @param {number} seed
 * @returns {string}
 */
export function scan(columns, rows, seed) {
  const uniform = random(seed);
  return csv("x (mm),y (mm),z (mm)", columns * rows, (i) => {
    const [x, y] = [(i % columns) / 2, Math.floor(i / columns) / 2];
    return [x, y, (0.03 * x + Math.sin(x / 7) * Math.cos(y / 5) + 0.25 * uniform()).toFixed(3)];
  });
}

/**
 * One long table with a Set column, and profiles of 200 points.
 * @type {(sets: number, each: number, seed: number) => string}
 */
export function profileSets(sets, each, seed) {
  const lines = ["Set,Profile,x (mm),y (mm)"];
  for (let set = 1; set <= sets; set++) {
    const [, ...rows] = profiles(each, 200, seed + set)
      .trimEnd()
      .split("\n")
      .map((line) => line.split(","));
    for (let profile = 1; profile <= each; profile++)
      lines.push(...rows.map((row) => `J${set},P${profile},${row[0]},${row[profile]}`));
  }
  return `${lines.join("\n")}\n`;
}
