// The text that an editor shows, apart from its line numbers, its popups and the notes between its lines.

import { styleOf } from "./native.js";
import { childrenOf, isElement, isUndrawn, visibleText } from "./tree.js";

/** Whether an editable region holds code, whose lines and indentation matter. @param {HTMLElement} element */
export function isCode(element) {
  const style = styleOf(element);
  return (
    style.whiteSpace === "pre" ||
    (style.whiteSpace !== "normal" && /mono|courier|consolas|menlo/i.test(style.fontFamily))
  );
}

/** @param {Node} node */
const isWidget = (node) => isElement(node) && node.getAttribute("contenteditable") === "false";

/** The text that an editable element shows. One that draws only the lines in view gives those. @param {HTMLElement} element */
export function editorText(element) {
  const lines = [...element.childNodes].filter((line) => !isWidget(line));
  return element.isContentEditable && isCode(element) && lines.every((line) => line.nodeName === "DIV")
    ? lines
        .map((line) =>
          [...line.childNodes]
            .map((part) => (isWidget(part) ? "" : visibleText(part)))
            .join("")
            .replace(/\n/g, ""),
        )
        .join("\n")
        .trimEnd()
    : visibleText(element).replace(/\n+/g, "\n").trim();
}

/** A text on a surface, and the block that it is in. @typedef {{text: string, box: DOMRect | undefined, block: HTMLElement}} Piece */

/** @param {HTMLElement} surface */
function piecesOn(surface) {
  /** @type {Piece[]} */
  const pieces = [];
  const range = document.createRange();
  /** @param {HTMLElement} element @param {HTMLElement} outerBlock */
  const gather = (element, outerBlock) => {
    const style = styleOf(element);
    if (
      isUndrawn(element, style) ||
      style.opacity === "0" ||
      Number(style.zIndex) < 0 ||
      element.matches("textarea, button, [role=listbox], [role=tooltip], [role=dialog], [aria-live]")
    )
      return;
    const block = style.display.startsWith("inline") || element.localName === "span" ? outerBlock : element;
    if (element.localName === "br") pieces.push({ text: "", box: undefined, block });
    for (const child of childrenOf(element)) {
      if (isElement(child)) gather(child, block);
      if (child.nodeType !== 3 || style.visibility !== "visible") continue;
      const text = (child.nodeValue ?? "").replace(/\u00a0/g, " ").replace(/\u200b/g, "");
      range.selectNodeContents(child);
      if (!(/^\d+$/.test(text) && /right|end/.test(style.textAlign)))
        pieces.push({ text, box: range.getClientRects()[0], block });
    }
  };
  gather(surface, surface);
  return pieces;
}

/**
 * The blocks of text that are no lines. An editor draws all its lines alike, so the lines are of the
 * commonest kind of block, among the preformatted ones if there are any.
 * @param {Piece[]} pieces
 */
function notesAmong(pieces) {
  const worded = new Set(pieces.filter(({ text }) => text.trim()).map(({ block }) => block));
  const blocks = [...new Set(pieces.map(({ block }) => block))].filter(
    (block) => worded.has(block) || block.localName === "pre",
  );
  const preformatted = [
    blocks.filter((block) => block.localName === "pre"),
    blocks.filter((block) => styleOf(block).whiteSpace.startsWith("pre")),
    blocks,
  ];
  const kindOf = (/** @type {HTMLElement} */ block) =>
    `${block.localName} ${styleOf(block).fontFamily} ${styleOf(block).whiteSpace}`;
  const kinds = Map.groupBy(
    preformatted.find((some) => some.length) ?? [],
    (block) => `${kindOf(block)} ${block.classList[0]}`,
  );
  const [line] = [...kinds.values()].sort((a, b) => b.length - a.length)[0] ?? [];
  const isLine = (/** @type {HTMLElement} */ block) =>
    kindOf(block) === kindOf(line) && (!line.classList.length || block.classList.contains(line.classList[0]));
  return [...worded].filter(
    (block) => !isLine(block) || block.closest("[role=note], [role=alert], [role=status]"),
  );
}

/** What a code editor draws between its lines, such as a linter's message. @param {HTMLElement} editor an editable element, or a surface @returns {HTMLElement[]} */
export function notesIn(editor) {
  if (editor.isContentEditable)
    return isCode(editor) ? [...editor.childNodes].filter(isElement).filter(isWidget) : [];
  return notesAmong(piecesOn(editor));
}

/** The lines drawn on an editor's surface, top to bottom. @param {HTMLElement} surface */
export function drawnLines(surface) {
  const all = piecesOn(surface);
  const notes = notesAmong(all);
  const top = surface.getBoundingClientRect().top;
  const pieces = all.flatMap(({ text, box, block }) =>
    box?.width && box.bottom > top && !notes.includes(block) ? [{ text, box }] : [],
  );
  const onOneLine = (/** @type {DOMRect} */ a, /** @type {DOMRect} */ b) =>
    Math.abs(a.top - b.top) < a.height / 2;
  pieces.sort((a, b) => (onOneLine(a.box, b.box) ? a.box.left - b.box.left : a.box.top - b.box.top));
  return pieces
    .map(({ text, box }, i) => (i && !onOneLine(pieces[i - 1].box, box) ? "\n" : "") + text)
    .join("")
    .replace(/ +$/gm, "")
    .trimEnd();
}
