// The person's editing in a Chromium page: where their caret is, and what they paste.
import { operations } from "../driver/bridge.js";
import { styleOf } from "../driver/native.js";
import { focusedElement } from "../driver/tree.js";
import { controlWithPicker } from "./pickers.js";

/** The focused element, unless the focus lies in another frame. */
function ownFocus() {
  const element = focusedElement();
  return document.hasFocus() && element && !element.matches("iframe, frame") ? element : null;
}

/** @param {DOMRect} box */
const plain = ({ x, y, width, height }) => ({ x, y, width, height });

operations.pickerBox = () => {
  const control = controlWithPicker();
  return control ? plain(control.getBoundingClientRect()) : null;
};

/** No API gives a field's caret, so its text is measured. @param {HTMLInputElement | HTMLTextAreaElement} field */
function caretIn(field) {
  const style = styleOf(field);
  const box = field.getBoundingClientRect();
  const ruler = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  ruler.font = style.font;
  const inset = field.clientLeft + parseFloat(style.paddingLeft);
  const widths = field.value
    .slice(0, field.selectionStart ?? undefined)
    .split("\n")
    .map((line) => ruler.measureText(line).width);
  if (field instanceof HTMLInputElement)
    return {
      x: box.x + Math.min(box.width, inset + widths[0] - field.scrollLeft),
      y: box.y,
      width: 0,
      height: box.height,
    };
  const room = Math.max(1, box.width - 2 * inset);
  const height = parseFloat(style.lineHeight) || parseFloat(style.fontSize) * 1.2;
  const rows = widths.reduce((sum, width) => sum + 1 + Math.floor(width / room), -1);
  const y = Math.min(box.height, parseFloat(style.paddingTop) + rows * height - field.scrollTop);
  return { x: box.x + inset + (widths[widths.length - 1] % room), y: box.y + y, width: 0, height };
}

operations.caretBox = () => {
  const element = ownFocus();
  if (!element?.matches(":read-write")) return null;
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return caretIn(element);
  const selection = getSelection();
  return plain(
    (selection?.rangeCount && selection.getRangeAt(0).getClientRects()[0]) || element.getBoundingClientRect(),
  );
};

/** Offers a paste to the page's own handlers, without putting it on the clipboard that agents use. True if they took it. */
operations.offerPaste = (/** @type {{text: string, html: string, png: string}} */ { text, html, png }) => {
  const clipboardData = new DataTransfer();
  if (text) clipboardData.setData("text/plain", text);
  if (html) clipboardData.setData("text/html", html);
  if (png)
    clipboardData.items.add(
      new File([Uint8Array.from(atob(png), (each) => each.charCodeAt(0))], "image.png", {
        type: "image/png",
      }),
    );
  const paste = new ClipboardEvent("paste", {
    clipboardData,
    bubbles: true,
    cancelable: true,
    composed: true,
  });
  return ownFocus()?.dispatchEvent(paste) === false || null;
};
