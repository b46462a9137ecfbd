import * as check from "./check.js";

/** @import { PlaceOptions } from "./types/index.js" */

/**
 * The click that a ray's hit stands for, or `null` if nothing can be placed against what it has met.
 * @param {PlaceOptions} options
 */
export function clickOf(options) {
  const { hit, ...player } = check.options(options, ["hit", "yaw", "pitch", "sneaking"]);
  if (hit === null) return null;
  const { kind, position, face, point } = check.object("hit", /** @type {any} */ (hit));
  if (kind === "body" || kind === "collider" || kind === "unknown") return null;
  return { ...player, cell: position, face, point };
}
