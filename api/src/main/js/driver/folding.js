// Which of a long list's members the outline leaves out.

import { hasChangedSince } from "./changes.js";
import { isElement, isInView } from "./tree.js";

export const FOLD_FROM = 12;

/** The members of long runs of alike siblings that are neither at an end, nor in view, nor changed. @param {Node[]} children @param {number} since */
export function foldable(children, since) {
  const elements = children.filter(isElement);
  /** @type {Set<Node>} */
  const folded = new Set();
  for (let from = 0, to = 0; from < elements.length; from = to) {
    const first = elements[from];
    const item = first.localName === "tr" || first.localName === "li";
    while (
      to < elements.length &&
      elements[to].localName === first.localName &&
      (item || elements[to].classList[0] === first.classList[0])
    )
      to++;
    if (to - from < FOLD_FROM) continue;
    let spared = 0;
    for (let i = from + 3; i < to - 1; i++) {
      const box = elements[i].getBoundingClientRect();
      if (
        (box.width || box.height) &&
        !isInView(box) &&
        !(hasChangedSince(elements[i], since) && spared++ < 20)
      )
        folded.add(elements[i]);
    }
  }
  return folded;
}
