// A whole job: change a style under Vite, and confirm that it is live and that nothing broke at two sizes.

import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { note, timed } from "./results.js";
import { start } from "./tools.js";
import { vite } from "./vite.js";

const SIZES = [
  [390, 844],
  [1280, 800],
];

/** Serves the demo's shop from a place's folder `shop`, and gives its address. @param {import("./place.js").Place} place */
export async function shop({ cwd, env }) {
  mkdirSync(`${cwd}/shop`);
  for (const name of ["shop.html", "shop.js", "site.css"])
    copyFileSync(`${import.meta.dirname}/../${name}`, `${cwd}/shop/${name}`);
  return `${await vite({ cwd: `${cwd}/shop`, env })}shop.html`;
}

/** The times of five edits to a sheet, after one to warm up.
 * @param {Pick<import("./tools.js").Moves, "confirm">} moves @param {string} file @param {() => void} before runs before each */
export async function restyle(moves, file, before = () => {}) {
  const sheet = readFileSync(file, "utf8");
  const times = [];
  for (let size = 40; size < 46; size++) {
    await sleep(500);
    before();
    writeFileSync(file, `${sheet}\nmain h1, h1 { font-size: ${size}px }`);
    times.push(await timed(() => moves.confirm(file, `${size}px`, SIZES)));
  }
  return times.slice(1);
}

/** @param {import("./tools.js").Tool[]} tools */
export async function edit(tools) {
  for (const tool of tools) {
    const running = await start(tool);
    const { place, server } = running;
    await running.see(await running.open(await shop(place)), "Monstera");
    await restyle(running, `${place.cwd}/shop/site.css`, () =>
      Object.assign(server.spent, { calls: 0, bytes: 0 }),
    );
    note("Confirm a style edit at two sizes, calls", 0, tool.name, server.spent.calls);
    note("Confirm a style edit at two sizes, bytes read", 0.33, tool.name, server.spent.bytes);
    server.end();
    await place.close();
  }
}
