import * as calls from "./generated/calls.js";
import { Resource, tie } from "./owners.js";

/** @import { Owner } from "./owners.js" */
/** @import { Bounds } from "./types/index.js" */

/** A box of blocks, from `World.copy`. It knows their names, so it can be pasted into any world. */
export class Clip extends Resource {
  /** @param {Bounds} bounds */
  constructor(bounds) {
    super();
    /**
     * Where it was copied from. Pasting it at `min` undoes what was done there since.
     * @readonly
     */
    this.bounds = bounds;
  }
}

/** @type {(owner: Owner) => Clip} */
export const clipOf = (owner) => tie(new Clip(calls.clipBounds(owner)), owner);
