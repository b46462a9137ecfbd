import { takeBytes } from "./bytes.js";
import * as calls from "./generated/calls.js";
import { Resource, tie } from "./owners.js";

/** Runs the jobs of `World.takeJobs`, in a worker of your own. Keep one for each thread. */
export class JobRunner extends Resource {
  constructor() {
    super();
    tie(this, calls.runnerNew());
  }

  /**
   * Does a job's work, and gives the bytes for `World.finishJob`.
   * @param {Uint8Array} job
   */
  run(job) {
    return takeBytes(calls.runnerRunBytes(this, job));
  }
}
