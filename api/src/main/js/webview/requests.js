// Cookies per owner, and what WebView's loader needs to know of a frame's requests.
import { listen, operations, perDocument } from "../driver/bridge.js";
import { apply, defineProperty, getOwnPropertyDescriptor, ownOrigin } from "../driver/native.js";
import { SHORT_TIMER } from "../driver/watch.js";
import { patchRequests } from "./fetching.js";

const nativeCookie = /** @type {{get: Function, set: Function}} */ (
  getOwnPropertyDescriptor(Document.prototype, "cookie")
);
const frameOrigins = [ownOrigin, ...location.ancestorOrigins].join(",");

/** Asks ScriptCookies.java and waits. WebView's cookie calls do not say which tab is asking, so each starts with this tab's key.
 * @param {Document} asker @param {string} order @returns {string} */
export function ask(asker, order) {
  apply(nativeCookie.set, asker, [`${KEY} ${frameOrigins} ${order}`]);
  return apply(nativeCookie.get, asker, []);
}

defineProperty(Document.prototype, "cookie", {
  get() {
    return ask(this, "get");
  },
  set(value) {
    ask(this, `set ${value}`);
  },
});

/** Empties this origin's storage if an answer's Clear-Site-Data has asked for that. */
function clearStorageIfAsked() {
  if (!ownOrigin.startsWith("http") || !ask(document, "cleared")) return;
  localStorage.clear();
  sessionStorage.clear();
}
operations.clearStorageIfAsked = clearStorageIfAsked;
perDocument.push(clearStorageIfAsked);

for (const type of ["click", "submit"])
  listen(type, ({ target }) => {
    if (
      ownOrigin !== "null" &&
      target instanceof Element &&
      target.closest(type === "click" ? "a[target], area[target]" : "form[target]")
    )
      ask(document, "targeting");
  });

/** Keeps the action's reply waiting for work that no timer or request shows yet.
 * @template T @param {Promise<T>} work */
export function held(work) {
  const timer = setTimeout(() => {}, SHORT_TIMER);
  return work.finally(() => clearTimeout(timer));
}

patchRequests({
  held,
  withholds(method, url) {
    if (/^(GET|HEAD|OPTIONS)$/i.test(method) || ownOrigin === "null") return false;
    const target = URL.parse(url, document.baseURI);
    return (
      !!target?.protocol.startsWith("http") && !!ask(document, `withholds ${method.toUpperCase()} ${target}`)
    );
  },
  referrer: () => (document.URL === "about:srcdoc" ? document.baseURI : ""),
});

const { fetch } = window;

defineProperty(Navigator.prototype, "sendBeacon", {
  writable: true,
  configurable: true,
  enumerable: true,
  /** @param {string | URL} url @param {BodyInit | null} body */
  value(url, body = null) {
    const target = new URL(url, document.baseURI);
    if (!target.protocol.startsWith("http")) throw new TypeError("A beacon needs an http or https address");
    if (new Blob([/** @type {BlobPart} */ (body ?? "")]).size > 65_536) return false;
    const simple =
      !(body instanceof Blob) ||
      /^($|text\/plain|multipart\/form-data|application\/x-www-form-urlencoded)/.test(body.type);
    fetch(target, {
      method: "POST",
      body,
      credentials: "include",
      keepalive: true,
      mode: simple ? "no-cors" : "cors",
    }).catch(() => {});
    return true;
  },
});

/** The latest images that were given a crossOrigin, since they load without being in the document. @type {WeakRef<HTMLImageElement>[]} */
const looseImages = [];
const crossOrigin = /** @type {PropertyDescriptor & {set: Function}} */ (
  getOwnPropertyDescriptor(HTMLImageElement.prototype, "crossOrigin")
);
defineProperty(HTMLImageElement.prototype, "crossOrigin", {
  ...crossOrigin,
  set(value) {
    apply(crossOrigin.set, this, [value]);
    if (
      value === "use-credentials" &&
      looseImages.push(new WeakRef(/** @type {HTMLImageElement} */ (this))) > 1000
    )
      looseImages.shift();
  },
});

/** Whether an element asks for an address with crossorigin="use-credentials". */
operations.usesCredentials = (/** @type {{url: string}} */ { url }) =>
  [
    ...document.querySelectorAll('[crossorigin="use-credentials" i]'),
    ...looseImages.map((image) => image.deref()),
  ].some((element) =>
    ["src", "href", "srcset"].some((name) =>
      element
        ?.getAttribute(name)
        ?.split(name === "srcset" ? /\s+\S*,?\s*/ : "\n")
        .some((address) => URL.parse(address, document.baseURI)?.href === url),
    ),
  );

operations.hasMedia = (/** @type {{url: string}} */ { url }) =>
  [...document.querySelectorAll("video, audio")].some(
    (element) => /** @type {HTMLMediaElement} */ (element).currentSrc === url,
  );
