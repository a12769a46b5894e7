// Lets the desk take a document's coverage before that goes. It pauses only while the desk's debugger listens.
import { addListener, apply, isTop } from "../driver/native.js";

/** The desk knows it by its name. @param {any} event */
function beforeLeaving(event) {
  // eslint-disable-next-line no-debugger
  if (!event.destination.sameDocument) debugger;
}

const { navigation } = /** @type {any} */ (window);
if (isTop && navigation) apply(addListener, navigation, ["navigate", beforeLeaving]);
