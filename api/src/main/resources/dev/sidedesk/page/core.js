// The scripts in this folder are joined into one closure that runs in every frame before the
// page's own. This one holds the line to the desk, and keeps the page from breaking the rest.

// Taken now, because a page may replace these globals or shadow them with its own.
const { Array, Date, Error, JSON, Map, Math, Number, Object, Promise, Reflect, Set, String } = window;
const { Element, Event, HTMLElement, MutationObserver, Node, WeakMap, WeakRef, WeakSet } = window;
const { apply, defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;
const styleOf = window.getComputedStyle.bind(window);
const now = performance.now.bind(performance);
const stringify = JSON.stringify;
const debug = console.debug.bind(console);
const addListener = EventTarget.prototype.addEventListener;
const ownOrigin = window.origin;
const isTop = window === window.top;

/** What the desk can ask of a frame, by name. @type {Record<string, (args: any) => unknown>} */
const operations = Object.create(null);

/** An operation's reason for not going on, which becomes the call's failure. */
class Refusal {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    this.code = code;
    this.message = message;
  }
}

let sent = 0;

/**
 * Tells the desk something. The origin stands outside the JSON, where a page's toJSON cannot
 * change it; the count stops the console from folding repeats.
 * @param {string} kind @param {object} [data]
 */
function emit(kind, data = {}) {
  debug(`${KEY} ${++sent} ${kind} ${ownOrigin} ${stringify(data)}`);
}

/** @type {[string, (event: any) => void][]} */
const listeners = [];

/** Listens on the window, ahead of the page. @param {string} type @param {(event: any) => void} listener */
function listen(type, listener) {
  listeners.push([type, listener]);
  apply(addListener, window, [type, listener, true]);
}

/** @type {(() => void)[]} */
const perDocument = [];

/** @type {Document | null} */
let preparedFor = null;

/**
 * Sets up what belongs to a document. A frame's first real document reuses the window of the blank
 * one before it, and these scripts then do not run again.
 */
function prepareDocument() {
  if (preparedFor === document) return;
  preparedFor = document;
  for (const prepare of perDocument) prepare();
}

/** Wraps a method. @param {any} owner @param {string} name @param {(original: Function, self: any, args: any[]) => unknown} around */
function wrap(owner, name, around) {
  if (owner && typeof owner[name] === "function") owner[name] = new Proxy(owner[name], { apply: around });
}

/** @typedef {{owner: any, name: string | symbol, descriptor: PropertyDescriptor | undefined}} Slot */

/** The built-ins that our operations use, as they were before the page ran. @type {Slot[]} */
const builtIns = [];

function rememberBuiltIns() {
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
function withBuiltIns(work) {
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

/** @param {string} text */
const tidy = (text) => text.replace(/\s+/g, " ").trim();

/** The text with no white space, for matching. @param {string} text */
const squeeze = (text) => text.replace(/[\s\u200b]+/g, "");

/** Cuts between whole characters. @param {string} text @param {number} most */
const cut = (text, most) =>
  text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…`;

/** @param {string} text */
const quote = (text, most = 160) => stringify(cut(text, most).toWellFormed());

/** @param {string} words */
const setOf = (words) => new Set(words.split(" "));

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
  let binary = "";
  for (let at = 0; at < bytes.length; at += 8192)
    binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(binary);
}
