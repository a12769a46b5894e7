// Tells other modules of each style sheet and each piece of CSS text as it comes.

import { perDocument } from "../driver/bridge.js";
import { addListener, apply, withBuiltIns, wrap } from "../driver/native.js";
import { mutationHooks } from "../driver/watch.js";

/** Each gets a sheet, and its text where that is in the page. @type {((sheet: CSSStyleSheet, text: string | null) => void)[]} */
export const sheetHooks = [];
/** Each gets an element or a root in which elements were added. @type {((root: Element | Document | ShadowRoot) => void)[]} */
export const treeHooks = [];

/** @type {WeakSet<object>} */
const seen = new WeakSet();

/** @param {Document | ShadowRoot} root */
function visitSheets(root) {
  if (!seen.has(root))
    apply(addListener, root, [
      "load",
      (/** @type {any} */ event) => event.target.sheet && withBuiltIns(() => visit(event.target.sheet, true)),
      true,
    ]);
  seen.add(root);
  for (const sheet of root.styleSheets ?? []) visit(sheet, false);
}

/** A sheet's imports are there only once it has loaded, so it is visited again then. @param {CSSStyleSheet} sheet @param {boolean} loaded */
function visit(sheet, loaded) {
  const text = sheet.href ? null : (sheet.ownerNode?.textContent ?? "");
  if (seen.has(sheet) && !(loaded && (text === null || text.includes("@import")))) return;
  seen.add(sheet);
  for (const hook of sheetHooks) hook(sheet, text);
}

mutationHooks.push((records) => {
  const changes = records.filter((record) => record.type !== "attributes");
  const roots = new Set(
    changes.slice(0, 500).map((record) => /** @type {Document | ShadowRoot} */ (record.target.getRootNode())),
  );
  roots.forEach(visitSheets);
  const added =
    changes.length > 50
      ? [...roots]
      : changes.flatMap((record) =>
          /** @type {Element[]} */ ([...record.addedNodes]).filter((node) => node.nodeType === 1),
        );
  for (const hook of treeHooks) added.forEach(hook);
});
perDocument.push(() => visitSheets(document));

for (const name of ["insertRule", "replaceSync", "replace"]) {
  wrap(CSSStyleSheet.prototype, name, (original, self, args) => {
    const result = apply(original, self, args);
    const tell = () => sheetHooks.forEach((hook) => hook(self, String(args[0])));
    if (name === "replace") result.then(tell, () => {});
    else tell();
    return result;
  });
}

/** The root, if it matches, and its descendants that do. @param {Element | Document | ShadowRoot} root @param {string} selector */
export const matchesIn = (root, selector) => [
  ...("matches" in root && root.matches(selector) ? [root] : []),
  ...root.querySelectorAll(selector),
];
