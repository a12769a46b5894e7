// Tells the desk whose script is about to run. All pages share one thread, and WebKit starts timers and
// events with no word of their page. Reading outerWidth is the cheapest call that reaches this page's client.

import { listen } from "../driver/bridge.js";
import { addListener, apply, getOwnPropertyDescriptor, wrap } from "../driver/native.js";

const outerWidth = /** @type {Function} */ (getOwnPropertyDescriptor(window, "outerWidth")?.get);
export const announce = () => void apply(outerWidth, window, []);

/** @param {unknown} callback */
const announced = (callback) =>
  typeof callback !== "function"
    ? callback
    : function (/** @type {unknown[]} */ ...args) {
        announce();
        // @ts-expect-error: `this` is whatever the engine gives.
        return apply(callback, this, args);
      };

for (const name of ["setTimeout", "setInterval", "requestAnimationFrame"])
  wrap(window, name, (original, _, args) => {
    if (args.length) args[0] = announced(args[0]);
    return apply(original, window, args);
  });

for (const type of [
  "readystatechange",
  "load",
  "message",
  "hashchange",
  "popstate",
  "storage",
  "scroll",
  "resize",
  "animationend",
  "transitionend",
])
  listen(type, announce);

/** @param {string} name @param {(make: (args: any[]) => any, args: any[]) => object} around */
function wrapConstructor(name, around) {
  const scope = /** @type {any} */ (window);
  if (scope[name])
    scope[name] = new Proxy(scope[name], {
      construct: (target, args, newTarget) =>
        around((given) => Reflect.construct(target, given, newTarget), args),
    });
}

for (const name of ["ResizeObserver", "IntersectionObserver"])
  wrapConstructor(name, (make, [callback, ...rest]) => make([announced(callback), ...rest]));
for (const name of ["MessageChannel", "Worker", "BroadcastChannel", "FileReader"])
  wrapConstructor(name, (make, args) => {
    const made = make(args);
    for (const target of name === "MessageChannel" ? [made.port1, made.port2] : [made])
      apply(addListener, target, [name === "FileReader" ? "load" : "message", announce]);
    return made;
  });
