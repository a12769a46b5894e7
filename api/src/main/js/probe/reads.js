// The project's files that the process has read, such as templates, settings and a compiler's input.
import fs from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isOwn, versionOf } from "./files.js";

const MOST_BYTES = 1 << 20;

/** Each file's last content, with when that was first read. @type {Map<string, {text: string, time: number, version?: string}>} */
const last = new Map();

/** @param {(path: string) => void} onRead */
export function hookReads(onRead) {
  /** @param {unknown} file @param {unknown} content */
  function note(file, content) {
    const named = file instanceof URL && file.protocol === "file:" ? fileURLToPath(file) : file;
    if (typeof named !== "string" || named.includes("/node_modules/")) return;
    const path = resolve(named);
    if (!isOwn(path) || !(typeof content === "string" || Buffer.isBuffer(content))) return;
    onRead(path);
    const text = content.length > MOST_BYTES ? "\0" : content.toString();
    if (!text.includes("\0") && last.get(path)?.text !== text) last.set(path, { text, time: Date.now() });
  }
  fs.readFileSync = new Proxy(fs.readFileSync, {
    apply(original, self, args) {
      const content = Reflect.apply(original, self, args);
      note(args[0], content);
      return content;
    },
  });
  fs.readFile = new Proxy(fs.readFile, {
    apply(original, self, args) {
      const done = args.at(-1);
      if (typeof done === "function")
        args[args.length - 1] = (/** @type {unknown[]} */ ...result) => {
          note(args[0], result[1]);
          return done(...result);
        };
      return Reflect.apply(original, self, args);
    },
  });
  fs.promises.readFile = new Proxy(fs.promises.readFile, {
    apply: (original, self, args) =>
      Reflect.apply(original, self, args).then((/** @type {unknown} */ content) => {
        note(args[0], content);
        return content;
      }),
  });
}

export const reads = () =>
  [...last].map(([path, read]) => ({
    path,
    how: "READ",
    version: (read.version ??= versionOf(read.text)),
    time: read.time,
  }));
