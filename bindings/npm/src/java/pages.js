// Reads blobs in pages, and keeps those that were used last.

export const PAGE_BYTES = 512 << 10;
const KEPT_BYTES = 64 << 20;

/** The indices of the pages that a range of a blob lies in. */
export function* pagesOf(/** @type {Blob} */ blob, start = 0, end = blob.size) {
  const past = Math.ceil(Math.min(end, blob.size) / PAGE_BYTES);
  for (let index = Math.floor(start / PAGE_BYTES); index < past; index++) yield index;
}

export class PageCache {
  /**
   * By their keys, with the one that was used last at the end.
   * @type {Map<string, Uint8Array>}
   */
  #kept = new Map();
  #keptBytes = 0;
  /** @type {Map<string, Promise<Uint8Array>>} */
  #fetching = new Map();
  /** @type {WeakMap<Blob, number>} */
  #numbers = new WeakMap();
  #lastNumber = 0;

  /** @type {(blob: Blob, index: number) => string} */
  keyOf(blob, index) {
    if (!this.#numbers.has(blob)) this.#numbers.set(blob, ++this.#lastNumber);
    return `${this.#numbers.get(blob)}/${index}`;
  }

  /**
   * A page, if it is kept.
   * @param {string} key
   */
  get(key) {
    const page = this.#kept.get(key);
    if (page && this.#kept.delete(key)) this.#kept.set(key, page);
    return page;
  }

  /** @type {(blob: Blob, index: number) => Promise<Uint8Array>} */
  fetch(blob, index) {
    const key = this.keyOf(blob, index);
    let fetching = this.#fetching.get(key);
    if (!fetching) {
      fetching = this.#read(blob, index, key).finally(() => this.#fetching.delete(key));
      this.#fetching.set(key, fetching);
    }
    return fetching;
  }

  /** @type {(blob: Blob, index: number, key: string) => Promise<Uint8Array>} */
  async #read(blob, index, key) {
    const known = this.get(key);
    if (known) return known;
    const part = blob.slice(index * PAGE_BYTES, (index + 1) * PAGE_BYTES);
    const page = new Uint8Array(await part.arrayBuffer());
    if (page.length !== part.size) throw new Error("it has become shorter");
    this.#kept.set(key, page);
    this.#keptBytes += page.length;
    for (const [oldest, { length }] of this.#kept) {
      if (this.#keptBytes <= KEPT_BYTES) break;
      this.#kept.delete(oldest);
      this.#keptBytes -= length;
    }
    return page;
  }
}
