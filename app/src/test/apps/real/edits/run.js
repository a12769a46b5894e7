// Makes quick edits under real dev servers, and reads the page in the very call that wait_edit lets through.
// Arguments: COMMAND [PROJECT…] [--engine ENGINE] [--edits COUNT] [--verbose]
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Place } from "../../../../../../demo/bench/place.js";
import { quantile } from "../../../../../../demo/bench/results.js";
import { desk } from "../../../../../../demo/bench/rpc.js";
import { until } from "../../until.js";
import { projects } from "./projects.js";

const {
  values: options,
  positionals: [command, ...names],
} = parseArgs({
  allowPositionals: true,
  options: {
    engine: { type: "string", multiple: true, default: ["webview", "chromium"] },
    edits: { type: "string", default: "50" },
    verbose: { type: "boolean" },
  },
});

const place = new Place({ SIDEDESK_HEADLESS: "1", NEXT_TELEMETRY_DISABLED: "1" });
place.run(command, "tabs");
const { socket } = JSON.parse(place.run(command, "serve", "status", "--json"));
const WATCH =
  "new MutationObserver(() => (window.changedAt = Date.now())).observe(document, { subtree: true, childList: true, characterData: true }); window.changedAt = 0";

// Five kinds, against three or four files, so that every pair comes up.
const KINDS = ["plain", "broken", "plain", "slow", "twice"];

async function trial(name, engine, cwd) {
  const { fixed, edited } = projects[name];
  const write = (file, text) => {
    mkdirSync(dirname(`${cwd}/${file}`), { recursive: true });
    writeFileSync(`${cwd}/${file}`, text);
  };
  for (const [file, text] of Object.entries(fixed)) write(file, text);
  for (const [file, { source }] of Object.entries(edited)) write(file, source("first"));
  const { call } = await desk(socket, cwd, { cwd, env: { ...place.env, CLAUDE_PROJECT_DIR: cwd } });
  const up = await call({ action: "up", engine });
  assert(up.ok, up.text);
  async function act(fields) {
    const reply = await call({ action: "interact", tab: up.tab, ...fields });
    if (options.verbose) console.log(`> ${JSON.stringify(fields.wait_edit ?? fields)}\n${reply.text}`);
    return reply;
  }
  await act({ wait_for: "first", timeout: 60 });
  const wrong = [];
  const lags = [];
  let broken = 0;
  const files = Object.keys(edited);
  for (let i = 0; i < Number(options.edits); i++) {
    const [file, kind] = [files[i % files.length], KINDS[i % KINDS.length]];
    const { source, read } = edited[file];
    await act({ script: WATCH, snapshot: "none" });
    if (kind === "broken") {
      broken++;
      write(
        file,
        file.endsWith("css") ? `@import "./missing.css";\n${source("x")}` : `${source("x")}const = <;\n`,
      );
      const { error, text } = await act({ wait_edit: file });
      if (error?.code !== "build_failed" || !text.includes(file.split("/")[1]))
        wrong.push(`${i} broken ${file} was not named: ${text}`);
      await sleep(60);
    }
    if (kind === "twice") {
      write(file, source(`slow${i}a`));
      await sleep(60 + 37 * (i % 7));
    }
    const marker = `${kind}${i}`;
    write(file, source(marker));
    const { ok, value, text, edits } = await act({
      wait_edit: i % 2 ? file : true,
      script: `[${read}, window.changedAt && Date.now() - changedAt]`,
    });
    if (!ok || !edits.some(({ path, state }) => path === file && state === "live"))
      wrong.push(`${i} ${kind} ${file} was not seen: ${text}`);
    else if (value[0] !== marker) wrong.push(`${i} ${kind} ${file} was EARLY, at ${value[0]}: ${text}`);
    else if (value[1]) lags.push(value[1]);
    // Vite's watcher drops a file's second change within 50 ms.
    await sleep(kind === "plain" ? 0 : 60);
  }
  if (name === "webpack") {
    // A page without the client hears of no build, like one that is reloading.
    const { value } = await act({
      script: 'location.href = "/bare.html"; location.origin',
      wait_for: "No client",
    });
    write("src/word.js", edited["src/word.js"].source("unheard"));
    await until("webpack builds the edit", async () =>
      (await (await fetch(`${value}/main.js`)).text()).includes("unheard"),
    );
    const { edits, text } = await act({ go: "back", wait_edit: "src/word.js" });
    if (edits?.[0].state !== "live" || !text.includes("unheard"))
      wrong.push(`an edit that the page did not hear of gave: ${text}`);
  }
  write("src/unused.js", "export const unused = 2;\n");
  const unused = await act({ wait_edit: "src/unused.js" });
  if (unused.error?.code !== "not_loaded") wrong.push(`an unused file gave: ${unused.text}`);
  const inspected = await act({ inspect: "css=body", styles: "--marker" });
  if (name !== "webpack" && !/(src|app)\/site\.css:2/.test(inspected.text))
    wrong.push(`inspect gave: ${inspected.text}`);
  await call({ action: "close", tabs: [up.tab, up.servers[0].tab] });
  console.log(
    `${name} on ${engine}: ${options.edits} edits and ${broken} broken ones, ${wrong.length} wrong. From the update to the reply: ${quantile(lags, 0.5)} ms, at most ${Math.max(...lags)}.`,
  );
  wrong.forEach((line) => console.log(`  ${line.slice(0, 700)}`));
  return wrong.length;
}

let failures = 0;
for (const name of names.length ? names : Object.keys(projects)) {
  for (const engine of options.engine) {
    // Below node_modules' folder, since Next follows no link that leaves its root.
    mkdirSync(`${import.meta.dirname}/target`, { recursive: true });
    const cwd = mkdtempSync(`${import.meta.dirname}/target/${name}-`);
    try {
      failures += await trial(name, engine, cwd);
    } finally {
      rmSync(cwd, { recursive: true, force: true, maxRetries: 5 });
    }
  }
}
place.run(command, "serve", "stop");
process.exit(failures ? 1 : 0);
