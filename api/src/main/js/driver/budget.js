// Ends an operation of ours that holds the page for too long, before the desk would take the page itself for frozen.

import { now } from "./native.js";

/** The desk gives up on a page after 10 s. */
export const MOST_MILLIS = 7000;

/** What {@link spend} throws. */
export const OUT_OF_TIME = Symbol("out of time");

let due = Infinity;
let steps = 0;

/** Runs an operation within the time limit. @template T @param {() => T} work */
export function withinBudget(work) {
  due = now() + MOST_MILLIS;
  try {
    return work();
  } finally {
    due = Infinity;
  }
}

/** Counts one step of a walk over the page. Once it has thrown, the operation has a second left to hand in what it has. */
export function spend() {
  if (++steps % 256 || now() < due) return;
  due = now() + 1000;
  throw OUT_OF_TIME;
}
