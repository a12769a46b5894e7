// axe-core's serious and critical findings. It is a bundle of its own for its size.
// First, so that it runs before axe-core does.
import { restore } from "./hide-axe.js";
import axe from "axe-core";

restore();

const { briefly, operations, quietRef } = DRIVER;

const MOST_OF_A_RULE = 10;

/** @type {{results?: import("axe-core").AxeResults, error?: string}} */
let outcome = {};

/** Starts a run, or says how the last one stands. */
operations.audit = (/** @type {{start: boolean}} */ { start }) => {
  if (start) {
    const mine = (outcome = /** @type {typeof outcome} */ ({}));
    // Rules that are only advice cost time, and are not reported.
    axe
      .run(document, {
        runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
        resultTypes: ["violations"],
        elementRef: true,
        selectors: false,
        iframes: false,
        preload: false,
      })
      .then(
        (results) => (mine.results = results),
        (error) => (mine.error = String(error)),
      );
  }
  const findings = (outcome.results?.violations ?? []).flatMap(({ id, help, nodes }) =>
    nodes
      .filter(({ impact, element }) => element && (impact === "serious" || impact === "critical"))
      .slice(0, MOST_OF_A_RULE)
      .map(({ element, any }) => {
        const found = /** @type {HTMLElement} */ (element);
        const { contrastRatio, fgColor, bgColor } = any[0]?.data ?? {};
        return {
          kind: "accessibility",
          rule: id,
          text: help,
          ref: quietRef(found),
          element: briefly(found) + (contrastRatio ? ` (${contrastRatio}:1, ${fgColor} on ${bgColor})` : ""),
        };
      }),
  );
  return { pending: !outcome.results && !outcome.error, findings, error: outcome.error };
};
