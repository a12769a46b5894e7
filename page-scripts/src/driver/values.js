// What a control holds.

import { inputType } from "./roles.js";
import { visibleText } from "./tree.js";

/** The text of a rich-text or code editor. CodeMirror draws only the lines in view, so its model is asked. @param {any} element @returns {string} */
export function editorText(element) {
  const model = (element.cmTile ?? element.cmView)?.view?.state?.doc;
  return model ? String(model) : visibleText(element).replace(/\n+/g, "\n").trim();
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
  if (role !== "textbox" && role !== "searchbox" && role !== "combobox") return null;
  return element.localName === "input" || element.localName === "textarea"
    ? element.value
    : editorText(element);
}
