// When each element last changed. Folding spares what changed since an agent's last outline.

import { parentOf } from "./tree.js";

/** The number of the tab's latest outline. */
let epoch = 0;
/** @type {WeakMap<Node, number>} */
const changedAfter = new WeakMap();

/** Marks a node and its ancestors. @param {Node | null} node */
export function markChanged(node) {
  for (let at = node; at && changedAfter.get(at) !== epoch; at = parentOf(at)) changedAfter.set(at, epoch);
}

/** @param {Node} node @param {number} outline an outline's number */
export const hasChangedSince = (node, outline) => (changedAfter.get(node) ?? -1) >= outline;

/** @param {number} outline */
export function noteOutline(outline) {
  epoch = outline;
}
