// The calls and bytes of whole jobs beside the browser tools, all over MCP.
import assert from "node:assert";

import { note } from "./results.js";
import { CAUSE } from "./site.js";
import { start } from "./tools.js";

/** @typedef {import("./tools.js").Tool} Tool */
/** @typedef {Awaited<ReturnType<typeof import("./site.js").site>>} Site */

/** @param {Tool[]} tools @param {Site} site */
export async function pages(tools, { url }) {
  /** @type {Awaited<ReturnType<typeof start>>[]} */
  const all = [];
  for (const tool of tools) {
    const running = await start(tool);
    await running.open(url);
    all.push(running);
  }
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
