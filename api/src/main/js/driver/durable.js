// Names for an element that outlive its ref.

import { stringify } from "./native.js";
import { contextOf, identify, meaningOf } from "./refs.js";
import { savedTarget } from "./saved.js";
import { cut } from "./text.js";
import { shadowOf } from "./tree.js";

/** A selector that finds the element again after a reload. Shadow roots are crossed with " >>> ". @param {HTMLElement} element @returns {string} */
export function selectorOf(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const host = root instanceof ShadowRoot ? `${selectorOf(/** @type {HTMLElement} */ (root.host))} >>> ` : "";
  let path = "";
  for (let at = /** @type {HTMLElement | null} */ (element); at; at = at.parentElement) {
    path = path ? `${compoundSelector(at)} > ${path}` : compoundSelector(at);
    if (root.querySelectorAll(path).length === 1) break;
  }
  return host + path;
}

/** @param {HTMLElement} element */
function compoundSelector(element) {
  const testId = element.getAttribute("data-testid");
  const id = element.getAttribute("id") ?? "";
  if (testId) return `[data-testid=${stringify(testId)}]`;
  if (/^[a-z][\w-]*$/i.test(id)) return `#${id}`;
  const twins = [...(element.parentNode?.children ?? [])].filter(
    (each) => each.localName === element.localName,
  );
  const kind = [...element.classList].find((name) => /^[a-z][\w-]{2,30}$/i.test(name));
  return (
    element.localName.replace(/[^\w-]/gu, "\\$&") +
    (kind ? `.${kind}` : "") +
    (twins.length > 1 ? `:nth-of-type(${twins.indexOf(element) + 1})` : "")
  );
}

/** @param {string} selector */
export function bySelector(selector) {
  /** @type {Element | null | undefined} */
  let element = null;
  for (const part of selector.split(" >>> ")) {
    element = (element ? shadowOf(element) : document)?.querySelector(part);
    if (!element) return null;
  }
  return /** @type {HTMLElement} */ (element);
}

/** As DurableTarget.java. @param {HTMLElement} element */
export function durableTarget(element, { role, name } = identify(element), saves = true) {
  const selector = selectorOf(element);
  return {
    role,
    name: cut(name, 160).toWellFormed(),
    selector,
    context: contextOf(element).toWellFormed(),
    saved: saves ? savedTarget(element, name, selector) : {},
  };
}

/** As Element.Summary in Element.java. @param {HTMLElement} element @param {(element: HTMLElement) => string} giveRef */
export function summaryOf(element, giveRef, saves = true) {
  const identity = identify(element);
  return {
    ref: giveRef(element),
    meaning: meaningOf(identity),
    target: durableTarget(element, identity, saves),
  };
}
