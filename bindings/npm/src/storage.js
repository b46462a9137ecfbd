// Storages: the one in memory, and reading from any.

import * as check from "./check.js";
import { VoxrtError } from "./error.js";
import { all } from "./steps.js";

/** @import { Steps } from "./steps.js" */
/** @import { Commit, SaveRecord, Storage } from "./types/index.js" */

/**
 * Records that last as long as the program. It is the storage of a world that is given none.
 * @implements {Storage}
 */
export class MemoryStorage {
  /** @type {Map<string, Uint8Array>} */
  #values = new Map();
  /**
   * Every key, sorted. After a commit it may have them out of order, twice, or deleted.
   * @type {string[]}
   */
  #keys = [];
  #areKeysTidy = true;

  /** @param {readonly SaveRecord[]} [records] What it starts with, as from `World.save`. */
  constructor(records = []) {
    this.#put(records);
  }

  /**
   * @param {string} key
   * @returns {Uint8Array | undefined}
   */
  get(key) {
    return this.#values.get(key)?.slice();
  }

  /** @param {string} [prefix] */
  list(prefix = "") {
    check.text("prefix", prefix);
    if (!this.#areKeysTidy) {
      this.#keys = [...new Set(this.#keys)].filter((key) => this.#values.has(key)).sort();
      this.#areKeysTidy = true;
    }
    const keys = this.#keys;
    let [first, past] = [0, keys.length];
    while (first < past) {
      const middle = (first + past) >>> 1;
      if (keys[middle] < prefix) first = middle + 1;
      else past = middle;
    }
    while (keys[past]?.startsWith(prefix)) past++;
    return keys.slice(first, past);
  }

  /** @param {Partial<Commit>} commit */
  commit(commit) {
    const { puts = [], deletes = [] } = check.options(commit, ["puts", "deletes"], "the commit");
    const keys = check.list("deletes", deletes);
    this.#put(puts);
    for (const key of keys) if (this.#values.delete(key)) this.#areKeysTidy = false;
  }

  /** @param {readonly SaveRecord[]} records */
  #put(records) {
    for (const { key, value } of checkRecords(records)) {
      if (!this.#values.has(key)) {
        this.#keys.push(key);
        this.#areKeysTidy = false;
      }
      this.#values.set(key, new Uint8Array(value));
    }
  }
}

/** @type {(records: readonly SaveRecord[]) => SaveRecord[]} */
function checkRecords(records) {
  return check.list("records", records).map((record) => ({
    key: check.text("a record's key", record?.key),
    value: check.bytes("a record's value", record.value),
  }));
}

/** @param {Storage} storage */
export function checkStorage(storage) {
  const calls = /** @type {const} */ (["get", "list", "commit"]);
  if (calls.every((name) => typeof storage?.[name] === "function")) return storage;
  return check.refuse("storage", "an object with get, list and commit", storage);
}

/**
 * The records whose keys start with `prefix` and pass a test.
 * @param {Storage} storage
 * @param {string} prefix
 * @param {(key: string) => boolean} [isNeeded]
 * @returns {Steps<SaveRecord[]>}
 */
export function* readStored(storage, prefix, isNeeded = () => true) {
  const listed = check.list("what `list` gives", yield storage.list(prefix));
  const keys = listed.filter((key) => check.text("a key", key).startsWith(prefix) && isNeeded(key));
  /** @type {(Uint8Array | undefined)[]} */
  const values = yield all(keys.map((key) => storage.get(key)));
  // A commit may have deleted a record since it was listed.
  return keys.flatMap((key, at) => (values[at] ? [{ key, value: values[at] }] : []));
}

/**
 * What a storage or a generator has thrown, as the package's own kind of error.
 * @param {unknown} cause
 */
export function storageError(cause) {
  if (cause instanceof VoxrtError) return cause;
  const message = cause instanceof Error ? cause.message || cause.name : String(cause);
  return new VoxrtError("io", message, { cause });
}
