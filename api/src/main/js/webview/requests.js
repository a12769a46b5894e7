// Cookies per owner, and the parts of a request that WebView does not hand to its loader.

import { emit, operations } from "../driver/bridge.js";
import { apply, defineProperty, getOwnPropertyDescriptor, ownOrigin, wrap } from "../driver/native.js";
import { SHORT_TIMER } from "../driver/watch.js";

const nativeCookie = /** @type {{get: Function, set: Function}} */ (
  getOwnPropertyDescriptor(Document.prototype, "cookie")
);

// WebView's cookie calls do not say which tab is asking, so each starts with this tab's key.
defineProperty(Document.prototype, "cookie", {
  get() {
    apply(nativeCookie.set, this, [`${KEY} get`]);
    return apply(nativeCookie.get, this, []);
  },
  set(value) {
    apply(nativeCookie.set, this, [`${KEY} set ${value}`]);
  },
});

/** Tells the desk of a request that must go without cookies. @param {string} address @param {string} credentials */
function noteCredentials(address, credentials) {
  if (credentials === "include" || !URL.canParse(address, document.baseURI)) return;
  const url = new URL(address, document.baseURI);
  if (url.protocol.startsWith("http") && (credentials === "omit" || url.origin !== ownOrigin))
    emit("anonymous", { url: url.href });
}

/** Whether a body holds a Blob, which WebView would send as the name of a missing file. @param {unknown} body */
const holdsBlob = (body) =>
  body instanceof Blob ||
  (body instanceof FormData && [...body.values()].some((part) => part instanceof Blob));

/** A body as bytes, with its content type. @param {Blob | FormData} body */
async function flattened(body) {
  if (body instanceof Blob) return { bytes: await body.arrayBuffer(), type: body.type };
  const boundary = `----FormBoundary${Math.random().toString(36).slice(2)}`;
  /** @param {string} name */
  const escaped = (name) => name.replace(/["\r\n]/g, encodeURIComponent);
  /** @type {BlobPart[]} */
  const parts = [];
  for (const [name, value] of body) {
    parts.push(`--${boundary}\r\nContent-Disposition: form-data; name="${escaped(name)}"`);
    if (typeof value === "string") parts.push(`\r\n\r\n${value.replace(/\r?\n/g, "\r\n")}\r\n`);
    else
      parts.push(
        `; filename="${escaped(value.name)}"\r\nContent-Type: ${value.type || "application/octet-stream"}\r\n\r\n`,
        await value.arrayBuffer(),
        "\r\n",
      );
  }
  return {
    bytes: await new Blob([...parts, `--${boundary}--\r\n`]).arrayBuffer(),
    type: `multipart/form-data; boundary=${boundary}`,
  };
}

/** Keeps the action's reply waiting for work that no timer or request shows yet.
 * @template T @param {Promise<T>} work */
export function held(work) {
  const timer = setTimeout(() => {}, SHORT_TIMER);
  return work.finally(() => clearTimeout(timer));
}

/** The bodies that Request objects were made with, where they hold a Blob. @type {WeakMap<object, Blob | FormData>} */
const blobBodies = new WeakMap();

window.Request = new Proxy(Request, {
  construct(target, args, newTarget) {
    const request = Reflect.construct(target, args, newTarget);
    const body = args[1]?.body ?? blobBodies.get(args[0]);
    if (holdsBlob(body)) blobBodies.set(request, body);
    return request;
  },
});

wrap(window, "fetch", (original, _, args) => {
  const [input, init] = args;
  const request = input instanceof Request ? input : null;
  /** @param {RequestInit | undefined} options */
  const send = (options) => {
    noteCredentials(
      request?.url ?? String(input),
      init?.credentials ?? request?.credentials ?? "same-origin",
    );
    return apply(original, window, [input, options]);
  };
  const body = init?.body ?? (request && blobBodies.get(request));
  if (!holdsBlob(body)) return send(init);
  return held(flattened(body)).then(({ bytes, type }) => {
    const headers = new Headers(init?.headers ?? request?.headers);
    if (type && (!headers.has("content-type") || (body instanceof FormData && !init?.body)))
      headers.set("content-type", type);
    return send({ ...init, headers, body: bytes });
  });
});

/** @type {WeakMap<object, {url: string, typed: boolean}>} */
const openRequests = new WeakMap();

wrap(XMLHttpRequest.prototype, "open", (original, self, args) => {
  openRequests.set(self, { url: String(args[1]), typed: false });
  return apply(original, self, args);
});
wrap(XMLHttpRequest.prototype, "setRequestHeader", (original, self, args) => {
  const open = openRequests.get(self);
  if (open && String(args[0]).toLowerCase() === "content-type") open.typed = true;
  return apply(original, self, args);
});
wrap(XMLHttpRequest.prototype, "send", (original, self, args) => {
  const open = openRequests.get(self);
  if (open) noteCredentials(open.url, self.withCredentials ? "include" : "same-origin");
  if (!holdsBlob(args[0])) return apply(original, self, args);
  void held(flattened(args[0])).then(({ bytes, type }) => {
    if (self.readyState !== XMLHttpRequest.OPENED) return;
    if (type && !open?.typed) self.setRequestHeader("content-type", type);
    apply(original, self, [bytes]);
  });
  return undefined;
});

operations.hasMedia = (/** @type {{url: string}} */ { url }) =>
  [...document.querySelectorAll("video, audio")].some(
    (element) => /** @type {HTMLMediaElement} */ (element).currentSrc === url,
  );
