// One pass over a frame, which turns its elements into the outline's lines.

import { OUT_OF_TIME } from "./budget.js";
import { cellsOf, withSortState } from "./cells.js";
import { FOLD_FROM, foldable } from "./folding.js";
import { estimatedRows, purposeHint, totalHint } from "./hints.js";
import { nameOf } from "./names.js";
import { styleOf } from "./native.js";
import { detailsOf, identify, meaningOf, refOf } from "./refs.js";
import {
  CONTAINERS,
  CONTROL_SELECTOR,
  CONTROLS,
  inputType,
  isClickable,
  roleOf,
  STRUCTURE_SELECTOR,
} from "./roles.js";
import { imageAreas } from "./shapes.js";
import { isLegible, isReachable, isUsable } from "./sight.js";
import { editorSurface } from "./surfaces.js";
import { notesIn } from "./editors.js";
import { cut, quote, tidy } from "./text.js";
import {
  childrenInOrder,
  childrenOf,
  eachDrawn,
  frameIds,
  holds,
  isElement,
  isShown,
  isUndrawn,
  isWithheld,
  parentOf,
  shadowOf,
  topModal,
} from "./tree.js";

/**
 * `element` is what the line is placed by, `frame` the frame whose outline belongs below it, and
 * `whole` its uncut text. `always` keeps it in every cut and search.
 * @typedef {{depth: number, text: string, element: Element, frame?: string, whole?: string, always?: boolean}} Line
 */

/** What a walk throws once its lines exceed its budget. */
export const TOO_LONG = Symbol("over budget");

/** Deeper than this, elements are listed flat, since recursion would overflow the stack. */
const MOST_NESTING = 200;

/** Whether an element whose text cannot be read takes input all the same. @param {HTMLElement} element @param {CSSStyleDeclaration} style */
const isTransparentControl = (element, style) =>
  isUsable(element, style) &&
  (CONTROLS.has(roleOf(element)) || (style.cursor === "pointer" && isClickable(element, style)));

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
  /** What the editors draw between their lines. @type {HTMLElement[]} */
  notes = [];
  foldedText = 0;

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
        this.foldedText += child.textContent?.length ?? 0;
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
      if (!CONTROLS.has(role)) return isLegible(element, style) ? ownText(element) : true;
      if (!isUsable(element, style)) return true;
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
    const display = style.display;
    if (inputType(element) === "file" && (display === "none" || !isUsable(element, style))) {
      const parent = /** @type {HTMLElement} */ (parentOf(element));
      if (!isReachable(parent) && parent.offsetWidth > 2) return;
      this.add(
        `${refOf(element)} ${meaningOf(identify(element))}${detailsOf(element, "button")} [hidden]`,
        element,
      );
      return;
    }
    // An area is listed with its image.
    if (isUndrawn(element, style) || isWithheld(element) || element.localName === "area") return;
    const block = !display.startsWith("inline") && display !== "contents";
    if (block) this.endWords();
    else if (display !== "inline" || element.localName === "br") this.words += " ";
    // A hidden wrapper may hold something visible, so each node is judged by its own style.
    if (isLegible(element, style) || isTransparentControl(element, style)) this.shown(element, style);
    else this.children(element, false);
    for (const area of imageAreas(element)) if (isLegible(element, style)) this.area(area, element);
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

  /** @param {HTMLElement} area @param {HTMLElement} image */
  area(area, image) {
    const identity = identify(area);
    if (CONTROLS.has(identity.role) || identity.role === "clickable")
      this.add(`${refOf(area)} ${meaningOf(identity)}`, image).whole = identity.name;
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
    const notes =
      surface || (role === "textbox" && element.isContentEditable) ? notesIn(surface || element) : [];
    this.notes.push(...notes);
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
    else if (!surface) for (const note of notes) this.element(note);
  }

  /** @param {HTMLElement} element */
  clickable(element) {
    const identity = identify(element);
    const meaning = meaningOf(identity);
    const simple =
      identity.name.length <= 160 &&
      !(CONTAINERS.has(identity.role) && nameOf(element)) &&
      !element.querySelector(`${CONTROL_SELECTOR}, ${STRUCTURE_SELECTOR}`) &&
      !shadowOf(element);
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
    else if (role === "img" && element.querySelector(CONTROL_SELECTOR)) this.quietly(element, true);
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

/** The frame's lines, and how much text was folded away. @param {number} budget @param {number | null} foldsSince */
export function walkPage(budget, foldsSince) {
  const walk = new Walk(budget, foldsSince);
  const root = topModal() ?? document.body ?? document.documentElement;
  const all = walk.lines;
  try {
    if (root) walk.element(root);
    walk.endWords();
  } catch (problem) {
    if (problem !== OUT_OF_TIME) throw problem;
    all.push({
      depth: 0,
      text: "[Sidedesk ran out of time here, and has not read the rest of this very large page.]",
      element: root,
      always: true,
    });
    return { lines: all, foldedText: walk.foldedText };
  }
  const isEditorText = (/** @type {Line} */ { text, element }) =>
    /^(text|e\d+ (clickable|canvas))/.test(text) &&
    walk.surfaces.some((surface) => holds(surface, element)) &&
    !walk.notes.some((note) => holds(note, element));
  return {
    lines: walk.surfaces.length ? all.filter((line) => !isEditorText(line)) : all,
    foldedText: walk.foldedText,
  };
}
