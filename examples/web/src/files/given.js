// The files and folders that a player drops or picks. Nothing of them is read here but their names.

/**
 * @typedef {object} Folder
 * @property {string} name
 * @property {Map<string, File>} files By their paths within it.
 */

/** @typedef {File | Folder} Given */

/** The game's assets are about 30,000 files, and a world of 100 GB has about 40,000. */
const MOST_FILES = 100_000;

/**
 * The folder that was picked in an `<input webkitdirectory>`.
 * @param {File[]} files At least one. Each path starts with the folder's name.
 * @returns {Folder}
 */
export function pickedFolder(files) {
  const [name] = files[0].webkitRelativePath.split("/");
  checkCount(name, files.length);
  const within = (/** @type {File} */ file) => file.webkitRelativePath.slice(name.length + 1);
  return { name, files: new Map(files.map((file) => [within(file), file])) };
}

/**
 * Call it while the event lasts, since the browser then empties its items.
 * @param {DataTransfer} dropped
 * @returns {Promise<Given>[]}
 */
export function givenInDrop({ items }) {
  return Array.from(items).flatMap((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return [folderOf(/** @type {FileSystemDirectoryEntry} */ (entry))];
    return file ? [Promise.resolve(/** @type {Given} */ (file))] : [];
  });
}

/** @type {(root: FileSystemDirectoryEntry) => Promise<Given>} */
async function folderOf(root) {
  /** @type {Folder["files"]} */
  const files = new Map();
  /** @type {(folder: FileSystemDirectoryEntry, within: string) => Promise<void>} */
  const add = async (folder, within) => {
    for await (const entries of entriesIn(folder)) {
      const plain = /** @type {FileSystemFileEntry[]} */ (entries.filter((it) => it.isFile));
      /** @type {File[]} */
      const opened = await Promise.all(
        plain.map((it) => new Promise((...ends) => it.file(...ends))),
      );
      for (const file of opened) files.set(within + file.name, file);
      checkCount(root.name, files.size);
      for (const inner of entries.filter((it) => it.isDirectory)) {
        await add(/** @type {FileSystemDirectoryEntry} */ (inner), `${within}${inner.name}/`);
      }
    }
  };
  await add(root, "");
  return { name: root.name, files };
}

/**
 * What a folder holds but hidden files, some at a time.
 * @param {FileSystemDirectoryEntry} folder
 */
async function* entriesIn(folder) {
  const reader = folder.createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return;
    yield entries.filter(({ name }) => !name.startsWith("."));
  }
}

/** @type {(name: string, count: number) => void} */
function checkCount(name, count) {
  if (count > MOST_FILES) throw new Error(`${name} has over ${MOST_FILES} files`);
}
