// What a person can see or scroll to. A page also hides things by parking them off its edge, by clipping them and by fading them out.
// The one-pixel box of a text for screen readers counts as seen, since it puts something that is drawn into words.

import { takesWheel } from "./listeners.js";
import { labelsOf } from "./names.js";
import { styleOf } from "./native.js";
import { surfaceOf } from "./surfaces.js";
import { focusedElement, inViewportPixels, parentOf } from "./tree.js";

/** The part of the viewport's plane that scrolling can show. @typedef {{left: number, top: number, right: number, bottom: number}} Area */

/**
 * `inside` is the area of the element's content. `absolute` and `fixed` are those of descendants that
 * are positioned so, once one has asked. `scripted` says that a script scrolls here.
 * @typedef {{reachable: boolean, faded: boolean, scripted: boolean, inside: Area, absolute?: Area, fixed?: Area}} Sight
 */

const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
const NOWHERE = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };

/** @type {Map<Element, Sight>} */
const known = new Map();

/** Begins an operation, in which the page is measured afresh. */
export const forgetSight = () => known.clear();

/** @param {CSSStyleDeclaration} style */
const startsAtRight = (style) =>
  style.direction === "rtl" || style.flexDirection === "row-reverse" || style.writingMode.endsWith("-rl");

/** @returns {Sight} */
function pageSight() {
  const styles = [document.documentElement, document.body ?? document.documentElement].map((each) =>
    styleOf(each),
  );
  const { scrollWidth, clientWidth } = document.scrollingElement ?? document.documentElement;
  // A phone may show more than the layout's width.
  const width = Math.max(clientWidth, window.visualViewport?.width ?? 0);
  const left = -window.scrollX - (styles.some(startsAtRight) ? scrollWidth - clientWidth : 0);
  // A dialog locks the page in both directions, for a while. Only a sideways lock is there to stay.
  const locked = styles.some((style) => /hidden|clip/.test(style.overflowX) && style.overflowY !== "hidden");
  const inside = {
    left,
    top: -window.scrollY,
    right: locked ? width : Infinity,
    bottom: Infinity,
  };
  const fixed = { left: 0, top: 0, right: width, bottom: window.innerHeight };
  return { reachable: true, faded: false, scripted: false, inside, absolute: inside, fixed };
}

/** @param {CSSStyleDeclaration} style */
const containsFixed = (style) =>
  ["transform", "translate", "scale", "rotate", "perspective", "filter", "backdrop-filter"].some(
    (name) => !/^(none)?$/.test(style.getPropertyValue(name)),
  ) ||
  /paint|layout|strict|content/.test(style.contain) ||
  /transform|filter/.test(style.willChange);

/** The area of a positioned descendant, which escapes every clip up to its containing block. @param {HTMLElement} element @param {"absolute" | "fixed"} position @returns {Area} */
function areaOfPositioned(element, position) {
  const sight = sightOf(element);
  if (sight[position]) return sight[position];
  const style = styleOf(element);
  const contains = (position === "absolute" && style.position !== "static") || containsFixed(style);
  return (sight[position] = contains
    ? sight.inside
    : areaOfPositioned(/** @type {HTMLElement} */ (parentOf(element)), position));
}

/** @param {DOMRect} box @param {Area} area */
function overlaps(box, area) {
  // A thin box may lie on the edge, and what it holds inside.
  const [x, y] = [box.width > 2 ? 0.5 : -2, box.height > 2 ? 0.5 : -2];
  return (
    box.right - x > area.left &&
    box.left + x < area.right &&
    box.bottom - y > area.top &&
    box.top + y < area.bottom
  );
}

/** Whether an element's `overflow` applies to it. @param {HTMLElement} element @param {CSSStyleDeclaration} style */
const clips = (element, style) =>
  style.overflow !== "visible" &&
  element instanceof HTMLElement &&
  !/^(inline|contents|table-row.*)$/.test(style.display) &&
  !/^(input|textarea|select|img)$/.test(element.localName) &&
  (element !== document.body || styleOf(document.documentElement).overflow !== "visible");

/** The area of a clipping element's content. @param {HTMLElement} element @param {CSSStyleDeclaration} style @param {DOMRect} box @param {Area} outer @param {boolean} scripted @returns {Area} */
function areaInside(element, style, box, outer, scripted) {
  const { overflowX, overflowY } = style;
  if ((overflowY !== "visible" && !element.clientHeight) || (overflowX !== "visible" && !element.clientWidth))
    return NOWHERE;
  if (box.width <= 2 && box.height <= 2) return EVERYWHERE;
  if (!element.firstElementChild && !element.shadowRoot) return outer;
  const area = { ...outer };
  const scale = Math.max(1, box.width / element.offsetWidth);
  if (/auto|scroll/.test(overflowX))
    [area.left, area.right] = [
      box.left -
        scale * (element.scrollLeft + (startsAtRight(style) ? element.scrollWidth - element.clientWidth : 0)),
      Infinity,
    ];
  else if (overflowX !== "visible")
    // A table's header is scrolled along with its body.
    [area.left, area.right] =
      scripted || element.querySelector("th, [role=columnheader]")
        ? [-Infinity, Infinity]
        : [Math.max(outer.left, box.left), Math.min(outer.right, box.right)];
  if (/auto|scroll/.test(overflowY))
    [area.top, area.bottom] = [
      box.top -
        scale *
          (element.scrollTop +
            (style.flexDirection === "column-reverse" ? element.scrollHeight - element.clientHeight : 0)),
      Infinity,
    ];
  else if (overflowY !== "visible")
    // One that fills the view may be scrolled by a listener on the window.
    [area.top, area.bottom] =
      scripted || Math.abs(box.height - window.innerHeight) < 2
        ? [-Infinity, Infinity]
        : [Math.max(outer.top, box.top), Math.min(outer.bottom, box.bottom)];
  return area;
}

/** Whether an element is transparent and stays so. One that is out of view may fade in as it is scrolled to. @param {HTMLElement} element @param {CSSStyleDeclaration} style @param {DOMRect} box */
const isFadedOut = (element, style, box) =>
  style.opacity === "0" &&
  (style.pointerEvents === "none" ||
    style.position === "fixed" ||
    (box.top >= 0 && box.bottom <= window.innerHeight)) &&
  !element.getAnimations().some((animation) => animation.playState === "running");

/** @param {HTMLElement} element @param {CSSStyleDeclaration} style @param {HTMLElement} parent @returns {Sight} */
function measure(element, style, parent) {
  const outer = sightOf(parent);
  const box = element.getBoundingClientRect();
  const position = style.position;
  const positioned = position === "absolute" || position === "fixed";
  const onTop = positioned && element.matches("dialog, [popover]");
  const area = positioned
    ? areaOfPositioned(onTop ? document.documentElement : parent, position)
    : outer.inside;
  const faded = (outer.faded && !onTop) || isFadedOut(element, style, box);
  const scripted = outer.scripted || takesWheel(element);
  // It has no box of its own, as with an option or `display: contents`.
  if (!box.width && !box.height && !box.x && !box.y && !element.getClientRects().length)
    return { reachable: outer.reachable, faded, scripted, inside: area };
  const shrunk = (!box.width && element.offsetWidth > 1) || (!box.height && element.offsetHeight > 1);
  const cutAway =
    box.width > 2 && box.height > 2 && /^(inset\([^)]*100%|circle\(0(px|%)?[ )])/.test(style.clipPath);
  const blindFrame =
    element.localName === "iframe" && Math.min(element.clientWidth, element.clientHeight) <= 1;
  if (shrunk || cutAway || blindFrame)
    return { reachable: false, faded, scripted, inside: NOWHERE, absolute: NOWHERE, fixed: NOWHERE };
  // Boxes under different zooms cannot be compared.
  const within = overlaps(box, area) || (area !== NOWHERE && inViewportPixels(element, box) !== box);
  const inside =
    style.contentVisibility === "hidden"
      ? NOWHERE
      : !clips(element, style)
        ? area
        : within
          ? areaInside(element, style, box, area, scripted)
          : NOWHERE;
  return { reachable: within && inside !== NOWHERE, faded, scripted, inside };
}

/** @param {HTMLElement} element @param {CSSStyleDeclaration} [style] @returns {Sight} */
function sightOf(element, style) {
  let sight = known.get(element);
  if (sight) return sight;
  // From the top down, since a deep page would overflow the stack.
  const unknown = [element];
  for (let at = parentOf(element); at && !known.has(at); at = parentOf(at)) unknown.push(at);
  for (const each of unknown.reverse()) {
    const parent = parentOf(each);
    sight = parent ? measure(each, (each === element && style) || styleOf(each), parent) : pageSight();
    known.set(each, sight);
  }
  return /** @type {Sight} */ (sight);
}

/** Whether scrolling can bring some of an element into view. @param {HTMLElement} element */
export const isReachable = (element) => sightOf(element).reachable;

/** Whether a person can read an element's own text, where it is or after scrolling. @param {HTMLElement} element @param {CSSStyleDeclaration} style */
export function isLegible(element, style) {
  if (style.visibility !== "visible") return false;
  const { reachable, faded } = sightOf(element, style);
  return reachable && !faded;
}

/** Whether a person can use a control. A transparent one may show under the pointer, and a field may hide behind its label or a widget. @param {HTMLElement} element @param {CSSStyleDeclaration} style */
export function isUsable(element, style) {
  if (style.visibility !== "visible") return false;
  const { reachable, faded } = sightOf(element, style);
  if (reachable && (!faded || style.pointerEvents !== "none")) return true;
  if (!element.matches("input, textarea, select, [role=textbox]")) return false;
  const parent = /** @type {HTMLElement} */ (parentOf(element));
  const concealed =
    style.opacity === "0" ||
    element.offsetWidth < 8 ||
    parent.offsetWidth < 8 ||
    element.localName === "select";
  const standIns = [
    ...(element.matches("[type=checkbox], [type=radio]") ? labelsOf(element) : []),
    ...(concealed ? [surfaceOf(element)] : []),
    ...(reachable ? [parent] : []),
  ];
  return element === focusedElement() || standIns.some((each) => isLegible(each, styleOf(each)));
}
