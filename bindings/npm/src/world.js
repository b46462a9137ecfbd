// The last part of `World`: its choices, its source, its updates and meshes, and its viewers.

import { tables } from "./blocks.js";
import * as check from "./check.js";
import { convertMeshes, FORM_KEYS, MESH_KEYS, meshBits, meshOptionsOf } from "./meshes.js";
import { Pool } from "./pool.js";
import { rawRecords } from "./records.js";
import { saveAsRecords, saveInto } from "./saves.js";
import { Source, sources } from "./source.js";
import { run } from "./steps.js";
import { checkStorage, MemoryStorage } from "./storage.js";
import { checkSeed } from "./terrain.js";
import { Viewer, viewArguments, viewers } from "./viewer.js";
import { borrowing, wasm } from "./wasm.js";
import { worlds } from "./world-blocks.js";
import { WorldBodies } from "./world-bodies.js";

/** @import { RawWorld } from "../wasm/voxrt.js" */
/** @import { Camera, Job, MeshForm, MeshOf, MeshOptions, OpenOptions, Progress, SaveRecord, Storage, UpdateStatus, Vec3, View, WorldOptions } from "./types/index.js" */

// biome-ignore format: a list
const STATUSES = /** @type {const} */ ([
  "done", "out-of-time", "meshes-full", "waiting-for-jobs", "waiting-for-source",
]);
// biome-ignore format: a list
export const WORLD_KEYS = [
  "blocks", "absent", "height", "workers", "light", "sky", "colouredLight", "meshing", "mesh",
  "batch", "meshLimit", "memoryLimit", "fastLava", "keepEdits",
];
const SOURCE_KEYS = ["storage", "seed", "generate", "onError"];

/** @param {WorldOptions} options */
export function builder(options) {
  const { blocks, absent, height, batch = 1, meshLimit, memoryLimit } = options;
  /** @type {(name: string, bytes?: number) => number} */
  const limit = (name, bytes) => (bytes === undefined ? 0 : check.whole(name, bytes, 1, 2 ** 31));
  /** @type {(name: string, value?: boolean) => boolean | undefined} */
  const setting = (name, value) => (value === undefined ? value : check.flag(name, value));
  const bounds = height === undefined ? [] : [height?.min, height?.max];
  const choices = /** @type {const} */ ([
    absent === undefined ? absent : check.choice("absent", absent, ["air", "unknown"]) === 1,
    new Int32Array(bounds.map((y) => check.coordinate("height.min and height.max", y))),
    check.flag("light", options.light, true),
    setting("sky", options.sky),
    check.flag("colouredLight", options.colouredLight),
    check.flag("meshing", options.meshing, true),
    meshBits(check.options(options.mesh, MESH_KEYS, "mesh")),
    check.whole("batch", batch),
    limit("meshLimit", meshLimit),
    limit("memoryLimit", memoryLimit),
    setting("fastLava", options.fastLava),
    check.flag("keepEdits", options.keepEdits, true),
  ]);
  return new (wasm().RawBuilder)(blocks === undefined ? blocks : tables.get(blocks)(), ...choices);
}

/** @param {WorldOptions["workers"]} workers */
export function workerCount(workers = 0) {
  if (workers !== true) return check.whole("workers", workers === false ? 0 : workers, 0, 64);
  return Math.max(1, Math.min(4, (globalThis.navigator?.hardwareConcurrency ?? 2) - 1));
}

/** @param {{ budget?: number }} [options] */
function budgetOf(options) {
  const { budget = Infinity } = check.options(options, ["budget"]);
  return check.number("budget", budget, 0, Infinity);
}

/** @type {RawWorld | undefined} */
let adopted;

/**
 * The public face of a world that the module has made.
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
   * Opens the world in a storage, or starts one there. Its updates then load what its viewers want
   * and unload what they leave behind, and it saves its own edits. Absent sections are unknown.
   * @param {OpenOptions} [options]
   * @returns {Promise<World>}
   */
  static async open(options) {
    const given = check.options(options, [...SOURCE_KEYS, ...WORLD_KEYS]);
    const { storage = new MemoryStorage(), generate, onError } = given;
    for (const [name, value] of Object.entries({ generate, onError })) {
      if (value !== undefined && typeof value !== "function")
        check.refuse(name, "a function", value);
    }
    const seed = given.seed === undefined ? undefined : checkSeed(given.seed);
    if (generate && seed !== undefined)
      check.refuse("seed", "left out with `generate`", given.seed);
    const workers = workerCount(given.workers);
    const parts = { storage: checkStorage(storage), generate, onError };
    const [source, raw] = await Source.open(parts, builder(given), seed);
    const world = adopt(raw, workers);
    sources.set(world, source);
    return world;
  }

  /**
   * Brings light and then meshes up to date: small edits first, then what is nearest to a viewer. A
   * world from `World.open` also loads, commits and unloads, and throws what has failed there; what
   * was done stays done, and the world can go on.
   *
   * With workers or a source it takes in answers and asks for more, so call it in every frame.
   * @param {{ budget?: number }} [options] The milliseconds to spend. It may overrun by one job.
   * @returns {UpdateStatus}
   */
  update(options) {
    const budget = budgetOf(options);
    const [raw, source] = [worlds.get(this), sources.get(this)];
    if (!source) return this.#lightAndMesh(budget);
    const deadline = performance.now() + budget;
    const left = () => Math.max(0, deadline - performance.now());
    for (;;) {
      // The source leaves half for light and meshes, and gets what those do not need.
      source.work(left() / 2);
      const status = this.#lightAndMesh(left());
      const ofSource = STATUSES[raw.source_status()];
      if (status === "done" && ofSource === "out-of-time" && left() > 0) continue;
      source.report();
      return status === "done" ? ofSource : status;
    }
  }

  /** @param {number} budget */
  #lightAndMesh(budget) {
    const raw = worlds.get(this);
    if (!this.#pool?.isReady) return STATUSES[raw.update(budget)];
    if (!this.#pool.exchange(budget)) return "out-of-time";
    return this.#pool.jobs ? "waiting-for-jobs" : STATUSES[raw.update(0)];
  }

  /**
   * Does only the source's part of an update, for a host that takes light and meshes as jobs.
   * @param {{ budget?: number }} [options]
   * @returns {UpdateStatus}
   */
  updateSource(options) {
    const [budget, raw] = [budgetOf(options), worlds.get(this)];
    sources.get(this)?.work(budget);
    const status = STATUSES[raw.source_status()];
    sources.get(this)?.report();
    return status;
  }

  /** Brings all light up to date on this thread, and leaves the meshes to a later update. */
  updateLight() {
    worlds.get(this).update_light();
  }

  /**
   * Updates until the source and the workers have nothing left to do, and gives the last status.
   * @returns {Promise<UpdateStatus>}
   */
  async settle() {
    const source = sources.get(this);
    for (let isFirst = true; ; isFirst = false) {
      worlds.get(this);
      source?.work(Infinity, isFirst);
      if (source?.isWaiting) {
        await source.nextAnswer();
        continue;
      }
      // Short updates leave the work to workers that are still starting.
      const status = this.#lightAndMesh(this.#pool?.hands.length ? 4 : Infinity);
      if (status === "out-of-time") await new Promise((resolve) => setTimeout(resolve));
      else if (this.#pool?.jobs) await this.#pool.answer();
      else {
        source?.report();
        return status;
      }
    }
  }

  /**
   * Commits every edit to the world's storage. If that fails, the edits stay in the world and are
   * tried again. In a world with no source it does nothing.
   * @returns {Promise<void>}
   */
  async flush() {
    worlds.get(this);
    const source = sources.get(this);
    if (source) await run(source.flush());
  }

  /**
   * Commits what is left, and frees the world. If that fails the world stays open: try again, save
   * it elsewhere, or free it. To close it twice is harmless.
   * @returns {Promise<void>}
   */
  async close() {
    if (worlds.has(this)) await this.flush();
    await this.#free();
  }

  /** Closes it at the end of an `await using` block. */
  [Symbol.asyncDispose]() {
    return this.close();
  }

  /**
   * The world as the records of a save: its settings, its edits whether they are loaded or not, and
   * what you have loaded. Terrain is saved as its seed. Store each over any with the same key.
   * @overload
   * @returns {SaveRecord[]}
   */
  /**
   * Writes those records to a storage, all or none. For a world from `World.open`, that is an exact
   * copy of its save. A save that this world has neither loaded nor written is refused.
   * @overload
   * @param {Storage} storage
   * @returns {Promise<void>}
   */
  /** @param {Storage} [storage] */
  save(storage) {
    const raw = worlds.get(this);
    if (storage === undefined) return saveAsRecords(raw, sources.get(this));
    return saveInto(() => worlds.get(this), sources.get(this), checkStorage(storage));
  }

  /**
   * Loads the records of a save, all or none, and takes on its settings. If the save has a seed,
   * what it lacks is unknown; unless the world was made so, an edit there generates the section.
   * @param {readonly SaveRecord[]} records
   */
  load(records) {
    const raw = worlds.get(this);
    raw.load(rawRecords(records));
  }

  /** How many records wait to be committed to the world's storage. */
  get unsaved() {
    return worlds.get(this).unsaved();
  }

  /**
   * The seed of the terrain that lies under the world's edits, if it has one.
   * @returns {bigint | null}
   */
  get seed() {
    return worlds.get(this).seed() ?? null;
  }

  /**
   * Where new players stand: as it was set, which is saved, or else as the terrain has it.
   * @returns {Readonly<Vec3>}
   */
  get spawn() {
    return Object.freeze(check.vec3(worlds.get(this).spawn()));
  }

  set spawn(position) {
    worlds.get(this).set_spawn(...check.point("spawn", position));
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
   * the nearest columns first, and each from the top down. A world from `World.open` gives none.
   * @param {number} [limit]
   * @returns {Vec3[]}
   */
  takeWanted(limit = Infinity) {
    return check.records(worlds.get(this).take_wanted(check.limit(limit)), 3, check.vec3);
  }

  /**
   * The sections that were wanted and are now in no view, for you to unload.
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

  /**
   * Frees all that it holds, and stops its workers. To free it twice is harmless. A world with a
   * source first commits what is left; `close` also waits for that, and says how it went.
   */
  free() {
    this.#free();
  }

  #free() {
    this.#pool?.close();
    this.#pool = undefined;
    const [raw, source] = [worlds.take(this), sources.get(this)];
    return source ? raw && source.release() : raw?.free();
  }
}
