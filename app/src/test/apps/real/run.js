// Does a task in each real application through the built command, and checks the application's own state.
// Arguments: COMMAND [NAME…] [--engine ENGINE] [--pictures FOLDER] [--verbose] [--check] [--flows [--replays COUNT]]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { parseArgs } from "node:util";
import { tryCheck } from "./faults.js";
import { regressions } from "./flows/plants.js";
import { tryFlow } from "./flows/replays.js";
import { libraries } from "./libraries/tasks.js";
import { servers } from "./servers/tasks.js";
import { Trial } from "./trial.js";

const {
  values: options,
  positionals: [command, ...names],
} = parseArgs({
  allowPositionals: true,
  options: {
    engine: { type: "string", multiple: true },
    pictures: { type: "string" },
    verbose: { type: "boolean" },
    check: { type: "boolean" },
    flows: { type: "boolean" },
    replays: { type: "string", default: "10" },
  },
});
const tasks = { ...libraries, ...servers };
const unknown = names.filter((name) => !tasks[name]);
if (unknown.length) throw new Error(`Unknown: ${unknown}. Choose from ${Object.keys(tasks).join(", ")}.`);

const scratch = mkdtempSync(`${tmpdir()}/sidedesk-apps-`);
const env = {
  ...process.env,
  SIDEDESK_INSTANCE: `apps-${process.pid}`,
  SIDEDESK_HOME: `${scratch}/home`,
  SIDEDESK_HEADLESS: "1",
  XDG_CONFIG_HOME: `${scratch}/config`,
};
delete env.SIDEDESK_ENGINE;
let failures = 0;
try {
  for (const name of names.length ? names : Object.keys(options.flows ? regressions : tasks)) {
    for (const engine of options.engine ?? [undefined]) {
      const trial = new Trial({ ...options, name, engine, command, env });
      try {
        await tasks[name](trial);
        console.log(`${name}: full, on ${trial.lastEngine}, in ${trial.calls} calls`);
        if (options.check) tryCheck(trial, name);
        if (options.flows) await tryFlow(trial, name);
      } catch (error) {
        failures++;
        console.log(
          `${name}: FAILED on ${trial.lastEngine}. ${error.message}\n${options.verbose ? "" : trial.lastText}`,
        );
      } finally {
        await trial.end();
      }
    }
  }
} finally {
  execFileSync(command, ["serve", "stop"], { env });
  rmSync(scratch, { recursive: true, force: true });
}
process.exit(failures ? 1 : 0);
