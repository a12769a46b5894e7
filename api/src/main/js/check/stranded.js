// Text of a fixed bar or dialog that lies outside the viewport, where no scrolling brings it.
import { clippersOf, common, isEmpty, scrollsByScript, viewport } from "./scene.js";

const { holds, nearest, parentOf, styleOf } = DRIVER;

const AXES = /** @type {const} */ ([
  { start: "left", end: "right", sizing: "min-width width", overflow: "overflowX" },
  { start: "top", end: "bottom", sizing: "min-height height max-height", overflow: "overflowY" },
]);

/** @param {HTMLElement} element */
const isMoved = (element) =>
  styleOf(element).transform !== "none" || !/^(none)?$/.test(styleOf(element).translate ?? "");

/** @param {HTMLElement} element @param {typeof AXES[number]} axis */
const scrollsAlong = (element, { overflow }) =>
  /auto|scroll/.test(styleOf(element)[overflow]) &&
  (overflow === "overflowX"
    ? element.scrollWidth > element.clientWidth + 1
    : element.scrollHeight > element.clientHeight + 1);

/** @param {import("./layout.js").Scene} scene @returns {import("./layout.js").Search} */
export function* stranded({ lines }) {
  const view = viewport();
  for (const axis of AXES) {
    const { start, end } = axis;
    /** @param {import("./scene.js").Edges} box */
    const past = (box) => Math.round(Math.max(box[end] - view[end], -box[start]));
    for (const { element, seen } of lines) {
      yield;
      if (isEmpty(seen) || past(seen) <= 4) continue;
      const fixed = nearest(element, (each) => styleOf(each).position === "fixed");
      // Under a transform a fixed box scrolls with the page.
      if (!fixed || nearest(parentOf(fixed), isMoved)) continue;
      const panel =
        nearest(
          element,
          (each) => each === fixed || styleOf(each).position === "absolute" || isMoved(each),
        ) ?? fixed;
      const shown = common(panel.getBoundingClientRect(), view);
      // A drawer or a sheet waits outside on purpose, and then fills little of the view.
      if (
        isEmpty(shown) ||
        shown[end] - shown[start] < (isMoved(panel) ? 0.9 : 0.5) * view[end] ||
        panel.getAnimations().some((each) => each.playState === "running") ||
        clippersOf(element, true).some((each) => scrollsAlong(each, axis)) ||
        scrollsByScript(element)
      )
        continue;
      let outermost = element;
      for (let at = parentOf(element); at && holds(panel, at); at = parentOf(at))
        if (past(at.getBoundingClientRect()) > 1) outermost = at;
      yield {
        element: outermost,
        text: `reaches ${Math.max(past(outermost.getBoundingClientRect()), past(seen))} px past the viewport, and does not scroll`,
        suspects: [
          [outermost, axis.sizing],
          [fixed, "position"],
        ],
      };
    }
  }
}
