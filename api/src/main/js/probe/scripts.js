// The scripts that V8 has compiled from the project's files, with the version of each file in them.
import { existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isOwn, plain, ROOT, textOf, versionOf } from "./files.js";

/**
 * @typedef {import("@jridgewell/trace-mapping", {with: {"resolution-mode": "require"}}).TraceMap} TraceMap
 * @typedef {{path: string, name: string, text?: string, version: string}} Source
 *   `name` is the map's, and empty where the script is the file itself. The version is empty where it is not known.
 * @typedef {{id: string, url: string, link: string, time: number, map?: TraceMap, sources?: Source[], fromDisk?: boolean}} Script
 */

/** @type {import("node:inspector").Session | undefined} */
let session;
let listening = false;
const started = Date.now();
/** @type {Map<string, Script>} */
export const scripts = new Map();
/** @type {((script: Script) => void)[]} */
export const onScript = [];

/** A session in the same thread answers before it returns. @param {string} method @param {object} [params] @returns {any} */
export function post(method, params = {}) {
  if (!session) {
    session = new (require("node:inspector").Session)();
    session?.connect();
  }
  let answer;
  session?.post(method, params, (_refused, result) => (answer = result));
  return answer;
}

/** The debugger slows the loading of code, so it waits until it is needed. It then tells of the earlier scripts too. */
export function listen() {
  if (listening) return;
  post("Runtime.getIsolateId");
  session?.on("Debugger.scriptParsed", ({ params }) => {
    const link = params.sourceMapURL ?? "";
    if (/^node:|node_modules(?!\/\.vite-temp)/.test(params.url) || !(params.url || link)) return;
    const script = { id: params.scriptId, url: params.url, link, time: listening ? Date.now() : 0 };
    scripts.set(script.id, script);
    if (listening) for (const hook of onScript) hook(script);
  });
  post("Debugger.enable");
  post("Debugger.setSkipAllPauses", { skip: true });
  listening = true;
}

/** @param {Script} script @returns {string} */
export const codeOf = (script) =>
  post("Debugger.getScriptSource", { scriptId: script.id })?.scriptSource ?? "";

/** @param {string} name an address, a path, or a bundler's name for a file @param {string} base */
function pathOf(name, base) {
  const bare = name.replace(/\?.*/, "");
  if (bare.startsWith("file:///")) return fileURLToPath(bare);
  const relative = bare.replace(/^[\w-]+:\/\/[^/]*\/(\[project]\/|\([\w-]+\)\/)?|^\/@fs/, "");
  const places = [base, process.cwd(), ROOT].map((folder) => resolve(folder, relative));
  return [...places, process.cwd() + relative].find((path) => existsSync(path)) ?? places[0];
}

/** @param {Script} script @param {string} path its own */
function readMap(script, path) {
  if (script.link.startsWith("data:"))
    return Buffer.from(script.link.slice(script.link.indexOf(",") + 1), "base64").toString();
  // The map on disk is of the code on disk, which may be newer than this.
  if (!script.link || !script.fromDisk) return undefined;
  return textOf(resolve(dirname(path), script.link)) ?? textOf(`${path}.map`);
}

/** @param {Script} script @returns {Source[]} */
function readSources(script) {
  const path = pathOf(script.url, ROOT);
  const code = isOwn(path) ? codeOf(script) : "";
  script.fromDisk = code !== "" && plain(code) === plain(textOf(path) ?? "");
  const json = readMap(script, path);
  const { AnyMap, sourceContentFor } = require("@jridgewell/trace-mapping");
  const map = json ? new AnyMap(json) : undefined;
  script.map = map;
  const mapped = (map?.resolvedSources ?? []).flatMap((name) => {
    const own = pathOf(name, dirname(path));
    if (!map || !isOwn(own) || !existsSync(own)) return [];
    const text = sourceContentFor(map, name) ?? undefined;
    return [{ path: own, name, text, version: text === undefined ? "" : versionOf(text) }];
  });
  if (!code || mapped.some((source) => source.path === path)) return mapped;
  // The module loader names a file by its address, and a transpiler names what it made by the path.
  const exact =
    script.fromDisk || (script.url.startsWith("file:") && !script.link && /\.[cm]?js$/.test(path));
  return [
    ...mapped,
    { path, name: "", text: exact ? code : undefined, version: exact ? versionOf(code) : "" },
  ];
}

/** @param {Script} script */
export function sourcesOf(script) {
  try {
    return (script.sources ??= readSources(script));
  } catch {
    // A broken map says nothing of any file.
    return (script.sources = []);
  }
}

/** The earliest that a script can have been loaded, if that was before the debugger listened. @param {Source} source */
const earliestLoad = ({ path, version }) =>
  version === versionOf(textOf(path) ?? "")
    ? Math.max(started, statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0)
    : started;

/** Each file's newest script. A module stays until its process ends, while a dev server can replace what it evaluated. */
export function loads() {
  listen();
  const newest = new Map();
  for (const script of [...scripts.values()].sort((a, b) => Number(a.id) - Number(b.id)))
    for (const source of sourcesOf(script))
      newest.set(source.path, {
        path: source.path,
        how: script.url.startsWith("file:") && !source.name ? "MODULE" : "EVALUATED",
        version: source.version,
        time: Math.floor(script.time || earliestLoad(source)),
      });
  return [...newest.values()];
}
