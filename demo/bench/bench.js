// Measures the packaged Sidedesk beside its peers. docs/performance.md explains the method.
import { cpus, totalmem } from "node:os";
import { command, idle, scale, terminals } from "./desk.js";
import { edit } from "./edit.js";
import { engines } from "./engines.js";
import { flow } from "./flow.js";
import { pages } from "./pages.js";
import { display } from "./place.js";
import { race } from "./race.js";
import { print } from "./results.js";
import { sessions } from "./sessions.js";
import { site } from "./site.js";
import { peers, sidedesk } from "./tools.js";
import { probe, verify } from "./verify.js";
import { wake } from "./wake.js";
import { personsInput, review, windowed } from "./window.js";

const [program, ...wanted] = process.argv.slice(2);
const screen = await display();
const ours = sidedesk(program, screen);
const tools = wanted.includes("--alone") ? [ours] : [ours, ...peers()];
const served = await site();

/** @param {(tools: import("./tools.js").Tool[]) => Promise<void>} part */
async function onEachEngine(part) {
  for (const name of ["WebView", "Chromium"]) {
    await part([
      { ...sidedesk(program, screen, name.toLowerCase()), name: `Sidedesk on ${name}` },
      ...tools.slice(1),
    ]);
    print();
  }
}

/** @type {Record<string, () => Promise<void>>} */
const parts = {
  race: () => race(tools, served),
  pages: () => onEachEngine((each) => pages(each, served)),
  edit: () => onEachEngine(edit),
  flow: () => flow(ours, served),
  verify: () => verify(ours),
  probe: () => probe(ours),
  sessions: () => sessions(ours, served),
  engines: () => engines(ours),
  terminals: () => terminals(ours),
  command: () => command(ours),
  idle: () => idle(ours, served),
  window: () => windowed(ours, served),
  input: () => personsInput(ours, served),
  review: () => review(ours),
  wake: () => wake(ours),
  scale: () => scale(ours, served),
};
const names = wanted.filter((name) => name !== "--alone");
if (names.some((name) => !parts[name])) {
  console.error(`The parts are ${Object.keys(parts).join(", ")}. --alone leaves the browser peers out.`);
  process.exit(2);
}

console.log(
  `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB. Medians, with quartiles.\n`,
);
for (const name of names.length ? names : Object.keys(parts)) {
  await parts[name]();
  if (name !== "idle") print();
}
process.exit(0);
