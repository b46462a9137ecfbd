// Worlds that stream and save themselves, copies of worlds, and the feed of changes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { init, MemoryStorage, Terrain, World } from "voxrt";
import { at, floor, nameAt, refuses, SlowStorage } from "./support.js";

await init();

const [HOME, AWAY, LAMP] = [at(0, 80, 0), at(5000, 80, 0), at(3, 200, -3)];

async function opened(options) {
  const world = await World.open({ meshing: false, ...options });
  const viewer = world.addViewer(HOME, { radius: 2 });
  await world.settle();
  return { world, viewer };
}

async function savedAt(storage, cell) {
  const { world } = await opened({ storage });
  const name = nameAt(world, cell);
  await world.close();
  return name;
}

test("a build outlasts a walk, and only its section is written", async () => {
  for (const workers of [0, 1]) {
    const storage = new SlowStorage();
    const { world, viewer } = await opened({ storage, seed: 7, workers, meshing: true });
    storage.written = [];
    world.setBlock(LAMP, "glowstone");
    for (const place of [AWAY, HOME]) {
      viewer.moveTo(place);
      while (world.update({ budget: 4 }) !== "done") await new Promise(setImmediate);
      assert.deepEqual([world.sections().length, world.progress().published], [888, 888]);
    }
    assert.deepEqual([nameAt(world, LAMP), world.getLight(LAMP).block], ["glowstone", 15]);
    assert.deepEqual(storage.written, ["writer", "column/0,-1/12"]);
    await world.close();
    refuses(() => world.update(), "stale_id");
  }
});

test("an edit is committed with no further call, and when the world is freed", async () => {
  const storage = new SlowStorage();
  const { world } = await opened({ storage, seed: 7 });
  world.setBlock(LAMP, "glowstone");
  while (world.unsaved) await new Promise((resolve) => setTimeout(resolve, 20));
  assert.equal(storage.records.list("column/").length, 1);
  world.setBlock(LAMP, "glass");
  world.free();
  assert.equal(await savedAt(storage, LAMP), "glass");
});

test("a program that just ends commits its last edit first", () => {
  const input = `import { init, MemoryStorage, World } from "voxrt";
    await init();
    const storage = new MemoryStorage();
    const world = await World.open({ storage });
    world.addViewer({ x: 0, y: 0, z: 0 }, { radius: 2 });
    await world.settle();
    world.setBlock({ x: 0, y: 0, z: 0 }, "stone");
    process.on("exit", () => console.log(...storage.list("column/")));`;
  const options = { input, encoding: "utf8", cwd: import.meta.dirname };
  assert.equal(execFileSync(process.execPath, ["--input-type=module"], options), "column/0,0/0\n");
});

test("a failure reaches the host, and the edits stay until they can be saved", async () => {
  const [storage, rescue] = [new SlowStorage(), new MemoryStorage()];
  const { world, viewer } = await opened({ storage, seed: 7 });
  storage.trouble = "the disk is full";
  world.setBlock(LAMP, "glowstone");
  viewer.moveTo(AWAY);
  const full = { name: "VoxrtError", code: "io", message: "the disk is full" };
  await assert.rejects(world.settle(), full);
  await assert.rejects(world.close(), full);
  assert.deepEqual([world.unsaved, nameAt(world, LAMP)], [1, "glowstone"]);
  await world.save(rescue);
  storage.trouble = undefined;
  await world.close();
  assert.deepEqual(await Promise.all([storage, rescue].map((it) => savedAt(it, LAMP))), [
    "glowstone",
    "glowstone",
  ]);

  const heard = await new Promise((onError) =>
    opened({ storage, onError }).then(({ world }) => {
      storage.trouble = "the disk is gone";
      world.setBlock(LAMP, "air");
      world.free();
    }),
  );
  assert.equal(heard.message, "the disk is gone");
});

test("of two worlds on one storage, the later to commit is refused", async () => {
  const options = { storage: new MemoryStorage(), seed: 7, onError: () => {} };
  const [first, second] = [(await opened(options)).world, (await opened(options)).world];
  first.setBlock(LAMP, "glowstone");
  second.setBlock(LAMP, "glass");
  await first.close();
  await assert.rejects(second.flush(), { code: "refused" });
  second.free();
  assert.equal(await savedAt(options.storage, LAMP), "glowstone");
});

test("a save's settings win, and what cannot be opened says why", async () => {
  const storage = new MemoryStorage();
  const first = await World.open({ storage, seed: 7n, sky: false, fastLava: true });
  first.spawn = at(1, 2, 3);
  await first.close();
  const world = await World.open({ storage });
  assert.deepEqual([world.seed, world.dimension], [7n, { sky: false, fastLava: true }]);
  assert.deepEqual(world.spawn, at(1, 2, 3));
  const answering = (value) => ({ get: () => value, list: () => ["world"], commit() {} });
  for (const [options, message] of [
    [{ storage, seed: 8 }, /is seed 7, but the world was given seed 8/],
    [{ storage, sky: true }, /sky is false, but the world was given true/],
    [{ storage, absent: "air" }, /is unknown, but the world was given air/],
    [{ storage: new Map() }, /get, list and commit/],
    [{ storage: answering("text") }, /value/],
    [{ storage: answering(new Uint8Array(9)) }, /`world` is damaged/],
    [{ seed: 1, generate: () => [] }, /seed/],
    [{ sead: 1 }, /sead/],
  ]) {
    await assert.rejects(World.open(options), { name: "VoxrtError", message });
  }
});

test("a host's generator may be async, name its blocks, and fail", async () => {
  const generate = async ({ x }, start, end) => {
    if (x > 100) throw new Error("here the map ends");
    return Array.from({ length: Math.min(end, 0) - start }, () => "#336699");
  };
  const { world, viewer } = await opened({ generate });
  assert.deepEqual([nameAt(world, at(0, -1, 0)), nameAt(world, at(0, 0, 0))], ["#336699", "air"]);
  viewer.moveTo(AWAY);
  await assert.rejects(world.settle(), { message: "here the map ends" });
  world.free();
});

test("streaming by hand keeps a build, and its memory flat", () => {
  const world = new World({ absent: "unknown", height: { min: -64, max: 319 }, meshing: false });
  const [terrain, viewer] = [new Terrain(395), world.addViewer(HOME, { radius: 2 })];
  const walk = (x) => {
    viewer.moveTo(at(x, 80, 0));
    world.loadTerrain(terrain, world.takeWanted());
    for (const section of world.takeUnwanted()) world.unloadSection(section);
    world.update();
    return world.memoryBytes();
  };
  walk(0);
  world.setBlock(LAMP, "glowstone");
  const memory = Array.from({ length: 60 }, (_, hop) => walk(128 + hop * 128));
  assert.ok(Math.max(...memory.slice(40)) < Math.max(...memory.slice(0, 20)) * 1.25, `${memory}`);
  walk(0);
  assert.equal(nameAt(world, LAMP), "glowstone");
});

test("a world is saved as records, or a section as bytes", () => {
  const [world, copy] = [floor({ sky: false }), new World()];
  const stored = new MemoryStorage(world.save());
  world.fill(at(0, -2, 0), at(15, -1, 15), "air");
  stored.commit({ puts: world.save() });
  copy.load(stored.list("").map((key) => ({ key, value: stored.get(key) })));
  const names = [at(0, -1, 0), at(-1, -1, 0)].map((cell) => nameAt(copy, cell));
  assert.deepEqual([names, copy.dimension.sky], [["air", "stone"], false]);
  const bytes = world.sectionBytes(at(-1, -1, 0));
  copy.loadSection(at(5, 5, 5), bytes);
  assert.deepEqual(copy.section(at(5, 5, 5)), world.section(at(-1, -1, 0)));
  refuses(() => copy.loadSection(at(0, 0, 0), bytes.subarray(0, -1)), "damaged");
});

test("a new world is not saved over another", async () => {
  const storage = new MemoryStorage();
  await floor().save(storage);
  await assert.rejects(new World().save(storage), { code: "refused" });
  assert.equal(storage.list("column/").length, 4);
});

test("a clip keeps its colours in another world", () => {
  const [red, blue] = [new World(), new World()];
  red.setBlock(at(0, 0, 0), "#ff0000");
  blue.setBlock(at(0, 0, 0), "#0000ff");
  blue.paste(red.copy(at(0, 0, 0), at(0, 0, 0)), at(1, 0, 0));
  assert.equal(nameAt(blue, at(1, 0, 0)), "#ff0000");
});

test("the feed tells of each kind of change, with its cause", () => {
  const world = floor();
  const [feed, stone] = [world.watch(), world.blocks.id("stone")];
  world.setBlock(at(-1, -1, 0), "#ff0000");
  world.fill(at(0, -9, 0), at(15, -3, 15), "dirt");
  world.loadSection(at(0, 7, 0), "glass");
  world.unloadSection(at(0, -1, -1));
  world.loadPack('{ "blocks": { "dirt": { "emission": 3 } } }');
  const red = world.blocks.id("#ff0000");
  assert.deepEqual(feed.take(), [
    { kind: "table", cause: "edit", blocks: [red] },
    { kind: "block", cause: "edit", position: at(-1, -1, 0), before: stone, after: red },
    { kind: "section", cause: "edit", section: at(0, -1, 0) },
    { kind: "loaded", cause: "source", section: at(0, 7, 0) },
    { kind: "unloaded", cause: "source", section: at(0, -1, -1) },
    { kind: "table", cause: "pack", blocks: [world.blocks.id("dirt")] },
    { kind: "section", cause: "pack", section: at(0, -1, 0) },
  ]);
  assert.deepEqual(feed.take(), []);
  feed.free();
  refuses(() => feed.take(), "stale_id");
});
