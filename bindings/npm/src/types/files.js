/** @import { Bounds, SkippedChunk, Vec3 } from "../generated/types.js" */

/**
 * A file or a folder, which is read only as far as it is needed:
 *
 * - a file, or its bytes;
 * - the files of a folder, as `<input webkitdirectory>` gives them, or by their paths;
 * - a handle, as from `showDirectoryPicker`, or the entry of something that was dropped;
 * - in Node, a path.
 * @typedef {Blob | Uint8Array | ArrayBuffer
 *   | ArrayLike<Blob & { name: string }> | Map<string, Blob | Uint8Array | ArrayBuffer>
 *   | { kind: "file" | "directory", name: string } | { isDirectory: boolean, name: string }
 *   | string | URL} FileSource
 */

/**
 * The new bytes of a file of a Java world.
 * @typedef {object} ChangedFile
 * @property {string} path In Node it is absolute. Otherwise it starts with the name of the folder
 *   that was opened. Within a zip, it goes on from the zip's own.
 * @property {Uint8Array<ArrayBuffer>} bytes
 */

/**
 * @typedef {object} WrittenEdits
 * @property {number} blocks The cells whose block has changed.
 * @property {number} chunks Those that were written, also where only the light has changed.
 * @property {string[]} lost A sentence for each kind of thing that the world could not take.
 * @property {ChangedFile[]} files In the order in which they must be stored.
 */

/**
 * How many regions are done, and how many there are.
 * @typedef {{ done: number, total: number }} Progressed
 */

/**
 * @typedef {object} RelightOptions
 * @property {Bounds} [area] Only the chunks that this box passes through are looked at.
 * @property {number} [list] How many of the cells that differ to list.
 * @property {(file: ChangedFile) => unknown} [onFile] Is given each repaired file, and is waited for.
 * @property {(progress: Progressed) => void} [progress]
 */

/**
 * Our levels of one kind of light, added up, and the cells in which the game has stored another.
 * @typedef {{ sum: number, mismatches: number }} LightTally
 */

/**
 * How a world's stored light compares with ours, before any repair.
 * @typedef {object} LightReport
 * @property {number} chunks The finished chunks that were read.
 * @property {number} litChunks Those of them that the game had lit.
 * @property {number} comparableChunks Those that it had lit along with all eight neighbours. Only
 *   these are compared.
 * @property {number} comparableCells
 * @property {LightTally} sky
 * @property {LightTally} block
 * @property {{ cell: Vec3, kind: "sky" | "block", stored: number, ours: number }[]} mismatches The
 *   first of the cells that differ.
 * @property {number} writtenChunks The chunks whose light was repaired.
 * @property {string[]} left A sentence for each reason for which chunks were not.
 * @property {string[]} unknownBlocks Those that are not built in, sorted.
 * @property {SkippedChunk[]} skipped The chunks and region files that could not be read.
 */

export {};
