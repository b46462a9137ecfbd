// Block updates, placing, explosions, cell data and volumes.

import assert from "node:assert/strict";
import test from "node:test";
import { BlockTable, init, World } from "voxrt";
import { at, floor, nameAt, refuses } from "./support.js";

await init();

const ORIGIN = at(0, 0, 0);
const lookDown = (world, x, z) =>
  world.raycast({ origin: at(x + 0.5, 3, z + 0.5), direction: at(0, -1, 0), reach: 5 });

function run(world, ticks) {
  return Array.from({ length: ticks }, () => world.tick());
}

test("water flows in ticks, and only once it is written with updates or woken", () => {
  const world = floor();
  world.setBlock(ORIGIN, "water");
  assert.equal(world.tick().booked, 0);
  const feed = world.watch();
  world.wake(ORIGIN, ORIGIN);
  run(world, 45);
  assert.equal(feed.take().filter(({ kind }) => kind === "block").length, 112);
  assert.equal(nameAt(world, at(3, 0, 4)), "water[level=7]");

  const ray = { origin: at(0.5, 3, 0.5), direction: at(0, -1, 0), reach: 5, sources: true };
  assert.equal(world.takeFluid(world.raycast(ray).position), world.blocks.id("water"));
  assert.equal(world.takeFluid(at(1, 0, 0)), null);
  run(world, 100);
  assert.equal(nameAt(world, at(1, 0, 0)), "air");
});

test("a door is placed from a hit, opened and broken", () => {
  const world = floor();
  const cells = world.place("oak_door", { hit: lookDown(world, 12, 12), yaw: 90, pitch: 0 });
  assert.deepEqual(cells, [at(12, 0, 12), at(12, 1, 12)]);
  assert.equal(world.useBlock(cells[0]), true);
  const door = world.getBlock(cells[1]);
  assert.deepEqual(world.blocks.properties(door), {
    facing: "west",
    half: "upper",
    hinge: "left",
    open: "true",
    powered: "false",
  });
  assert.match(world.blocks.name(world.blocks.withProperties(door, { open: false })), /open=false/);
  assert.equal(world.breakBlock(cells[1]), door);
  assert.equal(nameAt(world, cells[0]), "air");
  assert.equal(world.useBlock(cells[0]), false);
});

test("nothing is placed after a miss, without support or in a body", () => {
  const world = floor();
  const hit = lookDown(world, 0, 0);
  assert.deepEqual(world.place("stone", { hit: null }), []);
  assert.deepEqual(world.place("poppy", { hit }), []);
  world.addBody({ position: at(0.5, 0, 0.5) });
  assert.deepEqual(world.place("stone", { hit }), []);
  refuses(() => world.place("stoen", { hit }), "unknown_block", /did you mean `stone`/);
  refuses(() => world.place("stone", { hit, yaw: Number.NaN }), "invalid_argument", /yaw/);
  refuses(() => world.place("stone", {}), "invalid_argument", /hit/);
  refuses(() => world.setBlock(ORIGIN, "stone", { update: true }), "invalid_argument", /update/);
});

test("sand falls as a body, and goes on falling after a save", async () => {
  const world = floor();
  world.setBlock(at(0, 12, 0), "sand", { updates: true });
  world.bookTick(at(0, -1, 0), 30);
  run(world, 10);
  const [{ block, position }] = world.fallingBlocks();
  assert.equal(block, world.blocks.id("sand"));
  assert.ok(position.y < 12 && position.x === 0.5);
  const records = await world.save();

  const again = new World();
  again.load(records);
  const due = run(again, 30).map((report) => report.due);
  assert.deepEqual(due[19], [{ position: at(0, -1, 0), block: again.blocks.id("stone") }]);
  assert.equal(nameAt(again, ORIGIN), "sand");
});

test("an explosion gives back blocks with their data, and pushes bodies", () => {
  const world = floor();
  world.setBlock(at(1, 0, 0), "chest");
  world.setData(at(1, 0, 0), Uint8Array.of(7));
  const body = world.addBody({ position: at(-3.5, 0.5, 0.5) });
  const { removed, pushed } = world.explode({ centre: at(0.5, 0.5, 0.5), power: 4 });
  const chest = removed.find(({ block }) => block === world.blocks.id("chest"));
  assert.deepEqual([chest.position, chest.data], [at(1, 0, 0), Uint8Array.of(7)]);
  assert.equal(removed.filter(({ data }) => data).length, 1);
  assert.deepEqual([pushed[0].body, pushed[0].impact], [body, 0.5]);
  assert.deepEqual(body.velocity, pushed[0].impulse);
  refuses(() => world.explode({ centre: ORIGIN, power: 1e9 }), "invalid_argument", /power/);
});

test("cell data is copied, shown in the feed and dropped with its block", () => {
  const world = floor();
  world.setBlock(ORIGIN, "oak_sign");
  const feed = world.watch();
  world.setData(ORIGIN, Uint8Array.of(1, 2, 3));
  assert.deepEqual(
    feed.take().map(({ kind, position }) => [kind, position]),
    [["data", ORIGIN]],
  );
  world.paste(world.copy(ORIGIN, ORIGIN), at(5, 0, 0));
  assert.deepEqual(world.cellsWithData(ORIGIN), [ORIGIN, at(5, 0, 0)]);
  world.setBlock(ORIGIN, "air");
  assert.equal(world.getData(ORIGIN), null);
  assert.deepEqual(world.getData(at(5, 0, 0)), Uint8Array.of(1, 2, 3));
  world.setData(at(5, 0, 0), new Uint8Array());
  assert.deepEqual(world.getData(at(5, 0, 0)), new Uint8Array());
  world.setData(at(5, 0, 0), null);
  assert.equal(world.getData(at(5, 0, 0)), null);
  refuses(() => world.setData(ORIGIN, "text"), "invalid_argument");
});

test("balls, cylinders and boxes are filled and replaced in", () => {
  const world = new World();
  assert.equal(world.fillVolume({ centre: ORIGIN, radius: 1 }, "oak_log[axis=x]"), 7);
  assert.equal(world.replace({ base: at(0, -5, 0), radius: 0, length: 10 }, "oak_log", "glass"), 3);
  assert.equal(world.replace({ from: ORIGIN, to: at(1, 1, 1) }, ["glass", "air"], "dirt"), 6);
  refuses(() => world.fillVolume({ centre: ORIGIN, radius: -1 }, "stone"), "invalid_argument");
});

test("states turn and mirror, and carry a game's own JSON", () => {
  const blocks = new BlockTable();
  blocks.loadPack({ blocks: { "mod:ore": { like: "stone", custom: { drops: ["gem", 2] } } } });
  assert.equal(blocks.turned("oak_stairs", 1), blocks.id("oak_stairs[facing=east]"));
  assert.equal(blocks.mirrored("oak_stairs", "y"), blocks.id("oak_stairs[half=top]"));
  assert.equal(blocks.states("oak_stairs[half=top]").length, 40);
  assert.deepEqual(blocks.custom("mod:ore"), { drops: ["gem", 2] });
  assert.equal(blocks.custom("stone"), null);
  assert.equal(blocks.facts("mod:ore").resistance, 6);
});
