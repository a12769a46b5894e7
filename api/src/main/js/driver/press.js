// Checks that a press reaches the element that it was aimed at. A page may move between the hit test and the press.

import { listen, operations } from "./bridge.js";
import { reaches } from "./geometry.js";
import { describe, elementOf } from "./refs.js";
import { surfaceOf } from "./surfaces.js";
import { elementAt, shadowOf } from "./tree.js";

/** @type {{element: HTMLElement, top: number, pressed: boolean, clicked: boolean, other: HTMLElement | null} | null} */
let expected = null;

/** @param {HTMLElement} element @param {PointerEvent} event */
function arrivesAt(element, event) {
  const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
  return (
    reaches(element, target) ||
    (!!shadowOf(target) && reaches(element, elementAt(event.clientX, event.clientY)))
  );
}

for (const type of [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "auxclick",
  "dblclick",
  "contextmenu",
]) {
  listen(type, (event) => {
    if (!expected || !event.isTrusted) return;
    if (!expected.pressed && !arrivesAt(expected.element, event)) expected.other = event.composedPath()[0];
    expected.pressed = true;
    expected.clicked ||= /click|contextmenu/.test(type) && arrivesAt(expected.element, event);
    if (!expected.other) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
}

operations.expectPress = (/** @type {{ref: string}} */ { ref }) => {
  const element = surfaceOf(elementOf(ref));
  expected = {
    element,
    top: element.getBoundingClientRect().top,
    pressed: false,
    clicked: false,
    other: null,
  };
};

/** What went wrong with the press, or null. A press that another element would have got was withheld from the page. */
operations.missedPress = () => {
  const press = expected;
  expected = null;
  if (press?.other) return { withheldFrom: describe(press.other) };
  if (!press?.pressed || press.clicked || !press.element.isConnected) return null;
  const box = press.element.getBoundingClientRect();
  return box.height && Math.abs(box.top - press.top) > box.height / 2 ? { withheldFrom: null } : null;
};
