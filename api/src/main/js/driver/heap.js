// Svelte's effects, which the desk finds among all the page's objects for `inspect`.

/** @type {any[]} */
let effects = [];

/** @param {any[]} objects */
export function keepEffects(objects) {
  const has = (/** @type {object} */ object, /** @type {string} */ name) => Object.hasOwn(object, name);
  effects = objects.filter((each) => {
    try {
      return has(each, "teardown") && has(each, "ctx") && has(each, "deps");
    } catch {
      // Another origin's window, or a revoked proxy.
      return false;
    }
  });
}

export const takeEffects = () => effects.splice(0);
