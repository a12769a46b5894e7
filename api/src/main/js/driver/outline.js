// One frame's outline. The desk joins the frames, bounds the whole and finds what changed.

import { operations } from "./bridge.js";
import { noteOutline } from "./changes.js";
import { isTop } from "./native.js";
import { byNumber } from "./refs.js";
import { eachDrawn, isInView, isWithheld } from "./tree.js";
import { TOO_LONG, walkPage } from "./walk.js";

/** Whether the last outline had to be folded. */
let wasLong = false;

/** @param {number} budget @param {number} since */
function foldedIfLong(budget, since) {
  // Finding out that a long page is still long takes more time than its folded outline.
  const folded = wasLong ? walkPage(Infinity, since) : null;
  if (folded && (folded.foldedText > 2 * budget || folded.lines.at(-1)?.always)) return folded.lines;
  wasLong = false;
  try {
    const { lines } = walkPage(budget, null);
    if (
      lines.at(-1)?.always ||
      lines.reduce((length, line) => length + line.text.length + 2 * line.depth + 1, 0) <= budget
    )
      return lines;
  } catch (problem) {
    if (problem !== TOO_LONG) throw problem;
  }
  wasLong = true;
  return (folded ?? walkPage(Infinity, since)).lines;
}

/** The outline's rows. `flagged` says "in view". */
operations.outline = (
  /** @type {{budget: number, number?: number, since?: number}} */ { budget, number, since = 0 },
) => {
  const lines = foldedIfLong(budget, since);
  if (number !== undefined) noteOutline(number);
  if (byNumber.size > 20000)
    for (const [ref, element] of byNumber) if (!element.deref()) byNumber.delete(ref);
  return {
    title: isTop && number !== undefined ? document.title : null,
    rows: lines.map(({ depth, text, element, frame, always }) => ({
      depth,
      text,
      flagged: !!always || isInView(element.getBoundingClientRect()),
      frame,
    })),
  };
};

/** Whether anything is painted, for a page whose outline is empty. */
operations.isPainted = () => {
  let painted = false;
  eachDrawn(document.documentElement, (element, style) => {
    const box = element.getBoundingClientRect();
    const shows =
      /^(img|svg|object|embed)$|-/.test(element.localName) ||
      style.backgroundImage !== "none" ||
      isWithheld(element);
    painted ||= shows && box.width > 0 && box.height > 0;
    return !painted;
  });
  return painted;
};
