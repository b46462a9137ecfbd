// Tells what a host has given as a file or a folder.

import * as check from "../check.js";
import { nodeFiles } from "../wasm.js";
import { DiskFiles } from "./disk.js";
import { FetchedFiles } from "./fetched.js";
import { nodeOfEntry, nodeOfHandle, TreeNode, treeOfFiles } from "./tree.js";

/** @import { FileSource } from "../types/index.js" */
/** @import { HostFiles } from "./host.js" */
/** @import { Children } from "./tree.js" */

/**
 * A file or a folder in a tree.
 * @typedef {{ files: HostFiles, path: string }} Place
 */

/** @param {unknown} source */
export const isBytes = (source) =>
  ArrayBuffer.isView(source) ||
  source instanceof ArrayBuffer ||
  (Array.isArray(source) && typeof source[0] === "number");

/** @type {(source: FileSource) => Place} */
export function placeOf(/** @type {any} */ source) {
  if (typeof source === "string" || source instanceof URL) return placeOnDisk(source);
  if (isBytes(source) || source instanceof Blob) {
    const name = /** @type {File} */ (source).name;
    if (name) return placeAmong(treeOfFiles([[name, blobOf(source)]]));
    return { files: new FetchedFiles(TreeNode.of(blobOf(source))), path: "" };
  }
  if (source instanceof Map) {
    return placeAmong(treeOfFiles(Array.from(source, ([path, file]) => [path, blobOf(file)])));
  }
  if (source?.getFile || source?.getFileHandle) {
    // An entry of a folder has `getFile` too.
    const node = source.kind ? nodeOfHandle(source) : nodeOfEntry(source);
    return placeAmong(new Map([[source.name || "world", node]]));
  }
  if (source?.isFile) return placeAmong(new Map([[source.name, nodeOfEntry(source)]]));
  if (source?.[0] instanceof Blob) return placeAmong(treeOfFiles(pathsOf(source)));
  return check.refuse(
    "the source",
    "bytes, a file, a folder or its files, or in Node a path",
    source,
  );
}

/**
 * Each file of a list, after its path.
 * @type {(files: ArrayLike<any>) => Generator<[string, Blob]>}
 */
function* pathsOf(files) {
  for (let index = 0; index < files.length; index++) {
    const file = files[index];
    if (!(file instanceof Blob && "name" in file)) check.refuse("each file", "a File", file);
    yield [/** @type {File} */ (file).webkitRelativePath || String(file.name), file];
  }
}

/** @type {(file: any) => Blob} */
const blobOf = (file) =>
  file instanceof Blob ? file : new Blob([/** @type {any} */ (check.bytes("a file", file))]);

/**
 * The only one of some files and folders, or else a folder of them all.
 * @type {(top: Children) => Place}
 */
function placeAmong(top) {
  const [only] = top.keys();
  return { files: new FetchedFiles(TreeNode.of(top)), path: top.size === 1 ? only : "" };
}

/** @type {(address: string | URL) => Place} */
function placeOnDisk(address) {
  const disk = nodeFiles(address);
  if (!disk) check.refuse("the source", "a file that you have fetched", String(address));
  const paths = process.getBuiltinModule("node:path");
  const urls = process.getBuiltinModule("node:url");
  // A world is told by the folders around its regions, which a relative path may not name.
  const path = paths.resolve(disk.path instanceof URL ? urls.fileURLToPath(disk.path) : disk.path);
  return { files: new DiskFiles(disk.fs), path: path.replaceAll(paths.sep, "/") };
}
