// The longest that the page's handling of an action kept it from answering.
import { listen, perDocument } from "./bridge.js";
import { apply, now, wrap } from "./native.js";

const { MessageChannel } = window;
const { postMessage } = MessagePort.prototype;
let next = new MessageChannel();
let longest = 0;
/** When the input event that is being handled came, or 0. */
let since = 0;

/** @param {number} millis */
export function noteHeld(millis) {
  if (millis > longest) longest = millis;
}

export function takeHeld() {
  const held = longest;
  longest = 0;
  return held;
}

/** Ends the measuring of an input event: its task is over, or what follows is not the page's work. */
export function interrupted() {
  if (since) noteHeld(now() - since);
  since = 0;
}

perDocument.push(() => {
  next = new MessageChannel();
  next.port1.onmessage = interrupted;
});

for (const type of ["pointerdown", "click", "keydown", "input", "change", "submit", "drop"])
  listen(type, () => {
    if (since) return;
    since = now();
    apply(postMessage, next.port2, [0]);
  });

// A dialog waits for its answer, which is no work of the page's.
for (const name of ["alert", "confirm", "prompt"])
  wrap(window, name, (original, self, args) => {
    interrupted();
    return apply(original, self, args);
  });
