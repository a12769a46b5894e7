// WebKit loses what a module script throws once the script or one of its imports has awaited at the top level
// (ScriptController::linkAndEvaluateModuleScriptInWorld drops the promise). A catch block or a dynamic import
// keeps it. So a script is changed in the instant before the parser takes it, and is put back afterwards.

import { emit, listen, operations, perDocument } from "../driver/bridge.js";
import { stringify, withBuiltIns } from "../driver/native.js";
import { mutationHooks } from "../driver/watch.js";

const { createObjectURL } = URL;
const AsyncFunction = /** @type {FunctionConstructor} */ ((async () => {}).constructor);
const GAP = String.raw`(?:\s|//.*|/\*[^]*?\*/)`;
const LEADING_IMPORT = new RegExp(
  String.raw`${GAP}*import\s*(?:[\w$*{},\s]+?\s*from\s*)?(["'])(.*?)\1(\s*with\s*\{[^}]*\})?\s*;?`,
  "gy",
);

/** A module's address, quoted. @param {string} source */
const moduleOf = (source) => stringify(createObjectURL(new Blob([source], { type: "text/javascript" })));

/** Statements that evaluate modules, and report what they throw. @param {string[]} specifiers */
function importing(specifiers) {
  const addresses = specifiers.map((each) =>
    /^\.{0,2}\//.test(each) ? URL.parse(each, document.baseURI) : each,
  );
  return `try{${addresses.map((each) => `await import(${stringify(each)});`).join("")}}catch(error){reportError(error);throw error}`;
}

/**
 * Two imports, of which the second runs some statements. WebKit lets a microtask run between them only in a
 * script that awaits, and `awaits` tells of that. The document's last events wait for such a script to start.
 * @param {string} statements
 */
function prelude(statements) {
  const first = moduleOf(`export let awaits = false; queueMicrotask(() => awaits = true);
    const types = ["DOMContentLoaded", "load"];
    function hold(event) { if (event.target !== document) return; event.stopImmediatePropagation();
      setTimeout(() => (event.bubbles ? document : window).dispatchEvent(new Event(event.type, event))) }
    types.forEach((type) => addEventListener(type, hold, true));
    export const release = () => types.forEach((type) => removeEventListener(type, hold, true))`);
  return `import ${first};import ${moduleOf(`import {awaits, release} from ${first}; release(); ${statements}`)};`;
}

/** A prelude that ends a script that awaits, by the very throw that is lost, and runs these statements instead. @param {string} statements */
const diverting = (statements) =>
  prelude(`if (awaits) { (async () => {${statements}})().catch(() => {}); throw 0 }`);

/** @param {FunctionConstructor} Kind @param {string} body */
function parses(Kind, body) {
  try {
    return !!new Kind(`"use strict";${body.replaceAll("import.meta", "meta")}`);
  } catch {
    return false;
  }
}

/** An inline module that reports its exceptions, with each line where it was. @param {string} text */
function guarded(text) {
  const imports = [...text.matchAll(LEADING_IMPORT)];
  const specifiers = imports.filter((each) => !each[3]).map((each) => each[2]);
  const head = imports.map(([whole]) => whole).join("");
  const body = text.slice(head.length);
  // Exports, later imports and mistakes cannot go into a block.
  if ((!imports.length && !body.includes("await")) || !parses(AsyncFunction, body)) return text;
  const caught = `${head};try{${body}\n}catch(error){globalThis.reportError(error)}`;
  if (!specifiers.length) return caught;
  if (!parses(Function, body)) return prelude(importing(specifiers)) + caught;
  const again = `const script = Object.assign(document.createElement("script"), {type: "module", text: ${stringify(`${caught}\n//# sourceURL=inline-module`)}});
    document.documentElement.append(script); script.remove()`;
  return diverting(importing(specifiers) + again) + text;
}

/** The script that is changed for now. @type {{script: HTMLScriptElement, text: string, undo: () => void} | null} */
let changed = null;

function undo() {
  changed?.undo();
  changed = null;
}

/** @param {HTMLScriptElement} script */
function change(script) {
  const address = script.getAttribute("src");
  const text = address === null ? guarded(script.text) : script.text;
  const before = script.text;
  if (address)
    script.src = JSON.parse(moduleOf(`${diverting(importing([script.src]))}import ${stringify(script.src)}`));
  else if (text !== before) script.text = text;
  changed = {
    script,
    text,
    undo() {
      if (address) script.setAttribute("src", address);
      // The parser may have added more.
      else if (text !== before) script.text = before + script.text.slice(text.length);
    },
  };
}

/** Whether the document came with a content security policy, which could refuse the change. Null until the desk is asked. @type {boolean | null} */
let hasPolicy = null;
let loadedFrom = "";
perDocument.push(() => {
  [hasPolicy, loadedFrom] = [null, location.href];
});
operations.hasPolicy = (/** @type {{url: string}} */ { url }) => {
  if (url === loadedFrom) hasPolicy = true;
};

function mayChange() {
  if (hasPolicy === null) {
    hasPolicy = !loadedFrom.startsWith("http");
    emit("policy", { url: loadedFrom });
  }
  return !hasPolicy && !document.querySelector("meta[http-equiv=content-security-policy i]");
}

mutationHooks.push(() => {
  if (document.readyState !== "loading") return;
  const script = document.scripts[document.scripts.length - 1];
  if (changed && changed.script === script && changed.text === script.text) return;
  undo();
  if (script?.type === "module" && !script.hasAttribute("integrity") && mayChange()) change(script);
});
listen("readystatechange", () => withBuiltIns(undo));
