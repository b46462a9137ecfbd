// The second WebAssembly module, which reads and writes files. It is loaded on first use.

import * as glue from "../wasm/files.js";
import * as check from "./check.js";
import { instance, instantiate } from "./wasm.js";

/** @type {Promise<unknown> | undefined} */
let loading;

export async function filesModule() {
  const source = instance().filesWasm ?? new URL("../wasm/files_bg.wasm", import.meta.url);
  loading ??= instantiate(glue.initSync, source).catch((error) => {
    loading = undefined;
    throw error;
  });
  await loading;
  return glue;
}

/**
 * The kind of a file, by its contents: a `.mca` region of a Java world, a `.vox` or a `.schem`.
 * @param {Uint8Array | ArrayBuffer} bytes
 * @returns {Promise<"java" | "vox" | "schem">}
 */
export async function fileKind(bytes) {
  return /** @type {any} */ ((await filesModule()).file_kind(check.bytes("bytes", bytes)));
}
