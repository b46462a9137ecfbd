// Blocks and sections as users give them, turned into ids.

import * as check from "./check.js";
import * as calls from "./generated/calls.js";

/** @import { Blocks } from "./blocks.js" */
/** @import { SectionArrays } from "./generated/internal-types.js" */
/** @import { Owner } from "./owners.js" */
/** @import { Block, SectionBiomes, SectionData } from "./types/index.js" */

const SECTION_KEYS = ["cells", "palette", "indices", "longs", "biomes"];

/**
 * Makes an edit that names any number of blocks. New colours go into a copy of the world's table,
 * which the edit is given, so that the world's own grows only if it succeeds.
 * @template T
 * @param {Blocks} blocks
 * @param {(idOf: (block: Block) => number) => T} resolve Turns the edit's names into ids.
 * @param {(resolved: T, grown?: Owner) => void} edit
 */
export function withNames(blocks, resolve, edit) {
  /** @type {Owner | undefined} */
  let grown;
  /** @param {Block} block */
  const idOf = (block) => {
    if (typeof block !== "string") return block;
    if (!block.trimStart().startsWith("#")) return blocks.id(block);
    grown ??= calls.blocksCopy(blocks);
    return calls.blocksAdd(grown, block);
  };
  try {
    const resolved = resolve(idOf);
    const hasGrown = grown && calls.blocksGetStats(grown).count > blocks.size;
    edit(resolved, hasGrown ? grown : undefined);
  } finally {
    grown?.free();
  }
}

/** @type {(data: SectionData, idOf: (block: Block) => number) => SectionArrays} */
export function sectionArrays(data, idOf) {
  if (typeof data !== "object") return { palette: [check.whole("block", idOf(data))] };
  if (data instanceof Uint8Array) return { bytes: data };
  if (Array.isArray(data) || data instanceof Uint32Array) return { cells: data };
  const { palette, biomes, ...rest } = check.options(data, SECTION_KEYS, "the section");
  return {
    ...rest,
    ...biomeArrays(biomes),
    palette: Array.isArray(palette) ? check.list("palette", palette).map(idOf) : palette,
  };
}

/** @type {(biomes?: SectionBiomes) => SectionArrays} */
function biomeArrays(biomes) {
  if (biomes === undefined) return {};
  if (typeof biomes === "string") return { biomeNames: [biomes] };
  const { names, indices } = check.options(biomes, ["names", "indices"], "`biomes`");
  return { biomeNames: names, biomeIndices: indices };
}
