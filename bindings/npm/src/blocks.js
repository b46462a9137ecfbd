import * as check from "./check.js";
import { VoxrtError } from "./error.js";
import { borrowing, Handles, wasm } from "./wasm.js";

/** @import { RawBlocks } from "../wasm/voxrt.js" */
/** @import { Block, BlockFacts, Bounds, Colour, ColourOptions, PackChanges, Vec3 } from "./types/index.js" */

/** The id that a read gives for a cell that has not been loaded. */
export const UNKNOWN = 0xffffffff;

export const LAYERS = /** @type {const} */ (["opaque", "cutout", "translucent"]);

/**
 * Each gives a new handle to the table as it is now.
 * @type {Handles<() => RawBlocks>}
 */
export const tables = new Handles("block table");
/** @type {Handles<RawBlocks>} */
const owned = new Handles("block table");

/**
 * @template T
 * @param {Blocks} blocks
 * @param {(raw: RawBlocks) => T} read
 */
export const reading = (blocks, read) => borrowing(tables.get(blocks)(), read);

/** @type {(blocks: Blocks, block: Block) => number} */
const idOf = (blocks, block) =>
  typeof block === "string" ? blocks.id(block) : check.whole("block", block);

/** The block states that a world may hold, by id. An id that it lacks reads as a plain cube. */
export class Blocks {
  /** The number of states. Their ids count up from 0, which is air. */
  get size() {
    return reading(this, (raw) => raw.size());
  }

  /** A number that changes whenever the table does, to tell when to make a shader table again. */
  get revision() {
    return reading(this, (raw) => raw.revision());
  }

  /**
   * The id of a state such as `stone` or `minecraft:oak_slab[type=top]`.
   * @param {string} name
   */
  id(name) {
    return reading(this, (raw) => raw.id(check.text("name", name)));
  }

  /**
   * The name of a state, with all of its properties.
   * @param {number} id
   */
  name(id) {
    return reading(this, (raw) => raw.name(check.whole("id", id)));
  }

  /** The names of the blocks that packs have defined, without properties. */
  blockNames() {
    return reading(this, (raw) => raw.names(0)).split("\n");
  }

  /** The names that a mesh's `textures` index. The first is empty. */
  textureNames() {
    return reading(this, (raw) => raw.names(1)).split("\n");
  }

  /** The names that a mesh's `tints` index. The first is empty. */
  tintNames() {
    return reading(this, (raw) => raw.names(2)).split("\n");
  }

  /**
   * How a state looks and acts.
   * @param {Block} block
   * @returns {BlockFacts}
   */
  facts(block) {
    const all = reading(this, (raw) => raw.facts(idOf(this, block)));
    const kind = all[11] ? "lava" : "water";
    return {
      emission: all[0],
      emissionColour: [all[1], all[2], all[3]],
      opacity: all[4],
      layer: LAYERS[all[5]],
      isAir: !!all[6],
      isCube: !!all[7],
      isOpaqueCube: !!all[8],
      collides: !!all[9],
      isPlaceholder: !!all[10],
      fluid: all[12] ? { kind, amount: all[12], falling: !!all[13] } : null,
      hardness: all[14],
      friction: all[15],
      surfaces: check.records(all.subarray(16), 6, (row, at) => ({
        texture: row[at],
        tint: row[at + 1],
        colour: /** @type {Colour} */ ([row[at + 2], row[at + 3], row[at + 4], row[at + 5]]),
      })),
    };
  }

  /**
   * The boxes that stop bodies, from the cell's least corner.
   * @param {Block} block
   * @returns {Bounds[]}
   */
  collision(block) {
    return check.records(
      reading(this, (raw) => raw.shape(idOf(this, block), false)),
      6,
      check.corners,
    );
  }

  /**
   * The boxes that a player points at, from the cell's least corner.
   * @param {Block} block
   * @returns {Bounds[]}
   */
  outline(block) {
    return check.records(
      reading(this, (raw) => raw.shape(idOf(this, block), true)),
      6,
      check.corners,
    );
  }

  /**
   * What `shaderSource` reads, for an RGBA32UI texture 1,024 texels wide.
   * @returns {Uint32Array}
   */
  shaderTable() {
    return reading(this, (raw) => raw.shader_table());
  }

  /**
   * Lights your own array of blocks, with air all around it and no world.
   * @param {Vec3} size The cells along each axis.
   * @param {Uint32Array | number[]} ids With x changing fastest, then z, then y.
   * @param {{ sky?: boolean }} [options]
   * @returns {Uint8Array} For each cell, `block + 16 * sky`.
   */
  lightArray(size, ids, options) {
    const [x, y, z] = check.cell("size", size).map((side) => check.whole("size", side, 1, 65535));
    const sky = check.flag("sky", check.options(options, ["sky"]).sky, true);
    const cells = check.array("ids", ids, Uint32Array);
    return reading(this, (raw) => raw.light_array(x, y, z, cells, sky));
  }
}

/** A table of your own, for `new World({ blocks })` or a `Mesher`. Each takes a copy of it. */
export class BlockTable extends Blocks {
  /** @param {{ builtin?: boolean }} [options] With `builtin: false` it holds only air. */
  constructor(options) {
    super();
    const builtin = check.flag("builtin", check.options(options, ["builtin"]).builtin, true);
    owned.set(this, new (wasm().RawBlocks)(builtin));
    tables.set(this, () => owned.get(this).share());
  }

  /**
   * Adds the blocks of a JSON pack, and redefines those that the table has.
   * @param {string | object} pack
   * @param {string} [name] What to call it when it has a mistake.
   * @returns {PackChanges}
   */
  loadPack(pack, name) {
    return loadPack(owned.get(this), pack, name);
  }

  /**
   * The id of a cube of one sRGB colour, which is added if it is new.
   * @param {Colour} colour
   * @param {ColourOptions} [options]
   */
  addColour(colour, options) {
    return owned.get(this).add_colour(...colourArguments(colour, options));
  }

  /** Gives its memory back. To free it twice is harmless, and any other use is then an error. */
  free() {
    owned.take(this)?.free();
  }

  /** Frees it at the end of a `using` block. */
  [Symbol.dispose]() {
    this.free();
  }
}

/**
 * @param {{ load_pack(name: string, json: string): Uint32Array }} target
 * @param {string | object} pack
 * @returns {PackChanges}
 */
export function loadPack(target, pack, name = "pack") {
  const ids = target.load_pack(check.text("name", name), packText(pack));
  return { added: { start: ids[0], end: ids[1] }, redefined: Array.from(ids.subarray(2)) };
}

/** @param {string | object} pack */
export function packText(pack) {
  if (pack?.constructor !== Object) return check.text("pack", pack);
  try {
    return check.text("pack", JSON.stringify(pack, null, 2));
  } catch (cause) {
    throw new VoxrtError("bad_pack", `the pack cannot be written as JSON: ${cause}`, { cause });
  }
}

/** @type {(colour: Colour, options?: ColourOptions) => [number, number]} */
export function colourArguments(colour, options) {
  const { glass, emission = 0 } = check.options(options, ["glass", "emission"]);
  const [red, green, blue, alpha = 255] = check.list("colour", colour);
  const rgba = check.array("colour", [red, green, blue, alpha], Uint8Array);
  const level = check.whole("emission", emission, 0, check.flag("glass", glass) ? 0 : 15);
  return [new DataView(rgba.buffer).getUint32(0), glass ? -1 : level];
}
