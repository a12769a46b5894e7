// What wait_edit asks of a page: what it shows, whether an error overlay covers it, and what a reload loses.
import { emit, listen, operations } from "./bridge.js";
import { isTop, now, withBuiltIns } from "./native.js";
import { cut } from "./text.js";
import { isElement, isShown, selectDeep, shadowOf, visibleText } from "./tree.js";
import { endHooks, mutationHooks } from "./watch.js";

const MOST_CHARACTERS = 400_000;

/** When each child of the body came. @type {WeakMap<Node, number>} */
const added = new WeakMap();
mutationHooks.push((records) => {
  for (const { target, addedNodes } of records)
    if (target === document.body || target === document.documentElement)
      for (const node of addedNodes) added.set(node, now());
});

/**
 * A dev server's overlay is a child of the body that keeps its styles apart, in a shadow root or a
 * frame. It covers the middle of the page, speaks of an error, and names a file.
 */
function errorOverlay() {
  let top = document.elementFromPoint(window.innerWidth / 2, window.innerHeight / 2);
  while (top?.parentElement && !top.parentElement.matches("body, html")) top = top.parentElement;
  for (const element of top ? [top, ...top.children] : []) {
    const framed = /** @type {HTMLIFrameElement} */ (element).contentDocument?.body;
    if (!framed && !shadowOf(element) && !/overlay/i.test(element.id)) continue;
    const text = framed ? framed.innerText : visibleText(element);
    const named = /error|overlay|portal/i.test(`${element.localName} ${element.id}`);
    if (
      named &&
      (/error/.test(element.localName) || /error|fail|problem/i.test(text)) &&
      /\w\.[a-z]{2,6}\b/.test(text)
    )
      return { overlay: cut(text, 3000), overlayAge: now() - (added.get(element) ?? NaN) || -1 };
  }
  return { overlay: "", overlayAge: -1 };
}

/** @param {CSSStyleSheet} sheet */
function rulesOf(sheet) {
  try {
    return sheet.ownerNode?.textContent || [...sheet.cssRules].map((rule) => rule.cssText).join("\n");
  } catch {
    // Another origin's sheet cannot be read.
    return "";
  }
}

operations.editView = () => ({
  text: cut(document.body ? `${document.title}\n${document.body.innerText}` : "", MOST_CHARACTERS),
  ...errorOverlay(),
});

operations.errorOverlay = errorOverlay;

/** The markup and the style rules that the page has now. */
operations.editMarkup = () =>
  [...document.styleSheets, ...(document.adoptedStyleSheets ?? [])].map(rulesOf).join("\n") +
  cut((document.body?.outerHTML ?? "").replace(/<script[^]*?<\/script>/g, ""), MOST_CHARACTERS);

operations.swapStyleSheets = () => {
  for (const old of /** @type {HTMLLinkElement[]} */ (selectDeep("link[rel~=stylesheet][href]"))) {
    const address = new URL(old.href);
    if (address.origin !== window.origin) continue;
    address.searchParams.set("t", String(Date.now()));
    const link = /** @type {HTMLLinkElement} */ (old.cloneNode());
    link.href = address.href;
    link.removeAttribute("integrity");
    link.addEventListener("load", () => old.remove());
    old.after(link);
  }
};

/** The fields that somebody has changed in this document. @type {Set<HTMLInputElement>} */
const changed = new Set();

let told = "";

/** Tells the desk what a reload would lose. It cannot wait for one, since Chromium drops what a page says as it is left. */
function tellState() {
  const fields = [...changed].filter(
    (field) => field.isConnected && (field.value ?? field.textContent),
  ).length;
  const text = [
    fields && `what was entered in ${fields === 1 ? "a field" : `${fields} fields`}`,
    [...document.querySelectorAll("dialog[open], [role=dialog]")].some(isShown) && "an open dialog",
  ]
    .filter(Boolean)
    .join(" and ");
  if (text !== told) emit("holds", { text });
  told = text;
}

if (isTop) {
  endHooks.push(tellState);
  listen("input", (event) => {
    const [field] = event.composedPath();
    if (!isElement(field) || changed.has(/** @type {HTMLInputElement} */ (field)) || changed.size >= 100)
      return;
    changed.add(/** @type {HTMLInputElement} */ (field));
    withBuiltIns(tellState);
  });
}
