// Small interfaces that WebView lacks are filled in. A page that reaches for a large one is reported.

import { emit, listen, operations } from "../driver/bridge.js";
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

// The page's own clipboard. It never reads the person's, and writes to it only after their click.
let copied = "";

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

/** @param {unknown} text */
async function writeText(text) {
  copied = String(text);
  emit("copied", { text: copied });
}

supply(
  navigator,
  "clipboard",
  Object.assign(new EventTarget(), {
    writeText,
    readText: async () => copied,
    read: async () => [new DeskClipboardItem({ "text/plain": copied })],
    write: async (/** @type {DeskClipboardItem[]} */ items) => {
      const item = items.find((each) => each.types.includes("text/plain"));
      if (item) await writeText(await (await item.getType("text/plain")).text());
    },
  }),
);
supply(window, "ClipboardItem", DeskClipboardItem);

// It never finishes in a hidden view, and can crash the engine. Pages check for it before use.
deleteProperty(Document.prototype, "startViewTransition");

/** @param {string} feature */
const lacks = (feature) => emit("lacks", { feature });

/** Notices a read of something absent, and leaves it absent. @param {any} owner @param {string} name @param {string} feature */
function watchFor(owner, name, feature) {
  if (owner[name]) return;
  defineProperty(owner, name, {
    configurable: true,
    get: () => lacks(feature),
    set(value) {
      defineProperty(owner, name, { value, writable: true, configurable: true });
    },
  });
}

watchFor(window, "WebAssembly", "WebAssembly");
watchFor(window, "indexedDB", "IndexedDB");
watchFor(crypto, "subtle", "crypto.subtle");
wrap(HTMLCanvasElement.prototype, "getContext", (original, self, args) => {
  const context = apply(original, self, args);
  if (!context && /webgl/.test(args[0])) lacks("WebGL");
  return context;
});

// Pages test for service workers with `in`, which a getter would answer wrongly. A proxy at the
// end of the prototype chain sees both the test and the read.
if (!("serviceWorker" in navigator)) {
  /** @param {"has" | "get"} trap */
  const noticing =
    (trap) =>
    (/** @type {any[]} */ ...args) => {
      if (args[1] === "serviceWorker") lacks("service workers");
      return apply(Reflect[trap], Reflect, args);
    };
  Object.setPrototypeOf(Navigator.prototype, new Proxy({}, { has: noticing("has"), get: noticing("get") }));
}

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
