// Sends a flood of console lines many to a message, since each message costs Chromium far more than the page.

import { sendWith } from "../driver/bridge.js";
import { debug, now, queueTask } from "../driver/native.js";

/** So many lines a second go out one by one, and are not lost if the page then hangs. */
const SINGLY = 200;
const BATCH_CHARACTERS = 100_000;

let held = "";
let since = 0;
let count = 0;

function flush() {
  if (held) debug(held);
  held = "";
}

sendWith((kind, line) => {
  if (now() - since > 1000) {
    since = now();
    count = 0;
  }
  const holds = kind === "console" && ++count > SINGLY;
  if (holds && !held) queueTask(flush);
  held += held ? `\n${line}` : line;
  if (!holds || held.length > BATCH_CHARACTERS) flush();
});
