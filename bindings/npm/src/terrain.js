import { tableOf } from "./blocks.js";
import * as check from "./check.js";
import * as calls from "./generated/calls.js";
import { borrowing, Resource, tie } from "./owners.js";

/** @import { Blocks } from "./blocks.js" */
/** @import { Biomes, Column, Vec3 } from "./types/index.js" */

/** The sky height of a column in which nothing ends direct sky light. */
export const OPEN_SKY = -(2 ** 31);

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
    borrowing(tableOf(blocks), (table) => tie(this, calls.terrainNew(table, seed, version)));
  }

  /**
   * Where to put a player's feet: on level grass under open sky, near the origin.
   * @returns {Vec3}
   */
  spawn() {
    return calls.terrainSpawn(this);
  }

  /**
   * The ids of one section, indexed `x + 16z + 256y`.
   * @param {Vec3} section
   * @returns {Uint32Array}
   */
  section(section) {
    return calls.terrainSection(this, section);
  }

  /**
   * The biomes that each section of a column has, as `World.loadSection` takes them.
   * @param {Column} column
   * @returns {Biomes}
   */
  biomes(column) {
    return calls.terrainNamedBiomes(this, column);
  }

  /**
   * Where the sky ends in a column, as `World.setSkyHeights` takes it.
   * @param {Column} column
   * @returns {Int32Array}
   */
  skyHeights(column) {
    return calls.terrainSkyHeights(this, column);
  }
}
