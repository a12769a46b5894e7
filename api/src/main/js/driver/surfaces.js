// Widgets often hide their real control and draw their own. This finds what a person sees in its place.

import { styleOf } from "./native.js";
import { inputType } from "./roles.js";
import { isShown, nearest, parentOf } from "./tree.js";

/** @param {Element} element @param {number} least */
export function hasSize(element, least = 1) {
  const { width, height } = element.getBoundingClientRect();
  return width >= least && height >= least;
}

/** Whether it is too small to see, or cut away by itself or a wrapper. @param {HTMLElement} element */
export function isClippedAway(element) {
  const cuts = (/** @type {HTMLElement | null} */ each) => {
    const style = each && styleOf(each);
    return (
      !!each &&
      !!style &&
      (/^rect\([01]px,? [01]px/.test(style.clip) ||
        /inset\((50|100)%/.test(style.clipPath) ||
        (style.overflow !== "visible" && style.display !== "contents" && !hasSize(each, 4)))
    );
  };
  return !hasSize(element, 4) || cuts(element) || cuts(parentOf(element));
}

/** The editor or terminal that takes its keys through this unseen element; null if there is none. @param {any} element @returns {HTMLElement | null} */
export function editorSurface(element) {
  if ((element.localName !== "textarea" && !element.editContext) || element.name || element.tabIndex < 0)
    return null;
  const style = styleOf(element);
  if (!(style.opacity === "0" || Number(style.zIndex) < 0 || isClippedAway(element)) || !isShown(element))
    return null;
  const surface = nearest(parentOf(element), (each) => each.offsetWidth >= 40 && each.offsetHeight >= 14);
  return surface && surface !== document.body && !surface.matches("form, main") ? surface : null;
}

/** The widget that a page draws for a list that it hides. @param {HTMLSelectElement} list */
function listWidget(list) {
  const label = list.selectedOptions[0]?.label.trim() ?? "";
  const isWidget = (/** @type {Element | null} */ each) =>
    !!each &&
    !each.matches("label, form, body") &&
    isShown(each) &&
    hasSize(each, 8) &&
    each.querySelectorAll("select").length <= 1 &&
    (each.matches("[role=combobox], [aria-haspopup]") ||
      !!each.querySelector("[role=combobox], [aria-haspopup], input:not([type=hidden])") ||
      (!!label && !!(/** @type {HTMLElement} */ (each).innerText?.includes(label))));
  return (
    /** @type {HTMLElement | undefined} */ (
      [list.nextElementSibling, list.previousElementSibling, list.parentElement].find(isWidget)
    ) ?? null
  );
}

/** What a person points at to use a field: itself, unless something is drawn in its place. @param {HTMLElement} field @returns {HTMLElement} */
export function surfaceOf(field) {
  if (field instanceof HTMLSelectElement) {
    const unseen =
      !isShown(field) ||
      isClippedAway(field) ||
      (styleOf(field).opacity === "0" && styleOf(field).pointerEvents === "none");
    return (unseen && listWidget(field)) || field;
  }
  if (
    /^(text|search|range)$/.test(inputType(field)) &&
    isShown(field) &&
    (isClippedAway(field) || (!hasSize(field, 8) && field.role === "combobox"))
  ) {
    const around = nearest(parentOf(field), (each) => hasSize(each, 8) && !isClippedAway(each));
    return around && around.offsetHeight < 100 && around !== document.body ? around : field;
  }
  return editorSurface(field) ?? field;
}
