import * as check from "./check.js";
import { Handles, Resource, wasm } from "./wasm.js";

/** @import { RawRunner } from "../wasm/voxrt.js" */

/** @type {Handles<RawRunner>} */
const runners = new Handles("job runner");

/** Runs the jobs of `World.takeJobs`, in a worker of your own. Keep one for each thread. */
export class JobRunner extends Resource {
  constructor() {
    super();
    runners.set(this, new (wasm().RawRunner)());
  }

  /**
   * Does a job's work, and gives the bytes for `World.finishJob`.
   * @param {Uint8Array} job
   * @returns {Uint8Array<ArrayBuffer>}
   */
  run(job) {
    return /** @type {Uint8Array<ArrayBuffer>} */ (runners.get(this).run(check.bytes("job", job)));
  }

  free() {
    runners.take(this)?.free();
  }
}
