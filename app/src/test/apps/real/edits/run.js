// Starts each stack with `up`, edits it in every way that it has, and holds wait_edit's verdicts to what the page shows.
// Arguments: COMMAND [NAME…] [--engine ENGINE] [--only REGEX] [--timeout SECONDS] [--busy] [--verbose]
import { spawn } from "node:child_process";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Place } from "../../../../../../demo/bench/place.js";
import { quantile } from "../../../../../../demo/bench/results.js";
import { desk } from "../../../../../../demo/bench/rpc.js";
import { commit, copy } from "../../stacks/copy.js";
import { Files } from "./files.js";
import { score, showing, verdictOf, witness } from "./oracle.js";
import { tables } from "./tables.js";

const {
  values: options,
  positionals: [program, ...names],
} = parseArgs({
  allowPositionals: true,
  options: {
    engine: { type: "string", multiple: true },
    only: { type: "string", default: "" },
    timeout: { type: "string", default: "30" },
    busy: { type: "boolean" },
    verbose: { type: "boolean" },
  },
});
if (!program || names.some((name) => !(name in tables))) {
  console.error(`Give the command's path, and then any of ${Object.keys(tables).join(", ")}.`);
  process.exit(2);
}
const command = resolve(program);
const WATCH = `window.watcher ??= new MutationObserver(() => (window.changedAt = Date.now()));
  watcher.observe(document, { subtree: true, childList: true, characterData: true, attributes: true }); window.changedAt = 0`;
/** Seconds that a server gets to show an edit, and that it is watched for one that should not show. */
const [PATIENCE, GLANCE] = options.busy ? [120, 10] : [60, 3];

/** @typedef {import("./steps.js").Step} Step */
/** @typedef {{outcome: string, label: string, why?: string, text?: string, lag?: number}} Result */

/** @param {Step} step */
const labelOf = ({ name, changes }) => `${name} ${changes[0].file}`;

/** The chosen steps. Each is numbered in the whole table, so that it runs the same way alone.
 * @param {import("./tables.js").Table} table */
function stepsOf({ modules, edits }) {
  const groups = [...(modules?.edits ?? []), ...edits];
  const all = groups.flat();
  return groups
    .filter((group) => group.some((step) => new RegExp(options.only).test(labelOf(step))))
    .flatMap((group) => group.map((step) => ({ step, number: all.indexOf(step) })));
}

/** @param {string} name @param {string | undefined} engine @param {Place} place @returns {AsyncGenerator<Result>} */
async function* trial(name, engine, place) {
  const table = tables[name];
  const { cwd, env } = await copy(table.stack ?? name, `${place.cwd}/${name}`);
  await new Files(cwd).apply([...(table.modules?.setup ?? []), ...table.setup]);
  commit(cwd);
  const files = new Files(cwd);
  place.run(command, "tabs");
  const { socket } = JSON.parse(place.run(command, "serve", "status", "--json"));
  const { call } = await desk(socket, cwd, { cwd, env: { ...place.env, ...env, CLAUDE_PROJECT_DIR: cwd } });
  const up = await call({ action: "up", engine });
  if (options.verbose) console.log(`> up\n${up.text}`);
  const act = (/** @type {object} */ fields) =>
    call({ action: "interact", tab: up.tab, snapshot: "none", ...fields });
  const works = showing(table.ready);
  if (!up.ok || !(await fresh.finds(up.url, works, PATIENCE)))
    return yield { outcome: "wrong", label: "up", why: "it did not open the app", text: up.text };

  /** Gives the next edit a page that is current, whatever became of the last. */
  async function reload() {
    await act({ url: up.url, wait_for: table.ready, timeout: PATIENCE });
    await sleep(1000);
  }
  // A server may reload its first page, once it has bundled the dependencies.
  await reload();

  for (const { step, number } of stepsOf(table)) {
    const fill = (/** @type {string} */ text) =>
      text.replaceAll("MARK", `Mark${number}x`).replaceAll("COLOUR", `rgb(${number + 1}, 77, 133)`);
    const shows = showing(table.ready, fill(step.shows));
    const breaks = step.expect === "broken" || step.expect === "crashed";
    const unnamed = step.unnamed || number % 2 === 0;
    const label = `${labelOf(step)} (${unnamed ? "true" : "named"})`;
    const prepared = step.before && (await act(step.before));
    if (prepared && !prepared.ok)
      yield { outcome: "invalid", label, why: "its preparation failed", text: prepared.text };
    await act({ script: WATCH });
    await files.apply(step.changes, fill);
    if (step.request) await fresh.finds(up.url, shows, PATIENCE);
    const script = `[${shows}, ${step.keeps ?? true}, window.changedAt]`;
    const reply = await act({
      ...step.request,
      wait_edit: unnamed || [...new Set(step.changes.map(({ file }) => file))],
      script,
      timeout: Number(options.timeout),
    });
    const repliedAt = Date.now();
    const [tab = false, kept = true, changedAt] = (reply.ok ? reply : await act({ script })).value ?? [];
    const settled = !breaks && tab && verdictOf(step, reply) === "live";
    const seconds = step.expect === "shows" || breaks ? PATIENCE : GLANCE;
    const found =
      breaks && table.servesLastGood ? tab : settled || (await fresh.finds(up.url, shows, seconds, !breaks));
    const strays = (reply.edits ?? []).map(({ path }) => path).filter((path) => !files.touched.has(path));
    const [outcome, why] = score(step, reply, {
      tab,
      fresh: found,
      kept,
      strays,
      namesBroken: table.namesBroken,
    });
    const lag = outcome === "proven" && changedAt ? repliedAt - changedAt : undefined;
    if (options.verbose) console.log(`> ${label}: ${outcome}\n${reply.text}`);
    if (found === (step.expect === "shows")) yield { outcome, label, why, text: reply.text, lag };
    else yield { outcome: "invalid", label, why: `a fresh load belies "${step.expect}"`, text: reply.text };
    if (!breaks && (step.before || !tab) && step.expect !== "unused") await reload();
    // Vite's watcher drops a file's second change within 50 ms.
    await sleep(60);
  }
  if (table.inspected) {
    const { text } = await act({ inspect: "css=h1", styles: "color" });
    if (!table.inspected.test(text))
      yield { outcome: "wrong", label: "inspect", why: "no source line", text };
  }
}

/** Prints one line, and tells whether the results pass. @param {string} title @param {Result[]} results */
function summarize(title, results) {
  const count = (/** @type {string} */ outcome) => results.filter((each) => each.outcome === outcome).length;
  const counts = ["proven", "unproven", "rightly failed", "undecided", "wrong", "invalid"]
    .filter((outcome) => outcome === "wrong" || count(outcome))
    .map((outcome) => `${count(outcome)} ${outcome}`);
  const shown = count("proven") + count("unproven");
  const share = shown ? ` ${Math.floor((100 * count("proven")) / shown)}% proven.` : "";
  const lags = results.flatMap(({ lag }) => lag ?? []);
  const lag = lags.length
    ? ` From a hot update to the reply: ${quantile(lags, 0.5)} ms, at most ${Math.max(...lags)}.`
    : "";
  console.log(`${title}: ${results.length} edits, ${counts.join(", ")}.${share}${lag}`);
  return results.length > 0 && !count("wrong") && !count("invalid") && count("proven") >= 0.9 * shown;
}

if (options.busy) {
  const { env } = new Place();
  for (let i = 0; i < 2; i++) spawn(process.execPath, ["-e", "for (;;);"], { env, stdio: "ignore" });
}
const fresh = await witness();
/** @type {Result[]} */
const all = [];
for (const name of names.length ? names : Object.keys(tables)) {
  if (!stepsOf(tables[name]).length) continue;
  for (const engine of options.engine ?? [undefined]) {
    const place = new Place({ SIDEDESK_HEADLESS: "1" });
    const results = [];
    for await (const result of trial(name, engine, place)) results.push(result);
    await place.close();
    summarize(engine ? `${name} on ${engine}` : name, results);
    for (const { outcome, label, why, text = "" } of results.filter(({ why }) => why))
      console.log(
        `  ${outcome.toUpperCase()} ${label}: ${why}\n${text.trim().slice(0, 600).replace(/^/gm, "      ")}`,
      );
    all.push(...results);
  }
}
await fresh.close();
process.exit(summarize("Total", all) ? 0 : 1);
