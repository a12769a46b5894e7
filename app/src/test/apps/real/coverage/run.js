// Does a task in two copies of each stack, and after every step holds verify's unrun lines in one to another tool's counts in the other.
// Arguments: COMMAND [NAME…] [--engine ENGINE]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { format } from "prettier";
import { Place } from "../../../../../../demo/bench/place.js";
import { desk } from "../../../../../../demo/bench/rpc.js";
import { copy } from "../../stacks/copy.js";
import { entering, fieldsOf, mutated, plain } from "../mutants/tasks.js";
import { coveragePy } from "./coveragepy.js";
import { istanbul } from "./istanbul.js";

const SOURCES = {
  workspaces: ["apps/web/App.jsx", "apps/api/server.js", "packages/ui/Button.jsx"],
  sveltekit: ["src/routes/+page.server.js"],
  "react-router": ["app/routes/home.jsx", "app/routes/about.jsx", "app/routes/slow.jsx"],
  astro: ["src/components/Signup.jsx", "src/pages/api/join.js"],
  django: ["urls.py"],
};
const {
  values: { engine },
  positionals: [program, ...names],
} = parseArgs({ allowPositionals: true, options: { engine: { type: "string" } } });
if (!program || names.some((name) => !(name in SOURCES))) {
  console.error(`Give the command's path, and then any of ${Object.keys(SOURCES).join(", ")}.`);
  process.exit(2);
}
const command = resolve(program);

/** Gives verify's reply, the other tool's statements and the sources' lines, after the load and after each step. */
async function run(name, instrument) {
  const place = new Place({ SIDEDESK_HEADLESS: "1" });
  const { cwd, env } = await copy(name, `${place.cwd}/${name}`);
  const lines = {};
  for (const path of SOURCES[name]) {
    const text = readFileSync(`${cwd}/${path}`, "utf8");
    // One statement to a line.
    const spread = path.endsWith(".py") ? text : await format(text, { filepath: path });
    writeFileSync(`${cwd}/${path}`, spread);
    lines[path] = spread.split("\n");
  }
  // All of their lines count as changed.
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=Sidedesk", "-c", "user.email=", ...args], { cwd });
  git("rm", "-qf", "--cached", ...SOURCES[name]);
  git("commit", "-qm", "Start");
  const statements = await instrument?.(cwd, SOURCES[name]);
  place.run(command, "tabs");
  const { socket } = JSON.parse(place.run(command, "serve", "status", "--json"));
  const { call } = await desk(socket, cwd, { cwd, env: { ...place.env, ...env, CLAUDE_PROJECT_DIR: cwd } });
  const { ok, text, tab } = await call({ action: "up", engine, probe: !instrument, timeout: 300 });
  assert(ok, text);
  await sleep(3000);
  const seen = [];
  for (const step of [{}, ...entering({ ...mutated, ...plain }[name].steps, "Walnut")]) {
    if (seen.length) {
      const reply = await call({ action: "interact", tab, timeout: 60, ...fieldsOf(step) });
      assert(reply.ok, reply.text);
    }
    if (step.type) continue;
    await sleep(600);
    const reply = await call({ action: "verify", sizes: ["800x600"] });
    await sleep(300);
    seen.push({ reply, statements: statements?.(), lines });
  }
  await place.close();
  return seen;
}

let differences = 0;
for (const name of names.length ? names : Object.keys(SOURCES)) {
  const ours = await run(name);
  const theirs = await run(name, name === "django" ? coveragePy : istanbul);
  const counts = { ran: 0, unrun: 0, differ: 0 };
  ours.forEach(({ reply, lines }, step) => {
    // Both tools count a line by the statement that begins it.
    const leading = theirs[step].statements.filter(({ path, line, column }) =>
      /^\s*(export )?((const|let) [^=]+= )?$/.test(lines[path][line - 1].slice(0, column)),
    );
    for (const { path, line, ran } of leading) {
      const unrun = !!reply.unrun?.find((file) => file.path === path)?.lines.includes(line);
      counts[unrun === ran ? "differ" : ran ? "ran" : "unrun"]++;
      if (unrun === ran)
        console.log(
          `  After step ${step}, ${path}:${line} ${ran ? "ran" : "did not run"}: ${lines[path][line - 1].trim()}`,
        );
    }
    if (reply.unmeasured?.length) console.log(`  After step ${step}, not measured: ${reply.unmeasured}`);
  });
  console.log(
    `${name}: agreed that ${counts.ran} lines ran and ${counts.unrun} did not, and differed on ${counts.differ}.`,
  );
  differences += counts.differ;
}
process.exit(differences ? 1 : 0);
