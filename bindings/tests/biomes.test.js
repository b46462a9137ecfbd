// Biomes and their colours.

import assert from "node:assert/strict";
import test from "node:test";
import { init, Terrain, World } from "voxrt";
import { at, floor, refuses } from "./support.js";

await init();

const ORIGIN = at(0, 0, 0);

test("a box takes a biome, and its colours blend with those around", () => {
  const world = floor();
  assert.ok(world.biomeNames().includes("dark_forest"));
  assert.equal(world.getBiome(ORIGIN), "plains");
  const feed = world.watch();
  world.fillBiome(at(0, -16, 0), at(7, -1, 15), "dark_forest");
  assert.deepEqual(feed.take(), [{ kind: "biomes", cause: "edit", section: at(0, -1, 0) }]);
  world.setBiomeSeed(7n);
  assert.equal(world.getBiome(at(7, -1, 0)), "dark_forest");
  assert.deepEqual(world.getTint(at(2, -8, 8), "grass"), [0x50, 0x7a, 0x32]);
  assert.deepEqual(world.getTint(at(14, -8, 8), "dry-foliage"), [0xa3, 0x75, 0x46]);
  const [red] = world.getTint(at(8, -8, 8), "grass");
  assert.ok(red > 0x50 && red < 0x91);
  refuses(() => world.fillBiome(ORIGIN, ORIGIN, "plians"), "invalid_argument", /plians/);
  refuses(() => world.getTint(ORIGIN, "sky"), "invalid_argument");
});

test("sections that are loaded by hand or generated come with biomes", async () => {
  const world = new World({ absent: "unknown" });
  assert.equal(world.getBiome(ORIGIN), null);
  assert.equal(world.getTint(ORIGIN, "water"), null);
  world.loadSection(ORIGIN, { palette: ["stone"], biomes: "mymod:glade" });
  assert.equal(world.getBiome(ORIGIN), "mymod:glade");
  const tooFew = { names: ["swamp", "river"], indices: new Uint8Array(3) };
  refuses(() => world.loadSection(ORIGIN, { palette: [0], biomes: tooFew }), "invalid_argument");

  const terrain = new Terrain(7);
  const biomes = terrain.biomes({ x: 0, z: 0 });
  world.loadSection(ORIGIN, { cells: terrain.section(ORIGIN), biomes });
  world.loadTerrain(terrain, [at(0, 1, 0)]);
  assert.equal(world.getBiome(ORIGIN), biomes.names[0]);
  assert.equal(world.getBiome(at(0, 16, 0)), biomes.names[0]);

  const opened = await World.open({ generate: () => [{ palette: ["sand"], biomes: "desert" }] });
  opened.addViewer(ORIGIN, { radius: 2 });
  await opened.settle();
  assert.equal(opened.getBiome(at(0, 200, 0)), "desert");
  await opened.close();
});
