// An agent's scripts: what they declared, and their value until the desk collects it.

import { operations } from "./bridge.js";
import { apply, defineProperty, getOwnPropertyDescriptor, ownKeys } from "./native.js";
import { plain, printed } from "./serialize.js";

/** What earlier scripts declared with let, const and class. Later ones run `with` it, and the page never sees it. @type {Record<string, unknown>} */
export const scope = Object.create(null);

/** Adds a script's declarations, as accessors of its own variables. @param {object} accessors */
export function remember(accessors) {
  const names = ownKeys(accessors);
  for (let i = 0; i < names.length; i++)
    defineProperty(
      scope,
      names[i],
      /** @type {PropertyDescriptor} */ (getOwnPropertyDescriptor(accessors, names[i])),
    );
}

/** The bundles that are loaded on demand. @type {Record<string, unknown> & {repl?: typeof import("../repl/transform.js")}} */
export const bundles = Object.create(null);

operations.hasBundle = (/** @type {{name: string}} */ { name }) => name in bundles;

/** The source to run for a script; null until the parser is loaded. */
operations.prepareScript = (/** @type {{source: string, entry: string}} */ { source, entry }) => {
  if (!bundles.repl) return null;
  const { code, globals } = bundles.repl.transform(source, entry);
  for (const name of globals) delete scope[name];
  return code;
};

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
  if (result === null) return null;
  if (result === "pending") return { pending: true, undefined: false };
  outcome = null;
  if (result.threw) return { pending: false, undefined: false, error: printed(result.value) };
  return {
    pending: false,
    undefined: result.value === undefined,
    value: plain(result.value, { left: 20000, refs: true }),
  };
};
