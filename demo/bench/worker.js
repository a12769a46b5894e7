// One owner of the soak. It keeps a model of its tabs, and holds every reply to it.
import assert from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import { desk } from "./rpc.js";

/** Each load has a mark of its own, by which a count that starts again is told from a wrong one. */
export const PAGE = `<!doctype html><title>Soak</title><p id=state></p><button id=add>Add</button><input aria-label=Note><script>
  const mark = Math.random().toString(36).slice(2); let count = 0;
  if (!document.cookie) document.cookie = 'by=' + location.search.slice(1);
  const show = () => state.textContent = document.cookie + ' load ' + mark + ' count ' + count;
  add.onclick = async () => { count++; await fetch('page.html'); show(); }; show();</script>`;

/** How many pages an owner keeps open, and how many terminals, so that all samples are of one load. */
const EACH = 2;

/** What a call may fail with when the desk is killed under it. */
class Interrupted extends Error {}

export class Worker {
  /** @type {Map<string, {mark: string, count: number}>} */
  tabs = new Map();

  /** The words of every comment that reached this owner. */
  heard = "";
  calls = 0;
  interrupted = 0;

  /** @type {Awaited<ReturnType<typeof desk>> | null} */
  link = null;

  /** @param {number} number @param {string} socket @param {import("./place.js").Place} place */
  constructor(number, socket, place) {
    this.name = `owner${number}`;
    this.seed = number + 1;
    this.join = () => desk(socket, this.name, place, true);
  }

  /** A seeded number below the given one. @param {number} below */
  random(below) {
    this.seed = (this.seed * 48271) % 2147483647;
    return this.seed % below;
  }

  /** Sends a call, again under the same key if it is cut off. @param {object} request @returns {Promise<any>} */
  async send(request, key = `${this.name}-${++this.calls}`) {
    for (let tries = 0; ; tries++) {
      let reply;
      try {
        this.link ??= await this.join();
        reply = await this.link.call(request, key);
      } catch (problem) {
        assert(tries < 600, `The desk did not come back: ${problem}`);
        this.link = null;
        await sleep(100);
        continue;
      }
      const whole = JSON.stringify(reply);
      assert.deepEqual(
        (whole.match(/owner\d/g) ?? []).filter((name) => name !== this.name),
        [],
        whole,
      );
      if (whole.includes("remark")) this.heard += whole;
      if (reply.error?.code === "interrupted") throw new Interrupted();
      return reply;
    }
  }

  /** @param {object} request @param {string} [key] */
  async call(request, key) {
    const reply = await this.send(request, key);
    assert(reply.ok, `${JSON.stringify(request)}: ${reply.text}`);
    return reply;
  }

  /** The terminal that the person comments on is the first, and is not part of the model. */
  async listed() {
    /** @type {{tab: string}[]} */
    const tabs = (await this.call({ action: "list" })).tabs;
    return tabs.map(({ tab }) => tab).filter((tab) => tab !== "t1");
  }

  async step() {
    try {
      await this.act();
    } catch (problem) {
      if (!(problem instanceof Interrupted)) throw problem;
      // The call may have had part of its effect, so the model starts from what there is.
      this.interrupted++;
      const tabs = await this.listed();
      if (tabs.length) await this.call({ action: "close", tabs });
      this.tabs.clear();
    }
  }

  async act() {
    const ids = [...this.tabs.keys()];
    const dice = this.random(100);
    const tab = ids[this.random(Math.max(1, ids.length))];
    if (ids.length < 2 * EACH) return this.open(ids.filter((id) => id.startsWith("w")).length < EACH);
    if (dice < 5) {
      await this.call({ action: "close", tab });
      this.tabs.delete(tab);
      assert.equal((await this.send({ action: "interact", tab })).error.code, "no_tab");
    } else if (dice < 14) {
      assert.deepEqual(await this.listed(), ids);
    } else if (dice < 16) {
      assert.equal((await this.send({ action: "interact", tab, clik: 1 })).error.code, "malformed");
    } else if (dice < 18) {
      // The client goes away in the middle of a long wait, which must not hold the tab.
      this.link?.send({
        id: 0,
        method: "call",
        params: { request: { action: "interact", tab, wait_for: "never", timeout: 3600 } },
      });
      await sleep(this.random(20));
      this.link?.drop();
      this.link = null;
    } else {
      await (tab.startsWith("t") ? this.run(tab, dice) : this.browse(tab, dice));
    }
  }

  /** @param {boolean} page */
  async open(page) {
    const engine = /[01]$/.test(this.name) && this.random(2) ? "chromium" : "webview";
    const { tab } = await this.call(
      page
        ? { action: "open", url: `page.html?${this.name}`, engine, timeout: 60 }
        : { action: "open", command: "bash --norc" },
    );
    assert(!this.tabs.has(tab), `${tab} was given out twice`);
    this.tabs.set(tab, { mark: "", count: 0 });
  }

  /** @param {string} tab @param {number} dice */
  async run(tab, dice) {
    const model = this.tabs.get(tab) ?? assert.fail();
    const request = {
      action: "interact",
      tab,
      run: `${dice > 95 ? "seq 20000; " : ""}echo ${this.name} $((++n))`,
    };
    const key = `${this.name}-${++this.calls}`;
    const { output } = await this.call(request, key);
    assert.equal(output.split("\n").at(-1), `${this.name} ${++model.count}`);
    if (dice < 25) assert.equal((await this.call(request, key)).output, output);
  }

  /** @param {string} tab @param {number} dice */
  async browse(tab, dice) {
    const model = this.tabs.get(tab) ?? assert.fail();
    const word = `${this.name}x${this.calls}`;
    const on = (/** @type {object} */ fields) =>
      this.call({ action: "interact", tab, timeout: 60, ...fields });
    if (dice < 22) {
      assert.match((await this.call({ action: "screenshot", tab, inline: true })).image, /^\/9j\//);
    } else if (dice < 25) {
      assert.match((await on({ go: "reload" })).snapshot, / count 0/);
    } else if (dice < 45) {
      assert.equal((await on({ script: `"${word}".toUpperCase()` })).value, word.toUpperCase());
    } else if (dice < 60) {
      assert((await on({ into: 'textbox "Note"', type: word })).snapshot.includes(`= "${word}"`));
    } else {
      const { snapshot, text } = await on({ click: 'button "Add"' });
      const [, by, mark, count] = /by=(\w+) load (\w+) count (\d+)/.exec(snapshot) ?? assert.fail(text);
      Object.assign(model, { mark, count: mark === model.mark ? model.count + 1 : 1 });
      // On a busy machine the page's request can outlast the wait, which the reply must then say.
      assert.deepEqual(
        [by, Number(count)],
        [this.name, model.count - Number(text.includes("Still under way") && Number(count) < model.count)],
        text,
      );
    }
  }
}
