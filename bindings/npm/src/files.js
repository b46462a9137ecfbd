// The second WebAssembly module, which reads and writes files. It is loaded on first use, and takes
// and gives only bytes: it has no world, and no block table.

import * as glue from "../wasm/files.js";
import { takeBytes } from "./bytes.js";
import * as check from "./check.js";
import * as calls from "./generated/calls.js";
import { explained } from "./memory.js";
import { instance, instantiate } from "./wasm.js";

/** @import { GlbOptions, ImportOptions } from "./types/index.js" */

/** @type {Promise<unknown> | undefined} */
let loading;

/** @type {(work: (files: typeof glue) => Uint8Array) => Promise<Uint8Array>} */
async function inFilesModule(work) {
  const source = instance().filesWasm ?? new URL("../wasm/files_bg.wasm", import.meta.url);
  loading ??= instantiate(glue.initSync, source).catch((error) => {
    loading = undefined;
    throw error;
  });
  await loading;
  try {
    return work(glue);
  } catch (error) {
    throw explained(error);
  }
}

/** @type {(world: object, bytes: Uint8Array | ArrayBuffer, options?: ImportOptions) => Promise<any>} */
export async function importFile(world, bytes, options) {
  const file = check.bytes("bytes", bytes);
  const request = calls.importRequest(options);
  return calls.worldImportDecoded(world, await inFilesModule((files) => files.decode(request, file)));
}

/** @type {(world: object, options?: GlbOptions) => Promise<Uint8Array>} */
export async function exportGlb(world, options) {
  const model = takeBytes(calls.worldGlbModel(world, options));
  return inFilesModule((files) => files.write_glb(model));
}
