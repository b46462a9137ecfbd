// What the second module calls to read a host's files. These are those of the call that is under way.
// A failure is thrown as a string: one of the two below, or what has gone wrong.

/** @import { Steps } from "../steps.js" */

/** What was asked for must be fetched first. */
export const MISSED = "missed";
/** There is no such file or folder. */
export const ABSENT = "absent";

/**
 * A tree of files, as one call sees it. The parts of a path have `/` between them.
 * @typedef {object} Visit
 * @property {(folder: string) => string[]} list The name of a folder ends in a slash.
 * @property {(path: string) => boolean} isFolder
 * @property {(file: string) => number} sizeOf
 * @property {(file: string, offset: number, buffer: Uint8Array) => void} read
 * @property {(file: string) => void} [announceFile] Says that it will soon be read.
 * @property {(file: string, start: number, end: number) => void} [announceRange] Likewise.
 */

/**
 * A tree of files.
 * @typedef {object} HostFiles
 * @property {<T>(call: () => T, options?: { readsLittle?: boolean }) => Steps<T>} serve Makes a call
 *   into the module, as often as it takes. With `readsLittle`, files that it announces are not
 *   fetched whole.
 */

/** @type {Visit} */
let current;

/** @type {<T>(visit: Visit, call: () => T) => T} */
export function visiting(visit, call) {
  current = visit;
  try {
    return call();
  } finally {
    current = /** @type {any} */ (undefined);
  }
}

/** @type {Visit["list"]} */
export const list = (folder) => current.list(folder);

/** @type {Visit["isFolder"]} */
export const isFolder = (path) => current.isFolder(path);

/** @type {Visit["sizeOf"]} */
export const sizeOf = (file) => current.sizeOf(file);

/** @type {Visit["read"]} */
export const read = (file, offset, buffer) => current.read(file, offset, buffer);

/** @type {(file: string) => void} */
export const announceFile = (file) => current.announceFile?.(file);

/** @type {(file: string, start: number, end: number) => void} */
export const announceRange = (file, start, end) => current.announceRange?.(file, start, end);
