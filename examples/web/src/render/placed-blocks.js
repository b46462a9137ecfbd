// The blocks that are held, dropped or falling. Each is drawn as a mesh of that block alone.

import { meshAlone } from "./alone.js";

/** @import { PlacedBlock, World } from "voxrt" */
/** @import { Mesh, Meshes } from "./meshes.js" */
/** @import { Textures } from "./textures.js" */

/** @typedef {{ mesh: Mesh, model: number[], levels: number[], castsShadow: boolean }} Placed */

export class PlacedBlocks {
  /** By block, for as long as one of them is in sight. @type {Map<number, Mesh | undefined>} */
  #kept = new Map();
  #meshes;

  /** @param {Meshes} meshes */
  constructor(meshes) {
    this.#meshes = meshes;
  }

  /**
   * @param {PlacedBlock[]} blocks
   * @param {World} world
   * @param {Textures} textures
   * @returns {Placed[]}
   */
  list(blocks, world, textures) {
    this.#keepOnly(new Set(blocks.map(({ block }) => block)));
    return blocks.flatMap(({ block, matrix, levels, castsShadow }) => {
      if (!this.#kept.has(block)) {
        const packed = meshAlone(world.blocks, block, { packed: "coloured" });
        this.#kept.set(block, this.#meshes.addLoose(packed, world, textures));
      }
      const mesh = this.#kept.get(block);
      if (!mesh) return [];
      return [{ mesh, model: [...matrix], levels: levels.map((byte) => byte / 255), castsShadow }];
    });
  }

  /** Drops the meshes, as when the block table has changed. */
  clear() {
    this.#keepOnly(new Set());
  }

  /** @param {Set<number>} blocks */
  #keepOnly(blocks) {
    for (const [block, mesh] of this.#kept) {
      if (blocks.has(block)) continue;
      this.#meshes.release(mesh);
      this.#kept.delete(block);
    }
  }
}
