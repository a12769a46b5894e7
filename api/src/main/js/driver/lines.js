// The lines of text that a step brought or took away, which a flow expects again.
import { emit, listen, operations } from "./bridge.js";
import { summaryOf } from "./durable.js";
import { withBuiltIns } from "./native.js";

import { squeeze, tidy } from "./text.js";

const MOST_ELEMENTS = 4000;
const MOST_LINES = 12;
const PROMINENT =
  "h1, [role=alert], [role=status], [aria-live], output, :is([class*=message i], [class*=flash i], [class*=success i], [class*=error i], [class*=toast i], [class*=notif i])";

/** The text when the step began; null where the page is too large to read at every step. @type {string | null} */
let before = "";

const read = () =>
  document.getElementsByTagName("*").length > MOST_ELEMENTS ? null : (document.body?.innerText ?? "");

const fieldTexts = () =>
  [...document.querySelectorAll("input:not([type=password]), textarea")]
    .map((field) => /** @type {HTMLInputElement} */ (field).value)
    .join("\n");

export function markLines() {
  before = read();
}

/** The lines of one text that are nowhere in another. @param {string} text @param {string} other */
function beyond(text, other) {
  const known = new Set(other.split(/[\n\t]/));
  const fresh = [...new Set(text.split(/[\n\t]/))]
    .filter((line) => !known.has(line) && line.trim() && line.length <= 120)
    .slice(0, 300);
  const whole = fresh.length ? squeeze(other).toLowerCase() : "";
  return fresh
    .filter((line) => !whole.includes(squeeze(line).toLowerCase()))
    .map((line) => tidy(line).toWellFormed());
}

/** As Effect.Shown. Messages and headings come first. */
export function changedLines() {
  const now = read();
  if (now === null || before === null || now === before) return { prominent: [], appeared: [], gone: [] };
  const appeared = beyond(now, before);
  const notices = appeared.length
    ? [...document.querySelectorAll(PROMINENT)]
        .slice(0, 50)
        .map((each) => squeeze(each.textContent ?? "").toLowerCase())
        .filter((text) => text.length < 300)
    : [];
  const prominent = appeared.filter((line) =>
    notices.some((notice) => notice.includes(squeeze(line).toLowerCase())),
  );
  return {
    prominent: prominent.slice(0, MOST_LINES),
    appeared: appeared.filter((line) => !prominent.includes(line)).slice(0, 5 * MOST_LINES),
    // A replay looks in the fields too, where a picked suggestion lives on.
    gone: beyond(before, `${now}\n${fieldTexts()}`).slice(0, MOST_LINES),
  };
}

operations.markLines = markLines;
operations.changedLines = changedLines;

// A native list's choice comes with no click or key that would show it.
listen("change", (event) => {
  const list = event.target;
  if (list instanceof HTMLSelectElement)
    withBuiltIns(() =>
      emit("chose", {
        element: summaryOf(list, () => ""),
        labels: [...list.selectedOptions].map((option) => option.label),
      }),
    );
});
