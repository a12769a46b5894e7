// Any value as plain data or as one line of text.

import { stringify } from "./native.js";
import { describe } from "./refs.js";
import { isElement } from "./tree.js";

/** A value as JSON can hold it, bounded, with what it cannot hold described. @param {any} value @param {{left: number, refs: boolean}} budget @param {unknown[]} above @returns {unknown} */
export function plain(value, budget, above = []) {
  if (value === undefined) return null;
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "bigint" || typeof value === "symbol") return String(value);
  if (typeof value === "function") return `[function ${value.name}]`;
  if (value === null || typeof value !== "object") return value;
  if (above.includes(value)) return "[circular]";
  if (above.length > 12 || budget.left < 0) return "[cut]";
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  if (value instanceof Node)
    return budget.refs && isElement(value) ? `[${describe(value)}]` : `[${value.nodeName.toLowerCase()}]`;
  if (value === window) return "[window]";
  /** @param {unknown} inner */
  const next = (inner) => {
    budget.left--;
    return plain(inner, budget, [...above, value]);
  };
  if (typeof value.toJSON === "function") return next(value.toJSON());
  if (value instanceof Map) return next(Object.fromEntries(value));
  if (typeof value[Symbol.iterator] !== "function")
    return Object.fromEntries(Object.keys(value).map((key) => [key, next(value[key])]));
  const items = [];
  for (const item of value) {
    if (budget.left < 0) return [...items, "[cut]"];
    items.push(next(item));
  }
  return items;
}

/** @param {any} value @returns {string} */
export function printed(value) {
  if (value === undefined || typeof value === "string") return String(value);
  try {
    const data = plain(value, { left: 40, refs: false });
    return typeof data === "string" ? data : stringify(data);
  } catch {
    return "[unprintable]";
  }
}
