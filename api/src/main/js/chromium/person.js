// What a headless Chromium cannot give the person itself: a drop-down's list, a calendar, a menu, a cursor.

import { emit, listen, operations } from "../driver/bridge.js";
import { announceChange } from "../driver/fields.js";
import { styleOf, withBuiltIns } from "../driver/native.js";
import { nearest } from "../driver/tree.js";

/** @type {HTMLSelectElement | null} */
let openList = null;

// Its own list would open where no picture shows it, and keep the keys.
listen("mousedown", (event) => {
  const list = event.composedPath()[0];
  openList = null;
  if (!event.isTrusted || event.button || !(list instanceof HTMLSelectElement)) return;
  if (list.multiple || list.size > 1 || styleOf(list).appearance === "base-select") return;
  event.preventDefault();
  list.focus();
  openList = list;
  emit("list", { options: [...list.options].map((option) => option.label), selected: list.selectedIndex });
});

operations.pickFromList = (/** @type {{index: number}} */ { index }) => {
  const list = openList;
  openList = null;
  if (!list?.options[index] || list.options[index].disabled || index === list.selectedIndex) return;
  list.selectedIndex = index;
  announceChange(list);
};

/** @type {HTMLInputElement | null} */
let openCalendar = null;

listen("click", (event) => {
  const input = event.composedPath()[0];
  if (
    !event.isTrusted ||
    !(input instanceof HTMLInputElement) ||
    !input.type.startsWith("date") ||
    input.readOnly
  )
    return;
  // The picker's button is at the field's end.
  const end = input.getBoundingClientRect().right - parseFloat(styleOf(input).paddingRight);
  if (event.clientX < end - 26) return;
  event.preventDefault();
  openCalendar = input;
  emit("calendar", { day: input.value.slice(0, 10) });
});

operations.pickDay = (/** @type {{day: string}} */ { day }) => {
  const input = openCalendar;
  openCalendar = null;
  if (!input || !day) return;
  const value = input.type === "date" ? day : `${day}T${input.value.slice(11) || "00:00"}`;
  // Past any setter of a framework's, so that it sees a change.
  Reflect.set(HTMLInputElement.prototype, "value", value, input);
  announceChange(input);
};

listen("contextmenu", (event) => {
  const link = /** @type {HTMLAnchorElement | null} */ (
    nearest(event.composedPath()[0], (each) => each.matches("a[href]"))
  );
  // By then the page has had its say.
  queueTask(() => {
    if (event.isTrusted && !event.defaultPrevented) emit("menu", { link: String(link?.href ?? "") });
  });
});

const queueTask = window.setTimeout.bind(window);
let cursor = "default";

/** @param {MouseEvent} event */
function tellCursor(event) {
  const target = event.composedPath()[0];
  if (!event.isTrusted || !(target instanceof Element)) return;
  const given = styleOf(target).cursor.replace(/.*,\s*/, "");
  const overText =
    !nearest(target, (each) => each.matches("button, select, label, summary")) &&
    (target.matches(":read-write") ||
      [...target.childNodes].some((node) => node.nodeType === 3 && node.nodeValue?.trim()));
  const now = given !== "auto" ? given : overText ? "text" : "default";
  if (now !== cursor) emit("cursor", { name: now });
  cursor = now;
}

listen("mouseover", (event) => {
  try {
    tellCursor(event);
  } catch {
    withBuiltIns(() => tellCursor(event));
  }
});
