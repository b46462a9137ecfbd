// A world's resources as three.js textures.
//
// three.js uploads only the first level of a texture array. So each layer here has the resources' own
// mipmaps under its first level, and the shaders blend two levels themselves.
//
//   ┌───────────────┐
//   │               │
//   │       0       │
//   │               │
//   ├───────┬───┬─┬─┤
//   │   1   │ 2 ├─┘ │
//   │       ├───┘   │
//   └───────┴───────┘

import {
  DataArrayTexture,
  DataTexture,
  RGBAIntegerFormat,
  SRGBColorSpace,
  UnsignedIntType,
} from "three";

/** @import { Resources } from "../resources.js" */
/** @import { TextureRegion } from "../types/index.js" */
/** @import { World } from "../world.js" */

export const TILES_IN_A_ROW = 256;

/** @type {(side: number, layers: number) => DataArrayTexture} */
function emptyArray(side, layers) {
  const height = 1.5 * side;
  const array = new DataArrayTexture(
    new Uint8Array(4 * side * height * layers),
    side,
    height,
    layers,
  );
  array.colorSpace = SRGBColorSpace;
  array.needsUpdate = true;
  return array;
}

/** @type {(array: DataArrayTexture, region: TextureRegion) => void} */
function write(array, { level, layer, x, y, side, pixels }) {
  const { width, height, data } = array.image;
  const [left, top] = level ? [width - (width >> (level - 1)), width] : [0, 0];
  for (let row = 0; row < side; row++) {
    const start = (layer * height + top + y + row) * width + left + x;
    data?.set(pixels.subarray(4 * side * row, 4 * side * (row + 1)), 4 * start);
  }
}

/** @param {Resources} resources */
function arrayOf(resources) {
  const { width, layers, levels } = resources.image("array");
  const array = emptyArray(width, layers);
  for (const [level, texels] of levels.entries()) {
    const side = width >> level;
    for (let layer = 0; layer < layers; layer++) {
      const pixels = texels.subarray(4 * side * side * layer);
      write(array, { level, layer, x: 0, y: 0, side, pixels });
    }
  }
  return array;
}

/** @param {Uint32Array} words Four for each texture index. */
function tableOf(words = new Uint32Array(4)) {
  const rows = Math.ceil(words.length / 4 / TILES_IN_A_ROW);
  const data = new Uint32Array(4 * TILES_IN_A_ROW * rows);
  data.set(words);
  const table = new DataTexture(data, TILES_IN_A_ROW, rows, RGBAIntegerFormat, UnsignedIntType);
  table.needsUpdate = true;
  return table;
}

/** The textures of a world's resources. With no resources, no texture index has a tile. */
export class ResourceTextures {
  array = emptyArray(2, 2);
  /** The tile of each texture index. */
  tiles = tableOf();
  /** @type {Resources | null} */
  #resources = null;
  #revision = -1;
  #tick = 0;
  /**
   * The layers that have been animated. All of them are uploaded each time, since one of several
   * renderers may have missed a tick.
   * @type {Set<number>}
   */
  #animated = new Set();
  /**
   * The canvases whose contexts have been given the whole array.
   * @type {WeakSet<EventTarget>}
   */
  #served = new WeakSet();
  /** Whether the next upload must be of the whole array. */
  #isWholeDue = false;
  #listeners = new AbortController();

  /**
   * Catches up with a world's resources and its block table, and shows a tick.
   * @param {World} world
   * @param {number} tick
   */
  update({ resources, blocks }, tick) {
    if (resources !== this.#resources) {
      const array = resources ? arrayOf(resources) : emptyArray(2, 2);
      this.dispose();
      this.array = array;
      this.tiles = tableOf();
      this.#resources = resources;
      this.#revision = -1;
      this.#tick = 0;
      this.#animated.clear();
    }
    if (!resources) return;
    if (blocks.revision !== this.#revision) {
      this.tiles.dispose();
      this.tiles = tableOf(resources.tiles());
      this.#revision = blocks.revision;
    }
    if (tick !== this.#tick) this.#animate(resources.animate("array", this.#tick, tick));
    this.#tick = tick;
  }

  /** @param {TextureRegion[]} regions */
  #animate(regions) {
    if (!regions.length) return;
    for (const region of regions) {
      write(this.array, region);
      this.#animated.add(region.layer);
    }
    if (!this.#isWholeDue) for (const layer of this.#animated) this.array.addLayerUpdate(layer);
    this.array.needsUpdate = true;
  }

  /**
   * Call this before each draw. While some layers are marked as changed, three.js uploads only those,
   * even to a context that is new or restored and so lacks the others.
   * @param {EventTarget} canvas
   */
  serve(canvas) {
    if (this.#served.has(canvas)) return;
    this.#served.add(canvas);
    const options = { once: true, signal: this.#listeners.signal };
    canvas.addEventListener("webglcontextrestored", () => this.#served.delete(canvas), options);
    // The upload may be some frames off, while a shader loads.
    this.#isWholeDue = true;
    this.array.onUpdate = () => {
      this.#isWholeDue = false;
    };
    this.array.clearLayerUpdates();
    this.array.needsUpdate = true;
  }

  /** Frees what is on the GPU. A later draw uploads it again. */
  dispose() {
    this.array.dispose();
    this.tiles.dispose();
    this.#listeners.abort();
    this.#listeners = new AbortController();
    this.#served = new WeakSet();
  }
}
