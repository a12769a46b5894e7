// Where a development build says that an element was written.

import { parentOf } from "./tree.js";

/** As Origin in Hit.java. @typedef {{file: string, line: number, column: number, stack: string, owner: string, tag: string, className: string}} Origin */

const NONE = { file: "", line: 0, column: 0, stack: "", owner: "", tag: "", className: "" };

/** The code of the component that made a fiber. WebKit drops a function's frame at a tail call, as in `return <p />`. @param {any} fiber */
function ownerCode({ _debugOwner: owner }) {
  const component = owner?.type?.render ?? owner?.type?.prototype?.render ?? owner?.type;
  return typeof component === "function" ? Function.prototype.toString.call(component).slice(0, 20_000) : "";
}

/** The JSX that made an element, and then that of each component that led to it. @param {any} element @returns {Origin[]} */
function reactOrigins(element) {
  const origins = [];
  const key = Object.keys(element).find((each) => each.startsWith("__reactFiber$"));
  for (let fiber = key && element[key]; fiber && origins.length < 8; fiber = fiber._debugOwner) {
    const { type, _debugSource: source, _debugStack: error } = fiber;
    const className = fiber.memoizedProps?.className;
    const jsx = {
      ...NONE,
      tag: String(typeof type === "string" ? type : (type?.displayName ?? type?.name ?? "")),
      className: typeof className === "string" ? className : "",
    };
    // React 18 keeps what the compiler noted, and React 19 a stack.
    if (source && !source.fileName.includes("node_modules"))
      origins.push({
        ...jsx,
        file: source.fileName,
        line: source.lineNumber,
        column: source.columnNumber ?? 0,
      });
    else if (error?.stack)
      origins.push({
        ...jsx,
        stack: error.stack,
        owner: error.stack.includes("\n    at ") ? "" : ownerCode(fiber),
      });
  }
  return origins;
}

/** The origins of an element or of its nearest ancestor that has any, the closest first. @param {HTMLElement} start @returns {Origin[]} */
export function originsOf(start) {
  for (let element = /** @type {any} */ (start); element; element = parentOf(element)) {
    const svelte = element.__svelte_meta?.loc;
    // Svelte 5 counts lines from 1. Svelte 4, which also gives a character offset, counts from 0.
    if (svelte) return [{ ...NONE, file: svelte.file, line: svelte.line + ("char" in svelte ? 1 : 0) }];
    const vue =
      element.getAttribute("data-v-inspector") ??
      element.__vnode?.props?.__v_inspector ??
      element.__vueParentComponent?.type?.__file;
    const [, file, line = 0] = (vue && /^(.*?)(?::(\d+):\d+)?$/s.exec(vue)) || [];
    if (file) return [{ ...NONE, file, line: Number(line) }];
    const origins = reactOrigins(element);
    if (origins.length) return origins;
  }
  return [];
}
