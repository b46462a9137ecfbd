// The second WebAssembly module, which reads and writes files. It is loaded on first use, and takes
// and gives only bytes: it never has one of the host's worlds.

import * as glue from "../wasm/files.js";
import { takeBytes } from "./bytes.js";
import * as check from "./check.js";
import { VoxrtError } from "./error.js";
import * as calls from "./generated/calls.js";
import { explained } from "./memory.js";
import { pngOf } from "./resources.js";
import { instance, onFirstUse } from "./wasm.js";

/** @import { Resources } from "./resources.js" */
/** @import { FileKind, GlbOptions } from "./types/index.js" */

const WORDS_PER_TILE = 4;

export const loadFilesModule = onFirstUse(
  glue.initSync,
  // wasm.js explains the detour through "voxrt/".
  () => instance().filesWasm ?? new URL("voxrt/../../wasm/files_bg.wasm", import.meta.url),
);

/** @type {<T>(work: (files: typeof glue) => T) => Promise<T>} */
export async function inFilesModule(work) {
  await loadFilesModule();
  try {
    return work(glue);
  } catch (error) {
    throw filesError(error);
  }
}

/**
 * What the module has thrown, as the package's own kind of error.
 * @param {unknown} error
 */
export function filesError(error) {
  if (Array.isArray(error)) return new VoxrtError(error[0], error[1]);
  return typeof error === "string" ? new VoxrtError("memory_limit", error) : explained(error);
}

/**
 * The kind of a file, by its contents: a region or a zip of a Java world, a `.vox` or a schematic.
 * @param {Uint8Array | ArrayBuffer} bytes
 * @returns {Promise<FileKind>}
 */
export async function fileKind(bytes) {
  const file = check.bytes("bytes", bytes);
  return calls.detectedKind(await inFilesModule((files) => files.detect_kind(file)));
}

/** @type {(world: { resources: Resources | null }, options?: GlbOptions) => Promise<Uint8Array>} */
export async function exportGlb(world, options) {
  const parts = calls.worldGlbParts(world, options);
  const outline = takeBytes(parts.outline);
  const quads = takeBytes(parts.quads);
  // The images are taken before any waiting, during which the world may get other resources.
  const images = imagesOf(world.resources, new Uint32Array(takeBytes(parts.tiles).buffer));
  return inFilesModule((files) => {
    const writer = new files.GlbWriter(outline);
    try {
      const file = writeGlb(writer, images, quads);
      writer.free();
      return file;
    } catch (error) {
      // A writer in which the module has run out of memory cannot be freed.
      if (typeof error === "string") writer.free();
      throw error;
    }
  });
}

/**
 * The PNG file of each tile.
 * @type {(resources: Resources | null, tiles: Uint32Array) => Uint8Array[]}
 */
function imagesOf(resources, tiles) {
  return Array.from({ length: tiles.length / WORDS_PER_TILE }, (_, index) => {
    const tile = tiles.subarray(index * WORDS_PER_TILE, (index + 1) * WORDS_PER_TILE);
    return (resources && pngOf(resources, tile)) ?? new Uint8Array();
  });
}

/**
 * The module gets one section at a time, since it would keep the memory that all of them take.
 * @type {(writer: glue.GlbWriter, images: Uint8Array[], quads: Uint8Array) => Uint8Array}
 */
function writeGlb(writer, images, quads) {
  for (const png of images) writer.add_image(png);
  // Vertices take less room than their quads, and so can take their place.
  let written = 0;
  for (let read = 0; read < quads.length; ) {
    const end = read + writer.next_section_bytes();
    const vertices = writer.add_section(quads.subarray(read, end));
    quads.set(vertices, written);
    written += vertices.length;
    read = end;
  }
  const head = writer.head();
  const tail = writer.tail();

  const file = new Uint8Array(head.length + written + tail.length);
  file.set(head);
  file.set(quads.subarray(0, written), head.length);
  file.set(tail, head.length + written);
  return file;
}
