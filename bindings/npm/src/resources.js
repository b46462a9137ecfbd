// Resource packs. A third WebAssembly module, which is loaded on first use, reads them and keeps their
// pixels. The main module gets only what it needs to give blocks their models.

import * as glue from "../wasm/resources.js";
import * as check from "./check.js";
import { VoxrtError } from "./error.js";
import * as calls from "./generated/calls.js";
import { namesPacking } from "./generated/values.js";
import { explained } from "./memory.js";
import { readPack } from "./packs.js";
import { instance, onFirstUse } from "./wasm.js";

/** @import { Blocks } from "./blocks.js" */
/** @import { Packing, ResourcePack, ResourceReport, TextureImage, TextureRegion } from "./types/index.js" */

const loadModule = onFirstUse(
  glue.initSync,
  // wasm.js explains the detour through "voxrt/".
  () => instance().resourcesWasm ?? new URL("voxrt/../../wasm/resources_bg.wasm", import.meta.url),
);

/** @type {WeakMap<Resources, glue.Stack>} */
const stacks = new WeakMap();

/**
 * Calls the module for resources that their world still has.
 * @template T
 * @param {Resources} resources
 * @param {(stack: glue.Stack) => T} work
 */
function withStack(resources, work) {
  const stack = stacks.get(resources);
  if (!stack) throw new VoxrtError("stale_id", "these resources have been replaced or freed");
  try {
    return work(stack);
  } catch (error) {
    throw typeof error === "string" ? new VoxrtError("memory_limit", error) : explained(error);
  }
}

/** @param {glue.Texels} texels */
function takeTexels(texels) {
  const arrays = Array.from({ length: texels.count() }, (_, index) => texels.take(index));
  const numbers = texels.numbers();
  texels.free();
  return { numbers, arrays };
}

/** @type {(packing: Packing) => boolean} */
function isAtlas(packing) {
  check.choice("packing", packing, namesPacking);
  return packing === "atlas";
}

/** The textures that a world has loaded, ready for a GPU. They last until it loads others or is freed. */
export class Resources {
  #blocks;

  /**
   * @param {Blocks} blocks
   * @param {ResourceReport} report
   */
  constructor(blocks, report) {
    this.#blocks = blocks;
    /** What `loadResources` gave. */
    this.report = report;
  }

  /**
   * Makes the texture array or the atlas, as it is at tick 0. The arrays are yours.
   * @param {Packing} [packing]
   * @returns {TextureImage}
   */
  image(packing = "array") {
    const atlas = isAtlas(packing);
    const { numbers, arrays } = withStack(this, (stack) => takeTexels(stack.image(atlas)));
    const [width, height, layers] = numbers;
    return { width, height, layers, levels: arrays };
  }

  /**
   * Four words for each texture index: its place in the texture array, as `vxr_texel` takes it. Ask
   * again when the block table's `revision` has changed.
   * @returns {Uint32Array}
   */
  tiles() {
    return withStack(this, () => calls.blocksTiles(this.#blocks));
  }

  /**
   * Four numbers for each texture index: its rectangle in the atlas, as the option `atlas` of
   * `takeMeshes` takes them. A texture that the packs lack has a white one.
   * @returns {Float32Array}
   */
  atlasRectangles() {
    return withStack(this, (stack) => stack.atlas_rectangles(this.tiles()));
  }

  /**
   * What to write into an image that shows one tick, so that it shows another. A tick is 50 ms.
   * @param {Packing} packing
   * @param {number} shownTick
   * @param {number} tick
   * @returns {TextureRegion[]}
   */
  animate(packing, shownTick, tick) {
    const atlas = isAtlas(packing);
    const from = check.whole("shownTick", shownTick, 0, Number.MAX_SAFE_INTEGER);
    const to = check.whole("tick", tick, 0, Number.MAX_SAFE_INTEGER);
    const { numbers, arrays } = withStack(this, (stack) =>
      takeTexels(stack.animate(atlas, from, to)),
    );
    return arrays.map((pixels, index) => {
      const [level, layer, x, y, side] = numbers.subarray(5 * index);
      return { level, layer, x, y, side, pixels };
    });
  }
}

/**
 * The texture in the tile with these four words, as a PNG file.
 * @type {(resources: Resources, tile: Uint32Array) => Uint8Array | undefined}
 */
export const pngOf = (resources, tile) => withStack(resources, (stack) => stack.png(tile));

/**
 * The pixels of the skin in a PNG file.
 * @param {Uint8Array} png
 */
export async function decodeSkin(png) {
  await loadModule();
  try {
    return glue.read_skin(png);
  } catch (error) {
    throw typeof error === "string" ? new VoxrtError("unsupported", error) : explained(error);
  }
}

/** A world's resources, and its loads, which take effect in the order in which they were asked for. */
export class ResourceLoader {
  /** @type {Resources | null} */
  resources = null;
  /** @type {Promise<unknown>} */
  #lastLoad = Promise.resolve();

  /**
   * @param {{ blocks: Blocks }} world
   * @param {readonly ResourcePack[]} packs
   * @returns {Promise<ResourceReport>}
   */
  async load(world, packs) {
    const stack = check.list("packs", packs);
    const load = this.#lastLoad.then(() => this.#loadNow(world, stack));
    this.#lastLoad = load.catch(() => {});
    return load;
  }

  /** Gives the memory of the textures back. */
  free() {
    if (!this.resources) return;
    stacks.get(this.resources)?.free();
    stacks.delete(this.resources);
    this.resources = null;
  }

  /**
   * @param {{ blocks: Blocks }} world
   * @param {readonly ResourcePack[]} packs
   */
  async #loadNow(world, packs) {
    if (packs.length === 0) {
      const report = calls.worldDress(world, new Uint8Array());
      this.free();
      return report;
    }
    const [read] = await Promise.all([Promise.all(packs.map(readPack)), loadModule()]);
    const stack = new glue.Stack();
    try {
      for (const { name, zip, files } of read) {
        stack.add_pack(name, zip);
        for (const [path, bytes] of files) stack.add_file(path, bytes);
      }
      const report = calls.worldDress(world, stack.read());
      this.free();
      this.resources = new Resources(world.blocks, report);
      stacks.set(this.resources, stack);
      return report;
    } catch (error) {
      // A stack in which the module has run out of memory cannot be freed.
      if (error instanceof VoxrtError) stack.free();
      throw explained(error);
    }
  }
}
