// The lists, calendars and palettes of form controls. A headless Chromium opens its own where no picture shows
// them, and they keep the keys, so the window shows them instead.
import { emit, listen, operations } from "../driver/bridge.js";
import { announceChange } from "../driver/fields.js";
import { apply, styleOf, wrap } from "../driver/native.js";
import { focusedElement } from "../driver/tree.js";
import { offeredOptions } from "../driver/values.js";

/** @typedef {{label: string, value: string, group?: string, disabled?: boolean}} Option */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/** The control whose picker is open, and what takes the person's answer. @type {{control: Control, take: (answer: string) => void} | null} */
let open = null;

export const controlWithPicker = () => open?.control;

/** @param {Control} control @param {string} value */
function setValue(control, value) {
  if (control.value === value) return;
  // Past any setter of a framework's, so that it sees a change.
  Reflect.set(HTMLInputElement.prototype, "value", value, control);
  announceChange(control);
}

/** @param {Control} control @param {string} kind @param {object} data @param {(answer: string) => void} take */
function show(control, kind, data, take = (answer) => setValue(control, answer)) {
  open = { control, take };
  emit(kind, data);
}

/** @param {Control} control @param {Option[]} options @param {number} selected @param {(index: number) => void} take */
function showList(control, options, selected, take = (index) => setValue(control, options[index].value)) {
  const shown = options.map(({ label, group = "", disabled = false }) => ({ label, group, disabled }));
  show(
    control,
    "list",
    { options: shown, selected, suggests: "list" in control && !!control.list },
    (index) => take(+index),
  );
}

/** @param {HTMLSelectElement} list */
function showOptions(list) {
  const elements = offeredOptions(list);
  const options = elements.map((option) => ({
    label: option.label,
    value: option.value,
    group: option.closest("optgroup")?.label,
    disabled: option.matches(":disabled"),
  }));
  showList(
    list,
    options,
    elements.findIndex((option) => option.selected),
    (index) => {
      if (elements[index].selected) return;
      elements[index].selected = true;
      announceChange(list);
    },
  );
}

/** @param {HTMLInputElement} input */
const suggestionsOf = (input) =>
  [...(input.list?.options ?? [])]
    .filter((option) => `${option.value} ${option.label}`.toLowerCase().includes(input.value.toLowerCase()))
    .map(({ value, label }) => ({ value, label: label && label !== value ? `${value}  ${label}` : value }));

/** Offers the values around a field's own, a step apart. @param {HTMLInputElement} input @param {number} count @param {(step: number) => Date} at @param {Intl.DateTimeFormatOptions} format */
function showSteps(input, count, at, format) {
  const scratch = Object.assign(document.createElement("input"), {
    type: input.type,
    min: input.min,
    max: input.max,
  });
  const options = Array.from({ length: count }, (_, step) => {
    scratch.valueAsDate = at(step);
    const label = at(step).toLocaleString(undefined, { ...format, timeZone: "UTC" });
    return {
      value: scratch.value,
      label,
      disabled: scratch.validity.rangeOverflow || scratch.validity.rangeUnderflow,
    };
  });
  const next = options.findIndex((option) => option.value >= input.value);
  showList(input, options, input.value ? next : count / 2);
}

/** What opens a control's picker; null where it has none of ours. @param {unknown} control */
function pickerOf(control) {
  if (control instanceof HTMLSelectElement) {
    const drawsItsOwn = control.multiple || control.size > 1 || styleOf(control).appearance === "base-select";
    return drawsItsOwn || control.disabled ? null : () => showOptions(control);
  }
  if (!(control instanceof HTMLInputElement) || control.readOnly || control.disabled) return null;
  const { type, value, min, max } = control;
  if (type === "color") return () => show(control, "palette", { colour: value });
  if (type === "time")
    return () => showSteps(control, 96, (step) => new Date(step * 900_000), { timeStyle: "short" });
  if (type === "month") {
    const from = control.valueAsDate ?? new Date();
    const month = (/** @type {number} */ step) =>
      new Date(Date.UTC(from.getUTCFullYear(), from.getUTCMonth() + step - 60));
    return () => showSteps(control, 120, month, { year: "numeric", month: "long" });
  }
  if (type === "week" || type.startsWith("date")) {
    const day = type === "week" ? (control.valueAsDate?.toISOString() ?? "") : value;
    return () =>
      show(
        control,
        "calendar",
        { day: day.slice(0, 10), min: min.slice(0, 10), max: max.slice(0, 10) },
        (picked) => {
          const week = Object.assign(document.createElement("input"), {
            type: "week",
            valueAsDate: new Date(picked),
          });
          setValue(
            control,
            type === "week"
              ? week.value
              : type === "date"
                ? picked
                : `${picked}T${value.slice(11) || "00:00"}`,
          );
        },
      );
  }
  return type !== "range" && suggestionsOf(control).length
    ? () => showList(control, suggestionsOf(control), -1)
    : null;
}

listen("mousedown", (event) => {
  const list = event.composedPath()[0];
  const picker = event.isTrusted && !event.button && list instanceof HTMLSelectElement && pickerOf(list);
  if (!picker) return;
  event.preventDefault();
  list.focus();
  picker();
});

listen("click", (event) => {
  const input = event.composedPath()[0];
  const picker = input instanceof HTMLInputElement && pickerOf(input);
  if (!picker) return;
  // A date's or a time's button is at the field's end.
  const end = input.getBoundingClientRect().right - parseFloat(styleOf(input).paddingRight);
  if (input.type !== "color" && (!event.isTrusted || (!input.list && event.clientX < end - 26))) return;
  event.preventDefault();
  picker();
});

for (const { prototype } of [HTMLInputElement, HTMLSelectElement])
  wrap(prototype, "showPicker", (original, self, args) => {
    const picker = navigator.userActivation.isActive && pickerOf(self);
    return picker ? picker() : apply(original, self, args);
  });

/** Opens the focused control's picker if this key of the person's does that. Null where it does not. */
operations.openPicker = (/** @type {{key: string}} */ { key }) => {
  const control = focusedElement();
  const suggests = control instanceof HTMLInputElement && !!control.list;
  const picker = (suggests ? key !== "Space" : key !== "ArrowDown") && pickerOf(control);
  if (!picker) return null;
  picker();
  return true;
};

/** An empty answer closes the picker with no change. */
operations.picked = (/** @type {{answer: string}} */ { answer }) => {
  const take = open?.take;
  open = null;
  if (answer) take?.(answer);
};
