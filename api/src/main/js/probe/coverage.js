// Which lines of the project's files have run, from V8's block coverage.
import { statSync } from "node:fs";
import { textOf, versionOf } from "./files.js";
import { codeOf, listen, post, scripts, sourcesOf } from "./scripts.js";

/** @typedef {{startOffset: number, endOffset: number, count: number}} Range */

/** What comes before a body, as in RanLines.java. */
const HEAD = /(=>|\)|\belse)[\s{(]*$/;

let measuring = false;
/** The functions of each script that V8 has named so far. It leaves out those that have nothing new. @type {Map<string, Map<string, Range>>} */
const functions = new Map();

export function startCoverage() {
  // Taking the counts resets them, which would spoil the user's own measurement.
  if (process.env.NODE_V8_COVERAGE) return;
  // Node's own modules lose their code cache once it counts, and any server needs this one.
  require("node:http");
  post("Profiler.enable");
  measuring = !!post("Profiler.startPreciseCoverage", { callCount: false, detailed: true });
}

/** @param {string} id @param {{ranges: Range[]}[]} reported @param {number} length @returns {Uint8Array} 1 for each character that ran */
function paint(id, reported, length) {
  const known = functions.get(id) ?? new Map();
  functions.set(id, known);
  for (const [whole] of reported.map((each) => each.ranges))
    known.set(`${whole.startOffset} ${whole.endOffset}`, { ...whole, count: 0 });
  const ran = new Uint8Array(length);
  for (const range of [...known.values(), ...reported.flatMap((each) => each.ranges)].sort(
    (a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset,
  ))
    ran.fill(range.count ? 1 : 0, range.startOffset, range.endOffset);
  return ran;
}

/** @param {import("./scripts.js").Script} script @param {{ranges: Range[]}[]} reported */
function linesOf(script, reported) {
  const code = codeOf(script);
  const ran = paint(script.id, reported, code.length);
  const starts = [0, ...[...code.matchAll(/\n/g)].map((end) => end.index + 1)];
  const all = new Map(
    sourcesOf(script).map((source) => [
      source.name,
      { source, code: new Set(), ran: new Set(), bodies: new Set() },
    ]),
  );
  /** @param {string | null} name @param {number | null} line @param {number | null} column @param {number} offset */
  function note(name, line, column, offset) {
    const lines = name === null ? undefined : all.get(name);
    if (!lines) return;
    lines.code.add(line);
    if (ran[offset]) lines.ran.add(line);
    if (HEAD.test(code.slice(Math.max(0, offset - 40), offset)))
      lines.bodies.add({ line, column, ran: !!ran[offset] });
  }
  if (script.map)
    require("@jridgewell/trace-mapping").eachMapping(script.map, (at) =>
      note(at.source, at.originalLine, at.originalColumn, starts[at.generatedLine - 1] + at.generatedColumn),
    );
  else if (all.get("")?.source.version)
    code.split("\n").forEach((text, row) => {
      for (const word of text.matchAll(/\w+/g)) note("", row + 1, word.index, starts[row] + word.index);
    });
  return [...all.values()]
    .filter((lines) => lines.code.size)
    .map(({ source, ...lines }) => ({
      path: source.path,
      version: source.version || versionBuilt(source.path, script),
      code: [...lines.code],
      ran: [...lines.ran],
      bodies: [...lines.bodies],
    }));
}

/** A map without the files' text is of those that have not changed since it was loaded. @param {string} path @param {import("./scripts.js").Script} script */
function versionBuilt(path, script) {
  const changed = statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? Infinity;
  return changed < (script.time || performance.timeOrigin) ? versionOf(textOf(path) ?? "") : "";
}

/** The lines that have run since the last call. */
export function takeCoverage() {
  if (!measuring) return [];
  listen();
  /** @type {{scriptId: string, functions: {ranges: Range[], isBlockCoverage: boolean}[]}[]} */
  const taken = post("Profiler.takePreciseCoverage")?.result ?? [];
  return taken.flatMap((each) => {
    const script = scripts.get(each.scriptId);
    // Of a script that was compiled before coverage began, V8 knows only which functions were called.
    const exact = functions.has(each.scriptId) || each.functions[0]?.isBlockCoverage;
    return script && exact && sourcesOf(script).length ? linesOf(script, each.functions) : [];
  });
}
