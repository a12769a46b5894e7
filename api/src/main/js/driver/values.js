// What a control holds.

import { styleOf } from "./native.js";
import { inputType } from "./roles.js";
import { drawnLines, editorSurface } from "./surfaces.js";
import { visibleText } from "./tree.js";

/** Whether an editable region holds code, whose lines and indentation matter. @param {HTMLElement} element */
export function isCode(element) {
  const style = styleOf(element);
  return (
    style.whiteSpace === "pre" ||
    (style.whiteSpace !== "normal" && /mono|courier|consolas|menlo/i.test(style.fontFamily))
  );
}

/** The text that an editor shows. One that draws only the lines in view gives those. @param {HTMLElement} element */
export function editorText(element) {
  const lines = [...element.childNodes];
  return element.isContentEditable && isCode(element) && lines.every((line) => line.nodeName === "DIV")
    ? lines
        .map((line) => visibleText(line).replace(/\n/g, ""))
        .join("\n")
        .trimEnd()
    : visibleText(element).replace(/\n+/g, "\n").trim();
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
