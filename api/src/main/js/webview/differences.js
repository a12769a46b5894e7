// What WebView draws unlike a browser. Each difference is named with a screenshot. One that loses content or
// puts it in the wrong place is also a need, which moves the tab.

import { emit, listen, operations } from "../driver/bridge.js";
import { apply, defineProperty, getOwnPropertyDescriptor, styleOf } from "../driver/native.js";
import { eachDrawn, isInView } from "../driver/tree.js";
import { endHooks, mutationHooks } from "../driver/watch.js";
import { inFile, inShape, lostMasks, noteFile } from "./drawings.js";
import { DROPPED_INLINE, droppedOn, noteDropped } from "./dropped.js";
import { blendedCanvases, EFFECTS } from "./effects.js";
import { scheme } from "./scheme.js";
import { sheetHooks } from "./sheets.js";

/** @typedef {{name: string, loses?: boolean}} Difference */

/** The page is searched for losses only if its CSS or its elements hint at one, and only after a change. */
const CSS_HINT =
  /conic-gradient\(|mask-composite|\b(exclude|intersect|subtract)\b|preserve-3d|mix-blend-mode|svg\+xml[^)]*(mask|clipPath|pathLength|base64)/;
const ELEMENT_HINT = `mask, clipPath > :is(:nth-child(2), text), pattern, [pathLength], img[src^='data:image/svg'], [style*=conic-gradient], [style*=mask], [style*=preserve-3d], [style*=blend], [style*='svg+xml'], ${DROPPED_INLINE}`;
let hinted = false;
let changed = true;
let usesLightDark = false;
let hasVariableFont = false;

const noteChange = () => {
  changed = true;
};
mutationHooks.push(noteChange);
listen("beforetoggle", noteChange);

/** @param {string} text */
function noteSheet(text) {
  hinted = noteDropped(text) || hinted || CSS_HINT.test(text);
  usesLightDark ||= /light-dark\(|color-scheme\s*:\s*(light )?dark\s*[;}]/.test(text);
  noteChange();
}
sheetHooks.push((_, text) => text && noteSheet(text));
operations.noteSheet = (/** @type {{text: string}} */ { text }) => noteSheet(text);
operations.noteSvg = (/** @type {{url: string, text: string}} */ { url, text }) => {
  if (noteFile(url, text)) hinted = changed = true;
};
operations.noteVariableFont = () => {
  hasVariableFont = true;
};

const operator = /** @type {{set: Function}} */ (
  getOwnPropertyDescriptor(CanvasRenderingContext2D.prototype, "globalCompositeOperation")
);
defineProperty(CanvasRenderingContext2D.prototype, "globalCompositeOperation", {
  set(value) {
    if (!/^(source|destination)-|^(copy|xor|lighter)$/.test(value))
      blendedCanvases.add(/** @type {any} */ (this).canvas);
    apply(operator.set, this, [value]);
  },
});

/** @param {any} element @param {CSSStyleDeclaration} style @param {DOMRect} box @param {boolean} pseudo @param {boolean} onlyLosses @returns {Generator<Difference>} */
function* differencesOf(element, style, box, pseudo, onlyLosses) {
  for (const [name, test, loses] of EFFECTS)
    if ((loses || !onlyLosses) && test(style, element, box, pseudo)) yield { name, loses };
  for (const [, address] of `${style.backgroundImage} ${style.maskImage} ${style.content}`.matchAll(
    /url\("((?:[^"\\]|\\.)*)"\)/g,
  ))
    yield* inFile(address);
  if (pseudo) return;
  if (element.currentSrc) yield* inFile(element.currentSrc);
  if (element instanceof SVGImageElement)
    yield* inFile(URL.parse(element.href.baseVal, document.baseURI)?.href ?? "");
  if (element instanceof SVGElement) yield* inShape(element);
  yield* lostMasks(element);
  yield* droppedOn(element);
}

/** The names of what is drawn differently in view or, with `whole`, anywhere. @param {boolean} whole @param {boolean} onlyLosses */
function search(whole, onlyLosses) {
  /** @type {Set<string>} */
  const found = new Set();
  /** @param {Iterable<Difference>} differences */
  const add = (differences) => {
    for (const { name, loses } of differences) if (loses || !onlyLosses) found.add(name);
  };
  let left = 3000;
  eachDrawn(document.documentElement, (element, style) => {
    const box = element.getBoundingClientRect();
    if (
      left < 0 ||
      style.opacity === "0" ||
      element.matches("mask, clipPath, pattern, symbol, marker") ||
      (!whole && box.height > 0 && !isInView(box))
    )
      return false;
    if (
      !(element instanceof SVGElement ? box.width || box.height : box.width && box.height) ||
      style.visibility !== "visible"
    )
      return true;
    left--;
    add(differencesOf(element, style, box, false, onlyLosses));
    for (const pseudo of left > 2700 ? ["::before", "::after"] : []) {
      const own = styleOf(element, pseudo);
      if (!/^(none|normal)?$/.test(own.content) && own.display !== "none" && own.opacity !== "0")
        add(differencesOf(element, own, box, true, onlyLosses));
    }
    return true;
  });
  // A closed menu will be misplaced as it opens, when it is too late to move.
  if (onlyLosses) for (const popover of document.querySelectorAll("[popover]")) add(droppedOn(popover));
  return found;
}

endHooks.push(() => {
  if (changed && (hinted || document.querySelector(ELEMENT_HINT)))
    for (const feature of search(true, true)) emit("needs", { feature });
  changed = false;
});

operations.differences = (/** @type {{whole: boolean}} */ { whole }) => ({
  names: [
    ...(usesLightDark && scheme === "dark" ? ["color-scheme and light-dark()"] : []),
    ...(hasVariableFont ? ["the weights of variable fonts"] : []),
    ...search(whole, false),
  ],
});
