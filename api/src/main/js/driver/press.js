// Checks that a press reaches the element that it was aimed at. A page may move between the hit test and the press.

import { listen, operations } from "./bridge.js";
import { frameElements, reaches } from "./geometry.js";
import { now } from "./native.js";
import { describe, elementOf } from "./refs.js";
import { surfaceOf } from "./surfaces.js";
import { elementAt, shadowOf } from "./tree.js";

/** How long a frame withholds presses if the desk never lifts its guard, as when a navigation intervenes. */
const GUARD_MILLIS = 2000;

/** The press that is due. It has no element in a frame that should get none. @type {{element: HTMLElement | null, since: number, top: number, pressed: boolean, clicked: boolean, other: HTMLElement | null} | null} */
let expected = null;

/** @param {HTMLElement | null} element @param {PointerEvent} event */
function arrivesAt(element, event) {
  if (!element) return false;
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
    if (!expected.element && now() - expected.since > GUARD_MILLIS) return;
    if (!expected.pressed && !arrivesAt(expected.element, event)) expected.other = event.composedPath()[0];
    expected.pressed = true;
    expected.clicked ||= /click|contextmenu/.test(type) && arrivesAt(expected.element, event);
    if (!expected.other) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
}

/** @param {HTMLElement | null} element */
function expect(element) {
  const top = element?.getBoundingClientRect().top ?? 0;
  expected = { element, since: now(), top, pressed: false, clicked: false, other: null };
}

export function liftPressGuard() {
  expected = null;
}

/** Answers whether the element is or holds a frame, which may then rightly get the press. */
operations.expectPress = (/** @type {{ref: string}} */ { ref }) => {
  const element = surfaceOf(elementOf(ref));
  expect(element);
  return [...frameElements.values()].some((held) => reaches(element, held.deref() ?? null));
};

operations.expectNoPress = () => expect(null);

/** What went wrong with the press, or null. A press that another element would have got was withheld from the page. */
operations.missedPress = () => {
  const press = expected;
  liftPressGuard();
  if (press?.other) return { withheldFrom: describe(press.other) };
  if (!press?.pressed || press.clicked || !press.element?.isConnected) return null;
  const box = press.element.getBoundingClientRect();
  return box.height && Math.abs(box.top - press.top) > box.height / 2 ? { withheldFrom: null } : null;
};
