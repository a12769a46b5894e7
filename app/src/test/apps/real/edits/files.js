// Applies the tables' changes to a copy of a stack.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export class Files {
  /** Every file that has been written, moved or deleted. @type {Set<string>} */
  touched = new Set();
  /** What each slot holds now. @type {Map<string, string>} */
  #slots = new Map();
  /** @type {Map<string, string>} */
  #previous = new Map();

  /** @param {string} cwd */
  constructor(cwd) {
    this.cwd = cwd;
  }

  /** Saves each file once, unless a pause parts its changes.
   * @param {import("./steps.js").Change[]} changes @param {(text: string) => string} fill */
  async apply(changes, fill = (text) => text) {
    /** @type {Map<string, string | null>} */
    const unsaved = new Map();
    for (const { file, slot, text, append, from, undo, pause } of changes) {
      if (pause) {
        this.#save(unsaved);
        await sleep(pause);
      }
      this.touched.add(file);
      const old = unsaved.get(file) ?? this.#read(file);
      if (from) renameSync(`${this.cwd}/${from}`, `${this.cwd}/${file}`);
      else if (undo) unsaved.set(file, this.#previous.get(file) ?? old);
      else if (append) unsaved.set(file, old + append);
      else if (slot) {
        const [held, next] = [this.#slots.get(`${file} ${slot}`) ?? slot, fill(text ?? "")];
        assert(old.includes(held), `${file} does not hold ${held}`);
        this.#slots.set(`${file} ${slot}`, next);
        unsaved.set(
          file,
          old.replace(held, () => next),
        );
      } else unsaved.set(file, text ? fill(text) : null);
    }
    this.#save(unsaved);
  }

  /** @param {string} file */
  #read(file) {
    return existsSync(`${this.cwd}/${file}`) ? readFileSync(`${this.cwd}/${file}`, "utf8") : "";
  }

  /** @param {Map<string, string | null>} unsaved */
  #save(unsaved) {
    for (const [file, text] of unsaved) {
      const path = `${this.cwd}/${file}`;
      this.#previous.set(file, this.#read(file));
      mkdirSync(dirname(path), { recursive: true });
      if (text === null) rmSync(path);
      else writeFileSync(path, text);
    }
    unsaved.clear();
  }
}
