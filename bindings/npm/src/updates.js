// An update of a world, which takes turns between its source, its workers and its own work.

import * as calls from "./generated/calls.js";
import { Pool } from "./pool.js";

/** @import { Owner } from "./owners.js" */
/** @import { Source } from "./source.js" */
/** @import { UpdateStatus } from "./types/index.js" */

/** While workers are still starting, updates this short leave the work to them, in ms. */
const SHORT_BUDGET = 4;

export class Updater {
  #world;
  /** @type {Pool | undefined} */
  #pool;

  /**
   * @param {Owner} world
   * @param {number} workers
   * @param {Source} [source]
   */
  constructor(world, workers, source) {
    this.#world = world;
    this.source = source;
    if (workers > 0) this.#pool = new Pool(world, workers);
  }

  /**
   * @param {number} budget In milliseconds.
   * @returns {UpdateStatus}
   */
  update(budget) {
    const { source } = this;
    if (!source) return this.#lightAndMesh(budget);
    const deadline = performance.now() + budget;
    const left = () => Math.max(0, deadline - performance.now());
    for (;;) {
      // The source leaves half for light and meshes, and gets what those do not need.
      source.work(left() / 2);
      const status = this.#lightAndMesh(left());
      const ofSource = calls.worldSourceStatus(this.#world);
      if (status === "done" && ofSource === "out-of-time" && left() > 0) continue;
      source.report();
      return status === "done" ? ofSource : status;
    }
  }

  /** @param {number} budget */
  updateSource(budget) {
    this.source?.work(budget);
    const status = calls.worldSourceStatus(this.#world);
    this.source?.report();
    return status;
  }

  /** @param {() => void} checkAlive The world may be freed while this waits. */
  async settle(checkAlive) {
    const { source } = this;
    for (let isFirst = true; ; isFirst = false) {
      checkAlive();
      source?.work(Infinity, isFirst);
      if (source?.isWaiting) {
        await source.nextAnswer();
        continue;
      }
      const status = this.#lightAndMesh(this.#pool?.members.length ? SHORT_BUDGET : Infinity);
      if (status === "out-of-time") {
        await new Promise((resolve) => setTimeout(resolve));
      } else if (this.#pool?.jobs) {
        await this.#pool.answer();
      } else {
        source?.report();
        return status;
      }
    }
  }

  /** @type {(budget: number) => UpdateStatus} */
  #lightAndMesh(budget) {
    if (!this.#pool?.isReady) return calls.worldLightAndMesh(this.#world, budget);
    if (!this.#pool.exchange(budget)) return "out-of-time";
    return this.#pool.jobs ? "waiting-for-jobs" : calls.worldLightAndMesh(this.#world, 0);
  }

  get workers() {
    const members = this.#pool?.members ?? [];
    const memoryBytes = members.reduce((bytes, member) => bytes + member.memory, 0);
    return { count: members.length, jobs: this.#pool?.jobs ?? 0, memoryBytes };
  }

  stopWorkers() {
    this.#pool?.close();
    this.#pool = undefined;
  }
}
