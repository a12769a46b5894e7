// WebKit skips a source that is marked as WOFF2, though the desk can decode it.

import { emit } from "../driver/bridge.js";
import { apply, wrap } from "../driver/native.js";
import { sheetHooks } from "./sheets.js";

sheetHooks.push((_, text) => {
  if (text?.includes("@font-face") && /woff2|-variations/.test(text))
    emit("css", { text: text.match(/@font-face\s*\{[^{}]*\}/g)?.join("") ?? "", base: document.baseURI });
});

window.FontFace = new Proxy(FontFace, {
  construct(target, [family, source, descriptors], newTarget) {
    const plain =
      typeof source === "string"
        ? source.replace(/\s*format\(\s*['"]?(woff2|\w+-variations)['"]?\s*\)/gi, "")
        : source;
    return Reflect.construct(target, [family, plain, descriptors], newTarget);
  },
});

// The page's own rule is left with no source, and its failure would hide that our copy loaded.
wrap(Object.getPrototypeOf(document.fonts), "load", (original, self, args) =>
  apply(original, self, args).catch(async (/** @type {unknown} */ error) => {
    const named = [...self].filter(
      (face) => String(args[0]).includes(face.family.replaceAll('"', "")) && face.status.startsWith("load"),
    );
    if (!named.length) throw error;
    return Promise.all(named.map((face) => face.loaded));
  }),
);
