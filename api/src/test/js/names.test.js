import assert from "node:assert/strict";
import { test } from "node:test";
import { show } from "./dom.js";
import { labelIndex, nameOf } from "../../main/js/driver/names.js";

for (const [html, name] of [
  [`<label>Email <input it></label>`, "Email"],
  [`<button it aria-label="Close">x</button>`, "Close"],
  [`<p id=a>First</p><p id=b>name</p><input it aria-labelledby="a b">`, "First name"],
  [`<a it href=/><img alt="Home"></a>`, "Home"],
  [`<input it placeholder="Search">`, "Search"],
  [`<button it>Save<span hidden> draft</span></button>`, "Save"],
]) {
  test(`${html} is named ${name}`, () => {
    labelIndex.clear();
    assert.equal(nameOf(show(html)), name);
  });
}
