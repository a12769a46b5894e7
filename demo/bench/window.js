// The window: how soon another tab is on the screen after the key for it, and what it costs when idle.
import assert from "node:assert";
import { spawn } from "node:child_process";
import { openSync, readSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { started } from "./desk.js";
import { Place, display } from "./place.js";
import { note, timed } from "./results.js";

const TABS = 60;

/** Reads runs of pixels from the file that Xvfb draws into. @param {string} folder */
function frame(folder) {
  const file = openSync(`${folder}/Xvfb_screen0`, "r");
  const header = Buffer.alloc(80);
  readSync(file, header, 0, 80, 0);
  // An XWD file: the header's length, the colour table's entries, and the bytes of a row.
  const start = header.readUInt32BE(0) + 12 * header.readUInt32BE(76);
  return (/** @type {number} */ x, /** @type {number} */ y, count = 1) => {
    const bytes = Buffer.alloc(4 * count);
    readSync(file, bytes, 0, bytes.length, start + y * header.readUInt32BE(48) + 4 * x);
    return bytes;
  };
}

/** Reads a pixel of the shown tab. @param {string} folder */
function probe(folder) {
  const read = frame(folder);
  return () => read(1100, 300).readUIntLE(0, 3);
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

/** Review after 5,000 steps, of which one in fifty failed, with 200 changed files. @param {import("./tools.js").Tool} tool */
export async function review(tool) {
  const { screen, place, call, attempt } = await onScreen(tool);
  /** @param {number} version */
  const write = (version) => {
    for (let file = 0; file < 200; file++) {
      const lines = Array.from({ length: 60 }, (_, n) => `export const n${n} = ${n % 20 ? n : version};\n`);
      writeFileSync(`${place.cwd}/part${file}.js`, lines.join(""));
    }
  };
  write(1);
  writeFileSync(`${place.cwd}/index.html`, "<!doctype html><title>Shop</title><button>Add</button>");
  for (const line of ["init -q", "add *.js *.html", "commit -qm Start"])
    place.run("git", "-c", "user.name=Bench", "-c", "user.email=bench@example.test", ...line.split(" "));
  const { tab } = await call({ action: "open", url: "index.html" });
  write(2);
  for (let step = 0; step < 5000; step++)
    await attempt({ action: "interact", tab, script: step % 50 ? `${step}` : "missing()" });
  await attempt({ action: "verify" });
  place.run(tool.command[0]);
  await call({ action: "show", tab });
  await sleep(3000);
  const read = frame(screen.cwd);
  const rows = () => Buffer.concat(Array.from({ length: 30 }, (_, i) => read(400, 150 + 21 * i, 700)));
  for (let turn = 0; turn < 11; turn++) {
    // It is open once its pixels have changed for the last time.
    let [last, changed] = [rows(), 0];
    const shown = await untilShown(place, "key --delay 0 ctrl+shift+h", () => {
      const now = rows();
      if (!now.equals(last)) [last, changed] = [now, performance.now()];
      return changed > 0 && performance.now() - changed > 1000;
    });
    note(`Open Review ${turn ? "again" : "for the first time"}, ms`, 0, "Sidedesk", shown - 1000);
    if (turn < 10) place.run("xdotool", "key", "ctrl+shift+h");
    await sleep(1000);
  }
  await sleep(10_000);
  const before = place.seconds();
  await sleep(30_000);
  note("Idle with that Review open, % of a core", 0, "Sidedesk", (place.seconds() - before) / 0.3);
  await place.close();
}
