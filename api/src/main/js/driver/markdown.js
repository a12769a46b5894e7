// The page's text, for `read`.

import { operations } from "./bridge.js";
import { editorText, isCode } from "./editors.js";
import { nameOf } from "./names.js";
import { styleOf } from "./native.js";
import { elementOf } from "./refs.js";
import { CONTROLS, inputType, isEditor, isPassword, roleOf } from "./roles.js";
import { isLegible, isUsable } from "./sight.js";
import { cut, tidy } from "./text.js";
import { childrenInOrder, frameIds, isUndrawn, visibleText } from "./tree.js";
import { valueOf } from "./values.js";

/** Stands for a space that must outlive the tidying of lines. */
const INDENT = "\u0001";
let nesting = 0;

/** @param {HTMLElement} element */
function innerMarkdown(element, visible = true) {
  // Markup takes several stack frames for each level.
  if (nesting > 200) return visibleText(element);
  nesting++;
  try {
    return childrenInOrder(element)
      .map((child) => markdown(child, visible))
      .join("");
  } finally {
    nesting--;
  }
}

/** @param {string} text */
const paragraph = (text) => `\n\n${text}\n\n`;

/** @param {string} text */
const tidyLines = (text) =>
  text
    .replace(/ {2,}/g, " ")
    .replace(/ ?\n ?/g, "\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();

/** @param {HTMLTableElement} table */
function tableMarkdown(table) {
  const rows = [...table.rows]
    .filter((row) => styleOf(row).display !== "none" && isLegible(row, styleOf(row)))
    .map((row) => [...row.cells].map((cell) => tidy(markdown(cell, true)).replaceAll("|", "\\|")));
  if (rows.length)
    rows.splice(
      1,
      0,
      rows[0].map(() => "---"),
    );
  return (
    (table.caption ? markdown(table.caption, true) : "") +
    paragraph(rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n"))
  );
}

/** @param {any} node @param {boolean} parentVisible @returns {string} */
function markdown(node, parentVisible) {
  if (node.nodeType === 3) return parentVisible ? node.nodeValue.replace(/\s+/g, " ") : "";
  if (node.nodeType !== 1) return "";
  const style = styleOf(node);
  if (isUndrawn(node, style)) return "";
  if (!isLegible(node, style) && !(CONTROLS.has(roleOf(node)) && isUsable(node, style)))
    return innerMarkdown(node, false);
  const tag = node.localName;
  /** @param {string} mark */
  const marked = (mark) => innerMarkdown(node).replace(/^(\s*)(\S.*?)(\s*)$/s, `$1${mark}$2${mark}$3`);
  if (/^h[1-6]$/.test(tag)) return paragraph(`${"#".repeat(Number(tag[1]))} ${tidy(innerMarkdown(node))}`);
  if (tag === "pre" || (isEditor(node) && isCode(node)))
    return paragraph(
      `\`\`\`\n${(tag === "pre" ? node.innerText.trimEnd() : editorText(node)).replaceAll(" ", INDENT)}\n\`\`\``,
    );
  switch (tag) {
    case "br":
      return "\n";
    case "hr":
      return paragraph("---");
    case "b":
    case "strong":
      return marked("**");
    case "i":
    case "em":
      return marked("*");
    case "code":
      return marked("`");
    case "img":
      return node.alt ? `![${node.alt}]` : "";
    case "iframe":
    case "frame":
      return paragraph(`\u0002${frameIds.get(node) ?? ""}\u0002`);
    case "blockquote":
      return paragraph(tidyLines(innerMarkdown(node)).replace(/^/gm, "> "));
    case "table":
      return node.querySelector("table") ? paragraph(innerMarkdown(node)) : tableMarkdown(node);
    case "input":
    case "textarea":
    case "select": {
      if (/checkbox|radio/.test(inputType(node))) return node.checked ? "[x] " : "[ ] ";
      return ` ${(isPassword(node) ? "" : valueOf(node, roleOf(node))) ?? nameOf(node)} `;
    }
    case "li": {
      const bullet =
        node.parentElement?.localName === "ol"
          ? `${[...node.parentElement.children].indexOf(node) + 1}.`
          : "-";
      return `\n${bullet} ${tidyLines(innerMarkdown(node)).replace(/\n+/g, `\n${INDENT.repeat(bullet.length + 1)}`)}`;
    }
    default: {
      let text = innerMarkdown(node);
      if (tag === "a" && node.href && text.trim())
        text = `[${tidy(text)}](${node.origin === location.origin ? node.pathname + node.search + node.hash : cut(String(node.href), 300)})`;
      if (style.display === "inline" || style.display === "contents") return text;
      return style.display.startsWith("inline") ? ` ${text} ` : paragraph(text);
    }
  }
}

/** Markdown, in which each child frame stands as its id between two U+0002. */
operations.read = (/** @type {{ref?: string}} */ { ref }) => {
  const root = ref ? elementOf(ref) : (document.body ?? document.documentElement);
  return root ? tidyLines(markdown(root, true)).replaceAll(INDENT, " ") : "";
};

operations.title = () => document.title;
