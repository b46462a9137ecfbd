// What a slot can hold: a block, by its name, or the empty bucket.

/** @import { Item } from "voxrt" */

/** No block can have this name. */
export const BUCKET = "<bucket>";

/** @type {(name: string) => Item} */
export const itemOf = (name) => (name === BUCKET ? { takesFluid: true } : { block: name });

/** What a player reads for a name. A fluid is placed as from a bucket, and is called so. */
export function labelOf(/** @type {string} */ name) {
  if (name === BUCKET) return "empty bucket";
  return /^(water|lava)$/.test(name) ? `${name} bucket` : name.replaceAll("_", " ");
}
