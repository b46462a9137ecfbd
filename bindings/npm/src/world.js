import { Blocks, UNKNOWN } from "./blocks.js";
import { bodyOf } from "./body.js";
import { takeBytes } from "./bytes.js";
import * as check from "./check.js";
import { clipOf } from "./clip.js";
import { exportModel } from "./export.js";
import { Feed } from "./feed.js";
import { exportGlb } from "./files.js";
import * as calls from "./generated/calls.js";
import { keysOfWorldBuilder } from "./generated/values.js";
import { importInto } from "./import.js";
import { retained } from "./java/reader.js";
import { withBodies } from "./many-bodies.js";
import { convertMeshes, FORM_KEYS } from "./meshes.js";
import { borrowing, checkWorldIsAlive, isAlive, tie, untie, wasCurrent } from "./owners.js";
import { PhysicalWorld } from "./physical-world.js";
import { clickOf } from "./placing.js";
import { ResourceLoader } from "./resources.js";
import { saveAsRecords, saveInto } from "./saves.js";
import { freeSceneOf } from "./scene.js";
import { sectionArrays, withNames } from "./sections.js";
import { Source, sources } from "./source.js";
import { run } from "./steps.js";
import { checkStorage, MemoryStorage } from "./storage.js";
import { Updater } from "./updates.js";
import { radiiOf, Viewer } from "./viewer.js";

/** @import { Clip } from "./clip.js" */
/** @import { JavaReader } from "./java/reader.js" */
/** @import { Axis, Exported, ExportOptions, FileSource, ModelFormat } from "./types/index.js" */
/** @import { Owner } from "./owners.js" */
/** @import { Terrain } from "./terrain.js" */
/** @import { BiomeTint, Blast, Block, Bounds, Camera, Column, Dimension, Emitter, Explosion, FallingBlock, GlbOptions, ImportOptions, ImportReport, Job, Light, LightSample, MeshForm, MeshOf, MeshOptions, OpenOptions, PackChanges, PlaceOptions, Progress, ResourcePack, ResourceReport, SaveRecord, SectionCollider, SectionData, Storage, TickReport, UpdateStatus, Vec3, View, Volume, WorldOptions } from "./types/index.js" */

const SOURCE_KEYS = ["storage", "seed", "generate", "base", "onError"];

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

/** @type {(rgb: number | null) => [number, number, number] | null} */
const channelsOf = (rgb) => (rgb === null ? null : [rgb >> 16, (rgb >> 8) & 255, rgb & 255]);

/** What `new World` is given, in place of options, for a world that the module has made already. */
class Existing {
  /**
   * @param {Owner} owner
   * @param {number} workers
   * @param {Source} [source]
   */
  constructor(owner, workers, source) {
    this.owner = owner;
    this.workers = workers;
    this.source = source;
  }
}

/** @type {(owner: Owner, workers: number, source?: Source) => World} */
export const existingWorld = (owner, workers, source) =>
  new World(/** @type {any} */ (new Existing(owner, workers, source)));

/** @param {WorldOptions} [options] */
function makeWorld(options) {
  const workers = workerCount(options?.workers);
  return new Existing(calls.worldNew(options), workers);
}

/**
 * Blocks, their light and their meshes, and the bodies that move among them.
 *
 * A change is cheap and only takes note. `update` then brings light and meshes up to date.
 */
export class World extends PhysicalWorld {
  #blocks;
  #resourceLoader = new ResourceLoader();
  #updater;

  /** @param {WorldOptions} [options] */
  constructor(options) {
    super();
    const { owner, workers, source } = options instanceof Existing ? options : makeWorld(options);
    tie(this, owner);
    this.#blocks = tie(new Blocks(), calls.worldBlocks(owner));
    this.#updater = new Updater(owner, workers, source);
    if (source) sources.set(this, source);
  }

  /**
   * Opens the world in a storage, or starts one there. Its updates then load what its viewers want
   * and unload what they leave behind, and it saves its own edits. Absent sections are unknown.
   * @param {OpenOptions} [options]
   * @returns {Promise<World>}
   */
  static async open(options) {
    const given = check.options(options, [...SOURCE_KEYS, ...keysOfWorldBuilder]);
    const { storage = new MemoryStorage(), seed, generate, base, onError, ...worldOptions } = given;
    check.functions({ generate, onError }, SOURCE_KEYS);
    if (generate && seed !== undefined) check.refuse("seed", "left out with `generate`", seed);
    if (base !== undefined && (generate || seed !== undefined)) {
      check.refuse("base", "left out with `seed` or `generate`", base);
    }
    const workers = workerCount(worldOptions.workers);
    checkStorage(storage);
    const parts = { storage, generate, onError, base: base === undefined ? base : retained(base) };
    const [source, owner] = await Source.open(parts, worldOptions, seed);
    return existingWorld(owner, workers, source);
  }

  // Blocks

  /** The block table, which follows the world as it grows. */
  get blocks() {
    return this.#blocks;
  }

  /**
   * The id of a block's name. A colour such as `#ff8800` is added to the table if it is new.
   * @param {string} name
   */
  resolveBlock(name) {
    return calls.worldResolveBlock(this, name);
  }

  /**
   * Adds the blocks of a JSON pack. Whatever holds one that it redefines is lit and meshed again.
   * @param {string | object} pack
   * @param {string} [name] What to call it when it has a mistake.
   * @returns {PackChanges}
   */
  loadPack(pack, name) {
    return this.#blocks.loadPack(pack, name);
  }

  /**
   * Gives the blocks the models and textures of a stack of resource packs, in place of any that they
   * had. All meshes are made again, and neither light nor collision changes. A file that cannot be
   * used is left out, and listed in the report's `problems`.
   * @param {readonly ResourcePack[]} packs Lowest first. The game's jar is such a pack. With none,
   *   the blocks get their own looks back.
   * @returns {Promise<ResourceReport>}
   */
  loadResources(packs) {
    return this.#resourceLoader.load(this, packs);
  }

  /** The textures that have been loaded, or `null`. Each load gives a new object. */
  get resources() {
    return this.#resourceLoader.resources;
  }

  /**
   * The id of the block in a cell, or `UNKNOWN` if its section is unknown.
   * @param {Vec3} cell
   */
  getBlock(cell) {
    return calls.worldGetBlock(this, cell);
  }

  /**
   * Puts a block in a cell, and returns the id of the block that was there.
   * @param {Vec3} cell
   * @param {Block} block
   * @param {{ updates?: boolean }} [options] With `updates` it writes as the game does: the
   *   neighbours answer at once, as a fence does, or in a later `tick`, as water does.
   */
  setBlock(cell, block, options) {
    if (
      options !== undefined &&
      check.flag("updates", check.options(options, ["updates"]).updates)
    ) {
      if (typeof block === "string") return calls.worldSetNamedBlockAndUpdate(this, cell, block);
      return calls.worldSetBlockAndUpdate(this, cell, block);
    }
    if (typeof block === "string") return calls.worldSetNamedBlock(this, cell, block);
    return calls.worldSetBlock(this, cell, block);
  }

  /**
   * Puts blocks in many cells, in order: all of them, or on an error none.
   * @param {readonly { position: Vec3, block: Block }[]} edits
   */
  setBlocks(edits) {
    withNames(
      this.#blocks,
      (idOf) =>
        check
          .list("edits", edits)
          .map((edit) => ({ position: edit?.position, block: idOf(edit?.block) })),
      (all, grown) =>
        grown ? calls.worldSetBlocksWith(this, all, grown) : calls.worldSetBlocks(this, all),
    );
  }

  /**
   * Puts a block in every cell between two corners, both included.
   * @param {Vec3} from
   * @param {Vec3} to
   * @param {Block} block
   */
  fill(from, to, block) {
    if (typeof block === "string") calls.worldFillNamed(this, from, to, block);
    else calls.worldFill(this, from, to, block);
  }

  /**
   * Puts a block in every cell of a box, a ball or a cylinder, and returns how many have changed.
   * @param {Volume} volume
   * @param {Block} block
   */
  fillVolume(volume, block) {
    if (typeof block === "string") return calls.worldFillVolumeNamed(this, volume, block);
    return calls.worldFillVolume(this, volume, block);
  }

  /**
   * Does the same only where a cell holds one of some blocks.
   * @param {Volume} volume
   * @param {Block | readonly Block[]} old A name stands for every state that it fits.
   * @param {Block} block
   */
  replace(volume, old, block) {
    const states = check
      .list("old", Array.isArray(old) ? old : [old])
      .flatMap((each) => (typeof each === "string" ? this.#blocks.states(each) : [each]));
    if (typeof block === "string") return calls.worldReplaceWithNamed(this, volume, states, block);
    return calls.worldReplace(this, volume, states, block);
  }

  /**
   * The ids between two corners, both included, with x changing fastest, then z, then y.
   * @param {Vec3} from
   * @param {Vec3} to
   * @returns {Uint32Array}
   */
  readBlocks(from, to) {
    return calls.worldReadBlocks(this, { min: from, max: to });
  }

  /**
   * Writes a box from ids in the order of `readBlocks`.
   * @param {Vec3} from
   * @param {Vec3} to
   * @param {Uint32Array | number[]} ids
   */
  writeBlocks(from, to, ids) {
    calls.worldWriteBlocks(this, { min: from, max: to }, ids);
  }

  /**
   * Copies the blocks and their data between two corners, both included.
   * @param {Vec3} from
   * @param {Vec3} to
   */
  copy(from, to) {
    return clipOf(calls.worldCopy(this, from, to));
  }

  /**
   * A new clip that is turned about the upright axis, clockwise as seen from above. Its least corner
   * stays where it is. Each block turns too, and keeps its data.
   * @param {Clip} clip
   * @param {number} quarterTurns
   */
  turnClip(clip, quarterTurns) {
    return clipOf(calls.worldTurnClip(this, clip, quarterTurns));
  }

  /**
   * A clip's mirror image, in which the two ends of an axis have changed places.
   * @param {Clip} clip
   * @param {Axis} axis
   */
  mirrorClip(clip, axis) {
    return clipOf(calls.worldMirrorClip(this, clip, axis));
  }

  /**
   * A clip as bytes that name its blocks, and that every later release reads.
   * @param {Clip} clip
   */
  clipToBytes(clip) {
    return takeBytes(calls.worldClipToBytes(this, clip));
  }

  /**
   * The clip in what `clipToBytes` gave, in this world or any other.
   * @param {Uint8Array | ArrayBuffer} bytes
   */
  clipFromBytes(bytes) {
    return clipOf(calls.worldClipFromBytes(this, bytes));
  }

  /**
   * Pastes a clip with its least corner at a cell, air included.
   * @param {Clip} clip
   * @param {Vec3} at
   */
  paste(clip, at) {
    calls.worldPaste(this, clip, at, true);
  }

  /**
   * Like `paste`, but where the clip has air, the world stays as it is.
   * @param {Clip} clip
   * @param {Vec3} at
   */
  overlay(clip, at) {
    calls.worldPaste(this, clip, at, false);
  }

  /** Starts a reader of all that changes from now on. */
  watch() {
    return tie(new Feed(), calls.worldWatch(this));
  }

  // Cell data

  /**
   * Puts bytes of your own on a cell, or with `null` takes them off. They are saved and copied with
   * the block, and dropped when another block takes the cell.
   * @param {Vec3} cell
   * @param {Uint8Array | null} bytes At most 2 MiB.
   * @param {{ shared?: boolean }} [options] A server sends them to its clients only if `shared`.
   */
  setData(cell, bytes, options) {
    const shared = check.flag("shared", check.options(options, ["shared"]).shared);
    if (bytes === null) calls.worldRemoveData(this, cell);
    else calls.worldSetData(this, cell, bytes, shared);
  }

  /**
   * A copy of the bytes on a cell, or `null`.
   * @param {Vec3} cell
   * @returns {Uint8Array | null}
   */
  getData(cell) {
    return calls.worldGetData(this, cell)?.bytes ?? null;
  }

  /**
   * The cells of a section that have data.
   * @param {Vec3} section
   * @returns {Vec3[]}
   */
  cellsWithData(section) {
    return calls.worldCellsWithData(this, section);
  }

  // Biomes

  /**
   * The names of the built-in biomes, sorted.
   * @returns {string[]}
   */
  biomeNames() {
    return calls.worldBiomeNames(this);
  }

  /**
   * The name of the biome at a cell, or `null` if the cell is unknown. Where none has been given, it
   * is `"plains"`.
   * @param {Vec3} cell
   * @returns {string | null}
   */
  getBiome(cell) {
    return this.getBlock(cell) === UNKNOWN ? null : calls.worldGetBiome(this, cell);
  }

  /**
   * The colour that grass, foliage or water has in a cell, blended as in meshes: red, green and blue
   * in sRGB, from 0 to 255. It is `null` if the cell is unknown.
   * @param {Vec3} cell
   * @param {BiomeTint} tint
   * @returns {[number, number, number] | null}
   */
  getTint(cell, tint) {
    return channelsOf(calls.worldGetTint(this, cell, tint));
  }

  /**
   * Sets the biome between two corners, both included. Biomes are kept for each 4×4×4 cells, so the
   * box grows to that grid.
   * @param {Vec3} from
   * @param {Vec3} to
   * @param {string} biome One of `biomeNames()`, or one with a namespace, such as `"mymod:glade"`.
   */
  fillBiome(from, to, biome) {
    calls.worldFillBiome(this, from, to, biome);
  }

  /**
   * Has the borders between biomes fray as they do in a Java world with this seed.
   * @param {number | bigint} seed Taken modulo 2⁶⁴.
   */
  setBiomeSeed(seed) {
    calls.worldSetBiomeSeed(this, seed);
  }

  // Block updates

  /**
   * Runs one game tick of 50 ms: the block ticks that are due, the falling blocks, and then the passive
   * bodies and projectiles. It moves no other body. A server ticks its own worlds.
   * @returns {TickReport}
   */
  tick() {
    return withBodies(this, calls.worldTick(this));
  }

  /**
   * Has every block between two corners look at its neighbours in the next tick. Water that was
   * filled or pasted in then flows, sand falls and fences join.
   * @param {Vec3} from
   * @param {Vec3} to
   */
  wake(from, to) {
    calls.worldWake(this, from, to);
  }

  /**
   * Books a tick for a rule of your own, and says whether the cell had none yet. It is then among
   * the `due` of a later `tick`, if the cell still holds the same block.
   * @param {Vec3} cell
   * @param {number} delay In ticks.
   */
  bookTick(cell, delay) {
    return calls.worldBookTick(this, cell, delay);
  }

  /**
   * The blocks that are falling, oldest first. In a client's world they are where they should be
   * drawn in this frame.
   * @returns {FallingBlock[]}
   */
  fallingBlocks() {
    return calls.worldFallingBlocks(this);
  }

  /**
   * Places a block as a player does, or a fluid as from a bucket, and returns its cells: two for a
   * door, a bed or a tall plant, and none if the game would refuse it.
   * @param {Block} block
   * @param {PlaceOptions} options
   * @returns {Vec3[]}
   */
  place(block, options) {
    checkWorldIsAlive(this);
    const click = clickOf(options);
    if (!click) return [];
    if (typeof block === "string") return calls.worldPlaceNamed(this, block, click).cells;
    return calls.worldPlace(this, block, click).cells;
  }

  /**
   * Breaks a block as a player does, and returns its id. It leaves its water, if it held any.
   * @param {Vec3} cell
   */
  breakBlock(cell) {
    return calls.worldBreakBlock(this, cell);
  }

  /**
   * Opens or closes a door, a trapdoor or a gate, or flips a lever, and says whether anything happened.
   * @param {Vec3} cell
   * @param {{ yaw?: number }} [options] Given the player's `yaw`, a gate opens away from the player.
   */
  useBlock(cell, options) {
    const { yaw } = check.options(options, ["yaw"]);
    return calls.worldUseBlock(this, cell, yaw === undefined ? undefined : { yaw, pitch: 0 });
  }

  /**
   * Takes the source out of a cell as an empty bucket does, and returns the fluid's id, or `null`.
   * A ray with `sources` finds the cell.
   * @param {Vec3} cell
   * @returns {number | null}
   */
  takeFluid(cell) {
    return calls.worldTakeFluid(this, cell) || null;
  }

  /**
   * Sets off an explosion, which removes blocks and pushes bodies as the game's does.
   * @param {Blast} blast
   * @returns {Explosion}
   */
  explode(blast) {
    /** @type {any} */
    const explosion = calls.worldExplode(this, blast);
    for (const push of explosion.pushed) push.body = bodyOf(this, push.body);
    return explosion;
  }

  // Sections

  /**
   * Loads a section, in place of any that is loaded. If an edited one was unloaded there, that comes
   * back instead. In a world from `World.open` this is an edit, and is saved.
   * @param {Vec3} section
   * @param {SectionData} data
   */
  loadSection(section, data) {
    withNames(
      this.#blocks,
      (idOf) => sectionArrays(data, idOf),
      (arrays, grown) =>
        grown
          ? calls.worldLoadSectionWith(this, section, arrays, grown)
          : calls.worldLoadSection(this, section, arrays),
    );
  }

  /**
   * Generates sections and loads them. It is fastest with those of a column next to each other, as
   * `takeWanted` gives them. On an error, none is loaded.
   * @param {Terrain} terrain
   * @param {readonly Vec3[]} sections
   */
  loadTerrain(terrain, sections) {
    calls.worldLoadTerrain(this, terrain, sections);
  }

  /**
   * Unloads a section, which is then air or unknown, and says whether it was loaded.
   *
   * That deletes no edit. The world keeps an edited section, saves it with the rest, and brings it
   * back when it is next loaded, or where absent sections are air, edited.
   * @param {Vec3} section
   */
  unloadSection(section) {
    return calls.worldUnloadSection(this, section);
  }

  /**
   * The ids of a loaded section, indexed `x + 16z + 256y`.
   * @param {Vec3} section
   * @returns {Uint32Array | null}
   */
  section(section) {
    if (!calls.worldSectionStatus(this, section).isLoaded) return null;
    const [x, y, z] = [16 * section.x, 16 * section.y, 16 * section.z];
    return this.readBlocks({ x, y, z }, { x: x + 15, y: y + 15, z: z + 15 });
  }

  /**
   * A loaded section as bytes that name its blocks, and that every later release's `loadSection` takes.
   * @param {Vec3} section
   * @returns {Uint8Array | null}
   */
  sectionBytes(section) {
    const { isLoaded } = calls.worldSectionStatus(this, section);
    return isLoaded ? calls.worldSectionBytes(this, section) : null;
  }

  /**
   * The loaded sections, sorted.
   * @returns {Vec3[]}
   */
  sections() {
    return calls.worldSections(this);
  }

  /**
   * The least and the greatest cell of the whole sections that hold every block but air.
   * @returns {Bounds | null}
   */
  bounds() {
    return calls.worldBounds(this);
  }

  /**
   * A section's solids and fluids as merged boxes, each with its block, for your own physics. They are in
   * the world's coordinates. An unknown section is one solid box of `UNKNOWN`.
   * @param {Vec3} section
   * @returns {SectionCollider[]}
   */
  colliders(section) {
    return calls.worldColliders(this, section);
  }

  /**
   * A section's collision alone, from its origin. Boxes of different blocks are merged too.
   * @param {Vec3} section
   * @returns {Bounds[]}
   */
  collisionBoxes(section) {
    return calls.worldCollisionBoxes(this, section);
  }

  /**
   * The blocks of a section that give light, for your own lights.
   * @param {Vec3} section
   * @returns {Emitter[]}
   */
  emitters(section) {
    return calls.worldEmitters(this, section);
  }

  // Light

  /**
   * Whether it has a sky, and its other settings. For a client's world, the server decides.
   * @returns {Readonly<Dimension>}
   */
  get dimension() {
    return Object.freeze(calls.worldDimension(this));
  }

  /**
   * The light in a cell, or `null` if it is unknown or an update has yet to light it.
   * @param {Vec3} cell
   * @returns {Light | null}
   */
  getLight(cell) {
    return calls.worldGetLight(this, cell);
  }

  /**
   * The block light in a cell in red, green and blue, which are equal unless light is coloured.
   * @param {Vec3} cell
   * @returns {[number, number, number] | null}
   */
  getLightColour(cell) {
    return channelsOf(calls.worldGetLightColour(this, cell));
  }

  /**
   * The light at any point, blended as on a mesh, to light an actor by.
   * @param {Vec3} point
   * @returns {LightSample | null}
   */
  sampleLight(point) {
    return calls.worldSampleLight(this, point);
  }

  /**
   * The light of a box, as `block + 16 * sky` in the order of `readBlocks`, and whether all of it
   * is lit. Cells that are not read as dark.
   * @param {Vec3} from
   * @param {Vec3} to
   * @returns {{ light: Uint8Array, isLit: boolean }}
   */
  readLight(from, to) {
    return calls.worldReadLightBytes(this, { min: from, max: to });
  }

  /**
   * For each `x + 16z` of a column, the y of the lowest cell under open sky, or `OPEN_SKY`.
   * @param {Column} column
   * @returns {Int32Array}
   */
  skyHeights(column) {
    return calls.worldSkyHeights(this, column);
  }

  /**
   * Says where the sky ends in the unknown sections of a column.
   * @param {Column} column
   * @param {Int32Array | number[]} heights As `skyHeights` gives them.
   */
  setSkyHeights(column, heights) {
    calls.worldSetSkyHeights(this, column, heights);
  }

  /**
   * Lets go of the shade of a column's unloaded sections. The world does so by itself for a column
   * that its viewers have left, so this is for a host that has none.
   * @param {Column} column
   */
  forgetSkyHeights(column) {
    calls.worldForgetSkyHeights(this, column);
  }

  // Updates and meshes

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
    checkWorldIsAlive(this);
    return this.#updater.update(budgetOf(options));
  }

  /**
   * Does only the source's part of an update, for a host that takes light and meshes as jobs.
   * @param {{ budget?: number }} [options]
   * @returns {UpdateStatus}
   */
  updateSource(options) {
    checkWorldIsAlive(this);
    return this.#updater.updateSource(budgetOf(options));
  }

  /** Brings all light up to date on this thread, and leaves the meshes to a later update. */
  updateLight() {
    calls.worldUpdateLight(this);
  }

  /**
   * Updates until the source and the workers have nothing left to do, and gives the last status.
   * @returns {Promise<UpdateStatus>}
   */
  settle() {
    return this.#updater.settle(() => checkWorldIsAlive(this));
  }

  /**
   * The meshes that have changed since they were last taken, those of small edits first. Each
   * replaces its section's last one. The arrays are yours.
   * @template {MeshForm & { limit?: number }} [Options={}]
   * @param {Options} [options] Their form, and at most how many to take now.
   * @returns {MeshOf<Options>[]}
   */
  takeMeshes(options) {
    const { limit = Infinity, ...form } = check.options(options, [...FORM_KEYS, "limit"]);
    checkWorldIsAlive(this);
    return convertMeshes(
      form,
      this.#blocks,
      check.limit(limit),
      () => calls.worldTakeMeshes(this, 1)[0],
    );
  }

  /** Has every mesh made and given again, as when a WebGL context was lost. */
  remesh() {
    calls.worldRemesh(this);
  }

  /**
   * What goes into a mesh. Setting it has every mesh made again.
   * @returns {MeshOptions}
   */
  get meshOptions() {
    return Object.freeze(calls.worldMeshOptions(this));
  }

  set meshOptions(options) {
    calls.worldSetMeshOptions(this, options);
  }

  /**
   * The sections, or batches, whose meshes a camera may see, nearest first. Caves that are closed
   * off are left out, and nothing that can be seen ever is.
   * @param {Camera} camera
   * @returns {Vec3[]}
   */
  visibleSections(camera) {
    const { planes = [] } = check.options(camera, ["position", "radius", "planes"], "the camera");
    return calls.worldVisibleSections(this, camera?.position, camera?.radius, planes);
  }

  /**
   * Which sides of a section can be seen from which, as bit `6 * from + to`. The sides are numbered
   * down, up, north, south, west, east.
   * @param {Vec3} section
   */
  visibility(section) {
    return calls.worldVisibility(this, section);
  }

  /**
   * Takes jobs for your own workers, the most pressing first. Each must come back through
   * `finishJob` or `cancelJob`; more may then be ready.
   * @param {number} limit
   * @returns {Job[]}
   */
  takeJobs(limit) {
    return calls.worldTakeJobs(this, limit).map((job) =>
      borrowing(job, () => ({
        ...calls.jobGetInfo(job),
        bytes: takeBytes(calls.jobToBytes(job)),
      })),
    );
  }

  /**
   * Takes in what `JobRunner.run` gave, and says whether the job was out. What has changed since
   * is dropped from it, for a newer job to do.
   * @param {Uint8Array} result
   */
  finishJob(result) {
    return wasCurrent(this, () => calls.worldFinishJobBytes(this, result));
  }

  /**
   * Takes back a job that will not be finished, and says whether it was out.
   * @param {number} ticket
   */
  cancelJob(ticket) {
    return wasCurrent(this, () => calls.worldCancelJob(this, ticket));
  }

  /** The workers that have not failed, the jobs that they hold, and the size of their memories. */
  get workers() {
    return this.#updater.workers;
  }

  // Viewers

  /**
   * Adds a viewer. Sections near it are lit and meshed first, and those in its view are wanted.
   * @param {Vec3} position
   * @param {View} [view] Without one it wants nothing.
   */
  addViewer(position, view) {
    return new Viewer(this, calls.worldAddViewer(this, position, ...radiiOf(view)));
  }

  /**
   * Sections that have come into view and are not loaded, for you to supply. Each is given once:
   * the nearest columns first, and each from the top down. A world from `World.open` gives none.
   * @param {number} [limit]
   * @returns {Vec3[]}
   */
  takeWanted(limit = Infinity) {
    return calls.worldTakeWanted(this, limit);
  }

  /**
   * The sections that were wanted and are now in no view, for you to unload.
   * @returns {Vec3[]}
   */
  takeUnwanted() {
    return calls.worldTakeUnwanted(this, Infinity);
  }

  /**
   * Whether a section is in some view. One that arrives late may no longer be.
   * @param {Vec3} section
   */
  isWanted(section) {
    return calls.worldSectionStatus(this, section).isWanted;
  }

  /**
   * Figures for a loading screen. Its cost follows the sections in view.
   * @returns {Progress}
   */
  progress() {
    return calls.worldProgress(this);
  }

  // Files and saves

  /**
   * Imports a file or a folder. Its contents tell its kind.
   *
   * A `.vox` file or a schematic is pasted, and where it has air, the world stays as it is.
   *
   * A Java world, which is anything that `JavaReader.open` takes, is loaded at its own coordinates. A
   * world that has had no blocks yet takes on its dimension's settings, except those that it was made
   * with. If `area` leaves chunks out, it also takes on the height, and its absent sections become
   * unknown.
   * @param {FileSource | JavaReader} source
   * @param {ImportOptions} [options]
   * @returns {Promise<ImportReport>}
   */
  import(source, options) {
    return importInto(this, source, options);
  }

  /**
   * Writes a box of the world as a schematic or a `.vox` file, and says what that could not hold.
   * @param {ModelFormat} format
   * @param {ExportOptions} [options]
   * @returns {Promise<Exported>}
   */
  export(format, options) {
    return exportModel(this, format, options);
  }

  /**
   * Brings light up to date, and gives the whole world as a `.glb` file.
   * @param {GlbOptions} [options]
   * @returns {Promise<Uint8Array>}
   */
  exportGlb(options) {
    return exportGlb(this, options);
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
    checkWorldIsAlive(this);
    if (storage === undefined) return saveAsRecords(this, this.#updater.source);
    return saveInto(this, this.#updater.source, checkStorage(storage));
  }

  /**
   * Loads the records of a save, all or none, and takes on its settings. If the save has a seed,
   * what it lacks is unknown; unless the world was made so, an edit there generates the section.
   * @param {readonly SaveRecord[]} records
   */
  load(records) {
    calls.worldLoadRecords(this, records);
  }

  /** How many records wait to be committed to the world's storage. */
  get unsaved() {
    return calls.worldGetStats(this).unsaved;
  }

  /**
   * The seed of the terrain that lies under the world's edits, if it has one.
   * @returns {bigint | null}
   */
  get seed() {
    return calls.worldGetStats(this).seed;
  }

  /**
   * Where new players stand: as it was set, which is saved, or else as the terrain has it.
   * @returns {Readonly<Vec3>}
   */
  get spawn() {
    return Object.freeze(calls.worldSpawn(this));
  }

  set spawn(position) {
    calls.worldSetSpawn(this, position);
  }

  /**
   * Commits every edit to the world's storage. If that fails, the edits stay in the world and are
   * tried again. In a world with no source it does nothing.
   * @returns {Promise<void>}
   */
  async flush() {
    checkWorldIsAlive(this);
    const { source } = this.#updater;
    if (source) await run(source.flush());
  }

  // Memory

  /** The bytes that the world holds, apart from meshes, the block table and workers. */
  memoryBytes() {
    return calls.worldGetStats(this).memoryBytes;
  }

  /**
   * Commits what is left, and frees the world. If that fails the world stays open: try again, save
   * it elsewhere, or free it. To close it twice is harmless.
   * @returns {Promise<void>}
   */
  async close() {
    if (isAlive(this)) await this.flush();
    await this.#free();
  }

  /** Closes it at the end of an `await using` block. */
  [Symbol.asyncDispose]() {
    return this.close();
  }

  /**
   * Frees all that it holds, and stops its workers. To free it twice is harmless. A world with a
   * source first commits what is left; `close` also waits for that, and says how it went.
   */
  free() {
    this.#free();
  }

  #free() {
    const owner = untie(this);
    if (!owner) return undefined;
    this.#updater.stopWorkers();
    untie(this.#blocks)?.free();
    freeSceneOf(this);
    this.#resourceLoader.free();
    const { source } = this.#updater;
    return source ? source.release() : owner.free();
  }
}
