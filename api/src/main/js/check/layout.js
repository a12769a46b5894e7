// What a person would see is wrong. A false alarm costs more than a miss, so whatever may be deliberate is left out.
import { blame } from "./cascade.js";
import { covered } from "./covered.js";
import { keyboard } from "./keyboard.js";
import {
  clippersOf,
  common,
  heightOf,
  isClear,
  isEmpty,
  isPinned,
  isPopup,
  isStill,
  scrollsByScript,
  seenThrough,
  survey,
  viewport,
  widthOf,
  windowOf,
} from "./scene.js";
import { stranded } from "./stranded.js";
import { cutOff, invisible } from "./unseen.js";

const { briefly, holds, inSlices, nearest, operations, parentOf, quietRef, styleOf } = DRIVER;

/** @typedef {import("./scene.js").Scene} Scene */
/** `lines` are those that it was judged by. @typedef {{element: HTMLElement, text: string, suspects: [HTMLElement | null, string][], lines?: import("./scene.js").Line[]}} Fault */
/** A search yields its faults, and nothing wherever it may pause. @typedef {Generator<Fault | undefined>} Search */

const MOST_OF_A_KIND = 20;
const MOVED = "Some text moved while the page was measured, and was not judged.";
const SIZING =
  "min-width width flex-basis grid-template-columns text-wrap-mode white-space margin-left margin-right left right transform padding-left";

/** @param {HTMLElement} element @returns {[HTMLElement | null, string][]} */
const sizersOf = (element) => [
  [element, SIZING],
  [parentOf(element), "grid-template-columns text-wrap-mode white-space flex-wrap display"],
];

/** @param {Scene} scene @returns {Search} */
function* wide({ elements, lines }) {
  const edge = viewport().right;
  const page = document.scrollingElement ?? document.documentElement;
  const hidden = [document.documentElement, document.body].some(
    (each) => each && /hidden|clip/.test(styleOf(each).overflowX),
  );
  if (page.scrollWidth <= edge + 1 || hidden) return;
  /** @param {import("./scene.js").Edges} box */
  const past = (box) =>
    Math.round(
      Math.max(box.right + window.scrollX - edge, styleOf(page).direction === "rtl" ? -box.left : 0),
    );
  /** @type {Map<HTMLElement, number>} */
  const outside = new Map();
  for (const element of elements) {
    yield;
    const box = element.getBoundingClientRect();
    const seen = past(box) > 1 && seenThrough(box, clippersOf(element));
    if (seen && widthOf(seen) > 0 && heightOf(seen) > 0 && past(seen) > 1) outside.set(element, past(seen));
  }
  for (const { element, seen } of lines)
    if (!isEmpty(seen) && past(seen) > 1 && !outside.has(element)) outside.set(element, past(seen));
  const parents = new Set();
  for (const [element, by] of [...outside].sort((a, b) => b[1] - a[1])) {
    yield;
    if (
      nearest(parentOf(element), (each) => outside.has(each)) ||
      nearest(element, (each) => styleOf(each).position === "fixed") ||
      parents.has(parentOf(element))
    )
      continue;
    parents.add(parentOf(element));
    // A box may only have been stretched by something inside it.
    const inner = [...outside.keys()].filter((each) => each !== element && holds(element, each)).slice(0, 8);
    yield {
      element,
      text: `reaches ${by} px past the viewport`,
      suspects: [
        sizersOf(element)[0],
        ...inner.map(
          (each) =>
            /** @type {[HTMLElement, string]} */ ([each, "min-width width text-wrap-mode white-space"]),
        ),
        sizersOf(element)[1],
      ],
    };
  }
}

/** @param {HTMLElement} element */
function isOutlined(element) {
  const style = styleOf(element);
  const behind = nearest(parentOf(element), (each) => !isClear(styleOf(each).backgroundColor));
  const backdrop = behind ? styleOf(behind).backgroundColor : "rgb(255, 255, 255)";
  return (
    (!isClear(style.backgroundColor) && style.backgroundColor !== backdrop) ||
    (parseFloat(style.borderRightWidth) > 0 &&
      parseFloat(style.borderBottomWidth) > 0 &&
      !isClear(style.borderRightColor))
  );
}

/** @param {HTMLElement} element */
const isPlaced = (element) =>
  /absolute|fixed/.test(styleOf(element).position) || styleOf(element).transform !== "none";

/** Text that runs out of the box that is drawn around it. @param {Scene} scene @returns {Search} */
function* spilling({ lines }) {
  for (const line of lines) {
    yield;
    const { element, seen } = line;
    const frame = isEmpty(seen)
      ? null
      : nearest(
          element,
          (each) =>
            isPlaced(each) || (!/^(inline|contents)$/.test(styleOf(each).display) && isOutlined(each)),
        );
    if (!frame || frame.contains(document.body) || !isOutlined(frame)) continue;
    const box = frame.getBoundingClientRect();
    const [right, below] = [seen.right - box.right, seen.bottom - box.bottom];
    if (isEmpty(box) || (right <= 4 && below <= heightOf(seen) / 2) || scrollsByScript(frame)) continue;
    yield {
      element: frame,
      lines: [line],
      text: `has text that runs ${Math.round(right > 4 ? right : below)} px out of it`,
      suspects:
        right > 4 ? [[frame, "max-width width"], ...sizersOf(element)] : [[frame, "max-height height"]],
    };
  }
}

/** @param {HTMLElement} element */
function shortensOnPurpose(element) {
  const style = styleOf(element);
  return (
    style.textOverflow !== "clip" ||
    !/^(none)?$/.test(style.webkitLineClamp) ||
    /gradient/.test(style.maskImage + styleOf(element, "::after").backgroundImage) ||
    element.getAnimations().length > 0
  );
}

/** @param {Scene} scene @returns {Search} */
function* clipped({ lines }) {
  const showing = new Set(lines.filter(({ seen }) => !isEmpty(seen)).map(({ element }) => element));
  const viewportClips = [document.documentElement, document.body].find(
    (each) => each && /hidden|clip/.test(styleOf(each).overflowX),
  );
  for (const line of lines) {
    yield;
    const { element, box, seen } = line;
    if (
      !showing.has(element) ||
      (widthOf(seen) >= widthOf(box) - 3 &&
        heightOf(seen) >= 0.7 * heightOf(box) &&
        !(viewportClips && box.right > viewport().right + 3))
    )
      continue;
    // The nearest box that cuts it decides. In a scroller the rest can be reached.
    const clippers = clippersOf(element, true);
    const cutting = clippers.find(
      (each) =>
        widthOf(common(box, windowOf(each))) < widthOf(box) - 3 ||
        heightOf(common(box, windowOf(each))) < 0.7 * heightOf(box),
    );
    const clipper = cutting ?? (box.left < viewport().right ? viewportClips : null);
    if (!clipper) continue;
    const sideways = !cutting || widthOf(common(box, windowOf(cutting))) < widthOf(box) - 3;
    const scrolls = (/** @type {HTMLElement} */ each) =>
      /auto|scroll/.test(sideways ? styleOf(each).overflowX : styleOf(each).overflowY);
    const between = (/** @type {(each: HTMLElement) => unknown} */ test) =>
      nearest(element, (each) => each === parentOf(clipper) || test(each)) !== parentOf(clipper);
    if (
      between(scrolls) ||
      between(shortensOnPurpose) ||
      scrollsByScript(element) ||
      clipper.scrollLeft ||
      clipper.scrollTop
    )
      continue;
    // A track that a script slides, as in a carousel or a row of tabs.
    if (
      between(
        (each) =>
          each !== clipper &&
          isPlaced(each) &&
          (sideways ? each.scrollWidth > clipper.clientWidth : each.scrollHeight > clipper.clientHeight) &&
          each.childElementCount > 1,
      )
    )
      continue;
    yield {
      element,
      lines: [line],
      text: `is cut off ${sideways ? "at the side" : "at the top or bottom"}${clipper === element ? "" : ` by ${cutting ? briefly(clipper) : "the viewport"}`}`,
      suspects: [
        [clipper, sideways ? "max-width width" : "max-height height"],
        ...(sideways ? sizersOf(element) : []),
        [clipper, "overflow-x overflow-y"],
      ],
    };
  }
}

/** Whether something opaque of one's lies over the other, which is then simply hidden. @param {HTMLElement} one @param {HTMLElement} other */
const isLayer = (one, other) => {
  const own = nearest(
    one,
    (each) =>
      holds(each, other) ||
      isPinned(each) ||
      isPopup(each) ||
      (isPlaced(each) &&
        !!nearest(one, (inner) => holds(each, inner) && !isClear(styleOf(inner).backgroundColor))),
  );
  return !!own && !holds(own, other);
};

/** @param {Scene} scene @returns {Search} */
function* overlapping({ lines }) {
  const sorted = lines
    .filter(
      ({ seen }) => !isEmpty(seen) && seen.right + window.scrollX > 0 && seen.bottom + window.scrollY > 0,
    )
    .sort((a, b) => a.seen.top - b.seen.top);
  const placing =
    "margin-top margin-left top left margin-bottom margin-right bottom right transform position grid-row-start height";
  for (const [i, one] of sorted.entries()) {
    yield;
    for (let j = i + 1; j < Math.min(sorted.length, i + 60) && sorted[j].seen.top < one.seen.bottom; j++) {
      const other = sorted[j];
      const both = common(one.seen, other.seen);
      const lower = Math.min(heightOf(one.box), heightOf(other.box));
      if (
        widthOf(both) < Math.max(4, lower / 3) ||
        heightOf(both) < 0.45 * lower ||
        (one.text === other.text && one.element !== other.element)
      )
        continue;
      const [a, b] = [one.element, other.element];
      if (
        isLayer(a, b) ||
        isLayer(b, a) ||
        scrollsByScript(a) ||
        (a === b && Math.abs(one.box.top - other.box.top) < 2)
      )
        continue;
      if (a === b)
        yield {
          element: a,
          text: "has lines that overlap",
          suspects: [
            [a, "line-height"],
            [parentOf(a), "line-height"],
          ],
        };
      else {
        const branch = (/** @type {HTMLElement} */ from, /** @type {HTMLElement} */ to) =>
          nearest(from, (each) => holds(parentOf(each) ?? each, to));
        const moved = [b, a, branch(b, a), branch(a, b)];
        const shifted = (/** @type {HTMLElement | null} */ each) =>
          each &&
          (isPlaced(each) || styleOf(each).position === "relative" || styleOf(each).margin.includes("-"));
        yield {
          element: b,
          lines: [one, other],
          text: `overlaps ${briefly(a)}`,
          suspects: [
            ...moved
              .filter(shifted)
              .map((each) => /** @type {[HTMLElement | null, string]} */ ([each, placing])),
            ...moved.map(
              (each) =>
                /** @type {[HTMLElement | null, string]} */ ([
                  each,
                  "height max-height width text-wrap-mode white-space",
                ]),
            ),
          ],
        };
      }
    }
  }
}

/** @param {Scene} scene @param {string[]} failed @returns {Search} */
function* brokenImages({ elements }, failed) {
  for (const element of elements) {
    yield;
    const image = /** @type {HTMLImageElement} */ (element);
    const address = element.localName === "img" && (image.currentSrc || image.src);
    // A counter's pixel was never meant to be seen.
    if (
      address &&
      image.complete &&
      !image.naturalWidth &&
      (failed.includes(address) || !/\.svg|image\/svg/.test(address)) &&
      !/^[01]$/.test(element.getAttribute("width") ?? "")
    )
      yield { element, text: `did not load ${address.slice(0, 160)}`, suspects: [] };
    const background =
      failed.length && failed.find((each) => styleOf(element).backgroundImage.includes(`"${each}"`));
    if (background)
      yield {
        element,
        text: `has a background that did not load, ${background.slice(0, 160)}`,
        suspects: [[element, "background-image"]],
      };
  }
}

operations.layoutFaults = inSlices(function* (
  { findings, gaps },
  /** @type {{failed: string[]}} */ { failed },
) {
  const scene = yield* survey(gaps);
  /** @type {[string, Search][]} */
  const kinds = [
    ["overflow", wide(scene)],
    ["overflow", stranded(scene)],
    ["overflow", spilling(scene)],
    ["clipped", clipped(scene)],
    ["clipped", cutOff(scene)],
    ["invisible", invisible(scene)],
    ["keyboard", keyboard(scene)],
    ["overlap", overlapping(scene)],
    ["broken_image", brokenImages(scene, failed)],
    ["covered", covered(scene)],
  ];
  const told = new Set();
  for (const [kind, search] of kinds) {
    let count = 0;
    for (const fault of search) {
      if (fault?.lines?.every(isStill) === false) {
        if (!gaps.includes(MOVED)) gaps.push(MOVED);
      } else if (fault && !told.has(kind + quietRef(fault.element))) {
        const { element, text, suspects } = fault;
        told.add(kind + quietRef(element));
        findings.push({
          kind,
          ref: quietRef(element),
          element: briefly(element),
          text,
          blame: blame(suspects),
        });
        if (++count >= MOST_OF_A_KIND) break;
      }
      yield;
    }
  }
});
