/** @import { Body } from "../body.js" */
/** @import { BodyState, Hit, RegionContents, StepEvents, Vec3 } from "../generated/types.js" */

/**
 * Where one sequence of inputs leads.
 * @typedef {object} Playout
 * @property {Readonly<BodyState>} state The body at the end.
 * @property {number} ticks All, unless the body had to wait for an unknown section.
 * @property {StepEvents} events All that happened on the way, with the highest fall.
 */

/**
 * The first thing in a ray's way, with the body if it is one.
 * @typedef {Omit<Hit, "body"> & { body: Body | null }} RayHit
 */

/**
 * What many rays hit. For a miss the distance is `Infinity`, and the other arrays hold zeros.
 * @typedef {object} RayHits
 * @property {Float64Array} distances How far each ray went.
 * @property {Uint32Array} blocks The block that each hit. It is air for a body and for host geometry.
 * @property {Int32Array} positions The x, y and z of each hit's cell.
 * @property {Float64Array} normals The x, y and z of each surface's unit normal.
 */

/**
 * Ground that is not blocks, between two corner cells that are both included. With nothing in it, it
 * says that its box is known air.
 * @typedef {Omit<RegionContents, "cells"> & { from: Vec3, to: Vec3 }} Region
 */

export {};
