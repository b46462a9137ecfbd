// The blocks that are falling, as boxes of their own colours.

import { offset, placed } from "./camera.js";
import { levelsAt } from "./figures.js";

/** @import { Bounds, Vec3, World } from "voxrt" */
/** @import { Box } from "./figures.js" */

/** A falling block is this much narrower than its cell on each side. */
const INSET = 0.01;
const SIDE_SURFACE = 1;

/**
 * @param {World} world
 * @param {Vec3} eye
 * @returns {Box[]}
 */
export function fallingBoxes(world, eye) {
  /** @type {Map<number, { shape: Bounds[], paint: number[] }>} */
  const looks = new Map();
  return world.fallingBlocks().flatMap(({ block, position }) => {
    const look = looks.get(block) ?? lookOf(world, block);
    looks.set(block, look);
    const levels = levelsAt(world, { ...position, y: position.y + 0.5 });
    const [x, y, z] = offset(position, eye);
    return look.shape.map(({ min, max }) => {
      const corner = [x - 0.5 + min.x + INSET, y + min.y, z - 0.5 + min.z + INSET];
      const size = offset(max, min).map((side) => side - 2 * INSET);
      return { model: placed(corner, size), paint: look.paint, levels };
    });
  });
}

/** @type {(world: World, block: number) => { shape: Bounds[], paint: number[] }} */
function lookOf({ blocks }, block) {
  const { colour } = blocks.facts(block).surfaces[SIDE_SURFACE];
  const linear = [...colour].slice(0, 3).map((part) => (part / 255) ** 2.2);
  return { shape: blocks.outline(block), paint: linear };
}
