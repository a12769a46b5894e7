// A list of the page's own making: its popup, its options, and what it shows as chosen. All by roles and geometry.

import { operations } from "./bridge.js";
import { referencedBy } from "./names.js";
import { styleOf } from "./native.js";
import { elementOf, lookUp, refOf, quietRef } from "./refs.js";
import { presentField } from "./replaced.js";
import { inputType, isDisabled, roleOf } from "./roles.js";
import { hasSize, surfaceOf } from "./surfaces.js";
import { closeness, tidy } from "./text.js";
import {
  childrenOf,
  eachDrawn,
  focusedElement,
  holds,
  isShown,
  nearest,
  parentOf,
  visibleText,
} from "./tree.js";

const OPTION_ROLE = /^(option|menuitem|treeitem)/;

/** What was to be seen before the list was opened. @type {WeakSet<Element>} */
let seenBefore = new WeakSet();
/** @type {HTMLElement | null} */
let popup = null;
/** The part of the page that shows the list's value. @type {HTMLElement | null} */
let widget = null;

/** Visits what a person can see below an element. @param {Element} root @param {(element: HTMLElement) => boolean | void} visit */
const eachSeen = (root, visit) =>
  eachDrawn(root, (element, style) => {
    const sized = hasSize(element, 2);
    if (!sized && style.overflow !== "visible" && style.display !== "contents") return false;
    return sized && style.visibility === "visible" ? visit(element) : true;
  });

/** @param {HTMLElement} element */
const isSeen = (element) =>
  element.isConnected &&
  isShown(element) &&
  hasSize(element, 2) &&
  !nearest(element, (each) => styleOf(each).opacity === "0");

/** The largest part around a field that holds no other field, and is not much taller. @param {HTMLElement} field */
function widgetOf(field) {
  let part = surfaceOf(field);
  const tallest = Math.max(60, 2 * part.offsetHeight);
  for (
    let up = parentOf(part), levels = 0;
    up && levels < 5 && !up.matches("form, body, tr") && up.offsetHeight <= tallest;
    up = parentOf(up), levels++
  ) {
    if (
      [...up.querySelectorAll("input, select, textarea, [role=combobox]")].some(
        (other) => !holds(part, other) && other !== field && isSeen(/** @type {HTMLElement} */ (other)),
      )
    )
      break;
    part = up;
  }
  return part;
}

/** @param {HTMLElement} field */
function findPopup(field) {
  // Some pages give the role to the field that opens the list.
  if (roleOf(field) === "listbox" && !field.matches("select, input")) {
    if (!field.hasAttribute("aria-expanded")) return field;
    const options = /** @type {HTMLElement[]} */ ([...field.querySelectorAll("[role=option]")]).filter(
      isSeen,
    );
    if (options.length)
      return nearest(parentOf(options[0]), (each) => options.every((option) => holds(each, option)));
  }
  const owners = [
    field,
    surfaceOf(field),
    ...(widget?.querySelectorAll("[aria-controls], [aria-owns]") ?? []),
  ];
  for (const list of owners.flatMap((owner) => [
    ...referencedBy(owner, "aria-controls"),
    ...referencedBy(owner, "aria-owns"),
  ])) {
    // A virtual list may keep its real options for screen readers in a box of no size.
    const sized = isShown(list) ? nearest(list, (each) => hasSize(each, 8)) : null;
    if (sized && !holds(sized, field) && isSeen(sized)) return sized;
  }
  /** @type {HTMLElement[]} */
  const fresh = [];
  eachSeen(document.documentElement, (element) => {
    if (seenBefore.has(element) || holds(element, field) || holds(element, surfaceOf(field))) return true;
    if (
      isSeen(element) &&
      tidy(visibleText(element)) &&
      !element.matches("[role=alert], [role=status], [role=tooltip], [aria-live]")
    )
      fresh.push(element);
    return false;
  });
  const hasOptions = (/** @type {Element} */ each) =>
    !!each.querySelector("[role=option], [role=menuitem], [role=treeitem]");
  const floats = (/** @type {HTMLElement} */ each) =>
    !!nearest(each, (up) => !holds(up, field) && /absolute|fixed/.test(styleOf(up).position));
  const beside = [...(widget?.parentElement?.querySelectorAll("[role=listbox]") ?? [])].filter(
    (list) =>
      list.localName !== "select" &&
      isSeen(/** @type {HTMLElement} */ (list)) &&
      list.querySelectorAll("[role=option]").length > 1 &&
      !field.closest("[aria-expanded=false]"),
  );
  // A widget may redraw its chosen item, with the role of an option, as it opens.
  const most = (/** @type {HTMLElement} */ a, /** @type {HTMLElement} */ b) =>
    b.offsetHeight - a.offsetHeight;
  return (
    fresh.filter(hasOptions).sort(most)[0] ??
    fresh.find(floats) ??
    fresh.find((each) => visibleText(each).trim().includes("\n")) ??
    (beside.length === 1 ? /** @type {HTMLElement} */ (beside[0]) : null)
  );
}

/** @param {HTMLElement} root */
function optionsIn(root) {
  /** @type {HTMLElement[]} */
  const withRole = [];
  /** @type {HTMLElement[]} */
  const withText = [];
  eachSeen(root, (element) => {
    if (OPTION_ROLE.test(roleOf(element))) withRole.push(element);
    else if (childrenOf(element).some((child) => child.nodeType === 3 && child.nodeValue?.trim()))
      withText.push(element);
  });
  return withRole.length
    ? withRole
    : withText
        .map(
          (leaf) => nearest(leaf, (each) => each === root || !/^inline/.test(styleOf(each).display)) ?? leaf,
        )
        .map((each, i) => (each === root ? withText[i] : each));
}

/** @param {HTMLElement} root */
function scrollerOf(root) {
  const overflows = (/** @type {HTMLElement} */ each) =>
    each.clientHeight > 8 &&
    each.scrollHeight > each.clientHeight + 1 &&
    styleOf(each).overflowY !== "visible";
  let found = overflows(root) ? root : null;
  eachSeen(root, (each) => {
    if (overflows(each)) found ??= each;
  });
  return found ?? nearest(root, (each) => overflows(each) && !holds(each, widget));
}

/** @param {HTMLElement} option */
const labelOf = (option) =>
  tidy(visibleText(option)) || tidy(option.getAttribute("aria-label") ?? option.title);
/** @param {HTMLElement} option */
const isChosen = (option) =>
  !!nearest(
    option,
    (each) =>
      each !== popup &&
      holds(/** @type {HTMLElement} */ (popup), each) &&
      (each.ariaSelected === "true" || each.ariaChecked === "true"),
  );

/** The texts that the closed list shows. @param {any} field */
function shownBy(field) {
  const texts = field.localName === "select" ? [] : field.value && inputType(field) ? [field.value] : [];
  /** @param {HTMLElement} element */
  const gather = (element) => {
    if (
      element === popup ||
      element.matches("select, [aria-live]") ||
      (element.matches("[role=listbox]") && element !== field) ||
      (element.localName === "label" && !holds(element, field))
    )
      return false;
    texts.push(
      tidy(
        childrenOf(element)
          .map((child) => (child.nodeType === 3 ? child.nodeValue : ""))
          .join(""),
      ),
    );
    if (element instanceof HTMLInputElement && element !== field) texts.push(element.value);
    return true;
  };
  if (widget?.isConnected && gather(widget)) eachSeen(widget, gather);
  return texts.filter(Boolean);
}

operations.beginChoice = (/** @type {{ref: string}} */ { ref }) => {
  seenBefore = new WeakSet();
  eachSeen(
    document.documentElement,
    (element) => styleOf(element).opacity !== "0" && !!seenBefore.add(element),
  );
  [popup, widget] = [null, widgetOf(elementOf(ref))];
};

/** The open list's options that are drawn now, the best matches among them, and the field that filters them. */
operations.choices = (/** @type {{ref: string, wanted: string}} */ { ref, wanted }) => {
  const field = /** @type {any} */ (presentField(ref) ?? widget);
  if (!popup || !isSeen(popup) || !optionsIn(popup).length) popup = findPopup(field);
  const options = popup ? [...new Set(optionsIn(popup))] : [];
  const rank = (/** @type {HTMLElement} */ option) => {
    const ranks = [labelOf(option), ...visibleText(option).trim().split("\n", 1)]
      .map((text) => closeness(text, wanted))
      .filter((each) => each >= 0);
    return Math.min(
      9,
      ...ranks,
      ...(["data-value", "value"].some((name) => option.getAttribute(name) === wanted) ? [1] : []),
    );
  };
  const best = Math.min(9, ...options.map(rank));
  const focused = /** @type {any} */ (focusedElement());
  const filters =
    /^(text|search)$/.test(focused ? inputType(focused) : "") &&
    !focused.readOnly &&
    (focused === field || [popup, widget].some((part) => part && holds(part, focused)));
  return {
    open: !!popup,
    labels: options.map(labelOf),
    exact: best < 2,
    matches: options
      .filter((option) => best < 9 && rank(option) === best)
      .map((option) => ({
        ref: refOf(option),
        label: labelOf(option),
        disabled: isDisabled(option),
        chosen: isChosen(option),
      })),
    several:
      !!popup &&
      (popup.matches("[aria-multiselectable=true]") || !!popup.querySelector("[aria-multiselectable=true]")),
    filter: filters ? quietRef(focused) : null,
  };
};

/** WebKit gives a button no focus when it is clicked, so keys would miss its list. */
operations.focusList = (/** @type {{ref: string}} */ { ref }) => {
  const field = lookUp(ref);
  if (field && ![popup, widget].some((part) => part && holds(part, focusedElement())))
    surfaceOf(field).focus();
};

/** Scrolls the open list to its top, or on by most of its height; false where it did not move. */
operations.scrollChoices = (/** @type {{top: boolean}} */ { top }) => {
  const scroller = popup && scrollerOf(popup);
  if (!scroller) return false;
  const before = scroller.scrollTop;
  scroller.scrollTo({ top: top ? 0 : before + scroller.clientHeight * 0.9, behavior: "instant" });
  scroller.dispatchEvent(new Event("scroll"));
  return scroller.scrollTop !== before;
};

/** What the list shows after a pick; null once the page has removed it. */
operations.chosen = (/** @type {{ref: string, label: string}} */ { ref, label }) => {
  const field = /** @type {any} */ (presentField(ref) ?? lookUp(ref));
  if (field?.isConnected && !widget?.isConnected) widget = widgetOf(field);
  if (!widget?.isConnected) return null;
  const open =
    !!popup && popup !== field && isSeen(popup) && field?.getAttribute("aria-expanded") !== "false";
  const marked =
    !!popup &&
    isSeen(popup) &&
    optionsIn(popup).some((option) => labelOf(option) === label && isChosen(option));
  const held =
    field?.localName === "select" ? [...field.selectedOptions].map((option) => option.label) : null;
  const shown = held ?? shownBy(field ?? widget);
  // An option may say more than its chip does, and a chip may add a mark.
  const same = (/** @type {string} */ text) =>
    [0, 1].includes(
      closeness(text.replace(/^[^\p{L}\p{N}]+|\s*[×✕▾▼]$/gu, ""), label.replace(/^[^\p{L}\p{N}]+/u, "")),
    );
  const firstLines = popup && firstLineOf.get(label);
  return {
    open,
    marked,
    shown,
    shows: shown.some((text) => same(text) || text === firstLines || text.split(/,\s*|:\s+/).some(same)),
  };
};

/** The first line of each option that was clicked, which is often all that the closed list shows. @type {Map<string, string>} */
const firstLineOf = new Map();

operations.noteOption = (/** @type {{ref: string}} */ { ref }) => {
  firstLineOf.clear();
  firstLineOf.set(labelOf(elementOf(ref)), tidy(visibleText(elementOf(ref)).trim().split("\n")[0]));
};
