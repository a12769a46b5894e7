// prefers-color-scheme, which WebView lacks: each query of it is swapped for one that is always or never true.

import { operations } from "../driver/bridge.js";
import { apply, defineProperty, wrap } from "../driver/native.js";
import { matchesIn, sheetHooks, treeHooks } from "./sheets.js";

const FEATURE = "prefers-color-scheme";
export let scheme = "light";

/** @param {string} query */
const resolved = (query) =>
  query.replace(/\(\s*prefers-color-scheme\s*(?::\s*([a-z-]+)\s*)?\)/gi, (_, wanted = scheme) =>
    wanted.toLowerCase() === scheme ? "(min-width: 0px)" : "(min-width: 999999px)",
  );

/** What holds a swapped query, with the query as it was written. @type {Map<MediaList | HTMLSourceElement, string>} */
const swapped = new Map();
/** @type {Set<() => void>} */
const watchers = new Set();
/** Sheets of other origins, whose queries the desk swapped on their way here. @type {Set<HTMLLinkElement>} */
const opaque = new Set();

/** @param {MediaList | HTMLSourceElement} holder @param {string} query */
function swap(holder, query) {
  if (!query.includes(FEATURE)) return;
  swapped.set(holder, query);
  if (holder instanceof MediaList) holder.mediaText = resolved(query);
  else holder.media = resolved(query);
}

/** @param {any} group a sheet or a rule */
function swapIn(group) {
  if (group.media) swap(group.media, group.media.mediaText);
  try {
    for (const rule of (group.styleSheet ?? group).cssRules ?? [])
      if (rule.styleSheet || rule.cssRules?.length) swapIn(rule);
  } catch {
    if (group.ownerNode) opaque.add(group.ownerNode);
  }
}

sheetHooks.push((sheet, text) => {
  if (text === null || text.includes(FEATURE) || text.includes("@import")) swapIn(sheet);
  else swap(sheet.media, sheet.media.mediaText);
});
treeHooks.push((root) => {
  for (const source of /** @type {HTMLSourceElement[]} */ (matchesIn(root, `source[media*=${FEATURE}]`)))
    swap(source, source.media);
});

wrap(window, "matchMedia", (original, _, args) => {
  const media = String(args[0]);
  if (!media.includes(FEATURE)) return apply(original, window, args);
  const list = apply(original, window, [media]);
  const matches = () => apply(original, window, [resolved(media)]).matches;
  let before = matches();
  defineProperty(list, "matches", { get: matches });
  watchers.add(() => {
    if (before === matches()) return;
    before = !before;
    list.dispatchEvent(new MediaQueryListEvent("change", { media, matches: before }));
  });
  return list;
});

operations.setColorScheme = (/** @type {{scheme: string}} */ wanted) => {
  if (scheme === wanted.scheme) return;
  scheme = wanted.scheme;
  swapped.forEach((query, holder) => swap(holder, query));
  for (const link of opaque) link.parentNode?.insertBefore(link, link.nextSibling);
  if (watchers.size) setTimeout(() => watchers.forEach((watcher) => watcher()));
};
