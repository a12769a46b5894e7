// What a goal's guards judge a control by, beyond its name: its icon, its form and its surroundings.

import { operations } from "./bridge.js";
import { nameOf } from "./names.js";
import { contextOf, identify, lookUp, meaningOf } from "./refs.js";
import { inputType, isDisabled, roleOf } from "./roles.js";
import { cut, tidy } from "./text.js";
import { nearest, parentOf, selectDeep, visibleText } from "./tree.js";
import { offeredOptions, valueOf } from "./values.js";

const CARD_FIELD = /cc-|card.?n|cvv|cvc|iban|karten|carte|tarjeta/i;

/** Ids, classes and addresses, which name an icon or an action. @param {Element} element */
const hintsOf = (element) =>
  [element, ...element.querySelectorAll("*")]
    .slice(0, 12)
    .flatMap((each) =>
      [
        "id",
        "class",
        "name",
        "title",
        "href",
        "src",
        "formaction",
        "data-icon",
        "data-action",
        "data-testid",
      ].map((name) => cut(each.getAttribute(name) ?? "", 100)),
    )
    .join(" ")
    .replace(/[#.]/g, " ");

/** @param {HTMLElement} element */
const submits = (element) =>
  !!(/** @type {HTMLButtonElement} */ (element).form) &&
  /^(submit|image)$/.test(/** @type {HTMLButtonElement} */ (element).type);

/** The usable controls among some refs. */
operations.survey = (/** @type {{refs: string[]}} */ { refs }) => ({
  controls: refs.flatMap((ref) => {
    const element = /** @type {any} */ (lookUp(ref));
    if (!element?.isConnected || isDisabled(element) || inputType(element) === "file" || element.readOnly)
      return [];
    const identity = identify(element);
    const form = /** @type {HTMLFormElement | null} */ (element.form ?? element.closest("form"));
    const typeable =
      element.isContentEditable ||
      element.localName === "textarea" ||
      (element.localName === "input" && !/^(button|checkbox|radio)$/.test(identity.role));
    // Enter sends a form by its first button, and a button by itself.
    const sender = typeable && form ? selectDeep("button, input", form).find(submits) : null;
    const dialog = nearest(element, (each) => roleOf(each).endsWith("dialog"));
    return [
      {
        ref,
        name: identity.name,
        meaning: meaningOf(identity),
        context: contextOf(element),
        text: typeable ? "" : cut(tidy(visibleText(element)), 100),
        hints: hintsOf(element),
        kind: element.localName === "select" ? "select" : typeable ? "field" : "click",
        ticks: /^(checkbox|radio)$/.test(identity.role),
        filled: typeable && !!valueOf(element, "textbox") && element.localName === "input",
        submits: submits(element),
        options:
          element.localName === "select"
            ? offeredOptions(element)
                .filter((option) => !option.disabled && !option.selected)
                .map((option) => option.label)
            : [],
        form: form
          ? `${form.getAttribute("action") ?? ""} . ${sender ? `${nameOf(sender)} . ${nameOf(sender) ? "" : hintsOf(sender)}` : ""}`
          : undefined,
        card:
          !!form &&
          selectDeep("input, iframe", form).some((field) =>
            CARD_FIELD.test(
              `${field.getAttribute("autocomplete")} ${field.getAttribute("name")} ${nameOf(field)}`,
            ),
          ),
        dialog: dialog ? cut(tidy(visibleText(dialog)), 600) : "",
        near: cut(tidy(parentOf(element)?.textContent ?? ""), 300),
      },
    ];
  }),
});
