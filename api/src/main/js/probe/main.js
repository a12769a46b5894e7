// The probe of a Node process or worker thread. docs/architecture.md has its protocol.
import { isMainThread } from "node:worker_threads";
import { startCoverage, takeCoverage } from "./coverage.js";
import { isOwn } from "./files.js";
import { connect } from "./link.js";
import { hookReads, reads } from "./reads.js";
import { loads } from "./scripts.js";
import { loadWatches, takeWatchState } from "./watches.js";

const CODE = /\.([cm]?[jt]sx?|vue|svelte|astro)$/;

let prepared = false;

/** Coverage sees only code that is compiled after it starts, and slows a tool's own start. So it waits for the project's first code. */
function prepare() {
  if (prepared) return;
  prepared = true;
  startCoverage();
  loadWatches();
}

/** @param {{coverage?: boolean, files?: boolean, watches?: boolean}} asked */
function answer(asked) {
  if (asked.watches && prepared) loadWatches();
  return {
    files: asked.files ? [...reads(), ...loads()] : [],
    lines: asked.coverage ? takeCoverage() : [],
    watches: asked.watches ? takeWatchState() : [],
  };
}

if (process.env.SIDEDESK_PROBE_SOCKET) {
  try {
    hookReads((path) => CODE.test(path) && prepare());
    if (!isMainThread || isOwn(process.argv[1] ?? "")) prepare();
    // The app's own start comes first.
    setImmediate(connect, process.env.SIDEDESK_PROBE_SOCKET, answer).unref();
  } catch {
    // A runtime that only resembles Node runs the app without a probe.
  }
}
