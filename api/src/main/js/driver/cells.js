// The cells of a table's or a grid's row.

import { styleOf } from "./native.js";
import { roleOf } from "./roles.js";
import { childrenInOrder, isElement, isUndrawn, isWithheld } from "./tree.js";

/** A row's cells, also where a grid groups them in wrappers. @param {HTMLElement} row @returns {HTMLElement[]} */
export const cellsOf = (row) =>
  childrenInOrder(row)
    .filter(isElement)
    .flatMap((child) =>
      /^(div|span)$/.test(child.localName) &&
      /^(none)?$/.test(roleOf(child)) &&
      (child.querySelector("[role$=cell], [role$=header]") || !child.firstChild) &&
      !isWithheld(child) &&
      !isUndrawn(child, styleOf(child))
        ? cellsOf(child)
        : [child],
    );

/** @param {string} text @param {Element} cell */
export function withSortState(text, cell) {
  const order = cell.getAttribute("aria-sort");
  return order?.endsWith("scending") && !text.includes("[sorted") ? `${text} [sorted ${order}]` : text;
}
