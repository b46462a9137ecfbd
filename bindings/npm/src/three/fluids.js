// A fluid's surface is seen from below too. A two-sided material would also show the far sides of
// stained glass and ice, and a fluid's sides would flicker on the blocks that they touch.

import { UNKNOWN } from "../blocks.js";
import { cellAt } from "../space.js";

/** @import { Triangles, Vec3 } from "../types/index.js" */
/** @import { World } from "../world.js" */

/** A top lies at least this far above the floor of its cell. */
const LEAST_HEIGHT = 1 / 1024;

/**
 * A layer's indices, and after them those of its fluids' tops, wound the other way.
 * @param {Triangles} triangles
 * @param {Vec3} origin
 * @param {World} world
 */
export function withUndersides({ indices, positions, ends }, origin, world) {
  /** @type {Map<number, boolean>} */
  const isFluid = new Map([[UNKNOWN, false]]);
  /** @type {number[]} */
  const undersides = [];
  const [firstUpward, endOfUpward] = ends;
  for (let first = firstUpward; first < endOfUpward; first += 6) {
    const corner = 12 * (first / 6);
    /** @param {number} axis */
    const middle = (axis) => (positions[corner + axis] + positions[corner + 6 + axis]) / 2;
    const [x, y, z] = [origin.x + middle(0), origin.y + middle(1), origin.z + middle(2)];
    const block = world.getBlock(cellAt({ x, y: y - LEAST_HEIGHT, z }));
    if (!isFluid.has(block)) isFluid.set(block, !!world.blocks.facts(block).fluid);
    if (isFluid.get(block)) undersides.push(...indices.slice(first, first + 6).reverse());
  }
  const all = new Uint32Array(indices.length + undersides.length);
  all.set(indices);
  all.set(undersides, indices.length);
  return all;
}
