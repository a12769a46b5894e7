// The style rules that are in force, in their order, with what the cascade ranks them by.
const { operations } = DRIVER;

/** @typedef {{rule: CSSStyleRule, selector: string, sheet: number, ordinal: number, layer: number[], condition: string, uncertain: boolean}} Rule */
/** @typedef {{selector: string, layer: string[], condition: string, uncertain: boolean, active: boolean}} Scope */

/** Sheets by the numbers that the desk asks for their text with. @type {CSSStyleSheet[]} */
const numbered = [];

/** Copies of the sheets that this origin may not read, by address. @type {Map<string, CSSStyleSheet>} */
const lent = new Map();

/** @type {Set<string>} */
const unreadable = new Set();

/** @type {Map<Node, Rule[]>} */
const byRoot = new Map();

/** @param {CSSStyleSheet} sheet */
function rulesIn(sheet) {
  try {
    return sheet.cssRules;
  } catch {
    if (!lent.has(sheet.href ?? "")) unreadable.add(sheet.href ?? "");
    return lent.get(sheet.href ?? "")?.cssRules ?? [];
  }
}

/** @param {MediaList | undefined} media */
const holdsNow = (media) => !media?.mediaText || window.matchMedia(media.mediaText).matches;

/** @param {Document | ShadowRoot} root */
function collect(root) {
  /** @type {Rule[]} */
  const rules = [];
  /** @type {string[]} */
  const layers = [];

  /** Layers rank by their first mention. @param {string[]} path */
  const rank = (path) =>
    path.map((_, depth) => {
      const name = path.slice(0, depth + 1).join(".");
      return layers.includes(name) ? layers.indexOf(name) : layers.push(name) - 1;
    });

  /** @param {CSSStyleSheet} sheet @param {Scope} outer */
  function addSheet(sheet, outer) {
    if (sheet.disabled || !holdsNow(sheet.media)) return;
    const number = numbered.includes(sheet) ? numbered.indexOf(sheet) : numbered.push(sheet) - 1;
    /** @type {Map<string, number>} */
    const counts = new Map();
    /** @param {any} rule @param {Scope} scope */
    function add(rule, scope) {
      const inner = { ...scope };
      const kind = Object.prototype.toString.call(rule).slice(11, -1);
      const layer = kind === "LayerBlockRule" ? rule.name : kind === "ImportRule" ? rule.layerName : null;
      if (typeof layer === "string")
        rank((inner.layer = [...scope.layer, ...(layer || `#${layers.length}`).split(".")]));
      if (kind === "LayerStatementRule")
        for (const name of rule.nameList) rank([...scope.layer, ...name.split(".")]);
      if (kind === "ImportRule" && rule.styleSheet && holdsNow(rule.media)) addSheet(rule.styleSheet, inner);
      if (kind === "KeyframesRule" || kind === "StartingStyleRule" || kind === "PageRule") return;
      if (kind === "MediaRule")
        [inner.active, inner.condition] = [
          scope.active && holdsNow(rule.media),
          `@media ${rule.media.mediaText}`,
        ];
      if (kind === "SupportsRule") inner.active &&= CSS.supports(rule.conditionText);
      if (kind === "ContainerRule" || kind === "ScopeRule")
        [inner.uncertain, inner.condition] = [true, rule.cssText.replace(/\s*\{.*/s, "")];
      if (kind === "StyleRule") {
        inner.selector = scope.selector
          ? rule.selectorText.replace(/(?<!\\)&/g, () => `:is(${scope.selector})`)
          : rule.selectorText;
        counts.set(rule.selectorText, (counts.get(rule.selectorText) ?? -1) + 1);
      }
      if (rule.style && inner.selector && inner.active)
        rules.push({
          rule,
          selector: inner.selector,
          sheet: number,
          ordinal: counts.get(rule.selectorText) ?? 0,
          layer: rank(inner.layer),
          condition: inner.condition,
          uncertain: inner.uncertain,
        });
      for (const child of rule.cssRules ?? []) add(child, inner);
    }
    for (const rule of rulesIn(sheet)) add(rule, outer);
  }

  for (const sheet of [...root.styleSheets, ...(root.adoptedStyleSheets ?? [])])
    addSheet(sheet, { selector: "", layer: [], condition: "", uncertain: false, active: true });
  return rules;
}

/** @param {Document | ShadowRoot} root */
export function rulesOf(root) {
  if (!byRoot.has(root)) byRoot.set(root, collect(root));
  return /** @type {Rule[]} */ (byRoot.get(root));
}

/** Begins an operation, for which the rules are read afresh. */
operations.unreadableSheets = () => {
  for (const each of [byRoot, lent, unreadable]) each.clear();
  numbered.length = 0;
  rulesOf(document);
  return { addresses: [...unreadable].filter(Boolean) };
};

operations.lendSheet = (/** @type {{address: string, text: string}} */ { address, text }) => {
  const copy = new CSSStyleSheet();
  copy.replaceSync(text);
  lent.set(address, copy);
  byRoot.clear();
};

operations.sheetSource = (/** @type {{number: number}} */ { number }) => {
  const { href, ownerNode } = numbered[number];
  return {
    address: href ?? "",
    text: href ? "" : (ownerNode?.textContent ?? ""),
    file:
      /** @type {Element | null} */ (ownerNode)?.getAttribute?.("data-vite-dev-id")?.replace(/\?.*/, "") ??
      "",
    document: location.href,
  };
};

/** Whether some sheet could not be read, so that its rules are not known. */
export const hasUnreadSheets = () => [...unreadable].some((address) => !lent.has(address));
