// A storage for Node on better-sqlite3. It opens the `.voxrt` files of the Rust crate, the C library
// and the reference server, as docs/save-format.md specifies them.

import { existsSync, linkSync, rmSync } from "node:fs";
import Database from "better-sqlite3";
import xxhash from "xxhash-wasm";

/** @import { Commit, Storage } from "voxrt" */

const { h64 } = await xxhash();

/** `vxrt`, which tells these files from other programs' databases. */
const APPLICATION_ID = 0x76787274;
const FORMAT = 2;

/**
 * Makes the file under another name first, so that it has its own only when it is whole.
 * @param {string} path
 */
function create(path) {
  const draftPath = `${path}-draft-${process.pid}`;
  try {
    new Database(draftPath)
      .exec(`BEGIN;
        PRAGMA application_id = ${APPLICATION_ID};
        PRAGMA user_version = ${FORMAT};
        CREATE TABLE records (key TEXT PRIMARY KEY, value BLOB NOT NULL);
        CREATE TABLE tally (keys INTEGER NOT NULL);
        INSERT INTO tally VALUES (0);
        COMMIT;`)
      .close();
    // SQLite would play the log of a deleted save into the new one.
    for (const log of ["-journal", "-wal"]) rmSync(path + log, { force: true });
    linkSync(draftPath, path);
  } finally {
    rmSync(draftPath, { force: true });
  }
}

/**
 * Locks a database, and checks that it is a save from which no record is missing.
 * @param {Database.Database} database
 */
function claim(database) {
  const setting = (/** @type {string} */ name) => database.pragma(name, { simple: true });
  database.pragma("locking_mode = EXCLUSIVE");
  if (setting("application_id") !== APPLICATION_ID) throw new Error("it is not a voxrt save");
  const format = Number(setting("user_version"));
  if (format > FORMAT) throw new Error(`it has format ${format}, which needs a later voxrt`);
  database.pragma("synchronous = FULL");
  database.pragma("journal_mode = DELETE");
  database.exec("BEGIN EXCLUSIVE; COMMIT");
  let sum = 0n;
  for (const key of database.prepare("SELECT key FROM records").pluck().iterate()) {
    sum += h64(String(key));
  }
  if (setting("integrity_check(1)") !== "ok" || BigInt.asIntN(64, sum) !== tally(database)) {
    throw new Error("it is damaged");
  }
}

/**
 * The wrapping sum of the hashes of all keys, as it is stored.
 * @param {Database.Database} database
 */
function tally(database) {
  const query = database.prepare("SELECT keys FROM tally").pluck().safeIntegers();
  return /** @type {bigint} */ (query.get());
}

/** @param {string} path */
function connect(path) {
  if (!existsSync(path)) create(path);
  const database = new Database(path, { timeout: 0 });
  try {
    claim(database);
  } catch (cause) {
    database.close();
    const { code, message } = /** @type {Error & { code?: string }} */ (cause);
    const why = code === "SQLITE_BUSY" ? "another program has it open" : message;
    throw new Error(`cannot use the save ${path}: ${why}`, { cause });
  }
  // No key has the last character there is, so this range is all with the prefix.
  const withPrefix = "key >= @prefix AND key < @prefix || char(0x10FFFF, 0x10FFFF)";
  return {
    database,
    get: database.prepare("SELECT value FROM records WHERE key = ?").pluck(),
    list: database.prepare(`SELECT key FROM records WHERE ${withPrefix}`).pluck(),
    update: database.prepare("UPDATE records SET value = @value WHERE key = @key"),
    insert: database.prepare("INSERT INTO records VALUES (@key, @value)"),
    remove: database.prepare("DELETE FROM records WHERE key = ?"),
  };
}

/**
 * A save that is one file, which is made if there is none. No other program can open it meanwhile.
 *
 * That lock is SQLite's own, which on Unix a process loses if it opens the file in any other way.
 * So make a backup with `world.save(new SqliteStorage(path))`, or from another process.
 * @implements {Storage}
 */
export class SqliteStorage {
  #path;
  /** @type {ReturnType<typeof connect> | undefined} */
  #connection;

  /** @param {string} path */
  constructor(path) {
    this.#path = path;
  }

  get #sql() {
    this.#connection ??= connect(this.#path);
    return this.#connection;
  }

  /** @param {string} key */
  get(key) {
    return /** @type {Uint8Array | undefined} */ (this.#sql.get.get(key));
  }

  /** @param {string} prefix */
  list(prefix) {
    return /** @type {string[]} */ (this.#sql.list.all({ prefix }));
  }

  /** @param {Commit} commit */
  commit({ puts, deletes }) {
    const { database, update, insert, remove } = this.#sql;
    database.transaction(() => {
      let sum = tally(database);
      for (const record of puts) {
        if (update.run(record).changes) continue;
        insert.run(record);
        sum += h64(record.key);
      }
      for (const key of deletes) if (remove.run(key).changes) sum -= h64(key);
      database.prepare("UPDATE tally SET keys = ?").run(BigInt.asIntN(64, sum));
      database.pragma(`user_version = ${FORMAT}`);
    })();
  }

  close() {
    this.#connection?.database.close();
    this.#connection = undefined;
  }
}
