// Clips that turn and become bytes, and writing schematics, which prismarine-schematic reads.

import assert from "node:assert/strict";
import test from "node:test";
import { Schematic } from "prismarine-schematic";
import { fileKind, init, World } from "voxrt";
import { at, nameAt, refuses } from "./support.js";

await init();

const SIZE = at(18, 3, 5);
const cells = Array.from({ length: SIZE.x * SIZE.y * SIZE.z }, (_, index) => {
  const row = Math.floor(index / SIZE.x);
  return at(index % SIZE.x, Math.floor(row / SIZE.z), row % SIZE.z);
});
const inWorld = ({ x, y, z }) => at(x - 7, y + 15, z + 100);

/** Over 128 states, so that some take two bytes in a `.schem`. */
function scene() {
  const world = new World();
  const states = ["oak_stairs", "spruce_door", "rail"].flatMap((name) => world.blocks.states(name));
  cells.forEach((cell, index) => {
    world.setBlock(inWorld(cell), states[index % states.length]);
  });
  return world;
}

test("prismarine-schematic reads every state of a .schem", async () => {
  const world = scene();
  const { bytes, blocks, lost } = await world.export("schem");
  assert.deepEqual([blocks, lost], [cells.length, []]);
  const schematic = await Schematic.read(Buffer.from(bytes));
  assert.deepEqual({ ...schematic.size }, SIZE);
  for (const cell of cells) {
    const block = schematic.getBlock(schematic.start().offset(cell.x, cell.y, cell.z));
    const properties = Object.entries(block.getProperties()).map((pair) => pair.join("="));
    assert.equal(`${block.name}[${properties.sort()}]`, nameAt(world, inWorld(cell)));
  }
});

test("each format is told by its contents, and gives the blocks back", async () => {
  const world = scene();
  const area = { min: inWorld(at(0, 0, 0)), max: inWorld(at(17, 0, 4)) };
  for (const format of ["schem", "litematic", "nbt"]) {
    const { bytes } = await world.export(format, { area });
    assert.equal(await fileKind(bytes), format);
    const back = new World();
    assert.deepEqual((await back.import(bytes, { at: area.min })).bounds, area);
    for (const cell of cells.filter(({ y }) => y === 0).map(inWorld)) {
      assert.equal(nameAt(back, cell), nameAt(world, cell));
    }
  }
});

test("a .vox has the colours of the world's own pack, and says what it has lost", async () => {
  const world = new World();
  world.loadPack('{ "blocks": { "ruby": { "colour": "#e0115f" } } }');
  world.setBlock(at(3, 3, 3), "ruby");
  const pending = world.export("vox");
  world.free();
  const { bytes, lost } = await pending;
  assert.deepEqual(lost, ["Reduced 1 block to plain colour, with no name or shape."]);
  const back = new World();
  await back.import(bytes);
  assert.equal(nameAt(back, at(0, 0, 0)), "#e0115f");
});

test("biomes come back from a .schem", async () => {
  const world = scene();
  world.fillBiome(inWorld(at(0, 0, 0)), inWorld(at(4, 0, 0)), "swamp");
  const back = new World();
  await back.import((await world.export("schem")).bytes, { at: inWorld(at(0, 0, 0)) });
  const biomes = (of) => cells.map((cell) => of.getBiome(inWorld(cell)));
  assert.deepEqual(biomes(back), biomes(world));
});

test("an export is refused with a code, by either module", async () => {
  const world = new World();
  const area = { min: at(0, 0, 0), max: at(999, 999, 999) };
  await assert.rejects(world.export("nbt", { area }), { code: "too_large", message: /smaller/ });
  await assert.rejects(world.export("schematic"), { code: "invalid_argument" });
  for (let x = 0; x < 300; x++) world.fillBiome(at(4 * x, 0, 0), at(4 * x, 0, 0), `mod:b${x}`);
  const row = { min: at(0, 0, 0), max: at(1199, 0, 0) };
  await assert.rejects(world.export("schem", { area: row }), {
    code: "too_large",
    message: /256 biomes/,
  });
});

test("a clip turns, is mirrored, and goes to another world as bytes", () => {
  const world = new World();
  world.setBlock(at(2, 0, 0), "oak_door[facing=north,hinge=left]");
  const turned = world.turnClip(world.copy(at(2, 0, 0), at(0, 0, 0)), 1);
  assert.deepEqual(turned.bounds, { min: at(0, 0, 0), max: at(0, 0, 2) });
  const bytes = world.clipToBytes(world.mirrorClip(turned, "z"));

  const other = new World();
  other.paste(other.clipFromBytes(bytes), at(5, 5, 5));
  assert.equal(other.getBlock(at(5, 5, 5)), other.blocks.id("oak_door[facing=east,hinge=right]"));
  refuses(() => other.clipFromBytes(bytes.subarray(1)), "damaged", /clip/);
});
