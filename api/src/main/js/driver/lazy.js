// What a page loads or draws only once it is near the viewport, which a picture of more than the viewport would lack.

import { operations } from "./bridge.js";
import { apply, isTop, wrap } from "./native.js";
import { eachDrawn, selectDeep } from "./tree.js";

/** The elements that the page watches for their coming into view. @type {WeakSet<Element>} */
const watched = new WeakSet();
const [watch, unwatch] = [watched.add.bind(watched), watched.delete.bind(watched)];
for (const [name, note] of /** @type {const} */ ([
  ["observe", watch],
  ["unobserve", unwatch],
])) {
  wrap(window.IntersectionObserver?.prototype, name, (original, self, args) => {
    apply(original, self, args);
    note(args[0]);
  });
}

const nextFrame = window.requestAnimationFrame.bind(window);

/** A part of the document, by its distances from the top. @typedef {{top: number, bottom: number}} Span */

/** What puts the page back as it was. @type {(() => void)[]} */
let undo = [];
let framesDue = 0;

/** A child frame is pictured as far as its own viewport goes. @param {Element} element @param {Span} span */
function liesIn(element, { top, bottom }) {
  const box = element.getBoundingClientRect();
  const [from, to] = isTop ? [top - window.scrollY, bottom - window.scrollY] : [0, window.innerHeight];
  return (
    box.bottom >= from && box.top <= to && box.right >= 0 && box.left <= document.documentElement.scrollWidth
  );
}

/** Has the engine load and draw a span now. Answers with the scroll positions that would bring into view what the page's own scripts wait for. */
operations.hurryContent = (/** @type {Span} */ span) => {
  /** @type {number[]} */
  const tops = [];
  /** @type {HTMLElement[][]} */
  const [eager, unskipped] = [[], []];
  eachDrawn(document.documentElement, (element, style) => {
    const lazy = element.getAttribute("loading")?.toLowerCase() === "lazy";
    const skipped = style.contentVisibility === "auto";
    const awaited =
      watched.has(element) ||
      (element.localName === "img" &&
        element.hasAttribute("data-src") &&
        element.getAttribute("src") !== element.getAttribute("data-src"));
    if (!(lazy || skipped || awaited) || !liesIn(element, span)) return;
    if (lazy) eager.push(element);
    if (skipped) unskipped.push(element);
    const { top, bottom } = element.getBoundingClientRect();
    if (awaited && isTop && (top > window.innerHeight * 0.75 || bottom < 0)) tops.push(top + window.scrollY);
  });
  for (const element of eager) {
    element.setAttribute("loading", "eager");
    undo.push(() => element.setAttribute("loading", "lazy"));
  }
  for (const { style } of unskipped) {
    const before = style.contentVisibility;
    style.contentVisibility = "visible";
    undo.push(() => (style.contentVisibility = before));
  }
  /** @type {number[]} */
  const stops = [];
  for (const top of tops.sort((a, b) => a - b))
    if (!stops.length || top > stops[stops.length - 1] + window.innerHeight * 0.7)
      stops.push(top - window.innerHeight * 0.2);
  return { changed: undo.length > 0, stops };
};

/** Scrolls the page, and has `pendingContent` wait until observers have been told. */
operations.showPosition = (/** @type {{top: number}} */ { top }) => {
  scrollTo({ top, behavior: "instant" });
  const count = () => --framesDue > 0 && nextFrame(count);
  if (framesDue <= 0) nextFrame(count);
  framesDue = 3;
};

/** Whether the page has yet to be drawn where it was scrolled to, or is fading something in; and the span's pictures that are still loading. */
operations.pendingContent = (/** @type {Span} */ span) => {
  const images = /** @type {HTMLImageElement[]} */ (selectDeep("img")).filter(
    (image) => !image.complete && image.getClientRects().length && liesIn(image, span),
  );
  const animating = document
    .getAnimations()
    .some((each) => each.playState === "running" && Number(each.effect?.getComputedTiming().endTime) <= 1500);
  return { drawing: framesDue > 0, animating, images: images.map((image) => image.currentSrc || image.src) };
};

operations.restoreContent = () => {
  for (const step of undo.reverse()) step();
  undo = [];
};
