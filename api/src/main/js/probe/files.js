// Which files are the project's, and the name of each version of one.
import fs from "node:fs";

export const ROOT = process.env.SIDEDESK_PROBE_ROOT ?? "";

/** As it was before reads.js wrapped it, since the probe's own reads are no evidence. */
export const { readFileSync } = fs;

/** @param {string} path */
export const isOwn = (path) =>
  path.startsWith(`${ROOT}/`) && !/node_modules|\/\.git\//.test(path.slice(ROOT.length));

/** @param {string} text */
export const plain = (text) => text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");

/** Loading node:crypto takes milliseconds, so it waits until the desk asks. @param {string} text @returns {string} */
export const versionOf = (text) =>
  require("node:crypto").createHash("sha256").update(plain(text)).digest("hex").slice(0, 24);

/** @param {string} path */
export function textOf(path) {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return undefined;
  }
}
