// Warns the desk of a large request body, which Chromium would copy several times over to intercept it.

import { emit } from "../driver/bridge.js";
import { apply, now, wrap } from "../driver/native.js";

const LARGE_BYTES = 4 << 20;

/** @param {any} body @returns {number} */
function sizeOf(body) {
  if (typeof body === "string") return body.length;
  if (body instanceof FormData) return [...body.values()].reduce((sum, part) => sum + sizeOf(part), 0);
  return body?.size ?? body?.byteLength ?? 0;
}

/** The desk needs a moment, and a request that was put off to a later task could be overtaken or aborted. If the desk is late, the request is only slower. @param {unknown} body */
function announce(body) {
  const size = sizeOf(body);
  if (size < LARGE_BYTES) return;
  emit("largeBody");
  const until = now() + Math.min(500, 50 + size / 200_000);
  while (now() < until);
}

wrap(window, "fetch", (original, self, args) => {
  announce(args[1]?.body);
  return apply(original, self, args);
});

wrap(XMLHttpRequest.prototype, "send", (original, self, args) => {
  announce(args[0]);
  return apply(original, self, args);
});

// A Request does not tell its body's size, and is usually fetched at once.
window.Request = Request.prototype.constructor = new Proxy(window.Request, {
  construct(target, args, made) {
    announce(args[1]?.body);
    return Reflect.construct(target, args, made);
  },
});
