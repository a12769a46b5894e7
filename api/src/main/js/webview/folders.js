// A file input that takes a folder. WebView gives it the folder's files, and knows nothing of their paths.

import { listen, operations } from "../driver/bridge.js";
import { apply, defineProperty, wrap } from "../driver/native.js";

/** @type {WeakMap<object, string>} */
const relativePaths = new WeakMap();

defineProperty(File.prototype, "webkitRelativePath", {
  configurable: true,
  enumerable: true,
  get() {
    return pathOf(/** @type {File} */ (this));
  },
});
defineProperty(HTMLInputElement.prototype, "webkitdirectory", {
  configurable: true,
  enumerable: true,
  get() {
    return /** @type {Element} */ (this).hasAttribute("webkitdirectory");
  },
  set(wanted) {
    /** @type {Element} */ (this).toggleAttribute("webkitdirectory", !!wanted);
  },
});

/** The folder input whose chooser is opening. @type {HTMLInputElement | null} */
let asking = null;

/** @param {any} target */
function noteAsking(target) {
  if (!(target instanceof HTMLInputElement) || target.type !== "file") return;
  asking = target.webkitdirectory ? target : null;
  // WebKit would keep only the first file.
  if (asking) asking.multiple = true;
}
listen("click", (event) => noteAsking(event.composedPath()[0]));
// An input that is outside the document is not heard from the window.
for (const [prototype, name] of /** @type {const} */ ([
  [HTMLElement.prototype, "click"],
  [HTMLInputElement.prototype, "showPicker"],
]))
  wrap(prototype, name, (original, self, args) => {
    noteAsking(self);
    return apply(original, self, args);
  });

operations.asksForFolder = () => !!asking;

/** The paths of the files that the asking input is about to get, in order. */
operations.expectFolder = (/** @type {{paths: string[]}} */ { paths }) => {
  if (asking) expected = { input: asking, paths };
  asking = null;
};

/** @type {{input: HTMLInputElement, paths: string[]} | null} */
let expected = null;

/** @param {File} file */
function pathOf(file) {
  if (expected?.input.files && !relativePaths.has(file)) {
    const files = [...expected.input.files];
    const { paths } = expected;
    if (files.includes(file)) files.forEach((each, i) => relativePaths.set(each, paths[i] ?? ""));
  }
  return relativePaths.get(file) ?? "";
}

// A form sends such a file under its path.
for (const name of ["append", "set"])
  wrap(FormData.prototype, name, (original, self, args) =>
    apply(
      original,
      self,
      args.length === 2 && args[1] instanceof File && pathOf(args[1]) ? [...args, pathOf(args[1])] : args,
    ),
  );
listen("formdata", (/** @type {FormDataEvent} */ { formData }) => {
  const entries = [...formData];
  if (!entries.some(([, value]) => value instanceof File && pathOf(value))) return;
  for (const [name] of entries) formData.delete(name);
  for (const [name, value] of entries) formData.append(name, value);
});
