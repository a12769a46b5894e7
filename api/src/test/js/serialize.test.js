import assert from "node:assert/strict";
import { test } from "node:test";
import "./dom.js";
import { plain } from "../../main/js/driver/serialize.js";

test("what JSON cannot hold is described", () => {
  const value = { nan: NaN, big: 1n, set: new Set([1]), error: new TypeError("no") };
  value.self = value;
  assert.deepEqual(plain(value, { left: 100, refs: false }), {
    nan: "NaN",
    big: "1",
    set: [1],
    error: "TypeError: no",
    self: "[circular]",
  });
});

test("an endless iterator is cut", () => {
  const endless = { [Symbol.iterator]: () => ({ next: () => ({ value: 0 }) }) };
  assert.equal(plain(endless, { left: 5, refs: false }).at(-1), "[cut]");
});
