// The last part of `World`: its choices, its updates and meshes, and its viewers.

import { tables } from "./blocks.js";
import * as check from "./check.js";
import { convertMeshes, FORM_KEYS, MESH_KEYS, meshBits, meshOptionsOf } from "./meshes.js";
import { Pool } from "./pool.js";
import { Viewer, viewArguments, viewers } from "./viewer.js";
import { borrowing, wasm } from "./wasm.js";
import { worlds } from "./world-blocks.js";
import { WorldBodies } from "./world-bodies.js";

/** @import { RawWorld } from "../wasm/voxrt.js" */
/** @import { Camera, Job, MeshForm, MeshOf, MeshOptions, Progress, UpdateStatus, Vec3, View, WorldOptions } from "./types/index.js" */

const STATUSES = /** @type {const} */ (["done", "out-of-time", "meshes-full", "waiting-for-jobs"]);
// biome-ignore format: a list
export const WORLD_KEYS = [
  "blocks", "absent", "height", "workers", "light", "sky", "colouredLight", "meshing", "mesh",
  "batch", "meshLimit", "memoryLimit", "fastLava",
];

/** @param {WorldOptions} options */
export function builder(options) {
  const { blocks, absent = "air", height, batch = 1, meshLimit, memoryLimit } = options;
  /** @type {(name: string, bytes?: number) => number} */
  const limit = (name, bytes) => (bytes === undefined ? 0 : check.whole(name, bytes, 1, 2 ** 31));
  const bounds = height === undefined ? [] : [height?.min, height?.max];
  const choices = /** @type {const} */ ([
    check.choice("absent", absent, ["air", "unknown"]) === 1,
    new Int32Array(bounds.map((y) => check.coordinate("height.min and height.max", y))),
    check.flag("light", options.light, true),
    check.flag("sky", options.sky, true),
    check.flag("colouredLight", options.colouredLight),
    check.flag("meshing", options.meshing, true),
    meshBits(check.options(options.mesh, MESH_KEYS, "mesh")),
    check.whole("batch", batch),
    limit("meshLimit", meshLimit),
    limit("memoryLimit", memoryLimit),
    check.flag("fastLava", options.fastLava),
  ]);
  return new (wasm().RawBuilder)(blocks === undefined ? blocks : tables.get(blocks)(), ...choices);
}

/** @param {WorldOptions["workers"]} workers */
export function workerCount(workers = 0) {
  if (workers !== true) return check.whole("workers", workers === false ? 0 : workers, 0, 64);
  return Math.max(1, Math.min(4, (globalThis.navigator?.hardwareConcurrency ?? 2) - 1));
}

/** @type {RawWorld | undefined} */
let adopted;

/**
 * The public face of a client's or a server's world.
 * @param {RawWorld} raw
 */
export function adopt(raw, workers = 0) {
  adopted = raw;
  return new World({ workers });
}

/**
 * Blocks, their light and their meshes, and the bodies that move among them.
 *
 * A change is cheap and only takes note. `update` then brings light and meshes up to date.
 */
export class World extends WorldBodies {
  /** @type {Pool | undefined} */
  #pool;

  /** @param {WorldOptions} [options] */
  constructor(options) {
    super();
    const given = check.options(options, WORLD_KEYS);
    const workers = workerCount(given.workers);
    const raw = adopted ?? new (wasm().RawWorld)(builder(given));
    adopted = undefined;
    worlds.set(this, raw);
    if (workers > 0) this.#pool = new Pool(raw, workers);
  }

  /**
   * Brings light and then meshes up to date: small edits first, then what is nearest to a viewer.
   *
   * With workers it takes in their results and hands out more, so call it in every frame.
   * @param {{ budget?: number }} [options] The milliseconds to spend. It may overrun by one job.
   * @returns {UpdateStatus}
   */
  update(options) {
    const { budget = Infinity } = check.options(options, ["budget"]);
    check.number("budget", budget, 0, Infinity);
    const raw = worlds.get(this);
    if (!this.#pool?.isReady) return STATUSES[raw.update(budget)];
    if (!this.#pool.exchange(budget)) return "out-of-time";
    return this.#pool.jobs ? "waiting-for-jobs" : STATUSES[raw.update(0)];
  }

  /** Brings all light up to date on this thread, and leaves the meshes to a later update. */
  updateLight() {
    worlds.get(this).update_light();
  }

  /**
   * Updates until the workers have nothing left to do, and gives the last status.
   * @returns {Promise<UpdateStatus>}
   */
  async settle() {
    for (;;) {
      // Short updates leave the work to workers that are still starting.
      const status = this.update({ budget: this.#pool?.hands.length ? 4 : Infinity });
      if (status === "out-of-time") await new Promise((resolve) => setTimeout(resolve));
      else if (this.#pool?.jobs) await this.#pool.answer();
      else return status;
    }
  }

  /**
   * The meshes that have changed since they were last taken, those of small edits first. Each
   * replaces its section's last one. The arrays are yours.
   * @template {MeshForm & { limit?: number }} [Options={}]
   * @param {Options} [options] Their form, and at most how many to take now.
   * @returns {MeshOf<Options>[]}
   */
  takeMeshes(options) {
    const given = check.options(options, [...FORM_KEYS, "limit"]);
    const raw = worlds.get(this);
    return convertMeshes(given, check.limit(given.limit ?? Infinity), () => raw.take_mesh());
  }

  /** Has every mesh made and given again, as when a WebGL context was lost. */
  remesh() {
    worlds.get(this).remesh();
  }

  /**
   * What goes into a mesh. Setting it has every mesh made again.
   * @returns {MeshOptions}
   */
  get meshOptions() {
    return Object.freeze(meshOptionsOf(worlds.get(this).mesh_options()));
  }

  set meshOptions(options) {
    worlds.get(this).set_mesh_options(meshBits(check.options(options, MESH_KEYS)));
  }

  /**
   * The sections, or batches, whose meshes a camera may see, nearest first. Caves that are closed
   * off are left out, and nothing that can be seen ever is.
   * @param {Camera} camera
   * @returns {Vec3[]}
   */
  visibleSections(camera) {
    const { radius, planes = [] } = check.options(
      camera,
      ["position", "radius", "planes"],
      "the camera",
    );
    const sections = worlds
      .get(this)
      .visible_sections(
        ...check.point("position", camera?.position),
        check.whole("radius", radius),
        check.array("planes", planes, Float64Array, 4),
      );
    return check.records(sections, 3, check.vec3);
  }

  /**
   * Which sides of a section can be seen from which, as bit `6 * from + to`. The sides are numbered
   * down, up, north, south, west, east.
   * @param {Vec3} section
   */
  visibility(section) {
    return worlds.get(this).visibility(...check.cell("section", section));
  }

  /**
   * Takes jobs for your own workers, the most pressing first. Each must come back through
   * `finishJob` or `cancelJob`; more may then be ready.
   * @param {number} limit
   * @returns {Job[]}
   */
  takeJobs(limit) {
    const jobs = [];
    for (const most = check.limit(limit); jobs.length < most; ) {
      const job = worlds.get(this).take_job(false);
      if (!job) break;
      const read = () => ({
        ticket: job.ticket(),
        isUrgent: job.is_urgent(),
        bytes: job.to_bytes(),
      });
      jobs.push(/** @type {Job} */ (borrowing(job, read)));
    }
    return jobs;
  }

  /**
   * Takes in what `JobRunner.run` gave, and says whether the job was out. What has changed since
   * is dropped from it, for a newer job to do.
   * @param {Uint8Array} result
   */
  finishJob(result) {
    return worlds.get(this).finish_job(check.bytes("result", result));
  }

  /**
   * Takes back a job that will not be finished, and says whether it was out.
   * @param {number} ticket
   */
  cancelJob(ticket) {
    return worlds.get(this).cancel_job(check.whole("ticket", ticket, 0, Number.MAX_SAFE_INTEGER));
  }

  /**
   * Adds a viewer. Sections near it are lit and meshed first, and those in its view are wanted.
   * @param {Vec3} position
   * @param {View} [view] Without one it wants nothing.
   */
  addViewer(position, view) {
    const id = worlds
      .get(this)
      .add_viewer(...check.point("position", position), ...viewArguments(view));
    const viewer = new Viewer();
    const forget = () => void (worlds.has(this) && worlds.get(this).remove_viewer(id));
    viewers.set(viewer, { world: () => worlds.get(this), id, forget });
    return viewer;
  }

  /**
   * Sections that have come into view and are not loaded, for you to supply. Each is given once:
   * the nearest columns first, and each from the top down.
   * @param {number} [limit]
   * @returns {Vec3[]}
   */
  takeWanted(limit = Infinity) {
    return check.records(worlds.get(this).take_wanted(check.limit(limit)), 3, check.vec3);
  }

  /**
   * The sections that were wanted and are now in no view, for you to save and unload.
   * @returns {Vec3[]}
   */
  takeUnwanted() {
    return check.records(worlds.get(this).take_unwanted(), 3, check.vec3);
  }

  /**
   * Whether a section is in some view. One that arrives late may no longer be.
   * @param {Vec3} section
   */
  isWanted(section) {
    return worlds.get(this).is_wanted(...check.cell("section", section));
  }

  /**
   * Figures for a loading screen. Its cost follows the sections in view.
   * @returns {Progress}
   */
  progress() {
    const [wanted, loaded, published] = worlds.get(this).progress();
    return { wanted, loaded, published };
  }

  /** The bytes that the world holds, apart from meshes, the block table and workers. */
  memoryBytes() {
    return worlds.get(this).memory_bytes();
  }

  /** The workers that have not failed, the jobs that they hold, and the size of their memories. */
  get workers() {
    const hands = this.#pool?.hands ?? [];
    const memoryBytes = hands.reduce((bytes, hand) => bytes + hand.memory, 0);
    return { count: hands.length, jobs: this.#pool?.jobs ?? 0, memoryBytes };
  }

  /** Frees all that it holds, and stops its workers. To free it twice is harmless. */
  free() {
    this.#pool?.close();
    this.#pool = undefined;
    worlds.take(this)?.free();
  }
}
