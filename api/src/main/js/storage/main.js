// Reads out and writes back all that an origin stores. It runs in an empty document of the desk's own.

import { readDatabases, writeDatabases } from "./databases.js";
import { fromBase64, toBase64 } from "./values.js";

/** From this size on, a profile on disk is cheaper than reading out. */
const LARGE_BYTES = 8 << 20;
const MOST_BYTES = 100 << 20;

/** @param {Set<string>} lost */
async function readCaches(lost) {
  const all = [];
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    const entries = [];
    for (const request of await cache.keys()) {
      const response = await cache.match(request);
      if (response?.status === 0) lost.add("a cached answer of another origin");
      else if (response)
        entries.push({
          url: request.url,
          asked: [...request.headers],
          status: response.status,
          headers: [...response.headers],
          body: response.body && toBase64(await response.arrayBuffer()),
        });
    }
    all.push({ name, entries });
  }
  return all;
}

/** @param {Awaited<ReturnType<typeof readCaches>>} all */
async function writeCaches(all) {
  for (const { name, entries } of all) {
    const cache = await caches.open(name);
    for (const { url, asked, status, headers, body } of entries)
      await cache.put(
        new Request(url, { headers: asked }),
        new Response(body === null ? null : fromBase64(body), { status, headers }),
      );
  }
}

/** @typedef {{name: string, bytes?: string, entries?: Entry[]}} Entry */

/** @param {any} folder @returns {Promise<Entry[]>} */
async function readFolder(folder) {
  const entries = [];
  for await (const [name, handle] of folder)
    entries.push(
      handle.kind === "file"
        ? { name, bytes: toBase64(await (await handle.getFile()).arrayBuffer()) }
        : { name, entries: await readFolder(handle) },
    );
  return entries;
}

/** @param {FileSystemDirectoryHandle} folder @param {Entry[]} all */
async function writeFolder(folder, all) {
  for (const { name, bytes = "", entries } of all) {
    if (entries) {
      await writeFolder(await folder.getDirectoryHandle(name, { create: true }), entries);
      continue;
    }
    const file = await (await folder.getFileHandle(name, { create: true })).createWritable();
    await file.write(fromBase64(bytes));
    await file.close();
  }
}

/** @param {string} origin */
function checkOrigin(origin) {
  if (window.origin !== origin) throw new Error(`the document is at ${window.origin}`);
}

/** @param {{origin: string}} request */
export async function read({ origin }) {
  checkOrigin(origin);
  const names = Array.from({ length: localStorage.length }, (_, at) => String(localStorage.key(at)));
  const local = JSON.stringify(Object.fromEntries(names.map((name) => [name, localStorage.getItem(name)])));
  const usage = isSecureContext ? ((await navigator.storage.estimate()).usage ?? 0) : 0;
  if (usage > MOST_BYTES) return { local, large: true, lost: ["over 100 MB"] };
  /** @type {Set<string>} */
  const lost = new Set();
  const parts = {
    databases: await readDatabases(lost),
    caches: isSecureContext ? await readCaches(lost) : [],
    files: isSecureContext ? await readFolder(await navigator.storage.getDirectory()) : [],
  };
  const data = JSON.stringify(Object.fromEntries(Object.entries(parts).filter(([, part]) => part.length)));
  return { local, data, large: data.length > LARGE_BYTES, lost: [...lost] };
}

/** @param {{origin: string, local?: string, data?: string}} saved */
export async function write({ origin, local = "{}", data = "{}" }) {
  checkOrigin(origin);
  for (const [name, value] of Object.entries(JSON.parse(local))) localStorage.setItem(name, value);
  const parts = JSON.parse(data);
  if (parts.databases) await writeDatabases(parts.databases);
  if (parts.caches) await writeCaches(parts.caches);
  if (parts.files) await writeFolder(await navigator.storage.getDirectory(), parts.files);
}
