// WebView leaves KeyboardEvent.key and .code empty. The desk sends both inside keyIdentifier for
// characters; for other keys WebKit needs that field as it is, and they follow from the key code.

import { listen, operations } from "../driver/bridge.js";
import { apply, defineProperty, getOwnPropertyDescriptor } from "../driver/native.js";

/** @type {Record<string, string | undefined>} */
const KEY_NAMES = Object.assign(Object.create(null), {
  8: "Backspace",
  9: "Tab",
  13: "Enter",
  16: "Shift",
  17: "Control",
  18: "Alt",
  20: "CapsLock",
  27: "Escape",
  32: " ",
  33: "PageUp",
  34: "PageDown",
  35: "End",
  36: "Home",
  37: "ArrowLeft",
  38: "ArrowUp",
  39: "ArrowRight",
  40: "ArrowDown",
  45: "Insert",
  46: "Delete",
  91: "Meta",
  93: "ContextMenu",
});

let lastCode = "";

/** @param {any} event @returns {[string, string]} */
function keyAndCode(event) {
  if (event.type === "keypress")
    return [event.charCode === 13 ? "Enter" : String.fromCodePoint(event.charCode), lastCode];
  const packed = /^key:(\w*):(.+)$/s.exec(event.keyIdentifier);
  if (packed) return [packed[2], packed[1]];
  const key =
    KEY_NAMES[event.keyCode] ??
    (event.keyCode >= 112 && event.keyCode <= 135 ? `F${event.keyCode - 111}` : "Unidentified");
  return [key, key === " " ? "Space" : /^(Shift|Control|Alt|Meta)$/.test(key) ? `${key}Left` : key];
}

listen("keydown", (event) => {
  lastCode = keyAndCode(event)[1];
});

["key", "code"].forEach((name, index) => {
  const original = /** @type {Function} */ (getOwnPropertyDescriptor(KeyboardEvent.prototype, name)?.get);
  defineProperty(KeyboardEvent.prototype, name, {
    get() {
      return /** @type {any} */ (this).isTrusted ? keyAndCode(this)[index] : apply(original, this, []);
    },
  });
});

// The page keeps its focus when the person's moves to a comment box, so it must not hear of that.
let focusMuted = false;
for (const type of ["blur", "focus", "focusin", "focusout"])
  listen(type, (event) => {
    if (focusMuted) event.stopImmediatePropagation();
  });
operations.muteFocus = (/** @type {{on: boolean}} */ { on }) => {
  focusMuted = on;
};

/** WebKit's arrow keys stop at the ends of a radio group, where other browsers go round. @param {KeyboardEvent} event */
function wrapRadioGroup(event) {
  const [radio] = event.composedPath();
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  if (!(radio instanceof HTMLInputElement) || radio.type !== "radio" || !radio.name) return;
  const group = [.../** @type {ParentNode} */ (radio.getRootNode()).querySelectorAll("input")].filter(
    (each) =>
      each.type === "radio" &&
      each.name === radio.name &&
      each.form === radio.form &&
      !each.matches(":disabled") &&
      each.checkVisibility(),
  );
  const forward =
    event.key === "ArrowDown" || event.key === (radio.matches(":dir(rtl)") ? "ArrowLeft" : "ArrowRight");
  if (!forward) group.reverse();
  if (group.length < 2 || group.at(-1) !== radio) return;
  event.preventDefault();
  group[0].focus();
  group[0].click();
}

// Added anew for each key, so that it runs after the page's own listeners.
listen("keydown", (event) => {
  window.removeEventListener("keydown", wrapRadioGroup);
  if (event.isTrusted && event.key.startsWith("Arrow")) window.addEventListener("keydown", wrapRadioGroup);
});
