// Blocks and sections as users give them, turned into ids.

import * as check from "./check.js";

/** @import { RawBlocks, RawWorld } from "../wasm/voxrt.js" */
/** @import { Block, SectionData } from "./types/index.js" */

/**
 * Makes a call that names any number of blocks. New colours go into a copy of the world's table,
 * which the call is given, so that the world's own grows only if it succeeds.
 * @template T
 * @param {RawWorld} world
 * @param {(idOf: (block: Block) => number, takeTable: () => RawBlocks | undefined) => T} call
 */
export function withNames(world, call) {
  /** @type {RawBlocks | undefined} */
  let table;
  /** @param {Block} block */
  const idOf = (block) => {
    if (typeof block !== "string") return check.whole("block", block);
    table ??= world.blocks();
    return table.resolve(check.text("name", block));
  };
  const takeTable = () => {
    const taken = table;
    table = undefined;
    return taken;
  };
  try {
    return call(idOf, takeTable);
  } finally {
    table?.free();
  }
}

/**
 * A section's palette, with its indices or its longs. With neither, the palette has one block or
 * one for each cell.
 * @param {SectionData} data
 * @param {(block: Block) => number} idOf
 * @returns {[Uint32Array, Uint16Array | undefined, BigUint64Array | undefined]}
 */
export function sectionArguments(data, idOf) {
  if (Array.isArray(data) || data instanceof Uint32Array || typeof data !== "object") {
    const ids = typeof data === "object" ? data : [idOf(data)];
    return [check.array("ids", ids, Uint32Array), undefined, undefined];
  }
  const keys = ["palette", "indices", "longs"];
  const { palette, indices, longs } = check.options(data, keys, "the section");
  const ids = Array.isArray(palette) ? check.list("palette", palette).map(idOf) : palette;
  const isPacked = longs instanceof BigUint64Array || longs instanceof BigInt64Array;
  if (indices === undefined && !(isPacked && longs.length <= 1024)) {
    check.refuse("longs", "a BigInt64Array of up to 1024, if there are no indices", longs);
  }
  return [
    check.array("palette", ids, Uint32Array),
    indices === undefined ? indices : check.array("indices", indices, Uint16Array),
    isPacked ? new BigUint64Array(longs) : undefined,
  ];
}
