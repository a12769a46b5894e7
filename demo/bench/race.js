// Each engine beside the peers, with every tool's fastest way in: a command for a cold start, and after that
// our open socket, agent-browser's native command and its MCP server, and the others' MCP servers.
import assert from "node:assert";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { Place } from "./place.js";
import { cell, quantile, table, timed } from "./results.js";
import { desk } from "./rpc.js";
import { start } from "./tools.js";
import { manyModules } from "./vite.js";

/**
 * @typedef {object} Runner
 * @property {(url: string) => Promise<string>} open the first tab, and its outline
 * @property {(url: string) => Promise<string>} go
 * @property {(url: string) => Promise<unknown>} another
 * @property {() => Promise<string>} outline
 * @property {(line: string) => string | undefined} ref
 * @property {(ref: string) => Promise<string>} click
 * @property {(ref: string) => Promise<string>} [clickByCommand] where the tool has a command
 * @property {() => Promise<string>} shoot
 */
/** @typedef {{name: string, env: Record<string, string>, begin: (place: Place) => Promise<Runner>}} Entrant */

/** The targets on WebView and on Chromium. @type {Record<string, number[]>} */
const ROWS = {
  "Cold start to outline, ms": [0.8, 1],
  "Click and see, ms": [0.5, 0.9],
  "Click and see, command against command, ms": [0.7, 1],
  "Screenshot, ms": [0.5, 0.8],
  "Outline of 1,000 rows, ms": [0.05, 0.05],
  "Load a Vite page of 1,000 modules, ms": [1, 1.1],
  "Memory with ten tabs, MiB": [0.5, 1.15],
};

/** @param {Place} place @param {string} program @param {string[]} args */
const run = async ({ env, cwd }, program, ...args) =>
  (await promisify(execFile)(program, args, { env, cwd, maxBuffer: 1 << 26 })).stdout;

/** @param {import("./tools.js").Tool} tool @param {string} name @returns {Entrant} */
const ours = ({ command: [program], env }, name) => ({
  name,
  env,
  async begin(place) {
    const engine = name.toLowerCase();
    /** @type {Awaited<ReturnType<typeof desk>> | undefined} */
    let link;
    /** @param {object} request */
    async function call(request) {
      link ??= await desk(
        JSON.parse(await run(place, program, "serve", "status", "--json")).socket,
        "bench",
        place,
      );
      const reply = await link.call(request);
      assert(reply.ok, reply.text);
      return reply;
    }
    /** @param {object} [fields] */
    const act = async (fields) => (await call({ action: "interact", tab: "w1", ...fields })).text;
    return {
      open: (url) => run(place, program, "open", url, "--engine", engine, "--as", "bench"),
      go: (url) => act({ url }),
      another: (url) => call({ action: "open", url, engine }),
      outline: () => act({ snapshot: "full" }),
      ref: (line) => /e\d+/.exec(line)?.[0],
      click: (click) => act({ click }),
      clickByCommand: (ref) => run(place, program, "click", "w1", ref, "--as", "bench"),
      shoot: async () => readFileSync((await call({ action: "screenshot", tab: "w1" })).path, "base64"),
    };
  },
});

/** @param {import("./tools.js").Tool} tool @returns {Entrant} */
const native = ({ command: [program], env }) => ({
  name: "agent-browser's command",
  env,
  async begin(place) {
    const outline = () => run(place, program, "snapshot");
    /** @param {string} url */
    const go = (url) => run(place, program, "open", url).then(outline);
    /** @param {string} ref */
    const click = (ref) => run(place, program, "click", ref).then(outline);
    return {
      open: go,
      go,
      another: (url) => run(place, program, "tab", "new", url),
      outline,
      ref: (line) => /ref=(e\d+)/.exec(line)?.[1].replace(/^/, "@"),
      click,
      clickByCommand: click,
      shoot: () =>
        run(place, program, "screenshot", "--screenshot-format", "jpeg", "shot.jpg").then(() =>
          readFileSync(`${place.cwd}/shot.jpg`, "base64"),
        ),
    };
  },
});

/** Looks again until the text is there, as an agent would have to. @param {Runner} runner @param {string} first @param {string} text */
async function see(runner, first, text) {
  let outline = first;
  for (let tries = 0; !outline.includes(text); tries++) {
    assert(tries < 50, `No ${text} in ${outline}`);
    outline = await runner.outline();
  }
  return outline;
}

/** @param {import("./tools.js").Tool[]} tools @param {{url: string}} site */
export async function race([sidedesk, ...peers], { url }) {
  /** @type {Entrant[]} */
  const entrants = [
    ours(sidedesk, "WebView"),
    ours(sidedesk, "Chromium"),
    ...peers.slice(0, 1).map(native),
    ...peers.map((tool) => ({
      name: tool.name,
      env: tool.env,
      begin: (/** @type {Place} */ place) => start(tool, place),
    })),
  ];
  const [cold, click, byCommand, shot, rows, modules, memory] = Object.keys(ROWS).map(() =>
    entrants.map(() => /** @type {number[]} */ ([])),
  );

  // One runs at a time, or their Chromiums would share pages of memory. The first round only fills the disk's cache.
  for (let round = 0; round <= 6; round++) {
    for (const [i, entrant] of entrants.entries()) {
      const place = new Place(entrant.env);
      const began = performance.now();
      const runner = await entrant.begin(place);
      await see(runner, await runner.open(url), "Plant shop");
      if (round > 0) cold[i].push(performance.now() - began);
      if (round === 6) {
        if (i < 2) place.run(sidedesk.command[0]);
        for (let tab = 2; tab <= 10; tab++) await runner.another(url);
        await sleep(5000);
        memory[i].push(place.memory());
      }
      await place.close();
    }
  }

  /** @type {{place: Place, runner: Runner, button: string}[]} */
  const all = [];
  for (const entrant of entrants) {
    const place = new Place(entrant.env);
    const runner = await entrant.begin(place);
    const outline = await see(runner, await runner.open(url), "Add one");
    all.push({
      place,
      runner,
      button: runner.ref(outline.split("\n").find((line) => line.includes('button "Add one"')) ?? "") ?? "",
    });
  }
  /** Runs rounds after two to warm up. The pause lets the last tool finish what it does after its reply. @param {number[][]} samples @param {number} rounds @param {(each: typeof all[0], round: number) => Promise<unknown>} work */
  async function measure(samples, rounds, work) {
    for (let round = 1; round <= rounds + 2; round++) {
      for (const [i, each] of all.entries()) {
        await sleep(100);
        const took = await timed(() => work(each, round));
        if (round > 2) samples[i].push(took);
      }
    }
  }
  await measure(click, 25, async ({ runner, button }, round) =>
    see(runner, await runner.click(button), `basket: ${round}.`),
  );
  await measure(byCommand, 25, async ({ runner, button }, round) => {
    if (runner.clickByCommand)
      await see(runner, await runner.clickByCommand(button), `basket: ${27 + round}.`);
  });
  for (const [i, { runner }] of all.entries()) if (!runner.clickByCommand) byCommand[i] = [];
  await measure(shot, 20, async ({ runner }) => assert.match(await runner.shoot(), /^\/9j\/.{10000}/));
  for (const { runner } of all) await runner.go(`${url}/rows?count=1000`);
  await measure(rows, 7, async ({ runner }) => assert.match(await runner.outline(), /Edit 10\b/));
  const project = new Place();
  const many = await manyModules(project);
  await measure(modules, 3, async ({ runner }, round) =>
    see(runner, await runner.go(`${many}?${round}`), `Sum 499500 in round ${round}`),
  );
  for (const place of [project, ...all.map((each) => each.place)]) await place.close();

  const results = Object.entries(ROWS).map(([row, targets], i) => ({
    row,
    targets,
    samples: [cold, click, byCommand, shot, rows, modules, memory][i],
  }));
  table([
    ["Work", ...entrants.map(({ name }) => name)],
    ...results.map(({ row, samples }) => [row, ...samples.map((each) => (each.length ? cell(each) : ""))]),
  ]);
  if (!peers.length) return;
  table([
    ["Ours over the best peer's", "WebView", "Chromium"],
    ...results.map(({ row, targets, samples }) => {
      const medians = samples.map((each) => (each.length ? quantile(each, 0.5) : Infinity));
      return [
        row.replace(/, \w+$/, ""),
        ...targets.map((target, i) => {
          const ratio = Number((medians[i] / Math.min(...medians.slice(2))).toFixed(2));
          return `${ratio}× (${target}×, ${ratio <= target ? "met" : "missed"})`;
        }),
      ];
    }),
  ]);
}
