// Files whose reads take time, as in a browser.
//
// The module cannot wait. So a read of what is not at hand *misses*: it fails, all that the call has
// asked for is fetched, and the call is made again. The outcome of a try in which anything missed is
// thrown away, since the module may have taken the failure for a file that is absent.

import { VoxrtError } from "../error.js";
import { ABSENT, MISSED, visiting } from "./host.js";
import { PAGE_BYTES, PageCache, pagesOf } from "./pages.js";
import { partsOf } from "./tree.js";

/** @import { HostFiles, Visit } from "./host.js" */
/** @import { Children, TreeNode } from "./tree.js" */

/** Of a file that is announced, at most so many bytes are fetched before they are asked for. */
const MOST_ANNOUNCED = 32 << 20;
/** A call that has missed pages so often reads ahead, twice as far each time up to a limit. */
const PATIENT_TRIES = 3;
const MOST_PAGES_AHEAD = 64;

/** @implements {HostFiles} */
export class FetchedFiles {
  #root;
  #cache = new PageCache();

  /** @param {TreeNode} root Its path is empty. */
  constructor(root) {
    this.#root = root;
  }

  /** @type {HostFiles["serve"]} */
  *serve(call, { readsLittle = false } = {}) {
    const visit = new FetchedVisit(this.#root, this.#cache, readsLittle);
    for (;;) {
      try {
        const value = visiting(visit, call);
        if (!visit.hasMissed) return value;
        /** @type {any} */ (value)?.free?.();
      } catch (error) {
        // The module throws its failures as arrays.
        if (!visit.hasMissed || !Array.isArray(error)) throw error;
      }
      yield visit.fetch();
    }
  }
}

/** @implements {Visit} */
class FetchedVisit {
  hasMissed = false;
  #root;
  #cache;
  #readsLittle;
  /**
   * The pages that the call needs. It holds them itself, so that it ends even if the cache is smaller.
   * @type {Map<string, Uint8Array>}
   */
  #held = new Map();
  /**
   * What to do before the next try, by the path of a file or folder.
   * @type {Map<string, (() => Promise<unknown>)[]>}
   */
  #wishes = new Map();
  /** @type {{ file: string, end: number } | undefined} */
  #missedRead;
  #missedReads = 0;
  /** The files that have been opened anew after a failure. */
  #renewed = new Set();

  /**
   * @param {TreeNode} root
   * @param {PageCache} cache
   * @param {boolean} readsLittle
   */
  constructor(root, cache, readsLittle) {
    this.#root = root;
    this.#cache = cache;
    this.#readsLittle = readsLittle;
  }

  /** @param {string} folder */
  list(folder) {
    const children = this.#contentsOf(folder);
    if (!(children instanceof Map)) throw "it is not a folder";
    return Array.from(children, ([name, node]) => (node.isFolder ? `${name}/` : name));
  }

  /** @param {string} path */
  isFolder(path) {
    try {
      return this.#nodeAt(path).isFolder;
    } catch {
      return false;
    }
  }

  /** @param {string} file */
  sizeOf(file) {
    return this.#blobOf(file).size;
  }

  /** @type {Visit["read"]} */
  read(file, offset, buffer) {
    const blob = this.#blobOf(file);
    const end = offset + buffer.length;
    if (end > blob.size) throw "it has become shorter";
    const pages = this.#pagesIn(file, blob, offset, end);
    if (pages.includes(undefined)) this.#missedRead ??= { file, end };
    // If anything that was announced is not at hand, to go on would only waste work.
    if (this.#wishes.size) this.#miss();
    let filled = 0;
    for (const page of /** @type {Uint8Array[]} */ (pages)) {
      const start = (offset + filled) % PAGE_BYTES;
      const part = page.subarray(start, start + buffer.length - filled);
      buffer.set(part, filled);
      filled += part.length;
    }
  }

  /** @param {string} file */
  announceFile(file) {
    if (!this.#readsLittle) this.announceRange(file, 0, Infinity);
  }

  /** @type {(file: string, start: number, end: number) => void} */
  announceRange(file, start, end) {
    const { hasMissed } = this;
    try {
      this.#pagesIn(file, this.#blobOf(file), start, Math.min(end, start + MOST_ANNOUNCED));
    } catch {
      // The read that follows will tell.
      this.hasMissed = hasMissed;
    }
  }

  /** Fetches what the last try has asked for. */
  async fetch() {
    const fetching = Array.from(this.#wishes, ([path, wishes]) =>
      Promise.all(wishes.map((wish) => wish())).catch((cause) => this.#renew(path, cause)),
    );
    const missed = this.#missedRead;
    if (missed && ++this.#missedReads >= PATIENT_TRIES) {
      const count = Math.min(2 ** (this.#missedReads - PATIENT_TRIES), MOST_PAGES_AHEAD);
      // What cannot be read ahead may never be needed.
      fetching.push(this.#readAhead(missed.file, missed.end, count).catch(() => {}));
    }
    await Promise.all(fetching);
    this.#wishes.clear();
    this.#missedRead = undefined;
    this.hasMissed = false;
  }

  /** @returns {never} */
  #miss() {
    this.hasMissed = true;
    throw MISSED;
  }

  /** @type {(path: string, wish: () => Promise<unknown>) => void} */
  #wish(path, wish) {
    if (!this.#wishes.get(path)?.push(wish)) this.#wishes.set(path, [wish]);
  }

  /** @type {(path: string) => TreeNode} */
  #nodeAt(path) {
    const parts = partsOf(path);
    const name = parts.pop();
    if (name === undefined) return this.#root;
    const folder = this.#contentsOf(parts.join("/"));
    const node = folder instanceof Map ? folder.get(name) : undefined;
    if (!node) throw ABSENT;
    return node;
  }

  /** @type {(path: string) => Blob | Children} */
  #contentsOf(path) {
    const node = this.#nodeAt(path);
    if (node.contents) return node.contents;
    this.#wish(path, () => node.load());
    return this.#miss();
  }

  /** @type {(file: string) => Blob} */
  #blobOf(file) {
    const blob = this.#contentsOf(file);
    if (blob instanceof Map) throw "it is a folder";
    return blob;
  }

  /**
   * The pages of a range. Those that are not at hand are wished for.
   * @type {(file: string, blob: Blob, start: number, end: number) => (Uint8Array | undefined)[]}
   */
  #pagesIn(file, blob, start, end) {
    return Array.from(pagesOf(blob, start, end), (index) => {
      const key = this.#cache.keyOf(blob, index);
      const page = this.#held.get(key) ?? this.#cache.get(key);
      if (page) this.#held.set(key, page);
      else this.#wish(file, async () => this.#held.set(key, await this.#cache.fetch(blob, index)));
      return page;
    });
  }

  /**
   * Fetches the pages that follow a read: in its file, and then in the files of its kind beside it.
   * So a call that reads a long file, or many small ones, needs few tries.
   * @type {(file: string, end: number, count: number) => Promise<void>}
   */
  async #readAhead(file, end, count) {
    const own = this.#nodeAt(file);
    const folder = this.#nodeAt(partsOf(file).slice(0, -1).join("/")).contents;
    const extension = file.slice(file.lastIndexOf("."));
    const others = Array.from(folder instanceof Map ? folder : [])
      .filter(([name, node]) => name.endsWith(extension) && !node.isFolder && node !== own)
      .map(([, node]) => node);
    /** @type {Promise<unknown>[]} */
    const fetching = [];
    for (const node of [own, ...others]) {
      if (!node.contents) await node.load().catch(() => {});
      if (!(node.contents instanceof Blob)) continue;
      const blob = node.contents;
      for (const index of pagesOf(blob, node === own ? end : 0)) {
        const key = this.#cache.keyOf(blob, index);
        if (this.#held.has(key) || this.#cache.get(key)) continue;
        if (fetching.push(this.#cache.fetch(blob, index).catch(() => {})) === count) break;
      }
      if (fetching.length === count) break;
    }
    await Promise.all(fetching);
  }

  /**
   * A `File` cannot be read once it has changed on the disk, but its handle can give a new one.
   * @type {(path: string, cause: any) => Promise<void>}
   */
  async #renew(path, cause) {
    if (!this.#renewed.has(path)) {
      this.#renewed.add(path);
      return this.#nodeAt(path)
        .load()
        .catch((again) => this.#renew(path, again));
    }
    const why = cause?.name === "NotReadableError" ? "it has changed on the disk" : cause?.message;
    throw new VoxrtError("io", `cannot read ${path || "the file"}: ${why}`, { cause });
  }
}
