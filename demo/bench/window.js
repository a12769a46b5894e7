// The window: how soon another tab is on the screen after the key for it, and what it costs when idle.
import assert from "node:assert";
import { spawn } from "node:child_process";
import { openSync, readSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { started } from "./desk.js";
import { Place, display } from "./place.js";
import { note, timed } from "./results.js";

const TABS = 60;

/** Reads a pixel of the shown tab from the file that Xvfb draws into. @param {string} folder */
function probe(folder) {
  const file = openSync(`${folder}/Xvfb_screen0`, "r");
  const bytes = Buffer.alloc(80);
  readSync(file, bytes, 0, 80, 0);
  // An XWD file: the header's length, the colour table's entries, and the bytes of a row.
  const at = bytes.readUInt32BE(0) + 12 * bytes.readUInt32BE(76) + 300 * bytes.readUInt32BE(48) + 4 * 1100;
  return () => (readSync(file, bytes, 0, 3, at), bytes.readUIntLE(0, 3));
}

/** @param {import("./tools.js").Tool} tool @param {{url: string}} site */
export async function windowed(tool, { url }) {
  const screen = new Place();
  const { place, call } = await started({
    ...tool,
    env: { ...tool.env, DISPLAY: await display("-fbdir", screen.cwd) },
  });
  const colour = (/** @type {number} */ tab) => 0x404040 + 2 * tab;
  for (let tab = 0; tab < TABS; tab++) {
    const hex = colour(tab).toString(16);
    const paint = `printf '\\033[48;2;64;64;${64 + 2 * tab}m\\033[2J'; seq 20; cat`;
    await call({
      action: "open",
      ...(tab % 2
        ? { command: paint }
        : {
            url,
            script: `document.body.appendChild(document.createElement("div")).style = "position:fixed;top:150px;height:200px;width:100%;background:#${hex}"`,
          }),
    });
  }
  place.run(tool.command[0]);
  await call({ action: "show", tab: "w1" });
  await sleep(3000);
  const pixel = probe(screen.cwd);
  for (let turn = 1; turn <= 2 * TABS; turn++) {
    // It starts beforehand, and presses the key when its input ends.
    const keys = spawn("xdotool", "exec --sync --args 1 cat key --delay 0 ctrl+Tab".split(" "), {
      env: place.env,
    });
    await sleep(150);
    const took = await timed(async () => {
      keys.stdin.end();
      for (let tries = 0; pixel() !== colour(turn % TABS); tries++) {
        assert(tries < 3000, `tab ${turn} did not show: the pixel is ${pixel().toString(16)}`);
        await sleep(1);
      }
    });
    note(
      `Switch to a ${turn % 2 ? "terminal" : "page"} ${turn < TABS ? "for the first time" : "again"}, ms`,
      0,
      "Sidedesk",
      took,
    );
  }
  await sleep(10_000);
  const before = place.seconds();
  await sleep(20_000);
  note(
    `Idle with the window open on ${TABS} tabs, % of a core`,
    0,
    "Sidedesk",
    (place.seconds() - before) / 0.2,
  );
  await place.close();
}
