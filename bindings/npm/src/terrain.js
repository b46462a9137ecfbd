import { tables } from "./blocks.js";
import * as check from "./check.js";
import { borrowing, Handles, Resource, wasm } from "./wasm.js";

/** @import { RawTerrain } from "../wasm/voxrt.js" */
/** @import { Blocks } from "./blocks.js" */
/** @import { Column, Vec3 } from "./types/index.js" */

/** The sky height of a column in which nothing ends direct sky light. */
export const OPEN_SKY = -(2 ** 31);

/** @type {Handles<RawTerrain>} */
export const terrains = new Handles("terrain");

/** @param {number | bigint} seed */
export function checkSeed(seed) {
  const isWhole = typeof seed === "bigint" || Number.isSafeInteger(seed);
  return isWhole ? BigInt.asUintN(64, BigInt(seed)) : check.refuse("seed", "a whole number", seed);
}

/** The endless landscape of one seed. `World.loadTerrain` loads it. */
export class Terrain extends Resource {
  /**
   * @param {number | bigint} seed Taken modulo 2⁶⁴.
   * @param {{ blocks?: Blocks, version?: number }} [options] The table whose ids it uses, by
   *   default the built-in one, and the version of the generator, by default 1.
   */
  constructor(seed, options) {
    super();
    const { blocks, version = 1 } = check.options(options, ["blocks", "version"]);
    const { RawBlocks, RawTerrain } = wasm();
    const make = (/** @type {InstanceType<typeof RawBlocks>} */ table) =>
      new RawTerrain(checkSeed(seed), check.whole("version", version), table);
    terrains.set(this, borrowing(blocks ? tables.get(blocks)() : new RawBlocks(true), make));
  }

  /**
   * Where to put a player's feet: on level grass under open sky, near the origin.
   * @returns {Vec3}
   */
  spawn() {
    return check.vec3(terrains.get(this).spawn());
  }

  /**
   * The ids of one section, indexed `x + 16z + 256y`.
   * @param {Vec3} section
   * @returns {Uint32Array}
   */
  section(section) {
    return terrains.get(this).section(...check.cell("section", section));
  }

  /**
   * The height, in sections, above which a column is all air.
   * @param {Column} column
   */
  topSection(column) {
    return terrains.get(this).top_section(...check.column(column));
  }

  /**
   * Where the sky ends in a column, as `World.setSkyHeights` takes it.
   * @param {Column} column
   * @returns {Int32Array}
   */
  skyHeights(column) {
    return terrains.get(this).sky_heights(...check.column(column));
  }

  free() {
    terrains.take(this)?.free();
  }
}
