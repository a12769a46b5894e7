// WebView draws date and time fields as plain text. This gives them their type, values and validation.

import { listen } from "../driver/bridge.js";
import { apply, defineProperty, withBuiltIns } from "../driver/native.js";
import { inputType } from "../driver/roles.js";
import { focusedElement } from "../driver/tree.js";

/** How each is written, how that becomes a moment, and which part of an ISO moment it is. @type {Record<string, {hint: string, form: RegExp, moment: (value: string) => string, start: number, end: number} | undefined>} */
const DATE_FORMS = Object.setPrototypeOf(
  /** @satisfies {typeof DATE_FORMS} */ ({
    date: { hint: "YYYY-MM-DD", form: /^\d{4}-\d\d-\d\d$/, moment: (v) => `${v}T00:00Z`, start: 0, end: 10 },
    month: { hint: "YYYY-MM", form: /^\d{4}-\d\d$/, moment: (v) => `${v}-01T00:00Z`, start: 0, end: 7 },
    time: {
      hint: "HH:MM",
      form: /^\d\d:\d\d(:\d\d(\.\d+)?)?$/,
      moment: (v) => `1970-01-01T${v}Z`,
      start: 11,
      end: 16,
    },
    "datetime-local": {
      hint: "YYYY-MM-DDTHH:MM",
      form: /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?$/,
      moment: (v) => `${v}Z`,
      start: 0,
      end: 16,
    },
    week: { hint: "YYYY-Www", form: /^\d{4}-W(0[1-9]|[1-4]\d|5[0-3])$/, moment: mondayOf, start: 0, end: 0 },
  }),
  null,
);

/** @param {string} week */
function mondayOf(week) {
  const fourth = new Date(`${week.slice(0, 4)}-01-04T00:00Z`);
  return new Date(
    fourth.getTime() + ((Number(week.slice(6)) - 1) * 7 - ((fourth.getUTCDay() + 6) % 7)) * 864e5,
  ).toISOString();
}

/** The moment that a field's text names, or NaN. @param {Element} input @param {string} text */
function momentOf(input, text) {
  const kind = DATE_FORMS[inputType(input)];
  const time = kind?.form.test(text) ? Date.parse(kind.moment(text)) : NaN;
  // The 31st of February parses, as a day in March.
  return Number.isNaN(time) ||
    (kind?.start === 0 && new Date(time).toISOString().slice(0, kind.end) !== text.slice(0, kind.end))
    ? NaN
    : time;
}

/** @type {Record<string, any>} */
const nativeInput = Object.getOwnPropertyDescriptors(HTMLInputElement.prototype);

/** @param {HTMLInputElement} input @returns {string} */
const typedText = (input) => apply(nativeInput.value.get, input, []);

/** Fields whose invalidity is our doing, not the page's. @type {WeakSet<Element>} */
const faulted = new WeakSet();

/** @param {HTMLInputElement} input */
function validateDate(input) {
  const kind = DATE_FORMS[inputType(input)];
  if (!kind) return;
  const time = momentOf(input, typedText(input));
  let problem = typedText(input) && Number.isNaN(time) ? `Enter a value as ${kind.hint}` : "";
  if (time < momentOf(input, input.min)) problem = `Value must be ${input.min} or later`;
  if (time > momentOf(input, input.max)) problem = `Value must be ${input.max} or earlier`;
  if (problem || faulted.delete(input)) input.setCustomValidity(problem);
  if (problem) faulted.add(input);
}

const attributeOf = Element.prototype.getAttribute;

/** @param {string} name @param {(input: HTMLInputElement) => unknown} get @param {(input: HTMLInputElement, value: any) => void} [set] */
function forDates(name, get, set) {
  /** @param {object} input @returns {input is HTMLInputElement} */
  const isDate = (input) => !!DATE_FORMS[apply(attributeOf, input, ["type"]) ?? ""];
  defineProperty(HTMLInputElement.prototype, name, {
    get() {
      return isDate(this) ? get(this) : apply(nativeInput[name].get, this, []);
    },
    set(value) {
      if (set && isDate(this)) set(this, value);
      else apply(nativeInput[name].set, this, [value]);
    },
  });
}

/** @param {HTMLInputElement} input @param {any} value */
function setMoment(input, value) {
  const kind = DATE_FORMS[inputType(input)];
  input.value =
    value === null || Number.isNaN(Number(value))
      ? ""
      : new Date(Number(value)).toISOString().slice(kind?.start, kind?.end);
}

if (Object.assign(document.createElement("input"), { type: "date" }).type !== "date") {
  forDates("type", inputType);
  forDates(
    "value",
    (input) => (Number.isNaN(momentOf(input, typedText(input))) ? "" : typedText(input)),
    (input, value) => {
      // A framework writes back the empty value of a half-typed date, which must not wipe it.
      if (value || input.value || input !== focusedElement()) apply(nativeInput.value.set, input, [value]);
      validateDate(input);
    },
  );
  forDates("valueAsNumber", (input) => momentOf(input, input.value), setMoment);
  forDates(
    "valueAsDate",
    (input) => (input.value ? new Date(momentOf(input, input.value)) : null),
    setMoment,
  );
  listen("input", (event) => withBuiltIns(() => validateDate(event.composedPath()[0])));
  listen("mousedown", (event) =>
    withBuiltIns(() => {
      const input = event.composedPath()[0];
      const kind = DATE_FORMS[inputType(input)];
      if (kind && !input.placeholder) input.placeholder = kind.hint;
    }),
  );
}
