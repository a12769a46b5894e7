// The rows that compare Sidedesk with the browser tools. In each round every tool has a turn.
import assert from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import { Place } from "./place.js";
import { note, timed } from "./results.js";
import { CAUSE } from "./site.js";
import { start } from "./tools.js";

/** @typedef {import("./tools.js").Tool} Tool */
/** @typedef {Awaited<ReturnType<typeof import("./site.js").site>>} Site */

/** One tool runs at a time, or their Chromiums would share pages of memory. @param {Tool[]} tools @param {Site} site */
export async function starts(tools, { url }) {
  // The first round only fills the disk's cache.
  for (let round = 0; round <= 15; round++) {
    for (const tool of tools) {
      const place = new Place(tool.env);
      const began = performance.now();
      const running = await start(tool, place);
      await running.see(await running.open(url), "Plant shop");
      if (round > 0) note("Cold start to first outline, ms", 1, tool.name, performance.now() - began);
      if (round > 12) {
        if (tool.name === "Sidedesk") place.run(tool.command[0]);
        await sleep(5000);
        note("PSS with 1 tab, MiB", 0.8, tool.name, place.memory());
        for (let tab = 2; tab <= 10; tab++) await running.another(url);
        await sleep(5000);
        note("PSS with 10 tabs, MiB", 0.8, tool.name, place.memory());
      }
      running.server.end();
      await place.close();
    }
  }
}

/** @param {Tool[]} tools @param {Site} site */
export async function pages(tools, { url, signedUp }) {
  /** @type {(Awaited<ReturnType<typeof start>> & {button: string})[]} */
  const all = [];
  for (const tool of tools) {
    const running = await start(tool);
    all.push({
      ...running,
      button: running.find(await running.see(await running.open(url), "Add one"), 'button "Add one"'),
    });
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

  await row("Click and see the result, ms", 0.6, 25, (tool, round) =>
    timed(async () => tool.see(await tool.click(tool.button), `basket: ${round}.`)),
  );
  await row("JPEG screenshot, ms", 1, 20, (tool) =>
    timed(async () => assert.match(await tool.shoot(), /^\/9j\/.{10000}/, `${tool.name} gave no picture`)),
  );
  await row("Fill two fields, submit and see the result, ms", 0, 5, async (tool, round) => {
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
  await row("Outline of 1,000 rows, ms", 0.2, 7, (tool) =>
    timed(async () => assert.match(await tool.outline(), /Edit 10\b/)),
  );
  for (const tool of all) {
    const outline = await tool.outline();
    note("Outline of 1,000 rows, bytes", 0.1, tool.name, Buffer.byteLength(outline));
    note("`tools/list`, bytes", 0, tool.name, await tool.server.listed());
    // Sidedesk folds the rows out of view, so the last must be within reach of one more call.
    assert.match(
      tool.name === "Sidedesk"
        ? (await tool.server.call("look", { tab: "w1", find: "Customer 1000" })).text
        : outline,
      /Edit 1000/,
    );
    tool.server.end();
    await tool.place.close();
  }
}
