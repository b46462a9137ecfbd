// The boxes that are outlined around the block that the player points at.

/** @import { Blocks, Bounds, Vec3 } from "voxrt" */

/** @type {(blocks: Blocks, target: { block: number, position: Vec3 }) => Bounds[]} */
export function outlineOf(blocks, { block, position }) {
  const shift = blocks.offset(block, position);
  const moved = (/** @type {Vec3} */ { x, y, z }) => ({
    x: x + shift.x + position.x,
    y: y + shift.y + position.y,
    z: z + shift.z + position.z,
  });
  return blocks.outline(block).map(({ min, max }) => ({ min: moved(min), max: moved(max) }));
}
