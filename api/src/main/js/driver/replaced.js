// Follows the field that is being filled when the page removes it, or draws a new one in its place.

import { listen, Refusal } from "./bridge.js";
import { nameOf } from "./names.js";
import { contextOf, lookUp } from "./refs.js";
import { roleOf } from "./roles.js";
import { isShown, selectDeep } from "./tree.js";

/**
 * The field as it was found. `others` are the elements of its kind that were there with it.
 * @type {{ref: string, present: HTMLElement, kind: string, name: string, context: string, keys: string[], box: DOMRect, others: WeakSet<Element>} | null}
 */
let followed = null;

/** What each field held at its latest input, before the page could empty it. @type {WeakMap<Element, string>} */
const atLastInput = new WeakMap();

/** @param {any} field @returns {string} */
const textOf = (field) => field.value ?? field.textContent;

const noteInput = atLastInput.set.bind(atLastInput);
listen("input", (event) => {
  if (followed) noteInput(event.composedPath()[0], textOf(event.composedPath()[0]));
});

/** @param {HTMLElement} field */
const kindOf = (field) => `${field.localName} ${roleOf(field)}`;

/** @param {HTMLElement} field */
const keysOf = (field) =>
  ["id", "name", "data-testid"].flatMap((key) =>
    field.getAttribute(key) ? [`${key}=${field.getAttribute(key)}`] : [],
  );

/** The elements that could take a field's place. @param {HTMLElement} field */
const peersOf = (field) =>
  selectDeep(
    CSS.escape(field.localName),
    /** @type {ParentNode} */ (field.isConnected ? field.getRootNode() : document),
  );

/** @param {string} ref @param {HTMLElement} field */
export function follow(ref, field) {
  atLastInput.delete(field);
  followed = {
    ref,
    present: field,
    kind: kindOf(field),
    name: nameOf(field),
    context: contextOf(field),
    keys: keysOf(field),
    box: field.getBoundingClientRect(),
    others: new WeakSet(peersOf(field)),
  };
}

/** A ref's field, or the new one that stands for it; null where the page has removed it for good. @param {string} ref */
export function presentField(ref) {
  const element = followed?.ref === ref ? followed.present : lookUp(ref);
  if (element?.isConnected) return element;
  if (followed?.ref !== ref) return null;
  const { present, kind, name, context, keys, box, others } = followed;
  const fresh = peersOf(present).filter(
    (each) => !others.has(each) && kindOf(each) === kind && isShown(each) && contextOf(each) === context,
  );
  const distance = (/** @type {HTMLElement} */ each) => {
    const { x, y } = each.getBoundingClientRect();
    return Math.hypot(x - box.x, y - box.y);
  };
  // The next page of a form may have a field in the same place, but gives it another name.
  const [successor] = fresh
    .filter((each) =>
      name && nameOf(each)
        ? nameOf(each) === name
        : distance(each) < 40 || keysOf(each).some((key) => keys.includes(key)),
    )
    .sort((a, b) => distance(a) - distance(b));
  if (successor) followed.present = successor;
  return successor ?? null;
}

/** The same for an operation that needs the field. @param {string} ref */
export function requiredField(ref) {
  const field = presentField(ref);
  if (!field) throw new Refusal("stale_ref", `${ref} is no longer in the page.`);
  return field;
}

/** What a removed field held in the end. A page may empty it first, or fill it without an input event. @param {HTMLElement} field */
export function lastTextOf(field) {
  const [noted, left] = [atLastInput.get(field) ?? "", textOf(field)];
  return left.length > noted.length ? left : noted;
}

/** The element that last stood for a ref in this document, in the page or not. @param {string} ref */
export const lastField = (ref) => (followed?.ref === ref ? followed.present : null);
