import { Group, Mesh } from "three";
import { LAYERS } from "../blocks.js";
import { Mesher } from "../mesher.js";
import { cellAt } from "../space.js";
import { geometryOf } from "./geometry.js";

/** @import { BufferGeometry, Material } from "three" */
/** @import { FallingBlock, Layer } from "../types/index.js" */
/** @import { World } from "../world.js" */

/** The cells of a mesher's array, and the first of them that is meshed. */
const PADDED_VOLUME = 18 ** 3;
const FIRST_CELL = 1 + 18 + 18 * 18;
const DAYLIGHT = { block: 0, sky: 15 };

/** The meshes of a world's falling blocks. Their geometries last for as long as any block falls. */
export class FallingGroup extends Group {
  /**
   * By block and light.
   * @type {Map<string, { layer: Layer, geometry: BufferGeometry }[]>}
   */
  #looks = new Map();
  /** @type {Mesher | undefined} */
  #mesher;

  /**
   * @param {World} world
   * @param {Record<Layer, Material>} materials
   * @param {Float32Array | number[] | undefined} atlas
   */
  update(world, materials, atlas) {
    const falling = world.fallingBlocks();
    this.clear();
    if (!falling.length) this.dispose();
    for (const block of falling) {
      const { x, y, z } = block.position;
      for (const { layer, geometry } of this.#lookOf(world, block, atlas)) {
        const mesh = new Mesh(geometry, materials[layer]);
        mesh.position.set(x - 0.5, y, z - 0.5);
        this.add(mesh);
      }
    }
  }

  /**
   * @param {World} world
   * @param {FallingBlock} falling
   * @param {Float32Array | number[] | undefined} atlas
   */
  #lookOf(world, { block, position }, atlas) {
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
      look = layers.map((layer) => ({ layer, geometry: geometryOf(mesh[layer]) }));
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
