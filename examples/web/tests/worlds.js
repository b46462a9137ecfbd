// Java worlds of a few layers, for the tests that need a certain lie of the land.

import { deflateSync } from "node:zlib";
import nbt from "prismarine-nbt";

const SECTOR = 4096;
export const DAMAGED = Symbol("damaged");

function chunk(x, z, layers) {
  const sections = layers.map((name, y) => ({
    Y: nbt.byte(y),
    block_states: nbt.comp({ palette: nbt.list(nbt.comp([{ Name: nbt.string(name) }])) }),
  }));
  const tags = {
    DataVersion: nbt.int(3465),
    xPos: nbt.int(x),
    zPos: nbt.int(z),
    Status: nbt.string("minecraft:full"),
    sections: nbt.list(nbt.comp(sections)),
  };
  return deflateSync(nbt.writeUncompressed(nbt.comp(tags, "")));
}

/**
 * The region at the origin, with a square of chunks. `layersAt(x, z)` gives the block that fills
 * each section of a chunk from y = 0 up, or `DAMAGED`.
 */
export function layeredRegion(side, layersAt) {
  const file = Buffer.alloc((2 + side * side) * SECTOR);
  for (let index = 0; index < side * side; index++) {
    const [x, z, sector] = [index % side, Math.floor(index / side), 2 + index];
    const layers = layersAt(x, z);
    const packed = layers === DAMAGED ? [1, 2, 3] : chunk(x, z, layers);
    file.writeUInt32BE(sector * 256 + 1, 4 * (x + 32 * z));
    file.writeUInt32BE(packed.length + 1, sector * SECTOR);
    file.set([2, ...packed], sector * SECTOR + 4);
  }
  return file;
}
