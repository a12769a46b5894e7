// Controls that no amount of scrolling lets a person click.
import {
  clippersOf,
  common,
  heightOf,
  isEmpty,
  isPinned,
  isPopup,
  scrollsByScript,
  seenThrough,
  viewport,
  widthOf,
} from "./scene.js";

const { briefly, CONTROLS, elementAt, holds, isDisabled, nearest, parentOf, reaches, roleOf, styleOf } =
  DRIVER;

const MOST_CONTROLS = 600;

/** What lies over most of a control where it is now; null where it is free, and undefined where it is out of view. @param {HTMLElement} control */
function coverOf(control) {
  const box = [...control.getClientRects()].find((each) => !isEmpty(each));
  const seen = box && common(seenThrough(box, clippersOf(control)), viewport());
  if (!box || !seen || isEmpty(seen) || heightOf(seen) < Math.min(20, heightOf(box) - 1)) return undefined;
  const hits = [
    [0.5, 0.5],
    [0.15, 0.5],
    [0.85, 0.5],
    [0.5, 0.2],
    [0.5, 0.8],
  ].map(([x, y]) => elementAt(seen.left + x * widthOf(seen), seen.top + y * heightOf(seen)));
  const blocked = hits.filter(
    (hit) => hit && !reaches(control, hit) && !holds(hit, control) && !isPartOf(control, hit),
  );
  return blocked.length >= 4 && blocked[0] === hits[0] ? hits[0] : null;
}

/** A widget may draw itself over the field that it is built on. @param {HTMLElement} control @param {HTMLElement} hit */
function isPartOf(control, hit) {
  const wrapper = control.parentElement?.parentElement;
  const other = nearest(hit, (each) => CONTROLS.has(roleOf(each)));
  if (
    other &&
    (holds(other, control) || (other.getAttribute("href") ?? "?") === control.getAttribute("href"))
  )
    return true;
  return (
    !other &&
    /^(input|textarea|select)$/.test(control.localName) &&
    !!wrapper &&
    holds(wrapper, hit) &&
    heightOf(hit.getBoundingClientRect()) <= 2 * heightOf(control.getBoundingClientRect()) + 8
  );
}

/** Whether it is a dialog, a menu, or the backdrop of one. @param {HTMLElement} cover @param {HTMLElement} control @param {HTMLElement[]} popups */
function isDeliberate(cover, control, popups) {
  const popup = nearest(cover, isPopup);
  if (popup && !holds(popup, control)) return true;
  const { width, height } = cover.getBoundingClientRect();
  const fillsView = width >= viewport().right - 20 && height >= 0.8 * viewport().bottom;
  return fillsView && popups.some((each) => !holds(each, control));
}

/** What covers a control wherever it is scrolled to. It leaves every scroller as it was. @param {HTMLElement} control */
function lastingCoverOf(control) {
  let cover = coverOf(control);
  /** @type {Map<Element, [number, number]>} */
  const scrolled = new Map();
  try {
    // A sticky header covers whatever is scrolled under it, so each other place is tried.
    for (const block of /** @type {const} */ (["center", "end", "start"])) {
      if (cover === null || (cover && !nearest(cover, isPinned) && !clippersOf(control).length)) break;
      for (let at = parentOf(control); at; at = parentOf(at))
        if (!scrolled.has(at)) scrolled.set(at, [at.scrollLeft, at.scrollTop]);
      control.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
      cover = coverOf(control);
      if (cover === undefined) break;
    }
  } finally {
    for (const [element, [left, top]] of scrolled)
      if (element.scrollLeft !== left || element.scrollTop !== top)
        element.scrollTo({ left, top, behavior: "instant" });
  }
  return cover;
}

/** @param {HTMLElement} element */
const takesPointer = (element) =>
  element.localName !== "option" &&
  styleOf(element).pointerEvents !== "none" &&
  !isDisabled(element) &&
  !nearest(element, (outer) => outer.hasAttribute("inert") || outer.getAttribute("aria-hidden") === "true");

/** @param {import("./layout.js").Scene} scene @returns {import("./layout.js").Search} */
export function* covered({ elements, gaps }) {
  const controls = [];
  const popups = [];
  for (const element of elements) {
    yield;
    const role = roleOf(element);
    if (CONTROLS.has(role) && takesPointer(element)) controls.push(element);
    if (/dialog$|^menu$/.test(role) && !isEmpty(element.getBoundingClientRect())) popups.push(element);
  }
  if (controls.length > MOST_CONTROLS)
    gaps.push(
      `Only the first ${MOST_CONTROLS} of ${controls.length} controls were tested for what covers them.`,
    );
  /** @type {Map<HTMLElement, HTMLElement[]>} */
  const byCover = new Map();
  for (const control of controls.slice(0, MOST_CONTROLS)) {
    yield;
    const cover = lastingCoverOf(control);
    if (
      !cover ||
      isDeliberate(cover, control, popups) ||
      (control.localName !== "input" && scrollsByScript(control) && scrollsByScript(cover))
    )
      continue;
    const layer =
      nearest(cover, (each) => !holds(each, control) && styleOf(each).position !== "static") ?? cover;
    byCover.set(layer, [...(byCover.get(layer) ?? []), control]);
  }
  for (const [cover, [element, ...others]] of byCover)
    yield {
      element,
      text: `is covered by ${briefly(cover)}${others.length ? `, with ${others.length} more` : ""}`,
      suspects: [
        [cover, "position margin-top margin-left transform z-index"],
        [element, "z-index margin-top margin-bottom"],
      ],
    };
}
