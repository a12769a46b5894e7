// Why an element looks as it does.
import { declarationsOf, longhandsOf } from "./cascade.js";
import { componentsOf } from "./components.js";

const { boxOf, briefly, elementOf, isShown, operations, parentOf, plainBox, Refusal, originsOf, styleOf } =
  DRIVER;

const MOST_STYLES = 20;
const INHERITED =
  /^(--|color$|font|line-height|letter-spacing|word-|white-space|text-(align|indent|transform|shadow|wrap)|visibility|cursor|direction|list-style|fill|stroke|overflow-wrap|pointer-events)/;
const NEUTRAL =
  /^(inherit|initial|unset|revert|normal|none|auto|transparent|baseline|border-box|button|1|100%|0(px)?( solid)?)( !important)?$/;

/** Whether a declaration only undoes the browser's own style for whole kinds of element. @param {import("./cascade.js").Declaration} declaration */
const isReset = ({ sheet, selector, value }) =>
  sheet >= 0 &&
  !/[.#&]/.test(selector) &&
  ((/^(\*|::?[\w-]+|[ ,])+$/.test(selector) && !/:(root|host)/.test(selector)) || NEUTRAL.test(value));

/** @param {HTMLElement} element @param {string} property @param {import("./cascade.js").Declaration[]} own */
function explain(element, property, own) {
  const longhands = longhandsOf(property, element);
  if (!longhands.length)
    throw new Refusal("not_found", `This engine has no CSS property ${JSON.stringify(property)}.`);
  /** @param {import("./cascade.js").Declaration[]} all */
  const setting = (all) => all.filter((each) => each.longhands.some((name) => longhands.includes(name)));
  const computed = styleOf(element).getPropertyValue(property).trim();
  let declarations = setting(own);
  let from = element;
  // The browser's own sheet ends the inheritance for a link's colour or a control's font.
  for (let up; !declarations.length && INHERITED.test(property) && (up = parentOf(from)); from = up) {
    if (styleOf(up).getPropertyValue(property).trim() !== computed) break;
    declarations = setting(declarationsOf(up));
  }
  // A later declaration that sets only some of a shorthand's sides does not beat it for the others.
  const winners = new Set(
    longhands.map((name) => declarations.find((each) => each.longhands.includes(name))),
  );
  const [first, ...others] = declarations;
  const shared = { property, computed, from: first && from !== element ? briefly(from) : "" };
  return [
    { ...shared, declarations: first ? [first, ...others.filter((each) => !winners.has(each))] : [] },
    ...others.filter((each) => winners.has(each)).map((each) => ({ ...shared, declarations: [each] })),
  ];
}

operations.inspect = (/** @type {{ref: string, names: string[]}} */ { ref, names }) => {
  const element = elementOf(ref);
  const own = declarationsOf(element);
  const winning = own.filter((each) =>
    each.longhands.some((name) => own.find((other) => other.longhands.includes(name)) === each),
  );
  const matter = winning
    .filter((each) => !each.property.startsWith("-") && !isReset(each))
    .map(({ property }) => property);
  const asked = names
    .flatMap((name) => name.split(/[\s,]+/))
    .filter(Boolean)
    .map((name) => (name.startsWith("--") ? name : name.replace(/(?<=[a-z])(?=[A-Z])/g, "-").toLowerCase()));
  const all = [...new Set(asked.length ? asked : [...matter, "color", "font-size"])];
  const shown = asked.length ? all : all.slice(0, MOST_STYLES);
  const styles = shown.flatMap((property) =>
    explain(element, property, own).slice(0, asked.length ? undefined : 1),
  );
  return {
    box: plainBox(boxOf(element)),
    shown: isShown(element),
    ...componentsOf(element),
    details: { ref, origins: originsOf(element) },
    styles: asked.length
      ? styles
      : styles
          .filter(({ declarations }) => declarations.length && !isReset(declarations[0]))
          .map((style) => ({ ...style, declarations: style.declarations.filter((each) => !isReset(each)) })),
    more: all.length - shown.length,
  };
};
