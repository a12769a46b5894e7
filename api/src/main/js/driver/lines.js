// What a flow records and compares: the lines that a document shows, and choices that come with no click or key.
import { readView } from "../../resources/dev/sidedesk/workflow/flow/read-view.js";
import { emit, listen, operations } from "./bridge.js";
import { summaryOf } from "./durable.js";
import { styleOf, withBuiltIns } from "./native.js";
import { shadowOf } from "./tree.js";

const MOST_ELEMENTS = 4000;
const MOST_CHARACTERS = 100_000;

/** As View.java. It is null where the page is too large to read and keep at every step. */
export function recordedView() {
  if (document.getElementsByTagName("*").length > MOST_ELEMENTS) return null;
  const view = readView(styleOf, shadowOf);
  return view.length > MOST_CHARACTERS ? null : view;
}

operations.recordedView = () => ({ view: recordedView() });
operations.wholeView = () => ({ view: readView(styleOf, shadowOf) });

listen("change", (event) => {
  const field = event.target;
  const isList = field instanceof HTMLSelectElement;
  if (isList || (field instanceof HTMLInputElement && /^(file|range|color)$/.test(field.type)))
    withBuiltIns(() =>
      emit("chose", {
        element: summaryOf(field, () => ""),
        labels: isList ? [...field.selectedOptions].map((option) => option.label) : [],
      }),
    );
});
