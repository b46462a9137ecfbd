// Keeps the player's resource packs in the browser, as one record of IndexedDB.

/** @import { OwnPack } from "./stack.js" */

const [DATABASE, STORE, KEY] = ["voxrt-resource-packs", "packs", "stack"];

/**
 * Gives a request's result once its transaction has been committed.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} ask
 */
async function transact(mode, ask) {
  /** @type {IDBDatabase} */
  const database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  try {
    return await new Promise((resolve, reject) => {
      const transaction = database.transaction(STORE, mode);
      const request = ask(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      // A full disk fails the transaction, and not the request.
      transaction.onabort = () => reject(transaction.error ?? new Error("the write was aborted"));
    });
  } finally {
    database.close();
  }
}

/**
 * A browser that forbids storage has none.
 * @returns {Promise<OwnPack[]>}
 */
export const rememberedPacks = async () =>
  (await transact("readonly", (store) => store.get(KEY)).catch(() => {})) ?? [];

/** @param {OwnPack[]} packs */
export const rememberPacks = (packs) => transact("readwrite", (store) => store.put(packs, KEY));
