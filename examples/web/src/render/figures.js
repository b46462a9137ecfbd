// Other bodies, as boxes. A player has a head, a body and four limbs.

import { ANIMALS, poseAnimal, STATUES } from "./animals.js";
import { multiply, offset, placed, turned } from "./camera.js";

/** @import { OtherBody, Vec3, World } from "voxrt" */
/** @typedef {{ model: number[], paint: number[], levels: number[] }} Box */

const SKIN = [0.62, 0.36, 0.22];
const HAIR = [0.06, 0.03, 0.015];
const TROUSERS = [0.03, 0.05, 0.14];
/** A figure is 32 units high. */
const UNIT = 1.8 / 32;

/** @param {string} name */
function shirtOf(name) {
  const hue = [...name].reduce((sum, letter) => sum * 7 + letter.charCodeAt(0), 0) % 360;
  return [0, 120, 240].map(
    (shift) => 0.03 + 0.5 * ((1 + Math.cos(((hue + shift) * Math.PI) / 180)) / 2) ** 2,
  );
}

/**
 * The light at a point, from 0 to 1: red, green, blue and sky.
 * @type {(world: World, point: Vec3) => number[]}
 */
export function levelsAt(world, point) {
  const light = world.sampleLight(point);
  return light ? [...light.colour, light.sky].map((level) => level / 15) : [0, 0, 0, 1];
}

export class Figures {
  /** @type {Map<number, { position: Vec3, phase: number, stride: number, swings: number, swung: number }>} */
  #gaits = new Map();

  /**
   * @param {OtherBody[]} others
   * @param {World} world
   * @param {Vec3} eye
   * @returns {Box[]}
   */
  boxes(others, world, eye) {
    const before = this.#gaits;
    this.#gaits = new Map();
    return others.flatMap((other) => {
      const { position, swings, size } = other;
      const last = before.get(other.id) ?? {
        position,
        phase: 0,
        stride: 0,
        swings,
        swung: -Infinity,
      };
      const moved = Math.hypot(position.x - last.position.x, position.z - last.position.z);
      const stride = last.stride + ((moved > 1e-3 ? 40 : 0) - last.stride) * 0.2;
      const swung = swings === last.swings ? last.swung : performance.now();
      this.#gaits.set(other.id, {
        position,
        phase: last.phase + moved * 2.2,
        stride,
        swings,
        swung,
      });

      const levels = levelsAt(world, { ...position, y: position.y + size.height / 2 });
      const feet = placed(offset(position, eye));
      const animal = ANIMALS.get(other.kind);
      const creature = animal
        ? poseAnimal(animal, Math.sin(2 * last.phase) * stride)
        : STATUES.get(other.kind);
      if (creature) {
        const root = multiply(feet, turned("y", -other.yaw));
        return creature.map(({ model, paint }) => ({
          model: multiply(root, model),
          paint,
          levels,
        }));
      }
      if (other.name === null) {
        const { width, height } = size;
        const model = multiply(feet, placed([-width / 2, 0, -width / 2], [width, height, width]));
        return [{ model, paint: shirtOf(`${other.id}`), levels }];
      }
      const punch = 80 * Math.sin(Math.PI * Math.min(1, (performance.now() - swung) / 250));
      const parts = pose(other, Math.sin(last.phase) * stride, punch);
      const root = multiply(feet, turned("y", -other.yaw), placed([0, 0, 0], [UNIT, UNIT, UNIT]));
      return parts.map(({ model, paint }) => ({ model: multiply(root, model), paint, levels }));
    });
  }
}

/** @type {(other: OtherBody, step: number, punch: number) => Omit<Box, "levels">[]} */
function pose({ name, pose, pitch }, step, punch) {
  const [isProne, isCrouched] = [pose === "swimming" || pose === "gliding", pose === "crouching"];
  const hips = multiply(
    placed([0, isProne ? 5 : isCrouched ? 10 : 12, isCrouched ? -3 : 0]),
    turned("x", isProne ? 90 : 0),
  );
  const chest = multiply(hips, turned("x", isCrouched ? 30 : 0));
  const neck = multiply(
    chest,
    placed([0, 12, 0]),
    turned("x", pitch - (isProne ? 90 : isCrouched ? 30 : 0)),
  );
  const shirt = shirtOf(name ?? "");
  /** @type {(joint: number[], corner: number[], size: number[], paint: number[]) => Omit<Box, "levels">} */
  const part = (joint, corner, size, paint) => ({
    model: multiply(joint, placed(corner, size)),
    paint,
  });
  const pairs = [-1, 1].flatMap((side) => {
    const hip = multiply(hips, placed([2 * side, 0, 0]), turned("x", side * step));
    const shoulder = multiply(
      chest,
      placed([6 * side, 10, 0]),
      turned("x", -side * step - (side < 0 ? punch : 0)),
    );
    return [
      part(hip, [-2, -12, -2], [4, 12, 4], TROUSERS),
      part(shoulder, [-2, -3, -2], [4, 5, 4], shirt),
      part(shoulder, [-1.8, -10, -1.8], [3.6, 7, 3.6], SKIN),
      part(neck, [2 * side - 0.6, 3, 4], [1.2, 1.4, 0.1], HAIR),
    ];
  });
  return [
    part(chest, [-4, 0, -2], [8, 12, 4], shirt),
    part(neck, [-4, 0, -4], [8, 6, 8], SKIN),
    part(neck, [-4.2, 6, -4.2], [8.4, 2.2, 8.4], HAIR),
    ...pairs,
  ];
}
