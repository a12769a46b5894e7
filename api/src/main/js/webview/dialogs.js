// The ways to open and close dialogs and popovers that WebView lacks: Escape, `closedby` and `commandfor`.

import { listen } from "../driver/bridge.js";
import { addListener, apply, withBuiltIns, wrap } from "../driver/native.js";
import { holds, selectDeep } from "../driver/tree.js";

/** The order in which dialogs and popovers last opened. @type {WeakMap<object, number>} */
const openedAt = new WeakMap();
let openings = 0;

for (const name of ["show", "showModal"])
  wrap(HTMLDialogElement.prototype, name, (original, self, args) => {
    if (!self.open) openedAt.set(self, ++openings);
    return apply(original, self, args);
  });
listen("beforetoggle", (event) => {
  if (event.newState === "open") openedAt.set(event.target, ++openings);
});

/** What may close a dialog or a popover: "any", "closerequest" or "none". @param {Element} element */
function closedBy(element) {
  if (element.matches(":popover-open")) return element.matches("[popover=manual i]") ? "none" : "any";
  const given = element.getAttribute("closedby")?.toLowerCase() ?? "";
  return /^(any|closerequest|none)$/.test(given)
    ? given
    : element.matches(":modal")
      ? "closerequest"
      : "none";
}

/** The last one to open, of those that are modal or can be dismissed. A popover in a shadow root opens unheard, and counts as last. */
const topmost = () =>
  selectDeep("dialog[open], :popover-open")
    .filter((each) => each.matches(":modal") || closedBy(each) !== "none")
    .sort((one, other) => (openedAt.get(one) ?? openings + 1) - (openedAt.get(other) ?? openings + 1))
    .pop();

/** @type {Event | null} */
let escape = null;

/** Runs once the page has had the key, or at its release if that is sooner. */
function closeTopmost() {
  const wanted = escape && !escape.defaultPrevented;
  escape = null;
  const top = wanted && withBuiltIns(topmost);
  if (!top || closedBy(top) === "none") return;
  if (top.matches(":popover-open")) top.hidePopover();
  else /** @type {HTMLDialogElement} */ (top).requestClose();
}

listen("keydown", (event) => {
  if (!event.isTrusted || event.keyCode !== 27) return;
  escape = event;
  setTimeout(closeTopmost);
});
listen("keyup", closeTopmost);

listen("mousedown", (event) => {
  if (!event.isTrusted || !document.querySelector("dialog[open][closedby]")) return;
  const top = withBuiltIns(topmost);
  if (!(top instanceof HTMLDialogElement) || !top.open || closedBy(top) !== "any") return;
  const target = event.composedPath()[0];
  const { left, right, top: above, bottom } = top.getBoundingClientRect();
  const onBackdrop =
    target === top && (event.x < left || event.x > right || event.y < above || event.y > bottom);
  if (onBackdrop || !holds(top, target))
    apply(addListener, window, ["mouseup", () => top.requestClose(), { once: true, capture: true }]);
});

/** @type {Record<string, (target: any, button: HTMLButtonElement) => unknown>} */
const COMMANDS = Object.assign(Object.create(null), {
  "show-modal": (/** @type {HTMLDialogElement} */ dialog) => dialog.open || dialog.showModal?.(),
  close: (/** @type {HTMLDialogElement} */ dialog, /** @type {HTMLButtonElement} */ button) =>
    dialog.close?.(button.getAttribute("value") ?? undefined),
  "request-close": (/** @type {HTMLDialogElement} */ dialog, /** @type {HTMLButtonElement} */ button) =>
    dialog.requestClose?.(button.getAttribute("value") ?? undefined),
  "show-popover": (/** @type {HTMLElement} */ element) => element.popover && element.togglePopover(true),
  "hide-popover": (/** @type {HTMLElement} */ element) => element.popover && element.togglePopover(false),
  "toggle-popover": (/** @type {HTMLElement} */ element) =>
    element.popover &&
    element.togglePopover(!openAtPress.includes(element) && !element.matches(":popover-open")),
});

/** The popovers that were open before a press outside dismissed them. @type {Element[]} */
let openAtPress = [];
listen("mousedown", () => {
  openAtPress = document.querySelector("[commandfor]") ? [...document.querySelectorAll(":popover-open")] : [];
});

/** @param {Event} event */
function runCommand(event) {
  const button = /** @type {HTMLButtonElement | undefined} */ (
    event
      .composedPath()
      .find((each) => each instanceof Element && each.matches("button[commandfor][command]"))
  );
  const target = /** @type {Document | undefined} */ (button?.getRootNode())?.getElementById?.(
    button?.getAttribute("commandfor") ?? "",
  );
  if (!button || !target || event.defaultPrevented || (button.form && button.type !== "button")) return;
  const command = button.getAttribute("command") ?? "";
  if (
    target.dispatchEvent(
      Object.assign(new Event("command", { cancelable: true }), { command, source: button }),
    )
  )
    COMMANDS[command.toLowerCase()]?.(target, button);
  openAtPress = [];
}

// Added anew during each click, so that it runs after the page's own listeners.
listen("click", () => {
  window.removeEventListener("click", runCommand);
  apply(addListener, window, ["click", runCommand]);
});
