// The page as boxes: what can be seen of each piece of text, and what clips it.
const { childrenOf, isElement, isUndrawn, nearest, parentOf, roleOf, styleOf, takesWheel } = DRIVER;

/** @typedef {{left: number, top: number, right: number, bottom: number}} Edges */
/** One line of text. `seen` is what its ancestors leave of it. @typedef {{element: HTMLElement, node: Node, text: string, box: Edges, seen: Edges}} Line */

/** @param {Edges} a @param {Edges} b */
export const common = (a, b) => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

/** @param {Edges} box */
export const widthOf = (box) => box.right - box.left;

/** @param {Edges} box */
export const heightOf = (box) => box.bottom - box.top;

/** @param {Edges} box */
export const isEmpty = (box) => widthOf(box) < 2 || heightOf(box) < 2;

/** @param {string} colour */
export const isClear = (colour) => colour === "transparent" || /^rgba\(.*, 0\)$|\/ 0\)$/.test(colour);

/** @param {HTMLElement} element */
export const isPinned = (element) => /fixed|sticky/.test(styleOf(element).position);

/** @param {HTMLElement} element */
export const isPopup = (element) =>
  /dialog$|^(menu|listbox|tooltip|alert|status)$/.test(roleOf(element)) ||
  element.hasAttribute("popover") ||
  /toast|snackbar|notification/i.test(element.getAttribute("class") ?? "");

/** Whether it is hidden from the eye on purpose, as text for screen readers is. @param {HTMLElement} element @param {CSSStyleDeclaration} style */
function isOutOfSight(element, style) {
  if (
    Number(style.opacity) < 0.05 ||
    /^rect\(([01]px,? ?)+\)/.test(style.clip) ||
    /inset\((50|100)%/.test(style.clipPath) ||
    style.contentVisibility === "hidden"
  )
    return true;
  return (
    style.overflow !== "visible" &&
    style.display !== "contents" &&
    style.display !== "inline" &&
    element !== document.body &&
    (element.offsetWidth < 3 || element.offsetHeight < 3)
  );
}

/** The ancestors whose overflow clips an element, the nearest first. A positioned one escapes those up to its containing block. @param {HTMLElement} element */
export function clippersOf(element, own = false) {
  const found = [];
  let escapes = own ? "" : styleOf(element).position;
  for (let at = own ? element : parentOf(element); at && at !== document.documentElement; at = parentOf(at)) {
    const style = styleOf(at);
    const contains = style.transform !== "none" || /paint|strict|content|layout/.test(style.contain);
    if (!contains && (escapes === "fixed" || (escapes === "absolute" && style.position === "static")))
      continue;
    escapes = style.position;
    // The body's overflow belongs to the viewport.
    if (
      style.overflow !== "visible" &&
      !/^(inline|contents)$/.test(style.display) &&
      (at !== document.body || styleOf(document.documentElement).overflow !== "visible")
    )
      found.push(at);
  }
  return found;
}

/** The part of the plane that an element's overflow leaves. @param {HTMLElement} element */
export function windowOf(element) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const { overflowX, overflowY } = styleOf(element);
  const [x, y] = [overflowX === "visible" ? Infinity : 0, overflowY === "visible" ? Infinity : 0];
  return { left: left - x, right: right + x, top: top - y, bottom: bottom + y };
}

/** @param {Edges} box @param {HTMLElement[]} clippers */
export const seenThrough = (box, clippers) => clippers.map(windowOf).reduce(common, box);

/** Whether a script moves content inside it, as in an editor, a virtual grid or a map. @param {HTMLElement} element */
export const scrollsByScript = (element) =>
  !!nearest(element, (each) => takesWheel(each) || each.getAttribute("aria-roledescription") === "carousel");

/** The open dialog outside which nothing is meant to be reached, or the body. */
function rootOf() {
  const dialogs = /** @type {HTMLElement[]} */ ([
    ...document.querySelectorAll("dialog:modal, [aria-modal=true]"),
  ]);
  return (
    dialogs.findLast(
      (dialog) =>
        DRIVER.isShown(dialog) &&
        !isEmpty(common(dialog.getBoundingClientRect(), viewport())) &&
        !nearest(dialog, (each) => isOutOfSight(each, styleOf(each))),
    ) ??
    document.body ??
    document.documentElement
  );
}

export const viewport = () => ({
  left: 0,
  top: 0,
  right: document.documentElement.clientWidth,
  bottom: window.innerHeight,
});

const MOST_ELEMENTS = 50_000;

/** The boxes of a text's lines. White space at a line's end may hang outside the box, and is left out. @param {Node} node @param {Range} range */
function lineBoxesOf(node, range) {
  const value = node.nodeValue ?? "";
  range.setStart(node, value.length - value.trimStart().length);
  range.setEnd(node, value.trimEnd().length);
  return [...range.getClientRects()].filter((box) => !isEmpty(box));
}

/** Whether a line is still where it was measured. The page runs on between two slices. @param {Line} line */
export const isStill = ({ node, box }) =>
  lineBoxesOf(node, document.createRange()).some(
    (now) => Math.abs(now.top - box.top) + Math.abs(now.left - box.left) < 1,
  );

/** @typedef {{elements: HTMLElement[], lines: Line[], gaps: string[]}} Scene */

/** Measures the page, and yields wherever it may pause. @param {string[]} gaps @returns {Generator<undefined, Scene>} */
export function* survey(gaps) {
  /** @type {HTMLElement[]} */
  const elements = [];
  /** @type {Line[]} */
  const lines = [];
  const range = document.createRange();
  /** @param {HTMLElement} element @param {CSSStyleDeclaration} style */
  function visit(element, style) {
    if (isOutOfSight(element, style)) return false;
    if (style.visibility !== "visible") return true;
    elements.push(element);
    if (/^(svg|select|textarea|math|canvas|video|iframe)$/.test(element.localName)) return false;
    const texts = childrenOf(element).filter((child) => child.nodeType === 3 && child.nodeValue?.trim());
    // An icon font's ligature is wider than its box until the font has loaded.
    if (
      !texts.length ||
      /^[^,]*(icon|symbol)/i.test(style.fontFamily) ||
      isClear(style.color) ||
      parseFloat(style.fontSize) < 3 ||
      Math.abs(parseFloat(style.textIndent)) > 99
    )
      return true;
    const clippers = clippersOf(element, true);
    for (const node of texts)
      for (const box of lineBoxesOf(node, range))
        lines.push({
          element,
          node,
          text: node.nodeValue?.trim() ?? "",
          box,
          seen: seenThrough(box, clippers),
        });
    return true;
  }
  const left = [rootOf()];
  for (let element; elements.length < MOST_ELEMENTS && (element = left.pop()); yield) {
    const style = styleOf(element);
    if (isUndrawn(element, style) || !visit(element, style)) continue;
    for (const child of childrenOf(element).reverse()) if (isElement(child)) left.push(child);
  }
  if (left.length) gaps.push(`Only the layout of the first ${MOST_ELEMENTS} elements was checked.`);
  return { elements, lines, gaps };
}
