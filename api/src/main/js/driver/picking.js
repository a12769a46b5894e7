// What the person points at: for comments, their pins, and telling the agent what the person did.

import { operations } from "./bridge.js";
import { bySelector, durableTarget, summaryOf } from "./durable.js";
import { frameOrigin, plainBox } from "./geometry.js";
import { isTop, styleOf } from "./native.js";
import { originsOf } from "./origins.js";
import { identify, lookUp, meaningOf, quietRef, refOf } from "./refs.js";
import { isPassword, roleOf } from "./roles.js";
import { cut } from "./text.js";
import {
  boxOf,
  elementAt,
  focusedElement,
  frameIds,
  isInView,
  nearest,
  parentOf,
  selectDeep,
  visibleText,
} from "./tree.js";
import { valueOf } from "./values.js";

/** The element at a point, or the child frame to ask instead. With `full`, also what a comment needs. */
operations.pick = (/** @type {{x: number, y: number, full: boolean}} */ { x, y, full }) => {
  const hit = elementAt(x, y);
  if (!hit) return null;
  if (frameIds.has(hit)) {
    const origin = frameOrigin(hit);
    return {
      inside: {
        frame: frameIds.get(hit),
        at: { x: (x - origin.x) / origin.scale, y: (y - origin.y) / origin.scale },
      },
    };
  }
  const element =
    nearest(hit, (each) => /^(button|link|tab$|option|menuitem|textbox)/.test(roleOf(each))) ??
    nearest(hit, (each) => each.localName === "svg") ??
    hit;
  const identity = identify(element);
  return {
    hit: {
      meaning: meaningOf({ ...identity, name: cut(identity.name, 80) }),
      target: durableTarget(element, identity),
      box: plainBox(boxOf(element)),
      link: linkAround(hit),
      details: full ? { ref: refOf(element), origins: originsOf(element) } : null,
    },
  };
};

/** The address of the link that an element lies in, unless that is a download. @param {HTMLElement} element */
function linkAround(element) {
  const link = nearest(element, (each) => each.matches("a[href]:not([download])"));
  return link instanceof HTMLAnchorElement ? link.href : "";
}

/** The box of a block's words, where nothing else of it is drawn: a heading is as wide as the page. @param {HTMLElement} element */
function wordsBox(element) {
  const style = styleOf(element);
  const isBare =
    style.backgroundColor === "rgba(0, 0, 0, 0)" &&
    style.backgroundImage === "none" &&
    style.borderRightWidth === "0px";
  if (!isBare || !element.textContent?.trim()) return null;
  const range = document.createRange();
  range.selectNodeContents(element);
  const words = range.getBoundingClientRect();
  const box = boxOf(element);
  return words.width && words.right < box.right - 40
    ? { ...plainBox(box), width: words.right - box.left + 12 }
    : null;
}

/** The box of an element that is rendered, and whether it is scrolled out of view. @param {HTMLElement | null | undefined} element */
function placeOf(element) {
  const box = element?.isConnected && boxOf(element);
  if (!element || !box || !(box.width || box.height)) return null;
  const scroller = nearest(
    parentOf(element),
    (each) => !each.contains(document.body) && styleOf(each).overflowY !== "visible",
  )?.getBoundingClientRect();
  return {
    box: plainBox(box),
    words: wordsBox(element),
    clipped: !isInView(box) || (!!scroller && (box.bottom < scroller.top || box.top > scroller.bottom)),
  };
}

/** The places of the comments' elements in this frame: each by its ref, or by its selector once a reload has replaced it. */
operations.locate = (/** @type {{subjects: {ref: string, selector: string}[]}} */ { subjects }) => ({
  elements: subjects.flatMap(({ ref, selector }, index) => {
    if (!ref) return [];
    const byRef = placeOf(lookUp(ref));
    const place = byRef ?? (selector ? placeOf(bySelector(selector)) : null);
    return place ? [{ index, byRef: !!byRef, ...place }] : [];
  }),
});

/** The focused field and its text, never a password's. */
operations.typing = () => {
  const element = document.hasFocus() ? focusedElement() : null;
  const value = element && valueOf(element, roleOf(element));
  if (!element || value === null) return null;
  return { element: summaryOf(element, quietRef), text: isPassword(element) ? null : cut(value, 2000) };
};

/** What the password fields hold, so that the desk can mask it wherever the page or its server repeats it. */
operations.passwords = () => ({
  values: selectDeep("input")
    .filter(isPassword)
    .map((field) => /** @type {HTMLInputElement} */ (field).value)
    .filter(Boolean),
});

operations.reveal = (
  /** @type {{ref: string, selector: string, area: string}} */ { ref, selector, area },
) => {
  if (area && isTop) {
    const [, y, , height] = area.split(",").map(Number);
    scrollTo({ top: y + height / 2 - window.innerHeight / 2, behavior: "instant" });
    return true;
  }
  const known = ref ? lookUp(ref) : null;
  const element = known?.isConnected ? known : selector ? bySelector(selector) : null;
  element?.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  return element ? true : null;
};

const findNext = /** @type {(...args: unknown[]) => boolean} */ (
  /** @type {any} */ (window).find?.bind(window)
);

/** The person's Find: counts the matches and, with `show`, selects the first, the next or the one before. */
operations.findInPage = (/** @type {{text: string, step: number, show: boolean}} */ { text, step, show }) => {
  if (!step) getSelection()?.removeAllRanges();
  if (!text || !document.body) return null;
  const count =
    visibleText(document.body)
      .replace(/[^\S\n]+/g, " ")
      .toLowerCase()
      .split(text.toLowerCase()).length - 1;
  const shown = show && count > 0 && findNext(text, false, step < 0, true);
  if (shown) getSelection()?.anchorNode?.parentElement?.scrollIntoView({ block: "nearest" });
  return { count, shown };
};
