import { Group } from "three";
import { LAYERS } from "../blocks.js";
import { Mesher } from "../mesher.js";
import { cellAt } from "../space.js";
import { geometryOf } from "./geometry.js";
import { LayerMesh } from "./mesh.js";

/** @import { BufferGeometry, Material } from "three" */
/** @import { FallingBlock, Layer } from "../types/index.js" */
/** @import { World } from "../world.js" */

/** The cells of a mesher's array, and the first of them that is meshed. */
const PADDED_VOLUME = 18 ** 3;
const FIRST_CELL = 1 + 18 + 18 * 18;
const DAYLIGHT = { block: 0, sky: 15 };
/** Its textures are turned as in this section wherever it is, so that they do not jump as it falls. */
const FIXED_SECTION = { x: 0, y: 0, z: 0 };

/** The meshes of a world's falling blocks. Their geometries last for as long as any block falls. */
export class FallingGroup extends Group {
  /**
   * By block and light.
   * @type {Map<string, { layer: Layer, geometry: BufferGeometry }[]>}
   */
  #looks = new Map();
  /** @type {Mesher | undefined} */
  #mesher;
  /** That of the block table which the looks were made with. */
  #revision = -1;

  /**
   * @param {World} world
   * @param {Record<Layer, Material>} materials
   * @param {Float32Array | number[] | undefined} atlas
   */
  update(world, materials, atlas) {
    const falling = world.fallingBlocks();
    const spare = /** @type {LayerMesh[]} */ ([...this.children]);
    this.clear();
    if (!falling.length) return this.dispose();
    if (world.blocks.revision !== this.#revision) this.dispose();
    this.#revision = world.blocks.revision;
    for (const block of falling) {
      const { x, y, z } = block.position;
      for (const { layer, geometry } of this.#lookOf(world, block, materials, atlas)) {
        const [material, old] = [materials[layer], spare.shift()];
        const isSame = old?.geometry === geometry && old.material === material;
        const mesh = isSame ? old : new LayerMesh(geometry, material);
        mesh.position.set(x - 0.5, y, z - 0.5);
        this.add(mesh.shadeLike(this));
      }
    }
  }

  /**
   * @param {World} world
   * @param {FallingBlock} falling
   * @param {Record<Layer, Material>} materials
   * @param {Float32Array | number[] | undefined} atlas
   */
  #lookOf(world, { block, position }, materials, atlas) {
    const levels = world.getLight(cellAt({ ...position, y: position.y + 0.5 })) ?? DAYLIGHT;
    const light = levels.block + 16 * levels.sky;
    const key = `${block},${light}`;
    let look = this.#looks.get(key);
    if (!look) {
      const ids = new Uint32Array(PADDED_VOLUME);
      ids[FIRST_CELL] = block;
      this.#mesher ??= new Mesher(world.blocks);
      const lights = new Uint8Array(PADDED_VOLUME).fill(light);
      const mesh = this.#mesher.mesh(ids, { convention: "three", atlas, light: lights });
      const layers = LAYERS.filter((layer) => mesh[layer].indices.length);
      look = layers.map((layer) => ({
        layer,
        geometry: geometryOf(mesh[layer], FIXED_SECTION, materials[layer], !!atlas),
      }));
      this.#looks.set(key, look);
    }
    return look;
  }

  /** Frees the geometries. */
  dispose() {
    for (const { geometry } of [...this.#looks.values()].flat()) geometry.dispose();
    this.#looks.clear();
    this.#mesher?.free();
    this.#mesher = undefined;
  }
}
