// navigator.onLine and its events, for a tab that the desk has taken offline.

import { operations } from "../driver/bridge.js";
import { defineProperty } from "../driver/native.js";

let online = true;
defineProperty(Navigator.prototype, "onLine", { get: () => online, enumerable: true, configurable: true });

operations.setOffline = (/** @type {{offline: boolean}} */ { offline }) => {
  if (online !== offline) return;
  online = !offline;
  // In a task of its own, with the page's own built-ins in place.
  setTimeout(() => window.dispatchEvent(new Event(offline ? "offline" : "online")));
};
