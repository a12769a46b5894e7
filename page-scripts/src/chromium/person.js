// What a headless Chromium cannot give the person itself: a drop-down's list.

import { emit, listen, operations } from "../driver/bridge.js";
import { announceChange } from "../driver/fields.js";
import { styleOf } from "../driver/native.js";

/** @type {HTMLSelectElement | null} */
let openList = null;

// Its own list would open where no picture shows it, and keep the keys.
listen("mousedown", (event) => {
  const list = event.composedPath()[0];
  openList = null;
  if (!event.isTrusted || event.button || !(list instanceof HTMLSelectElement)) return;
  if (list.multiple || list.size > 1 || styleOf(list).appearance === "base-select") return;
  event.preventDefault();
  list.focus();
  openList = list;
  emit("list", { options: [...list.options].map((option) => option.label), selected: list.selectedIndex });
});

operations.pickFromList = (/** @type {{index: number}} */ { index }) => {
  const list = openList;
  openList = null;
  if (!list?.options[index] || list.options[index].disabled || index === list.selectedIndex) return;
  list.selectedIndex = index;
  announceChange(list);
};
