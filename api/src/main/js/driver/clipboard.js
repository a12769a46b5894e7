// navigator.clipboard over the desk's clipboard for agents, which their keys use too.

import { emit, operations } from "./bridge.js";

/** @type {((text: string) => void)[]} */
let readers = [];

/** @param {unknown} text */
export async function writeText(text) {
  emit("copied", { text: String(text) });
}

/** @returns {Promise<string>} */
export const readText = () =>
  new Promise((resolve) => {
    readers.push(resolve);
    emit("readClipboard");
  });

operations.clipboard = (/** @type {{text: string}} */ { text }) => {
  const waiting = readers;
  readers = [];
  if (waiting.length) setTimeout(() => waiting.forEach((resolve) => resolve(text)));
};

/** @param {Pick<ClipboardItem, "types" | "getType">[]} items */
export async function write(items) {
  const item = items.find((each) => each.types.includes("text/plain"));
  if (item) await writeText(await (await item.getType("text/plain")).text());
}

export const read = async () => [
  new ClipboardItem({ "text/plain": new Blob([await readText()], { type: "text/plain" }) }),
];
