// story.js COMMAND claude|codex: a comment in the window wakes the real host, which answers it.
import assert from "node:assert";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../until.js";
import { ANSWER, programs, startHost } from "./hosts.js";
import { PLANTED, scene } from "./scene.js";

const [command, kind] = process.argv.slice(2);
const { place, project, sidedesk, xdotool, shows, click, comment } = await scene(command);
sidedesk("setup", kind);
const open = () => JSON.parse(sidedesk("window", '{"action":"comments"}', "--json")).comments.length;

const host = await startHost(kind, place, project);
await host.lookAt("w1");
// It works in the project later, but not in the tab.
const other = await startHost("claude", place, project, ...(kind === "codex" ? plugin() : []));
await other.lookAt("w2");
assert.match(other.heard.at(-1), /localhost:3000\/other/);
await host.type("half a prompt");

click();
await comment("Saving fails", "what just happened");
await host.until("it wakes", () => host.wakes.length);
assert.match(host.wakes[0].news, /c1: \\+"Saving fails/);
assert.doesNotMatch(host.wakes[0].news, new RegExp(`${PLANTED}|locked|half a prompt`));
await host.settle();
assert.match(
  host.heard.find((news) => news.includes("Comment c1")),
  /POST \/save → 500.*could not save.*table orders is locked/,
);
assert.equal(open(), 0);
assert(host.screen().includes("half a prompt"), host.screen());

// The second comes while the first one's turn is under way.
let stopThinking;
host.thinking = new Promise((resolve) => (stopThinking = resolve));
await comment("Too wide");
await host.until("it wakes again", () => host.wakes.length === 2);
await comment("Too pale");
await sleep(500);
stopThinking();
await host.settle();
assert.equal(open(), 0);

xdotool("key", "ctrl+shift+m");
await shows(ANSWER);
assert.equal(host.wakes.length, 2, "each comment wakes at most once");
assert.equal(other.wakes.length, 0, "the other agent sleeps on");

const waiters = () => place.processes().filter((pid) => cmdline(pid).endsWith("\0wait\0"));
assert.equal(waiters().length, kind === "claude" ? 2 : 1, "one hook waits for each Claude Code");
process.kill(host.pid(), "SIGKILL");
await until("only the other's hook waits", () => waiters().length === 1);

await comment("Who is left");
await other.until("the project's other agent wakes", () => other.wakes.length);
await other.settle();
await other.type("/exit");
await other.enter();
await until("no hook outlives its host", () => !waiters().length);
console.log("passed");
process.exit(0);

function cmdline(pid) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "utf8");
  } catch {
    return "";
  }
}

/** The plugin in place of `setup`, with the command on the PATH that its launcher searches. */
function plugin() {
  const root = `${import.meta.dirname}/../../../../..`;
  assert.doesNotMatch(place.run(programs.claude, "plugin", "validate", root), /warning/i);
  return ["--plugin-dir", `${root}/packaging/plugin`];
}
