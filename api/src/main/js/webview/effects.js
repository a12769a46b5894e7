// The CSS effects that WebView draws unlike a browser, where they have a visible effect.

import { styleOf } from "../driver/native.js";
import { nearest, parentOf } from "../driver/tree.js";

/** A test of an element's style or, with `pseudo`, of its ::before or ::after.
 * @typedef {(style: CSSStyleDeclaration, element: any, box: DOMRect, pseudo: boolean) => unknown} Test */

/** A still, round conic gradient with hard stops is a chart or a gauge. Others are ornament. @type {Test} */
const isPie = (style, _, box) =>
  /^conic-gradient\(.*\d(deg|%|turn)/.test(style.backgroundImage.replace(/\((from|at) [^,]*/, "(")) &&
  box.width >= 40 &&
  Math.abs(box.width - box.height) < 1 &&
  style.animationName === "none";

/** WebView draws every radial gradient round. @type {Test} */
const hasEllipse = (style, _, box) =>
  [...`${style.backgroundImage} ${style.maskImage}`.matchAll(/radial-gradient\(([^,(]*)/g)].some(
    ([, form]) => {
      const [size, place = "50% 50%"] = form.split(/\bat /);
      /** @param {string} text */
      const lengths = (text) =>
        [...text.matchAll(/(-?[\d.]+)(px|%)/g)].map(
          ([, count, unit], i) => Number(count) * (unit === "px" ? 1 : (i ? box.height : box.width) / 100),
        );
      const [x = 0, y = 0] = lengths(place);
      const radii = /\d/.test(size)
        ? lengths(size)
        : [Math.max(x, box.width - x), Math.max(y, box.height - y)];
      return !size.includes("circle") && Math.abs(Math.log(radii[0] / radii[1])) > 0.1;
    },
  );

/** @param {CSSStyleDeclaration} style */
const isOpaque = (style) => style.backgroundColor.startsWith("rgb(") && style.opacity === "1";

/** Multiplying with the white of an empty page changes nothing. @type {Test} */
const blends = (style, element) =>
  style.mixBlendMode !== "normal" &&
  (!/multiply|darken/.test(style.mixBlendMode) ||
    /absolute|fixed|sticky/.test(style.position) ||
    element instanceof SVGElement ||
    !!nearest(
      parentOf(element) ?? element,
      (each) =>
        styleOf(each).backgroundImage !== "none" ||
        styleOf(each).borderWidth !== "0px" ||
        !/^(rgba\(0, 0, 0, 0|rgb\(255, 255, 255)\)$/.test(styleOf(each).backgroundColor),
    ));

/** @param {CSSStyleDeclaration} style */
const leavesPlane = (style) => {
  const { m13, m23, m43 } = new DOMMatrix(style.transform.startsWith("matrix3d") ? style.transform : "");
  return Math.abs(m13) + Math.abs(m23) + Math.abs(m43) > 0.01 || /^[xy] /.test(style.rotate);
};

/** @param {Element} element */
const parentStyle = (element) => styleOf(parentOf(element) ?? element);

/** @type {Test} */
const hasPerspective = (style, element) => {
  if (!leavesPlane(style)) return false;
  const { m14, m24, m44 } = new DOMMatrix(style.transform);
  return m14 || m24 || m44 !== 1 || parentStyle(element).perspective !== "none";
};

/** WebView's filter works on the element's own box, and cuts off a transformed part outside it. @type {Test} */
const filterCuts = (style, element, box, pseudo) =>
  style.filter !== "none" &&
  !pseudo &&
  !(element instanceof SVGElement) &&
  style.overflow === "visible" &&
  [...element.querySelectorAll("*")].slice(0, 100).some((inner) => {
    const { left, top, right, bottom } = inner.getBoundingClientRect();
    return (
      Math.max(box.left - left, box.top - top, right - box.right, bottom - box.bottom) > 3 &&
      nearest(inner, (each) => each === element || styleOf(each).transform !== "none") !== element
    );
  });

/** Text in a layer of its own is left out of an ancestor's `background-clip: text`. @param {CSSStyleDeclaration} style */
const hasOwnLayer = (style) =>
  style.color === "rgba(0, 0, 0, 0)" &&
  (style.maskImage !== "none" ||
    style.transform !== "none" ||
    style.filter !== "none" ||
    style.clipPath !== "none" ||
    style.opacity !== "1" ||
    style.position !== "static");

/** WebKit sends no operator with a layer that it tiles, such as one that is laid out in the content box. @type {Test} */
const losesMaskOperator = (style) =>
  /exclude|intersect|subtract|xor|source-(in|out)/.test(style.maskComposite) &&
  /(gradient|url)\(.*\), .*(gradient|url)\(/.test(style.maskImage) &&
  !style.maskRepeat.startsWith("no-repeat") &&
  (!style.maskOrigin.startsWith("border") ||
    /px|\b\d\d?%/.test(style.maskSize) ||
    style.maskImage.startsWith("url"));

/** @param {string} kind @param {string} width */
const isThickDash = (kind, width) => /dashed|dotted/.test(kind) && parseFloat(width) >= 3;

/** The canvases that have been drawn on with a blend mode. @type {WeakSet<object>} */
export const blendedCanvases = new WeakSet();

/** Each has a name, a test, and whether it loses content. @type {[string, Test, boolean?][]} */
export const EFFECTS = [
  ["conic gradients", isPie, true],
  [
    "conic gradients",
    (style) => (style.backgroundImage + style.maskImage + style.borderImageSource).includes("conic-gradient"),
  ],
  ["mask-composite", losesMaskOperator, true],
  [
    "3D scenes",
    (style, element) => parentStyle(element).transformStyle === "preserve-3d" && leavesPlane(style),
    true,
  ],
  // Without its blend mode, a cover hides what it should tint.
  [
    "blend modes",
    (style, ...rest) => blends(style, ...rest) && /absolute|fixed/.test(style.position) && isOpaque(style),
    true,
  ],
  [
    "blend modes",
    (style, element, ...rest) =>
      blends(style, element, ...rest) ||
      /[^normal, ]/.test(style.backgroundBlendMode) ||
      blendedCanvases.has(element),
  ],
  ["elliptical gradients", hasEllipse],
  ["backdrop-filter", (style) => style.backdropFilter !== "none" && !isOpaque(style)],
  ["perspective", hasPerspective],
  ["the edges of filters", filterCuts],
  [
    "background-clip: text",
    (style, element, _, pseudo) =>
      !pseudo &&
      hasOwnLayer(style) &&
      element.textContent.trim() &&
      nearest(parentOf(element) ?? element, (each) => styleOf(each).backgroundClip === "text"),
  ],
  [
    "the corners of thick translucent borders",
    (style) =>
      parseFloat(style.borderTopWidth) > 6 &&
      /\) /.test(style.borderColor) &&
      /, 0\.\d+\)/.test(style.borderColor),
  ],
  [
    "the stripes of double borders",
    (style) => style.borderStyle === "double" && parseFloat(style.borderWidth) % 3 > 0,
  ],
  [
    "background-repeat: space",
    (style) => style.backgroundImage !== "none" && style.backgroundRepeat.includes("space"),
  ],
  [
    "the spacing of thick dashes",
    (style) =>
      isThickDash(style.outlineStyle, style.outlineWidth) ||
      (isThickDash(style.borderStyle, style.borderWidth) && style.borderRadius !== "0px"),
  ],
  [
    "native controls (their look and accent-color)",
    (style, element, _, pseudo) =>
      !pseudo &&
      element.matches(
        "input:is([type=checkbox], [type=radio], [type=range], [type=date], [type=color]), progress",
      ) &&
      style.appearance !== "none",
  ],
  [
    "AVIF images",
    (_, element) => /\.avif(\?|$)|^data:image\/avif/.test(element.currentSrc ?? "") && !element.naturalWidth,
  ],
  [
    "emoji (in one colour)",
    (_, element) =>
      !navigator.platform.startsWith("Mac") &&
      [...element.childNodes].some(
        (node) => node.nodeType === 3 && /\p{Emoji_Presentation}|\ufe0f/u.test(node.nodeValue),
      ),
  ],
];
