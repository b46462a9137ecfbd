import { tables } from "./blocks.js";
import * as check from "./check.js";
import { convertMeshes, FORM_KEYS, MESH_KEYS, meshBits } from "./meshes.js";
import { Handles, Resource, wasm } from "./wasm.js";

/** @import { RawBlocks, RawMesher } from "../wasm/voxrt.js" */
/** @import { Blocks } from "./blocks.js" */
/** @import { MeshForm, MeshOf, MeshOptions } from "./types/index.js" */

/** @type {Handles<{ mesher: RawMesher, table: RawBlocks }>} */
const meshers = new Handles("mesher");

/** Meshes your own arrays of blocks, with no world. */
export class Mesher extends Resource {
  /** @param {Blocks} [blocks] The table, as it is now. The default is the built-in one. */
  constructor(blocks) {
    super();
    const table = blocks === undefined ? new (wasm().RawBlocks)(true) : tables.get(blocks)();
    meshers.set(this, { mesher: new (wasm().RawMesher)(), table });
  }

  /**
   * Meshes the middle 16³ of 18³ cells.
   * @template {MeshForm & MeshOptions & { light?: Uint8Array }} [Options={}]
   * @param {Uint32Array | number[]} ids Indexed `x + 18z + 324y`.
   * @param {Options} [options] `light` has `block + 16 * sky` for each cell; without it all is day.
   * @returns {MeshOf<Options>}
   */
  mesh(ids, options) {
    const given = check.options(options, [...FORM_KEYS, ...MESH_KEYS, "light"]);
    const cells = check.array("ids", ids, Uint32Array);
    const light = given.light === undefined ? undefined : check.bytes("light", given.light);
    const bits = meshBits(given);
    const { mesher, table } = meshers.get(this);
    return convertMeshes(given, 1, () => mesher.mesh(table, cells, light, bits))[0];
  }

  free() {
    for (const raw of Object.values(meshers.take(this) ?? {})) raw.free();
  }
}
