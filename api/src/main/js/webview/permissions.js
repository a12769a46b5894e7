// Permission requests, which WebView never answers. They are denied, as on Chromium.

import { apply, defineProperty, wrap } from "../driver/native.js";

/** @param {object} prototype @param {Record<string, unknown>} fields */
const instanceOf = (prototype, fields) =>
  Object.create(prototype, Object.getOwnPropertyDescriptors(Object.freeze(fields)));

/** @param {Function} original @param {unknown} self @param {any[]} args */
function denyPosition(original, self, [onPosition, onError]) {
  // It throws for what is no callback.
  if (typeof onPosition !== "function") return apply(original, self, [onPosition]);
  const error = instanceOf(GeolocationPositionError.prototype, {
    code: 1,
    message: "User denied Geolocation",
  });
  const id = setTimeout(() => {
    watches.delete(id);
    onError?.(error);
  });
  watches.add(id);
  return id;
}

/** @type {Set<number>} */
const watches = new Set();

wrap(Geolocation.prototype, "getCurrentPosition", (...call) => void denyPosition(...call));
wrap(Geolocation.prototype, "watchPosition", denyPosition);
wrap(Geolocation.prototype, "clearWatch", (_original, _self, [id]) => {
  if (watches.delete(id)) clearTimeout(id);
});

wrap(window.Notification, "requestPermission", async (_original, _self, [callback]) => {
  if (callback) setTimeout(() => callback("denied"));
  return "denied";
});

if (!navigator.permissions) {
  /** @param {{name: string}} descriptor */
  const query = async ({ name }) =>
    Object.assign(new EventTarget(), {
      name,
      state: /^(clipboard-|storage-access)/.test(name) ? "granted" : "denied",
      onchange: null,
    });
  defineProperty(navigator, "permissions", { value: { query }, writable: true, configurable: true });
}
