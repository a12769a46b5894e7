// Evidence that a page wants what WebView lacks. The desk weighs it in EngineNeeds.java.

import { emit, listen, operations } from "../driver/bridge.js";
import { apply, deleteProperty, wrap } from "../driver/native.js";
import { visibleText } from "../driver/tree.js";

/** @type {Set<string>} */
const tried = new Set();

/** @param {string} feature */
function noteTried(feature) {
  if (!tried.has(feature)) emit("tried", { feature });
  tried.add(feature);
}

/** A getter would answer a test with `in` wrongly. A proxy at the end of the prototype chain sees both that and a read. @param {object} prototype @param {string} name @param {string} feature */
function watchFor(prototype, name, feature) {
  /** @param {"has" | "get"} trap */
  const noticing =
    (trap) =>
    (/** @type {any[]} */ ...args) => {
      if (args[1] === name) noteTried(feature);
      return apply(Reflect[trap], Reflect, args);
    };
  Object.setPrototypeOf(prototype, new Proxy({}, { has: noticing("has"), get: noticing("get") }));
}
// It is null here, which would pass a test with `in`.
deleteProperty(window, "indexedDB");
watchFor(Navigator.prototype, "serviceWorker", "service workers");
watchFor(Crypto.prototype, "subtle", "crypto.subtle");
wrap(HTMLCanvasElement.prototype, "getContext", (original, self, args) => {
  const context = apply(original, self, args);
  if (!context && /webgl/.test(args[0])) noteTried("WebGL");
  return context;
});

listen("error", ({ target }) => {
  if (
    target instanceof HTMLImageElement &&
    target.currentSrc.startsWith("data:image/avif") &&
    target.width > 8
  )
    emit("needs", { feature: "AVIF images" });
});

const COMPLAINT =
  /can't find variable|is not an object \(|webassembly|webgl|indexeddb|subtle|web ?crypto|service ?worker/i;

/** The short lines in which the page may be saying that it cannot work, and whether it shows little else. */
operations.complaints = () => {
  const body = document.body;
  if (
    !body ||
    (![...body.children].some(
      (child) => child.localName !== "script" && COMPLAINT.test(child.textContent ?? ""),
    ) &&
      !COMPLAINT.test(body.firstChild?.nodeValue ?? ""))
  )
    return null;
  const text = visibleText(body);
  return {
    lines: text
      .split("\n")
      .filter((line) => line.length < 400 && COMPLAINT.test(line))
      .slice(0, 20),
    bare: text.replace(/\s+/g, " ").length < 600,
  };
};
