// Every tool's fastest way in: a command for a cold start, and after that our open socket, agent-browser's
// native command and its MCP server, and the others' MCP servers.
import assert from "node:assert";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { desk } from "./rpc.js";
import { FONT_SIZE, start, until } from "./tools.js";

/**
 * @typedef {import("./place.js").Place} Place
 * @typedef {Omit<import("./tools.js").Moves, "diagnose"> & {clickByCommand?: (ref: string) => Promise<string>}} Runner
 * @typedef {{name: string, env: Record<string, string>, begin: (place: Place) => Promise<Runner>}} Entrant
 */

/** @param {Place} place @param {string} program @param {string[]} args */
const run = async ({ env, cwd }, program, ...args) =>
  (await promisify(execFile)(program, args, { env, cwd, maxBuffer: 1 << 26 })).stdout;

/** @param {import("./tools.js").Tool} tool @param {string} name @returns {Entrant} */
const ours = ({ command: [program], env, moves }, name) => ({
  name,
  env,
  async begin(place) {
    const engine = name.toLowerCase();
    /** @type {Awaited<ReturnType<typeof desk>> | undefined} */
    let link;
    /** @param {object} request */
    async function call(request) {
      link ??= await desk(
        JSON.parse(await run(place, program, "serve", "status", "--json")).socket,
        "bench",
        place,
      );
      const reply = await link.call(request);
      assert(reply.ok, reply.text);
      return reply;
    }
    /** @param {object} [fields] */
    const act = async (fields) => (await call({ action: "interact", tab: "w1", ...fields })).text;
    return {
      ...moves((_, fields) => call({ action: "interact", ...fields }), place),
      open: (url) => run(place, program, "open", url, "--engine", engine, "--as", "bench"),
      another: (url) => call({ action: "open", url, engine }),
      outline: () => act({ snapshot: "full" }),
      clickByCommand: (ref) => run(place, program, "click", "w1", ref, "--as", "bench"),
      shoot: async () => readFileSync((await call({ action: "screenshot", tab: "w1" })).path, "base64"),
    };
  },
});

/** @param {import("./tools.js").Tool} tool @returns {Entrant} */
const native = ({ command: [program], env }) => ({
  name: "agent-browser's command",
  env,
  async begin(place) {
    const outline = () => run(place, program, "snapshot");
    /** @param {string} url */
    const go = (url) => run(place, program, "open", url).then(outline);
    /** @param {string} ref */
    const click = (ref) => run(place, program, "click", ref).then(outline);
    return {
      open: go,
      go,
      another: (url) => run(place, program, "tab", "new", url),
      outline,
      ref: (line) => /ref=(e\d+)/.exec(line)?.[1].replace(/^/, "@"),
      click,
      clickByCommand: click,
      async submit(fields, button) {
        for (const [field, text] of fields) await run(place, program, "fill", field, text);
        return click(button);
      },
      async confirm(_, fontSize, sizes) {
        await until(
          async () => ({ text: await run(place, program, "eval", FONT_SIZE) }),
          new RegExp(`(${fontSize})`),
        );
        for (const size of sizes)
          await run(place, program, "set", "viewport", ...size.map(String)).then(outline);
      },
      shoot: () =>
        run(place, program, "screenshot", "--screenshot-format", "jpeg", "shot.jpg").then(() =>
          readFileSync(`${place.cwd}/shot.jpg`, "base64"),
        ),
    };
  },
});

/** Our two engines, and then the peers. @param {import("./tools.js").Tool[]} tools @returns {Entrant[]} */
export const entrantsOf = ([sidedesk, ...peers]) => [
  ours(sidedesk, "WebView"),
  ours(sidedesk, "Chromium"),
  ...peers.slice(0, 1).map(native),
  ...peers.map((tool) => ({
    name: tool.name,
    env: tool.env,
    begin: (/** @type {Place} */ place) => start(tool, place),
  })),
];
