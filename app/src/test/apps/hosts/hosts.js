// The real Claude Code and Codex from npm, each in tmux with a scripted model that answers comments.
import assert from "node:assert";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../until.js";
import { model } from "./model.js";

assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "The hosts run only through isolated.sh.");

const vendor = `${import.meta.dirname}/node_modules/@openai/codex-linux-${process.arch}/vendor`;
export const programs = {
  claude: `${import.meta.dirname}/node_modules/@anthropic-ai/claude-code-linux-${process.arch}/claude`,
  codex: `${vendor}/${readdirSync(vendor)[0]}/bin/codex`,
};
export const ANSWER = "Unlocked the table";

/** Writes what spares a host its first-run questions. */
export function prepare({ cwd: home }, project) {
  writeFileSync(
    `${home}/.claude.json`,
    JSON.stringify({
      hasCompletedOnboarding: true,
      projects: { [project]: { hasTrustDialogAccepted: true } },
    }),
  );
  mkdirSync(`${home}/.codex`);
  writeFileSync(`${home}/.codex/config.toml`, "");
}

function configure(kind, url, home, project) {
  if (kind === "claude")
    return [
      "env",
      `ANTHROPIC_BASE_URL=${url}`,
      "ANTHROPIC_AUTH_TOKEN=made-up",
      "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
      "DISABLE_AUTOUPDATER=1",
      programs.claude,
      "--allowedTools",
      "mcp__sidedesk,mcp__plugin_sidedesk_sidedesk",
    ];
  const file = `${home}/.codex/config.toml`;
  writeFileSync(
    file,
    `model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
${readFileSync(file, "utf8")}default_tools_approval_mode = "approve"
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
wire_api = "responses"
[projects."${project}"]
trust_level = "trusted"
`,
  );
  return [programs.codex];
}

let sessions = 0;

export async function startHost(kind, place, project, ...more) {
  const name = `${kind}${++sessions}`;
  const tmux = (...args) => place.run("tmux", "-S", `${place.cwd}/tmux`, ...args);
  let unanswered = [];
  const host = {
    /** What the model was sent, turn by turn. */
    heard: [],
    wakes: [],
    idle: false,
    /** The model's next answer waits for this. */
    thinking: Promise.resolve(),
    screen: () => tmux("capture-pane", "-p", "-t", name),
    until: (what, holds) =>
      until(
        `${name}: ${what}`,
        holds,
        () => `${host.screen()}\n${host.heard.map((news) => news.slice(-700)).join("\n")}`,
      ),
    pid: () => Number(tmux("display", "-p", "-t", name, "#{pane_pid}")),
    async type(text) {
      tmux("send-keys", "-t", name, "-l", text);
      await host.until("the text shows", () => host.screen().includes(text));
    },
    async enter() {
      // An Enter right after other keys is taken for a part of a paste.
      await sleep(400);
      host.idle = false;
      tmux("send-keys", "-t", name, "Enter");
    },
    async settle() {
      await host.until("the turn ends", () => host.idle && !/esc to interrupt/.test(host.screen()));
    },
    async lookAt(tab) {
      await host.type(`Look at tab ${tab}`);
      await host.enter();
      await host.settle();
    },
  };
  const url = await model(async (news) => {
    host.idle = false;
    host.heard.push(news);
    const woken = news.includes("commented in the Sidedesk window.");
    if (woken) host.wakes.push({ news, at: performance.now() });
    await host.thinking;
    unanswered.push(...[...news.matchAll(/Comment (c\d+) on/g)].map((found) => found[1]));
    // A host takes a prompt before its servers have started.
    const early = /No such tool|unsupported call/.test(news) && (await sleep(300, true));
    const tab = /Look at tab (w\d)/.exec(early ? host.heard.join() : news)?.[1];
    if (tab) return { tool: "look", input: { tab } };
    if (woken) return { tool: "comments", input: {} };
    const [id] = unanswered;
    unanswered = unanswered.filter((other) => other !== id);
    host.idle = !id;
    return id ? { tool: "comments", input: { id, reply: ANSWER, resolve: true } } : {};
  });
  tmux(
    "new-session",
    "-d",
    "-s",
    name,
    "-x",
    "140",
    "-y",
    "50",
    "-c",
    project,
    ...configure(kind, url, place.cwd, project),
    ...more,
  );
  await host.until("it starts", () => /for shortcuts|shift\+tab|Ask Codex|context left/.test(host.screen()));
  return host;
}
