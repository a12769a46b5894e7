// An origin's IndexedDB databases, as JSON.

import { decode, encode, Unkeepable } from "./values.js";

/** @param {IDBRequest} request @returns {Promise<any>} */
const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Reads every store in one transaction, so that they agree. @param {IDBDatabase} database */
function readStores(database) {
  const names = [...database.objectStoreNames];
  if (!names.length) return [];
  const transaction = database.transaction(names);
  return Promise.all(
    names.map(async (name) => {
      const store = transaction.objectStore(name);
      const indexes = [...store.indexNames].map((each) => {
        const { keyPath, unique, multiEntry } = store.index(each);
        return { name: each, keyPath, unique, multiEntry };
      });
      const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
      return { name, keyPath: store.keyPath, autoIncrement: store.autoIncrement, indexes, keys, values };
    }),
  );
}

/** @param {Set<string>} lost gets the kinds of value whose records were left out */
export async function readDatabases(lost) {
  const all = [];
  for (const { name = "" } of await indexedDB.databases()) {
    const opening = indexedDB.open(name);
    // It was deleted meanwhile, and must not be made again.
    opening.onupgradeneeded = () => opening.transaction?.abort();
    const database = await done(opening);
    const read = await readStores(database);
    database.close();
    const stores = [];
    for (const { keys, values, ...store } of read) {
      const records = [];
      for (const [at, key] of keys.entries()) {
        try {
          records.push(await encode([key, values[at]]));
        } catch (problem) {
          if (!(problem instanceof Unkeepable)) throw problem;
          lost.add(problem.message);
        }
      }
      stores.push({ ...store, records });
    }
    all.push({ name, version: database.version, stores });
  }
  return all;
}

/** @param {Awaited<ReturnType<typeof readDatabases>>} databases */
export async function writeDatabases(databases) {
  for (const { name, version, stores } of databases) {
    const records = await Promise.all(
      stores.map((store) => Promise.all(store.records.map((each) => decode(each)))),
    );
    await done(indexedDB.deleteDatabase(name));
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      for (const [at, saved] of stores.entries()) {
        const store = opening.result.createObjectStore(saved.name, saved);
        for (const index of saved.indexes) store.createIndex(index.name, index.keyPath, index);
        for (const [key, value] of records[at]) store.put(value, saved.keyPath === null ? key : undefined);
      }
    };
    (await done(opening)).close();
  }
}
