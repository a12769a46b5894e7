// Targets that do not fill a box: the areas of an image map, SVG's outlines, and whatever is clipped or turned.

import { boxOf, isShown } from "./tree.js";

/** @typedef {{x: number, y: number}} Point */

/** The areas of an image's map. @param {Element} image @returns {HTMLAreaElement[]} */
export function imageAreas(image) {
  const name = image.localName === "img" && image.getAttribute("usemap")?.replace(/^[^#]*#/, "");
  if (!name) return [];
  const maps = [.../** @type {Document} */ (image.getRootNode()).querySelectorAll("map")];
  return [...(maps.find((map) => map.name === name || map.id === name)?.querySelectorAll("area") ?? [])];
}

/** The element whose box an element is drawn in: for an area its image, else itself. @param {HTMLElement} element @returns {HTMLElement} */
export function hostOf(element) {
  if (!(element instanceof HTMLAreaElement)) return element;
  const images = /** @type {NodeListOf<HTMLElement>} */ (
    /** @type {Document} */ (element.getRootNode()).querySelectorAll("img[usemap]")
  );
  return [...images].find((image) => imageAreas(image).includes(element) && isShown(image)) ?? element;
}

/** The box around an element's shape, in the pixels that the pointer uses. @param {HTMLElement} element */
export function boundsOf(element) {
  const host = hostOf(element);
  const box = boxOf(host);
  if (host === element) return box;
  const { shape, coords } = /** @type {HTMLAreaElement} */ (element);
  const numbers = (coords.match(/-?[\d.]+/g) ?? []).map(Number);
  if (/^default$/i.test(shape) || numbers.length < 3) return box;
  const [x, y, radius] = numbers;
  const corners = /^circ/i.test(shape) ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const scale = box.width / host.offsetWidth;
  const [xs, ys] = [0, 1].map((axis) => corners.filter((_, i) => i % 2 === axis).map((each) => each * scale));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(
    box.x + host.clientLeft + left,
    box.y + host.clientTop + top,
    Math.max(...xs) - left,
    Math.max(...ys) - top,
  );
}

/** Points along the SVG outlines in an element, from their middles outwards. @param {Element} element @returns {Generator<Point>} */
function* alongOutlines(element) {
  const shapes = [element, ...element.querySelectorAll("svg *")].filter(
    (each) => each instanceof SVGGeometryElement,
  );
  for (const shape of shapes.slice(0, 10)) {
    const toViewport = shape.getScreenCTM();
    if (!toViewport || !isShown(shape)) continue;
    const length = shape.getTotalLength();
    for (let step = 0; length && step < 40; step++) {
      const { x, y } = shape
        .getPointAtLength(length * (0.5 + ((step % 2 ? -1 : 1) * step) / 80))
        .matrixTransform(toViewport);
      yield { x: Math.round(x), y: Math.round(y) };
    }
  }
}

const GRID = 32;

/** Many points that may lie on an element: a grid over the visible part of its box, from the middle outwards, and then its outlines. @param {HTMLElement} element @returns {Generator<Point>} */
export function* pointsAllOver(element) {
  const box = boundsOf(element);
  /** @param {number} from @param {number} to */
  const spread = (from, to) => {
    const count = Math.min(GRID, Math.floor((to - from) / 2));
    return Array.from({ length: Math.max(0, count) }, (_, i) =>
      Math.floor(from + ((to - from) * (i + 0.5)) / count),
    ).sort((a, b) => Math.abs(2 * a - from - to) - Math.abs(2 * b - from - to));
  };
  const columns = spread(Math.max(0, box.left), Math.min(window.innerWidth, box.right));
  for (const y of spread(Math.max(0, box.top), Math.min(window.innerHeight, box.bottom)))
    for (const x of columns) yield { x, y };
  yield* alongOutlines(element);
}
