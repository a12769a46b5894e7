// Asks a page whether it may be left, where the engine would not.
import { operations } from "./bridge.js";

operations.objectsToLeaving = () => {
  const event = /** @type {BeforeUnloadEvent} */ (document.createEvent("BeforeUnloadEvent"));
  event.initEvent("beforeunload", false, true);
  return !dispatchEvent(event) || !!event.returnValue;
};
