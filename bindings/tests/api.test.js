// Each call, as a host uses it.

import assert from "node:assert/strict";
import test from "node:test";
import { validateBytes } from "gltf-validator";
import * as voxrt from "voxrt";
import { at, floor, refuses } from "./support.js";

const { World, BlockTable, UNKNOWN } = voxrt;
await voxrt.init();
const ORIGIN = at(0, 0, 0);

/** The mesh of a lone block in the section at (0, 0, 1). */
function meshOf(block, form, options) {
  const world = new World(options);
  world.setBlock(at(4, 4, 20), block);
  world.update();
  return world.takeMeshes(form)[0];
}

test("blocks are written and read one by one, in lists and by the box", () => {
  const world = floor();
  const [stone, dirt] = ["stone", "dirt"].map((name) => world.blocks.id(name));
  assert.equal(world.setBlock(at(0, -1, 0), dirt), stone);
  world.setBlocks([{ position: at(1, 0, 0), block: "#ff8800" }]);
  const orange = world.resolveBlock("#FF8800FF");
  const before = world.readBlocks(at(0, -1, 0), at(1, 0, 0));
  assert.deepEqual([...before], [dirt, stone, 0, orange]);

  const undo = world.copy(at(0, -1, 0), at(1, 0, 0));
  world.writeBlocks(at(0, -1, 0), at(1, 0, 0), [1, 1, 1, 1]);
  world.overlay(undo, undo.bounds.min);
  assert.equal(world.getBlock(ORIGIN), 1);
  world.paste(undo, undo.bounds.min);
  assert.deepEqual(world.readBlocks(at(0, -1, 0), at(1, 0, 0)), before);
  assert.deepEqual(world.bounds(), { min: at(-16, -16, -16), max: at(15, 15, 15) });
});

test("a section loads from one block, ids, a palette or the game's longs", () => {
  const world = new World({ absent: "unknown" });
  assert.equal(world.getBlock(ORIGIN), UNKNOWN);
  refuses(() => world.setBlock(ORIGIN, "stone"), "not_loaded");
  const ids = new Uint32Array(4096).fill(1, 0, 1);
  const palette = ["air", "stone"];
  const forms = [
    ids,
    { palette, indices: [...ids] },
    { palette, longs: new BigInt64Array(256).fill(1n, 0, 1) },
  ];
  for (const data of forms) {
    world.loadSection(ORIGIN, "dirt");
    world.loadSection(ORIGIN, data);
    assert.deepEqual(world.section(ORIGIN), ids);
  }
  assert.deepEqual(world.sections(), [ORIGIN]);
  assert.ok(world.unloadSection(ORIGIN) && world.section(ORIGIN) === null);
});

test("a pack adds blocks, and a mistake in it names its key", () => {
  const world = new World({ colouredLight: true });
  const { revision } = world.blocks;
  const { added } = world.loadPack({ blocks: { lamp: { colour: "#ff0000", emission: 12 } } });
  assert.deepEqual([world.blocks.name(added.start), added.end], ["lamp", world.blocks.size]);
  assert.notEqual(world.blocks.revision, revision);
  const lamp = world.blocks.facts("lamp");
  assert.deepEqual(
    [lamp.emission, lamp.isCube, lamp.surfaces[0].colour],
    [12, true, [255, 0, 0, 255]],
  );
  assert.deepEqual(world.blocks.facts("water").fluid, { kind: "water", amount: 8, falling: false });
  assert.equal(world.blocks.collision("oak_fence")[0].max.y, 1.5);
  assert.equal(world.blocks.outline("oak_fence")[0].max.y, 1);
  refuses(
    () => world.loadPack('{"blocks":{"x":{"emision":1}}}', "mine.json"),
    "bad_pack",
    /mine.json.*emission/s,
  );
  assert.ok(world.blocks.facts(world.blocks.add("mod:gadget")).isPlaceholder);
});

test("light is read by the cell, by the box and at a point", () => {
  const world = floor({ colouredLight: true });
  const red = world.resolveBlock("#ff0000[emission=15]");
  world.setBlock(ORIGIN, red);
  assert.equal(world.getLight(at(1, 0, 0)), null);
  world.updateLight();
  assert.deepEqual(world.takeMeshes(), []);
  assert.deepEqual(world.getLightColour(at(1, 0, 0)), [14, 0, 0]);
  const { light, isLit } = world.readLight(at(1, 0, 0), at(2, 0, 0));
  assert.deepEqual([[...light], isLit], [[254, 253], true]);
  assert.equal(world.sampleLight(at(2, 0.5, 0.5)).block, 13.5);
  assert.deepEqual(world.emitters(ORIGIN), [
    { position: ORIGIN, block: red, level: 15, colour: [15, 0, 0] },
  ]);
  assert.deepEqual([...world.skyHeights({ x: 0, z: 0 }).subarray(0, 2)], [1, 0]);
});

test("meshes come as triangles, as packed quads and in a layout of the host's", () => {
  const { section, origin, opaque, cutout } = meshOf("stone");
  assert.deepEqual([section, origin], [at(0, 0, 1), at(0, 0, 16)]);
  assert.deepEqual([opaque.positions.length, opaque.ends[6], cutout.indices.length], [72, 36, 0]);
  assert.equal(meshOf("stone", { convention: "unity" }).origin.z, -16);
  assert.deepEqual(voxrt.convertCell("unity", at(1, 2, 3)), at(1, 2, -4));
  assert.deepEqual(voxrt.convertVector("unreal", at(1, 2, 3)), at(1, 3, 2));
  assert.equal(meshOf("stone", { packed: "plain" }).words.length, 24);
  assert.equal(meshOf("stone", { packed: "coloured" }).words.length, 48);
  assert.deepEqual(meshOf("stone", {}, { batch: 2 }).section, ORIGIN);
  const attributes = [{ attribute: "position", format: "float32", components: 3, offset: 0 }];
  const { vertices } = meshOf("stone", { vertex: { stride: 12, attributes } }).opaque;
  assert.deepEqual(new Float32Array(vertices.buffer), opaque.positions);
  const atlas = new World().blocks.textureNames().flatMap(() => [0.25, 0.25, 0.5, 0.5]);
  assert.deepEqual(new Set(meshOf("stone", { atlas }).opaque.uvs), new Set([0.25, 0.5]));
  const mesh = meshOf("stone");
  const moved = structuredClone(mesh, { transfer: voxrt.transferList(mesh) });
  assert.deepEqual([mesh.opaque.positions.length, moved.opaque.positions], [0, opaque.positions]);
});

test("translucent quads sort with the nearest last", () => {
  const above = at(4.5, 30, 4.5);
  const { translucent } = meshOf("ice");
  voxrt.sortTriangles(translucent, above);
  assert.equal(translucent.normals[translucent.indices.at(-1) * 3 + 1], 1);
  const packed = meshOf("ice", { packed: "coloured" });
  const order = voxrt.translucentOrder(packed, new BlockTable(), above);
  assert.deepEqual([order[0], order[5]], [0, 1]);
  assert.match(voxrt.shaderSource("wgsl"), /fn vxr_vertex/);
});

test("the mesher and the light work on a host's own arrays", () => {
  const blocks = new BlockTable();
  const ids = new Uint32Array(18 ** 3);
  ids[5 + 18 * 5 + 324 * 5] = blocks.id("glowstone");
  const light = blocks.lightArray(at(18, 18, 18), ids);
  assert.equal(light[6 + 18 * 5 + 324 * 5], 14 + 16 * 15);
  assert.deepEqual(
    new voxrt.Mesher(blocks).mesh(ids, { light }).opaque,
    meshOf("glowstone").opaque,
  );
});

test("a host runs the jobs itself, and an edit in between is not lost", () => {
  const [world, runner] = [floor(), new voxrt.JobRunner()];
  assert.ok(world.cancelJob(world.takeJobs(1)[0].ticket));
  for (let round = 0, jobs = world.takeJobs(9); jobs.length; jobs = world.takeJobs(9)) {
    if (round++ === 0) world.setBlock(at(0, -1, 0), "air");
    for (const job of jobs.reverse()) assert.ok(world.finishJob(runner.run(job.bytes)));
  }
  const plain = floor();
  plain.setBlock(at(0, -1, 0), "air");
  plain.update();
  const digests = (of) => new Set(of.takeMeshes().map((mesh) => mesh.digest));
  assert.deepEqual(digests(world), digests(plain));
});

test("with workers, a small edit is still meshed by the next update", async () => {
  const world = floor({ workers: 1 });
  while (!world.workers.memoryBytes) await new Promise((resolve) => setTimeout(resolve, 10));
  assert.equal(await world.settle(), "done");
  world.takeMeshes();
  world.fill(at(200, 0, 200), at(400, 9, 400), "dirt");
  world.setBlock(at(5, 0, 5), "torch");
  assert.equal(world.update(), "waiting-for-jobs");
  assert.ok(world.takeMeshes().some(({ cutout }) => cutout.indices.length > 0));
  world.free();
});

test("a viewer streams terrain in and out, and sees less than there is", () => {
  const world = new World({ absent: "unknown", height: { min: -64, max: 319 } });
  const terrain = new voxrt.Terrain(7n, { blocks: world.blocks });
  const position = terrain.spawn();
  const viewer = world.addViewer(position, { radius: 2 });
  const player = world.addBody({ position });
  assert.ok(player.step().waiting);
  world.loadTerrain(terrain, world.takeWanted());
  assert.equal(world.update({ budget: 0 }), "out-of-time");
  world.update();
  const { wanted, published } = world.progress();
  assert.ok(wanted > 500 && published === wanted && !player.step().waiting);
  const here = voxrt.sectionAt(position);
  assert.deepEqual(world.section(here), terrain.section(here));
  assert.deepEqual(world.skyHeights(here), terrain.skyHeights(here));
  const seen = world.visibleSections({ position: player.eye, radius: 4, planes: [0, 1, 0, 0] });
  assert.ok(seen.length > 0 && seen.every(({ y }) => y >= here.y));
  viewer.moveTo(at(9000, 0, 0));
  assert.ok(world.takeUnwanted().length === wanted && !world.isWanted(here));
});

test("every field of a body is its own, in both directions", () => {
  const world = floor();
  const defaults = world.addBody().state;
  assert.deepEqual([defaults.attributes.gravity, defaults.flySpeed], [0.08, Math.fround(0.05)]);
  const others = {
    rules: "java-1.19.3",
    pose: "gliding",
    position: at(1, 2, 3),
    velocity: at(4, 5, 6),
  };
  others.size = { width: 1, height: 2, eyeHeight: 1.5 };
  const other = (key, value) => others[key] ?? (typeof value === "boolean" ? true : +!value);
  for (const [key, value] of Object.entries(defaults)) {
    const isGroup = key === "effects" || key === "attributes";
    const changes = isGroup
      ? Object.entries(value).map(([name, level]) => ({
          ...value,
          [name]: name === "scale" ? 2 : +!level,
        }))
      : [other(key, value)];
    for (const change of changes) {
      const body = world.addBody();
      body[key] = change;
      assert.deepEqual(world.addBody(body.toBytes()).state, { ...defaults, [key]: change });
    }
  }
  assert.throws(() => Object.assign(world.addBody().position, { x: 1 }), TypeError);
});

test("bodies step alone, together and in a bot's search, to the same place", () => {
  const world = floor();
  const [alone, together] = [0, 1].map(() => world.addBody({ position: at(0.5, 2, 0.5) }));
  const inputs = Array(12).fill({ forward: 1, jump: true, yaw: 30 });
  const [playout, still] = world.play(alone, [inputs, []]);
  for (const input of inputs) {
    assert.deepEqual(world.stepAll([{ body: together, input }]), [alone.step(input)]);
  }
  assert.deepEqual([playout.state, together.state], [alone.state, alone.state]);
  assert.ok(playout.events.jumped && playout.events.landed > 1 && still.ticks === 0);
  const clock = new voxrt.Clock();
  assert.deepEqual([clock.advance(0.125), clock.fraction], [2, 0.5]);
  assert.ok(clock.eye(alone).z < alone.eye.z);
  assert.deepEqual(voxrt.lookFromDirection(voxrt.lookDirection({ yaw: 30, pitch: 10 })), {
    yaw: 30,
    pitch: 10,
  });
});

test("many rays are cast in one call, with flat arrays in and out", () => {
  const world = floor();
  const body = world.addBody({ position: at(0.5, 0, 0.5) });
  const directions = new Float64Array([0, -2, 0, 0, 1, 0]);
  const rays = { origins: [0.5, 5, 0.5], directions, reach: 9 };
  assert.deepEqual(world.raycastAll({ ...rays, caster: body }), {
    distances: new Float64Array([5, Infinity]),
    blocks: new Uint32Array([world.getBlock(at(0, -1, 0)), 0]),
    positions: new Int32Array([0, -1, 0, 0, 0, 0]),
    normals: new Float64Array([0, 1, 0, 0, 0, 0]),
    bodies: new Float64Array(2),
    colliders: new Float64Array(2),
  });
  assert.equal(world.raycastAll({ ...rays, bodies: true }).distances[0], 5 - Math.fround(1.8));
  assert.throws(() => world.raycastAll({ ...rays, origins: new Float64Array(9) }), /origins/);
});

test("rays and boxes meet blocks, fluids, bodies and the host's ground", () => {
  const world = floor();
  const body = world.addBody({ position: at(0.5, 0, 0.5) });
  const down = (x, more) =>
    world.raycast({ origin: at(x, 5, 0.5), direction: at(0, -1, 0), reach: 9, ...more });
  assert.deepEqual([down(0.5).face, down(0.5).distance, down(40)], ["up", 5, null]);
  assert.equal(down(0.5, { bodies: true }).body, body);
  assert.equal(down(0.5, { caster: body }).kind, "block");
  world.setRegion({
    from: at(2, 0, 0),
    to: at(4, 3, 0),
    triangles: [2, 1, 0, 3, 1, 0, 2, 1, 2],
    masks: [{ cell: at(3, 0, 0), rows: new Uint8Array(64).fill(255, 0, 16) }],
    water: [0, 0, 2.5],
  });
  const hits = [2.25, 3.5, 4.5].map((x) => down(x, { fluids: true }));
  assert.deepEqual(
    hits.map((hit) => [hit.kind, hit.point.y]),
    [
      ["geometry", 1],
      ["geometry", 0.25],
      ["fluid", 2.5],
    ],
  );
  world.setEpoch(1);
  assert.ok(world.isFree(at(2, 0, 0), at(5, 2, 1)));
  assert.deepEqual(world.overlaps(at(0, -0.5, 0), at(1, 1, 1)), [
    { kind: "block", position: at(0, -1, 0), block: 1, collider: null },
  ]);
  const sweep = world.sweep(at(0, 1, 0), at(1, 2, 1), at(2, -3, 0));
  assert.deepEqual(sweep, { motion: at(2, -1, 0), blocked: at(false, true, false), unknown: null });
  assert.deepEqual(world.collisionBoxes(at(0, -1, 0)), [
    { min: at(0, 14, 0), max: at(16, 16, 16) },
  ]);
});

test("a scene is imported, and exported as a valid .glb; a bad file changes nothing", async () => {
  const words = (...numbers) => Buffer.from(new Uint32Array(numbers).buffer);
  const chunk = (name, own, children = words()) =>
    Buffer.concat([Buffer.from(name), words(own.length, children.length), own, children]);
  const model = Buffer.concat([chunk("SIZE", words(1, 1, 1)), chunk("XYZI", words(1, 5 << 24))]);
  const vox = Buffer.concat([Buffer.from("VOX "), words(150), chunk("MAIN", words(), model)]);
  const world = floor();
  const size = world.blocks.size;
  await assert.rejects(world.import(vox.subarray(0, -2)), { code: "damaged" });
  await assert.rejects(world.import(Buffer.from("<html>")), { name: "VoxrtError" });
  await assert.rejects(world.import(vox, { at: at(2 ** 25, 0, 0) }), { code: "out_of_range" });
  assert.equal(world.blocks.size, size);
  await world.import(vox, { at: at(3, 0, 3) });
  assert.match(world.blocks.name(world.getBlock(at(3, 0, 3))), /^#/);
  const { issues, info } = await validateBytes(await world.exportGlb());
  assert.ok(issues.numErrors === 0 && info.totalTriangleCount > 20);
});
