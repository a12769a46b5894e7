// Checks that a press reaches the element that it was aimed at, and that the click follows.
// A page may move between the hit test and the press, and between the press and the release.

import { listen, operations } from "./bridge.js";
import { coverOf, frameElements, reaches } from "./geometry.js";
import { handles } from "./listeners.js";
import { addListener, apply, now, withBuiltIns } from "./native.js";
import { describe, elementOf } from "./refs.js";
import { isDisabled, roleOf } from "./roles.js";
import { boundsOf, hostOf } from "./shapes.js";
import { surfaceOf } from "./surfaces.js";
import { elementAt, holds, isShown, nearest, shadowOf } from "./tree.js";

/** How long a frame withholds presses if the desk never lifts its guard, as when a navigation intervenes. */
const GUARD_MILLIS = 2000;

const PRESS_AND_RELEASE = ["pointerdown", "mousedown", "pointerup", "mouseup"];

/** What the browser itself activates, and only at a click. */
const ACTIVATED =
  "a[href], area[href], summary, label, [type=checkbox], [type=radio], [type=submit], [type=reset], [type=file], form button:not([type]), [popovertarget], [commandfor]";

/**
 * The press that is due. It has no element in a frame that should get none.
 * @typedef {object} Press
 * @property {HTMLElement | null} element
 * @property {number} since
 * @property {boolean} primary whether it is the left button's
 * @property {boolean} double
 * @property {boolean} audible whether this document's listeners would hear it
 * @property {string} state the element's states before it
 * @property {{x: number, y: number} | null} at where it arrived
 * @property {HTMLElement | null} listener the innermost element under it with a pointer handler
 * @property {boolean} needsClick whether that or the browser waits for a click
 * @property {Set<string>} arrived the events that the element got
 * @property {HTMLElement | null} clicked what got the click
 * @property {HTMLElement | null} other what would have got the press instead
 */

/** @type {Press | null} */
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

/** Notes the first event of a press, while the page is still as it was. @param {Press} press @param {PointerEvent} event */
function begin(press, event) {
  const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
  press.at = { x: event.clientX, y: event.clientY };
  if (!arrivesAt(press.element, event)) press.other = target;
  const listener = nearest(
    target,
    (each) => each.matches(ACTIVATED) || handles(each, ["click", ...PRESS_AND_RELEASE]),
  );
  press.listener = listener;
  press.needsClick = listener
    ? listener.matches(ACTIVATED) || handles(listener, ["click"])
    : !!nearest(target, (each) => roleOf(each) === "button");
  press.double &&= !!nearest(
    target,
    (each) => holds(/** @type {HTMLElement} */ (press.element), each) && handles(each, ["dblclick"]),
  );
}

for (const type of [...PRESS_AND_RELEASE, "click", "auxclick", "dblclick", "contextmenu"]) {
  listen(type, (event) => {
    const press = expected;
    if (!press || !event.isTrusted || (!press.element && now() - press.since > GUARD_MILLIS)) return;
    withBuiltIns(() => {
      if (!press.at) begin(press, event);
      if (arrivesAt(press.element, event)) press.arrived.add(type);
      if (type === "click") press.clicked = event.composedPath()[0];
    });
    if (!press.other) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
}

/** A sandbox without scripts calls no listeners, ours included. */
function isAudible() {
  const probe = document.createElement("span");
  let heard = false;
  apply(addListener, probe, ["probe", () => (heard = true)]);
  probe.dispatchEvent(new Event("probe"));
  return heard;
}

/** @param {HTMLElement | null} element */
function stateOf(element) {
  const names = ["aria-expanded", "aria-selected", "aria-checked", "aria-pressed"];
  const control = element && nearest(element, (each) => names.some((name) => each.hasAttribute(name)));
  return control && (control === element || /^(button|tab|combobox|option)$/.test(roleOf(control)))
    ? names.map((name) => control.getAttribute(name)).join()
    : "";
}

/** @param {HTMLElement | null} element @param {{button?: number, count?: number}} how */
function expect(element, { button = 0, count = 1 }) {
  expected = {
    element,
    since: now(),
    primary: button === 0,
    double: count === 2,
    audible: isAudible(),
    state: stateOf(element),
    at: null,
    listener: null,
    needsClick: false,
    arrived: new Set(),
    clicked: null,
    other: null,
  };
  return expected;
}

export function liftPressGuard() {
  expected = null;
}

/** Answers whether the element is or holds a frame, which may then rightly get the press. */
operations.expectPress = (/** @type {{ref: string, button: number, count: number}} */ { ref, ...how }) => {
  const element = surfaceOf(elementOf(ref));
  const holdsFrame = [...frameElements.values()].some((held) => reaches(element, held.deref() ?? null));
  // The browser's own controls keep their events to themselves.
  const opaque = "video, audio, object, embed, iframe";
  expect(element, how).audible &&= !holdsFrame && !element.matches(opaque) && !element.querySelector(opaque);
  return holdsFrame;
};

operations.expectNoPress = () => void expect(null, {});

/** What became of an element under the pointer; empty if it is still there. @param {HTMLElement} element @param {{x: number, y: number}} at */
function fateOf(element, { x, y }) {
  if (!element.isConnected) return "was removed";
  if (!isShown(hostOf(element))) return "was hidden";
  if (isDisabled(element)) return "was disabled";
  const hit = elementAt(x, y);
  if (reaches(element, hit)) return "";
  const box = boundsOf(element);
  if (x < box.left || x > box.right || y < box.top || y > box.bottom) return "moved away";
  return hit && !holds(hit, element)
    ? `was covered by ${coverOf(hit, element)}`
    : "stopped taking the pointer";
}

/** As StepInput.Miss; null where the click arrived, or the press did what a click is for. @param {Press} press @param {HTMLElement} element */
function missOf(press, element) {
  const { at, arrived, listener } = press;
  if (!at)
    return press.audible ? { kind: "LOST", detail: "got no press, as on a disabled part of it" } : null;
  const wanted = press.double ? ["dblclick"] : ["click", "auxclick", "contextmenu"];
  if (wanted.some((type) => arrived.has(type)) || stateOf(element) !== press.state) return null;
  const fate = fateOf(element, at);
  const lost = {
    kind: "LOST",
    detail: `got the press, but ${fate ? `${fate} before the ${press.double ? "second " : ""}release` : "the page redrew it or captured the pointer"}`,
  };
  if (fate === "moved away" || press.double) return lost;
  if (!press.primary || (!fate && (!press.audible || (listener && holds(listener, press.clicked)))))
    return null;
  // Menus, lists and tabs act at the press or the release, and keep a click handler for touch and keys.
  const actsEarly =
    !!listener &&
    handles(listener, PRESS_AND_RELEASE) &&
    /^(option|menuitem|tab$|combobox|treeitem)/.test(roleOf(listener));
  return press.needsClick && !actsEarly ? lost : { kind: "PRESS_ONLY", detail: fate };
}

/** What went wrong with the press, or null. A press that another element would have got was withheld from the page. */
operations.missedPress = () => {
  const press = expected;
  liftPressGuard();
  if (press?.other) return { kind: "WITHHELD", detail: describe(press.other) };
  return press?.element ? missOf(press, press.element) : null;
};
