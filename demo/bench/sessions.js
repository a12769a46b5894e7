// The memory of replays and of named sessions on Chromium.
import assert from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import { started } from "./desk.js";
import { table } from "./results.js";

const COUNTS = [1, 5, 10, 15, 20];

/** @param {import("./tools.js").Tool} tool @param {{url: string, signedUp: string[]}} site */
export async function sessions(tool, { url, signedUp }) {
  const { place, call } = await started({ ...tool, env: {} });
  // This tab stays open, so that the browser does not end between replays.
  const { tab } = await call({ action: "open", url: `${url}/form`, engine: "chromium", timeout: 60 });
  await call({ action: "interact", tab, into: 'textbox "Name"', type: "Ada" });
  await call({ action: "interact", tab, into: 'textbox "Mail"', type: "ada@example.com" });
  await call({ action: "interact", tab, click: 'button "Sign up"' });
  await call({ action: "flow", save: "join", tab });
  /** @param {(count: number) => Promise<unknown>} work */
  const series = async (work) => {
    const sizes = [];
    for (let count = 1; count <= 20; count++) {
      await work(count);
      if (!COUNTS.includes(count)) continue;
      await sleep(5000);
      sizes.push(Math.round(place.memory()).toLocaleString("en"));
    }
    return sizes;
  };
  const before = signedUp.length;
  const replays = await series(() => call({ action: "flow", run: ["join"], engine: "chromium" }));
  assert.equal(signedUp.length, before + 20);
  const named = await series((count) =>
    call({ action: "open", url, engine: "chromium", session: `user${count}`, timeout: 60 }),
  );
  table([
    ["PSS in MiB, after", ...COUNTS.map(String)],
    ["Replays", ...replays],
    ["Named sessions, each with an open tab", ...named],
  ]);
  await place.close();
}
