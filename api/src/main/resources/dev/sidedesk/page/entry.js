// The one object that the desk calls. It is bound to a constant with a secret name, which a page
// can neither list nor replace.

rememberBuiltIns();
prepareDocument();

const entry = {
  /** Runs an operation, and answers in JSON. @param {string} name @param {object} args @param {number} firstFreeRef */
  call: (name, args, firstFreeRef) =>
    withBuiltIns(() => {
      prepareDocument();
      nextRef = firstFreeRef;
      labelIndex = new Map();
      try {
        const value = operations[name](args);
        return stringify({ value, nextRef });
      } catch (problem) {
        const { code, message } =
          problem instanceof Refusal
            ? problem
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

  keep,

  /** Runs a script at the top level, for an engine that lifts the page's policy while it calls. */
  evaluate: window.eval,
};
