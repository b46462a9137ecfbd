// The records of a world, in IndexedDB.

/** @import { SaveRecord } from "voxrt" */

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * @param {string} name
 * @param {(words: string) => void} warn
 * @returns {Promise<{ records: SaveRecord[], put(records: SaveRecord[]): void }>}
 */
export async function openStore(name, warn) {
  try {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore("records", { keyPath: "key" });
    const database = await finished(opening);
    /** Those that a full disk refused, to try again with the next. @type {Map<string, SaveRecord>} */
    const unsaved = new Map();
    return {
      records: await finished(database.transaction("records").objectStore("records").getAll()),
      put(records) {
        for (const record of records) unsaved.set(record.key, record);
        const batch = [...unsaved.values()];
        if (!batch.length) return;
        const transaction = database.transaction("records", "readwrite");
        for (const record of batch) transaction.objectStore("records").put(record);
        transaction.onabort = () =>
          warn(`Your edits could not be saved: ${transaction.error?.message}`);
        transaction.oncomplete = () => {
          for (const record of batch)
            if (unsaved.get(record.key) === record) unsaved.delete(record.key);
        };
      },
    };
  } catch (error) {
    warn(`This browser will not keep your edits: ${error}`);
    return { records: [], put() {} };
  }
}
