// A document's storage, for carrying it to the other engine.

import { operations } from "./bridge.js";
import { apply, defineProperty, getOwnPropertyDescriptor } from "./native.js";

const AREAS = /** @type {const} */ (["localStorage", "sessionStorage"]);
const { getItem, key } = Storage.prototype;

/** @param {Storage} area */
const entriesOf = (area) =>
  Array.from({ length: area.length }, (_, i) => apply(key, area, [i])).map((name) => [
    name,
    apply(getItem, area, [name]),
  ]);

/** Each area as it was before this document first used it. @type {Record<string, unknown>} */
const pristine = Object.create(null);

/** A document that runs again on the other engine must find what it found here, such as a sign-in's one-time state. */
export function keepPristineStorage() {
  for (const name of AREAS) {
    const own = /** @type {PropertyDescriptor & {get: Function}} */ (getOwnPropertyDescriptor(window, name));
    defineProperty(window, name, {
      ...own,
      get() {
        const area = apply(own.get, window, []);
        pristine[name] ??= area && entriesOf(area);
        return area;
      },
    });
  }
}

/** Null for a document that has no storage. */
operations.storage = (/** @type {{beforeDocument: boolean}} */ { beforeDocument }) => {
  if (!window.origin.startsWith("http")) return null;
  const [local, session] = AREAS.map((name) => (beforeDocument && pristine[name]) || entriesOf(window[name]));
  return { origin: window.origin, local, session };
};
