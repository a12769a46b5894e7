// From Send to the real hosts' next request, and what a hook with nothing to say costs.
import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { started } from "./desk.js";
import { note, timed } from "./results.js";

const hosts = fileURLToPath(new URL("../../app/src/test/apps/hosts", import.meta.url));

/** @param {import("./tools.js").Tool} tool */
export async function wake(tool) {
  const { place } = await started(tool);
  for (let round = 0; round < 100; round++) {
    const took = await timed(() =>
      execFileSync(tool.command[0], ["hook", "PostToolUse"], { env: place.env, cwd: place.cwd, input: "{}" }),
    );
    note("A hook with nothing to say, ms", 0, "Sidedesk", took);
  }
  await place.close();
  const { status, stdout } = spawnSync(
    `${hosts}/isolated.sh`,
    ["node", `${hosts}/timing.js`, tool.command[0]],
    { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] },
  );
  if (status === 77) return;
  const { claude, codex } = JSON.parse(stdout);
  for (const took of claude) note("Send to Claude Code's request, ms", 0, "Sidedesk", took);
  for (const took of codex) note("Send to Codex's request, ms", 0, "Sidedesk", took);
}
