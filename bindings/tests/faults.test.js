// Faults that users of other libraries met, and bad input.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import test from "node:test";
import { inspect } from "node:util";
import * as voxrt from "voxrt";
import { at, floor, refuses } from "./support.js";

const { World, init } = voxrt;

test("a call before init names init, and a failed init can be tried again", async () => {
  refuses(() => new World(), "not_initialised", /init\(\)/);
  await assert.rejects(init({ wasm: new Uint8Array(8) }), { code: "io" });
  const bytes = await readFile(new URL(import.meta.resolve("voxrt/voxrt.wasm")));
  await Promise.all([init({ wasm: await WebAssembly.compile(bytes) }), init()]);
  assert.equal(new World().blocks.id("stone"), 1);
});

test("meshes outlive a growth of memory", () => {
  const world = floor();
  world.update();
  const meshes = [world.takeMeshes({ limit: 1 }), world.takeMeshes({ packed: "plain" })];
  const [copy, before] = [structuredClone(meshes), voxrt.memoryBytes()];
  const ids = Uint32Array.from({ length: 4096 }, (_, index) => index);
  for (let x = 9; voxrt.memoryBytes() < 2 * before; x++) world.loadSection(at(x, 0, 0), ids);
  assert.ok(copy[0][0].opaque.positions.length > 0);
  assert.deepEqual(meshes, copy);
});

test("a freed or made-up object is refused, and hits no other", () => {
  const world = floor();
  const [body, viewer, blocks] = [world.addBody(), world.addViewer(at(0, 0, 0)), world.blocks];
  const removed = world.addBody();
  removed.remove();
  removed.remove();
  assert.deepEqual([world.addBody(), world.bodies().length].slice(1), [2]);
  refuses(() => removed.step(), "stale_id");
  world.free();
  world[Symbol.dispose]();
  const next = floor();
  next.addBody();
  for (const use of [
    () => world.update(),
    () => body.position,
    () => blocks.size,
    () => viewer.moveTo(at(0, 0, 0)),
  ]) {
    refuses(use, "stale_id", /freed/);
  }
  refuses(() => next.stepAll([{ body }]), "invalid_argument", /of this world/);
  refuses(() => new body.constructor().step(), "invalid_argument");
  refuses(() => next.paste({ kind: "vxr_clip", address: 8 }, at(0, 0, 0)), "invalid_argument");
  refuses(() => World.prototype.getBlock.call({}, at(0, 0, 0)), "invalid_argument");
  body.remove();
  assert.equal(next.update(), "done");
});

test("a mistake is named, and changes nothing", () => {
  const world = floor({ memoryLimit: 1 << 20 });
  const body = world.addBody();
  const before = body.toBytes();
  const moved = new Uint8Array(8);
  structuredClone(moved, { transfer: [moved.buffer] });
  const circle = {};
  circle.circle = circle;
  assert.deepEqual(voxrt.transferList([circle, before, before]), [before.buffer]);
  const cases = [
    [() => world.finishJob(moved), "invalid_argument", /transferred/],
    [() => world.finishJob(moved.buffer), "invalid_argument", /transferred/],
    [() => world.loadPack(circle), "bad_pack", /JSON/],
    [() => world.loadSection(at(0, 0, 0), { palette: Array(2 ** 31) }), "too_large", /palette/],
    [() => world.play(body, Array(1e4).fill(Array(1e6))), "too_large", /sequences/],
    [() => world.setBlock(at(0.5, 0, 0), "stone"), "invalid_argument", /cell\.x must be a whole/],
    [() => world.setBlock([0, 0, 0], "stone"), "invalid_argument", /{ x, y, z }, not an array/],
    [() => world.setBlock(at(0, 0, 0), "stoen"), "unknown_block", /stone/],
    [() => world.setBlock(at(0, 2 ** 25, 0), "stone"), "out_of_range", /33554432/],
    [() => world.fill(at(0, 0, 0), at(999, 999, 999), "stone"), "memory_limit", /1048576/],
    [() => world.readBlocks(at(0, 0, 0), at(9999, 9999, 9999)), "too_large", /67108864/],
    [() => world.loadSection(at(0, 0, 0), [1, 2]), "invalid_argument", /4096/],
    [() => world.finishJob(new Uint8Array(9)), "damaged", /job/],
    [
      () => world.takeMeshes({ vertex: { stride: 0, attributes: [] } }),
      "invalid_argument",
      /stride/,
    ],
    [() => new World({ worker: 2 }), "invalid_argument", /workers.*not "worker"/],
    [() => body.step({ yaw: NaN }), "invalid_argument", /yaw/],
    [() => body.step({ forward: 2 }), "invalid_argument", /forward/],
    [
      () => body.set({ flying: true, velocity: at(0, Infinity, 0) }),
      "invalid_argument",
      /velocity\.y/,
    ],
    [() => body.set({ flying: true, position: at(1e9, 0, 0) }), "invalid_argument", /position/],
    [
      () => world.setRegion({ from: at(0, 0, 0), to: at(1, 1, 1), triangles: Array(9).fill(NaN) }),
      "invalid_argument",
      /triangles/,
    ],
  ];
  for (const [call, code, words] of cases) refuses(call, code, words);
  assert.deepEqual([body.toBytes(), world.sections().length], [before, 4]);
});

test("a getter that calls voxrt, and grows its memory, spoils no argument", () => {
  const world = floor();
  const from = {
    x: 1,
    get y() {
      world.readBlocks(at(0, 0, 0), at(255, 255, 255));
      return world.getBlock(at(0, -1, 0)) + 4;
    },
    z: 3,
  };
  world.setBlocks([at(9, 9, 9), from].map((position) => ({ position, block: "glass" })));
  const names = [at(9, 9, 9), at(1, 5, 3)].map((cell) => world.blocks.name(world.getBlock(cell)));
  assert.deepEqual(names, ["glass", "glass"]);
});

test("no call traps or throws another kind of error, whatever it is given", async () => {
  const world = floor({ memoryLimit: 1 << 24 });
  const owners = [world, world.blocks, world.addBody(), world.addViewer(at(0, 0, 0)), voxrt];
  owners.push(new voxrt.Mesher(), new voxrt.Terrain(1), new voxrt.Clock(), new voxrt.JobRunner());
  owners.push(new voxrt.Client({ name: "Ada" }), new voxrt.Server());
  const [low, high] = [-(2 ** 31), 2 ** 31 - 1].map((edge) => at(edge, edge, edge));
  const values = [undefined, null, NaN, -1, 1, 2 ** 32 - 1, "stone", {}, [], [null], [high]];
  values.push(at(1, 2, 3), low, high, new Uint8Array(7), new Uint32Array(18 ** 3).fill(2 ** 31));
  values.push(1n, Symbol("stone"), () => {}, Array(2 ** 31));
  let calls = 0;
  for (const owner of owners) {
    const names = [];
    for (let from = owner; from && from !== Object.prototype; from = Object.getPrototypeOf(from)) {
      names.push(...Object.getOwnPropertyNames(from));
    }
    const isCall = (name) => !/^([A-Z]|constructor|free$|close|remove$|init)/.test(name);
    for (const name of names.filter((name) => isCall(name) && typeof owner[name] === "function")) {
      for (const [first, second] of values.flatMap((a) => values.map((b) => [a, b]))) {
        try {
          calls++;
          await owner[name](first, second, typeof second === "object" ? 1 : first);
        } catch (error) {
          if (error instanceof voxrt.VoxrtError) continue;
          assert.fail(`${name} with ${inspect([first, second])}: ${error.stack}`);
        }
      }
    }
  }
  assert.ok(calls > 20_000);
  // Some of those calls took jobs, which nobody finishes.
  assert.equal(world.update(), "waiting-for-jobs");
});
