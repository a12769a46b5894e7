// What the person points at: for comments, their pins, and telling the agent what the person did.

import { operations } from "./bridge.js";
import { frameOrigin } from "./geometry.js";
import { stringify, styleOf } from "./native.js";
import { identify, lookUp, meaningOf, quietRef, refOf } from "./refs.js";
import { isPassword, roleOf } from "./roles.js";
import { cut, quote } from "./text.js";
import { elementAt, focusedElement, frameIds, isInView, nearest, parentOf, shadowOf } from "./tree.js";
import { valueOf } from "./values.js";

/** A selector that finds the element again after a reload. Shadow roots are crossed with " >>> ". @param {HTMLElement} element @returns {string} */
export function selectorOf(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const host = "host" in root ? `${selectorOf(/** @type {HTMLElement} */ (root.host))} >>> ` : "";
  let path = "";
  for (let at = /** @type {HTMLElement | null} */ (element); at; at = at.parentElement) {
    const testId = at.getAttribute("data-testid");
    const twins = [...(at.parentNode?.children ?? [])].filter((each) => each.localName === at?.localName);
    const kind = [...at.classList].find((name) => /^[a-z][\w-]{2,30}$/i.test(name));
    let step =
      at.localName +
      (kind ? `.${kind}` : "") +
      (twins.length > 1 ? `:nth-of-type(${twins.indexOf(at) + 1})` : "");
    if (testId) step = `[data-testid=${stringify(testId)}]`;
    else if (/^[a-z][\w-]*$/i.test(at.getAttribute("id") ?? "")) step = `#${at.getAttribute("id")}`;
    path = path ? `${step} > ${path}` : step;
    if (root.querySelectorAll(path).length === 1) break;
  }
  return host + path;
}

/** @param {string} selector */
function bySelector(selector) {
  /** @type {Element | null | undefined} */
  let element = null;
  for (const part of selector.split(" >>> ")) {
    element = (element ? shadowOf(element) : document)?.querySelector(part);
    if (!element) return null;
  }
  return /** @type {HTMLElement} */ (element);
}

/** Where a development build says that an element was written: a place, or React's stacks for the desk to map. @param {HTMLElement} start */
function sourceOfElement(start) {
  for (let element = /** @type {any} */ (start); element; element = parentOf(element)) {
    const svelte = element.__svelte_meta?.loc;
    // Svelte 5 counts lines from 1. Svelte 4, which also gives a character offset, counts from 0.
    if (svelte) return { place: `${svelte.file}:${svelte.line + ("char" in svelte ? 1 : 0)}` };
    const vue =
      element.getAttribute("data-v-inspector") ??
      element.__vnode?.props?.__v_inspector ??
      element.__vueParentComponent?.type?.__file;
    if (vue) return { place: String(vue).replace(/(:\d+):\d+$/, "$1") };
    const stacks = [];
    for (
      let fiber = element[Object.keys(element).find((key) => key.startsWith("__reactFiber$")) ?? ""];
      fiber && stacks.length < 8;
      fiber = fiber._debugOwner
    ) {
      const source = fiber._debugSource;
      if (source && !source.fileName.includes("node_modules"))
        return { place: `${source.fileName}:${source.lineNumber}` };
      stacks.push(fiber._debugStack?.stack ?? "");
    }
    if (stacks.some(Boolean)) return { stack: stacks.join("\n") };
  }
  return {};
}

/** The element at a point, or the child frame to ask instead. With `whole`, also what a comment needs. */
operations.pick = (/** @type {{x: number, y: number, whole: boolean}} */ { x, y, whole }) => {
  const hit = elementAt(x, y);
  if (!hit) return null;
  if (frameIds.has(hit)) {
    const origin = frameOrigin(hit);
    return { frame: frameIds.get(hit), x: (x - origin.x) / origin.scale, y: (y - origin.y) / origin.scale };
  }
  const element =
    nearest(hit, (each) => /^(button|link|tab$|option|menuitem|textbox)/.test(roleOf(each))) ??
    nearest(hit, (each) => each.localName === "svg") ??
    hit;
  const identity = identify(element);
  const box = element.getBoundingClientRect();
  const picked = {
    meaning: meaningOf({ ...identity, name: cut(identity.name, 80) }),
    x: box.x,
    y: box.y,
    width: box.width,
    height: box.height,
  };
  return whole
    ? { ...picked, ref: refOf(element), selector: selectorOf(element), ...sourceOfElement(element) }
    : picked;
};

/** The box of a comment's element: by its ref, or by its selector once a reload has replaced it. */
operations.locate = (/** @type {{ref?: string, selector?: string}} */ { ref, selector }) => {
  const element = ref ? lookUp(ref) : selector ? bySelector(selector) : null;
  const box = element?.isConnected && element.getBoundingClientRect();
  if (!element || !box || !(box.width || box.height)) return null;
  const scroller = nearest(
    parentOf(element),
    (each) => !each.contains(document.body) && styleOf(each).overflowY !== "visible",
  )?.getBoundingClientRect();
  return {
    x: box.x,
    y: box.y,
    width: box.width,
    height: box.height,
    clipped: !isInView(box) || (!!scroller && (box.bottom < scroller.top || box.top > scroller.bottom)),
  };
};

/** The focused field and its text, never a password's. */
operations.typing = () => {
  const element = document.hasFocus() ? focusedElement() : null;
  const value = element && valueOf(element, roleOf(element));
  if (!element || value === null) return null;
  return {
    ref: quietRef(element),
    meaning: meaningOf(identify(element)),
    value: isPassword(element) ? null : quote(value, 120),
  };
};
