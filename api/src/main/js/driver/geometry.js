// Where things are, and the point at which a pointer really reaches them.

import { operations, Refusal } from "./bridge.js";
import { labelsOf } from "./names.js";
import { styleOf } from "./native.js";
import { briefly, byNumber, describe, elementOf, identify, meaningOf, quietRef } from "./refs.js";
import { CONTROLS, isDisabled, roleOf } from "./roles.js";
import { boundsOf, hostOf, pointsAllOver } from "./shapes.js";
import { isLegible, isReachable } from "./sight.js";
import { surfaceOf } from "./surfaces.js";
import { cut } from "./text.js";
import {
  boxOf,
  eachDrawn,
  elementAt,
  holds,
  inViewportPixels,
  isInView,
  isShown,
  nearest,
  shadowOf,
  visibleText,
} from "./tree.js";

/** @param {DOMRect} box */
export const plainBox = ({ x, y, width, height }) => ({ x, y, width, height });

/** WebKit's limit for its render tree. */
const MOST_DRAWN_DEPTH = 512;

/** @param {Element} element */
function depthOf(element) {
  let depth = 0;
  for (let at = element.parentElement; at; at = at.parentElement) depth++;
  return depth;
}

/** The boxes that an element is drawn in. @param {HTMLElement} element @returns {DOMRect[]} */
function boxesOf(element) {
  if (hostOf(element) !== element) return [boundsOf(element)];
  // A straight line has no area but its stroke's.
  if (element instanceof SVGElement) {
    const { x, y, width, height } = boxOf(element);
    if (!width !== !height) return [new DOMRect(x, y, width || 1, height || 1)];
  }
  /** @param {Element | Range} drawn */
  const of = (drawn) =>
    [...drawn.getClientRects()]
      .filter((box) => box.width > 0 && box.height > 0)
      .map((box) => inViewportPixels(element, box));
  const boxes = of(element);
  if (boxes.length) return boxes;
  const range = document.createRange();
  range.selectNodeContents(element);
  return of(range);
}

/** Names what lies over a target: the banner or dialog rather than the word in it. @param {HTMLElement} hit @param {HTMLElement} target */
export function coverOf(hit, target) {
  const layer = nearest(
    hit,
    (each) => /fixed|sticky|absolute/.test(styleOf(each).position) || roleOf(each).endsWith("dialog"),
  );
  const cover = layer && !holds(layer, target) ? layer : hit;
  const { role, name } = identify(cover);
  return `${quietRef(cover)} ${meaningOf({ role, name: cut(name, 80) })}${/^[\w-]{1,40}$/.test(cover.id) ? ` (#${cover.id})` : ""}`;
}

/** Whether a click on `hit` counts as one on `element`. @param {HTMLElement} element @param {HTMLElement | null} hit */
export function reaches(element, hit) {
  if (!hit) return false;
  // Slotted text reports its host as the element under the pointer.
  if (holds(element, hit) || (shadowOf(hit) && holds(hit, element) && element.querySelector("slot")))
    return true;
  if (isCaptionOn(element, hit)) return true;
  const label = nearest(hit, (each) => each.localName === "label");
  return !!label && /** @type {HTMLLabelElement} */ (label).control === element;
}

/** Whether an element lets the pointer through to a shape of its own group that lies beneath it, as a diagram's labels do. @param {HTMLElement} element @param {HTMLElement} hit */
function isCaptionOn(element, hit) {
  const group = element.parentElement?.parentElement;
  if (!group?.contains(hit) || group.contains(document.body) || CONTROLS.has(roleOf(element))) return false;
  const order = element.compareDocumentPosition(hit);
  return order === Node.DOCUMENT_POSITION_PRECEDING && styleOf(element).pointerEvents === "none";
}

/** @param {HTMLElement} element @param {{x: number, y: number}} [at] */
function pointsOn(element, at) {
  const whole = boundsOf(element);
  if (at) return [{ x: Math.round(whole.left + at.x), y: Math.round(whole.top + at.y) }];
  return boxesOf(element)
    .slice(0, 3)
    .flatMap((box) => {
      const [left, right] = [Math.max(0, box.left), Math.min(window.innerWidth, box.right)];
      const [top, bottom] = [Math.max(0, box.top), Math.min(window.innerHeight, box.bottom)];
      if (left >= right || top >= bottom) return [];
      return [
        [0.5, 0.5],
        [0.2, 0.5],
        [0.8, 0.5],
        [0.5, 0.15],
        [0.5, 0.85],
        [0.05, 0.1],
      ].map(([x, y]) => ({
        x: Math.floor(left + (right - left) * x),
        y: Math.floor(top + (bottom - top) * y),
      }));
    });
}

/** @param {HTMLElement} element @param {ScrollLogicalPosition} block */
function scrollTo(element, block) {
  const host = hostOf(element);
  host.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
  // An image may be larger than the viewport.
  const { x, y } = boundsOf(element);
  if (host !== element && !pointsOn(element).length)
    scrollBy({
      left: x - window.innerWidth / 2,
      top: y - window.innerHeight / 2,
      behavior: "instant",
    });
}

/** Scrolls an element into view if need be, and finds a point at which it is on top. */
operations.aim = (
  /** @type {{ref: string, at?: {x: number, y: number}, purpose: string}} */ { ref, at, purpose },
) => {
  const named = surfaceOf(elementOf(ref));
  const control =
    /** @type {HTMLLabelElement} */ (named).control ??
    nearest(named, (each) => CONTROLS.has(roleOf(each))) ??
    named;
  if (purpose === "click" && isDisabled(control))
    throw new Refusal("disabled", `${describe(named)} is disabled.`);
  if (purpose === "click" && (named.localName === "option" || named.localName === "select"))
    throw new Refusal("bad_target", `${describe(named)} is a native list. Use "select" with "into".`);
  // A styled checkbox hides the real one, and a person clicks its label.
  const labels = at ? [] : labelsOf(named);
  const drawn = [named, ...labels].filter((each) => isShown(hostOf(each)) && boxesOf(each).length);
  if (!drawn.length && isShown(named) && depthOf(named) > MOST_DRAWN_DEPTH)
    throw new Refusal(
      "wrong_engine",
      `${describe(named)} lies more than ${MOST_DRAWN_DEPTH} elements deep, where WebView draws nothing. Use "engine": "chromium".`,
    );
  if (!drawn.length) throw new Refusal("not_visible", `${describe(named)} is hidden or has no size.`);
  if (purpose !== "type" && !drawn.some((each) => isReachable(hostOf(each))))
    throw new Refusal(
      "not_visible",
      `${describe(named)} is clipped away or parked outside the page, where no scrolling shows it.`,
    );
  const size = boundsOf(named);
  if (at && (at.x < 0 || at.y < 0 || at.x > size.width || at.y > size.height)) {
    throw new Refusal(
      "bad_target",
      `${at.x},${at.y} is outside ${describe(named)}, which is ${Math.round(size.width)}x${Math.round(size.height)}.`,
    );
  }
  const around = named.parentElement?.parentElement;
  /** @type {HTMLElement | null} */
  let cover = null;
  for (const block of /** @type {const} */ ([null, "center", "end", "start"])) {
    for (const element of drawn) {
      if (block) scrollTo(element, block);
      let inner = null;
      // Only a shape that the few usual points miss is searched all over.
      const searches = block === "center" && !at && purpose !== "type";
      for (const point of searches
        ? [...pointsOn(element), ...pointsAllOver(element)]
        : pointsOn(element, at)) {
        const hit = elementAt(point.x, point.y);
        // A placeholder or floating label may lie over a field without being in the way.
        if (
          purpose === "type" &&
          hit &&
          !nearest(hit, (each) => each !== named && CONTROLS.has(roleOf(each)) && !holds(each, named)) &&
          !around?.contains(document.body) &&
          around?.contains(hit) &&
          hit.getBoundingClientRect().height <= size.height * 2
        )
          return point;
        if (reaches(element, hit) || reaches(named, hit)) {
          // A card's middle may be a button of its own, which is not what was asked for.
          const other = nearest(hit, (each) => each === element || CONTROLS.has(roleOf(each)));
          if (at || !other || other === element || other === named || !holds(element, other)) return point;
          inner ??= point;
        } else if (hit && !cover && block) cover = hit;
      }
      if (inner) return inner;
    }
  }
  if (styleOf(named).pointerEvents === "none")
    throw new Refusal(
      "covered",
      `${describe(named)} takes no pointer input now (pointer-events: none), perhaps behind a dialog or menu.`,
    );
  if (!cover)
    throw new Refusal(
      "not_visible",
      `${describe(named)} is outside the page and cannot be scrolled into view.`,
    );
  throw new Refusal(
    "covered",
    `${describe(named)} is covered by ${coverOf(cover, named)}. Deal with that first.`,
  );
};

/** The elements of this document's frames, by the desk's ids. @type {Map<string, WeakRef<HTMLElement>>} */
export const frameElements = new Map();

/** Where a frame's own 0,0 lies in this one, and its scale. @param {HTMLElement} element */
export function frameOrigin(element) {
  const box = boxOf(element);
  const style = styleOf(element);
  const scale = element.offsetWidth ? box.width / element.offsetWidth : 1;
  return {
    x: box.left + (element.clientLeft + parseFloat(style.paddingLeft)) * scale,
    y: box.top + (element.clientTop + parseFloat(style.paddingTop)) * scale,
    scale,
  };
}

/** Turns a point of a child frame into one of this frame; with `reach`, also scrolls to it and checks that nothing covers it. */
operations.outOfFrame = (
  /** @type {{frame: string, x: number, y: number, reach: boolean}} */ { frame, x, y, reach },
) => {
  const element = frameElements.get(frame)?.deref();
  if (!element?.isConnected) throw new Refusal("stale_ref", "The frame is no longer in the page.");
  const place = () => {
    const origin = frameOrigin(element);
    return { x: origin.x + x * origin.scale, y: origin.y + y * origin.scale };
  };
  const hit = () => elementAt(place().x, place().y);
  if (reach && hit() !== element)
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  if (reach && hit() !== element) scrollBy({ top: place().y - window.innerHeight / 2, behavior: "instant" });
  const top = reach ? hit() : element;
  if (top !== element)
    throw new Refusal(
      top ? "covered" : "not_visible",
      top
        ? `The target's frame is covered by ${coverOf(top, element)}. Deal with that first.`
        : "The target's frame is hidden.",
    );
  return place();
};

/** A child frame that runs no scripts of ours: whether it shows, and its text if its origin lets us read that. */
operations.peekFrame = (/** @type {{frame: string}} */ { frame }) => {
  const element = /** @type {HTMLIFrameElement | undefined} */ (frameElements.get(frame)?.deref());
  if (!element) return null;
  const visible = element.isConnected && isShown(element) && isLegible(element, styleOf(element));
  const root = element.contentDocument?.documentElement;
  return { visible, text: root ? visibleText(root) : null };
};

/** An element's box, after scrolling it into view. */
operations.box = (/** @type {{ref: string}} */ { ref }) => {
  const element = surfaceOf(elementOf(ref));
  if (!isShown(hostOf(element)) || !boxesOf(element).length)
    throw new Refusal("not_visible", `${describe(element)} is hidden or has no size.`);
  scrollTo(element, "nearest");
  return plainBox(boundsOf(element));
};

/** The boxes of the refs, for drawing on a picture. Covered ones are left out. */
operations.marks = () => ({
  marks: [...byNumber].flatMap(([number, held]) => {
    const element = held.deref();
    const box = element?.isConnected && boundsOf(element);
    if (!box || !box.width || styleOf(element).visibility !== "visible") return [];
    if (isInView(box) && !pointsOn(element).some(({ x, y }) => reaches(element, elementAt(x, y)))) return [];
    return [{ ref: `e${number}`, box: plainBox(box) }];
  }),
});

/** The smallest element that holds a part of the document, or the control that it is in. */
operations.around = (/** @type {{x: number, y: number, width: number, height: number}} */ part) => {
  const SLACK = 3;
  const [left, top] = [part.x - window.scrollX + SLACK, part.y - window.scrollY + SLACK];
  /** @type {HTMLElement | null} */
  let best = null;
  let least = Infinity;
  eachDrawn(document.body ?? document.documentElement, (element, style) => {
    const box = boxOf(element);
    const covers =
      box.left <= left &&
      box.top <= top &&
      box.right >= left + part.width - 2 * SLACK &&
      box.bottom >= top + part.height - 2 * SLACK;
    if (covers && style.visibility === "visible" && box.width * box.height <= least)
      [best, least] = [element, box.width * box.height];
  });
  return best && briefly(nearest(best, (each) => CONTROLS.has(roleOf(each))) ?? best);
};

operations.viewport = () => {
  const root = document.scrollingElement ?? document.documentElement;
  return {
    visible: { x: window.scrollX, y: window.scrollY, width: window.innerWidth, height: window.innerHeight },
    pageWidth: root.scrollWidth,
    pageHeight: root.scrollHeight,
  };
};
