// Text helpers.

import { stringify } from "./native.js";

/** @param {string} text */
export const tidy = (text) => text.replace(/\s+/g, " ").trim();

/** The text with no white space, for matching. @param {string} text */
export const squeeze = (text) => text.replace(/[\s\u200b]+/g, "");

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
  if (have.toLowerCase() === want.toLowerCase()) return 1;
  if (!want || !have.toLowerCase().includes(want.toLowerCase())) return -1;
  const words = (/** @type {string} */ some) =>
    ` ${some
      .toLowerCase()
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
