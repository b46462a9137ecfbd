// Edits go back into a world that the game saved, and prismarine-provider-anvil reads them there.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import test from "node:test";
import nbt from "prismarine-nbt";
import anvil from "prismarine-provider-anvil";
import { init, JavaReader, World } from "voxrt";
import { filesUnder, folderOf, smallWorld, storedChunks } from "./java-worlds.js";
import { at, NO_PARITY } from "./support.js";

await init();

/** Of 1.19.4. */
const OCEAN = join(import.meta.dirname, "../../../shared/parity/worlds/ocean");
const skip = !existsSync(OCEAN) && NO_PARITY;
const MIN_Y = -64;

/** A heightmap has 7 heights of 9 bits in each long, counted from the world's floor. */
function heightAt(longs, x, z) {
  const index = x + 16 * z;
  const [high, low] = longs[Math.floor(index / 7)];
  const long = (BigInt(high) << 32n) | BigInt(low >>> 0);
  return MIN_Y + Number((long >> BigInt(9 * (index % 7))) & 511n);
}

function levelAt(chunk, kind, { x, y, z }) {
  const index = x + 16 * z + 256 * (y & 15);
  const byte = chunk.sections.find(({ Y }) => Y === y >> 4)[kind][index >> 1];
  return (byte >> (4 * (index & 1))) & 15;
}

test("another reader finds the blocks, block entity, heights and light", { skip }, async (t) => {
  const original = filesUnder(OCEAN);
  const folder = folderOf(t, original);
  const base = await JavaReader.open(folder);
  const world = await World.open({ base, meshing: false });
  world.addViewer(world.spawn, { radius: 2 });
  await world.settle();
  const [chunkX, chunkZ] = [world.spawn.x >> 4, world.spawn.z >> 4];
  const inWorld = ({ x, y, z }) => at(16 * chunkX + x, y, 16 * chunkZ + z);

  const [lamp, chest] = [at(8, 200, 8), at(3, 200, 4)];
  world.setBlock(inWorld(lamp), "glowstone");
  world.setBlock(inWorld(chest), "chest[facing=west]");
  const item = { Slot: nbt.byte(2), id: nbt.string("minecraft:apple"), Count: nbt.byte(5) };
  const entity = {
    id: nbt.string("minecraft:chest"),
    DataVersion: nbt.int(3337),
    Items: nbt.list(nbt.comp([item])),
  };
  world.setData(inWorld(chest), nbt.writeUncompressed(nbt.comp(entity, "")));
  const { blocks, chunks, lost, files } = await base.writeEdits(world);
  assert.deepEqual([blocks, lost, files.map(({ path }) => basename(path))], [2, [], ["r.0.0.mca"]]);
  assert.deepEqual(filesUnder(folder), original);
  for (const { path, bytes } of files) writeFileSync(path, bytes);

  const regions = new (anvil.Anvil("1.19.4"))(join(folder, "region"));
  const column = await regions.load(chunkX, chunkZ);
  const raw = nbt.simplify(await regions.loadRaw(chunkX, chunkZ));
  const beside = nbt.simplify(await regions.loadRaw(chunkX + 1, chunkZ));
  await regions.close();
  assert.equal(column.getBlock(lamp).name, "glowstone");
  assert.equal(column.getBlock(chest).getProperties().facing, "west");
  const { id, x, y, z, Items } = raw.block_entities.find(({ y }) => y === 200);
  assert.deepEqual([id, at(x, y, z)], ["minecraft:chest", inWorld(chest)]);
  assert.deepEqual(Items, [{ Slot: 2, id: "minecraft:apple", Count: 5 }]);
  for (const kind of ["WORLD_SURFACE", "MOTION_BLOCKING", "OCEAN_FLOOR"]) {
    assert.equal(heightAt(raw.Heightmaps[kind], lamp.x, lamp.z), 201, kind);
    assert.ok(heightAt(raw.Heightmaps[kind], 0, 0) < 150, kind);
  }
  assert.equal(levelAt(raw, "BlockLight", at(8, 200, 11)), 12);
  assert.equal(levelAt(beside, "BlockLight", at(0, 200, 8)), 7);
  assert.deepEqual(
    [199, 201].map((y) => levelAt(raw, "SkyLight", { ...lamp, y })),
    [14, 15],
  );

  // Below the lamp, every block is as it was.
  const oldRegions = new (anvil.Anvil("1.19.4"))(join(folderOf(t, original), "region"));
  const oldColumn = await oldRegions.load(chunkX, chunkZ);
  await oldRegions.close();
  const ids = (of) =>
    Array.from({ length: 256 * 264 }, (_, cell) =>
      of.getBlockStateId(at(cell & 15, MIN_Y + (cell >> 8), (cell >> 4) & 15)),
    );
  assert.deepEqual(ids(column), ids(oldColumn));

  // Only the chunks that the lamp's light reaches may have changed.
  const before = storedChunks(original["region/r.0.0.mca"]);
  const changed = storedChunks(readFileSync(files[0].path)).flatMap(({ bytes, time }, slot) =>
    bytes.equals(before[slot].bytes) && time === before[slot].time ? [] : [slot],
  );
  assert.equal(changed.length, chunks);
  for (const slot of changed) {
    assert.ok(Math.abs((slot & 31) - chunkX) + Math.abs((slot >> 5) - chunkZ) <= 1);
  }
});

test("only the edits of a world on that base are written", async () => {
  const [base, other] = await Promise.all(
    [7, 8].map((seed) => JavaReader.open(new Map(Object.entries(smallWorld(seed))))),
  );
  const world = await World.open({ base });
  assert.deepEqual(await base.writeEdits(world), { blocks: 0, chunks: 0, lost: [], files: [] });
  await assert.rejects(other.writeEdits(world), { message: /seed/ });
  await assert.rejects(base.writeEdits(new World()), { code: "refused" });
  await assert.rejects(base.writeEdits({}), { code: "invalid_argument" });
});
