import * as check from "./check.js";
import { VoxrtError } from "./error.js";

/** @import { Commit, Storage } from "./types/index.js" */

/**
 * @typedef {object} Connection
 * @property {IDBDatabase} database
 * @property {() => void} [unlock] Absent where the browser has no locks, as `writer` then is.
 * @property {{ value?: Uint8Array }} [writer]
 */

const STORE = "records";
/**
 * The key that a world reads before each commit. A page that is closing would never hear the
 * database's answer, so while no other tab can write, this one's value is kept at hand.
 */
const WRITER = "writer";
/** How long to wait for a page that is being closed or reloaded to let go, in milliseconds. */
const PATIENCE = 2000;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {(database: IDBDatabase, key: string) => Promise<{ value: Uint8Array } | undefined>} */
const read = (database, key) => finished(database.transaction(STORE).objectStore(STORE).get(key));

/**
 * Takes the lock on a database, and gives the function that lets it go. Browsers have locks only
 * over HTTPS and on localhost; elsewhere, the second world to commit is refused then.
 * @param {string} name
 * @returns {Promise<(() => void) | undefined>}
 */
function lock(name) {
  const locks = globalThis.navigator?.locks;
  if (!locks) return Promise.resolve(undefined);
  return new Promise((resolve, reject) => {
    const hold = () => new Promise((release) => resolve(() => release(undefined)));
    locks
      .request(`voxrt ${name}`, { signal: AbortSignal.timeout(PATIENCE) }, hold)
      .catch((cause) => {
        const taken = new VoxrtError("refused", `the world \`${name}\` is open in another tab`);
        reject(cause?.name === "TimeoutError" ? taken : cause);
      });
  });
}

/**
 * A world's records in the browser, in one IndexedDB database. While a world is open on it, it is
 * refused to every other tab.
 * @implements {Storage}
 */
export class IndexedDbStorage {
  #name;
  /** @type {Promise<Connection> | undefined} */
  #connection;

  /** @param {string} name The database's. Each world needs its own. */
  constructor(name) {
    this.#name = check.text("name", name);
  }

  /**
   * @param {string} key
   * @returns {Promise<Uint8Array | undefined>}
   */
  async get(key) {
    const connection = await this.#connected();
    if (key === WRITER && connection.writer) return connection.writer.value?.slice();
    return (await read(connection.database, key))?.value;
  }

  /**
   * @param {string} [prefix]
   * @returns {Promise<string[]>}
   */
  async list(prefix = "") {
    const { database } = await this.#connected();
    // No key has the last code unit there is, so this range is all with the prefix.
    const range = IDBKeyRange.bound(prefix, `${prefix}\uffff\uffff`);
    const keys = await finished(database.transaction(STORE).objectStore(STORE).getAllKeys(range));
    return keys.map(String);
  }

  /**
   * @param {Partial<Commit>} commit
   * @returns {Promise<void>}
   */
  async commit({ puts = [], deletes = [] }) {
    const connection = await this.#connected();
    const transaction = connection.database.transaction(STORE, "readwrite", {
      durability: "strict",
    });
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => {
        const written = puts.find(({ key }) => key === WRITER);
        if (connection.writer && (written || deletes.includes(WRITER))) {
          connection.writer = { value: written?.value.slice() };
        }
        resolve();
      };
      transaction.onabort = () => reject(transaction.error ?? new Error("the commit was aborted"));
      try {
        const store = transaction.objectStore(STORE);
        for (const { key, value } of puts) store.put({ key, value });
        for (const key of deletes) store.delete(key);
        // A page that is closing may never return to its event loop, where this would happen.
        transaction.commit();
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    });
  }

  /**
   * Lets other tabs have the database. Any further call takes it again.
   * @returns {Promise<void>}
   */
  async close() {
    const closing = this.#connection;
    this.#connection = undefined;
    const connection = await closing?.catch(() => undefined);
    connection?.database.close();
    connection?.unlock?.();
  }

  async #connected() {
    this.#connection ??= this.#connect();
    try {
      return await this.#connection;
    } catch (error) {
      this.#connection = undefined;
      throw error;
    }
  }

  async #connect() {
    const unlock = await lock(this.#name);
    try {
      const opening = indexedDB.open(this.#name);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "key" });
      const database = await finished(opening);
      const writer = unlock && { value: (await read(database, WRITER))?.value };
      return { database, unlock, writer };
    } catch (error) {
      unlock?.();
      throw error;
    }
  }
}
