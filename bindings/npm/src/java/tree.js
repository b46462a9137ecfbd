// The files and folders that a browser gives, as one kind of tree. A folder is listed, and a file is
// opened, only when that is needed.

import * as check from "../check.js";

/** @typedef {Map<string, TreeNode>} Children */

/** A file or a folder. */
export class TreeNode {
  /**
   * What it holds, once that has been loaded.
   * @type {Blob | Children | undefined}
   */
  contents;
  /** @type {Promise<void> | undefined} */
  #loading;
  #load;

  /**
   * @param {boolean} isFolder
   * @param {() => Promise<Blob | Children>} load
   */
  constructor(isFolder, load) {
    this.isFolder = isFolder;
    this.#load = load;
  }

  /** @param {Blob | Children} contents */
  static of(contents) {
    const node = new TreeNode(contents instanceof Map, async () => contents);
    node.contents = contents;
    return node;
  }

  /** Loads what it holds, or if that was loaded before, loads it anew. */
  load() {
    this.#loading ??= this.#load()
      .then((contents) => {
        this.contents = contents;
      })
      .finally(() => {
        this.#loading = undefined;
      });
    return this.#loading;
  }
}

/** @type {(path: string) => string[]} */
export const partsOf = (path) => path.split("/").filter((part) => part && part !== ".");

/**
 * The tree of some files, by their paths.
 * @param {Iterable<[string, Blob]>} files
 */
export function treeOfFiles(files) {
  /** @type {Children} */
  const top = new Map();
  for (const [path, blob] of files) {
    const parts = partsOf(check.text("a path", path));
    const name = parts.pop() ?? check.refuse("a path", "that of a file", path);
    let folder = top;
    for (const part of parts) {
      if (!folder.get(part)?.isFolder) folder.set(part, TreeNode.of(new Map()));
      folder = /** @type {Children} */ (folder.get(part)?.contents);
    }
    folder.set(name, TreeNode.of(blob));
  }
  return top;
}

/**
 * @param {any} handle A `FileSystemDirectoryHandle` or a `FileSystemFileHandle`.
 * @returns {TreeNode}
 */
export function nodeOfHandle(handle) {
  if (handle.kind === "file") return new TreeNode(false, () => handle.getFile());
  return new TreeNode(true, async () => {
    const children = new Map();
    for await (const child of handle.values()) children.set(child.name, nodeOfHandle(child));
    return children;
  });
}

/**
 * @param {any} entry A `FileSystemDirectoryEntry` or a `FileSystemFileEntry`.
 * @returns {TreeNode}
 */
export function nodeOfEntry(entry) {
  if (entry.isFile) return new TreeNode(false, () => new Promise((...ends) => entry.file(...ends)));
  return new TreeNode(true, async () => {
    const reader = entry.createReader();
    const children = new Map();
    for (;;) {
      // Each call gives only some of the entries.
      const some = await new Promise((...ends) => reader.readEntries(...ends));
      if (!some.length) return children;
      for (const child of some) children.set(child.name, nodeOfEntry(child));
    }
  });
}
