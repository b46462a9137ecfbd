// From points to cells and sections, and to other engines' axes.

import * as check from "./check.js";
import { wasm } from "./wasm.js";

/** @import { Convention, Vec3 } from "./types/index.js" */

export const CONVENTIONS = ["opengl", "three", "godot", "unity", "unreal"];

/**
 * The cell that holds a point.
 * @param {Vec3} point
 * @returns {Vec3}
 */
export function cellAt(point) {
  return check.vec3(check.point("point", point).map(Math.floor));
}

/**
 * The section that holds a point or a cell.
 * @param {Vec3} point
 * @returns {Vec3}
 */
export function sectionAt(point) {
  return check.vec3(check.point("point", point).map((at) => Math.floor(at / 16)));
}

/**
 * Converts a point or a direction to an engine's axes, or back.
 * @param {Convention} convention
 * @param {Vec3} vector
 * @returns {Vec3}
 */
export function convertVector(convention, vector) {
  const index = check.choice("convention", convention, CONVENTIONS);
  return check.vec3(wasm().convert_vector(index, ...check.point("vector", vector)));
}

/**
 * Converts a cell to an engine's axes, or back. On either side it is named by its least corner.
 * @param {Convention} convention
 * @param {Vec3} cell
 * @returns {Vec3}
 */
export function convertCell(convention, cell) {
  const index = check.choice("convention", convention, CONVENTIONS);
  return check.vec3(wasm().convert_cell(index, ...check.cell("cell", cell)));
}
