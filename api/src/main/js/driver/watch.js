// What an action set off: timers still due, changes, announcements, and submits that were refused.

import { emit, listen, listeners, operations, perDocument } from "./bridge.js";
import { markChanged } from "./changes.js";
import { noteHeld, takeHeld } from "./held.js";
import { recordedView } from "./lines.js";
import { addListener, apply, isTop, now, withBuiltIns, wrap } from "./native.js";
import { liftPressGuard } from "./press.js";
import { complainedOf, complaintOf, describe } from "./refs.js";
import { CONTROL_SELECTOR, passwordFields } from "./roles.js";
import { cut, squeeze, tidy } from "./text.js";
import { isElement, isShown, parentOf, selectDeep, shadowRoots, visibleText } from "./tree.js";

export const SHORT_TIMER = 1500;

/** Counts everything that shows the page to be at work. */
let activity = 0;

export function countActivity() {
  activity++;
}

/** Whether timers that are set now belong to an action. A new document is the effect of one. */
let tracking = true;

/** @type {Map<number, {signature: string, due: number, counts: boolean}>} */
const timers = new Map();
const forgetTimer = timers.delete.bind(timers);

/** Timers of a page's own background work, such as polling, by delay and source. @type {Set<string>} */
let background = new Set();

/** How often each timer has fired during this action. @type {Map<string, number>} */
let rounds = new Map();

let framesDue = 0;
let frameDepth = 0;
let actionStart = 0;
const sourceOf = Function.prototype.toString;

wrap(window, "setTimeout", (original, _, args) => {
  const callback = args[0];
  const wait = Number(args[1]) || 0;
  if (typeof callback !== "function" || wait > SHORT_TIMER) return apply(original, window, args);
  let id = 0;
  try {
    const signature = `${wait} ${apply(sourceOf, callback, []).slice(0, 120)}`;
    // One that keeps setting itself is a clock, not an effect; one set by real input always is an effect.
    const counts =
      tracking &&
      ((!background.has(signature) && (rounds.get(signature) ?? 0) < (wait < 250 ? 8 : 2)) ||
        window.event instanceof UIEvent);
    args[0] = (/** @type {unknown[]} */ ...given) => {
      forgetTimer(id);
      if (counts) withBuiltIns(() => rounds.set(signature, (rounds.get(signature) ?? 0) + 1));
      if (counts) activity++;
      const began = now();
      try {
        return apply(callback, window, given);
      } finally {
        if (counts) noteHeld(now() - began);
      }
    };
    id = apply(original, window, args);
    timers.set(id, { signature, due: now() + wait, counts });
  } catch {
    // The page has broken a built-in; its timer must still run.
    id ||= apply(original, window, args);
  }
  return id;
});

for (const name of ["clearTimeout", "clearInterval"]) {
  wrap(window, name, (original, _, args) => {
    apply(original, window, args);
    forgetTimer(args[0]);
  });
}

wrap(window, "requestAnimationFrame", (original, _, args) => {
  const callback = args[0];
  // An animation loop asks for the next frame from inside the last.
  const depth = frameDepth + 1;
  if (typeof callback !== "function") return apply(original, window, args);
  if (tracking && depth <= 3) framesDue = now() + 40;
  return apply(original, window, [
    (/** @type {number} */ time) => {
      if (depth <= 3) {
        activity++;
        framesDue = 0;
      }
      frameDepth = depth;
      try {
        callback(time);
      } finally {
        frameDepth = 0;
      }
    },
  ]);
});

// React renders in slices that it schedules through a message port.
export const postMessageTo = MessagePort.prototype.postMessage;
wrap(MessagePort.prototype, "postMessage", (original, self, args) => {
  activity++;
  return apply(original, self, args);
});

export const { MessageChannel } = window;
let turn = new MessageChannel();
let turned = true;

const LIVE =
  "[aria-live]:not([aria-live=off]), [role=alert], [role=status], [role=log], output, .toast, .snackbar";

/** What each live region last said. @type {WeakMap<Element, string>} */
const announced = new WeakMap();

/** @type {((records: MutationRecord[]) => void)[]} */
export const mutationHooks = [];
/** Each runs when an action's effect has settled. @type {(() => void)[]} */
export const endHooks = [];
/** The nodes that were added or rewritten during this action. @type {Node[]} */
let written = [];

/** Whether the page has put this text somewhere since the action began. */
operations.echoed = (/** @type {{text: string}} */ { text }) =>
  written.some((node) => node.isConnected && squeeze(visibleText(node)).includes(squeeze(text)));

/** @param {MutationRecord[]} records */
function onMutations(records) {
  activity++;
  for (const hook of mutationHooks) hook(records);
  if (document.readyState === "loading") return;
  /** @type {Map<Element, Node[]>} */
  const regions = new Map();
  for (const record of records.slice(0, 500)) {
    const element = isElement(record.target) ? record.target : parentOf(record.target);
    if (record.attributeName === "type" && record.oldValue === "password" && element)
      passwordFields.add(element);
    markChanged(element);
    const added = [...record.addedNodes];
    if (tracking && written.length < 2000)
      written.push(...(record.type === "characterData" ? [record.target] : added.slice(0, 50)));
    const region = element?.closest(LIVE);
    if (region) regions.set(region, [...(regions.get(region) ?? []), ...added]);
    for (const node of added.filter(isElement)) {
      markChanged(node);
      if (!region)
        for (const each of node.matches(LIVE) ? [node] : node.querySelectorAll(LIVE)) regions.set(each, []);
    }
  }
  for (const [region, added] of regions) {
    const shown = !region.isConnected || isShown(region);
    const whole = shown ? tidy(region.isConnected ? visibleText(region) : (region.textContent ?? "")) : "";
    // A log or a stack of toasts announces only what was added.
    const adds =
      shown &&
      added.some(isElement) &&
      !region.matches("[role=alert], [role=status], [aria-atomic=true], output");
    const text =
      (adds &&
        tidy(added.map((node) => (node.isConnected ? visibleText(node) : node.textContent)).join(" "))) ||
      whole;
    if (text && (whole !== announced.get(region) || added.length))
      emit("announced", { text: cut(text, 300) });
    announced.set(region, whole);
  }
}

const observer = new MutationObserver((records) => {
  try {
    onMutations(records);
  } catch {
    withBuiltIns(() => onMutations(records));
  }
});
const observe = observer.observe.bind(observer);

/** @param {Node} root */
const watchTree = (root) =>
  observe(root, {
    subtree: true,
    childList: true,
    characterData: true,
    attributes: true,
    attributeOldValue: true,
  });
function listenAgain() {
  for (const [type, listener] of listeners) apply(addListener, window, [type, listener, true]);
  watchTree(document);
}

perDocument.push(() => {
  listenAgain();
  turn = new MessageChannel();
  turn.port1.onmessage = () => {
    turned = true;
  };
  [turned, tracking] = [true, true];
  if (isTop) emit("document", { url: location.href });
});

const noteShadow = shadowRoots.set.bind(shadowRoots);
/** @param {ShadowRoot} root */
export function adoptShadowRoot(root) {
  noteShadow(root.host, root);
  watchTree(root);
  // These events do not leave a shadow root.
  apply(addListener, root, ["invalid", onInvalid, true]);
  apply(addListener, root, ["submit", onSubmit, true]);
}
wrap(Element.prototype, "attachShadow", (original, self, args) => {
  const root = apply(original, self, args);
  adoptShadowRoot(root);
  return root;
});
for (const owner of [Element.prototype, ShadowRoot.prototype]) {
  wrap(owner, "setHTMLUnsafe", (original, self, args) => {
    if (/shadowrootmode/i.test(args[0])) emit("declaredShadow");
    return apply(original, self, args);
  });
}

/** Fields whose validation blocked a submit during this action. @type {HTMLElement[]} */
let blocked = [];

/** @type {{event: Event, form: HTMLElement} | null} */
let submitted = null;

let checking = 0;

/** @param {any} event */
function onInvalid(event) {
  if (checking && !submitted) return;
  complainedOf.add(event.target);
  if (!checking) blocked[blocked.length] = event.target;
}

/** @param {any} event */
function onSubmit(event) {
  submitted = { event, form: event.target };
  // The browser let it pass, so its earlier complaints are settled.
  if (!event.target.noValidate) for (const field of event.target.elements ?? []) complainedOf.delete(field);
}

listen("invalid", onInvalid);
listen("submit", onSubmit);
for (const type of [HTMLFormElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement]) {
  wrap(type.prototype, "checkValidity", (original, self, args) => {
    checking++;
    try {
      return apply(original, self, args);
    } finally {
      checking--;
    }
  });
}

/** Starts to follow an action. Timers that are already due are the page's own business. */
operations.begin = (/** @type {{adopts: boolean}} */ { adopts }) => {
  // document.open() drops the window's listeners.
  listenAgain();
  liftPressGuard();
  const view = recordedView();
  takeHeld();
  background = new Set([...timers.values()].map((timer) => timer.signature));
  // A hot update renders from a short timer.
  for (const timer of timers.values()) timer.counts = adopts && timer.due < now() + 50;
  [rounds, written, blocked, submitted, tracking, actionStart] = [new Map(), [], [], null, true, now()];
  return { view };
};

/** Whether an animation that the action began will soon end, and may move or remove something then. */
const isAnimating = () =>
  document.getAnimations().some((animation) => {
    const property = /** @type {CSSTransition} */ (animation).transitionProperty;
    if (
      animation.playState !== "running" ||
      Number(animation.effect?.getComputedTiming().endTime) > 700 ||
      Number(animation.startTime ?? Infinity) < actionStart - 20
    )
      return false;
    // Hover effects and ripples on a control change nothing that the outline shows.
    return (
      (!property || /opacity|transform|visibility|height|translate/.test(property)) &&
      !(/** @type {KeyframeEffect} */ (animation.effect).target?.closest(CONTROL_SELECTOR))
    );
  });

/** The state of the work that the action set off. `turned` says that the event loop has gone round since the last pulse. */
operations.pulse = (/** @type {{left: number}} */ { left }) => {
  const due = [...timers.values()].some(
    (timer) => timer.counts && timer.due < now() + left && timer.due > now() - 500,
  );
  const pulse = { activity, turned, busy: due || framesDue > now() || isAnimating() };
  if (turned) apply(postMessageTo, turn.port2, [0]);
  turned = false;
  return pulse;
};

/** Ends an action, and lists the fields that kept a form from being sent: by the browser's validation, or by the page's own. */
operations.end = (/** @type {{clicked?: string}} */ { clicked }) => {
  tracking = false;
  for (const hook of endHooks) hook();
  /** @param {HTMLElement[]} fields */
  const list = (fields) =>
    [...new Set(fields)]
      .slice(0, 10)
      .map((field) => `${describe(field)}: ${complaintOf(field) || "invalid"}`);
  const fields =
    submitted?.event.defaultPrevented && submitted.form.isConnected ? selectDeep("*", submitted.form) : [];
  const result = {
    held: takeHeld(),
    view: recordedView(),
    blocked: list(blocked),
    refused: list(
      fields.filter(
        (field) =>
          complaintOf(field) !== null &&
          (complainedOf.has(field) || field.getAttribute("aria-invalid") === "true"),
      ),
    ),
    checked: clicked ? operations.afterClick({ ref: clicked }) : null,
  };
  [blocked, submitted] = [[], null];
  return result;
};

if (isTop) {
  listen("DOMContentLoaded", (event) => {
    if (event.target === document && event.isTrusted) emit("ready");
  });
  for (const type of ["popstate", "hashchange"]) listen(type, () => emit("moved", { url: location.href }));
  for (const name of ["pushState", "replaceState"]) {
    wrap(History.prototype, name, (original, self, args) => {
      apply(original, self, args);
      activity++;
      emit("moved", { url: location.href });
    });
  }
}
