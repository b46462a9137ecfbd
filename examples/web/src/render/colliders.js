// The boxes of the server's colliders, such as the lift.

import { multiply, offset, placed } from "./camera.js";
import { levelsAt } from "./figures.js";

/** @import { DrawnCollider, Quaternion, Vec3, World } from "voxrt" */
/** @import { Box } from "./figures.js" */

const PAINT = [0.75, 0.45, 0.05];

/** @type {(rotation: Quaternion) => number[]} */
// biome-ignore format: a matrix, by its columns
const matrixOf = ({ x, y, z, w }) => [
  1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w), 0,
  2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w), 0,
  2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y), 0,
  0, 0, 0, 1,
];

/** @type {(colliders: DrawnCollider[], world: World, eye: Vec3) => Box[]} */
export function boxesOfColliders(colliders, world, eye) {
  return colliders.flatMap(({ collider, position, rotation }) => {
    const origin = multiply(placed(offset(position, eye)), matrixOf(rotation));
    const levels = levelsAt(world, { ...position, y: collider.bounds.max.y });
    return collider.boxes.map(({ min, max }) => {
      const model = multiply(origin, placed(Object.values(min), offset(max, min)));
      return { model, paint: PAINT, levels };
    });
  });
}
