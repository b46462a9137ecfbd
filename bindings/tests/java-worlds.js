// Small Java worlds for tests, written by prismarine-nbt.

import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import nbt from "prismarine-nbt";

const SECTOR = 4096;
const DATA_VERSION = nbt.int(3465);

/** A chunk of one block from y = 0 to 15. It says that it is lit, but has no block light. */
function chunk(x, z, block) {
  const section = (y, name) => ({
    Y: nbt.byte(y),
    block_states: nbt.comp({ palette: nbt.list(nbt.comp([{ Name: nbt.string(name) }])) }),
    SkyLight: nbt.byteArray(Array(2048).fill(y > 0 ? -1 : 0)),
  });
  const sections = [section(0, `minecraft:${block}`), section(1, "minecraft:air")];
  const tags = {
    DataVersion: DATA_VERSION,
    xPos: nbt.int(x),
    zPos: nbt.int(z),
    Status: nbt.string("minecraft:full"),
    isLightOn: nbt.byte(1),
    sections: nbt.list(nbt.comp(sections)),
  };
  return deflateSync(nbt.writeUncompressed(nbt.comp(tags, "")));
}

/** A region with a square of chunks in its least corner, which lie so many sectors apart. */
export function region([regionX, regionZ], { block = "stone", side = 3, stride = 1 } = {}) {
  const file = Buffer.alloc((2 + side * side * stride) * SECTOR);
  for (let index = 0; index < side * side; index++) {
    const [x, z, sector] = [index % side, Math.floor(index / side), 2 + index * stride];
    const packed = chunk(32 * regionX + x, 32 * regionZ + z, block);
    file.writeUInt32BE(sector * 256 + 1, 4 * (x + 32 * z));
    file.writeUInt32BE(packed.length + 1, sector * SECTOR);
    file.set([2, ...packed], sector * SECTOR + 4);
  }
  return file;
}

/** The files of a region at the origin whose every chunk is in a file of its own. */
export function regionOfLargeChunks(side) {
  const files = { "r.0.0.mca": region([0, 0], { side }) };
  for (let index = 0; index < side * side; index++) {
    const [x, z] = [index % side, Math.floor(index / side)];
    files["r.0.0.mca"].set([0, 0, 0, 1, 128 + 2], (2 + index) * SECTOR);
    files[`c.${x}.${z}.mcc`] = chunk(x, z, "stone");
  }
  return files;
}

/** The files of a world of stone, whose spawn is over (24, 16, 24), and of its Nether. */
export function smallWorld(seed = 7) {
  const Data = nbt.comp({
    DataVersion: DATA_VERSION,
    WorldGenSettings: nbt.comp({ seed: nbt.long([0, seed]) }),
    SpawnX: nbt.int(24),
    SpawnY: nbt.int(16),
    SpawnZ: nbt.int(24),
  });
  return {
    "level.dat": gzipSync(nbt.writeUncompressed(nbt.comp({ Data }, ""))),
    "region/r.0.0.mca": region([0, 0]),
    "region/r.1.0.mca": region([1, 0], { block: "glowstone" }),
    "DIM-1/region/r.0.0.mca": region([0, 0], { block: "netherrack" }),
  };
}

/** The same files, within a folder. */
export const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [`${folder}/${path}`, bytes]));

/** The files under a folder, by their paths within it. */
export function filesUnder(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((it) => it.isFile()).map((it) => join(it.parentPath, it.name));
  return Object.fromEntries(
    paths.map((path) => [relative(folder, path).replaceAll(sep, "/"), readFileSync(path)]),
  );
}

/** A new folder of some files, which lasts until a test has ended. */
export function folderOf(t, files) {
  const folder = mkdtempSync(join(tmpdir(), "voxrt-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}

/** The stored bytes and the time of the chunk in each slot of a region. */
export function storedChunks(file) {
  return Array.from({ length: 1024 }, (_, slot) => {
    const start = (file.readUInt32BE(4 * slot) >>> 8) * SECTOR;
    const bytes = file.subarray(start, start && start + 4 + file.readUInt32BE(start));
    return { bytes, time: file.readUInt32BE(SECTOR + 4 * slot) };
  });
}
