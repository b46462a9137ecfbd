// From points to cells and sections, and to other engines' axes.

import * as check from "./check.js";
import * as calls from "./generated/calls.js";

/** @import { Convention, Vec3 } from "./types/index.js" */

/** @type {(point: Vec3, side: number) => Vec3} */
function cubeAt(point, side) {
  const { x, y, z } = check.point("point", point);
  return { x: Math.floor(x / side), y: Math.floor(y / side), z: Math.floor(z / side) };
}

/**
 * The cell that holds a point.
 * @param {Vec3} point
 */
export const cellAt = (point) => cubeAt(point, 1);

/**
 * The section that holds a point or a cell.
 * @param {Vec3} point
 */
export const sectionAt = (point) => cubeAt(point, 16);

/**
 * Converts a point or a direction to an engine's axes, or back.
 * @param {Convention} convention
 * @param {Vec3} vector
 * @returns {Vec3}
 */
export const convertVector = (convention, vector) => calls.conventionVector(convention, vector);

/**
 * Converts a cell to an engine's axes, or back. On either side it is named by its least corner.
 * @param {Convention} convention
 * @param {Vec3} cell
 * @returns {Vec3}
 */
export const convertCell = (convention, cell) => calls.conventionCell(convention, cell);
