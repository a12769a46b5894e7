// Refs, and how an element is printed. A ref belongs to its element for life.

import { listen, Refusal } from "./bridge.js";
import { contentText, nameOf, namingOf, referencedBy } from "./names.js";
import { styleOf } from "./native.js";
import { CONTAINERS, CONTROLS, DATE_TYPES, inputType, isClickable, isPassword, roleOf } from "./roles.js";
import { cut, cutDistinctly, quote, tidy } from "./text.js";
import { focusedElement, isShown, visibleText } from "./tree.js";
import { offeredOptions, valueOf } from "./values.js";

/** What an agent was told that a ref means. @typedef {{viewer: string, meaning: string, context: string}} Told */

/** @type {WeakMap<Element, {number: number, latest: Told, earlier: Told[]}>} */
const known = new WeakMap();
const VIEWERS_KEPT = 16;
/** The agent on whose behalf the present operation runs. */
let viewer = "";

/** @type {Map<number, WeakRef<HTMLElement>>} */
export const byNumber = new Map();

/** The tab's next ref. The desk sends it with each operation, so that no two frames or documents share one. */
export let nextRef = 1;

/** @param {number} firstFreeRef @param {string} agent */
export function beginOperation(firstFreeRef, agent) {
  nextRef = firstFreeRef;
  viewer = agent;
}

/** What this agent was last told of an element, else what any agent was. @param {Element} element */
export function toldOf(element) {
  const entry = known.get(element);
  return entry?.earlier.find((told) => told.viewer === viewer) ?? entry?.latest;
}

/** Fields that validation has complained of. @type {WeakSet<Element>} */
export const complainedOf = new WeakSet();

// A form that is reset starts afresh, though its required fields are empty again.
listen("reset", (event) => {
  for (const field of event.target.elements ?? []) complainedOf.delete(field);
});

export const ITEMS = "tr, li, article, [role=row], [role=listitem]";

/** Roles that say more than "clickable" does. */
const KEPT_ROLES = new Set([
  ...CONTAINERS,
  "row",
  "heading",
  "img",
  "columnheader",
  "video",
  "audio",
  "progressbar",
  "meter",
]);

/** An element's role and name as the outline prints them. @param {HTMLElement} element */
export function identify(element, role = roleOf(element)) {
  const control = /** @type {HTMLLabelElement} */ (element).control;
  if (element.localName === "label" && control && !isShown(control))
    return { role: roleOf(control), name: nameOf(control) };
  if (CONTROLS.has(role) || role === "canvas" || role === "iframe") return { role, name: nameOf(element) };
  const name =
    nameOf(element) ||
    cut(tidy(visibleText(element)), 400) ||
    tidy(contentText(element, namingOf(element), true));
  return {
    role:
      !KEPT_ROLES.has(role) && isClickable(element, styleOf(element))
        ? "clickable"
        : role || element.localName,
    name,
  };
}

/** @param {{role: string, name: string}} identity */
export const meaningOf = ({ role, name }) => (name ? `${role} ${quote(name)}` : role);

/** The first words of the row or item around an element, which tell its "Delete" from the next row's. @param {HTMLElement} element */
export function contextOf(element) {
  const item = element.parentElement?.closest(ITEMS);
  if (!item) return "";
  const walker = document.createTreeWalker(item, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) {
    const text = node.nodeValue?.trim();
    if (text && !element.contains(node)) return cut(text, 60);
  }
  return "";
}

/** The element's ref, noting what the agent is now told that it means. @param {HTMLElement} element */
export function refOf(element, meaning = meaningOf(identify(element))) {
  const before = known.get(element);
  const number = before?.number ?? nextRef++;
  if (!byNumber.has(number)) byNumber.set(number, new WeakRef(element));
  const earlier = before
    ? [before.latest, ...before.earlier].filter((told) => told.viewer !== viewer).slice(0, VIEWERS_KEPT)
    : [];
  known.set(element, { number, latest: { viewer, meaning, context: contextOf(element) }, earlier });
  return `e${number}`;
}

/** The element's ref, leaving what the agent was last told of it as it is. @param {HTMLElement} element */
export const quietRef = (element) => (known.has(element) ? `e${known.get(element)?.number}` : refOf(element));

/** @param {HTMLElement} element */
export const describe = (element) => `${quietRef(element)} ${meaningOf(identify(element))}`;

/** The same for any element, whose name may be all the text in it. @param {HTMLElement} element */
export function briefly(element) {
  const { role, name } = identify(element);
  const kind =
    role === element.localName && /^[\w-]{1,30}$/.test(element.classList[0] ?? "")
      ? `${role}.${element.classList[0]}`
      : role;
  return `${quietRef(element)} ${meaningOf({ role: kind, name: cut(name, 40) })}`;
}

/** @param {string} ref */
export const lookUp = (ref) => byNumber.get(Number(ref.slice(1)))?.deref();

/** The element of a ref that this frame gave out. @param {string} ref */
export function elementOf(ref) {
  const element = lookUp(ref);
  if (!element?.isConnected) throw new Refusal("stale_ref", `${ref} is no longer in the page.`);
  return element;
}

/** Why a field is invalid: empty where the page gives no reason, and null where it is not. @param {any} element @returns {string | null} */
export function complaintOf(element) {
  const flagged = !["false", "", null].includes(element.getAttribute("aria-invalid"));
  const broken =
    element.willValidate &&
    !element.validity.valid &&
    (complainedOf.has(element) ||
      element.validity.badInput ||
      (!element.validity.valueMissing && element.value));
  if (!flagged && !broken) return null;
  const told = flagged
    ? [...referencedBy(element, "aria-errormessage"), ...referencedBy(element, "aria-describedby")]
        .map((each) => tidy(visibleText(each)))
        .find(Boolean)
    : "";
  return cut(tidy(told || element.validationMessage || ""), 160).replace(/[[\]]/g, "");
}

/** What follows the name in an outline's line: the value and the states. @param {any} element @param {string} role */
export function detailsOf(element, role) {
  const value = valueOf(element, role);
  const type = inputType(element);
  let text = "";
  if (isPassword(element)) text = value ? " = (filled)" : " = (empty)";
  else if (value) text = ` = ${quote(value, 300)}`;
  /** @param {unknown} on @param {string} state */
  const add = (on, state) => {
    if (on) text += ` [${state}]`;
  };
  /** @param {string} name */
  const aria = (name) => element.getAttribute(`aria-${name}`);
  const ticks = type === "checkbox" || type === "radio";
  add(DATE_TYPES.has(type) || type === "file" || type === "color", type);
  add(ticks ? element.indeterminate : aria("checked") === "mixed", "mixed");
  add(ticks ? element.checked && !element.indeterminate : aria("checked") === "true", "checked");
  add(aria("pressed") === "true", "pressed");
  add(/scending$/.test(aria("sort") ?? ""), `sorted ${aria("sort")}`);
  add(aria("selected") === "true", "selected");
  add(aria("current") && aria("current") !== "false", "current");
  const expanded = element.localName === "summary" ? String(!!element.parentElement?.open) : aria("expanded");
  add(expanded, expanded === "true" ? "expanded" : "collapsed");
  add(aria("disabled") === "true" || element.matches(":disabled"), "disabled");
  add(value !== null && (element.readOnly || aria("readonly") === "true"), "readonly");
  add(element.required || aria("required") === "true", "required");
  add(element.getAttribute("draggable") === "true", "draggable");
  const complaint = complaintOf(element);
  add(complaint !== null, complaint ? `invalid: ${complaint}` : "invalid");
  if (element.localName === "select") {
    const all = offeredOptions(element).map((option) => option.label);
    const labels = cutDistinctly(all.slice(0, 13), 40).map((label) => quote(label));
    add(
      labels.length,
      `options: ${labels.slice(0, 12).join(", ")}${all.length > 12 ? `, and ${all.length - 12} more` : ""}`,
    );
  }
  add(element === focusedElement() && element !== document.body, "focused");
  return text;
}
