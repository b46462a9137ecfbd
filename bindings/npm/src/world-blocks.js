// The first of the three parts of `World`: its blocks, their light, and files.

import { Blocks, colourArguments, loadPack, tables } from "./blocks.js";
import * as check from "./check.js";
import { Feed, feeds } from "./feed.js";
import { filesModule } from "./files.js";
import { sectionArguments, withNames } from "./sections.js";
import { terrains } from "./terrain.js";
import { borrowing, Handles, Resource } from "./wasm.js";

/** @import { Imported } from "../wasm/files.js" */
/** @import { RawClip, RawWorld } from "../wasm/voxrt.js" */
/** @import { Terrain } from "./terrain.js" */
/** @import { Block, Bounds, Colour, ColourOptions, Column, Emitter, ImportReport, Light, LightSample, PackChanges, SectionData, Vec3 } from "./types/index.js" */

/** @type {Handles<RawWorld>} */
export const worlds = new Handles("world");
/** @type {Handles<RawClip>} */
const clips = new Handles("clip");

/** A box of blocks, from `World.copy`. It knows their names, so it can be pasted into any world. */
export class Clip extends Resource {
  /**
   * Where it was copied from. Pasting it at `min` undoes what was done there since.
   * @returns {Bounds}
   */
  get bounds() {
    return check.corners(clips.get(this).bounds());
  }

  free() {
    clips.take(this)?.free();
  }
}

/** @type {(block: Block) => [id: number, name?: string]} */
const idOrName = (block) =>
  typeof block === "string" ? [0, check.text("name", block)] : [check.whole("block", block)];

/** @type {(world: RawWorld, file: Imported, isPasted: boolean) => ImportReport} */
function takeIn(world, file, isPasted) {
  return borrowing(file, () => {
    const report = JSON.parse(file.report);
    const area = isPasted ? check.box(report.bounds.min, report.bounds.max) : new Int32Array();
    world.add_parcel(file.parcel, area);
    return report;
  });
}

export class WorldBlocks extends Resource {
  #blocks = new Blocks();

  constructor() {
    super();
    tables.set(this.#blocks, () => worlds.get(this).blocks());
  }

  /** The block table, which follows the world as it grows. */
  get blocks() {
    return this.#blocks;
  }

  /**
   * The id of a block's name. A colour such as `#ff8800` is added to the table if it is new.
   * @param {string} name
   */
  resolveBlock(name) {
    return worlds.get(this).resolve_block(check.text("name", name), false);
  }

  /**
   * The id for a name from a save. A state that the table lacks keeps its name, and acts as the
   * nearest state of its block, or as a plain cube.
   * @param {string} name
   */
  resolveSavedBlock(name) {
    return worlds.get(this).resolve_block(check.text("name", name), true);
  }

  /**
   * The id of a cube of one sRGB colour, which is added to the table if it is new.
   * @param {Colour} colour
   * @param {ColourOptions} [options]
   */
  addColour(colour, options) {
    return worlds.get(this).add_colour(...colourArguments(colour, options));
  }

  /**
   * Adds the blocks of a JSON pack. Whatever holds one that it redefines is lit and meshed again.
   * @param {string | object} pack
   * @param {string} [name] What to call it when it has a mistake.
   * @returns {PackChanges}
   */
  loadPack(pack, name) {
    return loadPack(worlds.get(this), pack, name);
  }

  /**
   * The id of the block in a cell, or `UNKNOWN` if its section is unknown.
   * @param {Vec3} cell
   */
  getBlock(cell) {
    return worlds.get(this).get_block(...check.cell("cell", cell));
  }

  /**
   * Puts a block in a cell, and returns the id of the block that was there.
   * @param {Vec3} cell
   * @param {Block} block
   */
  setBlock(cell, block) {
    return worlds.get(this).set_block(...check.cell("cell", cell), ...idOrName(block));
  }

  /**
   * Puts blocks in many cells, in order: all of them, or on an error none.
   * @param {readonly { position: Vec3, block: Block }[]} edits
   */
  setBlocks(edits) {
    const raw = worlds.get(this);
    withNames(raw, (idOf, takeTable) => {
      const numbers = check
        .list("edits", edits)
        .flatMap((edit) => [...check.cell("position", edit?.position), idOf(edit.block)]);
      raw.set_blocks(new Int32Array(numbers), takeTable());
    });
  }

  /**
   * Puts a block in every cell between two corners, both included.
   * @param {Vec3} from
   * @param {Vec3} to
   * @param {Block} block
   */
  fill(from, to, block) {
    worlds.get(this).fill(check.box(from, to), ...idOrName(block));
  }

  /**
   * The ids between two corners, both included, with x changing fastest, then z, then y.
   * @param {Vec3} from
   * @param {Vec3} to
   * @returns {Uint32Array}
   */
  readBlocks(from, to) {
    return worlds.get(this).read_blocks(check.box(from, to));
  }

  /**
   * Writes a box from ids in the order of `readBlocks`.
   * @param {Vec3} from
   * @param {Vec3} to
   * @param {Uint32Array | number[]} ids
   */
  writeBlocks(from, to, ids) {
    worlds.get(this).write_blocks(check.box(from, to), check.array("ids", ids, Uint32Array));
  }

  /**
   * Copies the blocks between two corners, both included.
   * @param {Vec3} from
   * @param {Vec3} to
   */
  copy(from, to) {
    const clip = new Clip();
    clips.set(clip, worlds.get(this).copy(check.box(from, to)));
    return clip;
  }

  /**
   * Pastes a clip with its least corner at a cell, air included.
   * @param {Clip} clip
   * @param {Vec3} at
   */
  paste(clip, at) {
    worlds.get(this).paste(clips.get(clip), ...check.cell("at", at), true);
  }

  /**
   * Like `paste`, but where the clip has air, the world stays as it is.
   * @param {Clip} clip
   * @param {Vec3} at
   */
  overlay(clip, at) {
    worlds.get(this).paste(clips.get(clip), ...check.cell("at", at), false);
  }

  /**
   * Loads a section, in place of any that is loaded. If an edited one was unloaded there, that comes
   * back instead. In a world from `World.open` this is an edit, and is saved.
   * @param {Vec3} section
   * @param {SectionData} data
   */
  loadSection(section, data) {
    const [raw, at] = [worlds.get(this), check.cell("section", section)];
    withNames(raw, (idOf, takeTable) => {
      raw.load_section(...at, ...sectionArguments(data, idOf), takeTable());
    });
  }

  /**
   * Generates sections and loads them. It is fastest with those of a column next to each other, as
   * `takeWanted` gives them. On an error, none is loaded.
   * @param {Terrain} terrain
   * @param {readonly Vec3[]} sections
   */
  loadTerrain(terrain, sections) {
    const numbers = check.list("sections", sections).flatMap((at) => check.cell("section", at));
    worlds.get(this).load_terrain(terrains.get(terrain), new Int32Array(numbers));
  }

  /**
   * Unloads a section, which is then air or unknown, and says whether it was loaded.
   *
   * That deletes no edit. The world keeps an edited section, saves it with the rest, and brings it
   * back when it is next loaded, or where absent sections are air, edited.
   * @param {Vec3} section
   */
  unloadSection(section) {
    return worlds.get(this).unload_section(...check.cell("section", section));
  }

  /**
   * The ids of a loaded section, indexed `x + 16z + 256y`.
   * @param {Vec3} section
   * @returns {Uint32Array | null}
   */
  section(section) {
    return worlds.get(this).section(...check.cell("section", section)) ?? null;
  }

  /**
   * A loaded section as bytes that name its blocks, and that every later release reads.
   * @param {Vec3} section
   * @returns {Uint8Array | null}
   */
  sectionBytes(section) {
    return worlds.get(this).section_bytes(...check.cell("section", section)) ?? null;
  }

  /**
   * Loads what `sectionBytes` gave. A block that the table lacks keeps its name.
   * @param {Vec3} section
   * @param {Uint8Array} bytes
   */
  loadSectionBytes(section, bytes) {
    worlds
      .get(this)
      .load_section_bytes(...check.cell("section", section), check.bytes("bytes", bytes));
  }

  /** Starts a reader of all that changes from now on. */
  watch() {
    const feed = new Feed();
    feeds.set(feed, worlds.get(this).watch());
    return feed;
  }

  /**
   * The loaded sections, sorted.
   * @returns {Vec3[]}
   */
  sections() {
    return check.records(worlds.get(this).sections(), 3, check.vec3);
  }

  /**
   * The least and the greatest cell of the whole sections that hold every block but air.
   * @returns {Bounds | null}
   */
  bounds() {
    const cells = worlds.get(this).bounds();
    return cells ? check.corners(cells) : null;
  }

  /**
   * A section's collision as few boxes, from its origin, for your own physics.
   * @param {Vec3} section
   * @returns {Bounds[]}
   */
  collisionBoxes(section) {
    const boxes = worlds.get(this).collision_boxes(...check.cell("section", section));
    return check.records(boxes, 6, check.corners);
  }

  /**
   * The blocks of a section that give light, for your own lights.
   * @param {Vec3} section
   * @returns {Emitter[]}
   */
  emitters(section) {
    const all = worlds.get(this).emitters(...check.cell("section", section));
    return check.records(all, 8, (_, at) => ({
      position: check.vec3(all, at),
      block: all[at + 3],
      level: all[at + 4],
      colour: [all[at + 5], all[at + 6], all[at + 7]],
    }));
  }

  /** Whether light is worked out. */
  get hasLight() {
    return worlds.get(this).has_light();
  }

  /** Whether the world has light, and a sky to give some of it. */
  get hasSky() {
    return worlds.get(this).has_sky();
  }

  /** Whether lava's current is as strong as in the Nether. */
  get hasFastLava() {
    return worlds.get(this).has_fast_lava();
  }

  /**
   * The light in a cell, or `null` if it is unknown or an update has yet to light it.
   * @param {Vec3} cell
   * @returns {Light | null}
   */
  getLight(cell) {
    const light = worlds.get(this).get_light(...check.cell("cell", cell));
    return light === undefined ? null : { block: light & 15, sky: light >> 4 };
  }

  /**
   * The block light in a cell in red, green and blue, which are equal unless light is coloured.
   * @param {Vec3} cell
   * @returns {[number, number, number] | null}
   */
  getLightColour(cell) {
    const levels = worlds.get(this).get_light_colour(...check.cell("cell", cell));
    return levels ? [levels[0], levels[1], levels[2]] : null;
  }

  /**
   * The light at any point, blended as on a mesh, to light an actor by.
   * @param {Vec3} point
   * @returns {LightSample | null}
   */
  sampleLight(point) {
    const all = worlds.get(this).sample_light(...check.point("point", point));
    return all ? { block: all[0], sky: all[1], colour: [all[2], all[3], all[4]] } : null;
  }

  /**
   * The light of a box, as `block + 16 * sky` in the order of `readBlocks`, and whether all of it
   * is lit. Cells that are not read as dark.
   * @param {Vec3} from
   * @param {Vec3} to
   * @returns {{ light: Uint8Array, isLit: boolean }}
   */
  readLight(from, to) {
    const bytes = worlds.get(this).read_light(check.box(from, to));
    return { light: bytes.subarray(0, -1), isLit: bytes.at(-1) === 1 };
  }

  /**
   * For each `x + 16z` of a column, the y of the lowest cell under open sky, or `OPEN_SKY`.
   * @param {Column} column
   * @returns {Int32Array}
   */
  skyHeights(column) {
    return worlds.get(this).sky_heights(...check.column(column));
  }

  /**
   * Says where the sky ends in the unknown sections of a column.
   * @param {Column} column
   * @param {Int32Array | number[]} heights As `skyHeights` gives them.
   */
  setSkyHeights(column, heights) {
    const levels = check.array("heights", heights, Int32Array);
    worlds.get(this).set_sky_heights(...check.column(column), levels);
  }

  /**
   * Lets go of the shade of a column's unloaded sections. The world does so by itself for a column
   * that its viewers have left, so this is for a host that has none.
   * @param {Column} column
   */
  forgetSkyHeights(column) {
    worlds.get(this).forget_sky_heights(...check.column(column));
  }

  /**
   * Loads a `.mca` file of a Java world from 1.18 on, at its own coordinates.
   *
   * A world that has had no blocks yet takes on the dimension's sky and lava, unless it was made
   * with its own. If `area` leaves chunks out, it also takes on the dimension's height, and its
   * absent sections become unknown.
   * @param {Uint8Array | ArrayBuffer} bytes
   * @param {{ area?: Bounds }} [options] Only the chunks that this box of cells passes through.
   * @returns {Promise<ImportReport>}
   */
  async importJava(bytes, options) {
    const { area } = check.options(options, ["area"]);
    const cells = area ? check.box(area.min, area.max) : new Int32Array();
    const [data, files] = [check.bytes("bytes", bytes), await filesModule()];
    const raw = worlds.get(this);
    return takeIn(raw, files.import_java(raw.to_parcel(false), data, cells), false);
  }

  /**
   * Pastes a `.vox` or `.schem` file. Where it has air, the world stays as it is.
   * @param {Uint8Array | ArrayBuffer} bytes
   * @param {Vec3} [at] Where its least corner goes. The default is the origin.
   * @returns {Promise<ImportReport>}
   */
  async importStructure(bytes, at = { x: 0, y: 0, z: 0 }) {
    const cell = check.cell("at", at);
    const [data, files] = [check.bytes("bytes", bytes), await filesModule()];
    const raw = worlds.get(this);
    return takeIn(raw, files.import_structure(raw.to_parcel(false), data, ...cell), true);
  }

  /**
   * The whole world, lit and meshed, as a `.glb` file.
   * @param {{ ambient?: number, origin?: Vec3 }} [options] How bright a place without light is,
   *   from 0 to 1 and by default 0.1, and the cell that becomes the file's origin.
   * @returns {Promise<Uint8Array>}
   */
  async exportGlb(options) {
    const { ambient = 0.1, origin } = check.options(options, ["ambient", "origin"]);
    const cell = new Int32Array(origin === undefined ? [] : check.cell("origin", origin));
    const [level, files] = [check.number("ambient", ambient), await filesModule()];
    return files.export_glb(worlds.get(this).to_parcel(true), level, cell);
  }
}
