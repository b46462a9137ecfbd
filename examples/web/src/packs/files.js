// Reads the resource packs that a player drops or picks: zips, jars and folders.

/** @typedef {{ name: string, bytes: ArrayBuffer } | { name: string, files: Map<string, ArrayBuffer> }} Pack */

/** Of a folder's other files, such as sounds, only the paths are kept. */
const USED_FILE = /\.(json|png|mcmeta)$/i;
/** The game's assets are about 30,000 files. */
const MOST_FILES = 100_000;

// A `File` can no longer be read once it has changed on the disk, so a pack holds copies.

/** @type {(file: File) => Promise<Pack>} */
export const packOfZip = async (file) => ({ name: file.name, bytes: await file.arrayBuffer() });

/** @type {(name: string, files: Iterable<[string, File]> | AsyncIterable<[string, File]>) => Promise<Pack>} */
async function packOfFiles(name, files) {
  const listed = [];
  for await (const entry of files) {
    if (listed.push(entry) > MOST_FILES) throw new Error(`${name} has over ${MOST_FILES} files`);
  }
  // The folder `assets` by itself stands for the pack around it.
  const root = name === "assets" ? "assets/" : "";
  const read = new Map();
  for (const [path, file] of listed) {
    read.set(root + path, USED_FILE.test(path) ? await file.arrayBuffer() : new ArrayBuffer(0));
  }
  return { name, files: read };
}

/**
 * The folder that was picked in an `<input webkitdirectory>`.
 * @param {File[]} files At least one. Each path starts with the folder's name.
 */
export function packOfPickedFolder(files) {
  const [name] = files[0].webkitRelativePath.split("/");
  return packOfFiles(
    name,
    files.map((file) => [file.webkitRelativePath.slice(name.length + 1), file]),
  );
}

/**
 * @param {FileSystemDirectoryEntry} folder
 * @returns {AsyncGenerator<[string, File]>}
 */
async function* filesIn(folder, within = "") {
  const reader = folder.createReader();
  for (;;) {
    // Each call gives only some of the entries.
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return;
    for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
      const path = within + entry.name;
      if (entry.isDirectory) {
        yield* filesIn(/** @type {FileSystemDirectoryEntry} */ (entry), `${path}/`);
      } else {
        const file = /** @type {FileSystemFileEntry} */ (entry);
        yield [path, await new Promise((resolve, reject) => file.file(resolve, reject))];
      }
    }
  }
}

/**
 * Call it while the event lasts, since the browser then empties its items.
 * @param {DataTransfer} dropped
 * @returns {Promise<Pack>[]}
 */
export function packsOfDrop({ items }) {
  return Array.from(items).flatMap((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (!entry?.isDirectory) return file ? [packOfZip(file)] : [];
    return [packOfFiles(entry.name, filesIn(/** @type {FileSystemDirectoryEntry} */ (entry)))];
  });
}
