import { takeBytes } from "./bytes.js";
import * as check from "./check.js";
import { VoxrtError } from "./error.js";
import * as calls from "./generated/calls.js";
import { tie, untie } from "./owners.js";

/** @import { Axis, Block, BlockFacts, Bounds, PackChanges, Sound, SoundKind, Surface, Vec3 } from "./types/index.js" */

/** The id that a read gives for a cell that has not been loaded. */
export const UNKNOWN = 0xffffffff;

export const LAYERS = /** @type {const} */ (["opaque", "cutout", "translucent"]);

/** @type {(blocks: Blocks, block: Block) => number} */
const idOf = (blocks, block) => (typeof block === "string" ? blocks.id(block) : block);

/** The block states that a world may hold, by id. An id that it lacks reads as a plain cube. */
export class Blocks {
  /** The number of states. Their ids count up from 0, which is air. */
  get size() {
    return calls.blocksGetStats(this).count;
  }

  /** A number that changes whenever the table does, to tell when to make a shader table again. */
  get revision() {
    return calls.blocksGetStats(this).revision;
  }

  /**
   * The id of a state such as `stone` or `minecraft:oak_slab[type=top]`.
   * @param {string} name
   */
  id(name) {
    return calls.blocksId(this, name);
  }

  /**
   * The id for any name, which is added to the table if it is new. That may be a colour, such as
   * `#ff8800`, `#ff880080[material=glass]` or `#ff8800[emission=9]`. Any other state that the table
   * lacks, as from a save, keeps its name and acts as the nearest state of its block, or as a cube.
   * @param {string} name
   */
  add(name) {
    return calls.blocksAdd(this, name);
  }

  /**
   * Adds the blocks of a JSON pack, and redefines those that the table has. In a world, whatever
   * holds one of those is lit and meshed again.
   * @param {string | object} pack Its text, or its value.
   * @param {string} [name] What to call it when it has a mistake.
   * @returns {PackChanges}
   */
  loadPack(pack, name = "pack") {
    return calls.blocksLoadPack(this, [{ name, json: packText(pack) }]);
  }

  /**
   * The name of a state, with all of its properties.
   * @param {number} id
   */
  name(id) {
    return calls.blocksName(this, id);
  }

  /**
   * The properties of a state, such as `{ facing: "west", open: "true" }`. Each value is a string.
   * @param {Block} block
   * @returns {Record<string, string>}
   */
  properties(block) {
    const properties = calls.blocksProperties(this, idOf(this, block));
    return Object.fromEntries(properties.map(({ name, value }) => [name, value]));
  }

  /**
   * The id of the state of the same block that has these values, and is otherwise the same.
   * @param {Block} block
   * @param {Readonly<Record<string, string | number | boolean>>} changes
   */
  withProperties(block, changes) {
    const properties = Object.entries(check.object("changes", changes)).map(([name, value]) => ({
      name,
      value: typeof value === "number" || typeof value === "boolean" ? String(value) : value,
    }));
    return calls.blocksWithProperties(this, idOf(this, block), properties);
  }

  /**
   * The id of every state that a name fits: `oak_stairs` gives all 80, and `oak_stairs[half=top]` 40.
   * @param {string} name
   * @returns {number[]}
   */
  states(name) {
    return calls.blocksStates(this, name);
  }

  /**
   * The id of a state turned about the upright axis. One quarter turn takes north to east.
   * @param {Block} block
   * @param {number} quarterTurns
   */
  turned(block, quarterTurns) {
    return calls.blocksTurned(this, idOf(this, block), quarterTurns);
  }

  /**
   * The id of a state's mirror image, in which the two ends of an axis have changed places.
   * @param {Block} block
   * @param {Axis} axis
   */
  mirrored(block, axis) {
    return calls.blocksMirrored(this, idOf(this, block), axis);
  }

  /**
   * What a pack has under a state's key `custom`, for a game's own use, or `null`.
   * @param {Block} block
   * @returns {unknown}
   */
  custom(block) {
    return JSON.parse(calls.blocksCustom(this, idOf(this, block)));
  }

  /**
   * The sound that a block makes at a point, at full volume.
   * @param {Block} block
   * @param {SoundKind} kind
   * @param {Vec3} position
   * @returns {Sound}
   */
  sound(block, kind, position) {
    return calls.blocksSound(this, idOf(this, block), kind, position);
  }

  /** The names of the blocks that packs have defined, without properties. */
  blockNames() {
    return calls.blocksNames(this, "blocks");
  }

  /** The names that a mesh's `textures` index. The first is empty. */
  textureNames() {
    return calls.blocksNames(this, "textures");
  }

  /** The names that a mesh's `tints` index. The first is empty. */
  tintNames() {
    return calls.blocksNames(this, "tints");
  }

  /**
   * How a state looks and acts, and what its top, side, bottom, front and details wear, and then
   * any more that its model has.
   * @param {Block} block
   * @returns {BlockFacts & { surfaces: Surface[] }}
   */
  facts(block) {
    const id = idOf(this, block);
    return { ...calls.blocksInfo(this, id), surfaces: calls.blocksSurfaces(this, id) };
  }

  /**
   * The boxes that stop bodies, from the cell's least corner.
   * @param {Block} block
   * @returns {Bounds[]}
   */
  collision(block) {
    return calls.blocksShape(this, idOf(this, block), "collision");
  }

  /**
   * The boxes that a player points at, from the cell's least corner.
   * @param {Block} block
   * @returns {Bounds[]}
   */
  outline(block) {
    return calls.blocksShape(this, idOf(this, block), "outline");
  }

  /**
   * How far a state's collision and outline boxes are moved in one cell, as those of bamboo are.
   * @param {Block} block
   * @param {Vec3} cell
   * @returns {Vec3}
   */
  offset(block, cell) {
    return calls.blocksOffset(this, idOf(this, block), cell);
  }

  /**
   * What `shaderSource` reads, for an RGBA32UI texture 1,024 texels wide.
   * @returns {Uint32Array}
   */
  shaderTable() {
    return new Uint32Array(takeBytes(calls.blocksShaderTable(this)).buffer);
  }

  /**
   * Lights your own array of blocks, with air all around it and no world.
   * @param {Vec3} size The cells along each axis.
   * @param {Uint32Array | number[]} ids With x changing fastest, then z, then y.
   * @param {{ sky?: boolean }} [options]
   * @returns {Uint8Array} For each cell, `block + 16 * sky`.
   */
  lightArray(size, ids, options) {
    const sides = Object.values(check.point("size", size));
    const [x, y, z] = sides.map((side) => check.whole("size", side, 1, 65535));
    const { sky = true } = check.options(options, ["sky"]);
    return calls.blocksLightArray(this, x, y, z, sky, ids);
  }
}

/** A table of your own, for `new World({ blocks })` or a `Mesher`. Each takes a copy of it. */
export class BlockTable extends Blocks {
  /** @param {{ builtin?: boolean }} [options] With `builtin: false` it holds only air. */
  constructor(options) {
    super();
    const { builtin = true } = check.options(options, ["builtin"]);
    tie(this, calls.blocksNew(builtin));
  }

  /** Gives its memory back. To free it twice is harmless, and any other use is then an error. */
  free() {
    untie(this)?.free();
  }

  /** Frees it at the end of a `using` block. */
  [Symbol.dispose]() {
    this.free();
  }
}

/**
 * A copy of a table, or the built-in one.
 * @param {Blocks} [blocks]
 */
export const tableOf = (blocks) =>
  blocks === undefined ? calls.blocksNew(true) : calls.blocksCopy(blocks);

/** @param {string | object} pack */
function packText(pack) {
  if (pack?.constructor !== Object) return check.text("pack", pack);
  try {
    return JSON.stringify(pack, null, 2);
  } catch (cause) {
    throw new VoxrtError("bad_pack", `the pack cannot be written as JSON: ${cause}`, { cause });
  }
}
