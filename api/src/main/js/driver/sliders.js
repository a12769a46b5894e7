// A slider's state, native or ARIA, and where its thumb is.

import { operations } from "./bridge.js";
import { styleOf } from "./native.js";
import { presentField } from "./replaced.js";
import { surfaceOf } from "./surfaces.js";
import { boxOf } from "./tree.js";

const THUMB = 16;

/** Null once the page has removed it. */
operations.slider = (/** @type {{ref: string}} */ { ref }) => {
  const element = /** @type {any} */ (presentField(ref));
  if (!element) return null;
  const native = element.localName === "input";
  /** @param {string} own @param {string} aria @param {number} otherwise */
  const number = (own, aria, otherwise) =>
    [parseFloat(native ? element[own] : ""), parseFloat(element.getAttribute(aria)), otherwise].find(
      Number.isFinite,
    ) ?? 0;
  const [value, min, max] = [
    number("value", "aria-valuenow", 0),
    number("min", "aria-valuemin", 0),
    number("max", "aria-valuemax", 100),
  ];
  const surface = surfaceOf(element);
  const box = boxOf(surface);
  const isTrack =
    Math.max(box.width, box.height) > 3 * Math.min(box.width, box.height) &&
    Math.max(box.width, box.height) > 50;
  const vertical =
    element.getAttribute("aria-orientation") === "vertical" || (isTrack && box.height > box.width);
  const share = max > min ? (value - min) / (max - min) : 0;
  const along = (/** @type {number} */ length, /** @type {boolean} */ reversed) =>
    isTrack ? THUMB / 2 + (reversed ? 1 - share : share) * (length - THUMB) : length / 2;
  return {
    value,
    min,
    max,
    vertical,
    text: element.getAttribute("aria-valuetext") ?? String(value),
    settable: native && surface === element,
    thumb: vertical
      ? {
          x: box.x + box.width / 2,
          y: box.y + along(box.height, !native || styleOf(element).direction === "rtl"),
        }
      : { x: box.x + along(box.width, styleOf(element).direction === "rtl"), y: box.y + box.height / 2 },
  };
};
