// What an element is: its role, and whether it takes clicks or text.

import { handles, listenedFor } from "./listeners.js";
import { styleOf } from "./native.js";
import { setOf } from "./text.js";
import { frameIds, nearest, parentOf, shadowOf } from "./tree.js";

export const CONTROLS = setOf(
  "button link textbox searchbox checkbox radio switch combobox listbox option slider spinbutton tab menuitem menuitemcheckbox menuitemradio treeitem",
);
export const CONTAINERS = setOf(
  "alert alertdialog application article banner complementary contentinfo dialog feed figure form grid group list listitem log main menu menubar navigation radiogroup region search status table tablist tabpanel timer toolbar tooltip tree treegrid",
);
const OTHER_ROLES = setOf(
  "caption cell columnheader generic gridcell heading img meter none progressbar row rowgroup rowheader scrollbar separator",
);
export const DATE_TYPES = setOf("date time datetime-local month week");

/** @type {Record<string, string | undefined>} */
const TAG_ROLES = Object.assign(Object.create(null), {
  article: "article",
  aside: "complementary",
  button: "button",
  details: "group",
  dialog: "dialog",
  fieldset: "group",
  figure: "figure",
  h1: "heading",
  h2: "heading",
  h3: "heading",
  h4: "heading",
  h5: "heading",
  h6: "heading",
  li: "listitem",
  main: "main",
  menu: "list",
  meter: "meter",
  nav: "navigation",
  ol: "list",
  option: "option",
  output: "status",
  progress: "progressbar",
  search: "search",
  summary: "button",
  table: "table",
  td: "cell",
  textarea: "textbox",
  th: "columnheader",
  tr: "row",
  ul: "list",
  svg: "img",
  canvas: "canvas",
  video: "video",
  audio: "audio",
  iframe: "iframe",
  frame: "iframe",
});

/** @type {Record<string, string | undefined>} */
export const INPUT_ROLES = Object.assign(Object.create(null), {
  button: "button",
  submit: "button",
  reset: "button",
  image: "button",
  file: "button",
  checkbox: "checkbox",
  radio: "radio",
  range: "slider",
  number: "spinbutton",
  search: "searchbox",
  hidden: "",
});

/** An input's type as written, since WebView reports date fields as text. Empty for other elements. @param {Element} element */
export const inputType = (element) =>
  element.localName === "input" ? (element.getAttribute("type") ?? "text").toLowerCase() : "";

/** Whether the element is the outermost of an editable region. @param {HTMLElement} element */
export const isEditor = (element) =>
  document.designMode === "on"
    ? element === document.body
    : element.hasAttribute("contenteditable") &&
      element.isContentEditable &&
      !element.parentElement?.isContentEditable;

/** @param {Element} element */
const isLabelled = (element) =>
  !!(element.getAttribute("aria-label") || element.getAttribute("aria-labelledby"));

/** @param {HTMLElement} element @returns {string} */
export function roleOf(element) {
  for (const word of element.getAttribute("role")?.toLowerCase().split(/\s+/) ?? []) {
    const role = word === "presentation" ? "none" : word === "image" ? "img" : word;
    // A control stays one, whatever it claims.
    if (role === "none" && (element.tabIndex >= 0 || isLabelled(element))) break;
    if (CONTROLS.has(role) || CONTAINERS.has(role) || OTHER_ROLES.has(role)) return role;
  }
  const tag = element.localName;
  if (tag === "input")
    return INPUT_ROLES[inputType(element)] ?? (element.hasAttribute("list") ? "combobox" : "textbox");
  if (isEditor(element) || /** @type {any} */ (element).editContext) return "textbox";
  switch (tag) {
    case "a":
    case "area":
      return element.hasAttribute("href") || element.hasAttribute("xlink:href") ? "link" : "";
    case "object":
    case "embed":
      return frameIds.has(element) ? "iframe" : "";
    case "select":
      return element.hasAttribute("multiple") || Number(element.getAttribute("size")) > 1
        ? "listbox"
        : "combobox";
    case "img":
      return element.getAttribute("alt") === "" && !isLabelled(element) ? "none" : "img";
    case "header":
    case "footer":
      if (element.parentElement?.closest("article, aside, main, nav, section, dialog")) return "";
      return tag === "header" ? "banner" : "contentinfo";
    case "form":
      return isLabelled(element) ? "form" : "";
    case "section":
      return isLabelled(element) ? "region" : "";
    default:
      return TAG_ROLES[tag] ?? "";
  }
}

const PRESS_EVENTS = ["click", "dblclick", "mousedown", "pointerdown", "mouseup", "pointerup"];
export const CONTROL_SELECTOR = `a[href], button, input, select, textarea, summary, [contenteditable], ${[...CONTROLS].map((role) => `[role=${role}]`).join()}`;

/** What gives a part of a page a structure of its own, which one `clickable` line would hide. */
export const STRUCTURE_SELECTOR = `h1, h2, h3, h4, h5, h6, ul, ol, li, table, tr, nav, main, article, aside, dialog, fieldset, iframe, canvas, video, progress, meter, output, img[usemap], ${["heading", "progressbar", ...CONTAINERS].map((role) => `[role=${role}]`).join()}`;

/** Whether an element has neither content nor paint. @param {HTMLElement} element @param {CSSStyleDeclaration} style */
const isBlank = (element, style) =>
  /^(div|span)$/.test(element.localName) &&
  !element.firstElementChild &&
  !element.textContent?.trim() &&
  !shadowOf(element) &&
  !element.matches("[aria-label], [aria-labelledby], [title], [tabindex]") &&
  /^rgba\(.*, 0\)$/.test(style.backgroundColor) &&
  style.backgroundImage === "none" &&
  style.borderWidth === "0px" &&
  ["::before", "::after"].every((pseudo) => /^(none|normal)?$/.test(styleOf(element, pseudo).content));

/** Whether an element that is no control takes clicks: it is the outermost with a pointer cursor, or has a handler that is meant for itself. @param {HTMLElement} element @param {CSSStyleDeclaration} style */
export function isClickable(element, style) {
  const tag = element.localName;
  if (
    tag === "body" ||
    tag === "html" ||
    (tag === "label" && /** @type {HTMLLabelElement} */ (element).control)
  )
    return false;
  if (element.getAttribute("draggable") === "true") return true;
  const cursor = style.cursor;
  if (cursor === "pointer" || cursor === "grab" || cursor === "move") {
    const parent = parentOf(element);
    if (!parent || styleOf(parent).cursor !== cursor) return true;
  }
  const takesKeys =
    element.hasAttribute("tabindex") &&
    element.tabIndex >= 0 &&
    (element.onkeydown || listenedFor.get(element)?.has("keydown"));
  if (!takesKeys && !handles(element, PRESS_EVENTS)) return false;
  // A grid listens on every cell and column edge, and a ref for each would drown its data.
  if (/^(grid|gridcell|treegrid)$/.test(element.getAttribute("role") ?? "") || cursor.endsWith("-resize"))
    return false;
  const controls = element.querySelectorAll(CONTROL_SELECTOR).length;
  if (element.hasAttribute("onclick") || tag === "tr") return controls < 4;
  if (controls) return false;
  // A box around a part of the page listens for what is inside it, or to close a menu.
  return (
    !!element.onclick || !(isBlank(element, style) || element.querySelector(`${STRUCTURE_SELECTOR}, p ~ p`))
  );
}

/** @param {HTMLElement} element */
export const isDisabled = (element) =>
  element.matches(":disabled") || !!nearest(element, (each) => each.getAttribute("aria-disabled") === "true");

/** Fields that held a password, even after a page has switched them to show it. @type {WeakSet<Element>} */
export const passwordFields = new WeakSet();

/** @param {Element} element */
export function isPassword(element) {
  if (
    inputType(element) === "password" ||
    (element.localName === "input" &&
      /disc|circle|square/.test(styleOf(element).getPropertyValue("-webkit-text-security"))) ||
    /(current|new)-password/.test(element.getAttribute("autocomplete") ?? "")
  )
    passwordFields.add(element);
  return passwordFields.has(element);
}
