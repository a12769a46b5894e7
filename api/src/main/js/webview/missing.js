// Small interfaces that WebView lacks.

import { emit, listen, operations } from "../driver/bridge.js";
import { read, readText, write, writeText } from "../driver/clipboard.js";
import { apply, defineProperty, deleteProperty, now, wrap } from "../driver/native.js";

/** @param {any} owner @param {string} name @param {unknown} value */
function supply(owner, name, value) {
  if (!owner[name]) defineProperty(owner, name, { value, writable: true, configurable: true });
}

supply(window, "requestIdleCallback", (/** @type {Function} */ callback) =>
  setTimeout(() => {
    const end = now() + 50;
    callback({ didTimeout: false, timeRemaining: () => Math.max(0, end - now()) });
  }, 1),
);
supply(window, "cancelIdleCallback", (/** @type {number} */ id) => clearTimeout(id));

const viewport = Object.defineProperties(
  new EventTarget(),
  Object.getOwnPropertyDescriptors({
    get width() {
      return document.documentElement.clientWidth;
    },
    get height() {
      return window.innerHeight;
    },
    get pageLeft() {
      return window.scrollX;
    },
    get pageTop() {
      return window.scrollY;
    },
    offsetLeft: 0,
    offsetTop: 0,
    scale: 1,
  }),
);
supply(window, "visualViewport", viewport);
listen("resize", (event) => {
  if (event.target === window) viewport.dispatchEvent(new Event("resize"));
});

class DeskClipboardItem {
  /** @param {Record<string, string | Blob | Promise<string | Blob>>} items */
  constructor(items) {
    this.items = items;
    this.types = Object.keys(items);
  }

  /** @param {string} type */
  async getType(type) {
    return new Blob([await this.items[type]], { type });
  }
}

supply(navigator, "clipboard", Object.assign(new EventTarget(), { read, readText, write, writeText }));
supply(window, "ClipboardItem", DeskClipboardItem);

// It never finishes in a hidden view, and can crash the engine. Pages check for it before use.
deleteProperty(Document.prototype, "startViewTransition");

/** Calls the desk back, so that it can work inside a script that counts as a user's gesture. */
operations.gesture = () => emit("gesture");

// WebKit writes storage to disk a second late, so a desk that is stopping must know to wait.
let storedAt = -Infinity;
for (const name of ["setItem", "removeItem", "clear"]) {
  wrap(Storage.prototype, name, (original, self, args) => {
    if (now() - storedAt > 200) emit("stored");
    storedAt = now() - storedAt > 200 ? now() : storedAt;
    return apply(original, self, args);
  });
}
