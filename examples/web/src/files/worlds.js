// Tells whether what a player has given is a Java world.

import { JavaReader, VoxrtError } from "voxrt";
import { FLAGS } from "../settings.js";

/** @import { Given } from "./given.js" */

/**
 * It can be sent to a worker, and its files are not copied for that.
 * @typedef {object} JavaWorld
 * @property {string} name
 * @property {Map<string, File>} files By their paths.
 * @property {string | undefined} dimension
 */

/** @type {(given: Given) => boolean} */
const isRegion = (given) => given instanceof File && /\.mc[acr]$/i.test(given.name);

/** @type {(given: Given) => [string, File][]} */
const filesOf = (given) =>
  given instanceof File
    ? [[given.name, given]]
    : Array.from(given.files, ([path, file]) => [`${given.name}/${path}`, file]);

/**
 * The world in one zip, in some regions, or in some folders, as Bukkit has one for each dimension.
 * It throws if they are a world that cannot be opened.
 * @param {Given[]} all
 * @returns {Promise<JavaWorld | undefined>}
 */
export async function worldIn(all) {
  const isZip = all.length === 1 && /\.(zip|mcworld)$/i.test(all[0].name);
  if (!isZip && !all.every(isRegion) && all.some((given) => given instanceof File))
    return undefined;
  const files = new Map(all.flatMap(filesOf));
  if (!files.size) return undefined;
  const { dimension } = FLAGS;
  try {
    (await JavaReader.open(files, { dimension })).free();
  } catch (error) {
    const isOther = error instanceof VoxrtError && /not a Java world|nor a zip/.test(error.message);
    if (isOther && !all.some(isRegion)) return undefined;
    throw error;
  }
  const [name] = all.map((given) => given.name.replace(/\.zip$/i, "")).sort();
  return { name, files, dimension };
}
