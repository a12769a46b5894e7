// Console messages, uncaught exceptions and the values of scripts, as plain data.

/** A value as JSON can hold it, bounded, with what it cannot hold described. @param {any} value @param {{left: number, refs: boolean}} budget @param {unknown[]} above @returns {unknown} */
function plain(value, budget, above = []) {
  if (value === undefined) return null;
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "bigint" || typeof value === "symbol") return String(value);
  if (typeof value === "function") return `[function ${value.name}]`;
  if (value === null || typeof value !== "object") return value;
  if (above.includes(value)) return "[circular]";
  if (above.length > 12 || budget.left < 0) return "[cut]";
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  if (value instanceof Node)
    return budget.refs && isElement(value) ? `[${describe(value)}]` : `[${value.nodeName.toLowerCase()}]`;
  if (value === window) return "[window]";
  /** @param {unknown} inner */
  const next = (inner) => {
    budget.left--;
    return plain(inner, budget, [...above, value]);
  };
  if (typeof value.toJSON === "function") return next(value.toJSON());
  if (value instanceof Map) return next(Object.fromEntries(value));
  if (typeof value[Symbol.iterator] !== "function")
    return Object.fromEntries(Object.keys(value).map((key) => [key, next(value[key])]));
  const items = [];
  for (const item of value) {
    if (budget.left < 0) return [...items, "[cut]"];
    items.push(next(item));
  }
  return items;
}

/** @param {any} value @returns {string} */
function printed(value) {
  if (value === undefined || typeof value === "string") return String(value);
  try {
    const data = plain(value, { left: 40, refs: false });
    return typeof data === "string" ? data : stringify(data);
  } catch {
    return "[unprintable]";
  }
}

/** @param {any[]} args */
function formatted([first, ...rest]) {
  const head =
    typeof first !== "string"
      ? printed(first)
      : first.replace(/%[sdifoOc]/g, (code) => {
          if (!rest.length) return code;
          const value = rest.shift();
          return code === "%c" ? "" : printed(value);
        });
  return cut([head, ...rest.map(printed)].join(" "), 2000);
}

for (const level of ["log", "info", "debug", "warn", "error", "assert"]) {
  wrap(console, level, (_original, _self, given) => {
    if (level === "assert" && given[0]) return;
    const report = () => {
      const args = level === "assert" ? ["Assertion failed:", ...given.slice(1)] : given;
      const error = level === "error" || level === "assert";
      emit("console", {
        level: error ? "error" : level,
        text: formatted(args),
        stack: error ? (args.find((each) => each instanceof Error) ?? new Error()).stack : "",
      });
    };
    try {
      report();
    } catch {
      withBuiltIns(report);
    }
  });
}

/** @param {any} error @param {string} prefix @param {string} place */
const reportThrown = (error, prefix, place) =>
  withBuiltIns(() => {
    emit("exception", {
      text: cut(`${prefix} ${printed(error)}`, 2000),
      stack: `${typeof error?.stack === "string" ? error.stack : ""}\n${place}`,
    });
  });

listen("error", (event) => {
  if (event instanceof ErrorEvent && event.message !== "Script error.")
    reportThrown(
      event.error ?? event.message,
      "Uncaught",
      `@${event.filename}:${event.lineno}:${event.colno}`,
    );
});
listen("unhandledrejection", (event) => reportThrown(event.reason, "Unhandled rejection:", ""));

/** @type {{value: unknown, threw: boolean} | "pending" | null} */
let outcome = null;
let scripts = 0;
const promiseThen = Promise.prototype.then;
const resolved = Promise.resolve.bind(Promise);

/** Takes a script's value, or what it threw, and waits for it if it is a promise. @param {any} value @param {boolean} threw */
function keep(value, threw) {
  const mine = ++scripts;
  outcome = { value, threw };
  if (threw || typeof value?.then !== "function") return;
  outcome = "pending";
  /** @param {boolean} failed */
  const settle = (failed) => (/** @type {unknown} */ result) => {
    if (mine === scripts) outcome = { value: result, threw: failed };
  };
  apply(promiseThen, resolved(value), [settle(false), settle(true)]);
}

/** The last script's result; null in a document that did not run it. */
operations.outcome = () => {
  const result = outcome;
  if (result === null || result === "pending") return result;
  outcome = null;
  return result.threw
    ? { error: printed(result.value) }
    : { value: plain(result.value, { left: 20000, refs: true }), none: result.value === undefined };
};
