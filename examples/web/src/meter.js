// Measures frames and edits, records runs, and flies the set route.

import { sectionAt } from "voxrt";
import { keyOf } from "./render/meshes.js";

/** @import { BodyState, Input, Vec3 } from "voxrt" */

/** The frames that the chart shows. */
const HISTORY = 240;
const ROUTE = { altitude: 160, seconds: 30 };

/** @type {(values: number[], share: number) => number} */
export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? 0;

export class Meter {
  /** The last frames: the time since the one before, and the time spent in script, in ms. @type {number[][]} */
  frames = [];
  /** The script time since the last frame, that of messages included. */
  spent = 0;
  /** From joining to the first mesh. @type {number | undefined} */
  firstTerrainMs;
  /** @type {{ section: string, sent: number, ackMs?: number, meshMs?: number } | undefined} */
  edit;
  /** @type {{ frames: number[][], samples: object[] } | undefined} */
  recording;
  /** The last run that was recorded. @type {object | undefined} */
  run;
  /** When the route's level flight began, or 0 while it climbs. @type {number | undefined} */
  route;
  /** @type {number | undefined} */
  #joined;
  #lastFrame = performance.now();

  /** @param {() => void} work */
  time(work) {
    const start = performance.now();
    work();
    this.spent += performance.now() - start;
  }

  endFrame() {
    const now = performance.now();
    const frame = [now - this.#lastFrame, this.spent];
    if (this.frames.push(frame) > HISTORY) this.frames.shift();
    this.recording?.frames.push(frame);
    [this.#lastFrame, this.spent] = [now, 0];
  }

  joining() {
    this.#joined = performance.now();
  }

  /** @param {Vec3} cell */
  editSent(cell) {
    this.edit = { section: keyOf(sectionAt(cell)), sent: performance.now() };
  }

  editAnswered() {
    if (this.edit) this.edit.ackMs ??= performance.now() - this.edit.sent;
  }

  /** @type {(section: Vec3, isEmpty: boolean) => void} */
  meshPublished(section, isEmpty) {
    if (!isEmpty && this.#joined) this.firstTerrainMs ??= performance.now() - this.#joined;
    if (this.edit?.section === keyOf(section))
      this.edit.meshMs ??= performance.now() - this.edit.sent;
  }

  toggleRecording() {
    const { recording } = this;
    [this.recording, this.route] = [recording ? undefined : { frames: [], samples: [] }, undefined];
    if (!recording) return;
    const summary = (/** @type {number} */ column) => {
      const values = recording.frames.map((frame) => frame[column]);
      return {
        median: percentile(values, 0.5),
        p95: percentile(values, 0.95),
        max: percentile(values, 1),
      };
    };
    this.run = {
      frameMs: summary(0),
      scriptMs: summary(1),
      firstTerrainMs: this.firstTerrainMs,
      ...recording,
    };
  }

  /**
   * The controls of the route: up to a height, and then a sprint along +Z, which is recorded.
   * @param {BodyState} body
   * @returns {Input}
   */
  steer({ position, flying }) {
    const isLow = position.y < ROUTE.altitude;
    if (this.route === 0 && !isLow) {
      [this.recording, this.route] = [{ frames: [], samples: [] }, performance.now()];
    } else if (this.route && performance.now() - this.route > ROUTE.seconds * 1000) {
      this.toggleRecording();
    }
    return { forward: this.route ? 1 : 0, sprint: flying, jump: isLow, yaw: 0, pitch: 20 };
  }
}
