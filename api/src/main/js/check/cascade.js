// Which of the page's declarations set a property of an element, the winner first.
import { specificity } from "parsel-js";
import { rulesOf } from "./sheets.js";

/** The first six are Declaration.java's. @typedef {{sheet: number, selector: string, ordinal: number, property: string, value: string, condition: string, longhands: string[], rank: number[]}} Declaration */

const scratch = /** @type {HTMLElement} */ (document.createElementNS("http://www.w3.org/1999/xhtml", "div"))
  .style;

/** Splits at a character that is outside brackets and strings. @param {string} text @param {string} separator */
function split(text, separator) {
  const parts = [""];
  let depth = 0;
  for (const [token] of text.matchAll(/\\.|"(?:\\.|[^"\\])*"|[^]/g)) {
    depth += Number("([{".includes(token)) - Number(")]}".includes(token));
    if (token === separator && !depth) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** A logical property as the physical one of horizontal text. @param {string} name @param {boolean} rtl */
const physical = (name, rtl) =>
  name
    .replace(/^inset-(?=block|inline)/, "")
    .replace("inline-size", "width")
    .replace("block-size", "height")
    .replace("block-start", "top")
    .replace("block-end", "bottom")
    .replace("inline-start", rtl ? "right" : "left")
    .replace("inline-end", rtl ? "left" : "right");

/** Empty for a name that the engine does not know. @param {string} property @param {Element} element */
export function longhandsOf(property, element) {
  if (property.startsWith("--")) return [property];
  scratch.cssText = `${property}: inherit`;
  return [...scratch].map((name) => physical(name, DRIVER.styleOf(element).direction === "rtl"));
}

/** @param {Element} element @param {string} selector */
function matches(element, selector) {
  try {
    return element.matches(selector);
  } catch {
    return false;
  }
}

/** Only the engine knows whether a container's or a scope's condition holds, so it is asked with a marker. @param {CSSStyleRule} rule @param {Element} element */
function takesEffect(rule, element) {
  rule.style.setProperty("--sidedesk-probe", "1");
  const applies = !!DRIVER.styleOf(element).getPropertyValue("--sidedesk-probe");
  rule.style.removeProperty("--sidedesk-probe");
  return applies;
}

/** @param {string} selector */
function specificityOf(selector) {
  try {
    // parsel does not read escapes, and their spelling adds nothing.
    return specificity(selector.replace(/\\[\da-f]{1,6} ?|\\./gi, "x"));
  } catch {
    return [0, 1, 0];
  }
}

/** @param {number[]} a @param {number[]} b */
const descending = (a, b) => b.map((value, i) => value - a[i]).find(Boolean) ?? 0;

const DEEPEST_LAYER = 4;
const UNLAYERED = 1e6;

/** @param {HTMLElement} element */
export function declarationsOf(element) {
  /** @type {Declaration[]} */
  const found = [];
  /** @param {CSSStyleDeclaration} style @param {{sheet: number, selector: string, ordinal: number, condition: string}} origin @param {number} context @param {number[]} layer @param {number[]} weight */
  function add(style, origin, context, layer, weight) {
    for (const text of split(style.cssText, ";")) {
      const [property, value] = [text.slice(0, text.indexOf(":")), text.slice(text.indexOf(":") + 1).trim()];
      // Importance reverses the order of layers, and of a shadow root against the page.
      const sign = value.endsWith("!important") ? -1 : 1;
      const layers = Array.from({ length: DEEPEST_LAYER }, (_, depth) => sign * (layer[depth] ?? UNLAYERED));
      if (value)
        found.push({
          ...origin,
          property,
          value,
          longhands: longhandsOf(property, element),
          rank: [-sign, sign * context, Number(origin.sheet < 0), ...layers, ...weight, found.length],
        });
    }
  }
  /** @param {import("./sheets.js").Rule} each @param {string[]} matching @param {number} context */
  function addRule({ rule, selector, sheet, ordinal, condition, layer, uncertain }, matching, context) {
    if (matching.length && (!uncertain || takesEffect(rule, element)))
      add(
        rule.style,
        { sheet, selector: rule.selectorText ?? selector, ordinal, condition },
        context,
        layer,
        matching.map(specificityOf).sort(descending)[0],
      );
  }
  for (const each of rulesOf(/** @type {Document | ShadowRoot} */ (element.getRootNode())))
    if (matches(element, each.selector))
      addRule(
        each,
        split(each.selector, ",").filter((one) => matches(element, one)),
        1,
      );
  for (const each of element.shadowRoot ? rulesOf(element.shadowRoot) : [])
    addRule(
      each,
      split(each.selector, ",").filter(
        (one) => one === ":host" || matches(element, /^:host\((.*)\)$/.exec(one)?.[1] ?? ":not(*)"),
      ),
      0,
    );
  if (element.style)
    add(element.style, { sheet: -1, selector: "", ordinal: 0, condition: "" }, 1, [], [0, 0, 0]);
  return found.sort((a, b) => descending(a.rank, b.rank));
}

const HARMLESS = /^(auto|none|normal|visible|static|initial|unset|inherit|100%|0(px)?)( !important)?$/;

/** The first winning declaration among some elements' properties that is not a default. @param {[HTMLElement | null, string][]} suspects each with its properties */
export function blame(suspects) {
  for (const [element, properties] of suspects) {
    const declarations = element ? declarationsOf(element) : [];
    for (const property of properties.split(" ")) {
      const winner = declarations.find(({ longhands }) => longhands.includes(property));
      if (winner && !HARMLESS.test(winner.value)) return winner;
    }
  }
  return null;
}
