import * as calls from "./generated/calls.js";
import { Resource } from "./owners.js";

/** @import { Change } from "./types/index.js" */

/** A reader of a world's changes, from `World.watch`. To free it ends it. */
export class Feed extends Resource {
  /**
   * The changes since the last call, in order. Applying them all to a copy of the world makes it
   * equal to the world again, and each section that they say to read is loaded now. If thousands
   * have waited, they are merged into one for each section.
   * @returns {Change[]}
   */
  take() {
    return calls.feedTake(this, Infinity);
  }
}
