// Filling fields. Text goes in through the engine; this prepares for it and reads it back.

import { operations, Refusal } from "./bridge.js";
import { summaryOf } from "./durable.js";
import { apply, getOwnPropertyDescriptor } from "./native.js";
import { describe, elementOf, lookUp, quietRef } from "./refs.js";
import { DATE_TYPES, INPUT_ROLES, inputType, isDisabled, isEditor, isPassword, roleOf } from "./roles.js";
import { closeness } from "./targets.js";
import { quote, tidy } from "./text.js";
import {
  focusedElement,
  holds,
  isShown,
  isWithheld,
  nearest,
  selectDeep,
  shadowOf,
  visibleText,
} from "./tree.js";
import { valueOf } from "./values.js";

const FIELD_SELECTOR =
  "input:not([type=hidden]), textarea, select, [contenteditable]:not([contenteditable=false])";

/** The field that a target stands for: itself, its label's, its editor's, or the only one inside it. @param {HTMLElement} element @returns {any} */
function fieldOf(element, selector = FIELD_SELECTOR) {
  if (element.matches(selector)) return element;
  const control =
    /** @type {HTMLLabelElement} */ (element).control ??
    (element.isContentEditable ? nearest(element, isEditor) : null);
  if (control) return control;
  const inside = selectDeep(selector, shadowOf(element) ?? element).filter(
    (each) => inputType(each) === "file" || (isShown(each) && !isWithheld(each)),
  );
  return inside.length === 1 ? inside[0] : element;
}

/** @param {HTMLElement} element */
export function announceChange(element) {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/** The focused element's ref; null where the focus is nowhere, or inside a child frame. */
operations.focused = () => {
  const element = focusedElement();
  return element && element !== document.body && roleOf(element) !== "iframe" ? quietRef(element) : null;
};

/** What kind of field a target is, or why it takes no input. */
operations.field = (/** @type {{ref: string, files?: boolean}} */ { ref, files }) => {
  const element = files ? fieldOf(elementOf(ref), "input[type=file]") : fieldOf(elementOf(ref));
  if (isDisabled(element)) throw new Refusal("disabled", `${describe(element)} is disabled.`);
  const type = inputType(element);
  let kind = "other";
  if (element.localName === "select") kind = "select";
  else if (element.isContentEditable) kind = element.closest(".cm-editor, .CodeMirror") ? "code" : "rich";
  else if (element.localName === "textarea") kind = "lines";
  else if (DATE_TYPES.has(type) || ["file", "range", "color"].includes(type)) kind = type;
  else if (type && !/^(button|checkbox|radio)$/.test(INPUT_ROLES[type] ?? "")) kind = "text";
  return {
    element: summaryOf(element, quietRef),
    kind,
    secret: isPassword(element),
    host: location.host,
    readOnly: !!element.readOnly,
    multiple: !!element.multiple,
  };
};

/** Focuses a field, with its text selected or the caret at its end. */
operations.enter = (/** @type {{ref: string, append: boolean}} */ { ref, append }) => {
  const element = /** @type {any} */ (elementOf(ref));
  window.focus();
  element.focus({ preventScroll: true });
  if (!holds(element, focusedElement()))
    throw new Refusal(
      "no_focus",
      `${describe(element)} does not take the focus; the page moves it elsewhere.`,
    );
  if (element.isContentEditable) window.getSelection()?.selectAllChildren(element);
  else element.select();
  if (append) window.getSelection()?.modify("move", "forward", "documentboundary");
};

/** What a field holds; null once it is gone. `group` joins boxes that take one character each. */
operations.contents = (/** @type {{ref: string}} */ { ref }) => {
  const element = /** @type {any} */ (lookUp(ref));
  if (!element?.isConnected) return null;
  const boxes =
    element.maxLength === 1 ? [...(element.form ?? document).querySelectorAll("input[maxlength='1']")] : [];
  return {
    value:
      valueOf(
        element,
        element.localName === "input" && inputType(element) !== "file" ? "textbox" : roleOf(element),
      ) ?? tidy(visibleText(element)),
    group: boxes
      .slice(boxes.indexOf(element))
      .map((box) => box.value)
      .join(""),
  };
};

/** Sets a value past any framework's own setter, and says so as the engine would. */
operations.setValue = (/** @type {{ref: string, value: string}} */ { ref, value }) => {
  const element = elementOf(ref);
  element.focus({ preventScroll: true });
  apply(
    /** @type {Function} */ (getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")?.set),
    element,
    [value],
  );
  announceChange(element);
};

/** Offers text to an editor as a paste, and says whether the editor took it. */
operations.paste = (/** @type {{ref: string, text: string}} */ { ref, text }) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  return !elementOf(ref).dispatchEvent(
    new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true }),
  );
};

/** Picks options of a native list, and returns their labels as the list should now show them. */
operations.choose = (/** @type {{ref: string, options: string[]}} */ { ref, options }) => {
  const list = /** @type {HTMLSelectElement} */ (elementOf(ref));
  if (options.length > 1 && !list.multiple)
    throw new Refusal("bad_target", `${describe(list)} takes one option.`);
  const all = [...list.options];
  /** @param {HTMLOptionElement[]} some */
  const labels = (some) =>
    some
      .slice(0, 40)
      .map((option) => quote(option.label, 60))
      .join(", ");
  const chosen = options.map((wanted) => {
    /** @type {((option: HTMLOptionElement) => boolean)[]} */
    const tests = [
      (o) => closeness(o.label, wanted) === 0,
      (o) => o.value === wanted,
      (o) => closeness(o.label, wanted) === 1,
      (o) => closeness(o.label, wanted) === 2,
    ];
    const matches = tests.map((test) => all.filter(test)).find((some) => some.length);
    if (!matches)
      throw new Refusal(
        "not_found",
        `${describe(list)} has no option ${quote(wanted)}. It has ${labels(all)}.`,
      );
    if (matches.some((each) => each.value !== matches[0].value))
      throw new Refusal("ambiguous", `${quote(wanted)} matches several options: ${labels(matches)}.`);
    if (matches[0].matches(":disabled"))
      throw new Refusal("disabled", `The option ${quote(matches[0].label)} is disabled.`);
    return matches[0];
  });
  list.focus({ preventScroll: true });
  if (list.multiple) for (const option of all) option.selected = chosen.includes(option);
  else chosen[0].selected = true;
  announceChange(list);
  return all
    .filter((option) => chosen.includes(option))
    .map((option) => option.label)
    .join(", ");
};

/** Opens a file input's chooser, which the desk answers. */
operations.askForFiles = (/** @type {{ref: string}} */ { ref }) => {
  elementOf(ref).click();
  return true;
};
