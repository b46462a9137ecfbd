// Learns about packs by loading them into a world that no one sees.

import { BlockTable, World } from "voxrt";

/** @import { Blocks } from "voxrt" */
/** @import { Pack } from "./files.js" */

/** @typedef {{ firstState: number, states: number, texture: number }} Wearer A built-in block's texture. */

/**
 * @template T
 * @param {{ builtin: boolean }} options
 * @param {(world: World) => Promise<T>} work
 */
async function withWorld(options, work) {
  const blocks = new BlockTable(options);
  const world = new World({ blocks, meshing: false });
  try {
    return await work(world);
  } finally {
    world.free();
    blocks.free();
  }
}

/**
 * The names of a pack's textures. It throws if that is no resource pack, which in a stack with
 * others would only be a problem in the report.
 * @param {Pack} pack
 */
export const texturesOf = (pack) =>
  withWorld({ builtin: false }, async (world) => {
    await world.loadResources([pack]);
    return world.blocks.textureNames();
  });

/** @type {(name: string) => string} */
export const pathOfTexture = (name) => `assets/minecraft/textures/block/${name}.png`;

/**
 * Finds what built-in blocks wear in place of the textures that once had these names. The library
 * knows: it puts a texture of a former name on them.
 * @param {string[]} names
 * @returns {Promise<Map<string, Wearer[]>>}
 */
export const formerWearers = (names) =>
  withWorld({ builtin: true }, async (world) => {
    const { blocks } = world;
    const before = blocks.blockNames().map((block) => ({ block, worn: wornBy(blocks, block) }));
    const canvas = new OffscreenCanvas(1, 1);
    canvas.getContext("2d");
    const png = await canvas.convertToBlob();
    await world.loadResources([
      { files: new Map(names.map((name) => [pathOfTexture(name), png])) },
    ]);

    const textureNames = blocks.textureNames();
    const wearers = new Map(names.map((name) => [name, /** @type {Wearer[]} */ ([])]));
    for (const { block, worn } of before) {
      const states = blocks.states(block);
      const replaced = wornBy(blocks, block).flatMap((texture, at) =>
        texture === worn[at] ? [] : [/** @type {const} */ ([worn[at], textureNames[texture]])],
      );
      for (const [texture, name] of new Map(replaced)) {
        wearers.get(name)?.push({ firstState: states[0], states: states.length, texture });
      }
    }
    return wearers;
  });

/**
 * The texture of each surface of each of a block's states.
 * @type {(blocks: Blocks, block: string) => number[]}
 */
const wornBy = (blocks, block) =>
  blocks.states(block).flatMap((id) => blocks.facts(id).surfaces.map(({ texture }) => texture));
