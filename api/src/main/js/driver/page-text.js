// The page's text, for waits and for a flow's expectations.

import { operations } from "./bridge.js";
import { imageAreas } from "./shapes.js";
import { generatedText, nameOf } from "./names.js";
import { isTop, styleOf } from "./native.js";
import { complaintOf } from "./refs.js";
import { CONTAINERS, CONTROLS, inputType, isPassword, roleOf } from "./roles.js";
import { isLegible, isUsable } from "./sight.js";
import { transformed, withoutMarks } from "./text.js";
import { childrenOf, isElement, isUndrawn, isWithheld } from "./tree.js";
import { valueOf } from "./values.js";

/** The elements whose name may come from elsewhere than their text. */
const NAMED =
  "[aria-label], [aria-labelledby], [title], [alt], input, textarea, select, svg, :has(> [alt], > [aria-label], > svg)";
const FIGURES = /^(heading|img|iframe|canvas|video|audio|progressbar|meter)$/;

/** @param {string} text */
const collapsed = (text) => text.replace(/\s+/g, (gap) => (gap.includes("\n") ? "\n" : " "));

/** @param {Element} field */
const showsValue = (field) => !isPassword(field) && !/checkbox|radio|hidden/.test(inputType(field));

const textRoot = () => (isTop || window.innerWidth ? (document.body ?? document.documentElement) : null);

/** What the outline prints of an element beyond its text: its name, its value and its complaint. @param {HTMLElement} element */
function wordsOf(element) {
  const role = roleOf(element);
  if (!CONTROLS.has(role) && !CONTAINERS.has(role) && !FIGURES.test(role)) return [];
  const value =
    /slider|spinbutton|progressbar|meter/.test(role) || inputType(element) === "file"
      ? valueOf(element, role)
      : "";
  return [nameOf(element), value, complaintOf(element), ...imageAreas(element).map(nameOf)].filter(Boolean);
}

/** What a person can see or scroll to, as PageText.Spellings. */
operations.text = () => {
  let [written, drawn, values, names] = ["", "", "", ""];
  const root = textRoot();
  /** The elements and texts that are still to come, the last first. @type {(HTMLElement | {text: string, drawn: string})[]} */
  const left = root ? [root] : [];
  /** The controls that are usable though transparent, and what is inside them. @type {Set<Node>} */
  const inControl = new Set();
  for (let next; (next = left.pop());) {
    if (!("nodeType" in next)) {
      written += next.text;
      drawn += next.drawn;
      continue;
    }
    const element = next;
    const style = styleOf(element);
    if (isUndrawn(element, style)) continue;
    const tag = element.localName;
    const legible = isLegible(element, style);
    const seen =
      legible || ((inControl.has(element) || CONTROLS.has(roleOf(element))) && isUsable(element, style));
    if (seen && (element.matches(NAMED) || element.hasAttribute("aria-valuenow")) && !isWithheld(element))
      names += `${wordsOf(element).join("\n")}\n`;
    if (tag === "input" || tag === "textarea") {
      if (seen && showsValue(element)) values += `\n${/** @type {HTMLInputElement} */ (element).value}`;
      continue;
    }
    if (tag === "iframe") continue;
    const display = style.display;
    const inline = tag !== "br" && (display.startsWith("inline") || display === "contents");
    // A button's border parts its words from their neighbours.
    const gap = inline ? (tag === "button" ? " " : "") : "\n";
    written += gap;
    drawn += gap + (seen ? generatedText(element, "::before") : "");
    left.push({ text: gap, drawn: (seen ? generatedText(element, "::after") : "") + gap });
    for (const child of childrenOf(element).reverse()) {
      if (isElement(child)) {
        left.push(child);
        if (seen && !legible) inControl.add(child);
      } else if (child.nodeType === 3 && seen) {
        const text = child.nodeValue ?? "";
        left.push({ text, drawn: transformed(text, style.textTransform, element) });
      }
    }
  }
  [written, drawn] = [collapsed(written), withoutMarks(collapsed(drawn))];
  return { written: written + values, drawn: drawn === written ? "" : drawn, names };
};
