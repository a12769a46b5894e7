// What the automatic choice of engine costs, beside naming the right engine in the first place.
import assert from "node:assert";
import { started } from "./desk.js";
import { note, timed } from "./results.js";
import { site } from "./site.js";

/** @param {import("./tools.js").Tool} tool @param {{url: string}} site */
export async function engines(tool, { url }) {
  const { place, call } = await started(tool);
  /** @param {string} address @param {string} engine @param {string} endsOn */
  async function open(address, engine, endsOn) {
    /** @type {any} */
    let reply;
    const took = await timed(async () => (reply = await call({ action: "open", url: address, engine })));
    assert.equal(reply.engine, endsOn);
    return { took, tab: reply.tab, text: reply.text };
  }
  for (let round = 0; round < 70; round++) {
    const pair = [
      ["auto", "Automatic"],
      ["webview", "Named"],
    ];
    for (const [engine, column] of round % 2 ? pair.reverse() : pair) {
      const { took, tab, text } = await open(url, engine, "webview");
      const click = /(e\d+) button/.exec(text)?.[1];
      const clicked = await timed(() => call({ action: "interact", tab, click }));
      await call({ action: "close", tab });
      if (round < 10) continue;
      note("Open a React page that stays on WebView, ms", 1.05, column, took);
      note("Click in it, ms", 1.05, column, clicked);
    }
  }
  for (let round = 0; round < 11; round++) {
    // A new origin, since the owner would remember the last one.
    const { url: origin } = await site();
    for (const [engine, column] of [
      ["auto", "Automatic"],
      ["chromium", "Named"],
    ]) {
      const { took, tab, text } = await open(`${origin}/wasm`, engine, "chromium");
      assert.match(text, /Compiled/);
      await call({ action: "close", tab });
      if (round > 0) note("Open a page that needs Chromium, starting it, ms", 0, column, took);
    }
  }
  await place.close();
}
