// A WebSocket over the desk's network layer. WebView's library for Linux has none, and Chromium's
// would tell other sites the host name of a project's files.

import { emit, listen, operations, perDocument, prepareDocument } from "./bridge.js";
import { addListener, apply, defineProperty, ownOrigin, withBuiltIns } from "./native.js";
import { toBase64 } from "./text.js";
import { countActivity, MessageChannel, postMessageTo } from "./watch.js";

const LOOPBACK = /(^|\.)localhost$|^127(\.\d+){3}$|^\[::1]$/;

/** @type {Map<string, (event: any) => void>} */
const sockets = new Map();
const socketPrefix = crypto.getRandomValues(new Uint32Array(3)).join("-");
let socketCount = 0;
// Each event gets a task of its own, with the page's own built-ins in place.
let deliveries = new MessageChannel();

/** The address that the document was loaded from, whatever pushState has made of it since. */
let loadedFrom = location.href;

/** The desk knows the policies of a document's headers. One without an address has its parent's. */
function contentPolicies() {
  /** @type {string[]} */ const policies = [];
  /** @type {Document | undefined} */ let holder = document;
  let address = loadedFrom;
  while (holder) {
    for (const meta of holder.querySelectorAll('head meta[http-equiv="content-security-policy" i]'))
      policies.push(meta.getAttribute("content") ?? "");
    holder = address.startsWith("http") ? undefined : holder.defaultView?.frameElement?.ownerDocument;
    address = holder?.URL ?? address;
  }
  return { document: address, policies };
}

/** DevTools does not tell a socket's close code. @param {EventTarget & {url: string}} socket */
function reportClose(socket) {
  apply(addListener, socket, [
    "close",
    (/** @type {CloseEvent} */ { code, reason }) =>
      withBuiltIns(() => emit("socketClosed", { url: socket.url, code, reason })),
  ]);
  return socket;
}

class DeskWebSocket extends EventTarget {
  #id = `${socketPrefix}-${++socketCount}`;
  #url = "";
  #state = 0;
  #protocol = "";
  #aborted = false;
  /** The desk cannot send a close frame without a code, and sends 1000 for it. */
  #codeless = false;
  binaryType = "blob";

  /** What must be sent first, since a Blob is read asynchronously. @type {Promise<unknown> | null} */
  #queue = null;

  /** @param {string | URL} address @param {string | string[]} protocols */
  constructor(address, protocols = []) {
    super();
    withBuiltIns(prepareDocument);
    const url = URL.canParse(address, document.baseURI) ? new URL(address, document.baseURI) : null;
    const offered = typeof protocols === "string" ? [protocols] : [...(protocols ?? [])];
    if (!url || !/^(ws|http)s?:$/.test(url.protocol) || url.hash)
      throw new DOMException(`Invalid WebSocket address: ${address}`, "SyntaxError");
    if (new Set(offered).size < offered.length || offered.some((each) => !/^[\w!#$%&'*+.^`|~-]+$/.test(each)))
      throw new DOMException("Invalid subprotocols", "SyntaxError");
    this.#url = url.href.replace(/^http/, "ws");
    const governed = withBuiltIns(contentPolicies);
    if (
      ownOrigin.startsWith("https:") &&
      this.#url.startsWith("ws:") &&
      !LOOPBACK.test(url.hostname) &&
      !governed.policies.some((policy) => /upgrade-insecure-requests/i.test(policy))
    )
      throw new DOMException(
        "An https page may not open an insecure WebSocket. Only Chromium allows one to the local network.",
        "SecurityError",
      );
    sockets.set(this.#id, (event) => this.#receive(event));
    reportClose(this);
    emit("socket", {
      id: this.#id,
      do: "open",
      url: this.#url,
      protocols: offered,
      ancestors: [...location.ancestorOrigins],
      ...governed,
    });
  }

  get url() {
    return this.#url;
  }
  get readyState() {
    return this.#state;
  }
  get protocol() {
    return this.#protocol;
  }
  get extensions() {
    return "";
  }
  get bufferedAmount() {
    return 0;
  }
  get [Symbol.toStringTag]() {
    return "WebSocket";
  }

  /** @param {object | Promise<object>} message */
  #post(message) {
    /** @param {object} ready */
    const send = (ready) => emit("socket", { id: this.#id, ...ready });
    if (!this.#queue && !(message instanceof Promise)) {
      send(message);
      return;
    }
    /** @type {Promise<unknown>} */
    const queue = (this.#queue ?? Promise.resolve())
      .then(() => message)
      .then(send)
      .finally(() => {
        if (this.#queue === queue) this.#queue = null;
      });
    this.#queue = queue;
  }

  /** @param {any} data */
  send(data) {
    if (this.#state === 0) throw new DOMException("The WebSocket is still connecting", "InvalidStateError");
    if (this.#state !== 1) return;
    /** @param {Uint8Array} bytes */
    const binary = (bytes) => ({ do: "send", binary: toBase64(bytes) });
    if (data instanceof Blob) this.#post(data.arrayBuffer().then((bytes) => binary(new Uint8Array(bytes))));
    else if (ArrayBuffer.isView(data))
      this.#post(binary(new Uint8Array(data.buffer, data.byteOffset, data.byteLength)));
    else if (data instanceof ArrayBuffer) this.#post(binary(new Uint8Array(data)));
    else this.#post({ do: "send", text: String(data).toWellFormed() });
  }

  /** @param {number} [code] */
  close(code, reason = "") {
    if (code !== undefined && code !== 1000 && !(code >= 3000 && code <= 4999))
      throw new DOMException(`Invalid close code ${code}`, "InvalidAccessError");
    if (new Blob([reason]).size > 123) throw new DOMException("The close reason is too long", "SyntaxError");
    if (this.#state > 1) return;
    this.#aborted = this.#state === 0;
    this.#codeless = code === undefined && !reason;
    this.#state = 2;
    this.#post({ do: this.#aborted ? "abort" : "close", code: code ?? 1000, reason });
  }

  /** @param {any} event */
  #receive(event) {
    if (event.type === "open" && this.#state === 0) {
      [this.#state, this.#protocol] = [1, event.protocol];
      this.dispatchEvent(new Event("open"));
    } else if (event.type === "message" && this.#state === 1) {
      const bytes =
        event.binary === undefined ? null : Uint8Array.from(atob(event.binary), (each) => each.charCodeAt(0));
      const data = !bytes ? event.text : this.binaryType === "arraybuffer" ? bytes.buffer : new Blob([bytes]);
      this.dispatchEvent(new MessageEvent("message", { data, origin: new URL(this.#url).origin }));
    } else if (event.type === "violation") {
      document.dispatchEvent(
        new SecurityPolicyViolationEvent("securitypolicyviolation", {
          bubbles: true,
          composed: true,
          documentURI: location.href,
          blockedURI: this.#url,
          violatedDirective: "connect-src",
          effectiveDirective: "connect-src",
          originalPolicy: event.policy,
          disposition: event.enforced ? "enforce" : "report",
          statusCode: 200,
        }),
      );
    } else if (event.type === "close") {
      const code = this.#aborted ? 1006 : this.#codeless && event.code === 1000 ? 1005 : event.code;
      this.#state = 3;
      sockets.delete(this.#id);
      if (code === 1006) this.dispatchEvent(new Event("error"));
      this.dispatchEvent(new CloseEvent("close", { code, reason: event.reason, wasClean: code !== 1006 }));
    }
  }
}

["CONNECTING", "OPEN", "CLOSING", "CLOSED"].forEach((name, value) => {
  for (const owner of [DeskWebSocket, DeskWebSocket.prototype])
    defineProperty(owner, name, { value, enumerable: true });
});

for (const type of ["open", "message", "error", "close"]) {
  /** @type {WeakMap<object, Function | null>} */
  const handlers = new WeakMap();
  defineProperty(DeskWebSocket.prototype, `on${type}`, {
    configurable: true,
    get() {
      return handlers.get(this) ?? null;
    },
    set(handler) {
      if (!handlers.has(this))
        apply(addListener, this, [
          type,
          (/** @type {Event} */ event) => handlers.get(this)?.call(this, event),
        ]);
      handlers.set(this, typeof handler === "function" ? handler : null);
    },
  });
}

defineProperty(DeskWebSocket, "name", { value: "WebSocket" });

/** A socket that is an instance of the engine's class, or of a page's subclass. @param {any[]} args @param {object} prototype */
function standIn([address, protocols], prototype) {
  const made = class {};
  Object.setPrototypeOf(made.prototype, prototype);
  for (const name of Object.getOwnPropertyNames(DeskWebSocket.prototype))
    if (name !== "constructor")
      defineProperty(
        made.prototype,
        name,
        Object.getOwnPropertyDescriptor(DeskWebSocket.prototype, name) ?? {},
      );
  return Reflect.construct(DeskWebSocket, [address, protocols], made);
}

/** Puts it in place of the engine's own, or with `takes` only for some addresses. @param {(address: unknown) => boolean} [takes] */
export function installWebSocket(takes) {
  const Own = window.WebSocket;
  const value = !takes
    ? DeskWebSocket
    : new Proxy(Own, {
        construct: (target, args, made) =>
          takes(args[0]) ? standIn(args, made.prototype) : reportClose(Reflect.construct(target, args, made)),
      });
  if (takes) Own.prototype.constructor = value;
  defineProperty(window, "WebSocket", { value, writable: true, configurable: true });
  listen("pagehide", () =>
    sockets.forEach((_, id) => emit("socket", { id, do: "close", code: 1001, reason: "" })),
  );

  perDocument.push(() => {
    loadedFrom = location.href;
    deliveries = new MessageChannel();
    deliveries.port1.onmessage = ({ data }) => {
      countActivity();
      sockets.get(data.id)?.(data);
    };
  });
}

/** Takes an event for one of this frame's sockets; null if the socket is another frame's. */
operations.socket = (/** @type {{id: string}} */ event) => {
  if (!sockets.has(event.id)) return null;
  apply(postMessageTo, deliveries.port2, [event]);
  return true;
};
