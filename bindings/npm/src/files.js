// The second WebAssembly module, which reads and writes files. It is loaded on first use, and takes
// and gives only bytes: it has no world, and no block table.

import * as glue from "../wasm/files.js";
import { takeBytes } from "./bytes.js";
import * as check from "./check.js";
import { VoxrtError } from "./error.js";
import * as calls from "./generated/calls.js";
import { explained } from "./memory.js";
import { instance, onFirstUse } from "./wasm.js";

/** @import { FileKind, GlbOptions, ImportReport, ImportOptions } from "./types/index.js" */

const loadModule = onFirstUse(
  glue.initSync,
  () => instance().filesWasm ?? new URL("../wasm/files_bg.wasm", import.meta.url),
);

/** @type {(work: (files: typeof glue) => Uint8Array) => Promise<Uint8Array>} */
async function inFilesModule(work) {
  await loadModule();
  try {
    return work(glue);
  } catch (error) {
    throw typeof error === "string" ? new VoxrtError("memory_limit", error) : explained(error);
  }
}

/**
 * The kind of a file, by its contents: a `.mca` region of a Java world, a `.vox` or a `.schem`.
 * @param {Uint8Array | ArrayBuffer} bytes
 * @returns {Promise<FileKind>}
 */
export async function fileKind(bytes) {
  const file = check.bytes("bytes", bytes);
  return calls.detectedKind(await inFilesModule((files) => files.detect_kind(file)));
}

/** @type {(world: object, bytes: Uint8Array | ArrayBuffer, options?: ImportOptions) => Promise<ImportReport>} */
export async function importFile(world, bytes, options) {
  const file = check.bytes("bytes", bytes);
  const request = takeBytes(calls.importRequest(options));
  const decoded = await inFilesModule((files) => files.decode_file(request, file));
  return calls.worldImportDecoded(world, decoded);
}

/** @type {(world: object, options?: GlbOptions) => Promise<Uint8Array>} */
export async function exportGlb(world, options) {
  const parts = calls.worldGlbParts(world, options);
  const outline = takeBytes(parts.outline);
  const vertices = takeBytes(parts.vertices);
  const indices = takeBytes(parts.indices);
  const head = await inFilesModule((files) => files.glb_head(outline));

  const file = new Uint8Array(head.length + vertices.length + indices.length);
  file.set(head);
  file.set(vertices, head.length);
  file.set(indices, head.length + vertices.length);
  return file;
}
