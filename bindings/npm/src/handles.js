// The objects that stand for a world's bodies and colliders. Each id has one, so they can be compared.

/** Below this many, no one looks for those that have gone. */
const FEW = 64;

/**
 * The handles of one world, by their ids.
 *
 * A body may go with no call on its handle, as when it is unloaded. That handle is then held only
 * weakly: it works again when the body is back, and costs nothing if the host has let go of it.
 * @template {object} T
 */
export class Handles {
  /** @type {Map<number, T | WeakRef<T>>} */
  #byId = new Map();
  #sizeToSweepAt = FEW;
  #make;
  #listPresent;

  /**
   * @param {(id: number) => T} make
   * @param {() => Iterable<number>} listPresent
   */
  constructor(make, listPresent) {
    this.#make = make;
    this.#listPresent = listPresent;
  }

  /** @param {number} id */
  of(id) {
    if (this.#byId.size >= this.#sizeToSweepAt) this.#sweep();
    const kept = this.#byId.get(id);
    const handle = (kept instanceof WeakRef ? kept.deref() : kept) ?? this.#make(id);
    if (handle !== kept) this.#byId.set(id, handle);
    return handle;
  }

  /** @param {number} id */
  forget(id) {
    this.#byId.delete(id);
  }

  #sweep() {
    const present = new Set(this.#listPresent());
    for (const [id, kept] of this.#byId) {
      if (kept instanceof WeakRef) {
        if (!kept.deref()) this.#byId.delete(id);
      } else if (!present.has(id)) {
        this.#byId.set(id, new WeakRef(kept));
      }
    }
    this.#sizeToSweepAt = Math.max(FEW, 2 * this.#byId.size, present.size);
  }
}
