// Each engine beside the peers, on small pages and in a SvelteKit app.
import assert from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import { copy } from "../../app/src/test/apps/stacks/copy.js";
import { restyle, shop } from "./edit.js";
import { entrantsOf } from "./entrants.js";
import { Place } from "./place.js";
import { cell, quantile, table, timed } from "./results.js";
import { manyModules, vite } from "./vite.js";

/** @typedef {import("./entrants.js").Runner} Runner */

/** The targets on WebView and on Chromium. @type {Record<string, number[]>} */
const ROWS = {
  "Cold start to outline, ms": [0.8, 1],
  "Click and see, ms": [0.5, 0.9],
  "Click and see, command against command, ms": [0.7, 1],
  "Fill a form and submit, ms": [0.8, 1],
  "Screenshot, ms": [0.5, 0.8],
  "Confirm a style edit at two sizes, ms": [1.5, 1.5],
  "Outline of 1,000 rows, ms": [0.05, 0.05],
  "Load a Vite page of 1,000 modules, ms": [1, 1.1],
  "Memory with ten tabs, MiB": [0.5, 1.15],
  "SvelteKit: click a link and see, ms": [],
  "SvelteKit: confirm a style edit at two sizes, ms": [],
};

/** Looks again until the text is there, as an agent would have to. @param {Runner} runner @param {string} first @param {string} text */
async function see(runner, first, text) {
  let outline = first;
  for (let tries = 0; !outline.includes(text); tries++) {
    assert(tries < 50, `No ${text} in ${outline}`);
    outline = await runner.outline();
  }
  return outline;
}

/** @param {Runner} runner @param {string} outline @param {string} meaning */
function find(runner, outline, meaning) {
  const ref = runner.ref(outline.split("\n").find((line) => line.includes(meaning)) ?? "");
  assert(ref, `No ${meaning} in ${outline}`);
  return ref;
}

/** @param {import("./tools.js").Tool[]} tools @param {{url: string, signedUp: string[]}} site */
export async function race(tools, { url, signedUp }) {
  const entrants = entrantsOf(tools);
  const taken = Object.keys(ROWS).map(() => entrants.map(() => /** @type {number[]} */ ([])));
  const [cold, click, byCommand, form, shot, edit, rows, modules, memory, appClick, appEdit] = taken;

  // One runs at a time, or their Chromiums would share pages of memory. The first round only fills the disk's cache.
  for (let round = 0; round <= 6; round++) {
    for (const [i, entrant] of entrants.entries()) {
      const place = new Place(entrant.env);
      const began = performance.now();
      const runner = await entrant.begin(place);
      await see(runner, await runner.open(url), "Plant shop");
      if (round > 0) cold[i].push(performance.now() - began);
      if (round === 6) {
        if (i < 2) place.run(tools[0].command[0]);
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
      button: find(runner, outline, 'button "Add one"'),
    });
  }
  /** Runs rounds after two to warm up. The pause lets the last tool finish what it does after its reply.
   * @param {number[][]} samples @param {number} rounds
   * @param {(each: typeof all[0], round: number, refs: string[]) => Promise<unknown>} work
   * @param {(runner: Runner) => Promise<string[]>} prepare is not timed, and gives the refs */
  async function measure(samples, rounds, work, prepare = async () => []) {
    for (let round = 1; round <= rounds + 2; round++) {
      for (const [i, each] of all.entries()) {
        const refs = await prepare(each.runner);
        await sleep(100);
        const took = await timed(() => work(each, round, refs));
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
  await measure(
    form,
    7,
    async ({ runner }, round, [name, mail, button]) => {
      const thanks = `number ${signedUp.length + 1}.`;
      await see(
        runner,
        await runner.submit(
          [
            [name, `Ada ${round}`],
            [mail, "ada@example.com"],
          ],
          button,
        ),
        thanks,
      );
      assert.equal(signedUp.at(-1), `Ada ${round} ada@example.com`);
    },
    async (runner) => {
      const outline = await see(runner, await runner.go(`${url}/form`), "Sign up");
      return ['textbox "Name', 'textbox "Mail', 'button "Sign up"'].map((meaning) =>
        find(runner, outline, meaning),
      );
    },
  );
  for (const { runner } of all) await runner.go(`${url}/rows?count=1000`);
  await measure(rows, 7, async ({ runner }) => assert.match(await runner.outline(), /Edit 10\b/));
  const project = new Place();
  const many = await manyModules(project);
  await measure(modules, 3, async ({ runner }, round) =>
    see(runner, await runner.go(`${many}?${round}`), `Sum 499500 in round ${round}`),
  );
  // A page that keeps calling a dead server has Chromium delay its next WebSockets.
  for (const { runner } of all) await runner.go(url);
  await project.close();

  // Each has a project of its own, since an edit would reach every tool's page.
  for (const [i, { runner, place }] of all.entries()) {
    await see(runner, await runner.go(await shop(place)), "Monstera");
    edit[i] = await restyle(runner, `${place.cwd}/shop/site.css`);
    const { cwd, env } = await copy("sveltekit", `${place.cwd}/app`);
    const app = await vite({ cwd, env: { ...place.env, ...env } }, `${cwd}/node_modules/.bin/vite`);
    await runner.go(app);
    await sleep(3000);
    let outline = await see(runner, await runner.go(app), "Notes v1");
    await sleep(1000);
    for (let round = 0; round < 20; round++) {
      const [link, text] = round % 2 ? ["Home", "Notes v1"] : ["About", "About us"];
      const ref = find(runner, outline, `link "${link}"`);
      await sleep(200);
      const took = await timed(async () => (outline = await see(runner, await runner.click(ref), text)));
      if (round >= 4) appClick[i].push(took);
      outline = await runner.outline();
    }
    appEdit[i] = await restyle(runner, `${cwd}/src/app.css`);
    await place.close();
  }

  const results = Object.entries(ROWS).map(([row, targets], i) => ({
    row,
    targets,
    samples: taken[i],
  }));
  table([
    ["Work", ...entrants.map(({ name }) => name)],
    ...results.map(({ row, samples }) => [row, ...samples.map((each) => (each.length ? cell(each) : ""))]),
  ]);
  if (tools.length === 1) return;
  table([
    ["Ours over the best peer's", "WebView", "Chromium"],
    ...results.map(({ row, targets, samples }) => {
      const medians = samples.map((each) => (each.length ? quantile(each, 0.5) : Infinity));
      return [
        row.replace(/, \w+$/, ""),
        ...[0, 1].map((i) => {
          const ratio = Number((medians[i] / Math.min(...medians.slice(2))).toFixed(2));
          return `${ratio}×${targets[i] ? ` (${targets[i]}×, ${ratio <= targets[i] ? "met" : "missed"})` : ""}`;
        }),
      ];
    }),
  ]);
}
