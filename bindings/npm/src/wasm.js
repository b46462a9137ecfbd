// Loads the WebAssembly.

import * as glue from "../wasm/voxrt.js";
import { options as checkOptions } from "./check.js";
import { VoxrtError } from "./error.js";
import * as memory from "./memory.js";

/** @import { InitOptions, WasmSource } from "./types/index.js" */

/** @type {Promise<void> | undefined} */
let loading;
/** @type {{ module: WebAssembly.Module, filesWasm?: WasmSource, resourcesWasm?: WasmSource } | undefined} */
let loaded;

/**
 * Loads the WebAssembly. Await it before any other call; to repeat it is harmless.
 * @param {InitOptions} [options]
 * @returns {Promise<void>}
 */
export async function init(options) {
  const { wasm, ...others } = checkOptions(options, ["wasm", "filesWasm", "resourcesWasm"]);
  loading ??= load(wasm, others).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/**
 * @param {WasmSource | undefined} source
 * @param {Omit<InitOptions, "wasm">} others Where the modules are that are loaded on first use.
 */
async function load(source, others) {
  // The detour through "voxrt/" makes this two addresses in one. As a relative URL it cancels out.
  // The development server of Vite 6 and 7 moves this code to another folder, where that URL leads
  // nowhere; it then takes it for a path in the package, and package.json exports it under that name.
  const url = () => new URL("voxrt/../../wasm/voxrt_bg.wasm", import.meta.url);
  const { module, exports } = await instantiate(glue.initSync, source ?? url());
  memory.attach(exports);
  loaded = { module, ...others };
}

/**
 * @param {(options: { module: WebAssembly.Module }) => object} start
 * @param {WasmSource} source
 */
async function instantiate(start, source) {
  try {
    const module =
      source instanceof WebAssembly.Module ? source : await WebAssembly.compile(await read(source));
    return { module, exports: start({ module }) };
  } catch (cause) {
    const message = `cannot load voxrt's WebAssembly: ${/** @type {Error} */ (cause).message}`;
    throw new VoxrtError("io", message, { cause });
  }
}

/**
 * Gives a function that loads a module when it is first called, and again after a failure.
 * @param {(options: { module: WebAssembly.Module }) => object} start
 * @param {() => WasmSource} source
 */
export function onFirstUse(start, source) {
  /** @type {Promise<unknown> | undefined} */
  let started;
  return () => {
    started ??= instantiate(start, source()).catch((error) => {
      started = undefined;
      throw error;
    });
    return started;
  };
}

/**
 * Node's module for files and a path for it, if this is Node and the address is on disk.
 * The module has no type here, since users need not have Node's declarations.
 * @param {string | URL} address
 * @returns {{ fs: any, path: string | URL } | undefined}
 */
export function nodeFiles(address) {
  // Asking for Node's modules in this way keeps bundlers from looking for them.
  const fs = globalThis.process?.getBuiltinModule?.("node:fs");
  if (!fs || /^(https?|data|blob):/.test(String(address))) return undefined;
  return { fs, path: String(address).startsWith("file:") ? new URL(address) : address };
}

/**
 * @param {string | URL | ArrayBuffer | ArrayBufferView} source
 * @returns {Promise<any>}
 */
export async function read(source) {
  if (typeof source !== "string" && !(source instanceof URL)) return source;
  const disk = nodeFiles(source);
  if (disk) return disk.fs.readFileSync(disk.path);
  const response = await fetch(source);
  if (!response.ok) throw new Error(`${source} answered ${response.status}`);
  return response.arrayBuffer();
}

export function instance() {
  memory.checkReady();
  return /** @type {NonNullable<typeof loaded>} */ (loaded);
}

/** The size of this thread's WebAssembly memory, which holds all of its worlds and never shrinks. */
export function memoryBytes() {
  memory.checkReady();
  return /** @type {number} */ (memory.exports.memory.buffer.byteLength);
}
