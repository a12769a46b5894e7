// timing.js COMMAND: from Send to each host's request, in milliseconds, as JSON.
import { setTimeout as sleep } from "node:timers/promises";
import { startHost } from "./hosts.js";
import { scene } from "./scene.js";

const { place, project, sidedesk, comment } = await scene(process.argv[2]);
const times = { claude: [], codex: [] };
for (const [kind, samples] of Object.entries(times)) {
  sidedesk("setup", kind);
  const host = await startHost(kind, place, project);
  await host.lookAt("w1");
  for (let round = 0; round < 7; round++) {
    await sleep(500);
    const sent = await comment(`Round ${round}`);
    await host.until("it wakes", () => host.wakes[round]);
    samples.push(host.wakes[round].at - sent);
    await host.settle();
  }
}
console.log(JSON.stringify(times));
process.exit(0);
