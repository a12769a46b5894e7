// Whole jobs beside the browser tools, all over MCP. In each round every tool has a turn.
import assert from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";

import { note, timed } from "./results.js";
import { CAUSE } from "./site.js";
import { start } from "./tools.js";

/** @typedef {import("./tools.js").Tool} Tool */
/** @typedef {Awaited<ReturnType<typeof import("./site.js").site>>} Site */

/** @param {Tool[]} tools @param {Site} site */
export async function pages(tools, { url, signedUp }) {
  /** @type {Awaited<ReturnType<typeof start>>[]} */
  const all = [];
  for (const tool of tools) {
    const running = await start(tool);
    await running.open(url);
    all.push(running);
  }
  /** Runs rounds after two to warm up. The pause lets the last tool finish what it does after its reply.
   * @param {string} row @param {number} target @param {number} rounds
   * @param {(tool: typeof all[0], round: number) => Promise<number>} measure */
  async function row(row, target, rounds, measure) {
    for (let round = 1; round <= rounds + 2; round++) {
      for (const tool of all) {
        await sleep(100);
        const value = await measure(tool, round);
        if (round > 2) note(row, target, tool.name, value);
      }
    }
  }

  const aim = tools[0].env.SIDEDESK_ENGINE === "webview" ? 0.8 : 1;
  await row("Fill two fields, submit and see the result, ms", aim, 5, async (tool, round) => {
    const form = await tool.see(await tool.go(`${url}/form`), "Sign up");
    const thanks = `number ${signedUp.length + 1}.`;
    const [name, mail, button] = ['textbox "Name', 'textbox "Mail', 'button "Sign up"'].map((meaning) =>
      tool.find(form, meaning),
    );
    const took = await timed(async () =>
      tool.see(
        await tool.submit(
          [
            [name, `Ada ${round}`],
            [mail, "ada@example.com"],
          ],
          button,
        ),
        thanks,
      ),
    );
    assert.equal(signedUp.at(-1), `Ada ${round} ada@example.com`);
    return took;
  });
  for (const tool of all) {
    const order = tool.find(await tool.see(await tool.go(url), "Order"), 'button "Order"');
    Object.assign(tool.server.spent, { calls: 0, bytes: 0 });
    assert.match(await tool.diagnose(order), new RegExp(CAUSE));
    note("Why a click got a 500, calls", 0.33, tool.name, tool.server.spent.calls);
    note("Why a click got a 500, bytes read", 0.33, tool.name, tool.server.spent.bytes);
    await tool.go(`${url}/rows?count=1000`);
  }
  for (const tool of all) {
    const outline = await tool.outline();
    note("Outline of 1,000 rows, bytes", 0.1, tool.name, Buffer.byteLength(outline));
    note("`tools/list`, bytes", 0, tool.name, await tool.server.listed());
    // Sidedesk folds the rows out of view, so the last must be within reach of one more call.
    assert.match(
      tool.name.startsWith("Sidedesk")
        ? (await tool.server.call("look", { tab: "w1", find: "Customer 1000" })).text
        : outline,
      /Edit 1000/,
    );
    tool.server.end();
    await tool.place.close();
  }
}
