// Measures frames and edits, and records runs.

import { sectionAt } from "voxrt";
import { keyOf } from "./render/meshes.js";

/** @import { Vec3 } from "voxrt" */

/**
 * @typedef {object} Edit
 * @property {string} cell
 * @property {string} section
 * @property {number} sent
 * @property {number} [ackMs] From sending it to the server's answer.
 * @property {number} [meshMs] From sending it to its section's next mesh.
 */

/** The frames that the chart shows. */
const HISTORY = 240;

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
  /** The player's last. @type {Edit | undefined} */
  edit;
  /** @type {{ frames: number[][], samples: object[] } | undefined} */
  recording;
  /** The last run that was recorded. @type {object | undefined} */
  run;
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
    this.edit = { cell: keyOf(cell), section: keyOf(sectionAt(cell)), sent: performance.now() };
  }

  /** @param {Vec3} cell */
  editAnswered(cell) {
    if (this.edit?.cell === keyOf(cell)) this.edit.ackMs ??= performance.now() - this.edit.sent;
  }

  /** From the last edit's answer on to its mesh. It is 0 where the prediction was drawn sooner. */
  get answerToMeshMs() {
    const { ackMs, meshMs } = this.edit ?? {};
    return ackMs === undefined || meshMs === undefined ? undefined : Math.max(0, meshMs - ackMs);
  }

  /** @type {(section: Vec3, isEmpty: boolean) => void} */
  meshPublished(section, isEmpty) {
    if (!isEmpty && this.#joined) this.firstTerrainMs ??= performance.now() - this.#joined;
    if (this.edit?.section === keyOf(section))
      this.edit.meshMs ??= performance.now() - this.edit.sent;
  }

  startRecording() {
    this.recording = { frames: [], samples: [] };
  }

  stopRecording() {
    const { recording } = this;
    this.recording = undefined;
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
}
