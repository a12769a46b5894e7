// Which events an element has handlers for, whether it listens itself or a framework does so for it.

import { apply, ownKeys, wrap } from "./native.js";

/** The kinds of event that each element has listeners for. @type {WeakMap<object, Set<string>>} */
export const listenedFor = new WeakMap();

/** Each element's last keydown listener. @type {WeakMap<object, unknown>} */
const keyListeners = new WeakMap();

/** An element's own keydown handlers. @param {any} element */
export const keyHandlersOf = (element) =>
  [
    keyListeners.get(element),
    element.onkeydown,
    element[Object.keys(element).find((key) => key.startsWith("__reactProps$")) ?? ""]?.onKeyDown,
  ].filter((each) => typeof each === "function");

wrap(EventTarget.prototype, "addEventListener", (original, self, args) => {
  try {
    if (self?.nodeType === 1) listenedFor.set(self, (listenedFor.get(self) ?? new Set()).add(args[0]));
    if (self?.nodeType === 1 && args[0] === "keydown") keyListeners.set(self, args[1]);
  } catch {
    // The page has broken WeakMap or Set; its listener must still be added.
  }
  return apply(original, self, args);
});

/** A framework's root listens for everything, on behalf of others. @param {Element} element */
export const isFrameworkRoot = (element) => (listenedFor.get(element)?.size ?? 0) > 12;

/** @type {Record<string, string>} */
const REACT_PROPS = {
  click: "onClick",
  dblclick: "onDoubleClick",
  mousedown: "onMouseDown",
  mouseup: "onMouseUp",
  pointerdown: "onPointerDown",
  pointerup: "onPointerUp",
};

/** Whether an element has a handler of its own for one of some pointer events. @param {any} element @param {string[]} types */
export function handles(element, types) {
  if (isFrameworkRoot(element)) return false;
  const listened = listenedFor.get(element);
  if (types.some((type) => listened?.has(type) || element[`on${type}`])) return true;
  // React, Svelte and Solid listen at the root, and keep each handler on its element.
  return ownKeys(element).some((key) => {
    if (typeof key === "symbol")
      return key.description === "events" && types.some((type) => element[key]?.[type]);
    if (key.startsWith("__reactProps$")) return types.some((type) => element[key]?.[REACT_PROPS[type]]);
    return /^(__|\$\$)/.test(key) && types.includes(key.slice(2));
  });
}

/** Whether a script of the element's moves its content when the wheel turns. @param {Element} element */
export function takesWheel(element) {
  const kinds = listenedFor.get(element);
  // A framework's root listens for everything.
  return !!kinds && kinds.size <= 20 && (kinds.has("wheel") || kinds.has("mousewheel"));
}
