/** @import { Body } from "../body.js" */
/** @import { BodyChanges, BodyInfoChanges, BodyState, Hit, ProjectileOptions, RegionContents, StepEvents, Vec3 } from "../generated/types.js" */

/**
 * Any fields of a body's state and of its info. `projectile: true` makes it an arrow.
 * @typedef {BodyChanges & Omit<BodyInfoChanges, "projectile"> & { projectile?: ProjectileOptions | boolean | null }} BodyOptions
 */

/**
 * Bodies, or their ids.
 * @typedef {readonly Body[] | readonly number[] | Float64Array} BodyList
 */

/**
 * The controls of many bodies. Each is one value for all, or an array with an item for each.
 * @typedef {object} FlatSteps
 * @property {BodyList} bodies
 * @property {number | Float32Array | readonly number[]} [forward]
 * @property {number | Float32Array | readonly number[]} [strafe]
 * @property {number | Float32Array | readonly number[]} [yaw]
 * @property {number | Float32Array | readonly number[]} [pitch]
 * @property {boolean | Uint8Array | readonly boolean[]} [jump]
 * @property {boolean | Uint8Array | readonly boolean[]} [sneak]
 * @property {boolean | Uint8Array | readonly boolean[]} [sprint]
 */

/**
 * Some fields of many bodies.
 * @typedef {object} BodyArrays
 * @property {Float64Array} ids
 * @property {Float64Array} positions The x, y and z of each one's feet.
 * @property {Float64Array} velocities The x, y and z of each one's velocity.
 * @property {Float32Array} yaws
 * @property {Float32Array} pitches
 * @property {Uint8Array} onGround 1 for each that is on the ground.
 */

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
 * @property {Float64Array} bodies The id of the body that each hit, or 0.
 * @property {Float64Array} colliders The id of the collider that each hit, or 0.
 */

/**
 * Ground that is not blocks, between two corner cells that are both included. With nothing in it, it
 * says that its box is known air.
 * @typedef {Omit<RegionContents, "cells"> & { from: Vec3, to: Vec3 }} Region
 */

export {};
