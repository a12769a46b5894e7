// The one object that the desk calls. It is bound to a constant with a secret name, which a page
// can neither list nor replace.

import { operations, prepareDocument, Refusal } from "./bridge.js";
import { MOST_MILLIS, OUT_OF_TIME, withinBudget } from "./budget.js";
import { bundles, keep, remember, scope } from "./evaluation.js";
import { frameElements } from "./geometry.js";
import { keepEffects } from "./heap.js";
import { interrupted } from "./held.js";
import { watch } from "./logpoints.js";
import { labelIndex } from "./names.js";
import { rememberBuiltIns, stringify, withBuiltIns } from "./native.js";
import { beginOperation, nextRef } from "./refs.js";
import * as shared from "./shared.js";
import { forgetSight } from "./sight.js";
import { frameIds } from "./tree.js";
import { adoptShadowRoot } from "./watch.js";
import "./choices.js";
import "./console.js";
import "./edits.js";
import "./fields.js";
import "./lazy.js";
import "./markdown.js";
import "./outline.js";
import "./page-text.js";
import "./picking.js";
import "./press.js";
import "./scrolling.js";
import "./search.js";
import "./sliders.js";
import "./leaving.js";
import "./storage.js";
import "./survey.js";
import "./targets.js";
import "./verifying.js";

const entry = {
  /** Runs an operation, and answers in JSON. @param {string} name @param {object} args @param {number} firstFreeRef @param {string} viewer */
  call: (name, args, firstFreeRef, viewer = "") =>
    withBuiltIns(() => {
      interrupted();
      prepareDocument();
      beginOperation(firstFreeRef, viewer);
      labelIndex.clear();
      forgetSight();
      try {
        const value = withinBudget(() => operations[name](args));
        return stringify({ value, nextRef });
      } catch (problem) {
        const { code, message } =
          problem instanceof Refusal
            ? problem
            : problem === OUT_OF_TIME
              ? {
                  code: "limit",
                  message: `Sidedesk could not read the page's ${document.getElementsByTagName("*").length} elements in ${MOST_MILLIS / 1000} s, and stopped. That is its own limit, and the page is as it was. A "css=" target, "script" or a screenshot needs less time.`,
                }
              : { code: "page_error", message: `The page could not be read (${name}: ${problem}).` };
        return stringify({ code, message, nextRef });
      }
    }),

  /** Learns which of the desk's frames an element holds. @param {HTMLElement} element @param {string} id */
  own: (element, id) =>
    withBuiltIns(() => {
      frameIds.set(element, id);
      frameElements.set(id, new WeakRef(element));
    }),
  /** Takes in a bundle, giving it the built-ins that the page may have shadowed. @param {string} name @param {(builtIns: object) => any} define */
  load: (name, define) =>
    withBuiltIns(() => {
      bundles[name] = define({ Array, Error, JSON, Math, Object, String, DRIVER: shared });
      return name;
    }),
  adoptShadowRoot,
  keep,
  keepEffects,
  remember,
  scope,
  watch,

  /** Runs a script at the top level, for an engine that lifts the page's policy while it calls. */
  evaluate: window.eval,
};

/** Runs after an engine's own modules, so that the built-ins are remembered as those left them. */
export function start() {
  rememberBuiltIns();
  prepareDocument();
  EXPOSE(entry);
}
