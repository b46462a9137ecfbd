// The objects in the module's memory, and the public objects that stand for them.

import { VoxrtError } from "./error.js";
import * as memory from "./memory.js";

/** @type {Record<string, string>} */
const NOUNS = { vxr_blocks: "block table", vxr_runner: "job runner" };

/** @type {FinalizationRegistry<Owner>} */
const garbage = new FinalizationRegistry((twin) => twin.free());

/** @type {WeakMap<object, Owner>} */
const tied = new WeakMap();

/** One object in the module's memory. */
export class Owner {
  /**
   * @param {string} kind Its type's name in C.
   * @param {number} address It becomes 0 when the object is freed.
   */
  constructor(kind, address) {
    this.kind = kind;
    this.address = address;
  }

  /** Has it freed when nothing refers to it any more. */
  collectable() {
    garbage.register(this, new Owner(this.kind, this.address), this);
    return this;
  }

  /** To free it twice is harmless. */
  free() {
    memory.checkReady();
    const { address } = this;
    this.address = 0;
    garbage.unregister(this);
    memory.exports[`${this.kind}_free`](address);
  }
}

/**
 * Lets a public object be given to the calls in place of its owner.
 * @template {object} T
 * @param {T} object
 * @param {Owner} owner
 */
export function tie(object, owner) {
  garbage.unregister(owner);
  tied.set(object, owner.collectable());
  return object;
}

/**
 * Makes a public object count as freed, and gives its owner unless that was done before.
 * @param {object} object
 */
export function untie(object) {
  memory.checkReady();
  const owner = tied.get(object);
  if (!owner?.address) return undefined;
  tied.set(object, new Owner(owner.kind, 0));
  return owner;
}

/** @param {object} object */
export const isAlive = (object) => !!tied.get(object)?.address;

/**
 * @param {object} object An owner, or a public object that is tied to one.
 * @param {string} kind
 */
export function addressOf(object, kind) {
  const owner = object instanceof Owner ? object : tied.get(object);
  if (owner?.kind === kind && owner.address) return owner.address;
  const noun = NOUNS[kind] ?? kind.slice("vxr_".length);
  if (owner?.kind === kind) throw new VoxrtError("stale_id", `this ${noun} has been freed`);
  throw new VoxrtError("invalid_argument", `expected a ${noun} that voxrt made`);
}

/**
 * Throws unless the module is ready and the world has not been freed.
 * @param {object} world
 */
export function checkWorldIsAlive(world) {
  memory.checkReady();
  addressOf(world, "vxr_world");
}

/**
 * Uses an owner, and frees it.
 * @template T
 * @param {Owner} owner
 * @param {(owner: Owner) => T} use
 */
export function borrowing(owner, use) {
  try {
    return use(owner);
  } finally {
    owner.free();
  }
}

/**
 * Makes a call on an object that is alive, and says whether the id in the call was too.
 * @type {(object: object, call: () => void) => boolean}
 */
export function wasCurrent(object, call) {
  try {
    call();
    return true;
  } catch (error) {
    const isStale = error instanceof VoxrtError && error.code === "stale_id";
    if (isStale && (object instanceof Owner ? object.address : isAlive(object))) return false;
    throw error;
  }
}

/** Something that holds WebAssembly memory until it is freed, or collected as garbage. */
export class Resource {
  /** Gives its memory back. To free it twice is harmless, and any other use is then an error. */
  free() {
    if (isAlive(this)) untie(this)?.free();
  }

  /** Frees it at the end of a `using` block. */
  [Symbol.dispose]() {
    this.free();
  }
}
