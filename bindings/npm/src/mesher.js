import { tableOf } from "./blocks.js";
import * as check from "./check.js";
import * as calls from "./generated/calls.js";
import { keysOfMeshOptions } from "./generated/values.js";
import { convertMeshes, FORM_KEYS } from "./meshes.js";
import { Resource, tie } from "./owners.js";

/** @import { Blocks } from "./blocks.js" */
/** @import { MeshForm, MeshOf, MeshOptions } from "./types/index.js" */

/** Meshes your own arrays of blocks, with no world. */
export class Mesher extends Resource {
  #table;

  /** @param {Blocks} [blocks] The table, as it is now. The default is the built-in one. */
  constructor(blocks) {
    super();
    this.#table = tableOf(blocks).collectable();
    tie(this, calls.mesherNew());
  }

  /**
   * Meshes the middle 16³ of 18³ cells.
   * @template {MeshForm & MeshOptions & { light?: Uint8Array }} [Options={}]
   * @param {Uint32Array | number[]} ids Indexed `x + 18z + 324y`.
   * @param {Options} [options] `light` has `block + 16 * sky` for each cell; without it all is day.
   * @returns {MeshOf<Options>}
   */
  mesh(ids, options) {
    const given = check.options(options, [...FORM_KEYS, ...keysOfMeshOptions, "light"]);
    const contents = check.pick(given, keysOfMeshOptions);
    const hasLight = given.light !== undefined;
    const light = given.light === undefined ? [] : given.light;
    const next = () => calls.mesherMesh(this, contents, this.#table, ids, hasLight, light);
    return convertMeshes(check.pick(given, FORM_KEYS), this.#table, 1, next)[0];
  }

  free() {
    super.free();
    this.#table.free();
  }
}
