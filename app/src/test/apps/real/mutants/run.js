// Saves a task in each stack as a flow, replays it with no reset, exports it, and holds both to Stryker's mutants.
// Arguments: COMMAND [NAME…] [--replays COUNT] [--no-mutants] [--no-exports] [--shard 1/3] [--busy] [--verbose]
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Place } from "../../../../../../demo/bench/place.js";
import { desk } from "../../../../../../demo/bench/rpc.js";
import { copy } from "../../stacks/copy.js";
import { instrument } from "./instrument.js";
import { oracle } from "./oracle.js";
import { entering, fieldsOf, mutated, plain } from "./tasks.js";

const {
  values: options,
  positionals: [program, ...names],
} = parseArgs({
  allowPositionals: true,
  options: {
    replays: { type: "string", default: "20" },
    "no-mutants": { type: "boolean" },
    "no-exports": { type: "boolean" },
    shard: { type: "string", default: "1/1" },
    busy: { type: "boolean" },
    verbose: { type: "boolean" },
  },
});
const tasks = { ...mutated, ...plain };
if (!program || names.some((name) => !(name in tasks))) {
  console.error(`Give the command's path, and then any of ${Object.keys(tasks).join(", ")}.`);
  process.exit(2);
}
const command = resolve(program);
const apps = resolve(import.meta.dirname, "../..");
const totals = {
  falseFailures: 0,
  changing: 0,
  replay: 0,
  export: 0,
  still: 0,
  stillReplay: 0,
  stillExport: 0,
};

/** Runs the exported test, and gives its output if it failed. */
function playwright(folder, passwords, url) {
  const env = {
    ...process.env,
    BASE_URL: new URL(url).origin,
    TESTS: folder,
    TASK_PASSWORD: passwords[0],
    TASK_PASSWORD_2: passwords[1],
  };
  const line = ["test", "--timeout", "60000", "--config", `${apps}/playwright.config.js`];
  return new Promise((done, fail) =>
    execFile(`${apps}/node_modules/.bin/playwright`, line, { env, cwd: folder }, (error, output) =>
      // A test that did not run has caught nothing.
      /1 (passed|failed)/.test(output)
        ? done(error ? output : "")
        : fail(new Error(`Playwright ran no test: ${output}`)),
    ),
  );
}

async function trial(name, place, witness) {
  const { sources = [], steps, passwords = [] } = tasks[name];
  const { cwd, env } = await copy(name, `${place.cwd}/${name}`);
  const { mutants, activate, close } = await instrument(
    cwd,
    options["no-mutants"] ? [] : sources,
    `${place.cwd}/mutant`,
  );
  place.run(command, "tabs");
  passwords.forEach((input, i) =>
    execFileSync(command, ["secret", i ? `task-password-${i + 1}` : "task-password"], {
      env: place.env,
      input,
    }),
  );
  const { socket } = JSON.parse(place.run(command, "serve", "status", "--json"));
  const { call } = await desk(socket, cwd, { cwd, env: { ...place.env, ...env, CLAUDE_PROJECT_DIR: cwd } });
  const must = async (request) => {
    const reply = await call(request);
    assert(reply.ok, reply.text);
    return reply;
  };
  let { url } = await must({ action: "up", timeout: 300 });

  // A dev server's first runs compile, and reload the page when they find new packages.
  let baseline;
  for (let tries = 0, earlier; !baseline; tries++) {
    const seen = await witness.transcript(url, steps);
    if (JSON.stringify(seen) === JSON.stringify(earlier) && !seen.changes.includes("stopped"))
      baseline = seen;
    assert(
      baseline || tries < 6 || !mutants.length,
      `The oracle does not see the same twice: ${seen.changes}`,
    );
    if (!mutants.length && tries === 1) break;
    earlier = seen;
  }

  const { tab } = await must({ action: "open", url, timeout: 120 });
  await must({
    action: "interact",
    tab,
    script: "new Promise((done) => setTimeout(done, 3000))",
    timeout: 60,
  });
  for (const step of entering(steps, "Walnut"))
    await must({ action: "interact", tab, timeout: 60, ...fieldsOf(step) });
  const saved = await must({ action: "flow", save: "task", tab });
  await must({ action: "close", tabs: [tab, "w1"] });
  if (options.verbose) console.log(saved.text, JSON.stringify(JSON.parse(readFileSync(saved.path, "utf8"))));
  const exported = `${place.cwd}/exported`;
  mkdirSync(exported);
  symlinkSync(`${apps}/node_modules`, `${exported}/node_modules`);
  await must({ action: "flow", export: "task", path: `${exported}/task.spec.js` });

  const wrong = [];
  for (let i = 0; i < Number(options.replays); i++) {
    const reply = await call({ action: "flow", run: "task" });
    if (reply.flows?.[0].status !== "passed") wrong.push(reply.text);
  }
  const exportFailure = await playwright(exported, passwords, url);
  console.log(
    `${name}: ${options.replays - wrong.length} of ${options.replays} replays passed; the export ${exportFailure ? "FAILED" : "passed"}.`,
  );
  for (const text of [...wrong, exportFailure].filter(Boolean))
    console.log(text.slice(0, 1500).replace(/^/gm, "    "));
  totals.falseFailures += wrong.length + Number(!!exportFailure);

  const answers = () =>
    fetch(`${url}api/me`).then(
      (answer) => answer.status < 500,
      () => false,
    );
  /** Gives the result of some work under a mutant, and then starts the server again if that has ended it. */
  async function under(mutant, work) {
    activate(mutant.id);
    const result = await work();
    activate();
    // It may come back on another port.
    if (name === "workspaces" && !(await answers()))
      ({ url } = await must({ action: "up", restart: true, timeout: 300 }));
    return result;
  }
  const kindOf = ({ changes, rest }) =>
    changes !== baseline.changes ? "changing" : rest !== baseline.rest ? "still" : "";
  const [shard, shards] = options.shard.split("/").map(Number);
  const chosen = mutants.filter((_, i) => i % shards === shard - 1);
  for (const mutant of chosen) {
    const observe = async () => kindOf(await under(mutant, () => witness.transcript(url, steps)));
    let kind = await observe();
    if (!kind) continue;
    const reply = await under(mutant, () => call({ action: "flow", run: "task" }));
    const caught = reply.error?.code === "flow_failed";
    // A busy machine can make the oracle stop early, so it looks again at what seems to have been missed.
    if (!caught && !(kind = await observe())) continue;
    const exportCaught =
      !options["no-exports"] && !!(await under(mutant, () => playwright(exported, passwords, url)));
    totals[kind]++;
    totals[kind === "still" ? "stillReplay" : "replay"] += Number(caught);
    totals[kind === "still" ? "stillExport" : "export"] += Number(exportCaught);
    const { fileName, location, replacement } = mutant;
    if (options.verbose || !caught || !(exportCaught || options["no-exports"]))
      console.log(
        `  ${kind}, replay ${caught ? "caught" : "MISSED"}, export ${options["no-exports"] ? "not run" : exportCaught ? "caught" : "MISSED"}: ` +
          `${relative(cwd, fileName)}:${location.start.line + 1}:${location.start.column + 1} → ${replacement.replace(/\s+/g, " ").slice(0, 50)}` +
          (caught || reply.ok ? "" : ` (${reply.text.slice(0, 200)})`),
      );
  }
  if (mutants.length) console.log(`${name}: ${chosen.length} mutants tried.`);
  close();
}

if (options.busy) {
  const { env } = new Place();
  for (let i = 0; i < 2; i++) spawn(process.execPath, ["-e", "for (;;);"], { env, stdio: "ignore" });
}
const witness = await oracle();
for (const name of names.length ? names : Object.keys(tasks)) {
  const place = new Place({ SIDEDESK_HEADLESS: "1" });
  await trial(name, place, witness);
  await place.close();
}
await witness.close();
console.log(`False failures: ${totals.falseFailures}.
Of ${totals.changing} mutants that alter what a step changes or stores, replays caught ${totals.replay} and exports ${totals.export}.
Of ${totals.still} that alter only text which no step changes, replays caught ${totals.stillReplay} and exports ${totals.stillExport}.`);
const enough =
  totals.replay >= 0.95 * totals.changing &&
  (options["no-exports"] || totals.export >= 0.9 * totals.changing);
process.exit(enough && !totals.falseFailures ? 0 : 1);
