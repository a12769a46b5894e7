// A replay beside the same flow exported and run by Playwright. Each is one command, with a fresh session.
import assert from "node:assert";
import { execFile } from "node:child_process";
import { symlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { started } from "./desk.js";
import { note, timed } from "./results.js";

const apps = fileURLToPath(new URL("../../app/src/test/apps", import.meta.url));

/** @param {import("./tools.js").Tool} tool @param {{url: string, signedUp: string[]}} site */
export async function flow(tool, { url, signedUp }) {
  const { place, call } = await started(tool);
  const { tab } = await call({ action: "open", url });
  const steps = [
    ...Array(3).fill({ click: 'button "Add one"' }),
    { url: `${url}/form` },
    { into: 'textbox "Name"', type: "Ada" },
    { into: 'textbox "Mail"', type: "ada@example.com" },
    { click: 'button "Sign up"' },
  ];
  for (const step of steps) await call({ action: "interact", tab, ...step });
  await call({ action: "flow", save: "buy", tab });
  await call({ action: "flow", export: "buy", path: "e2e/buy.spec.js" });
  await call({ action: "close", tab });
  symlinkSync(`${apps}/node_modules`, `${place.cwd}/node_modules`);
  /** @param {string} program @param {string[]} args */
  const run = async (program, ...args) => {
    // The last tool's browser may still be ending.
    await sleep(1000);
    const before = signedUp.length;
    const env = { ...place.env, TESTS: `${place.cwd}/e2e` };
    const took = await timed(() => promisify(execFile)(program, args, { cwd: place.cwd, env }));
    assert.equal(signedUp.length, before + 1);
    return took;
  };
  for (let round = 0; round < 8; round++) {
    for (const [engine, name] of [
      ["webview", "WebView"],
      ["chromium", "Chromium"],
    ]) {
      const ours = await run(tool.command[0], "flow", "run", "buy", "--engine", engine);
      const theirs = await run(
        `${apps}/node_modules/.bin/playwright`,
        "test",
        "--config",
        `${apps}/playwright.config.js`,
      );
      if (!round) continue;
      note(`Replay seven steps on ${name}, ms`, 0.5, "Sidedesk", ours);
      note(`Replay seven steps on ${name}, ms`, 0.5, "Playwright", theirs);
    }
  }
  await place.close();
}
