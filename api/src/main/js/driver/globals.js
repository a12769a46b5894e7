// A page may replace these globals or shadow them with its own. The bundler makes every free use
// of one of these names refer to the value captured here.

export const { Array, Date, Error, JSON, Map, Math, Number, Object, Promise, Reflect, Set, String } = window;
export const { Element, Event, HTMLElement, MutationObserver, Node, WeakMap, WeakRef, WeakSet } = window;
export const { Blob, FormData, Request, URL } = window;
export const { CSS, DataTransfer, DOMRect, File, InputEvent, MessageChannel, Proxy, RegExp } = window;
export const { atob, btoa, dispatchEvent, focus, getSelection, scrollBy, scrollTo } = window;
