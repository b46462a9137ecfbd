// The blocks that are falling. Each is drawn as a mesh of that block alone.

import { meshAlone } from "./alone.js";
import { levelsAt } from "./figures.js";

/** @import { Vec3, World } from "voxrt" */
/** @import { Mesh, Meshes } from "./meshes.js" */
/** @import { Textures } from "./textures.js" */

/** @typedef {{ mesh: Mesh, corner: Vec3, levels: number[] }} Falling */

export class FallingBlocks {
  /** By block, for as long as one of them falls. @type {Map<number, Mesh | undefined>} */
  #kept = new Map();
  #meshes;

  /** @param {Meshes} meshes */
  constructor(meshes) {
    this.#meshes = meshes;
  }

  /**
   * @param {World} world
   * @param {Textures} textures
   * @returns {Falling[]}
   */
  list(world, textures) {
    const falling = world.fallingBlocks();
    if (!falling.length) this.clear();
    return falling.flatMap(({ block, position }) => {
      if (!this.#kept.has(block)) {
        const packed = meshAlone(world.blocks, block, { packed: "coloured" });
        this.#kept.set(block, this.#meshes.addLoose(packed, world, textures));
      }
      const mesh = this.#kept.get(block);
      const corner = { x: position.x - 0.5, y: position.y, z: position.z - 0.5 };
      const levels = levelsAt(world, { ...position, y: position.y + 0.5 });
      return mesh ? [{ mesh, corner, levels }] : [];
    });
  }

  /** Drops the meshes, as when the block table has changed. */
  clear() {
    for (const mesh of this.#kept.values()) this.#meshes.release(mesh);
    this.#kept.clear();
  }
}
