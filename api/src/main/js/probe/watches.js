// Logpoints: breakpoints whose condition sends a value to the desk and is false.
import { dirname } from "node:path";
import { plain, textOf } from "./files.js";
import { send } from "./link.js";
import { listen, onScript, post, scripts, sourcesOf } from "./scripts.js";

/** @typedef {{id: number, path: string, line: number, text: string, log: string}} Logpoint As Logpoint.java. */
/** @typedef {Logpoint & {breakpoints: string[], problem: string, hits: number, seen: boolean}} Watch */

const [MOST_LISTED, MOST_HITS] = [10, 1000];
const FILE = `${dirname(process.env.SIDEDESK_PROBE_SOCKET ?? "")}/watches.json`;
const HOOK = "sidedesk.watch";
const INNER_FUNCTION = /(=>|function\b[^{]*\{)\s*[({]?\s*(?=[^\s({])/;

/** @type {Watch[]} */
let watches = [];
let given = "[]";

/** A value as JSON can hold it, bounded. No getter is run. @param {any} value @param {{left: number}} budget @returns {unknown} */
function data(value, budget, depth = 0) {
  if (typeof value === "string") return value.slice(0, 400);
  if (value === null || typeof value === "boolean" || Number.isFinite(value)) return value;
  if (typeof value === "function") return `[function ${value.name}]`;
  if (typeof value !== "object" || value instanceof Error || value instanceof URL) return String(value);
  if (value instanceof Date) return value.toJSON();
  if (depth > 3 || budget.left <= 0) return "[cut]";
  const next = (/** @type {unknown} */ inner) => (budget.left--, data(inner, budget, depth + 1));
  if (value instanceof Map || value instanceof Set) return next([...value]);
  if (Array.isArray(value)) return [...value.slice(0, 20).map(next), ...(value.length > 20 ? ["[cut]"] : [])];
  return Object.fromEntries(
    Object.entries(Object.getOwnPropertyDescriptors(value))
      .filter(([, each]) => each.enumerable)
      .slice(0, 20)
      .map(([name, each]) => [name, "value" in each ? next(each.value) : "[getter]"]),
  );
}

/** @param {Watch} watch */
function disarm(watch) {
  for (const breakpointId of watch.breakpoints.splice(0)) post("Debugger.removeBreakpoint", { breakpointId });
}

/** @param {number} id @param {() => unknown} read @param {boolean} outer whether the line has a function in which the names may exist */
function hit(id, read, outer) {
  const watch = watches.find((each) => each.id === id);
  if (!watch) return;
  if (watch.hits >= MOST_LISTED) {
    if (++watch.hits > MOST_HITS) disarm(watch);
    return;
  }
  const watched = {
    id,
    threw: false,
    value: /** @type {unknown} */ (null),
    time: performance.timeOrigin + performance.now(),
  };
  try {
    watched.value = data(read(), { left: 60 });
  } catch (error) {
    if (outer && error instanceof ReferenceError) return;
    Object.assign(watched, { threw: true, value: String(error) });
  }
  watch.hits++;
  send({ watched });
}

/** The nearest line with the watched text, or else the same number. @param {Watch} watch @param {string[]} lines */
const lineIn = (watch, lines) =>
  lines
    .flatMap((text, row) => (text.trim() === watch.text ? [row + 1] : []))
    .sort((a, b) => Math.abs(a - watch.line) - Math.abs(b - watch.line))[0] ?? watch.line;

/** @param {Watch} watch @param {import("./scripts.js").Script} script */
function arm(watch, script) {
  const source = sourcesOf(script).find((each) => each.path === watch.path);
  if (!source || watch.problem) return;
  watch.seen = true;
  if (!source.name && !source.version) return;
  const {
    allGeneratedPositionsFor,
    originalPositionFor,
    LEAST_UPPER_BOUND,
  } = require("@jridgewell/trace-mapping");
  const lines = plain(source.text ?? textOf(source.path) ?? "").split("\n");
  const line = lineIn(watch, lines);
  const inner = INNER_FUNCTION.exec(lines[line - 1] ?? "");
  const map = source.name ? script.map : undefined;
  const taken = new Set();
  for (const column of inner ? [inner.index + inner[0].length, 0] : [0]) {
    const [at] = map
      ? allGeneratedPositionsFor(map, { source: source.name, line, column, bias: LEAST_UPPER_BOUND })
      : [{ line, column }];
    if (!at) continue;
    const set = post("Debugger.setBreakpoint", {
      location: { scriptId: script.id, lineNumber: at.line - 1, columnNumber: at.column },
      condition: `(globalThis[Symbol.for("${HOOK}")](${watch.id}, () => (${watch.log}\n), ${!!inner && !column}), false)`,
    });
    if (!set) continue;
    // V8 moves a breakpoint to the next place where it can stop.
    const actual = { line: set.actualLocation.lineNumber + 1, column: set.actualLocation.columnNumber };
    const near = map ? originalPositionFor(map, actual).line : actual.line;
    if (
      Math.abs((near ?? 0) - line) <= (map && actual.line === at.line ? 3 : 0) &&
      !taken.has(JSON.stringify(actual))
    )
      watch.breakpoints.push(set.breakpointId);
    else post("Debugger.removeBreakpoint", { breakpointId: set.breakpointId });
    taken.add(JSON.stringify(actual));
  }
}

/** @param {Watch} watch */
function armAll(watch) {
  for (const script of scripts.values()) arm(watch, script);
}

onScript.push((script) => watches.forEach((watch) => arm(watch, script)));

/** @param {string} log */
function syntaxErrorOf(log) {
  try {
    new (require("node:vm").Script)(`() => (${log}\n)`);
    return "";
  } catch (error) {
    return String(error);
  }
}

/** Takes up the desk's present list. */
export function loadWatches() {
  const text = textOf(FILE) ?? "[]";
  if (text === given) return;
  given = text;
  watches.forEach(disarm);
  const before = watches;
  watches = [];
  listen();
  // Only an active debugger evaluates conditions. A pause of this session ends by itself.
  post("Debugger.setSkipAllPauses", { skip: text === "[]" });
  Object.defineProperty(globalThis, Symbol.for(HOOK), { value: hit, configurable: true });
  watches = /** @type {Logpoint[]} */ (JSON.parse(text))
    .filter((point) => !point.path.endsWith(".py"))
    .map((point) => ({
      ...point,
      breakpoints: [],
      problem: syntaxErrorOf(point.log),
      seen: false,
      hits: before.find((each) => each.id === point.id)?.hits ?? 0,
    }));
  watches.forEach(armAll);
}

export const takeWatchState = () =>
  watches
    .filter((watch) => watch.seen || watch.problem)
    .map((watch) => {
      const { id, hits, problem } = watch;
      watch.hits = 0;
      if (hits > MOST_HITS) armAll(watch);
      const armed = watch.breakpoints.length > 0;
      return { id, hits, armed, problem: problem || (armed ? "" : "the server has no code for that line") };
    });
