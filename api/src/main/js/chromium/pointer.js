// What a headless Chromium cannot show at the person's pointer: the cursor, a tooltip, the context menu.
import { emit, listen } from "../driver/bridge.js";
import { addListener, apply, styleOf, withBuiltIns } from "../driver/native.js";
import { focusedElement, nearest } from "../driver/tree.js";

const queueTask = window.setTimeout.bind(window);

listen("contextmenu", (event) => {
  const target = event.composedPath()[0];
  const link = /** @type {HTMLAnchorElement | null} */ (nearest(target, (each) => each.matches("a[href]")));
  // By then the page has had its say.
  queueTask(() => {
    if (!event.isTrusted || event.defaultPrevented) return;
    emit("menu", {
      link: String(link?.href ?? ""),
      image: target instanceof HTMLImageElement ? target.currentSrc.slice(0, 2000) : "",
      editable: !!focusedElement()?.matches(":read-write"),
      selected: String(getSelection()) !== "",
    });
  });
});

/** @param {Element} element @param {MouseEvent} event */
function isOverText(element, { clientX: x, clientY: y }) {
  if (nearest(element, (each) => each.matches("button, select, label, summary"))) return false;
  if (element.matches(":read-write, textarea")) return true;
  const range = document.createRange();
  return (
    styleOf(element).userSelect !== "none" &&
    [...element.childNodes].slice(0, 200).some((node) => {
      if (node.nodeType !== 3) return false;
      range.selectNodeContents(node);
      return [...range.getClientRects()].some(
        (box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom,
      );
    })
  );
}

let told = "";

/** @param {MouseEvent} event */
function tellPointer(event) {
  const target = event.composedPath()[0];
  if (!event.isTrusted || !(target instanceof Element)) return;
  const given = styleOf(target).cursor.replace(/.*,\s*/, "");
  const cursor = given !== "auto" ? given : isOverText(target, event) ? "text" : "default";
  const tooltip =
    nearest(target, (each) => each.hasAttribute("title"))
      ?.getAttribute("title")
      ?.slice(0, 1000) ?? "";
  if (told !== cursor + tooltip) emit("pointer", { cursor, tooltip });
  told = cursor + tooltip;
}

listen("mousemove", (event) => {
  try {
    tellPointer(event);
  } catch {
    withBuiltIns(() => tellPointer(event));
  }
});

// The next frame that the pointer enters tells its own.
listen("mouseout", ({ relatedTarget }) => {
  if (!relatedTarget || relatedTarget.localName === "iframe") told = "";
});

// Chromium would open a dropped file that the page has no use for, at its file: address.
for (const type of ["dragover", "drop"])
  listen(type, () => {
    const keepPage = (/** @type {DragEvent} */ event) => {
      const field = event.composedPath()[0];
      const takesFiles =
        event.defaultPrevented || (field instanceof HTMLInputElement && field.type === "file");
      if (takesFiles || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (!(field instanceof HTMLElement && field.isContentEditable)) event.dataTransfer.dropEffect = "none";
    };
    apply(addListener, window, [type, keepPage, { once: true }]);
  });
