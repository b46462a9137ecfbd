import * as check from "./check.js";
import { Handles, Resource } from "./wasm.js";

/** @import { RawFeed } from "../wasm/voxrt.js" */
/** @import { Change } from "./types/index.js" */

const KINDS = /** @type {const} */ (["block", "section", "loaded", "unloaded", "table"]);
const CAUSES = /** @type {const} */ (["edit", "source", "pack"]);

/** @type {Handles<RawFeed>} */
export const feeds = new Handles("feed");

/** @type {(kind: Change["kind"], cause: Change["cause"], numbers: Int32Array) => Change} */
function readChange(kind, cause, numbers) {
  if (kind === "table") return { kind, cause, blocks: Array.from(numbers) };
  if (kind !== "block") return { kind, cause, section: check.vec3(numbers) };
  return { kind, cause, position: check.vec3(numbers), before: numbers[3], after: numbers[4] };
}

/** A reader of a world's changes, from `World.watch`. */
export class Feed extends Resource {
  /**
   * The changes since the last call, in order. Applying them all to a copy of the world makes it
   * equal to the world again, and each section that they say to read is loaded now. If thousands
   * have waited, they are merged into one for each section.
   * @returns {Change[]}
   */
  take() {
    const all = feeds.get(this).take();
    const changes = [];
    for (let at = 0; at < all.length; ) {
      const [kind, cause, count] = all.subarray(at, at + 3);
      changes.push(readChange(KINDS[kind], CAUSES[cause], all.subarray(at + 3, at + 3 + count)));
      at += 3 + count;
    }
    return changes;
  }

  /** Ends it. */
  free() {
    feeds.take(this)?.free();
  }
}
