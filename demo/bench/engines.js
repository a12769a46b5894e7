// What a project file's move to Chromium costs, beside naming that engine in the first place.
import assert from "node:assert";
import { writeFileSync } from "node:fs";
import { started } from "./desk.js";
import { note, timed } from "./results.js";

/** @param {import("./tools.js").Tool} tool */
export async function engines(tool) {
  const { place, call } = await started(tool);
  writeFileSync(
    `${place.cwd}/wasm.html`,
    "<script>new WebAssembly.Memory({ initial: 1 }); document.write('Compiled')</script>",
  );
  for (let round = 0; round < 11; round++) {
    for (const [engine, column] of [
      ["auto", "Automatic"],
      ["chromium", "Named"],
    ]) {
      /** @type {any} */
      let reply;
      const took = await timed(
        async () => (reply = await call({ action: "open", url: "wasm.html", engine })),
      );
      assert.match(reply.text, /Compiled/);
      await call({ action: "close", tab: reply.tab });
      if (round > 0) note("Open a project file that needs Chromium, starting it, ms", 0, column, took);
    }
  }
  await place.close();
}
