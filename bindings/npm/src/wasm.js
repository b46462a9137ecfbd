// Loads the WebAssembly, and keeps what belongs to it out of the public objects.

import * as glue from "../wasm/voxrt.js";
import { options as checkOptions } from "./check.js";
import { VoxrtError } from "./error.js";

/** @import { InitOptions, WasmSource } from "./types/index.js" */

/** @type {Promise<void> | undefined} */
let loading;
/** @type {{ module: WebAssembly.Module, memory: WebAssembly.Memory, filesWasm?: WasmSource } | undefined} */
let loaded;

/**
 * Loads the WebAssembly. Await it before any other call; to repeat it is harmless.
 * @param {InitOptions} [options]
 * @returns {Promise<void>}
 */
export async function init(options) {
  const { wasm, filesWasm } = checkOptions(options, ["wasm", "filesWasm"]);
  loading ??= load(wasm, filesWasm).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/**
 * @param {WasmSource | undefined} source
 * @param {WasmSource | undefined} filesWasm
 */
async function load(source, filesWasm) {
  const url = () => new URL("../wasm/voxrt_bg.wasm", import.meta.url);
  loaded = { ...(await instantiate(glue.initSync, source ?? url())), filesWasm };
}

/**
 * @param {(options: { module: WebAssembly.Module }) => { memory: WebAssembly.Memory }} start
 * @param {WasmSource} source
 */
export async function instantiate(start, source) {
  try {
    const module =
      source instanceof WebAssembly.Module ? source : await WebAssembly.compile(await read(source));
    return { module, memory: start({ module }).memory };
  } catch (cause) {
    const message = `cannot load voxrt's WebAssembly: ${/** @type {Error} */ (cause).message}`;
    throw new VoxrtError("io", message, { cause });
  }
}

/**
 * @param {string | URL | ArrayBuffer | ArrayBufferView} source
 * @returns {Promise<any>}
 */
async function read(source) {
  if (typeof source !== "string" && !(source instanceof URL)) return source;
  // Asking for Node's modules in this way keeps bundlers from looking for them.
  const fs = globalThis.process?.getBuiltinModule?.("node:fs");
  if (fs && !/^(https?|data|blob):/.test(String(source))) {
    return fs.readFileSync(String(source).startsWith("file:") ? new URL(source) : source);
  }
  const response = await fetch(source);
  if (!response.ok) throw new Error(`${source} answered ${response.status}`);
  return response.arrayBuffer();
}

export function instance() {
  if (!loaded) throw new VoxrtError("not_initialised", "await init() before using voxrt");
  return loaded;
}

/** The module's exports. */
export function wasm() {
  instance();
  return glue;
}

/** The size of this thread's WebAssembly memory, which holds all of its worlds and never shrinks. */
export function memoryBytes() {
  return instance().memory.buffer.byteLength;
}

/**
 * Called by the module, with a view of its memory that the next allocation may empty.
 * @param {Uint8Array} bytes
 */
export function copyOut(bytes) {
  return bytes.slice().buffer;
}

/**
 * The hooks of the call that is running, and the first error that one of them threw.
 * @type {{ answer: (question: any, extra: any) => unknown, errors: unknown[] } | undefined}
 */
let hooks;

/** The module is in the middle of a call while a hook runs, and a second one would corrupt it. */
function checkIdle() {
  if (hooks) throw new VoxrtError("busy", "a hook cannot call voxrt");
}

/**
 * Makes a call that may ask hooks. What one of them throws is thrown once the call is over.
 * @template T
 * @param {(question: any, extra: any) => unknown} answer
 * @param {() => T} call
 */
export function withHooks(answer, call) {
  /** @type {unknown[]} */
  const errors = [];
  hooks = { answer, errors };
  try {
    const result = call();
    if (errors.length) throw errors[0];
    return result;
  } finally {
    hooks = undefined;
  }
}

/**
 * Called by the module. A hook that throws gives no answer.
 * @param {unknown} question
 * @param {unknown} extra
 */
export function askHook(question, extra) {
  try {
    return hooks?.answer(question, extra);
  } catch (error) {
    hooks?.errors.push(error);
  }
}

/**
 * Ties each public object of one class to what stands behind it.
 * @template {object} Raw
 */
export class Handles {
  /** @type {WeakMap<object, Raw | null>} */
  #raws = new WeakMap();
  #what;

  /** @param {string} what */
  constructor(what) {
    this.#what = what;
  }

  /**
   * @param {object} owner
   * @param {Raw} raw
   */
  set(owner, raw) {
    this.#raws.set(owner, raw);
  }

  /** @param {object} owner */
  has(owner) {
    return !!this.#raws.get(owner);
  }

  /** @param {object} owner */
  get(owner) {
    checkIdle();
    const raw = this.#raws.get(owner);
    if (raw) return raw;
    if (raw === null) throw new VoxrtError("stale_id", `this ${this.#what} has been freed`);
    throw new VoxrtError("invalid_argument", `expected a ${this.#what} that voxrt made`);
  }

  /**
   * Cuts the tie, and gives what stood behind the object unless that was done before.
   * @param {object} owner
   */
  take(owner) {
    checkIdle();
    const raw = this.#raws.get(owner);
    if (raw) this.#raws.set(owner, null);
    return raw ?? undefined;
  }
}

/**
 * Uses an object of the module's, and frees it.
 * @template {{ free(): void }} Raw
 * @template T
 * @param {Raw} raw
 * @param {(raw: Raw) => T} use
 */
export function borrowing(raw, use) {
  try {
    return use(raw);
  } finally {
    raw.free();
  }
}

/** Something that holds WebAssembly memory until it is freed, or collected as garbage. */
export class Resource {
  /** Gives its memory back. To free it twice is harmless, and any other use is then an error. */
  free() {}

  /** Frees it at the end of a `using` block. */
  [Symbol.dispose]() {
    this.free();
  }
}
