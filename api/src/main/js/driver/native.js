// The browser's own functions, captured before the page can replace them.

export const { apply, defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;
export const styleOf = window.getComputedStyle.bind(window);
export const now = performance.now.bind(performance);
export const queueTask = window.setTimeout.bind(window);
export const stringify = JSON.stringify;
export const debug = console.debug.bind(console);
export const addListener = EventTarget.prototype.addEventListener;
export const ownOrigin = window.origin;
export const isTop = window === window.top;

/** Wraps a method. @param {any} owner @param {string} name @param {(original: Function, self: any, args: any[]) => unknown} around */
export function wrap(owner, name, around) {
  if (owner && typeof owner[name] === "function") owner[name] = new Proxy(owner[name], { apply: around });
}

/** @typedef {{owner: any, name: string | symbol, descriptor: PropertyDescriptor | undefined}} Slot */

/** The built-ins that our operations use, as they were before the page ran. @type {Slot[]} */
const builtIns = [];

export function rememberBuiltIns() {
  /** @param {any} owner @param {(string | symbol)[]} names */
  const remember = (owner, names) => {
    for (const name of names)
      builtIns.push({ owner, name, descriptor: getOwnPropertyDescriptor(owner, name) });
  };
  for (const type of [Array, String, Map, Set, WeakMap, WeakSet, RegExp])
    remember(
      type.prototype,
      ownKeys(type.prototype).filter((name) => name !== "length"),
    );
  remember(Array, ["from", "isArray"]);
  remember(Object, ["keys", "entries", "assign"]);
  remember(Math, ["min", "max", "round", "floor"]);
  for (const type of [Object, Array, String]) remember(type.prototype, ["toJSON"]);
  remember(
    Node.prototype,
    "textContent childNodes firstChild nextSibling parentNode parentElement contains getRootNode".split(" "),
  );
  remember(
    Element.prototype,
    "getAttribute hasAttribute matches closest querySelector querySelectorAll getBoundingClientRect getClientRects scrollIntoView children".split(
      " ",
    ),
  );
  remember(
    Document.prototype,
    "querySelector querySelectorAll getElementById elementFromPoint createRange".split(" "),
  );
  remember(HTMLElement.prototype, ["focus"]);
}

/** Runs our code with the original built-ins in place, then gives the page its own back.
 * @template T @param {() => T} work @returns {T} */
export function withBuiltIns(work) {
  /** @type {Slot[]} */
  const swapped = [];
  /** @param {Slot} slot */
  const install = (slot) =>
    slot.descriptor
      ? defineProperty(slot.owner, slot.name, slot.descriptor)
      : deleteProperty(slot.owner, slot.name);
  for (let i = 0; i < builtIns.length; i++) {
    const slot = builtIns[i];
    const descriptor = getOwnPropertyDescriptor(slot.owner, slot.name);
    if (descriptor?.value === slot.descriptor?.value && descriptor?.get === slot.descriptor?.get) continue;
    swapped[swapped.length] = { owner: slot.owner, name: slot.name, descriptor };
    install(slot);
  }
  try {
    return work();
  } finally {
    for (let i = 0; i < swapped.length; i++) install(swapped[i]);
  }
}
