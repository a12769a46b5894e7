// Text helpers.

import { stringify } from "./native.js";

/** @param {string} text */
export const tidy = (text) => text.replace(/\s+/g, " ").trim();

/** The text without the soft hyphens and direction marks that draw nothing. @param {string} text */
export const withoutMarks = (text) =>
  text.replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]/g, "");

/** The text with no white space, for matching. @param {string} text */
export const squeeze = (text) => withoutMarks(text).replace(/\s+/g, "");

/** One spelling for all that `text-transform` can make of a text: "ß" may become "SS", "i" a dotted capital, and Greek loses its accents. @param {string} text */
export function foldCase(text) {
  if (!/[\u0080-\uffff]/.test(text)) return text.toLowerCase();
  const plain = text.replace(/[\u0386-\u03ce]+/g, (greek) => greek.normalize("NFD").replace(/\p{M}/gu, ""));
  return plain.toUpperCase().replaceAll("İ", "I").toLowerCase().replaceAll("ς", "σ");
}

/** A text of an element as its `text-transform` draws it. @param {string} text @param {string} transform @param {Element} element */
export function transformed(text, transform, element) {
  if (transform === "capitalize") return text.replace(/(^|[\s("“-])\p{L}/gu, (start) => start.toUpperCase());
  if (transform !== "uppercase" && transform !== "lowercase") return text;
  // Only these languages have rules of their own.
  const language = /^(tr|az|el|lt)\b/i.exec(element.closest("[lang]")?.getAttribute("lang") ?? "")?.[0];
  if (transform === "uppercase") return language ? text.toLocaleUpperCase(language) : text.toUpperCase();
  return language ? text.toLocaleLowerCase(language) : text.toLowerCase();
}

/** Cuts between whole characters. @param {string} text @param {number} most */
export const cut = (text, most) =>
  text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…`;

/** @param {string} text */
export const quote = (text, most = 160) => stringify(cut(text, most).toWellFormed());

/** @param {string} words */
export const setOf = (words) => new Set(words.split(" "));

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  let binary = "";
  for (let at = 0; at < bytes.length; at += 8192)
    binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(binary);
}

/** How well a text matches: 0 the same, 1 ignoring case, 2 as whole words in it, 3 as a part; -1 not at all. @param {string} text @param {string} wanted */
export function closeness(text, wanted) {
  const [have, want] = [squeeze(text), squeeze(wanted)];
  if (have === want || (want.includes("…") && fitsCut(have, want))) return 0;
  if (foldCase(have) === foldCase(want)) return 1;
  if (!want || !foldCase(have).includes(foldCase(want))) return -1;
  const words = (/** @type {string} */ some) =>
    ` ${foldCase(withoutMarks(some))
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim()} `;
  return words(text).includes(words(wanted)) ? 2 : 3;
}

/** Whether a text is one that was cut to this. @param {string} text @param {string} shortened */
const fitsCut = (text, shortened) =>
  shortened !== "…" &&
  new RegExp(`^${shortened.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("…", ".*")}$`, "s").test(text);

/** Cuts each text, keeping the part that tells it from the one most like it. @param {string[]} texts @param {number} most */
export const cutDistinctly = (texts, most) =>
  texts.map((text, i) => {
    if (text.length <= most) return text;
    const shared = (/** @type {string} */ other) =>
      text.split("").findIndex((unit, at) => unit !== other[at]);
    const differs = Math.max(0, ...texts.filter((_, j) => j !== i).map(shared));
    return differs < most - 8
      ? cut(text, most)
      : `…${cut(text.slice(text.lastIndexOf(" ", Math.max(0, Math.min(differs - 8, text.length - most + 12))) + 1), most)}`;
  });
