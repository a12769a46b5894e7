// WebView ignores a link's download attribute.

import { emit, listen } from "../driver/bridge.js";
import { addListener, apply, defineProperty, withBuiltIns, wrap } from "../driver/native.js";
import { toBase64 } from "../driver/text.js";
import { held } from "./requests.js";

/** Kept, because pages often revoke the address right after the click. @type {Map<string, Blob>} */
export const blobsByAddress = new Map();

wrap(URL, "createObjectURL", (original, self, args) => {
  const address = apply(original, self, args);
  if (args[0] instanceof Blob) blobsByAddress.set(address, args[0]);
  return address;
});
wrap(URL, "revokeObjectURL", (original, self, args) => {
  blobsByAddress.delete(args[0]);
  return apply(original, self, args);
});

defineProperty(HTMLAnchorElement.prototype, "download", {
  configurable: true,
  get() {
    return /** @type {Element} */ (this).getAttribute("download") ?? "";
  },
  set(name) {
    /** @type {Element} */ (this).setAttribute("download", name);
  },
});

/** @param {Event} event */
function onLinkClick(event) {
  const link = /** @type {HTMLAnchorElement | undefined} */ (
    withBuiltIns(() =>
      event.composedPath().find((each) => each instanceof HTMLAnchorElement && each.hasAttribute("download")),
    )
  );
  if (!link?.href || event.defaultPrevented) return;
  event.preventDefault();
  const name = link.getAttribute("download");
  if (link.protocol.startsWith("http")) {
    emit("download", { name, url: link.href });
    return;
  }
  const content =
    blobsByAddress.get(link.href)?.arrayBuffer() ??
    fetch(link.href).then((response) => response.arrayBuffer());
  held(content).then(
    (bytes) => emit("download", { name, data: toBase64(new Uint8Array(bytes)) }),
    (problem) => emit("download", { name, problem: String(problem) }),
  );
}

// Added anew during each click, so that it runs after the page's own listeners.
listen("click", () => {
  window.removeEventListener("click", onLinkClick);
  apply(addListener, window, ["click", onLinkClick]);
});

// A link that is outside the document, or clicked by an event that does not bubble, never reaches the window.
wrap(HTMLElement.prototype, "click", (original, self, args) => {
  if (self instanceof HTMLAnchorElement && !self.isConnected)
    apply(addListener, self, ["click", onLinkClick, { once: true }]);
  return apply(original, self, args);
});
wrap(EventTarget.prototype, "dispatchEvent", (original, self, args) => {
  if (args[0]?.type !== "click" || !(self instanceof HTMLAnchorElement) || !self.hasAttribute("download"))
    return apply(original, self, args);
  self.click();
  return true;
});
