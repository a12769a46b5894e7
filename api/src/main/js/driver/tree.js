// The page as it is drawn: shadow roots and slots flattened, and what can be seen of it.

import { spend } from "./budget.js";
import { styleOf } from "./native.js";
import { setOf } from "./text.js";

/** Every shadow root, closed ones too. @type {WeakMap<Element, ShadowRoot>} */
export const shadowRoots = new WeakMap();

/** The desk's id of the frame inside each frame element. @type {WeakMap<Element, string>} */
export const frameIds = new WeakMap();

export const UNDRAWN = setOf("script style template noscript head meta link title datalist defs desc");

/** @param {Node} node @returns {node is HTMLElement} */
export const isElement = (node) => node.nodeType === 1;

/** @param {Element} element */
export const shadowOf = (element) => shadowRoots.get(element) ?? element.shadowRoot;

/** @param {Node} node @returns {Node[]} */
export function childrenOf(node) {
  spend();
  if (isElement(node) && node.localName === "slot") {
    const assigned = /** @type {HTMLSlotElement} */ (node).assignedNodes();
    if (assigned.length) return assigned;
  }
  const closed = isElement(node) && node.localName === "details" && !node.hasAttribute("open");
  const children = [];
  for (
    let child = ((isElement(node) && shadowOf(node)) || node).firstChild;
    child;
    child = child.nextSibling
  ) {
    if (!closed || (isElement(child) && child.localName === "summary")) children.push(child);
  }
  return children;
}

/**
 * A node's children in the order that a person sees. A virtual list recycles its rows and places
 * each absolutely, and flexbox can reorder items, so the DOM's order means nothing there.
 * @param {HTMLElement} node
 */
export function childrenInOrder(node) {
  const children = childrenOf(node);
  if (children.length < 2) return children;
  const elements = children.filter(isElement);
  if (elements.length < 2 || !isRearranged(node, elements)) return children;
  const boxes = new Map(elements.map((element) => [element, element.getBoundingClientRect()]));
  const direction = styleOf(node).direction === "rtl" ? -1 : 1;
  const sorted = elements.sort((a, b) => {
    const [first, second] = /** @type {DOMRect[]} */ ([boxes.get(a), boxes.get(b)]);
    const apart = Math.abs(first.top - second.top) > Math.min(first.height, second.height) / 2;
    return apart ? first.top - second.top : direction * (first.left - second.left);
  });
  let next = 0;
  return children.map((child) => (isElement(child) ? sorted[next++] : child));
}

/** @param {HTMLElement} parent @param {HTMLElement[]} children */
function isRearranged(parent, children) {
  const ends = children.slice(-2);
  if (ends[0].localName !== ends[1].localName || ends[0].classList[0] !== ends[1].classList[0]) return false;
  const styles = ends.map((each) => styleOf(each));
  if (
    styles.every((style) => style.position === "absolute") ||
    styles.some((style) => style.transform.startsWith("matrix") || style.order !== "0")
  )
    return true;
  const own = styleOf(parent);
  return (
    /flex|grid/.test(own.display) &&
    (own.flexDirection === "column-reverse" ||
      children.slice(0, 200).some((each) => styleOf(each).order !== "0"))
  );
}

/** WebKit before CSS Viewport's zoom gives boxes in the element's own zoomed pixels. @param {Element} element @param {DOMRect} box */
export function inViewportPixels(element, box) {
  if ("currentCSSZoom" in document.documentElement) return box;
  let zoom = 1;
  for (let at = /** @type {Element | null} */ (element); at; at = parentOf(at))
    zoom *= parseFloat(styleOf(at).zoom) || 1;
  return zoom === 1 ? box : new DOMRect(box.x * zoom, box.y * zoom, box.width * zoom, box.height * zoom);
}

/** An element's box in the pixels that the pointer uses. @param {Element} element */
export const boxOf = (element) => inViewportPixels(element, element.getBoundingClientRect());

/** @param {Node} node @returns {HTMLElement | null} */
export function parentOf(node) {
  spend();
  const parent = /** @type {Element} */ (node).assignedSlot ?? node.parentNode;
  if (!parent) return null;
  return isElement(parent) ? parent : (/** @type {any} */ (parent).host ?? null);
}

/** The node or its nearest ancestor that passes. @param {Node | null} node @param {(element: HTMLElement) => unknown} test */
export function nearest(node, test) {
  for (let at = node; at; at = parentOf(at)) if (isElement(at) && test(at)) return at;
  return null;
}

/** @param {Element} outer @param {Node | null} inner */
export const holds = (outer, inner) => !!nearest(inner, (each) => each === outer);

/** Whether the element and all below it are out of the picture. @param {Element} element @param {CSSStyleDeclaration} style */
export const isUndrawn = (element, style) => style.display === "none" || UNDRAWN.has(element.localName);

/** Whether the page keeps the element from assistive technology. @param {Element} element */
export const isWithheld = (element) =>
  element.getAttribute("aria-hidden") === "true" || element.hasAttribute("inert");

/** @param {Element} element */
export const isShown = (element) =>
  styleOf(element).visibility === "visible" && !nearest(element, (each) => isUndrawn(each, styleOf(each)));

/** Visits each drawn element below `root`; a visit that returns false skips what is inside. @param {Node} root @param {(element: HTMLElement, style: CSSStyleDeclaration) => boolean | void} visit */
export function eachDrawn(root, visit) {
  for (const left = childrenOf(root).reverse(); left.length;) {
    const child = /** @type {Node} */ (left.pop());
    if (!isElement(child)) continue;
    const style = styleOf(child);
    if (isUndrawn(child, style) || visit(child, style) === false) continue;
    for (const inner of childrenOf(child).reverse()) left.push(inner);
  }
}

/** Matches in the document and in every shadow root. @param {string} selector @param {ParentNode} root @returns {HTMLElement[]} */
export function selectDeep(selector, root = document) {
  const found = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
  for (const element of root.querySelectorAll("*")) {
    const shadow = shadowOf(element);
    if (shadow) found.push(...selectDeep(selector, shadow));
  }
  return found;
}

/** The innermost element at a point. @param {number} x @param {number} y */
export function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  for (let inner; hit && (inner = shadowOf(hit)?.elementFromPoint(x, y)) && inner !== hit;) hit = inner;
  return /** @type {HTMLElement | null} */ (hit);
}

export function focusedElement() {
  let active = document.activeElement;
  for (let inner; active && (inner = shadowOf(active)?.activeElement);) active = inner;
  return /** @type {HTMLElement | null} */ (active);
}

/** The text that a person sees in a node, with a line break around each block. @param {Node} node @returns {string} */
export function visibleText(node, visible = true) {
  if (node.nodeType === 3) return visible ? (node.nodeValue ?? "") : "";
  if (!isElement(node)) return "";
  const style = styleOf(node);
  if (isUndrawn(node, style) || node.localName === "textarea" || node.localName === "iframe") return "";
  if (node.localName === "br") return "\n";
  let text = "";
  for (const child of childrenOf(node)) text += visibleText(child, style.visibility === "visible");
  return style.display.startsWith("inline") || style.display === "contents" ? text : `\n${text}\n`;
}

/** @param {DOMRect} box */
export const isInView = (box) =>
  box.bottom >= 0 && box.top <= window.innerHeight && box.right >= 0 && box.left <= window.innerWidth;

/** The open modal dialog, outside which nothing can be reached. */
export const topModal = () =>
  /** @type {HTMLElement | undefined} */ ([...document.querySelectorAll("dialog:modal")].pop());
