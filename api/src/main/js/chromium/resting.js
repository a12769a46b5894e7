// A tab that nobody uses is hidden from Chromium, so that it stops drawing. The page must not hear of that:
// it would close its menus, and fetch again on its return.

import { listen, operations } from "../driver/bridge.js";
import { defineProperty, now } from "../driver/native.js";

let mutedUntil = 0;

for (const type of ["blur", "focus", "focusin", "focusout", "visibilitychange", "webkitvisibilitychange"])
  listen(type, (event) => {
    if (event.isTrusted && now() < mutedUntil) event.stopImmediatePropagation();
  });

const SHOWN = { hidden: false, visibilityState: "visible", hasFocus: () => true };

operations.rest = (/** @type {{on: boolean}} */ { on }) => {
  mutedUntil = on ? Infinity : 0;
  for (const [name, value] of Object.entries(SHOWN))
    if (on) defineProperty(document, name, { value, configurable: true });
    else Reflect.deleteProperty(document, name);
};
