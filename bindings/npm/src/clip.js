import { Resource } from "./owners.js";

/** @import { Bounds, Vec3 } from "./types/index.js" */

/** A box of blocks, from `World.copy`. It knows their names, so it can be pasted into any world. */
export class Clip extends Resource {
  /**
   * @param {Vec3} from
   * @param {Vec3} to
   */
  constructor(from, to) {
    super();
    /** @type {(pick: (a: number, b: number) => number) => Vec3} */
    const corner = (pick) => ({
      x: pick(from.x, to.x),
      y: pick(from.y, to.y),
      z: pick(from.z, to.z),
    });
    /**
     * Where it was copied from. Pasting it at `min` undoes what was done there since.
     * @readonly
     * @type {Bounds}
     */
    this.bounds = { min: corner(Math.min), max: corner(Math.max) };
  }
}
