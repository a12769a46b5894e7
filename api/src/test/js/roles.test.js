import assert from "node:assert/strict";
import { test } from "node:test";
import { show } from "./dom.js";
import { isPassword, roleOf } from "../../main/js/driver/roles.js";

for (const [html, role] of [
  [`<a it href=/>x</a>`, "link"],
  [`<a it>x</a>`, ""],
  [`<input it type=RANGE>`, "slider"],
  [`<select it multiple></select>`, "listbox"],
  [`<button it role=presentation>x</button>`, "button"],
  [`<div it role="unknown tab">x</div>`, "tab"],
]) {
  test(`${html} has the role "${role}"`, () => assert.equal(roleOf(show(html)), role));
}

test("a password field stays one after the page reveals it", () => {
  const field = show("<input it type=password>");
  assert.ok(isPassword(field));
  field.type = "text";
  assert.ok(isPassword(field));
});
