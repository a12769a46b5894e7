// Draws a drop-down list as Chromium does. WebView leaves no room for the arrow, and in a styled list covers
// the text with a blank button. A finished animation carries the look: it adds to the page's own padding, and
// leaves the DOM as the page made it.

import { listen } from "../driver/bridge.js";
import { apply, styleOf, withBuiltIns, wrap } from "../driver/native.js";
import { endHooks } from "../driver/watch.js";
import { matchesIn, sheetHooks, treeHooks } from "./sheets.js";

const { animate } = Element.prototype;
const LOOK = "drop-down look";

/** @type {Map<HTMLSelectElement, Animation | null>} */
const looks = new Map();

/** @param {HTMLSelectElement} select @returns {Keyframe | null} */
function lookOf(select) {
  const style = styleOf(select);
  if (select.multiple || select.size > 1 || style.appearance === "none") return null;
  const side = style.direction === "rtl" ? "left" : "right";
  const [near, far] = side === "left" ? [5, 9] : [9, 5];
  return {
    appearance: "none",
    paddingLeft: `calc(${style.paddingLeft} + ${side === "left" ? 16 : 4}px)`,
    paddingRight: `calc(${style.paddingRight} + ${side === "left" ? 4 : 16}px)`,
    paddingTop: `calc(${style.paddingTop} + 1px)`,
    paddingBottom: `calc(${style.paddingBottom} + 1px)`,
    backgroundImage: `linear-gradient(45deg, transparent 50%, currentColor 50%), linear-gradient(135deg, currentColor 50%, transparent 50%), ${style.backgroundImage}`,
    backgroundPosition: `${side} ${near}px center, ${side} ${far}px center, ${style.backgroundPosition}`,
    backgroundSize: `4px 4px, 4px 4px, ${style.backgroundSize}`,
    backgroundRepeat: `no-repeat, no-repeat, ${style.backgroundRepeat}`,
  };
}

/** Each step is done for all lists before the next, so that styles are computed once. @param {HTMLSelectElement[]} selects */
function restyle(selects) {
  for (const select of selects) looks.get(select)?.cancel();
  const wanted = selects.map((select) => (select.isConnected ? lookOf(select) : null));
  selects.forEach((select, i) => {
    const look = wanted[i];
    if (select.isConnected)
      looks.set(select, look && apply(animate, select, [[look, look], { fill: "both", id: LOOK }]));
    else looks.delete(select);
  });
}

/** @type {Set<HTMLSelectElement>} */
const due = new Set();

/** @param {Iterable<HTMLSelectElement>} selects */
function restyleSoon(selects) {
  const wasIdle = !due.size;
  for (const select of selects) due.add(select);
  if (wasIdle && due.size)
    queueMicrotask(() =>
      withBuiltIns(() => {
        const all = [...due];
        due.clear();
        restyle(all);
      }),
    );
}

treeHooks.push((root) =>
  restyleSoon(
    /** @type {HTMLSelectElement[]} */ (matchesIn(root, "select")).filter((select) => !looks.has(select)),
  ),
);
sheetHooks.push(() => restyleSoon(looks.keys()));
listen("resize", () => withBuiltIns(() => restyleSoon(looks.keys())));
endHooks.push(() => restyle([...looks.keys()]));

for (const { prototype } of [Element, Document, ShadowRoot])
  wrap(prototype, "getAnimations", (original, self, args) => {
    const all = apply(original, self, args);
    return looks.size ? all.filter((/** @type {Animation} */ animation) => animation.id !== LOOK) : all;
  });
