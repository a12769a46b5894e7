// The props and the state of the component that drew an element.
import { fiberOf, nameOf, ownersOf, stateOf } from "./react.js";

const { elementOf, nearest, operations, parentOf, plain } = DRIVER;

/** @typedef {{name: string, props: unknown, state: unknown}} Component */

/** @param {unknown} value */
const bounded = (value) => plain(value, { left: 40, refs: false });

/** @param {Record<string, any> | undefined} values @param {(value: any, name: string) => unknown} wanted */
const some = (values, wanted) =>
  Object.fromEntries(Object.entries(values ?? {}).filter(([name, value]) => wanted(value, name)));

/** @param {any} fiber @returns {Component[]} */
const inReact = (fiber) =>
  ownersOf(fiber).map((owner) => ({
    name: nameOf(owner),
    props: bounded(
      some(
        owner.memoizedProps,
        (value) => !value?.$$typeof && !(Array.isArray(value) && value.some((each) => each?.$$typeof)),
      ),
    ),
    state: bounded(stateOf(owner)),
  }));

/** @param {any} first Vue's instance @returns {Component[]} */
function inVue(first) {
  const found = [];
  const isData = (/** @type {any} */ value) => typeof value !== "function" && !value?.render && !value?.setup;
  for (let at = first; at && found.length < 6; at = at.parent)
    found.push({
      name: at.type.name ?? at.type.__name ?? /([^/]+)\.vue$/.exec(at.type.__file ?? "")?.[1] ?? "Anonymous",
      props: bounded({ ...at.props }),
      state: bounded(
        some({ ...at.data, ...at.setupState }, (value, name) => isData(value) && name !== "props"),
      ),
    });
  return found;
}

/** The nearest component and, if it has no state, the nearest above it that has. @param {Component[]} all */
const nearestWithState = (all) =>
  all.filter((each, i) => i === 0 || each === all.find((other) => Object.keys(other.state ?? {}).length));

/** @param {HTMLElement} element @returns {{components: Component[], svelte: boolean}} */
export function componentsOf(element) {
  for (let at = /** @type {any} */ (element); at; at = parentOf(at)) {
    if (at.__svelte_meta) return { components: [], svelte: true };
    const fiber = fiberOf(at);
    if (fiber || at.__vueParentComponent)
      return {
        components: nearestWithState(fiber ? inReact(fiber) : inVue(at.__vueParentComponent)),
        svelte: false,
      };
  }
  return { components: [], svelte: false };
}

/** The labelled signals that an effect or a derived value reads. @param {any} reader @param {Record<string, unknown>} state */
function addSignals(reader, state, depth = 0) {
  for (const signal of reader.deps ?? []) {
    if (signal.label && /^[\w$]+$/.test(signal.label)) state[signal.label] = signal.v;
    if (depth < 5) addSignals(signal, state, depth + 1);
  }
}

/** Svelte 5 keeps its components in closures, so they are found among the heap's objects, which the desk has just handed over. */
operations.svelteComponent = (/** @type {{ref: string}} */ { ref }) => {
  const effects = DRIVER.takeEffects().filter((effect) => effect.ctx);
  const element = /** @type {any} */ (nearest(elementOf(ref), (each) => "__svelte_meta" in each));
  const { file } = element.__svelte_meta.loc;
  const isOfFile = (/** @type {any} */ made) =>
    made && Object.getOwnPropertySymbols(made).some((key) => made[key] === file);
  /** @param {any} effect */
  function holds(effect) {
    const [start, end] = [effect.nodes?.start ?? effect.nodes_start, effect.nodes?.end ?? effect.nodes_end];
    for (let node = start; node; node = node === end ? null : node.nextSibling)
      if (node.contains(element)) return true;
    return false;
  }
  /** A component with no block of its own draws within its parent's effect. @param {any} effect @returns {boolean} */
  const isAround = (effect) =>
    !!effect && (holds(effect) || (!effect.nodes?.start && isAround(effect.parent)));
  const context = effects.find((effect) => isOfFile(effect.ctx.function) && isAround(effect))?.ctx;
  if (!context) return { components: [] };
  /** @type {Record<string, unknown>} */
  const state = {};
  for (const effect of effects) if (effect.ctx === context) addSignals(effect, state);
  const props = some(
    context.s,
    (value, name) => !name.startsWith("$$") && name !== "children" && value !== undefined,
  );
  const own = some(state, (_, name) => !(name in props));
  return {
    components: [{ name: file.replace(/.*\/|\.svelte$/g, ""), props: bounded(props), state: bounded(own) }],
  };
};
