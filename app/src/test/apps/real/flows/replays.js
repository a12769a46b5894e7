// Saves a task's steps as a flow, and holds its replays and its exported test to the planted changes.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { freePort } from "../trial.js";
import { regressions, restyling } from "./plants.js";

const apps = `${import.meta.dirname}/../..`;

export async function tryFlow(trial, name) {
  const { command, env, engine, replays, verbose } = trial.options;
  const path = `${trial.folder}/.sidedesk/flows/task.json`;
  if (!trial.flow) trial.saveFlow();
  if (verbose) console.log(readFileSync(path, "utf8"));
  spawnSync(command, ["window", "--end"], { env, cwd: trial.folder });
  const { password = "any", reset } = trial.flow;
  for (const name of ["task-password", "task-password-2"])
    spawnSync(command, ["secret", name], { env, input: password });
  trial.call({ action: "flow", export: "task", path: "exported/task.spec.js" });
  symlinkSync(`${apps}/node_modules`, `${trial.folder}/exported/node_modules`);

  const replay = async (url) => {
    await reset?.();
    return trial.attempt({ action: "flow", run: "task", engine, url, timeout: 10 });
  };
  const playwright = async (url) => {
    await reset?.();
    return spawnSync(
      `${apps}/node_modules/.bin/playwright`,
      ["test", "--timeout", "20000", "--config", `${apps}/playwright.config.js`],
      {
        cwd: trial.folder,
        encoding: "utf8",
        env: {
          ...process.env,
          TESTS: `${trial.folder}/exported`,
          BASE_URL: url,
          TASK_PASSWORD: password,
          TASK_PASSWORD_2: password,
        },
      },
    );
  };
  const wrong = [];
  const judge = (what, passed, shouldPass, words) => {
    console.log(
      `  ${what}: ${passed ? "passed" : "failed"}${passed === shouldPass ? "" : ", WRONGLY"}${passed && !shouldPass ? "" : `. ${words}`}`,
    );
    if (passed !== shouldPass) wrong.push(what);
  };
  const both = async (what, url, shouldPass) => {
    const reply = await replay(url);
    judge(
      what,
      reply.ok,
      shouldPass,
      reply.ok === shouldPass ? (reply.error?.message ?? reply.text).split("\n")[0] : reply.text,
    );
    const { status, stdout, error } = await playwright(url);
    // A test that did not run has caught nothing.
    assert(/1 (passed|failed)/.test(stdout), `Playwright ran no test: ${error ?? stdout}`);
    judge(
      `${what}, exported`,
      status === 0,
      shouldPass,
      status && shouldPass ? stdout.replace(/^\s*(<launch|\[pid).*\n/gm, "").slice(0, 2500) : "",
    );
  };

  await both("untouched", trial.url, true);
  for (let i = 2; i <= Number(replays); i++) {
    const reply = await replay();
    if (!reply.ok)
      judge(
        `replay ${i}`,
        false,
        true,
        `${reply.text}\n${trial.attempt({ action: "interact", tab: reply.tab, log: "console" }).text}`,
      );
  }
  if (regressions[name].length) {
    const port = await freePort();
    trial.write("plant.json", "{}");
    const proxy = spawn(process.execPath, [
      `${import.meta.dirname}/proxy.js`,
      port,
      new URL(trial.url).port,
      `${trial.folder}/plant.json`,
    ]);
    try {
      await once(proxy.stdout, "data");
      for (const plant of [restyling, ...regressions[name]]) {
        trial.write("plant.json", JSON.stringify(plant));
        await both(
          plant === restyling ? "restyled" : JSON.stringify(plant),
          `http://localhost:${port}`,
          plant === restyling,
        );
      }
    } finally {
      proxy.kill();
    }
  }
  trial.lastText = "";
  assert(!wrong.length, `Wrong: ${wrong.join("; ")}`);
}
