// Which elements have changed since the last outline. Folding spares them.

import { parentOf } from "./tree.js";

/** @type {WeakSet<Node>} */
let changed = new WeakSet();

/** Marks a node and its ancestors. @param {Node | null} node */
export function markChanged(node) {
  for (let at = node; at && !changed.has(at); at = parentOf(at)) changed.add(at);
}

/** @param {Node} node */
export const hasChanged = (node) => changed.has(node);

export function forgetChanges() {
  changed = new WeakSet();
}
