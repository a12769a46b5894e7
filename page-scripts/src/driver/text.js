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
