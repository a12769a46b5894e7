// Accessible names, after the W3C's Accessible Name and Description Computation.

import { styleOf } from "./native.js";
import { inputType, isPassword, roleOf } from "./roles.js";
import { setOf, tidy, transformed } from "./text.js";
import { childrenOf, isElement, isShown, UNDRAWN } from "./tree.js";
import { valueOf } from "./values.js";

const NAMED_BY_CONTENT = setOf(
  "button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option radio row rowheader switch tab tooltip treeitem",
);

/** @typedef {{seen: Set<Node>, root: Element, referenced: boolean, hiddenToo: boolean, asWritten?: boolean}} Naming */

/** @param {HTMLElement} root @returns {Naming} */
export const namingOf = (root) => ({ seen: new Set(), root, referenced: false, hiddenToo: false });

/** @param {HTMLElement} element */
export const nameOf = (element) => tidy(textAlternative(element, namingOf(element), true));

/** An element's name in the source's spelling, before `text-transform`. @param {HTMLElement} element */
export const writtenNameOf = (element) =>
  tidy(textAlternative(element, { ...namingOf(element), asWritten: true }, true));

/** @param {Element} element @param {string} attribute @returns {HTMLElement[]} */
export function referencedBy(element, attribute) {
  const ids = element.getAttribute(attribute);
  if (!ids) return [];
  const root = /** @type {Document} */ (element.getRootNode());
  return ids
    .trim()
    .split(/\s+/)
    .flatMap((id) => root.getElementById?.(id) ?? []);
}

/** Each tree's labels by their control, for one operation. `element.labels` searches the whole document each time. @type {Map<Node, Map<Element | null, HTMLElement[]>>} */
export const labelIndex = new Map();

/** @param {Element} element @returns {HTMLElement[]} */
export function labelsOf(element) {
  const root = /** @type {Document} */ (element.getRootNode());
  if (!labelIndex.has(root))
    labelIndex.set(
      root,
      Map.groupBy(root.querySelectorAll("label"), (label) => label.control),
    );
  return labelIndex.get(root)?.get(element) ?? [];
}

/** The text that ::before or ::after adds. @param {Element} element @param {string} pseudo */
export function generatedText(element, pseudo) {
  const style = styleOf(element, pseudo);
  const content = style.content;
  if (
    !content ||
    content === "none" ||
    content === "normal" ||
    style.display === "none" ||
    style.visibility !== "visible"
  )
    return "";
  let text = "";
  let alternative = false;
  for (const [token, literal, attribute] of content.matchAll(
    /url\((?:"[^"]*"|[^)])*\)|counters?\([^)]*\)|"((?:[^"\\]|\\.)*)"|attr\(\s*([\w-]+)[^)]*\)|\//g,
  )) {
    if (token === "/") [text, alternative] = ["", true];
    else if (attribute) text += element.getAttribute(attribute) ?? "";
    else if (literal)
      text += literal.replace(
        /\\([\da-f]{1,6}) ?|\\(.)/gi,
        (_, hex, plain) => plain ?? String.fromCodePoint(parseInt(hex, 16)),
      );
  }
  // Icon fonts put their glyphs in the private use area, where they mean nothing.
  text = text.replace(/[\ue000-\uf8ff]/g, "");
  if (text) text = transformed(text, style.textTransform, element);
  return style.display === "inline" && !alternative ? text : ` ${text} `;
}

/** What a control inside another's label contributes: its value. @param {any} element @param {string} role @param {Naming} naming @returns {string | null} */
function embeddedValue(element, role, naming) {
  if (role === "textbox" || role === "searchbox")
    return isPassword(element) ? "" : (element.value ?? element.textContent);
  if (role === "combobox" || role === "listbox") {
    const chosen =
      element.localName === "select"
        ? [...element.selectedOptions]
        : [...element.querySelectorAll("[aria-selected=true]")];
    if (!chosen.length && role === "combobox") return element.value ?? element.textContent;
    return chosen.map((option) => textAlternative(option, { ...naming, hiddenToo: true }, false)).join(" ");
  }
  if (["slider", "spinbutton", "progressbar", "meter", "scrollbar"].includes(role))
    return valueOf(element, "slider");
  return role === "menu" ? "" : null;
}

/** The name that HTML or SVG itself gives. @param {any} element @param {Naming} naming @returns {string} */
function nativeName(element, naming) {
  const type = inputType(element);
  const tag = /** @type {string} */ (element.localName);
  /** @param {HTMLElement[]} sources */
  const from = (sources) =>
    sources
      .map((source) =>
        textAlternative(source, { ...naming, hiddenToo: naming.hiddenToo || !isShown(source) }, false),
      )
      .filter((text) => text.trim())
      .join(" ");
  const labelled = "labels" in element ? from(labelsOf(element)) : "";
  if (labelled.trim()) return labelled;
  if (type === "button" || type === "submit" || type === "reset")
    return element.value?.trim() || (type === "button" ? "" : type === "submit" ? "Submit" : "Reset");
  if (type === "image" || tag === "img" || tag === "area") return element.getAttribute("alt") ?? "";
  if (tag === "option" || tag === "optgroup") return element.getAttribute("label") ?? "";
  const captionTag = element.namespaceURI?.endsWith("svg")
    ? "title"
    : { fieldset: "legend", table: "caption", figure: "figcaption" }[tag];
  const caption = captionTag && [...element.children].find((child) => child.localName === captionTag);
  if (!caption) return element.getAttribute("xlink:title") ?? "";
  return captionTag === "title" ? caption.textContent : from([caption]);
}

/** @param {HTMLElement} element @param {Naming} naming @param {boolean} visible */
export function contentText(element, naming, visible) {
  let text = generatedText(element, "::before");
  const transform = naming.asWritten ? "none" : styleOf(element).textTransform;
  for (const child of [...childrenOf(element), ...referencedBy(element, "aria-owns")]) {
    if (child.nodeType === 3 && visible) text += transformed(child.nodeValue ?? "", transform, element);
    if (!isElement(child)) continue;
    const part = textAlternative(child, naming, false);
    text +=
      /^(inline|contents|none)$/.test(styleOf(child).display) && child.localName !== "br"
        ? part
        : ` ${part} `;
  }
  return text + generatedText(element, "::after");
}

/** @param {HTMLElement} element @param {Naming} naming @param {boolean} first @returns {string} */
function textAlternative(element, naming, first) {
  if (naming.seen.has(element) || UNDRAWN.has(element.localName)) return "";
  if (!first && !naming.hiddenToo) {
    const style = styleOf(element);
    if (style.display === "none" || element.getAttribute("aria-hidden") === "true") return "";
    if (style.visibility !== "visible") return contentText(element, naming, false);
  }
  const labels = naming.referenced ? [] : referencedBy(element, "aria-labelledby");
  const labelled = labels
    .map((label) =>
      textAlternative(
        label,
        { ...naming, referenced: true, hiddenToo: !isShown(label) || !!label.closest("[aria-hidden=true]") },
        false,
      ),
    )
    .join(" ");
  if (labelled.trim()) return labelled;
  naming.seen.add(element);
  const role = roleOf(element);
  const value = element === naming.root ? null : embeddedValue(element, role, naming);
  if (value !== null) return value;
  const label = element.localName === "slot" ? "" : (element.getAttribute("aria-label") ?? "");
  if (label.trim()) return label;
  const native = role === "none" ? "" : nativeName(element, naming);
  if (native.trim()) return native;
  const content = !first || NAMED_BY_CONTENT.has(role) ? contentText(element, naming, true) : "";
  if (content.trim()) return content;
  const hint =
    element.getAttribute("title")?.trim() ||
    element.getAttribute("placeholder") ||
    element.getAttribute("aria-placeholder");
  return (role !== "none" && hint) || content;
}
