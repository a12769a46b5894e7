// What a control holds.

import { drawnLines, editorText } from "./editors.js";
import { styleOf } from "./native.js";
import { inputType } from "./roles.js";
import { editorSurface } from "./surfaces.js";

/** The options that a native list shows when it is opened. @param {HTMLSelectElement} list */
export function offeredOptions(list) {
  return [...list.options].filter((option) =>
    [option, option.closest("optgroup")].every((each) => !each || styleOf(each).display !== "none"),
  );
}

/** What a control holds; null if it is of a kind that holds nothing. @param {any} element @param {string} role @returns {string | null} */
export function valueOf(element, role) {
  if (element.localName === "select")
    return [...element.selectedOptions].map((option) => option.label).join(", ");
  if (inputType(element) === "file") return [...element.files].map((file) => file.name).join(", ");
  if (role === "slider" || role === "spinbutton" || role === "progressbar" || role === "meter") {
    return (
      element.getAttribute("aria-valuetext") ??
      element.getAttribute("aria-valuenow") ??
      String(element.value ?? "")
    );
  }
  // A list that shows no options of its own is the field that opens them.
  const opensList =
    role === "listbox" &&
    (element.localName === "input" ||
      element.ariaExpanded === "false" ||
      (element.ariaExpanded === "true" && !element.querySelector("[role=option]")));
  if (role !== "textbox" && role !== "searchbox" && role !== "combobox" && !opensList) return null;
  const surface = editorSurface(element);
  if (surface) return drawnLines(surface);
  const list =
    role === "combobox" &&
    [...element.querySelectorAll("[role=listbox]")].find(
      (each) => each.querySelectorAll("[role=option]").length > 1,
    );
  if (list) return editorText(element).replace(editorText(list), "").trim();
  return element.localName === "input" || element.localName === "textarea"
    ? element.value
    : editorText(element);
}
