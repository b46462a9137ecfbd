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
 * Ground that is not blocks, between two corner cells that are both included. With nothing in it, it
 * says that its box is known air.
 * @typedef {Omit<RegionContents, "cells"> & { from: Vec3, to: Vec3 }} Region
 */

export {};
