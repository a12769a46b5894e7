// A whole job: change a style under Vite, and confirm that it is live and that nothing broke at two sizes.

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Place } from "./place.js";
import { note, timed } from "./results.js";
import { start } from "./tools.js";
import { vite } from "./vite.js";

const here = fileURLToPath(new URL(".", import.meta.url));
const SIZES = [
  [390, 844],
  [1280, 800],
];

/** @param {import("./tools.js").Tool[]} tools */
export async function edit(tools) {
  for (const tool of tools) {
    const place = new Place(tool.env);
    for (const name of ["shop.html", "shop.js", "site.css"])
      copyFileSync(`${here}../${name}`, `${place.cwd}/${name}`);
    const sheet = readFileSync(`${place.cwd}/site.css`, "utf8");
    const url = await vite(place);
    const running = await start(tool, place);
    await running.see(await running.open(`${url}shop.html`), "Monstera");
    for (let round = 0; round < 6; round++) {
      await sleep(500);
      const size = `${30 + round}px`;
      Object.assign(running.server.spent, { calls: 0, bytes: 0 });
      writeFileSync(`${place.cwd}/site.css`, `${sheet}\nmain h1 { font-size: ${size} }`);
      const took = await timed(() => running.confirm("site.css", size, SIZES));

      if (!round) continue;
      note("Confirm a style edit at two sizes, calls", 0, tool.name, running.server.spent.calls);
      note("Confirm a style edit at two sizes, bytes read", 0.33, tool.name, running.server.spent.bytes);
      note("Confirm a style edit at two sizes, ms", 1.5, tool.name, took);
    }
    running.server.end();
    await place.close();
  }
}
