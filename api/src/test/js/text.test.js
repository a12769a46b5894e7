import assert from "node:assert/strict";
import { test } from "node:test";
import "./dom.js";
import { cut, quote } from "../../main/js/driver/text.js";

test("a cut never splits a surrogate pair", () => assert.equal(cut("a😀bc", 3), "a…"));

test("quoted text stays on one line", () => assert.equal(quote('a\n"b"'), '"a\\n\\"b\\""'));
