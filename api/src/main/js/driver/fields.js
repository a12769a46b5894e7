// Filling fields. Text goes in through the engine; this prepares for it and reads it back.

import { operations, Refusal } from "./bridge.js";
import { summaryOf } from "./durable.js";
import { isCode } from "./editors.js";
import { nameOf } from "./names.js";
import { apply, getOwnPropertyDescriptor } from "./native.js";
import { describe, elementOf, lookUp, quietRef } from "./refs.js";
import { follow, lastField, lastTextOf, presentField, requiredField } from "./replaced.js";
import {
  CONTROLS,
  DATE_TYPES,
  INPUT_ROLES,
  inputType,
  isDisabled,
  isEditor,
  isPassword,
  roleOf,
} from "./roles.js";
import { editorSurface, surfaceOf } from "./surfaces.js";
import { closeness, cutDistinctly, quote, tidy } from "./text.js";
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
import { offeredOptions, valueOf } from "./values.js";

const FIELD_SELECTOR =
  "input:not([type=hidden]), textarea, select, [contenteditable]:not([contenteditable=false]), [role=slider], [role=textbox]";

/** The field that a target stands for: itself, its label's, its editor's, or the only one inside it. @param {HTMLElement} element @returns {any} */
function fieldOf(element, selector = FIELD_SELECTOR) {
  if (selector === FIELD_SELECTOR && document.designMode === "on") return document.body;
  if (element.matches(selector) && !(element.role === "textbox" && element.querySelector("input, textarea")))
    return element;
  const control =
    /** @type {HTMLLabelElement} */ (element).control ??
    (element.isContentEditable ? nearest(element, isEditor) : null);
  if (control) return control;
  // A label that is tied to nothing still names what follows it.
  if (element.localName === "label" && element.nextElementSibling && !element.querySelector(selector))
    return fieldOf(/** @type {HTMLElement} */ (element.nextElementSibling), selector);
  const inside = selectDeep(selector, shadowOf(element) ?? element).filter(
    (each) =>
      inputType(each) === "file" ||
      (isShown(each) && !isWithheld(each) && !(each.tabIndex < 0 && each.hasAttribute("readonly"))),
  );
  if (inside.length === 1) return inside[0];
  // The target may be some text on an editor's surface.
  const editor =
    selector === FIELD_SELECTOR &&
    !inside.length &&
    selectDeep("textarea, [role=textbox]").find((each) => editorSurface(each)?.contains(element));
  return editor || element;
}

/** Whether an unseen field feeds a terminal, where text cannot be selected or replaced. @param {HTMLElement} field */
const isTerminal = (field) =>
  field.ariaMultiLine === "false" ||
  /terminal|console|shell/i.test(`${nameOf(field)} ${field.ariaRoleDescription}`);

/** One of the kinds in Field.java. @param {any} element */
function kindOf(element) {
  const type = inputType(element);
  if (element.localName === "select") return "select";
  if (type === "range" || roleOf(element) === "slider") return "slider";
  if (editorSurface(element)) return isTerminal(element) ? "terminal" : "code";
  if (element.editContext) return "code";
  if (element.isContentEditable) return isCode(element) ? "code" : "rich";
  if (element.localName === "textarea") return "lines";
  if (DATE_TYPES.has(type)) return "date";
  if (type === "file" || type === "color") return type;
  if (type) return /^(button|checkbox|radio)$/.test(INPUT_ROLES[type] ?? "") ? "other" : "text";
  const role = roleOf(element);
  return role === "textbox"
    ? "rich"
    : !CONTROLS.has(role) && element === focusedElement()
      ? "terminal"
      : "other";
}

/** @param {HTMLElement} element */
export function announceChange(element) {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/** The focused element's ref; null where the focus is nowhere, or inside a child frame. */
operations.focused = () => {
  const element = focusedElement();
  return element &&
    (element !== document.body || (isEditor(element) && document.hasFocus())) &&
    roleOf(element) !== "iframe"
    ? quietRef(element)
    : null;
};

/** What kind of field a target is, or why it takes no input. */
operations.field = (/** @type {{ref: string, files?: boolean}} */ { ref, files }) => {
  const element = files ? fieldOf(elementOf(ref), "input[type=file]") : fieldOf(elementOf(ref));
  if (isDisabled(element)) throw new Refusal("disabled", `${describe(element)} is disabled.`);
  follow(quietRef(element), element);
  return {
    element: summaryOf(element, quietRef),
    kind: kindOf(element),
    type: inputType(element),
    maxLength: element.maxLength ?? -1,
    drawnByWidget: surfaceOf(element) !== element,
    open: element.ariaExpanded === "true" && element === focusedElement(),
    folder: !!element.webkitdirectory || element.hasAttribute("webkitdirectory"),
    secret: isPassword(element),
    host: location.host,
    readOnly: !!element.readOnly || element.ariaReadOnly === "true",
    multiple: !!element.multiple,
  };
};

/** Focuses a field, with its text selected or the caret at its end. */
operations.enter = (/** @type {{ref: string, append: boolean}} */ { ref, append }) => {
  const element = /** @type {any} */ (requiredField(ref));
  focus();
  element.focus({ preventScroll: true });
  if (!holds(element, focusedElement()))
    throw new Refusal(
      "no_focus",
      `${describe(element)} does not take the focus; the page moves it elsewhere.`,
    );
  trail = [element];
  if (!/^(text|lines|rich|code)$/.test(kindOf(element)) || editorSurface(element)) return;
  if (element.isContentEditable) getSelection()?.selectAllChildren(element);
  else element.select?.();
  if (append) getSelection()?.modify("move", "forward", "documentboundary");
};

/** The fields that the focus has passed through while one text was typed. @type {any[]} */
let trail = [];

/** Where the focus is after a key: "same", "next" for another box of the same group, or "away". */
operations.followFocus = (/** @type {{ref: string}} */ { ref }) => {
  if (trail.length === 1) trail = [presentField(ref) ?? trail[0]];
  const [last, now] = [trail.at(-1), /** @type {any} */ (focusedElement())];
  if (holds(last, now)) return "same";
  const short = (/** @type {any} */ box) => box.maxLength > 0 && box.maxLength <= 6;
  const alike =
    now?.localName === "input" &&
    ((short(last) && short(now)) ||
      (last.value?.length <= 1 &&
        now.className === last.className &&
        now.offsetWidth === last.offsetWidth &&
        now.offsetWidth < 100));
  if (!alike || trail.includes(now)) return "away";
  trail.push(now);
  now.select();
  return "next";
};

/** Enters a long text in one step. An editing command takes quadratic time in its number of lines. */
operations.insertLong = (/** @type {{ref: string, text: string}} */ { ref, text }) => {
  const element = /** @type {any} */ (requiredField(ref));
  if (element.isContentEditable) {
    const lines = text
      .split("\n")
      .map((line) => `<div>${line.replace(/[&<]/g, (mark) => `&#${mark.charCodeAt(0)};`) || "<br>"}</div>`);
    document.execCommand("insertHTML", false, lines.join(""));
    return;
  }
  const details = { inputType: "insertFromPaste", data: text, bubbles: true, composed: true };
  if (!element.dispatchEvent(new InputEvent("beforeinput", { ...details, cancelable: true }))) return;
  const whole = element.value.slice(0, element.selectionStart ?? 0) + text;
  apply(
    /** @type {Function} */ (getOwnPropertyDescriptor(Object.getPrototypeOf(element), "value")?.set),
    element,
    [element.maxLength < 0 ? whole : whole.slice(0, element.maxLength)],
  );
  element.dispatchEvent(new InputEvent("input", details));
  element.dispatchEvent(new Event("change", { bubbles: true }));
};

/** The selected text as an editor would copy it, which includes the lines that it has not drawn. */
operations.copySelection = (/** @type {{ref: string}} */ { ref }) => {
  const clipboardData = new DataTransfer();
  requiredField(ref).dispatchEvent(
    new ClipboardEvent("copy", { clipboardData, bubbles: true, cancelable: true, composed: true }),
  );
  return clipboardData.getData("text/plain");
};

/** What a field holds; null once it is gone. `group` joins the boxes that the text was spread over. */
operations.contents = (/** @type {{ref: string}} */ { ref }) => {
  const element = /** @type {any} */ (presentField(ref));
  if (!element) return null;
  return {
    replaced: element !== lookUp(ref),
    invalid: element.ariaInvalid === "true",
    value:
      valueOf(
        element,
        element.localName === "input" && inputType(element) !== "file" ? "textbox" : roleOf(element),
      ) ?? tidy(visibleText(element)),
    group: trail[0] === element && trail.length > 1 ? trail.map((box) => box.value).join("") : "",
  };
};

/** What a removed field held when it went; null in another document. */
operations.lastContents = (/** @type {{ref: string}} */ { ref }) => {
  const element = lastField(ref);
  return (
    element && {
      replaced: false,
      invalid: false,
      value: lastTextOf(element),
      group: trail[0] === element && trail.length > 1 ? trail.map(lastTextOf).join("") : "",
    }
  );
};

/** Sets a value past any framework's own setter, and says so as the engine would. */
operations.setValue = (/** @type {{ref: string, value: string}} */ { ref, value }) => {
  const element = requiredField(ref);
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
  return !requiredField(ref).dispatchEvent(
    new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true }),
  );
};

/** The options of a native list that some texts name. @param {HTMLSelectElement} list @param {string[]} options */
function optionsNamed(list, options) {
  if (options.length > 1 && !list.multiple)
    throw new Refusal("bad_target", `${describe(list)} takes one option.`);
  const all = offeredOptions(list);
  /** @param {HTMLOptionElement[]} some */
  const labels = (some) =>
    cutDistinctly(
      some.slice(0, 40).map((option) => option.label),
      60,
    )
      .map((label) => quote(label))
      .join(", ");
  return options.map((wanted) => {
    /** @type {((option: HTMLOptionElement) => boolean)[]} */
    const tests = [
      (o) => closeness(o.label, wanted) === 0,
      (o) => o.value === wanted,
      (o) => closeness(o.label, wanted) === 1,
      (o) => closeness(o.label, wanted) === 2,
      (o) => closeness(o.label, wanted) === 3,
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
}

operations.optionLabels = (/** @type {{ref: string, options: string[]}} */ { ref, options }) => ({
  labels: optionsNamed(/** @type {HTMLSelectElement} */ (elementOf(ref)), options).map(
    (option) => option.label,
  ),
});

/** Picks options of a native list, and returns their labels as the list should now show them. */
operations.choose = (/** @type {{ref: string, options: string[]}} */ { ref, options }) => {
  const list = /** @type {HTMLSelectElement} */ (elementOf(ref));
  const [all, chosen] = [[...list.options], optionsNamed(list, options)];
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
  const input = /** @type {HTMLInputElement} */ (elementOf(ref));

  input.click();
  return true;
};
