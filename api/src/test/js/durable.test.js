import assert from "node:assert/strict";
import { test } from "node:test";
import { show } from "./dom.js";
import { bySelector, durableTarget } from "../../main/js/driver/durable.js";

test("a durable target finds its element again after the page is drawn anew", () => {
  const html = "<ul><li>Tea <button>Delete</button><li>Milk <o:p><button it>Delete</button></o:p></ul>";
  const target = durableTarget(show(html));
  assert.deepEqual([target.role, target.name, target.context], ["button", "Delete", "Milk"]);
  const again = show(html);
  assert.equal(bySelector(target.selector), again);
});
