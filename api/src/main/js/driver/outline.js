// One frame's outline. The desk joins the frames, bounds the whole and finds what changed.

import { operations } from "./bridge.js";
import { hasChangedSince, noteOutline } from "./changes.js";
import { estimatedRows, purposeHint, totalHint } from "./hints.js";
import { nameOf } from "./names.js";
import { styleOf } from "./native.js";
import { byNumber, detailsOf, identify, meaningOf, refOf } from "./refs.js";
import { CONTAINERS, CONTROL_SELECTOR, CONTROLS, inputType, isClickable, roleOf } from "./roles.js";
import { editorSurface } from "./surfaces.js";
import { cut, quote, squeeze, tidy } from "./text.js";
import {
  childrenInOrder,
  childrenOf,
  eachDrawn,
  frameIds,
  holds,
  isElement,
  isInView,
  isShown,
  isUndrawn,
  isWithheld,
  shadowOf,
  topModal,
} from "./tree.js";

/**
 * `element` is what the line is placed by, `frame` the frame whose outline belongs below it, and
 * `whole` its uncut text.
 * @typedef {{depth: number, text: string, element: Element, frame?: string, whole?: string}} Line
 */

const TOO_LONG = Symbol("over budget");
const FOLD_FROM = 12;
/** Deeper than this, elements are listed flat, since recursion would overflow the stack. */
const MOST_NESTING = 200;

/** Whether the last outline had to be folded, and how much text the latest pass has folded away. */
let wasLong = false;
let foldedText = 0;

/** One pass over the page. */
class Walk {
  /** @type {Line[]} */
  lines = [];
  depth = 0;
  words = "";
  /** @type {Element | null} */
  wordsIn = null;
  inControl = false;
  inClickable = false;
  nesting = 0;
  /** Editors' surfaces, whose text is their textbox's value. @type {HTMLElement[]} */
  surfaces = [];

  /**
   * @param {number} budget characters after which to give up
   * @param {number | null} foldsSince folds repetition that is unchanged since this outline; null folds nothing
   */
  constructor(budget, foldsSince) {
    this.budget = budget;
    this.foldsSince = foldsSince;
  }

  /** @param {string} text @param {Element} element */
  add(text, element) {
    this.endWords();
    return this.push(text, element);
  }

  /** @param {string} text @param {Element} element */
  push(text, element) {
    /** @type {Line} */
    const line = { depth: this.depth, text, element };
    this.lines.push(line);
    if ((this.budget -= text.length - 2) < 0) throw TOO_LONG;
    return line;
  }

  endWords() {
    const words = this.wordsIn && tidy(this.words);
    if (words && this.wordsIn) this.push(`text ${quote(words, 600)}`, this.wordsIn).whole = words;
    this.words = "";
    this.wordsIn = null;
  }

  /** @param {HTMLElement} parent @param {boolean} speaks whether its own text is printed */
  children(parent, speaks) {
    if (this.nesting >= MOST_NESTING) return this.flat(parent);
    this.nesting++;
    const children = childrenInOrder(parent);
    const folded =
      this.foldsSince !== null && children.length >= FOLD_FROM ? foldable(children, this.foldsSince) : null;
    let skipped = 0;
    const noteSkipped = () => {
      if (skipped) this.add(`… ${skipped} more like this, folded`, parent);
      skipped = 0;
    };
    for (const child of children) {
      if (folded?.has(child)) {
        skipped++;
        if (wasLong) foldedText += child.textContent?.length ?? 0;
      } else if (isElement(child)) {
        noteSkipped();
        this.element(child);
      } else if (child.nodeType === 3 && speaks && !this.inControl) {
        this.words += child.nodeValue;
        this.wordsIn ??= parent;
      }
    }
    noteSkipped();
    this.nesting--;
    const rows = children.length > 3 ? estimatedRows(parent) : 0;
    if (rows) this.add(`text "(about ${rows} rows in all; scroll for the others)"`, parent);
  }

  /** @param {HTMLElement} root */
  flat(root) {
    /** @param {HTMLElement} element */
    const ownText = (element) => {
      const text = tidy(
        childrenOf(element)
          .map((child) => (child.nodeType === 3 ? child.nodeValue : ""))
          .join(""),
      );
      if (text) this.add(`text ${quote(text, 600)}`, element);
    };
    ownText(root);
    eachDrawn(root, (element, style) => {
      const role = roleOf(element);
      if (isWithheld(element)) return false;
      if (style.visibility !== "visible") return true;
      if (!CONTROLS.has(role)) return ownText(element);
      this.add(`${refOf(element)} ${meaningOf(identify(element, role))}${detailsOf(element, role)}`, element);
      return false;
    });
  }

  /** @param {HTMLElement} element */
  nested(element) {
    this.depth++;
    this.children(element, true);
    this.endWords();
    this.depth--;
  }

  /** @param {HTMLElement} element */
  element(element) {
    const style = styleOf(element);
    const visible = style.visibility === "visible";
    const display = style.display;
    if ((!visible || display === "none") && inputType(element) === "file") {
      this.add(
        `${refOf(element)} ${meaningOf(identify(element))}${detailsOf(element, "button")} [hidden]`,
        element,
      );
      return;
    }
    if (isUndrawn(element, style) || isWithheld(element)) return;
    const block = !display.startsWith("inline") && display !== "contents";
    if (block) this.endWords();
    else if (display !== "inline" || element.localName === "br") this.words += " ";
    // A hidden wrapper may hold something visible, so each node is judged by its own style.
    if (visible) this.shown(element, style);
    else this.children(element, false);
    if (block) this.endWords();
    else if (display !== "inline") this.words += " ";
  }

  /** @param {HTMLElement} element @param {CSSStyleDeclaration} style */
  shown(element, style) {
    const role = roleOf(element);
    const labelled = element.localName === "label" ? /** @type {HTMLLabelElement} */ (element).control : null;
    if (labelled) this.label(element, labelled);
    else if (CONTROLS.has(role) || role === "canvas") this.control(element, role);
    else if (role === "iframe")
      this.add(meaningOf(identify(element)), element).frame = frameIds.get(element) ?? "";
    else if (role === "row") this.row(element, style);
    else if (!this.inControl && !this.inClickable && !role.endsWith("dialog") && isClickable(element, style))
      this.clickable(element);
    else if (CONTAINERS.has(role)) this.container(element, role);
    else if (this.inControl) this.children(element, false);
    else if (role === "heading") this.heading(element);
    else if (/^(img|video|audio|progressbar|meter)$/.test(role)) this.figure(element, role);
    else this.children(element, element.localName !== "legend" && element.localName !== "caption");
  }

  /** A label's words are its control's name. It stands in for a checkbox that is hidden behind it. @param {HTMLElement} label @param {HTMLElement} control */
  label(label, control) {
    const hidden = !isShown(control);
    if (hidden && /checkbox|radio/.test(inputType(control)))
      this.add(`${refOf(label)} ${meaningOf(identify(label))}${detailsOf(control, roleOf(control))}`, label);
    else if (hidden || isWithheld(control) || control.hasAttribute("aria-label")) this.children(label, true);
    else this.quietly(label, false);
  }

  /** Lists only the controls inside an element whose text has been printed. @param {HTMLElement} element @param {boolean} nest */
  quietly(element, nest) {
    const was = this.inControl;
    this.inControl = true;
    if (nest) this.nested(element);
    else this.children(element, false);
    this.inControl = was;
  }

  /** @param {HTMLElement} element @param {string} role */
  control(element, role) {
    const identity = identify(element, role);
    const meaning = meaningOf(identity);
    const surface = role === "textbox" && editorSurface(element);
    if (surface) this.surfaces.push(surface);
    const hint =
      role === "listbox"
        ? totalHint(element)
        : !identity.name && /^(button|link)$/.test(role)
          ? purposeHint(element)
          : "";
    this.add(`${refOf(element, meaning)} ${meaning}${detailsOf(element, role)}${hint}`, element).whole =
      identity.name;
    if (
      element.localName !== "select" &&
      role !== "textbox" &&
      (element.firstElementChild || shadowOf(element))
    )
      this.quietly(element, true);
  }

  /** @param {HTMLElement} element */
  clickable(element) {
    const identity = identify(element);
    const meaning = meaningOf(identity);
    const simple =
      identity.name.length <= 160 && !element.querySelector(CONTROL_SELECTOR) && !shadowOf(element);
    this.add(
      `${refOf(element, meaning)} ${simple ? meaning : meaningOf({ ...identity, name: cut(identity.name, 40) })}${detailsOf(element, "")}${identity.role !== "clickable" ? " [clickable]" : identity.name ? "" : purposeHint(element)}`,
      element,
    );
    if (simple) return;
    this.inClickable = true;
    this.nested(element);
    this.inClickable = false;
  }

  /** @param {HTMLElement} element */
  heading(element) {
    const name = nameOf(element);
    if (name) this.add(meaningOf({ role: "heading", name }), element).whole = name;
    if (element.firstElementChild) this.quietly(element, true);
  }

  /** @param {HTMLElement} element @param {string} role */
  figure(element, role) {
    const name = nameOf(element);
    if (name || role !== "img") this.add(meaningOf({ role, name }) + detailsOf(element, role), element);
    // A chart's labels and clickable parts.
    if (element.localName === "svg" && !element.hasAttribute("role")) this.children(element, true);
  }

  /** @param {HTMLElement} element @param {string} role */
  container(element, role) {
    const name = nameOf(element);
    const modal =
      role.endsWith("dialog") &&
      (element.getAttribute("aria-modal") === "true" || element.matches("dialog:modal"));
    this.add(meaningOf({ role, name }) + (modal ? " [modal]" : "") + totalHint(element), element);
    const at = this.lines.length - 1;
    this.nested(element);
    if (name || this.lines.length - at > 2 || role.endsWith("dialog")) return;
    // A wrapper around one line, or none, says nothing by itself.
    const only = this.lines[at + 1];
    if (only && (role === "alert" || role === "status") && only.text.startsWith("text "))
      only.text = role + only.text.slice(4);
    else if (only && role !== "listitem" && role !== "group" && role !== "article") return;
    if (only) only.depth--;
    this.lines.splice(at, 1);
  }

  /** Prints a row's cells on one line, unless it lays out a page. @param {HTMLElement} element @param {CSSStyleDeclaration} style */
  row(element, style) {
    if (element.querySelector("table, iframe, h1, h2, h3")) {
      this.children(element, true);
      return;
    }
    this.endWords();
    const outer = this.lines;
    const was = this.inClickable;
    const clickable = !was && isClickable(element, style);
    const start = `${clickable ? `${refOf(element)} ` : ""}row`;
    this.inClickable ||= clickable;
    const cells = [];
    for (const cell of cellsOf(element)) {
      this.lines = [];
      this.element(cell);
      this.endWords();
      if (this.lines.length || styleOf(cell).display !== "none")
        cells.push(withSortState(this.lines.map((line) => line.text.replace(/^text /, "")).join(" "), cell));
    }
    this.inClickable = was;
    this.lines = outer;
    if (cells.some(Boolean))
      outer.push({
        depth: this.depth,
        text: `${start} ${cells.join(" | ")}${element.attributes.length ? detailsOf(element, "row") : ""}`,
        element,
      });
  }
}

/** A row's cells, also where a grid groups them in wrappers. @param {HTMLElement} row @returns {HTMLElement[]} */
const cellsOf = (row) =>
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
function withSortState(text, cell) {
  const order = cell.getAttribute("aria-sort");
  return order?.endsWith("scending") && !text.includes("[sorted") ? `${text} [sorted ${order}]` : text;
}

/** The members of long runs of alike siblings that are neither at an end, nor in view, nor changed. @param {Node[]} children @param {number} since */
function foldable(children, since) {
  const elements = children.filter(isElement);
  /** @type {Set<Node>} */
  const folded = new Set();
  for (let from = 0, to = 0; from < elements.length; from = to) {
    const first = elements[from];
    const item = first.localName === "tr" || first.localName === "li";
    while (
      to < elements.length &&
      elements[to].localName === first.localName &&
      (item || elements[to].classList[0] === first.classList[0])
    )
      to++;
    if (to - from < FOLD_FROM) continue;
    let spared = 0;
    for (let i = from + 3; i < to - 1; i++) {
      const box = elements[i].getBoundingClientRect();
      if (
        (box.width || box.height) &&
        !isInView(box) &&
        !(hasChangedSince(elements[i], since) && spared++ < 20)
      )
        folded.add(elements[i]);
    }
  }
  return folded;
}

/** @param {number} budget @param {number | null} foldsSince */
function walkPage(budget, foldsSince) {
  const walk = new Walk(budget, foldsSince);
  const root = topModal() ?? document.body ?? document.documentElement;
  if (root) walk.element(root);
  walk.endWords();
  return walk.lines.filter(
    (line) =>
      !walk.surfaces.some(
        (surface) => /^(text|e\d+ (clickable|canvas))/.test(line.text) && holds(surface, line.element),
      ),
  );
}

/** The line's text, around the match if that was cut off. @param {Line} line @param {string} wanted */
function excerpt(line, wanted) {
  const at = line.whole?.toLowerCase().indexOf(tidy(wanted).toLowerCase()) ?? -1;
  return line.whole && at > 400 && line.text.startsWith("text ")
    ? `text ${quote(`…${line.whole.slice(at - 200)}`, 600)}`
    : line.text;
}

/** @param {string} find */
function search(find) {
  const wanted = squeeze(find).toLowerCase();
  return walkPage(Infinity, null).map((line) => {
    const texts = [line.text, line.whole ?? "", line.text.replace(/\\(.)|["|]/g, "$1")];
    const flagged = texts.some((text) => squeeze(text).toLowerCase().includes(wanted));
    return { depth: line.depth, text: excerpt(line, find), flagged, frame: line.frame };
  });
}

/** @param {number} budget @param {number} since */
function foldedIfLong(budget, since) {
  // Finding out that a long page is still long takes more time than its folded outline.
  foldedText = 0;
  const folded = wasLong ? walkPage(Infinity, since) : null;
  if (folded && foldedText > 2 * budget) return folded;
  wasLong = false;
  try {
    const lines = walkPage(budget, null);
    if (lines.reduce((length, line) => length + line.text.length + 2 * line.depth + 1, 0) <= budget)
      return lines;
  } catch (problem) {
    if (problem !== TOO_LONG) throw problem;
  }
  wasLong = true;
  return folded ?? walkPage(Infinity, since);
}

/** The outline's rows. `flagged` says "in view" or, with `find`, "matches". */
operations.outline = (
  /** @type {{budget: number, number?: number, since?: number, find?: string}} */ {
    budget,
    number,
    since = 0,
    find,
  },
) => {
  if (find !== undefined) return { rows: search(find) };
  const lines = foldedIfLong(budget, since);
  if (number !== undefined) noteOutline(number);
  if (byNumber.size > 20000)
    for (const [ref, element] of byNumber) if (!element.deref()) byNumber.delete(ref);
  return {
    rows: lines.map(({ depth, text, element, frame }) => ({
      depth,
      text,
      flagged: isInView(element.getBoundingClientRect()),
      frame,
    })),
  };
};

/** Whether anything is painted, for a page whose outline is empty. */
operations.isPainted = () => {
  let painted = false;
  eachDrawn(document.documentElement, (element, style) => {
    const box = element.getBoundingClientRect();
    const shows =
      /^(img|svg|object|embed)$|-/.test(element.localName) ||
      style.backgroundImage !== "none" ||
      isWithheld(element);
    painted ||= shows && box.width > 0 && box.height > 0;
    return !painted;
  });
  return painted;
};
