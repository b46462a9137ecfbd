// Matrices, column by column. The eye is always at the origin, so that far places do not jitter.

import { lookDirection } from "voxrt";

/** @import { Look, Vec3 } from "voxrt" */

const NEAR = 0.08;

/** @type {(a: number[], b: number[]) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(vector: number[], factor: number) => number[]} */
export const scaled = (vector, factor) => vector.map((part) => part * factor);
/** @type {(point: Vec3, from: Vec3) => number[]} */
export const offset = (point, from) => [point.x - from.x, point.y - from.y, point.z - from.z];
/** @type {(...rows: number[][]) => number[]} */
const fromRows = (...rows) => [0, 1, 2, 3].flatMap((column) => rows.map((row) => row[column]));

/** @param {Look & { roll?: number }} look A roll leans its top to the right, in degrees. */
export function axesOf({ yaw, pitch, roll = 0 }) {
  const towards = (/** @type {Look} */ look) => Object.values(lookDirection(look));
  const [forward, right] = [towards({ yaw, pitch }), towards({ yaw: yaw + 90, pitch: 0 })];
  const up = [0, 1, 2].map(
    (i) => right[(i + 1) % 3] * forward[(i + 2) % 3] - right[(i + 2) % 3] * forward[(i + 1) % 3],
  );
  const [sin, cos] = [Math.sin, Math.cos].map((of) => of((roll * Math.PI) / 180));
  return {
    forward,
    right: right.map((part, axis) => part * cos - up[axis] * sin),
    up: up.map((part, axis) => part * cos + right[axis] * sin),
  };
}

/**
 * @param {Look & { roll?: number }} look
 * @param {{ fov: number, aspect: number, far: number }} lens The field of view is vertical, in degrees.
 */
export function perspective(look, { fov, aspect, far }) {
  const { forward, right, up } = axesOf(look);
  const half = Math.tan((fov * Math.PI) / 360);
  const [x, y] = [scaled(right, 1 / (half * aspect)), scaled(up, 1 / half)];
  const z = [...scaled(forward, (far + NEAR) / (far - NEAR)), (-2 * far * NEAR) / (far - NEAR)];
  const sides = [x, y, scaled(x, -1), scaled(y, -1)];
  return {
    matrix: fromRows([...x, 0], [...y, 0], z, [...forward, 0]),
    planes: sides.map((side) => side.map((part, axis) => part + forward[axis])),
    rays: { forward, right: scaled(right, half * aspect), up: scaled(up, half) },
  };
}

/**
 * The sun's view of a box around the eye. It moves by whole texels, so shadows do not shimmer.
 * @param {Look} look The way that the light travels.
 * @param {Vec3} eye
 * @param {{ radius: number, depth: number, texels: number }} box
 */
export function sunView(look, eye, { radius, depth, texels }) {
  const { forward, right, up } = axesOf(look);
  const row = (/** @type {number[]} */ axis) => {
    const slip = dot(axis, Object.values(eye)) % ((2 * radius) / texels);
    return scaled([...axis, slip], 1 / radius);
  };
  return fromRows(row(right), row(up), [...scaled(forward, 1 / depth), 0], [0, 0, 0, 1]);
}

/** @type {(matrix: number[], point: number[]) => number[]} */
export function transform(matrix, [x, y, z, w = 1]) {
  return [0, 1, 2, 3].map(
    (at) => matrix[at] * x + matrix[4 + at] * y + matrix[8 + at] * z + matrix[12 + at] * w,
  );
}

/** @type {(...matrices: number[][]) => number[]} */
export function multiply(...matrices) {
  return matrices.reduce((a, b) =>
    [0, 4, 8, 12].flatMap((at) => transform(a, b.slice(at, at + 4))),
  );
}

/** @type {(corner: number[], size?: number[]) => number[]} */
export function placed([x, y, z], [width, height, depth] = [1, 1, 1]) {
  return [width, 0, 0, 0, 0, height, 0, 0, 0, 0, depth, 0, x, y, z, 1];
}
