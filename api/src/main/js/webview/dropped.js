// Declarations that Chromium obeys and WebView's parser drops. They are known only from a sheet's text.

import { styleOf } from "../driver/native.js";

/** @typedef {import("./differences.js").Difference} Difference */
/** @typedef {Difference & {pattern: RegExp, matters: (element: Element) => boolean, selectors: Set<string>, guarded: boolean}} Feature */

/** @param {string} name @param {RegExp} pattern @param {(element: Element) => boolean} matters @returns {Feature} */
const feature = (name, pattern, matters = () => true, loses = false) => ({
  name,
  pattern,
  matters,
  loses,
  selectors: new Set(),
  guarded: false,
});

const FEATURES = [
  feature(
    "anchor positioning",
    /position-area\s*:\s*(?!none|\s)|[:\s(]anchor(-size)?\(|anchor-center/,
    (element) => /absolute|fixed/.test(styleOf(element).position),
    true,
  ),
  feature("the d property", /(^|[;\s])d\s*:\s*path\(/, (element) => element.localName === "path", true),
  feature("field-sizing", /field-sizing\s*:\s*content/, (element) =>
    element.matches("input, textarea, select"),
  ),
  feature(
    "corner-shape",
    /corner-shape\s*:\s*(?!round|\s)/,
    (element) => styleOf(element).borderRadius !== "0px",
  ),
  feature(
    "appearance: base-select",
    /appearance\s*:\s*base-select/,
    (element) => element.localName === "select",
  ),
  feature("object-view-box", /object-view-box\s*:\s*(?!none|\s)/),
  feature(
    "calc-size(), if() and typed attr()",
    /[:\s(](calc-size|if)\(|attr\(\s*[\w-]+\s+(type\(|px|r?em|deg|%)/,
  ),
];

/** Notes the rules of some CSS that use a feature. True if there are any. @param {string} css */
export function noteDropped(css) {
  const used = FEATURES.filter(({ pattern }) => pattern.test(css));
  if (!used.length) return false;
  const text = css.replace(/\/\*.*?\*\//gs, "");
  /** The selectors and conditions that enclose this place. @type {string[]} */
  const open = [];
  for (const [, piece, end] of text.matchAll(/([^{};]*)([{};])/g)) {
    const mentioned = used.filter(({ pattern }) => pattern.test(piece));
    // A page that tests for a feature has another way.
    if (end === "{" && piece.includes("@supports"))
      for (const each of used)
        each.guarded ||= mentioned.includes(each) || (!!each.loses && piece.includes("anchor"));
    if (end === "{") open.push(piece.trim());
    else if (open.length) for (const each of mentioned) each.selectors.add(selectorOf(open));
    if (end === "}") open.pop();
  }
  return true;
}

/** One selector for nested ones. It is empty under a media query that does not hold. @param {string[]} open */
function selectorOf(open) {
  if (open.some((each) => each.startsWith("@media") && !window.matchMedia(each.slice(6)).matches)) return "";
  return open
    .filter((each) => !each.startsWith("@"))
    .reduce(
      (outer, inner) =>
        !outer
          ? inner
          : inner.includes("&")
            ? inner.replaceAll("&", `:is(${outer})`)
            : `:is(${outer}) :is(${inner})`,
      "",
    );
}

/** @param {Element} element @param {string} selector */
function matches(element, selector) {
  try {
    return element.matches(selector);
  } catch {
    // WebView does not know it, or it is a keyframe's.
    return false;
  }
}

/** Matches the elements whose style attribute may use a feature. */
export const DROPPED_INLINE = "[style*=anchor], [style*=position-area], [style*='path(']";

/** The features that an element is styled with. @param {Element} element @returns {Difference[]} */
export function droppedOn(element) {
  const inline = element.getAttribute("style") ?? "";
  return FEATURES.filter(
    ({ pattern, selectors, guarded, matters }) =>
      !guarded &&
      ((inline && pattern.test(inline)) ||
        (selectors.size && [...selectors].some((selector) => matches(element, selector)))) &&
      matters(element),
  );
}
