// The line to the desk: operations that it calls, events that it hears of, and each document's set-up.

import { addListener, apply, debug, ownOrigin, stringify } from "./native.js";

/** What the desk can ask of a frame, by name. @type {Record<string, (args: any) => unknown>} */
export const operations = Object.create(null);

/** An operation's reason for not going on, which becomes the call's failure. */
export class Refusal {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    this.code = code;
    this.message = message;
  }
}

let sent = 0;

/**
 * Tells the desk something. The origin stands outside the JSON, where a page's toJSON cannot
 * change it; the count stops the console from folding repeats.
 * @param {string} kind @param {object} [data]
 */
export function emit(kind, data = {}) {
  send(kind, `${KEY} ${++sent} ${kind} ${ownOrigin} ${stringify(data)}`);
}

/** @type {(kind: string, line: string) => void} */
let send = (_, line) => debug(line);

/** Lets an engine send the lines its own way. @param {typeof send} sender */
export function sendWith(sender) {
  send = sender;
}

/** @type {[string, (event: any) => void][]} */
export const listeners = [];

/** Listens on the window, ahead of the page. @param {string} type @param {(event: any) => void} listener */
export function listen(type, listener) {
  listeners.push([type, listener]);
  apply(addListener, window, [type, listener, true]);
}

/** @type {(() => void)[]} */
export const perDocument = [];

/** @type {Document | null} */
let preparedFor = null;

/**
 * Sets up what belongs to a document. A frame's first real document reuses the window of the blank
 * one before it, and these scripts then do not run again.
 */
export function prepareDocument() {
  if (preparedFor === document) return;
  preparedFor = document;
  for (const prepare of perDocument) prepare();
}
