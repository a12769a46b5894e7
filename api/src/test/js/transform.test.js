import assert from "node:assert/strict";
import { test } from "node:test";
import { createContext, runInContext } from "node:vm";
import { transform } from "../../main/js/repl/transform.js";

/** A global scope of its own, in which scripts run one after another. */
function repl() {
  const scope = Object.create(null);
  const remember = (accessors) => Object.defineProperties(scope, Object.getOwnPropertyDescriptors(accessors));
  const globals = createContext({ entry: { scope, remember }, open: "the page's" });
  const run = async (source) => {
    const { code, globals: names } = transform(source, "entry");
    for (const name of names) delete scope[name];
    return JSON.parse(JSON.stringify((await runInContext(code, globals)) ?? null));
  };
  return { run, globals };
}

test("a script has its last statement's value", async () => {
  for (const [source, value] of [
    ["const status = 200; status === 200", true],
    ["const a = 1", null],
    ["{a: 1, b: [2]}", { a: 1, b: [2] }],
    ["{ const a = 2; a }", 2],
    ["'text' // a comment", "text"],
    ["await 1; if (true) (3); else 4", 3],
    ["try { await Promise.reject(5) } catch (e) { e }", 5],
    ["for await (const x of [6]) x", 6],
    ["if (true) return 7\n8", 7],
    ["'use strict'; (function () { return typeof this })()", "undefined"],
    ["`const x = await 1`", "const x = await 1"],
    ["let n = await 1\n;[n].length", 1],
  ])
    assert.deepEqual(await repl().run(source), value, source);
});

test("declarations last, may be repeated, and leave the page's globals alone", async () => {
  const { run, globals } = repl();
  await run(
    "const open = 5; let { a, b: [c = 2], ...rest } = { a: 1, b: [] }; class K {}; async function f() {}",
  );
  await run("let later = await 3; function g() { return later }");
  assert.deepEqual(await run("later++; [open, a, c, rest, K.name, f.name, g()]"), [5, 1, 2, {}, "K", "f", 4]);
  assert.equal(await run("const open = 6; open"), 6);
  assert.equal(globals.open, "the page's");
  await assert.rejects(run("open = 7"), /constant/);
  await run("var a = 9");
  assert.equal(globals.a, 9);
});

test("the engine names a syntax error", () => {
  assert.equal(transform("const = 1", "entry").code, "const = 1");
});
