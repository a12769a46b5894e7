// What WebView still draws unlike a browser: named with a screenshot, or a reason to move if content is lost.

import { emit, operations } from "../driver/bridge.js";
import { styleOf } from "../driver/native.js";
import { eachDrawn, isInView } from "../driver/tree.js";
import { endHooks } from "../driver/watch.js";
import { scheme } from "./scheme.js";
import { sheetHooks } from "./sheets.js";

let mayHaveConic = false;
let usesLightDark = false;
let hasVariableFont = false;
operations.noteVariableFont = () => {
  hasVariableFont = true;
};
operations.expectConic = () => {
  mayHaveConic = true;
};
sheetHooks.push((_, text) => {
  mayHaveConic ||= !!text?.includes("conic-gradient(");
  usesLightDark ||= !!text && /light-dark\(|color-scheme\s*:\s*(light )?dark\s*[;}]/.test(text);
});

/** A still, round conic gradient with hard stops is a chart or a gauge. Others are ornament. @param {HTMLElement} element @param {CSSStyleDeclaration} style */
const isPie = (element, style) =>
  /^conic-gradient\(.*\d(deg|%|turn)/.test(style.backgroundImage.replace(/\((from|at) [^,]*/, "(")) &&
  element.offsetWidth >= 40 &&
  element.offsetWidth === element.offsetHeight &&
  style.animationName === "none";

endHooks.push(() => {
  if (!mayHaveConic && !document.querySelector("[style*=conic-gradient]")) return;
  eachDrawn(document.documentElement, (element, style) => {
    if (isPie(element, style)) emit("needs", { feature: "conic gradients" });
  });
});

/** @param {string} image */
const hasEllipse = (image) => /radial-gradient\((?!circle)/.test(image);

/** @type {[string, (style: CSSStyleDeclaration, element: any, box: DOMRect) => unknown][]} */
const DIFFERENCES = [
  ["conic gradients", (style) => style.backgroundImage.includes("conic-gradient")],
  [
    "elliptical gradients",
    (style, _, box) => Math.abs(box.width - box.height) > 2 && hasEllipse(style.backgroundImage),
  ],
  ["backdrop-filter", (style) => style.backdropFilter !== "none"],
  [
    "blend modes",
    (style) => style.mixBlendMode !== "normal" || /[^normal, ]/.test(style.backgroundBlendMode),
  ],
  [
    "perspective",
    (style) =>
      style.perspective !== "none" ||
      style.transform.startsWith("matrix3d") ||
      style.transformStyle === "preserve-3d",
  ],
  [
    "native controls (their look and accent-color)",
    (style, element) =>
      element?.matches(
        "input:is([type=checkbox], [type=radio], [type=range], [type=date], [type=color]), progress",
      ) &&
      style.appearance !== "none" &&
      style.opacity !== "0",
  ],
  [
    "AVIF images",
    (_, element) => /\.avif(\?|$)|^data:image\/avif/.test(element?.currentSrc ?? "") && !element.naturalWidth,
  ],
  [
    "emoji (in one colour)",
    (_, element) =>
      !navigator.platform.startsWith("Mac") &&
      [...(element?.childNodes ?? [])].some(
        (node) => node.nodeType === 3 && /\p{Emoji_Presentation}|\ufe0f/u.test(node.nodeValue),
      ),
  ],
];

/** What is drawn differently in view or, with `whole`, anywhere. */
operations.differences = (/** @type {{whole: boolean}} */ { whole }) => {
  /** @type {Set<string>} */
  const found = new Set(usesLightDark && scheme === "dark" ? ["color-scheme and light-dark()"] : []);
  if (hasVariableFont) found.add("the weights of variable fonts");
  let left = 3000;
  eachDrawn(document.documentElement, (element, style) => {
    const box = element.getBoundingClientRect();
    if (left < 0 || (!whole && box.height > 0 && !isInView(box))) return false;
    if (!box.width || !box.height || style.visibility !== "visible") return true;
    left--;
    for (const [name, test] of DIFFERENCES)
      if (!found.has(name) && test(style, element, box)) found.add(name);
    for (const pseudo of left > 2700 ? ["::before", "::after"] : []) {
      const own = styleOf(element, pseudo);
      if (own.content !== "none" && own.content !== "normal" && own.content)
        for (const [name, test] of DIFFERENCES) if (test(own, null, box)) found.add(name);
    }
    return true;
  });
  return { names: [...found] };
};
