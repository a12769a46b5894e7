// Gives a test file a browser's globals, so that it can import one module of the page scripts.

import { JSDOM } from "jsdom";

const { window } = new JSDOM("<!doctype html><body>", { url: "http://localhost/", pretendToBeVisual: true });
for (const name of Object.getOwnPropertyNames(window))
  if (/^[A-Z]/.test(name) && (!(name in globalThis) || /^Event/.test(name))) globalThis[name] = window[name];
Object.assign(globalThis, { window, document: window.document, location: window.location, KEY: "key" });

// jsdom computes no styles for pseudo-elements, and logs an error when asked.
const computed = window.getComputedStyle.bind(window);
window.getComputedStyle = (element, pseudo) => (pseudo ? {} : computed(element));
// Newer than the oldest Node that these tests run on.
Map.groupBy ??= (items, keyOf) =>
  [...items].reduce((map, item) => map.set(keyOf(item), [...(map.get(keyOf(item)) ?? []), item]), new Map());

/** Replaces the body, and returns the element with the attribute `it`. */
export function show(html) {
  window.document.body.innerHTML = html;
  return window.document.querySelector("[it]");
}
