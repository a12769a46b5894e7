// The parts of a request that WebView does not hand to its loader. It runs in frames and in workers.
//
// A request's terms travel as one more language in Accept-Language, a header that needs no preflight
// and outlives redirects. LoadTerms.java reads and removes them.

const { apply, construct, defineProperty, getOwnPropertyDescriptor } = Reflect;
const TERMS = "accept-language";

/** @param {string} credentials @param {string} mode */
const terms = (credentials, mode, keepalive = false) =>
  `x-sidedesk.${credentials}.${mode}${keepalive ? ".keepalive" : ""}`;

/** An EventSource has no headers, so its address says that it has credentials. */
const WITH_CREDENTIALS = "#x-sidedesk.include";

/** @param {any} owner @param {string} name @param {(original: Function, self: any, args: any[]) => unknown} around */
function wrap(owner, name, around) {
  owner[name] = new Proxy(owner[name], { apply: around });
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

/**
 * @typedef {object} Scope
 * @property {<T>(work: Promise<T>) => Promise<T>} held keeps the action's reply waiting for some work
 * @property {(method: string, url: string) => boolean} withholds whether a request is to stay unsent and unanswered
 * @property {() => string} referrer the address to refer from, where WebKit would leave it out
 */

/** @param {Scope} scope */
function patchFetch({ held, withholds, referrer }) {
  const NativeRequest = Request;
  /** The bodies that Request objects were made with, where they hold a Blob. @type {WeakMap<object, Blob | FormData>} */
  const blobBodies = new WeakMap();

  globalThis.Request = new Proxy(NativeRequest, {
    construct(target, args, newTarget) {
      const request = construct(target, args, newTarget);
      const body = args[1]?.body ?? blobBodies.get(args[0]);
      if (holdsBlob(body)) blobBodies.set(request, body);
      return request;
    },
  });

  wrap(globalThis, "fetch", (original, _, args) => {
    const [input, init] = args;
    /** @type {Request} */ let request;
    try {
      request = construct(NativeRequest, args);
    } catch (refused) {
      return Promise.reject(refused);
    }
    if (withholds(request.method, request.url)) return new Promise(() => {});
    const { headers, referrerPolicy } = request;
    if (request.url.startsWith("http"))
      headers.append(TERMS, terms(request.credentials, request.mode, request.keepalive));
    // The caller's own signal, since the copy's stops following it once the copy is collected.
    const signal = init?.signal === undefined && input instanceof NativeRequest ? input.signal : init?.signal;
    const options = {
      signal,
      referrerPolicy,
      referrer: (request.referrer === "about:client" && referrer()) || request.referrer,
    };
    const body = init?.body ?? blobBodies.get(input);
    if (!holdsBlob(body)) return apply(original, globalThis, [request, options]);
    return held(flattened(body)).then(({ bytes, type }) => {
      if (body instanceof FormData && !new Headers(init?.headers).has("content-type"))
        headers.set("content-type", type);
      return apply(original, globalThis, [request, { ...options, headers, body: bytes }]);
    });
  });
}

/** @param {Scope} scope */
function patchXhr({ held, withholds }) {
  const { prototype } = XMLHttpRequest;
  const { setRequestHeader } = prototype;
  /** @type {WeakMap<object, {typed: boolean, method: string, url: string, waits: boolean}>} */
  const opened = new WeakMap();

  wrap(prototype, "open", (original, self, args) => {
    opened.set(self, {
      typed: false,
      method: String(args[0]),
      url: String(args[1]),
      waits: args.length > 2 && !args[2],
    });
    return apply(original, self, args);
  });
  wrap(prototype, "setRequestHeader", (original, self, args) => {
    const open = opened.get(self);
    if (open && String(args[0]).toLowerCase() === "content-type") open.typed = true;
    return apply(original, self, args);
  });
  wrap(prototype, "send", (original, self, args) => {
    const open = opened.get(self);
    opened.delete(self);
    if (open && !open.waits && withholds(open.method, open.url)) return undefined;
    if (open && self.readyState === XMLHttpRequest.OPENED)
      apply(setRequestHeader, self, [TERMS, terms(self.withCredentials ? "include" : "same-origin", "cors")]);
    if (!holdsBlob(args[0])) return apply(original, self, args);
    void held(flattened(args[0])).then(({ bytes, type }) => {
      if (self.readyState !== XMLHttpRequest.OPENED) return;
      if (type && !open?.typed) self.setRequestHeader("content-type", type);
      apply(original, self, [bytes]);
    });
    return undefined;
  });
}

function patchEventSource() {
  const url = /** @type {PropertyDescriptor & {get: Function}} */ (
    getOwnPropertyDescriptor(EventSource.prototype, "url")
  );
  defineProperty(EventSource.prototype, "url", {
    ...url,
    get() {
      return apply(url.get, this, []).replace(WITH_CREDENTIALS, "");
    },
  });
  globalThis.EventSource = new Proxy(EventSource, {
    construct: (target, args, newTarget) =>
      construct(
        target,
        args[1]?.withCredentials ? [`${args[0]}${WITH_CREDENTIALS}`, args[1]] : args,
        newTarget,
      ),
  });
}

/** @param {Scope} scope */
export function patchRequests(scope) {
  patchFetch(scope);
  patchXhr(scope);
  patchEventSource();
}
