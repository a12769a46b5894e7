// Each tool over MCP, with the fewest calls and the fastest settings that still give the result.
import assert from "node:assert";
import { execSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Place } from "./place.js";
import { mcp } from "./rpc.js";

/**
 * @typedef {object} Moves
 * @property {(url: string) => Promise<string>} open the first tab, and its outline
 * @property {(url: string) => Promise<string>} go elsewhere in that tab, and its outline
 * @property {(url: string) => Promise<unknown>} another tab
 * @property {() => Promise<string>} outline
 * @property {(line: string) => string | undefined} ref in a line of its outline
 * @property {(ref: string) => Promise<string>} click and what it shows, which may be too early
 * @property {(fields: [string, string][], button: string) => Promise<string>} submit
 * @property {() => Promise<string>} shoot a JPEG, as base64
 * @property {(ref: string) => Promise<string>} diagnose click, and get the failed request's body
 * @property {(file: string, fontSize: string, sizes: number[][]) => Promise<unknown>} confirm that the heading has its new size, and see the page at each size
 */

/** @typedef {{name: string, command: string[], env: Record<string, string>, moves: (call: import("./rpc.js").Mcp["call"], place: Place) => Moves}} Tool */

const modules = fileURLToPath(new URL("node_modules/", import.meta.url));

/** Asks until the answer has a match. @param {() => Promise<{text: string}>} ask @param {RegExp} pattern */
export async function until(ask, pattern) {
  for (const end = Date.now() + 10_000; Date.now() < end;) {
    const match = pattern.exec((await ask()).text);
    if (match) return match[1];
  }
  throw new Error(`Nothing matched ${pattern}`);
}

export const FONT_SIZE =
  "getComputedStyle(document.querySelector('main h1') ?? document.querySelector('h1')).fontSize";

/** @param {string} command @param {string} screen @returns {Tool} */
export const sidedesk = (command, screen, engine = "webview") => ({
  name: "Sidedesk",
  command: [command, "mcp"],
  env: { DISPLAY: screen, SIDEDESK_KEEP_EXPANDED: "1", SIDEDESK_ENGINE: engine },
  moves(call) {
    /** @param {object} fields */
    const act = async (fields) => (await call("act", { tab: "w1", ...fields })).text;
    return {
      open: async (url) => (await call("open", { url })).text,
      go: (url) => act({ url }),
      another: (url) => call("open", { url }),
      outline: async () => (await call("look", { tab: "w1" })).text,
      ref: (line) => /e\d+/.exec(line)?.[0],
      click: (click) => act({ click }),
      submit: (fields, click) =>
        act({ steps: [...fields.map(([into, type]) => ({ into, type })), { click }] }),
      shoot: async () => (await call("screenshot", { tab: "w1" })).image,
      diagnose: (click) => act({ click, snapshot: "none" }),
      confirm: async (file, _, sizes) =>
        assert.match(
          await act({ wait_edit: file, check: sizes.map((size) => size.join("x")) }),
          /^Live by hot update.*\n.*faults? at/,
        ),
    };
  },
});

/** @returns {Tool[]} */
export function peers() {
  const chromium = execSync("command -v chromium", { encoding: "utf8" }).trim();
  const native = `${modules}agent-browser/bin/agent-browser-linux-${process.arch}`;
  chmodSync(native, 0o755);
  const flags = ["--no-sandbox", "--disable-background-networking", "--disable-component-update"];
  return [
    {
      name: "agent-browser",
      command: [native, "mcp", "--tools", "core,network,mobile"],
      env: {
        AGENT_BROWSER_NO_VERSION_CHECK: "1",
        AGENT_BROWSER_EXECUTABLE_PATH: chromium,
        AGENT_BROWSER_ARGS: flags.join("\n"),
      },
      moves(mcpCall) {
        /** @param {string} name @param {object} [given] */
        const call = (name, given) => mcpCall(`agent_browser_${name}`, given);
        const outline = async () => (await call("snapshot", { interactive: false })).text;
        /** @param {string} url */
        const go = (url) => call("open", { url }).then(outline);
        return {
          open: go,
          go,
          another: (url) => call("tab_new", { url }),
          outline,
          ref: (line) => /ref=(e\d+)/.exec(line)?.[1].replace(/^/, "@"),
          click: (selector) => call("click", { selector }).then(outline),
          async submit(fields, selector) {
            for (const [field, text] of fields) await call("fill", { selector: field, text });
            return call("click", { selector }).then(outline);
          },
          shoot: async () => (await call("screenshot", { format: "jpeg" })).image,
          async confirm(_, fontSize, sizes) {
            await until(() => call("eval", { script: FONT_SIZE }), new RegExp(`(${fontSize})`));
            for (const [width, height] of sizes) await call("set_viewport", { width, height }).then(outline);
          },
          async diagnose(selector) {
            await call("click", { selector });
            const requestId = await until(
              () => call("network_requests", { status: "500" }),
              /"?requestId"?: *"([^"]+)"/,
            );
            // The body is not in the text, so it is not counted either.
            return until(
              async () => ({
                text: JSON.stringify((await call("network_request", { requestId })).structuredContent),
              }),
              /(responseBody.*)/,
            );
          },
        };
      },
    },
    {
      name: "Playwright MCP",
      command: [
        "node",
        `${modules}.bin/playwright-mcp`,
        "--headless",
        "--isolated",
        "--no-sandbox",
        "--executable-path",
        chromium,
        "--timeout-settle",
        "0",
        "--codegen",
        "none",
        "--viewport-size",
        "1280x800",
      ],
      env: { NO_UPDATE_NOTIFIER: "1" },
      moves(call, place) {
        const outline = async () => (await call("browser_snapshot")).text;
        // An action's snapshot is written to a file, which is quicker to read than to ask for again.
        const shown = (/** @type {{text: string}} */ { text }) => {
          const file = /\[Snapshot\]\((.*?)\)/.exec(text)?.[1];
          return file ? readFileSync(`${place.cwd}/${file}`, "utf8") : outline();
        };
        /** @param {string} url */
        const go = (url) => call("browser_navigate", { url }).then(shown);
        return {
          open: go,
          go,
          another: (url) => call("browser_tabs", { action: "new", url }),
          outline,
          ref: (line) => /ref=(\w+)/.exec(line)?.[1],
          click: (target) => call("browser_click", { target }).then(shown),
          async submit(fields, target) {
            await call("browser_fill_form", {
              fields: fields.map(([field, value]) => ({
                name: "field",
                type: "textbox",
                target: field,
                value,
              })),
            });
            return call("browser_click", { target }).then(shown);
          },
          shoot: async () => (await call("browser_take_screenshot", { type: "jpeg", scale: "css" })).image,
          async confirm(_, fontSize, sizes) {
            await until(
              () => call("browser_evaluate", { function: `() => ${FONT_SIZE}` }),
              new RegExp(`(${fontSize})`),
            );
            for (const [width, height] of sizes)
              await call("browser_resize", { width, height }).then(outline);
          },
          async diagnose(target) {
            await call("browser_click", { target });
            const index = await until(
              () => call("browser_network_requests", { static: false }),
              /(\d+)\. \[POST\].*500/,
            );
            return (await call("browser_network_request", { index: Number(index), part: "response-body" }))
              .text;
          },
        };
      },
    },
    {
      name: "Chrome DevTools MCP",
      command: [
        "node",
        `${modules}.bin/chrome-devtools-mcp`,
        "--headless",
        "--isolated",
        "--executablePath",
        chromium,
        "--viewport",
        "1280x800",
        "--no-page-id-routing",
        "--no-usage-statistics",
        "--no-performance-crux",
        ...flags.map((flag) => `--chromeArg=${flag}`),
      ],
      env: { NO_UPDATE_NOTIFIER: "1", CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1" },
      moves(call) {
        const outline = async () => (await call("take_snapshot")).text;
        /** @param {string} url */
        const go = (url) => call("navigate_page", { url }).then(outline);
        /** @param {string} uid */
        const click = async (uid) => (await call("click", { uid, includeSnapshot: true })).text;
        return {
          open: go,
          go,
          another: (url) => call("new_page", { url }),
          outline,
          ref: (line) => /uid=(\S+)/.exec(line)?.[1],
          click,
          submit: (fields, button) =>
            call("fill_form", { elements: fields.map(([uid, value]) => ({ uid, value })) }).then(() =>
              click(button),
            ),
          shoot: async () => (await call("take_screenshot", { format: "jpeg" })).image,
          async confirm(_, fontSize, sizes) {
            await until(
              () => call("evaluate_script", { function: `() => ${FONT_SIZE}` }),
              new RegExp(`(${fontSize})`),
            );
            for (const [width, height] of sizes) await call("resize_page", { width, height }).then(outline);
          },
          async diagnose(uid) {
            await call("click", { uid });
            const reqid = await until(
              () => call("list_network_requests", { resourceTypes: ["fetch"] }),
              /reqid=(\d+).*500/,
            );
            return (await call("get_network_request", { reqid: Number(reqid) })).text;
          },
        };
      },
    },
  ];
}

/** Starts a tool in a home of its own. @param {Tool} tool */
export async function start(tool, place = new Place(tool.env)) {
  const server = await mcp(tool.command, place);
  const moves = tool.moves(server.call, place);
  return {
    ...moves,
    name: tool.name,
    place,
    server,
    /** Looks again until the text is there, as an agent would have to. @param {string} first @param {string} text */
    async see(first, text) {
      let outline = first;
      for (let tries = 0; !outline.includes(text); tries++) {
        if (tries > 50) throw new Error(`${tool.name} does not show ${text}:\n${outline}`);
        outline = await moves.outline();
      }
      return outline;
    },
    /** @param {string} outline @param {string} meaning */
    find(outline, meaning) {
      const ref = moves.ref(outline.split("\n").find((line) => line.includes(meaning)) ?? "");
      if (!ref) throw new Error(`${tool.name} has no ${meaning}:\n${outline}`);
      return ref;
    },
  };
}
