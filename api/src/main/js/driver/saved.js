// An element as a flow names it: by what a person sees, so that a restyling leaves it the same. As SavedTarget.java.
import { stringify, styleOf } from "./native.js";
import { contextOf, identify, ITEMS } from "./refs.js";
import { CONTROLS, inputType, isEditor, roleOf } from "./roles.js";
import { hostOf } from "./shapes.js";
import { cut, foldCase, squeeze, tidy } from "./text.js";
import { isShown, isWithheld, nearest, selectDeep, topModal, visibleText } from "./tree.js";

/** @typedef {{role?: string, name?: string, text?: string, css?: string, row?: string, row_role?: string, added?: string, nth?: number, of?: number, placeholder?: boolean, widget?: string}} Saved */

/** Whether a text is a saved one, in which * stands for anything. Letter case is a matter of style. @param {string} text @param {string} saved */
export function fits(text, saved) {
  const [have, want] = [foldCase(squeeze(text)), foldCase(squeeze(saved))];
  return want.includes("*")
    ? new RegExp(`^${want.replace(/[\\^$.+?()[\]{}|]/g, "\\$&").replace(/\*+/g, ".*")}$`, "s").test(have)
    : have === want;
}

/** @param {HTMLElement} element */
const isReachable = (element) =>
  (isShown(hostOf(element)) || inputType(element) === "file") &&
  (topModal()?.contains(nearest(element, (each) => each.getRootNode() === document)) ?? true);

/** @param {string} text */
function withText(text) {
  // The cheap test first. An element's own text is all of it or, with hidden parts, holds it.
  const longest = foldCase(squeeze(text))
    .split("*")
    .sort((a, b) => b.length - a.length)[0];
  const found = selectDeep("body *").filter(
    (each) =>
      (each.textContent ?? "").length < 400 &&
      foldCase(squeeze(each.textContent ?? "")).includes(longest) &&
      fits(visibleText(each), text),
  );
  return found.filter((each) => !found.some((inner) => inner !== each && each.contains(inner)));
}

/** Every element that a saved target describes, its place among them aside. @param {Saved} saved */
export function candidatesOf({ role, name = "", text, css, row }) {
  const all =
    css !== undefined
      ? selectDeep(css)
      : text !== undefined
        ? withText(text)
        : selectDeep(
            "[role], [contenteditable], a, area, button, input, select, textarea, summary, option, canvas, h1, h2, h3, h4, h5, h6, img, body",
          );
  const found = all.filter(
    (each) =>
      (!role || roleOf(each) === role) &&
      (!row || fits(contextOf(each), row)) &&
      (!role || fits(identify(each).name, name)) &&
      isReachable(each),
  );
  const exposed = found.filter((each) => !nearest(each, isWithheld));
  return exposed.length ? exposed : found;
}

/** @param {Saved} saved */
export function bySaved(saved) {
  const found = candidatesOf(saved);
  // Earlier runs of the flow may have added the same item.
  if (saved.added) return saved.added === "first" ? found.slice(0, 1) : found.slice(-1);
  // With another number of them, the same place may hold another element.
  return saved.nth && found.length
    ? found.length === saved.of
      ? [found[saved.nth - 1]]
      : found.length > 1
        ? found
        : []
    : found;
}

const GENERATED = /\d{3}|[:«]|^_r_|(?=[a-z]*\d)[\da-f]{6}|[-_]\d+($|[-_])/i;

/** A selector from what authors name on purpose; classes are left out. @param {HTMLElement} element */
function stableSelector(element) {
  const data = element
    .getAttributeNames()
    .filter((name) => /^data-(?!v-|astro|state|react|focus|hover)/.test(name));
  for (const name of ["data-testid", "id", "name", "placeholder", "title", "aria-label", "href", ...data]) {
    const value = element.getAttribute(name);
    if (!value || value.length > 60 || GENERATED.test(value)) continue;
    const selector =
      name === "id" && /^[a-z][\w-]*$/i.test(value) ? `#${value}` : `[${name}=${stringify(value)}]`;
    if (
      /^[\w-]+$/.test(name) &&
      selectDeep(selector)
        .filter(isShown)
        .every((each) => each === element)
    )
      return selector;
  }
  return undefined;
}

/** @param {HTMLElement} element */
function widgetOf(element) {
  const role = roleOf(element);
  if (element.localName === "select") return "select";
  if (/^(file|date|time|datetime-local|month|week)$/.test(inputType(element))) return inputType(element);
  if (role === "slider" && element.localName !== "input") return "slider";
  return role === "textbox" &&
    (isEditor(element) ||
      !element.matches("input, textarea") ||
      element.offsetHeight < 5 ||
      styleOf(element).opacity === "0")
    ? "editor"
    : undefined;
}

/** @param {HTMLElement} element @param {string} name @param {string} selector its selector by structure, as a last resort @returns {Saved} */
export function savedTarget(element, name, selector) {
  const role = roleOf(element);
  const context = contextOf(element);
  const item = /** @type {HTMLElement | null | undefined} */ (element.parentElement?.closest(ITEMS));
  const place = context && item ? { row: context.replace(/…$/, "*"), row_role: roleOf(item) } : {};
  const text =
    CONTROLS.has(role) || (element.textContent ?? "").length >= 400 ? "" : tidy(visibleText(element));
  const byRole =
    (CONTROLS.has(role) || /^(heading|img)$/.test(role)) &&
    element.localName !== "summary" &&
    element.localName !== "svg";
  const shown = element.localName === "summary" ? name : text;
  /** @type {Saved} */
  const saved = byRole
    ? {
        role,
        name: cut(name, 120).replace(/…$/, "*") || undefined,
        ...place,
        placeholder: (!!name && name === element.getAttribute("placeholder")) || undefined,
        widget: widgetOf(element),
      }
    : shown && shown.length <= 80
      ? { text: shown, ...place }
      : { css: stableSelector(element) ?? selector.replace(/.* >>> /, "") };
  const twins = candidatesOf(saved);
  const at = twins.findIndex((each) => each === element || element.contains(each));
  if (twins.length === 1 && at === 0 && (saved.name || !byRole)) return saved;
  const css = stableSelector(element);
  if (css) return byRole ? { ...saved, css } : { css };
  return at < 0
    ? { css: selector.replace(/.* >>> /, "") }
    : twins.length > 1
      ? { ...saved, nth: at + 1, of: twins.length }
      : saved;
}
