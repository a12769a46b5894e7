import assert from "node:assert/strict";
import { test } from "node:test";
import { show } from "./dom.js";

let clock = 0;
globalThis.performance = { now: () => clock };
const { MOST_MILLIS, OUT_OF_TIME, withinBudget } = await import("../../main/js/driver/budget.js");
const { inSlices } = await import("../../main/js/driver/slices.js");
const { childrenOf } = await import("../../main/js/driver/tree.js");

/** Reads an element's children again and again, for a millisecond each time. */
function walk(times) {
  const element = show("<p it>Text</p>");
  for (let i = 0; i < times; i++, clock++) childrenOf(element);
}

test("an operation that walks for too long is ended, and other walks are not", () => {
  withinBudget(() => walk(MOST_MILLIS - 1));
  assert.throws(
    () => withinBudget(() => walk(2 * MOST_MILLIS)),
    (thrown) => thrown === OUT_OF_TIME,
  );
  walk(2 * MOST_MILLIS);
});

const counting = () =>
  inSlices(function* ({ findings }) {
    for (let i = 0; i < 100; i++, clock += 10) yield findings.push({ i });
  });

test("a job runs in short slices to its end", () => {
  const job = counting();
  let answer = job({ phase: "start" });
  while (answer.pending) {
    const before = clock;
    answer = job({ phase: "continue" });
    assert.ok(clock - before < 300);
  }
  assert.equal(answer.findings.length, 100);
  assert.equal(job({ phase: "continue" }), null);
});

test("a job that is stopped gives what it has", () => {
  const job = counting();
  job({ phase: "start" });
  const { pending, findings } = job({ phase: "stop" });
  assert.ok(pending && findings.length > 0 && findings.length < 100);
});
