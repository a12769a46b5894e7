// Holds the value of an agent's script until the desk collects it.

import { operations } from "./bridge.js";
import { apply } from "./native.js";
import { plain, printed } from "./serialize.js";

/** @type {{value: unknown, threw: boolean} | "pending" | null} */
let outcome = null;
let scripts = 0;
const promiseThen = Promise.prototype.then;
const resolved = Promise.resolve.bind(Promise);

/** Takes a script's value, or what it threw, and waits for it if it is a promise. @param {any} value @param {boolean} threw */
export function keep(value, threw) {
  const mine = ++scripts;
  outcome = { value, threw };
  if (threw || typeof value?.then !== "function") return;
  outcome = "pending";
  /** @param {boolean} failed */
  const settle = (failed) => (/** @type {unknown} */ result) => {
    if (mine === scripts) outcome = { value: result, threw: failed };
  };
  apply(promiseThen, resolved(value), [settle(false), settle(true)]);
}

/** The last script's result; null in a document that did not run it. */
operations.outcome = () => {
  const result = outcome;
  if (result === null || result === "pending") return result;
  outcome = null;
  return result.threw
    ? { error: printed(result.value) }
    : { value: plain(result.value, { left: 20000, refs: true }), none: result.value === undefined };
};
