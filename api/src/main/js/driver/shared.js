// What the bundles that are loaded on demand get of the driver, as DRIVER. Importing it would give them copies of its state.
export { operations, Refusal } from "./bridge.js";
export { plainBox, reaches } from "./geometry.js";
export { styleOf } from "./native.js";
export { sourceOfElement } from "./picking.js";
export { briefly, elementOf, quietRef } from "./refs.js";
export { CONTROLS, isDisabled, listenedFor, roleOf } from "./roles.js";
export { boxOf, childrenOf, eachDrawn, elementAt, holds, isShown, nearest, parentOf } from "./tree.js";
