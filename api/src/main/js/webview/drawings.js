// What WebView draws unlike a browser in SVG: in the page, and in the files that the page shows as pictures.

import { styleOf } from "../driver/native.js";

/** @typedef {import("./differences.js").Difference} Difference */

const SHAPES = "path, rect, circle, ellipse, line, polyline, polygon, text";

/** A property's value. A file is never rendered here, so its cascade is followed by hand. @param {Element} element @param {string} name @returns {string} */
function valueOf(element, name) {
  if (element.ownerDocument === document) return styleOf(element).getPropertyValue(name);
  const rules = /** @type {CSSStyleRule[]} */ (
    [...element.ownerDocument.styleSheets].flatMap((sheet) => [...sheet.cssRules])
  );
  const own =
    [
      ...rules.filter((rule) => rule.selectorText && element.matches(rule.selectorText)),
      /** @type {SVGElement} */ (element),
    ]
      .map((holder) => holder.style?.getPropertyValue(name))
      .findLast(Boolean) ?? element.getAttribute(name);
  return (
    own ??
    (/^(fill|stroke|color-)/.test(name) && element.parentElement ? valueOf(element.parentElement, name) : "")
  );
}

/** The element that a property or an href names. @param {Element} user @param {string} value */
function referent(user, value) {
  const id = /^(?:url\(["']?(?!data:)[^#]*)?#([^"')]+)/.exec(value)?.[1];
  return id ? /** @type {Document} */ (user.getRootNode()).getElementById(id) : null;
}

/** @param {Element} element @param {string} name */
const numberOf = (element, name) => parseFloat(element.getAttribute(name) ?? "0");

/** An element's bounds in its own units. In a file, those of all but a simple shape are unknown. @param {Element} element */
function boundsOf(element) {
  if (element.ownerDocument === document && "getBBox" in element)
    return /** @type {SVGGraphicsElement} */ (element).getBBox();
  const [x, y, width, height, cx, cy, r, rx, ry] = "x y width height cx cy r rx ry"
    .split(" ")
    .map((name) => numberOf(element, name));
  if (element.localName === "rect") return new DOMRect(x, y, width, height);
  return /circle|ellipse/.test(element.localName)
    ? new DOMRect(cx - (r || rx), cy - (r || ry), 2 * (r || rx), 2 * (r || ry))
    : null;
}

/** Whether a mask is one opaque shape over all of its user, as design tools export. @param {Element} mask @param {Element} user */
function hidesNothing(mask, user) {
  const [shape, ...others] = mask.children;
  const box = boundsOf(user) ?? /** @type {SVGElement} */ (user).ownerSVGElement?.viewBox.baseVal;
  if (
    !shape ||
    others.length ||
    !box?.width ||
    shape.hasAttribute("transform") ||
    (shape.hasAttribute("rx") && numberOf(shape, "rx") > 0)
  )
    return false;
  const fill = valueOf(shape, "fill");
  if (
    /url|none|rgba/.test(fill) ||
    ["opacity", "fill-opacity"].some((name) => parseFloat(valueOf(shape, name)) < 1)
  )
    return false;
  if (valueOf(mask, "mask-type") !== "alpha" && !/^(white|#f{3,6}|rgb\(255, 255, 255\))$/i.test(fill))
    return false;
  const outline = new Path2D(shape.getAttribute("d") ?? "");
  if (shape.localName === "rect")
    outline.rect(
      numberOf(shape, "x"),
      numberOf(shape, "y"),
      numberOf(shape, "width"),
      numberOf(shape, "height"),
    );
  const pen = document.createElement("canvas").getContext("2d");
  const shares = [0.02, 0.25, 0.5, 0.75, 0.98];
  return shares.every((x) =>
    shares.every((y) => pen?.isPointInPath(outline, box.x + x * box.width, box.y + y * box.height)),
  );
}

/** The SVG masks and clips that WebView ignores, which HTML elements can use too. @param {Element} element @returns {Generator<Difference>} */
export function* lostMasks(element) {
  const mask =
    referent(element, valueOf(element, "mask-image")) ?? referent(element, valueOf(element, "mask"));
  if (mask?.localName === "mask" && !hidesNothing(mask, element)) yield { name: "SVG masks", loses: true };
  const clip = referent(element, valueOf(element, "clip-path"));
  if (
    clip &&
    (clip.querySelectorAll(`${SHAPES}, use`).length > 1 ||
      clip.querySelector("text, [clip-path]") ||
      clip.hasAttribute("clip-path"))
  )
    yield { name: "SVG clip paths of several shapes", loses: true };
}

/** @param {Element} gradient @param {Element} user */
function isDistorted(gradient, user) {
  const radial = gradient.localName === "radialGradient";
  const slanted =
    radial ||
    (numberOf(gradient, "y1") !== numberOf(gradient, "y2") &&
      numberOf(gradient, "x1") !== parseFloat(gradient.getAttribute("x2") ?? "1"));
  const box =
    gradient.getAttribute("gradientUnits") === "userSpaceOnUse" ? new DOMRect(0, 0, 1, 1) : boundsOf(user);
  const last =
    [.../** @type {SVGGradientElement} */ (gradient).gradientTransform.baseVal].at(-1)?.matrix ??
    new DOMMatrix();
  const stretch = box
    ? (box.width * Math.hypot(last.a, last.b)) / (box.height * Math.hypot(last.c, last.d))
    : 2;
  return slanted && Math.abs(Math.log(stretch)) > (radial ? 0.2 : 0.4);
}

/** SVG fades a stop's colour and its opacity apart, and WebView together. @param {Element} gradient */
function fadesTwoColours(gradient) {
  const stops = [...gradient.children].map((stop) => [
    valueOf(stop, "stop-color"),
    parseFloat(valueOf(stop, "stop-opacity") || "1"),
  ]);
  return stops.some(
    ([colour, opacity], i) =>
      i > 0 && colour !== stops[i - 1][0] && Math.abs(Number(opacity) - Number(stops[i - 1][1])) > 0.5,
  );
}

const COLOUR_FILTERS =
  "feColorMatrix:is([type=saturate], [type=hueRotate]), feComponentTransfer, feDiffuseLighting, feSpecularLighting, feTurbulence";

/** @param {Element} element an SVG element @returns {Generator<Difference>} */
export function* inShape(element) {
  const filter = referent(element, valueOf(element, "filter"));
  if (
    [...(filter?.querySelectorAll(COLOUR_FILTERS) ?? [])].some(
      (step) => valueOf(step, "color-interpolation-filters").toLowerCase() !== "srgb",
    )
  )
    yield { name: "the colours of SVG filters" };
  if (!element.matches(SHAPES)) return;
  const stroke = valueOf(element, "stroke");
  if (referent(element, stroke)?.localName === "pattern")
    yield { name: "SVG strokes with a pattern", loses: true };
  for (const paint of [referent(element, stroke), referent(element, valueOf(element, "fill"))])
    if (paint?.localName.endsWith("Gradient") && (isDistorted(paint, element) || fadesTwoColours(paint)))
      yield { name: "SVG gradients" };
  const dash = parseFloat(valueOf(element, "stroke-dasharray"));
  if (!dash || /^(none)?$/.test(stroke)) return;
  // A dash as long as the path is a line that has been drawn in whole.
  if (
    element.matches("[pathLength]:not(path)") &&
    (dash < numberOf(element, "pathLength") || parseFloat(valueOf(element, "stroke-dashoffset")))
  )
    yield { name: "dashes measured by pathLength", loses: true };
  else if (element.localName === "rect" && dash > 5) yield { name: "where a rectangle's dashes start" };
}

/** Text without these has no difference.  */
const SUSPECT = /mask|clipPath|<pattern|Gradient|<filter|dasharray/;

/** The differences in each SVG file, by address. @type {Map<string, Difference[]>} */
const files = new Map();

/** True if the file has a difference. @param {string} address @param {string} text */
export function noteFile(address, text) {
  const drawn = SUSPECT.test(text)
    ? [...new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("*")].slice(0, 3000)
    : [];
  const found = drawn.flatMap((element) => [...lostMasks(element), ...inShape(element)]);
  if (files.size > 500) files.clear();
  files.set(address, [...new Map(found.map((each) => [each.name, each])).values()]);
  return found.length > 0;
}

/** @param {string} address a picture's */
export function inFile(address) {
  const data = /^data:image\/svg\+xml[^,]*?(;base64)?,(.*)/s.exec(address);
  if (data && !files.has(address)) {
    const text = data[2]
      .replace(/\\(.)/g, "$1")
      .replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
    try {
      noteFile(address, data[1] ? atob(text) : text);
    } catch {
      // It is no picture on any engine.
    }
  }
  return files.get(data ? address : address.replace(/#.*/, "")) ?? [];
}
