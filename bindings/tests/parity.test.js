// The package gives the same bits as the game, and as the native build.

import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";
import { BlockTable, fileKind, init, Terrain, World } from "voxrt";
import { at, meshHash, NO_PARITY, native } from "./support.js";

await init();
const { play, eventful, terrainHash, suites, forest, parity } = native();
const skip = !parity && NO_PARITY;

/** Rust's names and arrays, as JavaScript's. */
function converted(fields) {
  const given = Object.entries(fields).filter(([key, value]) => key !== "memory" && value !== null);
  const entries = given.map(([key, value]) => [
    key.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
    Array.isArray(value) ? at(...value) : typeof value === "object" ? converted(value) : value,
  ]);
  return Object.fromEntries(entries);
}

function compare(body, { tick, position, velocity, ...flags }, name) {
  for (const [field, vector] of Object.entries(converted({ position, velocity }))) {
    for (const [axis, expected] of Object.entries(vector)) {
      const found = body[field][axis];
      const message = `${name}, tick ${tick}: ${field}.${axis} is ${found}, expected ${expected}`;
      assert.ok(expected === null || found === expected, message);
    }
  }
  for (const [field, expected] of Object.entries(converted(flags))) {
    assert.equal(body[field], expected, `${name}, tick ${tick}: ${field}`);
  }
}

function playAll(suite) {
  const blocks = new BlockTable({ builtin: false });
  blocks.loadPack(suite.pack);
  for (const scenario of suite.scenarios) {
    const world = new World({ blocks, fastLava: scenario.fast_lava, light: false, meshing: false });
    for (const { block, from, to } of scenario.fills) world.fill(at(...from), at(...to), block);
    for (const rules of scenario.rules) {
      const body = world.addBody({ ...converted(scenario.start), rules });
      for (const tick of scenario.ticks) {
        if (tick.set_velocity) body.velocity = at(...tick.set_velocity);
        if ("set_frozen_ticks" in tick) body.frozenTicks = tick.set_frozen_ticks;
        body.step(tick.input);
        for (const checkpoint of tick.expected)
          compare(body, checkpoint, `${scenario.id} (${rules})`);
      }
    }
    world.free();
  }
  return suite.scenarios.length;
}

test("every recorded scenario of movement passes", { skip }, () => {
  assert.ok(playAll(suites.movement) >= 272);
  assert.ok(playAll(suites.recorded) >= 60);
});

test("native and WASM do not drift apart over 10,000 ticks", () => {
  const world = new World();
  for (const [block, from, to] of play.fills) world.fill(at(...from), at(...to), block);
  const body = world.addBody(converted(play.start));
  assert.equal(play.inputs.length, 10_000);
  for (const [tick, input] of play.inputs.entries()) {
    body.step(input);
    const found = [body.position, body.velocity].map(Object.values);
    assert.deepEqual(found, play.path[tick], `tick ${tick + 1}`);
  }
});

test("native and WASM make the same block updates in every tick", () => {
  const world = new World({ meshing: false });
  world.fill(at(-32, -16, -32), at(31, -1, 31), "dirt");
  const feed = world.watch();
  for (const [round, { deed, writes, heights }] of eventful.entries()) {
    const { blast, power, write, placeOn, block, yaw, pitch } = deed;
    if (blast) world.explode({ centre: at(...blast), power });
    else if (write) world.setBlock(at(...write), block, { updates: true });
    else world.place(block, { hit: { position: at(...placeOn), face: "up" }, yaw, pitch });
    world.tick();
    const written = feed
      .take()
      .filter(({ kind }) => kind === "block")
      .map(({ position, after }) => [Object.values(position), world.blocks.name(after)]);
    assert.deepEqual(written, writes, `round ${round}`);
    const fallen = world.fallingBlocks().map(({ position }) => position.y);
    assert.deepEqual(fallen, heights, `round ${round}`);
  }
});

for (const options of [{}, { workers: 2 }]) {
  test(`generated terrain has the native mesh hash with ${JSON.stringify(options)}`, async () => {
    const world = new World(options);
    const sections = [];
    for (let column = 0; column < 64; column++) {
      for (let y = -4; y < 20; y++) sections.push(at((column & 7) - 4, y, (column >> 3) - 4));
    }
    while (options.workers && world.workers.memoryBytes === 0) {
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    world.loadTerrain(new Terrain(7), sections);
    if (options.workers) assert.equal(world.update(), "waiting-for-jobs");
    assert.equal(await meshHash(world), terrainHash);
    assert.equal(world.workers.count, options.workers ?? 0);
    world.free();
  });
}

async function filesUnder(folder, ending) {
  const names = (await readdir(folder, { recursive: true })).filter((name) => ending.test(name));
  assert.ok(names.length > 0);
  return Promise.all(names.map((name) => readFile(join(folder, name))));
}

test("a forest imported from bytes has the native mesh hash", { skip }, async () => {
  const world = new World();
  for (const bytes of await filesUnder(forest.folder, /region.r\..*\.mca$/)) {
    assert.equal(await fileKind(bytes), "java");
    const report = await world.import(bytes);
    assert.deepEqual([report.skipped, report.unknownBlocks, report.hasSky], [[], [], true]);
  }
  assert.equal(await meshHash(world), forest.hash);
});

test("every model pastes where it is told to", { skip }, async () => {
  for (const bytes of await filesUnder(join(parity, "models"), /\.(vox|schem)$/)) {
    const world = new World();
    const { bounds } = await world.import(bytes, { at: at(-5, 100, 7) });
    assert.deepEqual(bounds.min, at(-5, 100, 7));
    assert.ok(world.bounds().min.y >= 96);
    world.update();
    assert.ok(world.takeMeshes({ packed: "plain" }).some((mesh) => mesh.words.length > 0));
    world.free();
  }
});
