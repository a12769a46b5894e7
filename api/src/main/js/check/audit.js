// axe-core's serious and critical findings. It is a bundle of its own for its size.
// `axe.run` holds the page until every rule has seen every element, so this runs the same steps itself, a few elements at a time.

// First, so that it runs before axe-core does.
import { restore } from "./hide-axe.js";
import axeCore from "axe-core";

restore();

/** Its rules and their steps are not in its published types. @type {any} */
const axe = axeCore;
const { briefly, inSlices, operations, quietRef } = DRIVER;

// It would copy the markup of each element that it tests.
axe.configure({ noHtml: true });

const MOST_OF_A_RULE = 10;
const AT_ONCE = 10;

/** axe-core builds its tree and its grid of the page in one step each. */
const MOST_ELEMENTS = 30_000;

/** Rules that are only advice cost time, and are not reported. */
const OPTIONS = {
  runOnly: { type: "tag", values: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] },
  selectors: false,
};

/** Fills axe-core's caches, which its grid would otherwise do all at once. @param {any[]} nodes */
function* measure(nodes) {
  for (const node of nodes) {
    axe.utils.getScroll(node.actualNode);
    if (node.boundingClientRect.width) axe.commons.dom.isVisibleOnScreen(node.actualNode);
    for (const name of ["position", "z-index", "float", "opacity", "transform", "display"])
      node.getComputedStylePropertyValue(name);
    yield;
  }
}

/** A rule's serious and critical violations. @param {any} rule @param {object} context @returns {Generator<undefined, any[]>} */
function* violationsOf(rule, context) {
  /** @param {any[]} nodes */
  const runOn = (nodes) =>
    Object.create(rule, { gatherAndMatchNodes: { value: () => nodes } }).runSync(context, OPTIONS);
  const selected = axe.utils.select(rule.selector, context);
  const result = runOn([]);
  // Without a step that compares the elements' results, the first few violations are all that is told.
  const compares = [...rule.any, ...rule.all, ...rule.none].some(
    (check) => axe._audit.checks[check.id ?? check].after,
  );
  const violations = [];
  for (let at = 0; at < selected.length && violations.length < MOST_OF_A_RULE; at += AT_ONCE) {
    yield;
    const some = runOn(
      selected
        .slice(at, at + AT_ONCE)
        .filter(
          (/** @type {any} */ node) =>
            (!rule.excludeHidden || axe.commons.dom.isVisibleToScreenReaders(node)) &&
            rule.matches(node.actualNode, node, context),
        ),
    );
    if (compares) result.nodes.push(...some.nodes);
    else violations.push(...judged(rule, some));
  }
  return (compares ? judged(rule, result) : violations).slice(0, MOST_OF_A_RULE);
}

/** @param {any} rule @param {any} result */
const judged = (rule, result) =>
  axe.utils
    .finalizeRuleResult(rule.after(result, OPTIONS))
    .violations.filter(
      (/** @type {any} */ { impact, node }) => node?.element && /serious|critical/.test(impact),
    );

operations.audit = inSlices(function* ({ findings, gaps }) {
  const count = document.getElementsByTagName("*").length;
  if (count > MOST_ELEMENTS) {
    gaps.push(
      `Accessibility was not checked: the page has ${count} elements, and the limit is ${MOST_ELEMENTS}.`,
    );
    return;
  }
  try {
    const root = axe.setup(document);
    const size = { width: window.innerWidth, height: window.innerHeight };
    const context = {
      initiator: true,
      page: true,
      focusable: true,
      include: [root],
      exclude: [],
      frames: [],
      flatTree: [root],
      size,
    };
    // The rules that need the page's geometry are the slowest, and come last.
    const isSlow = (/** @type {any} */ rule) => Number(/contrast|link-in-text|scrollable/.test(rule.id));
    const rules = axe._audit.rules
      .filter((/** @type {any} */ rule) => axe.utils.ruleShouldRun(rule, context, OPTIONS))
      .sort((/** @type {any} */ a, /** @type {any} */ b) => isSlow(a) - isSlow(b));
    for (const rule of rules) {
      yield;
      if (rule === rules.find(isSlow)) yield* measure(axe.utils.querySelectorAll(root, "*"));
      try {
        for (const { node, any } of yield* violationsOf(rule, context)) {
          const { contrastRatio, fgColor, bgColor } = any[0]?.data ?? {};
          findings.push({
            kind: "accessibility",
            rule: rule.id,
            text: axe._audit.data.rules[rule.id].help,
            ref: quietRef(node.element),
            element:
              briefly(node.element) +
              (contrastRatio ? ` (${contrastRatio}:1, ${fgColor} on ${bgColor})` : ""),
          });
        }
      } catch (problem) {
        gaps.push(`axe-core's rule ${rule.id} could not be run: ${String(problem).slice(0, 120)}.`);
      }
    }
  } finally {
    axe.teardown();
  }
});
