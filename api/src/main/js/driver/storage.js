// A document's storage, for carrying it to the other engine.
import { emit, operations } from "./bridge.js";
import { apply, defineProperty, getOwnPropertyDescriptor } from "./native.js";

const AREAS = /** @type {const} */ (["localStorage", "sessionStorage"]);
const { clear, getItem, key, removeItem, setItem } = Storage.prototype;

/** @param {Storage} area @returns {Record<string, string>} */
function contentOf(area) {
  const content = Object.create(null);
  for (let i = 0; i < area.length; i++) {
    const name = /** @type {string} */ (apply(key, area, [i]));
    content[name] = apply(getItem, area, [name]);
  }
  return content;
}

/** Each area as it was before this document first used it. @type {Record<string, Record<string, string>>} */
const pristine = Object.create(null);

/** A document that runs again on the other engine must find what it found here, such as a sign-in's one-time state. */
export function keepPristineStorage() {
  for (const name of AREAS) {
    const own = /** @type {PropertyDescriptor & {get: Function}} */ (getOwnPropertyDescriptor(window, name));
    defineProperty(window, name, {
      ...own,
      get() {
        const area = apply(own.get, window, []);
        if (area && !pristine[name]) {
          pristine[name] = contentOf(area);
          if (name === "localStorage") emit("usedStorage", { origin: window.origin });
        }
        return area;
      },
    });
  }
}

/** Null removes a key. @param {Storage} area @param {Record<string, string | null>} changes */
function change(area, changes) {
  for (const [name, value] of Object.entries(changes))
    apply(value === null ? removeItem : setItem, area, [name, value]);
}

/** Null for a document that has no storage. */
operations.storage = (/** @type {{rollBack: boolean}} */ { rollBack }) => {
  if (!window.origin.startsWith("http")) return null;
  for (const name of AREAS) {
    if (!rollBack || !pristine[name]) continue;
    apply(clear, window[name], []);
    change(window[name], pristine[name]);
  }
  return { origin: window.origin, local: contentOf(localStorage), session: contentOf(sessionStorage) };
};

/** The changes come as JSON text, since a literal would lose the key `__proto__`. */
operations.changeStorage = (/** @type {{changes: string, replaces: boolean}} */ { changes, replaces }) =>
  change(localStorage, { ...JSON.parse(changes), ...(replaces ? {} : contentOf(localStorage)) });
