// What `scroll` moves.

import { operations } from "./bridge.js";
import { styleOf } from "./native.js";
import { identify, meaningOf } from "./refs.js";
import { cut } from "./text.js";
import { boxOf, eachDrawn, isShown, nearest, shadowOf, topModal } from "./tree.js";

const pageScroller = () => document.scrollingElement ?? document.documentElement;

/** @param {Element} element */
const scrolls = (element, style = styleOf(element)) =>
  /auto|scroll/.test(style.overflowY) && element.scrollHeight > element.clientHeight + 1;

/** The page, or the largest scroller on top where the page is still or behind a dialog. */
function mainScroller() {
  const root = pageScroller();
  const dialog = topModal() ?? [...document.querySelectorAll("[aria-modal=true]")].filter(isShown).pop();
  if (!dialog && root.scrollHeight > window.innerHeight + 1) return root;
  let [best, area] = [root, 0];
  /** @param {Element} element @param {CSSStyleDeclaration} style */
  const weigh = (element, style) => {
    if (scrolls(element, style) && element.clientWidth * element.clientHeight > area)
      [best, area] = [element, element.clientWidth * element.clientHeight];
  };
  if (dialog) weigh(dialog, styleOf(dialog));
  eachDrawn(dialog ?? document.documentElement, weigh);
  return best;
}

/** @param {ParentNode} root @returns {Element | undefined} */
function hoveredIn(root) {
  const inner = [...root.querySelectorAll(":hover")].pop();
  const shadow = inner && shadowOf(inner);
  return (shadow && hoveredIn(shadow)) ?? inner;
}

/** @type {WeakRef<Element> | null} */
let chosen = null;

/** Chooses the scroller under the pointer, and says whether this frame has one. A child frame's page counts. */
operations.chooseHoveredScroller = () => {
  const hovered = hoveredIn(document);
  const inner =
    hovered &&
    nearest(hovered, (each) => each !== document.body && each !== document.documentElement && scrolls(each));
  const element =
    inner ??
    (hovered && window !== window.top && pageScroller().scrollHeight > window.innerHeight + 1
      ? pageScroller()
      : null);
  chosen = element && new WeakRef(element);
  return element ? true : null;
};

/** Where the chosen scroller stands, else the main one, after moving it to `to` if that is given. */
operations.scroller = (/** @type {{to?: number}} */ { to }) => {
  const hovered = chosen?.deref();
  const element = hovered?.isConnected ? hovered : mainScroller();
  if (to !== undefined) element.scrollTo({ top: to, behavior: "instant" });
  const page = element === document.scrollingElement;
  const box = boxOf(element);
  const height = page ? window.innerHeight : element.clientHeight;
  const { role, name } =
    hovered && !page ? identify(/** @type {HTMLElement} */ (element)) : { role: "frame", name: "" };
  return {
    top: Math.round(element.scrollTop),
    most: Math.max(0, element.scrollHeight - height),
    height,
    at: {
      x: page ? 2 : Math.max(0, box.left) + 4,
      y: page ? height / 2 : (Math.max(0, box.top) + Math.min(window.innerHeight, box.bottom)) / 2,
    },
    name: hovered ? meaningOf({ role, name: cut(name, 30) }) : null,
  };
};
