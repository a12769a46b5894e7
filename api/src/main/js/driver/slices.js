// Long work in short slices, between which the page and the desk run on.

import { now } from "./native.js";

/** A small page is done in one slice, and so is measured in one state. */
const SLICE_MILLIS = 200;

/**
 * What a job has come to. It adds to `findings` as it goes, and to `gaps` a sentence for whatever it leaves out.
 * @typedef {{findings: object[], gaps: string[]}} Progress
 */

/**
 * Makes an operation of a job that yields wherever it may pause. The desk calls it with the phase
 * "start", with "continue" while it is pending, and with "stop" to take what it has so far.
 * It answers null in a document that did not start it.
 * @template Arguments
 * @param {(progress: Progress, args: Arguments) => Generator<unknown>} job
 */
export function inSlices(job) {
  /** @type {{steps: Generator<unknown>, progress: Progress} | null} */
  let running = null;
  return (/** @type {Arguments & {phase: "start" | "continue" | "stop"}} */ args) => {
    if (args.phase !== "continue") running?.steps.return(undefined);
    if (args.phase === "start") {
      const progress = { findings: [], gaps: [] };
      running = { steps: job(progress, args), progress };
    }
    if (!running) return null;
    const { steps, progress } = running;
    const due = now() + SLICE_MILLIS;
    while (!steps.next().done) if (now() > due) return { pending: true, findings: [], gaps: [] };
    running = null;
    return { pending: args.phase === "stop", ...progress };
  };
}
