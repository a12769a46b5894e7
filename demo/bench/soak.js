// Eight owners make mixed calls while a person comments. The desk is killed now and then in the
// first half; in the second it lives on, and what it holds must level off.
import assert from "node:assert";
import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { Place, display } from "./place.js";
import { quantile } from "./results.js";
import { PAGE, Worker } from "./worker.js";

const [command, given = "20000"] = process.argv.slice(2);
const total = Number(given);
const place = new Place({ DISPLAY: await display(), SIDEDESK_KEEP_EXPANDED: "1" });
const home = `${place.cwd}/.home`;
place.env.SIDEDESK_HOME = home;

/** @param {string} program @param {string[]} args */
const run = async (program, ...args) =>
  (await promisify(execFile)(program, args, { env: place.env, cwd: place.cwd })).stdout;
const status = async () => JSON.parse(await run(command, "serve", "status", "--json"));

writeFileSync(`${place.cwd}/page.html`, PAGE);
await run(command);
const { socket } = await status();
const workers = Array.from({ length: 8 }, (_, number) => new Worker(number, socket, place));
for (const worker of workers) await worker.call({ action: "open", command: "cat >/dev/null" });
const done = () => workers.reduce((sum, worker) => sum + worker.calls, 0);

/** @type {{worker: Worker, words: string}[]} */
const comments = [];

/** Types a comment in the window, as the person, and waits until it is on the disk. @param {number} round */
async function comment(round) {
  const worker = workers[round % workers.length];
  const words = `remark ${round} for ${worker.name}.`;
  const link = await worker.join();
  // The reply may hold an earlier comment, which has then arrived.
  worker.heard += JSON.stringify(await link.call({ action: "show", tab: "t1" }));
  link.drop();
  await run(
    "xdotool",
    "sleep",
    "0.5",
    "mousemove",
    "900",
    "600",
    "click",
    "1",
    "sleep",
    "0.3",
    "key",
    "ctrl+shift+e",
    "sleep",
    "0.7",
    "type",
    words,
  );
  await run("xdotool", "key", "Return");
  comments.push({ worker, words });
  const folder = readdirSync(`${home}/owners`).find((name) => name.startsWith(worker.name));
  for (
    let tries = 0;
    !(await run("grep", "-F", words, `${home}/owners/${folder}/comments.json`).catch(() => ""));
    tries++
  ) {
    assert(tries < 100, `Never saved: ${words}`);
    await sleep(200);
  }
  // A tab that is shown while the person is still typing opens beside theirs.
  await sleep(2000);
}

/** @type {Record<string, number[]>} */
const held = { "PSS in MiB": [], threads: [], descriptors: [] };
let kills = 0;
let cleanings = 0;

async function disturb() {
  for (let round = 0; done() < total; round++) {
    await comment(round);
    const { pid } = await status();
    if (done() < total / 2 && done() > ((kills + 1) * total) / 16) {
      kills++;
      process.kill(pid, "SIGKILL");
      await sleep(200);
      await run(command);
    } else if (round % 8 === 3) {
      // As a cleaner of temporary files would.
      cleanings++;
      await rm(dirname(socket), { recursive: true, force: true }).catch((problem) =>
        // The desk has been quicker, and made its socket again.
        assert.equal(problem.code, "ENOTEMPTY"),
      );
      assert.equal((await status()).pid, pid, "The desk did not outlive its socket's folder.");
      await sleep(1500);
    } else if (done() > total / 2) {
      const keeper = readFileSync(socket.replace("desk.sock", "keeper.lock"), "utf8").trim();
      const count = (/** @type {string} */ name) =>
        readdirSync(`/proc/${pid}/${name}`).length + readdirSync(`/proc/${keeper}/${name}`).length;
      held["PSS in MiB"].push(place.memory([String(pid), keeper]));
      held.threads.push(count("task"));
      held.descriptors.push(count("fd"));
    }
    if (round % 10 === 0) console.error(`${done()} calls`);
  }
}

const began = performance.now();
await Promise.all([
  disturb(),
  ...workers.map(async (worker) => {
    while (done() < total) await worker.step();
  }),
]);
for (const worker of workers) await worker.listed();
console.log(
  `${done()} calls in ${Math.round((performance.now() - began) / 1000)} s, ${kills} kills, ${cleanings} removals of the socket's folder, ${workers.reduce((sum, worker) => sum + worker.interrupted, 0)} calls interrupted, ${comments.length} comments.`,
);

assert(
  comments.length >= workers.length && kills > 0 && cleanings > 0,
  "The run was too short to prove anything.",
);
assert.deepEqual(
  comments.filter(({ worker, words }) => !worker.heard.includes(words)).map(({ words }) => words),
  [],
  "Comments were lost.",
);
const grown = Object.entries(held).filter(([name, samples]) => {
  const thirds = [0, 1, 2].map((third) =>
    Math.round(
      quantile(samples.slice((third * samples.length) / 3, ((third + 1) * samples.length) / 3), 0.5),
    ),
  );
  console.log(`Desk and keeper, ${name}, by thirds of the second half: ${thirds.join(", ")}`);
  return thirds[2] > Math.min(thirds[0], thirds[1]) * 1.1;
});
assert.deepEqual(
  grown.map(([name]) => name),
  [],
  "These did not level off.",
);
assert.doesNotMatch(readFileSync(`${home}/desk.log`, "utf8"), /SEVERE/);
await run(command, "serve", "stop");
await sleep(2000);
assert.deepEqual(place.processes(), [], "Processes were left behind.");
console.log("The soak passed.");
process.exit(0);
