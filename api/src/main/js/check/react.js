// React's fiber tree, read with no hook in the page: a component's props and state, and what rendered again and why.

/** Function, class, forwardRef and simple memo components. */
const COMPONENT_TAGS = [0, 1, 11, 15];
const PERFORMED_WORK = 1;

/** @param {any} element */
export function fiberOf(element) {
  const key = Object.keys(element).find((each) => each.startsWith("__reactFiber$"));
  return key ? current(element[key]) : undefined;
}

/** @param {any} fiber @returns {any} */
const rootOf = (fiber) => (fiber.return ? rootOf(fiber.return) : fiber.stateNode?.current);

/** @param {any} root @returns {Generator<any>} */
function* fibersIn(root) {
  for (const left = root ? [root] : []; left.length;) {
    const fiber = left.pop();
    yield fiber;
    if (fiber.sibling) left.push(fiber.sibling);
    if (fiber.child) left.push(fiber.child);
  }
}

/** React keeps two copies of each fiber, and an element or an owner may point at the outdated one. @param {any} fiber */
function current(fiber) {
  for (const each of fibersIn(rootOf(fiber))) if (each === fiber || each === fiber.alternate) return each;
  return fiber;
}

/** @param {any} fiber */
export const nameOf = ({ type }) =>
  String(type?.displayName || type?.name || type?.render?.name || "Anonymous");

/** The values of useState and useReducer in their order, or a class's state. @param {any} fiber */
export function stateOf(fiber) {
  if (fiber.tag === 1) return fiber.memoizedState ? [fiber.memoizedState] : [];
  const values = [];
  for (let hook = fiber.memoizedState; hook; hook = hook.next)
    if (hook.queue?.dispatch) values.push(hook.memoizedState);
  return values;
}

/** The component that made a fiber, and those that made that one. @param {any} fiber */
export function ownersOf(fiber) {
  const owners = [];
  const up = (/** @type {any} */ at) => (at._debugOwner === undefined ? at.return : at._debugOwner);
  for (let at = up(fiber); at && owners.length < 6; at = up(at))
    if (COMPONENT_TAGS.includes(at.tag)) owners.push(current(at));
  return owners;
}

function* components() {
  for (const node of [document, ...document.querySelectorAll("*")]) {
    const key = Object.keys(node).find((each) => each.startsWith("__reactContainer$"));
    for (const fiber of fibersIn(key && /** @type {any} */ (node)[key]?.stateNode?.current))
      if (COMPONENT_TAGS.includes(fiber.tag)) yield fiber;
  }
}

/** @param {any} fiber */
function contextsOf(fiber) {
  const values = [];
  for (let used = fiber.dependencies?.firstContext; used; used = used.next) values.push(used.memoizedValue);
  return values;
}

/** @typedef {{props: any, hooks: unknown, state: unknown[], contexts: unknown[]}} Snapshot */

/** @param {any} fiber @returns {Snapshot} */
const snapshotOf = (fiber) => ({
  props: fiber.memoizedProps,
  hooks: fiber.memoizedState,
  state: stateOf(fiber),
  contexts: contextsOf(fiber),
});

/** @returns {Map<object, Snapshot>} */
export const snapshot = () => new Map([...components()].map((fiber) => [fiber, snapshotOf(fiber)]));

/** @param {string} name @param {unknown} old @param {unknown} now */
function propCause(name, old, now) {
  if (typeof now === "function") return `${name} is a new function`;
  const same = name !== "children" && typeof now === "object" && DRIVER.printed(old) === DRIVER.printed(now);
  return same ? `${name} is a new object with the same content` : `${name} changed`;
}

/** @param {Snapshot} old @param {Snapshot} now */
function changedContext(old, now) {
  const at = now.contexts.findIndex((value, i) => !Object.is(value, old.contexts[i]));
  return at < 0 ? undefined : { old: old.contexts[at], now: now.contexts[at] };
}

/** @param {Snapshot} old @param {Snapshot} now */
function causeOf(old, now) {
  const state = now.state.findIndex((value, i) => !Object.is(value, old.state[i]));
  const props = Object.keys({ ...old.props, ...now.props }).filter(
    (name) => !Object.is(old.props[name], now.props[name]),
  );
  const brief = (/** @type {unknown} */ value) =>
    (typeof value === "string" ? JSON.stringify(value) : DRIVER.printed(value)).slice(0, 40);
  if (state >= 0)
    return `state ${state + 1} went from ${brief(old.state[state])} to ${brief(now.state[state])}`;
  if (props.length)
    return `prop ${props
      .slice(0, 3)
      .map((name) => propCause(name, old.props[name], now.props[name]))
      .join(", ")}`;
  const context = changedContext(old, now);
  return context ? propCause("a context", context.old, context.now) : "its parent rendered";
}

/** The components that have rendered since a snapshot: first those whose own state changed, then the most frequent. @param {Map<object, Snapshot>} before */
export function rendersSince(before) {
  /** @type {Map<string, {component: string, cause: string, count: number}>} */
  const renders = new Map();
  for (const fiber of components()) {
    const old = before.get(fiber) ?? before.get(fiber.alternate);
    const now = snapshotOf(fiber);
    if (!old) continue;
    const worked = old.props !== now.props && fiber.flags & PERFORMED_WORK;
    if (!worked && old.hooks === now.hooks && !changedContext(old, now)) continue;
    const [component, cause] = [nameOf(fiber), causeOf(old, now)];
    const same = renders.get(component + cause) ?? { component, cause, count: 0 };
    renders.set(component + cause, { ...same, count: same.count + 1 });
  }
  const own = (/** @type {{cause: string}} */ render) => Number(render.cause.startsWith("state"));
  const all = [...renders.values()].sort((a, b) => b.count - a.count);
  return [...all.filter(own).slice(0, 2), ...all.filter((render) => !own(render)).slice(0, 4)];
}
