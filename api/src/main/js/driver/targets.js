// Finding the element that a TARGET names.

import { operations, Refusal } from "./bridge.js";
import { selectorOf, summaryOf } from "./durable.js";
import { frameElements } from "./geometry.js";
import { generatedText, nameOf, writtenNameOf } from "./names.js";
import { styleOf } from "./native.js";
import { contextOf, elementOf, identify, lookUp, meaningOf, refOf, toldOf } from "./refs.js";
import { CONTROLS, inputType, isClickable, roleOf } from "./roles.js";
import { bySaved } from "./saved.js";
import { hostOf, imageAreas } from "./shapes.js";
import { isUsable } from "./sight.js";
import { closeness, quote, transformed } from "./text.js";
import {
  childrenOf,
  eachDrawn,
  isElement,
  isShown,
  isUndrawn,
  isWithheld,
  nearest,
  selectDeep,
  topModal,
  visibleText,
} from "./tree.js";
import { valueOf } from "./values.js";

/** @typedef {{ref?: string, role?: string, name?: string, text?: string, css?: string, saved?: import("./saved.js").Saved, field?: boolean}} Target */
/** @typedef {[HTMLElement, number][]} Candidates */

/** @param {Candidates} found @param {HTMLElement} element @param {string} label @param {string} wanted */
function offer(found, element, label, wanted) {
  let rank = closeness(label, wanted);
  if (
    rank === 1 &&
    [
      nameOf(element),
      writtenNameOf(element),
      transformed(label, styleOf(element).textTransform, element),
    ].some((other) => closeness(other, wanted) === 0)
  )
    rank = 0;
  if (rank >= 0) found.push([element, rank]);
}

/** What a person cannot get at matches only where nothing else does, so that the failure can say why. */
const OUT_OF_SIGHT = 4;

/** @param {Candidates} found @returns {Candidates} */
const seenFirst = (found) =>
  found.map(([element, rank]) => [
    element,
    isUsable(hostOf(element), styleOf(hostOf(element))) || inputType(element) === "file"
      ? rank
      : rank + OUT_OF_SIGHT,
  ]);

/** What a control meant when it was last clicked. It often says "Saving…" for a while and then that again. @type {WeakMap<Element, string | undefined>} */
const beforeClick = new WeakMap();

/** @param {string} ref @returns {Candidates} */
function byRef(ref) {
  if (!lookUp(ref)) return [];
  const element = elementOf(ref);
  const told = /** @type {import("./refs.js").Told} */ (toldOf(element));
  const meaning = meaningOf(identify(element));
  if (meaning !== told.meaning && meaning !== beforeClick.get(element))
    throw new Refusal("stale_ref", `${ref} was ${told.meaning} and is now ${meaning}, so nothing was done.`);
  const context = contextOf(element);
  if (context !== told.context)
    throw new Refusal(
      "stale_ref",
      `${ref} ${meaning} was beside ${quote(told.context)} and is now beside ${quote(context)}, so nothing was done.`,
    );
  return [[element, 0]];
}

/** @param {string} css @returns {Candidates} */
function byCss(css) {
  try {
    return selectDeep(css).map((element) => [element, isShown(hostOf(element)) ? 0 : OUT_OF_SIGHT]);
  } catch {
    throw new Refusal("bad_target", `${quote(css)} is not a CSS selector.`);
  }
}

/** The innermost elements that hold the text; for a field, those that it names. @param {HTMLElement} root @param {string} text @param {boolean} field */
function byText(root, text, field) {
  /** @type {Candidates} */
  const found = [];
  /** @param {HTMLElement} element @returns {string} */
  const gather = (element) => {
    const style = styleOf(element);
    if (isUndrawn(element, style) || element.hasAttribute("inert")) return "";
    const before = found.length;
    const visible = style.visibility === "visible";
    let own = /^(button|submit|reset)$/.test(inputType(element)) ? nameOf(element) : "";
    for (const child of element.localName === "select" || element.localName === "textarea"
      ? []
      : childrenOf(element)) {
      own += isElement(child) ? gather(child) : child.nodeType === 3 && visible ? child.nodeValue : "";
    }
    if (found.length === before && visible && own) offer(found, element, own, text);
    return own;
  };
  if (field)
    eachDrawn(root, (element) => {
      if (valueOf(element, roleOf(element)) !== null) offer(found, element, nameOf(element), text);
    });
  if (!found.length) gather(root);
  if (!found.length)
    eachDrawn(root, (element) => {
      if (CONTROLS.has(roleOf(element)) && element.localName !== "area")
        offer(found, element, nameOf(element), text);
      for (const area of imageAreas(element)) offer(found, area, nameOf(area), text);
    });
  if (!found.length)
    eachDrawn(root, (element) => {
      const generated = [generatedText(element, "::before"), generatedText(element, "::after")];
      if (/^(heading|img)$/.test(roleOf(element)) || isClickable(element, styleOf(element)))
        offer(found, element, identify(element).name, text);
      else if (generated.some(Boolean)) offer(found, element, generated.join(visibleText(element)), text);
    });
  // Text behind a modal is out of reach, and should not make the target ambiguous.
  const reachable = found.filter(([element]) => !nearest(element, isWithheld));
  return reachable.length ? reachable : found;
}

/** @param {HTMLElement} root @param {string} role @param {string | undefined} name @param {boolean} field */
function byRole(root, role, name, field) {
  /** @type {Candidates} */
  const found = [];
  /** @param {HTMLElement} element @param {CSSStyleDeclaration} style */
  const visit = (element, style) => {
    if (isWithheld(element) || element.localName === "area") return false;
    for (const area of imageAreas(element))
      if (identify(area).role === role) offer(found, area, nameOf(area), name ?? nameOf(area));
    const own = roleOf(element);
    const standsIn = element.localName === "label" && (role === "checkbox" || role === "radio");
    if (
      !(
        own === role ||
        standsIn ||
        (role === "clickable" && !CONTROLS.has(own) && isClickable(element, style))
      ) ||
      style.visibility !== "visible"
    )
      return true;
    const identity = identify(element);
    if (identity.role !== role && own !== role && (role !== "clickable" || own === "row")) return true;
    offer(found, element, identity.name, name ?? identity.name);
    return role !== "clickable";
  };
  if (visit(root, styleOf(root))) eachDrawn(root, visit);
  if (field && role === "button")
    for (const input of selectDeep("input[type=file]"))
      if (!isShown(input)) offer(found, input, nameOf(input), name ?? nameOf(input));
  return found;
}

/** The best matches in this frame: how close they are, how many, and the first few. */
operations.match = (/** @type {Target} */ { ref, role = "", name, text, css, saved, field = false }) => {
  const root = topModal() ?? document.documentElement;
  /** @type {Candidates} */
  const all = saved
    ? bySaved(saved).map((element) => [element, 0])
    : ref
      ? byRef(ref)
      : css !== undefined
        ? byCss(css)
        : text !== undefined
          ? seenFirst(byText(root, text, field))
          : seenFirst(byRole(root, role, name, field));
  const rank = all.reduce((best, [, each]) => Math.min(best, each), 9);
  const best = all.filter(([, each]) => each === rank).map(([element]) => element);
  const found = best.slice(0, 10).map((match) => {
    const element =
      text === undefined
        ? match
        : (nearest(match, (each) => /^(button|link|tab$|option|menuitem)/.test(roleOf(each))) ?? match);
    return summaryOf(element, refOf, best.length === 1);
  });
  return { rank, count: best.length, found };
};

/**
 * Takes what a click made of its own target, such as "Follow" turned "Following", as known.
 * Answers whether a checkbox, radio or switch is on, and null for anything else.
 */
operations.afterClick = (/** @type {{ref: string}} */ { ref }) => {
  const named = /** @type {any} */ (lookUp(ref));
  if (named) beforeClick.set(named, toldOf(named)?.meaning);
  if (named?.isConnected && contextOf(named) === toldOf(named)?.context) refOf(named);
  const element = named?.control ?? named;
  if (!element?.isConnected || !/^(checkbox|radio|switch)$/.test(roleOf(element))) return null;
  return element.localName === "input" ? element.checked : element.getAttribute("aria-checked") === "true";
};

/** A selector for the element that holds a child frame. */
operations.frameSelector = (/** @type {{frame: string}} */ { frame }) => {
  const element = frameElements.get(frame)?.deref();
  return element ? selectorOf(element) : null;
};
