// The rows that need a desk's socket: terminals beside tmux, the command, idling, and ten times the size.
import assert from "node:assert";
import { realpathSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Place } from "./place.js";
import { note, timed } from "./results.js";
import { desk } from "./rpc.js";

/** @param {import("./tools.js").Tool} tool */
export async function started({ command: [command], env }) {
  const place = new Place(env);
  place.run(command, "tabs");
  const { socket } = JSON.parse(place.run(command, "serve", "status", "--json"));
  const link = await desk(socket, "bench", place);
  /** @param {object} request */
  async function call(request) {
    const reply = await link.call(request);
    assert(reply.ok, reply.text);
    return reply;
  }
  return { place, socket, call, attempt: link.call };
}

/** Writes 50 MB of log lines. @param {Place} place */
function log(place) {
  const lines = Array.from({ length: 625_000 }, (_, i) =>
    `${i} INFO GET /api/plants?page=${i % 97} answered in ${i % 31} ms `.padEnd(79, "."),
  );
  writeFileSync(`${place.cwd}/big.log`, `${lines.join("\n")}\n`);
  return `${place.cwd}/big.log`;
}

/** @param {import("./tools.js").Tool} tool */
export async function terminals(tool) {
  const { place, call } = await started(tool);
  const other = new Place();
  const tmux = `tmux -S ${other.cwd}/socket`;
  /** @param {string} script */
  const shell = (script) => other.run("bash", "-c", script);
  shell(
    `${tmux} -f /dev/null set -g history-limit 10000 \\; new -d -x 120 -y 32 'bash --norc' >/dev/null 2>&1`,
  );
  await call({ action: "open", command: "bash --norc", size: "120x32" });
  for (let round = 1001; round <= 1120; round++) {
    const [input, seen] = [`echo $((${round} * 1000))`, `${round}000`];
    await sleep(30);
    const ours = await timed(() =>
      call({ action: "interact", tab: "t1", input: `${input}\n`, wait_for: seen }),
    );
    await sleep(30);
    // Timed by the shell, so that starting the shell does not count.
    const [from, to] = shell(
      `echo $EPOCHREALTIME; ${tmux} send-keys '${input}' Enter; until [[ $(${tmux} capture-pane -p) == *${seen}* ]]; do :; done; echo $EPOCHREALTIME`,
    )
      .split("\n")
      .map(Number);
    if (round <= 1020) continue;
    note("Send and see, ms", 1, "Sidedesk", ours);
    note("Send and see, ms", 1, "tmux", (to - from) * 1000);
  }
  /** @type {[string, number, string, string][]} */
  const floods = [
    ["`cat` of 50 MB, ms", 1.5, `cat ${log(place)}`, "624999 INFO"],
    ["`seq 1 2000000`, ms", 2, "seq 1 2000000", "1999999"],
  ];
  for (let round = 0; round < 5; round++) {
    for (const [row, target, run, last] of floods) {
      note(
        row,
        target,
        "Sidedesk",
        await timed(async () =>
          assert((await call({ action: "interact", tab: "t1", run })).output.includes(last)),
        ),
      );
      note(
        row,
        target,
        "tmux",
        await timed(() =>
          assert(
            shell(
              `${tmux} send-keys '${run}; ${tmux} wait-for -S done' Enter \\; wait-for done \\; capture-pane -p`,
            ).includes(last.slice(0, 4)),
          ),
        ),
      );
    }
  }
  await Promise.all([place.close(), other.close()]);
}

/** @param {import("./tools.js").Tool} tool */
export async function command(tool) {
  const { place } = await started(tool);
  const launcher = `${dirname(dirname(realpathSync(tool.command[0])))}/libexec/launcher`;
  for (let round = 0; round < 50; round++) {
    for (const [name, program] of [
      ["Sidedesk", tool.command[0]],
      ["Its Java client", launcher],
    ]) {
      const took = await timed(() => assert.match(place.run(program, "tabs"), /No tabs/));
      if (round >= 10) note("A call to a running desk, ms", 0.25, name, took);
    }
  }
  await place.close();
}

/** @param {import("./tools.js").Tool} tool @param {{url: string}} site */
export async function idle(tool, { url }) {
  const { place, call } = await started(tool);
  await call({
    action: "open",
    tabs: [{ kind: "terminal" }, { kind: "terminal" }, ...Array(8).fill({ url })],
  });
  await sleep(15_000);
  const before = place.seconds();
  await sleep(30_000);
  console.log(
    `Idle with eight pages, two terminals and the preview: ${((place.seconds() - before) / 0.3).toFixed(2)}% of a core over 30 s (target: under 1%).\n`,
  );
  await place.close();

  const unseen = await started({ ...tool, env: {} });
  await unseen.call({ action: "open", tabs: Array(10).fill({ url: `${url}/spinner`, engine: "chromium" }) });
  await sleep(12_000);
  const resting = unseen.place.seconds();
  // Long enough to hold, but not to be ruled by, the one collection that V8 makes in a hidden page.
  await sleep(60_000);
  console.log(
    `Ten hidden Chromium tabs with a spinner: ${((unseen.place.seconds() - resting) / 0.6).toFixed(2)}% of a core over 60 s (target: under 3%).\n`,
  );
  await unseen.place.close();
}

/** @param {import("./tools.js").Tool} tool @param {{url: string}} site */
export async function scale(tool, { url }) {
  const file = log(new Place());
  for (const [column, times] of /** @type {const} */ ([
    ["Ten times", 10],
    ["Once", 1],
  ])) {
    /** Each job has a desk of its own. @param {string} job @param {(call: (request: object) => Promise<any>) => Promise<number>} work */
    const measure = async (job, work) => {
      const { place, call } = await started(tool);
      await call({ action: "open", url });
      await call({ action: "close", tab: "w1" });
      note(`${job}, ms`, 10, column, await work(call));
      note(`${job}, PSS in MiB`, 10, column, place.memory());
      await place.close();
    };
    await measure("Outline of 1,000 rows", async (call) => {
      await call({ action: "open", url: `${url}/rows?count=${times * 1000}`, timeout: 60 });
      return (
        (await timed(async () => {
          for (let round = 0; round < 5; round++) await call({ action: "interact", tab: "w2" });
        })) / 5
      );
    });
    await measure("Opening 10 tabs", (call) =>
      timed(async () => {
        for (let tab = 0; tab < times * 10; tab++)
          assert.match((await call({ action: "open", url })).text, /Plant shop/);
      }),
    );
    await measure("50 MB of output", async (call) => {
      await call({ action: "open", command: "bash --norc" });
      return timed(async () =>
        assert.equal(
          (
            await call({
              action: "interact",
              tab: "t1",
              run: `cat ${`${file} `.repeat(times)}`,
              timeout: 600,
            })
          ).exit_code,
          0,
        ),
      );
    });
  }
}
