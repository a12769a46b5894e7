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

/** The time from an input, in xdotool's words, until the screen shows its effect. @param {Place} place @param {string} input @param {() => boolean} shown */
async function untilShown(place, input, shown) {
  // It starts beforehand, and acts when its standard input ends.
  const person = spawn("xdotool", `exec --sync --args 1 cat ${input}`.split(" "), { env: place.env });
  await sleep(150);
  return timed(async () => {
    person.stdin.end();
    for (let tries = 0; !shown(); tries++) {
      assert(tries < 3000, `${input} had no effect on the screen`);
      await sleep(1);
    }
  });
}

/** @param {import("./tools.js").Tool} tool */
async function onScreen(tool) {
  const screen = new Place();
  const env = { ...tool.env, DISPLAY: await display("-fbdir", screen.cwd) };
  return { screen, ...(await started({ ...tool, env })) };
}

/** A key changes the page's colour, and a notch of the wheel moves a gradient. @param {import("./tools.js").Tool} tool @param {{url: string}} site */
export async function personsInput(tool, { url }) {
  const { screen, place, call } = await onScreen(tool);
  const script = `document.body.style = "height:60000px;background:linear-gradient(#000,#f00) 0 0/100% 600px";
    document.body.innerText = "Some words of a page. ".repeat(9).concat("\\n").repeat(600);
    cover = document.body.appendChild(document.createElement("div"));
    cover.style = "position:absolute;top:0;right:0;width:500px;height:60000px;background:inherit";
    onkeydown = () => (cover.style.marginTop = cover.style.marginTop ? "" : "-300px")`;
  for (const engine of ["webview", "chromium"]) {
    const { tab } = await call({ action: "open", url, engine, script });
    place.run(tool.command[0]);
    await call({ action: "show", tab });
    await sleep(3000);
    place.run("xdotool", ..."mousemove 700 500 click 1".split(" "));
    const pixel = probe(screen.cwd);
    for (const [work, input] of [
      ["A key", "key --delay 0 a"],
      ["A notch of the wheel", "click --delay 0 5"],
    ])
      for (let turn = 0; turn < 40; turn++) {
        let before = -1;
        while (before !== (before = pixel())) await sleep(200);
        note(
          `${work} reaches the pixels on ${engine}, ms`,
          0,
          "Sidedesk",
          await untilShown(place, input, () => pixel() !== before),
        );
      }
  }
  await place.close();
}

/** @param {import("./tools.js").Tool} tool @param {{url: string}} site */
export async function windowed(tool, { url }) {
  const { screen, place, call } = await onScreen(tool);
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
    const took = await untilShown(place, "key --delay 0 ctrl+Tab", () => pixel() === colour(turn % TABS));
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
