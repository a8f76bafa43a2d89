// Stands in for the first release: its projects in the browser's storage, and its way of working offline.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { ROOT } from "./site.js";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {(path: string) => Promise<Buffer | string>} Reader */

export const FOLDER = join(ROOT, "tests/saved/format-1");
/** The numbers that the first release showed for each of its project files. */
export const SHOWN = JSON.parse(readFileSync(join(FOLDER, "shown.json"), "utf8"));

/**
 * Writes one of its project files to IndexedDB as it laid projects out there, and gives the record.
 * @param {Page} page
 * @param {{file?: string, id?: string, name?: string, format?: number}} [which]
 * @returns {Promise<object>}
 */
export function store(page, { file = "site", id = "old", name = "Old", format = 1 } = {}) {
  const { "project.json": manifest, ...members } = unzipSync(readFileSync(join(FOLDER, `${file}.rockbench`)));
  const assets = Object.entries(members).map(([member, bytes]) => [
    member.replace("assets/", ""),
    Buffer.from(bytes).toString("base64"),
  ]);
  const json = JSON.stringify({ ...JSON.parse(strFromU8(manifest)).project, name });
  const record = { id, name, saved_at: Date.now(), revision: 3, format, json, assets: assets.map(([id]) => id) };
  const write = async ([record, assets]) => {
    const opening = indexedDB.open("rockbench", 1);
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const transaction = opening.result.transaction(["projects", "assets"], "readwrite");
    transaction.objectStore("projects").put(record, record.id);
    for (const [id, content] of assets) {
      const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
      transaction.objectStore("assets").put(bytes.length > 65536 ? new Blob([bytes]) : bytes, `${record.id}/${id}`);
    }
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
    opening.result.close();
    return record;
  };
  return page.evaluate(write, [record, assets]);
}

/**
 * A site of the version "first", with that release's own service worker and start script around today's app.
 * @param {Reader} today
 * @returns {Reader}
 */
export function firstSite(today) {
  const assets = readdirSync(join(ROOT, "dist")).find((name) => name.startsWith("assets-"));
  const stamped = readdirSync(join(ROOT, "dist", assets)).map((name) => `assets-first/${name}`);
  const files = JSON.stringify([...stamped, "icon.svg", "./", "manifest.webmanifest"]);
  const released = (name) => readFileSync(join(FOLDER, name), "utf8");
  return async (path) => {
    if (path === "service-worker.js")
      return released(path).replace("BUILD_VERSION", "first").replace('["BUILD_FILES"]', files);
    if (path === "assets-first/start.js") return released("start.js");
    if (path === "index.html") return String(await today(path)).replaceAll(assets, "assets-first");
    return today(path.replace("assets-first", assets));
  };
}
