// Reads the resource packs that a player drops or picks: zips, jars and folders.

/** @import { Given } from "../files/given.js" */

/** @typedef {{ name: string, bytes: ArrayBuffer } | { name: string, files: Map<string, ArrayBuffer> }} Pack */

/** Of a folder's other files, such as sounds, only the paths are kept. */
const USED_FILE = /\.(json|png|mcmeta)$/i;

/**
 * A `File` can no longer be read once it has changed on the disk, so a pack holds copies.
 * @param {Given} given
 * @returns {Promise<Pack>}
 */
export async function packOf(given) {
  const { name } = given;
  if (given instanceof File) return { name, bytes: await given.arrayBuffer() };
  // The folder `assets` by itself stands for the pack around it.
  const root = name === "assets" ? "assets/" : "";
  const files = new Map();
  for (const [path, file] of given.files) {
    files.set(root + path, USED_FILE.test(path) ? await file.arrayBuffer() : new ArrayBuffer(0));
  }
  return { name, files };
}
