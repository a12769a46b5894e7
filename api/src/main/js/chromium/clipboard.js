// Keeps Chromium's own clipboard in step with the desk's.

import { emit, listen, operations } from "../driver/bridge.js";
import { read, readText, write, writeText } from "../driver/clipboard.js";
import { addListener, apply } from "../driver/native.js";

if (window.Clipboard) Object.assign(Clipboard.prototype, { read, readText, write, writeText });

/** @type {{text: string, html: string} | null} */
let loading = null;

for (const type of ["copy", "cut"]) {
  listen(type, (event) => {
    if (!event.isTrusted) return;
    if (loading) {
      event.clipboardData.setData("text/plain", loading.text);
      if (loading.html) event.clipboardData.setData("text/html", loading.html);
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    const selected = event.target.type === "password" ? "" : String(getSelection());
    // A page that supplies its own text has done so by the time that the event bubbles back here.
    const report = () => {
      const text = event.defaultPrevented ? event.clipboardData.getData("text/plain") : selected;
      if (text) emit("selection", { text });
    };
    apply(addListener, window, [type, report, { once: true }]);
  });
}

/** Puts text on Chromium's clipboard, ahead of a paste. It must run as a user's gesture. */
operations.loadClipboard = (/** @type {{text: string, html: string}} */ content) => {
  loading = content;
  try {
    return document.execCommand("copy");
  } finally {
    loading = null;
  }
};
