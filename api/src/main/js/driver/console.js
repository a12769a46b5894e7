// Reports console messages and uncaught exceptions to the desk.

import { emit, listen } from "./bridge.js";
import { withBuiltIns, wrap } from "./native.js";
import { printed } from "./serialize.js";
import { cut } from "./text.js";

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
