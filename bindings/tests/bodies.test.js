// Colliders, projectiles, many bodies, and bodies in saves.

import assert from "node:assert/strict";
import test from "node:test";
import { init, MemoryStorage, UNKNOWN, World } from "voxrt";
import { at, floor, refuses, SlowStorage } from "./support.js";

await init();

const rounded = ({ x, y, z }) => [x, y, z].map((value) => Math.round(value * 1e6) / 1e6 + 0);
const ITEM = { width: 0.25, height: 0.25 };

function nextHit(world) {
  for (let tick = 0; tick < 100; tick++) {
    const [hit] = world.tick().hits;
    if (hit) return hit;
  }
  assert.fail("nothing was hit");
}

test("a lift carries its rider, and is named in events, hits and overlaps", () => {
  const world = floor();
  const lift = world.addCollider({ size: at(3, 0.5, 3), position: at(0, 0, 0) });
  const rider = world.addBody({ position: at(0, 0.5, 0) });
  let events;
  for (let tick = 1; tick <= 60; tick++) {
    lift.moveTo(at(tick / 20, tick / 20, 0));
    events = rider.step();
  }
  assert.deepEqual(rounded(rider.position), [3, 3.5, 0]);
  assert.equal(events.standingOn, lift);
  assert.equal(events.crushedBy, null);
  assert.equal(world.play(rider, [[{}]])[0].events.standingOn, lift);
  assert.deepEqual(lift.bounds, { min: at(1.5, 3, -1.5), max: at(4.5, 3.5, 1.5) });

  const down = { origin: at(4, 9, 1), direction: at(0, -1, 0), reach: 20 };
  const hit = world.raycast(down);
  assert.deepEqual([hit.kind, hit.body, hit.distance], ["collider", null, 5.5]);
  assert.equal(hit.collider, lift);
  assert.deepEqual(world.place("stone", { hit }), []);
  assert.equal(world.raycast({ ...down, throughColliders: true }).kind, "block");
  assert.equal(world.overlaps(at(3, 3, 0), at(4, 4, 1))[0].collider, lift);
  const hits = world.raycastAll({ origins: [4, 9, 1], directions: [0, -1, 0, 0, 1, 0], reach: 20 });
  assert.deepEqual(hits.colliders, new Float64Array([lift.id, 0]));

  lift.remove();
  lift.remove();
  refuses(() => lift.position, "stale_id");
  assert.deepEqual(world.movingColliders(), []);
});

test("a wall of triangles pushes, a turned press crushes, and mistakes are named", () => {
  const world = floor();
  const corners = [0, -1, -9, 0, 9, 0, 0, -1, 9];
  const wall = world.addCollider({ id: 12, triangles: corners, position: at(-1, 0, 0) });
  const body = world.addBody();
  wall.moveTo(at(2, 0, 0));
  assert.equal(body.step().pushedBy, wall);
  assert.deepEqual([wall.id, ...rounded(body.position)], [12, 2.3, 0, 0]);

  const boxes = [{ min: at(-4, 0, -4), max: at(4, 1, 4) }];
  const press = world.addCollider({ boxes, position: at(2, 3, 0) });
  press.moveTo(at(2, 1.5, 0), { rotation: { x: 0, y: 1, z: 0, w: 4 } });
  assert.equal(world.stepAll([{ body }])[0].crushedBy, press);
  assert.ok(Math.abs(press.rotation.y - 1 / Math.sqrt(17)) < 1e-12);

  const invalid = (call, words) => refuses(call, "invalid_argument", words);
  invalid(() => world.addCollider({ position: at(0, 0, 0) }), /needs a box/);
  invalid(() => world.addCollider({ size: at(1, 1, 1) }), /position/);
  invalid(() => world.addCollider({ size: at(1, 1, 1), boxes, position: at(0, 0, 0) }), /size/);
  invalid(() => press.moveTo(at(NaN, 0, 0)), /position/);
  invalid(() => press.moveTo(at(0, 0, 0), { turn: 1 }), /turn/);
  world.setEpoch(1);
  refuses(() => press.moveTo(at(0, 0, 0)), "stale_id");
  press.remove();
});

test("a body waits for the regions that its world awaits", () => {
  const world = floor();
  const body = world.addBody();
  world.awaitRegions(true);
  assert.ok(body.step().waiting);
  world.setRegion({ from: at(-4, -4, -4), to: at(4, 4, 4), triangles: Array(9).fill(0) });
  assert.ok(!body.step().waiting);
});

test("an arrow reports what it hits, and a blow knocks back", () => {
  const world = floor();
  const archer = world.addBody();
  const target = world.addBody({ position: at(0, 0, 6), onGround: true });
  const shot = { position: archer.eye, velocity: at(0, 0, 2), kind: "arrow" };
  const arrow = world.addBody({ ...shot, projectile: { shooter: archer } });
  assert.equal(arrow.info.projectile.shooter, archer);
  arrow.data = new Uint8Array([9]);
  refuses(() => arrow.step(), "invalid_argument", /projectile/);
  const { projectile, hit, info, velocity, isStuck } = nextHit(world);
  assert.ok(projectile === arrow && hit.body === target && info.projectile.shooter === archer);
  assert.deepEqual(
    [info.kind, [...info.data], isStuck, arrow.exists],
    ["arrow", [9], false, false],
  );
  arrow.remove();
  target.knockBack(velocity);
  assert.deepEqual(rounded(target.velocity), [0, 0.4, 0.4]);

  const dart = world.addBody({ ...shot, position: at(5, 1, 0), projectile: { sticks: true } });
  assert.equal(nextHit(world).hit.kind, "block");
  assert.equal(dart.position.y, 0);
  const spark = world.addBody({ position: at(9, 9, 9), projectile: { lifetime: 0 } });
  assert.equal(world.tick().expired[0], spark);
  assert.equal(world.addBody({ projectile: true }).size.width, 0.5);
});

test("thousands step and are read as flat arrays, as they would one by one", () => {
  const [many, single] = [floor(), floor()];
  const placeOf = (index) => at((index % 50) / 2 - 12, 0.2, Math.floor(index / 50) / 2 - 12);
  const add = (world) =>
    Array.from({ length: 2000 }, (_, index) => world.addBody({ position: placeOf(index) }));
  const [bodies, twins] = [add(many), add(single)];
  const { ids } = many.readBodies();
  const yaw = Float32Array.from(ids, (id) => id * 7);
  const jump = Uint8Array.from(ids, (id) => id % 2);
  let jumps = 0;
  for (let tick = 0; tick < 5; tick++) {
    const eventful = many.stepAll({
      bodies: tick % 2 ? ids : bodies,
      forward: 1,
      yaw,
      jump,
      sprint: true,
    });
    jumps += eventful.filter(({ body, events }) => events.jumped && body.id % 2).length;
    for (const [index, twin] of twins.entries()) {
      twin.step({ forward: 1, yaw: yaw[index], jump: jump[index] === 1, sprint: true });
    }
  }
  assert.equal(jumps, 1000);
  assert.deepEqual(many.readBodies(ids), single.readBodies(twins));
  assert.equal(many.readBodies([bodies[3]]).positions[2], twins[3].position.z);
  refuses(() => many.stepAll({ bodies, yaw: [1, 2] }), "invalid_argument", /yaw/);
  refuses(() => many.stepAll({ bodies: [1, 99999] }), "stale_id", /99999/);
  refuses(() => many.stepAll({ bodies, jump: "no" }), "invalid_argument", /jump/);
  refuses(() => many.stepAll({ bodies, forward: 2 }), "invalid_argument", /forward/);
});

test("bodies are found by place, and passive ones come to rest", () => {
  const world = floor();
  const items = [0, 3, 9].map((x) =>
    world.addBody({ position: at(x, 1, 0), size: ITEM, passive: true }),
  );
  const reports = Array.from({ length: 12 }, () => world.tick());
  assert.equal(reports.flatMap(({ events }) => events).at(-1).body, items[2]);
  assert.deepEqual([reports[0].awake, reports[11].awake], [3, 0]);
  const idsOf = (bodies) => bodies.map(({ id }) => id);
  assert.deepEqual(idsOf(world.bodiesNear(at(1, 0, 0), 2)), [1, 2]);
  assert.deepEqual(idsOf(world.bodiesIn(at(2, -1, -1), at(20, 1, 1))), [2, 3]);
  assert.equal(world.body(3), items[2]);
  assert.equal(world.body(4), null);

  refuses(() => items[0].set({ yaw: 5, kind: "x".repeat(65) }), "too_large", /kind/);
  assert.deepEqual([items[0].yaw, items[0].kind], [0, ""]);
  items[0].kind = "apple";
  assert.deepEqual([items[0].kind, items[0].info.passive], ["apple", true]);
});

test("a creature goes with its column, and is there after a restart", async () => {
  for (const storage of [new MemoryStorage(), new SlowStorage()]) {
    const world = await World.open({ storage, seed: 7, light: false, meshing: false });
    const viewer = world.addViewer(world.spawn, { radius: 2 });
    await world.settle();
    const sheep = world.addBody({
      position: world.spawn,
      kind: "sheep",
      data: new Uint8Array([4]),
    });
    const player = world.addBody({ position: world.spawn, temporary: true });
    for (let tick = 0; tick < 10; tick++) sheep.step({ forward: 1 });
    const bytes = sheep.toBytes();

    viewer.moveTo(at(5000, 80, 0));
    await world.settle();
    assert.deepEqual([sheep.exists, player.exists], [false, true]);
    refuses(() => sheep.position, "stale_id", /unloaded/);
    for (let index = 0; index < 200; index++) world.addBody({ temporary: true });
    viewer.moveTo(world.spawn);
    await world.settle();
    assert.equal(world.bodies()[0], sheep);
    assert.deepEqual(sheep.toBytes(), bytes);
    sheep.step({ forward: 1 });
    const { position } = sheep;
    await world.close();

    const again = await World.open({ storage, light: false, meshing: false });
    again.addViewer(again.spawn, { radius: 2 });
    await again.settle();
    const found = again.bodies().map((body) => [body.id, body.kind, [...body.data], body.position]);
    assert.deepEqual(found, [[sheep.id, "sheep", [4], position]]);
    await again.close();
  }
});

test("a section's colliders have their blocks", () => {
  const world = new World();
  world.fill(at(0, -1, 0), at(7, -1, 15), "ice");
  world.fill(at(8, -2, 0), at(15, -2, 15), "water");
  const named = ({ kind, min, max, block }) => [
    kind,
    world.blocks.name(block),
    rounded(min),
    rounded(max),
  ];
  assert.deepEqual(
    world
      .colliders(at(0, -1, 0))
      .map(named)
      .sort(),
    [
      ["fluid", "water[level=0]", [8, -2, 0], [16, -1.111111, 16]],
      ["solid", "ice", [0, -1, 0], [8, 0, 16]],
    ],
  );
  assert.equal(new World({ absent: "unknown" }).colliders(at(0, 0, 0))[0].block, UNKNOWN);
});
