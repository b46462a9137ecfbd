// Gets the bytes of a resource pack, from whatever a host has: a file, an address or a folder.

import * as check from "./check.js";
import { VoxrtError } from "./error.js";
import { nodeFiles, read } from "./wasm.js";

/** @import { ResourcePack } from "./types/index.js" */

/** @typedef {{ name: string, zip?: Uint8Array, files: [string, Uint8Array][] }} ReadPack */

/** The files of a folder that a pack can have a use for. Sounds, which are the most, have none. */
const USED_FILE = /\.(json|png|mcmeta)$/i;
const NO_BYTES = new Uint8Array();
/** As the library's limits on a folder. */
const [MAX_FILES, MAX_FOLDER_DEPTH] = [500_000, 32];

/** @type {(name: string, data: unknown) => Promise<Uint8Array>} */
const bytesOf = async (name, data) =>
  check.bytes(name, data instanceof Blob ? await data.arrayBuffer() : data);

/**
 * @param {ResourcePack} pack
 * @param {number} place From 0 at the bottom of the stack.
 * @returns {Promise<ReadPack>}
 */
export async function readPack(pack, place) {
  try {
    return await readAny(pack, `pack ${place + 1}`);
  } catch (cause) {
    if (cause instanceof VoxrtError) throw cause;
    const message = `cannot read pack ${place + 1}: ${/** @type {Error} */ (cause).message}`;
    throw new VoxrtError("io", message, { cause });
  }
}

/**
 * @param {any} pack
 * @param {string} name What to call it, unless it has a name.
 * @returns {Promise<ReadPack>}
 */
async function readAny(pack, name) {
  if (typeof pack === "string" || pack instanceof URL) return readAddress(pack);
  if (pack?.constructor !== Object) {
    return { name: pack?.name || name, zip: await bytesOf("a pack", pack), files: [] };
  }
  const given = check.options(pack, ["name", "bytes", "files"], "a pack");
  const own = check.text("name", given.name ?? name);
  if (given.files === undefined) return { ...(await readAny(given.bytes, own)), name: own };
  if (given.bytes !== undefined) check.refuse("bytes", "left out with `files`", given.bytes);
  const entries =
    given.files instanceof Map ? given.files : Object.entries(check.object("files", given.files));
  /** @type {ReadPack["files"]} */
  const files = [];
  for (const [path, data] of entries) {
    const isUsed = USED_FILE.test(check.text("a path", path));
    const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
    files.push([path, isUsed ? await bytesOf(path, bytes) : NO_BYTES]);
  }
  return { name: own, files };
}

/** @type {(address: string | URL) => Promise<ReadPack>} */
async function readAddress(address) {
  const name = String(address)
    .replace(/[/\\]+$/, "")
    .replace(/^.*[/\\]/, "");
  const disk = nodeFiles(address);
  if (!disk || disk.fs.statSync(disk.path).isFile()) {
    return { name, zip: await bytesOf("a pack", await read(address)), files: [] };
  }
  const { fs } = disk;
  const root = fs.realpathSync(disk.path);
  /** @type {ReadPack["files"]} */
  const files = [];
  /** The folders that have been listed, since links may lead in a loop. */
  const listed = new Set();
  /** @type {(within: string, depth: number) => void} */
  const list = (within, depth) => {
    const folder = fs.realpathSync(`${root}/${within}`);
    if (listed.has(folder) || depth >= MAX_FOLDER_DEPTH) return;
    listed.add(folder);
    for (const entry of fs.readdirSync(folder).sort()) {
      if (files.length + listed.size > MAX_FILES) {
        throw new VoxrtError("too_large", `${name} has more than ${MAX_FILES} files`);
      }
      const path = `${folder}/${entry}`;
      const facts = fs.existsSync(path) ? fs.statSync(path) : undefined;
      if (facts?.isDirectory()) list(`${within}${entry}/`, depth + 1);
      if (!facts?.isFile()) continue;
      files.push([within + entry, USED_FILE.test(entry) ? fs.readFileSync(path) : NO_BYTES]);
    }
  };
  list("", 0);
  return { name, files };
}
