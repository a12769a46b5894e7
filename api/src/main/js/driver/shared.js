// What the bundles that are loaded on demand get of the driver, as DRIVER. Importing it would give them copies of its state.
export { operations, Refusal } from "./bridge.js";
export { inSlices } from "./slices.js";
export { plainBox, reaches } from "./geometry.js";
export { takeEffects } from "./heap.js";
export { handles, keyHandlersOf, listenedFor, takesWheel } from "./listeners.js";
export { plain, printed } from "./serialize.js";
export { styleOf } from "./native.js";
export { originsOf } from "./origins.js";
export { briefly, elementOf, quietRef } from "./refs.js";
export { CONTROLS, isDisabled, roleOf } from "./roles.js";
export {
  boxOf,
  childrenOf,
  elementAt,
  holds,
  isElement,
  isShown,
  isUndrawn,
  nearest,
  parentOf,
} from "./tree.js";
