// What keeps a person with a keyboard from using the page. Nothing is focused or pressed, since either could change it.
import { isEmpty, isPopup, scrollsByScript } from "./scene.js";
import { rulesOf, hasUnreadSheets } from "./sheets.js";

const { handles, isDisabled, isShown, keyHandlersOf, listenedFor, nearest, parentOf, roleOf, styleOf } =
  DRIVER;

const FOCUSABLE =
  "a[href], button, input, select, textarea, summary, iframe, video, audio, [tabindex], [contenteditable]";
const COMPOSITE =
  /^(menu|menubar|listbox|tree|treegrid|grid|tablist|toolbar|radiogroup|combobox|application)$/;
const FOCUS = /:focus(-visible|-within)?(?![\w-])/g;

/** @param {HTMLElement} element */
const isInUse = (element) =>
  !isDisabled(element) &&
  !isEmpty(element.getBoundingClientRect()) &&
  styleOf(element).pointerEvents !== "none" &&
  !nearest(element, (each) => each.matches("[inert], [aria-hidden=true]"));

/** Whether a widget moves through its own parts by keys, or its script may. @param {HTMLElement} element */
const isInWidget = (element) =>
  !!nearest(
    element,
    (each) =>
      COMPOSITE.test(roleOf(each)) ||
      each.isContentEditable ||
      each.hasAttribute("aria-activedescendant") ||
      (isPopup(each) && !/dialog/.test(roleOf(each))),
  ) || scrollsByScript(element);

/** Whether a label stands in for a tick box that takes no focus, and nothing near it does. @param {HTMLLabelElement} label */
function hidesItsBox(label) {
  const box = label.control;
  if (!box?.matches("[type=checkbox], [type=radio]") || isDisabled(box)) return false;
  const { display, visibility } = styleOf(box);
  return (
    (display === "none" || visibility !== "visible") &&
    !label.closest(FOCUSABLE) &&
    !label.querySelector("button, [tabindex]") &&
    ![box, label].some((each) =>
      [each.previousElementSibling, each.nextElementSibling].some((other) =>
        other?.matches("[tabindex], [role]"),
      ),
    ) &&
    !isInWidget(label)
  );
}

/** @param {HTMLElement} element */
function isUnreachable(element) {
  if (element instanceof HTMLLabelElement) return hidesItsBox(element);
  const claims = /^(button|link|checkbox|switch)$/.test(element.getAttribute("role") ?? "");
  const acts = handles(element, ["click"]);
  const text = element.textContent?.trim() ?? "";
  if (element.matches("button[tabindex^='-'], a[href][tabindex^='-']"))
    // One of several that arrow keys move between, or a helper of the field beside it, is meant so.
    return (
      text.length > 2 &&
      !isInWidget(element) &&
      ![...(parentOf(parentOf(element) ?? element) ?? element).querySelectorAll(FOCUSABLE)].some(
        (other) =>
          other !== element &&
          (other.matches("input") ||
            (other.hasAttribute("tabindex") &&
              (parentOf(other) === parentOf(element) ||
                parentOf(other)?.querySelectorAll(FOCUSABLE).length === 1)) ||
            other.getAttribute("href") === (element.getAttribute("href") ?? "?")),
      )
    );
  return (
    (claims ||
      (acts &&
        styleOf(element).cursor === "pointer" &&
        /^(div|span|a)$/.test(element.localName) &&
        text.length > 1 &&
        text.length < 40)) &&
    !nearest(
      element,
      (each) =>
        each.matches(`${FOCUSABLE}, label`) && (each === element || each.getAttribute("tabindex") !== "-1"),
    ) &&
    !element.querySelector(FOCUSABLE) &&
    !element.shadowRoot &&
    ![...(parentOf(element)?.children ?? [])].some((each) => each.matches("input")) &&
    !isInWidget(element)
  );
}

/** @param {Element} element @param {string} selector */
function matches(element, selector) {
  try {
    return element.matches(selector);
  } catch {
    return false;
  }
}

/** @param {CSSStyleDeclaration} style */
const dropsOutline = (style) =>
  /^(none|hidden)$/.test(style.outlineStyle) || /^0(px)?$/.test(style.outlineWidth);

/** Whether a rule takes the browser's ring away, and no rule or script could draw another. @param {HTMLElement} element */
function hidesFocus(element) {
  if (
    !element.matches("a[href], button, [role=button][tabindex='0']") ||
    element.tabIndex < 0 ||
    hasUnreadSheets()
  )
    return false;
  let dropped = dropsOutline(element.style);
  for (const { rule, selector } of rulesOf(/** @type {Document} */ (element.getRootNode()))) {
    const onFocus = /focus/i.test(selector);
    if (!onFocus && !dropsOutline(rule.style)) continue;
    // A script may mark the focus by a class or an attribute, or a ring may be drawn only for keys.
    const unfocused = selector
      .replace(/:not\(:focus-visible\)/g, ":not(*)")
      .replace(FOCUS, ":is(*)")
      .replace(/::[\w-]+|:(before|after)/g, "");
    const draws = [...rule.style].some((name) => !name.startsWith("outline")) || !dropsOutline(rule.style);
    if (
      onFocus &&
      draws &&
      (/focus/i.test(unfocused) ||
        nearest(element, (each) => matches(each, unfocused)) ||
        [...element.querySelectorAll("*")].some((each) => matches(each, unfocused)))
    )
      return false;
    dropped ||=
      dropsOutline(rule.style) && !/::|:(hover|active)/.test(selector) && matches(element, unfocused);
  }
  return (
    dropped &&
    !["focus", "focusin"].some((type) => listenedFor.get(element)?.has(type)) &&
    !element.onfocus &&
    !Object.entries(element).some(([key, props]) => key.startsWith("__reactProps$") && props?.onFocus)
  );
}

/** Whether its handler swallows Tab, with no way on in it. An editor and a dialog keep Tab on purpose. @param {HTMLElement} element */
function traps(element) {
  if (/^\s*this\.focus\(\)/.test(element.getAttribute("onblur") ?? "")) return true;
  return (
    keyHandlersOf(element).some((handler) => {
      const code = Function.prototype.toString.call(handler);
      return (
        code.length < 300 &&
        /===? ?(["']Tab["']|9\b)\)[\s{]*[\w.]+preventDefault\(\)|===? ?["']Tab["'] ?&& ?[\w.]+preventDefault\(\)/.test(
          code,
        ) &&
        !/Esc|27|shift|blur/i.test(code) &&
        (code.match(/\w\(/g) ?? []).length <= 3
      );
    }) &&
    !!(element.matches(FOCUSABLE) || element.querySelector(FOCUSABLE)) &&
    !nearest(element, (each) => each.isContentEditable || /dialog$|^menu$/.test(roleOf(each)))
  );
}

/** @param {import("./scene.js").Scene} scene @returns {import("./layout.js").Search} */
export function* keyboard({ elements }) {
  const ringless = [];
  let tested = 0;
  for (const element of elements) {
    yield;
    if (isUnreachable(element) && isInUse(element))
      yield { element, text: "can be clicked, but Tab never reaches it", suspects: [] };
    else if (traps(element) && isShown(element))
      yield { element, text: "traps the focus: Tab cannot leave it", suspects: [] };
    else if (
      element.matches("a[href], button, [role=button]") &&
      tested++ < 200 &&
      isInUse(element) &&
      hidesFocus(element)
    )
      ringless.push(element);
  }
  // One rule takes the ring from all of them.
  if (ringless.length)
    yield {
      element: ringless[0],
      text: `shows no sign of the focus${ringless.length > 1 ? `, like ${ringless.length - 1} more` : ""}`,
      suspects: [[ringless[0], "outline-style"]],
    };
}
