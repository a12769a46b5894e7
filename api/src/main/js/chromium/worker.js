// Fails a worker's WebSocket to an address with a mock or a header, which cannot be applied there.

import { isRuled } from "./globs.js";

/** Chromium refuses this port without connecting. */
const REFUSED = "wss://localhost:1";

/** @param {string} key the hidden property that holds the globs @param {string[]} globs */
export function rule(key, globs) {
  const isGuarded = Reflect.has(globalThis, key);

  Reflect.defineProperty(globalThis, key, { value: globs, configurable: true });
  if (isGuarded) return;
  WebSocket.prototype.send = new Proxy(WebSocket.prototype.send, {
    // "*" is a tab that has gone offline since the socket was opened.
    apply: (send, socket, args) =>
      Reflect.get(globalThis, key).includes("*") ? socket.close() : Reflect.apply(send, socket, args),
  });
  globalThis.WebSocket = new Proxy(WebSocket, {
    construct(target, args, made) {
      if (!isRuled(Reflect.get(globalThis, key), args[0], location.href))
        return Reflect.construct(target, args, made);
      console.error(
        `Sidedesk failed a worker's WebSocket to ${args[0]}, since it cannot apply the tab's mocks and headers to it.`,
      );
      return Reflect.construct(target, [REFUSED], made);
    },
  });
}
