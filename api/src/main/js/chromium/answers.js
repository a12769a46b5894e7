// Chromium never finishes a no-store answer that the page does not read. This tells the desk which ones the page does read.

import { emit } from "../driver/bridge.js";
import { apply, defineProperty, getOwnPropertyDescriptor, wrap } from "../driver/native.js";

/** @type {Parameters<typeof wrap>[2]} */
function reading(original, answer, args) {
  const result = apply(original, answer, args);
  try {
    if (answer.headers.get("cache-control")?.toLowerCase().includes("no-store"))
      emit("readsAnswer", { url: answer.url });
  } catch {
    // The page has broken a built-in; it must still get its answer.
  }
  return result;
}

for (const name of ["arrayBuffer", "blob", "bytes", "clone", "formData", "json", "text"])
  wrap(Response.prototype, name, reading);

const body = /** @type {PropertyDescriptor} */ (getOwnPropertyDescriptor(Response.prototype, "body"));
wrap(body, "get", reading);
defineProperty(Response.prototype, "body", body);
