// What the outline can add where a page says too little: a nameless button's purpose, and a virtual list's length.

import { styleOf } from "./native.js";
import { setOf } from "./text.js";

const NOISE = setOf(
  "btn button icon icons svg fa fas far fab solid regular outline outlined filled small large primary secondary default root wrapper inner container link img image png gif webp flex inline block center items justify text size none active only type variant color disabled item",
);

/** The words in a control's id and in its icon's names. @param {Element} element */
export function purposeHint(element) {
  const icons = [...element.querySelectorAll("i, svg, use, img, span")].slice(0, 4);
  const names = [
    element.id,
    element.getAttribute("data-testid"),
    ...icons.flatMap((icon) =>
      ["aria-label", "data-icon", "data-testid", "href", "xlink:href", "src", "class"].map((name) =>
        icon.getAttribute(name)?.replace(/^data:.*|.*[/#]|\.\w+$/g, ""),
      ),
    ),
    element.getAttribute("class"),
  ];
  // The last part of a name is its own; what comes before is its kit's prefix.
  const words = names.flatMap((name) =>
    (name ?? "").split(/\s+/).flatMap((token) =>
      /\d|[:[]/.test(token)
        ? []
        : token
            .split(/[-_]+|(?<=[a-z])(?=[A-Z])/)
            .map((word) => word.toLowerCase())
            .filter((word) => word.length > 2 && !NOISE.has(word))
            .slice(-2),
    ),
  );
  return words.length ? ` [hint: ${[...new Set(words)].slice(0, 3).join(" ")}]` : "";
}

/** How many rows or items there are in all, if the page draws only some. @param {HTMLElement} element */
export function totalHint(element) {
  const declared = Number(element.getAttribute("aria-rowcount"));
  const drawn = declared > 0 ? element.querySelectorAll("tr, [role=row]").length : 0;
  if (declared > drawn) return ` [${declared} rows in all, ${drawn} drawn; scroll for the others]`;
  const items = element.matches("[role=listbox], [role=list], [role=feed], ul, ol")
    ? element.querySelectorAll("[aria-setsize]")
    : [];
  const size = Number(items[0]?.getAttribute("aria-setsize"));
  return size > items.length ? ` [${size} items in all, ${items.length} drawn; scroll for the others]` : "";
}

/** The estimated length of a list that declares none, from the room that it keeps for its rows; else 0. @param {HTMLElement} parent */
export function estimatedRows(parent) {
  const row = /** @type {HTMLElement} */ (parent.lastElementChild);
  if (
    parent.childElementCount < 4 ||
    styleOf(row).position !== "absolute" ||
    row.offsetHeight < 8 ||
    row.offsetWidth < parent.clientWidth / 2
  )
    return 0;
  const rows = Math.round(parent.offsetHeight / row.offsetHeight);
  return rows > 2 * parent.childElementCount &&
    row.offsetHeight === /** @type {HTMLElement} */ (row.previousElementSibling).offsetHeight &&
    !parent.closest("[aria-rowcount]") &&
    !row.hasAttribute("aria-setsize")
    ? rows
    : 0;
}
