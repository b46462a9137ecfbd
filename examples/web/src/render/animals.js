// The creatures of the pasture, as boxes. An animal has a trunk, a head, a tail and four legs.

import { multiply, placed, turned } from "./camera.js";

/** @import { Box } from "./figures.js" */

/**
 * Sizes are in sixteenths of a block, as width, height and length.
 * @typedef {object} Animal
 * @property {number[]} trunk
 * @property {number[]} head
 * @property {number[]} leg
 * @property {number[]} tail
 * @property {number[]} coat
 * @property {number[]} skin The colour of its head and its legs.
 */

const EYE = [0.01, 0.01, 0.01];
const SNOW = [0.9, 0.93, 0.97];
const CARROT = [0.9, 0.25, 0.02];

/**
 * A box of a width and a height that stands at a point, in blocks.
 * @type {(base: number[], width: number, height: number, paint: number[]) => Omit<Box, "levels">}
 */
const lump = ([x, y, z], width, height, paint) => ({
  model: placed([x - width / 2, y, z - width / 2], [width, height, width]),
  paint,
});

/** The kinds that have no limbs to move. @type {Map<string, Omit<Box, "levels">[]>} */
export const STATUES = new Map([
  ["snowball", [lump([0, -0.125, 0], 0.25, 0.25, SNOW)]],
  [
    "snowman",
    [
      lump([0, 0, 0], 0.7, 0.75, SNOW),
      lump([0, 0.75, 0], 0.58, 0.65, SNOW),
      lump([0, 1.4, 0], 0.46, 0.5, SNOW),
      lump([0, 1.57, 0.28], 0.1, 0.08, CARROT),
      lump([-0.11, 1.7, 0.21], 0.07, 0.07, EYE),
      lump([0.11, 1.7, 0.21], 0.07, 0.07, EYE),
    ],
  ],
]);

/** By their kinds. @type {Map<string, Animal>} */
export const ANIMALS = new Map([
  [
    "sheep",
    {
      trunk: [12, 10, 17],
      head: [6, 6, 7],
      leg: [3, 8, 3],
      tail: [3, 3, 2],
      coat: [0.85, 0.83, 0.76],
      skin: [0.42, 0.31, 0.24],
    },
  ],
  [
    "dog",
    {
      trunk: [6, 5, 12],
      head: [6, 5, 6],
      leg: [2, 6, 2],
      tail: [1.5, 1.5, 6],
      coat: [0.42, 0.2, 0.06],
      skin: [0.55, 0.33, 0.14],
    },
  ],
]);

/**
 * The parts of one that faces along +z, in blocks from its feet.
 * @param {Animal} animal
 * @param {number} step How far its legs are swung, in degrees.
 * @returns {Omit<Box, "levels">[]}
 */
export function poseAnimal({ trunk, head, leg, tail, coat, skin }, step) {
  const sixteenths = placed([0, 0, 0], [1 / 16, 1 / 16, 1 / 16]);
  /** @type {(joint: number[], middle: number[], size: number[], paint: number[]) => Omit<Box, "levels">} */
  const part = (joint, middle, size, paint) => {
    const corner = middle.map((at, axis) => at - size[axis] / 2);
    return { model: multiply(sixteenths, joint, placed(corner, size)), paint };
  };
  const back = leg[1] + trunk[1];
  const neck = placed([0, back - 1, trunk[2] / 2]);
  const rump = multiply(placed([0, back - 2, -trunk[2] / 2]), turned("x", 25));
  const pairs = [-1, 1].flatMap((side) => {
    const legAt = (/** @type {number} */ end) => {
      const hip = [(side * (trunk[0] - leg[0] - 0.5)) / 2, leg[1], end * (trunk[2] / 2 - leg[2])];
      return part(
        multiply(placed(hip), turned("x", side * end * step)),
        [0, -leg[1] / 2, 0],
        leg,
        skin,
      );
    };
    return [legAt(-1), legAt(1), part(neck, [side * 1.7, 1, head[2] - 1.5], [1.1, 1.1, 0.2], EYE)];
  });
  return [
    part(placed([0, leg[1], 0]), [0, trunk[1] / 2, 0], trunk, coat),
    part(neck, [0, 0, head[2] / 2 - 1.5], head, skin),
    part(rump, [0, 0, 0.5 - tail[2] / 2], tail, coat),
    ...pairs,
  ];
}
