// The values that IndexedDB can hold, as JSON. Each object is [kind, id, content], or ["same", id] from its second time.

/** @param {ArrayBufferLike} buffer */
export function toBase64(buffer) {
  const bytes = new Uint8Array(buffer);
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192)
    text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(text);
}

/** @param {string} text */
export function fromBase64(text) {
  const plain = atob(text);
  const bytes = new Uint8Array(plain.length);
  for (let at = 0; at < plain.length; at++) bytes[at] = plain.charCodeAt(at);
  return bytes.buffer;
}

/** Thrown for a value that cannot leave the browser. Its message names the kind. */
export class Unkeepable extends Error {}

/** @param {any} value @param {Map<object, number>} [seen] @returns {Promise<any>} */
export async function encode(value, seen = new Map()) {
  if (value === undefined) return ["undefined"];
  if (typeof value === "bigint") return ["bigint", String(value)];
  if (typeof value === "number" && (!Number.isFinite(value) || Object.is(value, -0)))
    return ["number", value === 0 ? "-0" : String(value)];
  if (value === null || typeof value !== "object") return value;
  if (seen.has(value)) return ["same", seen.get(value)];
  const id = seen.size;
  seen.set(value, id);
  /** @param {Iterable<any>} items */
  const each = async (items) => {
    const all = [];
    for (const item of items) all.push(await encode(item, seen));
    return all;
  };
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  if (ArrayBuffer.isView(value))
    return [
      "View",
      id,
      await each([
        kind,
        value.buffer,
        value.byteOffset,
        /** @type {Uint8Array} */ (value).length ?? value.byteLength,
      ]),
    ];
  switch (kind) {
    case "Object":
      return [kind, id, await each(Object.entries(value).flat())];
    case "Array":
    case "Set":
      return [kind, id, await each(value)];
    case "Map":
      return [kind, id, await each([...value].flat())];
    case "Date":
    case "Number":
    case "String":
    case "Boolean":
      return [kind, id, await each([value.valueOf()])];
    case "RegExp":
      return [kind, id, [value.source, value.flags]];
    case "Error":
      return [kind, id, await each([value.name, value.message, value.stack])];
    case "ArrayBuffer":
      return [kind, id, [toBase64(value)]];
    case "Blob":
    case "File":
      return [
        kind,
        id,
        await each([toBase64(await value.arrayBuffer()), value.type, value.name, value.lastModified]),
      ];
    case "CryptoKey":
      if (!value.extractable) throw new Unkeepable("a key that cannot be exported");
      return [
        kind,
        id,
        await each([await crypto.subtle.exportKey("jwk", value), value.algorithm, value.usages]),
      ];
    default:
      throw new Unkeepable(`a ${kind}`);
  }
}

/** Those that may hold themselves. @type {Record<string, () => any>} */
const CONTAINERS = { Object: () => ({}), Array: () => [], Set: () => new Set(), Map: () => new Map() };

/** @param {any} json @param {Map<number, any>} [made] @returns {Promise<any>} */
export async function decode(json, made = new Map()) {
  if (!Array.isArray(json)) return json;
  const [kind, id, content] = json;
  if (kind === "undefined") return undefined;
  if (kind === "bigint") return BigInt(id);
  if (kind === "number") return Number(id);
  if (kind === "same") return made.get(id);
  const container = CONTAINERS[kind]?.();
  made.set(id, container);
  const parts = [];
  for (const part of content) parts.push(await decode(part, made));
  if (!container) return made.set(id, await build(kind, parts)).get(id);
  for (let at = 0; at < parts.length; at++) {
    if (kind === "Array") container.push(parts[at]);
    else if (kind === "Set") container.add(parts[at]);
    else if (kind === "Map") container.set(parts[at], parts[++at]);
    else
      Object.defineProperty(container, parts[at], {
        value: parts[++at],
        enumerable: true,
        writable: true,
        configurable: true,
      });
  }
  return container;
}

/** @param {string} kind @param {any[]} parts */
function build(kind, [first, second, third, fourth]) {
  const globals = /** @type {any} */ (window);
  switch (kind) {
    case "View":
      return new globals[first](second, third, fourth);
    case "RegExp":
      return new RegExp(first, second);
    case "Error":
      return Object.assign(new (globals[first] ?? Error)(second), { stack: third });
    case "ArrayBuffer":
      return fromBase64(first);
    case "Blob":
      return new Blob([fromBase64(first)], { type: second });
    case "File":
      return new File([fromBase64(first)], third, { type: second, lastModified: fourth });
    case "CryptoKey":
      return crypto.subtle.importKey("jwk", first, second, true, third);
    default:
      return new globals[kind](first);
  }
}
