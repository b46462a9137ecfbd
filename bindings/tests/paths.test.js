// Finding and following paths.

import assert from "node:assert/strict";
import test from "node:test";
import { init, World } from "voxrt";
import { at, nameAt, refuses } from "./support.js";

await init();

const GOAL = at(9, 0, 9);

function field() {
  const world = new World();
  world.fill(at(-16, -1, -16), at(15, -1, 15), "stone");
  return { world, walker: world.addBody({ position: at(-9.5, 0, 9.5) }) };
}

function follow(path, walker) {
  while (!path.done) walker.step(path.nextInput());
  return path.status;
}

test("a body walks its path, and opens the gate in its way", () => {
  const { world, walker } = field();
  world.fill(at(0, 0, -16), at(0, 0, 15), "oak_fence");
  assert.equal(world.findPath(walker, GOAL), null);
  world.setBlock(at(0, 0, 3), "oak_fence_gate[facing=east]");
  assert.equal(world.findPath(walker, GOAL, { doors: false }), null);

  const path = world.findPath(walker, GOAL);
  assert.equal(path.status, "found");
  assert.deepEqual(path.points.at(-1), at(9.5, 0, 9.5));
  assert.equal(follow(path, walker), "arrived");
  assert.ok(Math.hypot(walker.position.x - 9.5, walker.position.z - 9.5) < 0.1);
  assert.match(nameAt(world, at(0, 0, 3)), /open=true/);
});

test("a search is continued, and goes round what is forbidden", () => {
  const { world, walker } = field();
  world.fill(at(-5, -1, 0), at(5, -1, 15), "gravel");
  const path = world.findPath(walker, GOAL, { budget: 20, weights: { gravel: Infinity } });
  assert.equal(path.status, "searching");
  while (path.search() === "searching") assert.deepEqual(path.points, []);
  assert.ok(path.points.some(({ z }) => z < 0));
  assert.equal(follow(path, walker), "arrived");
});

test("a path leads to another body, and takes another goal", () => {
  const { world, walker } = field();
  const leader = world.addBody({ position: at(5.5, 0, 0.5) });
  const path = world.findPath(walker, leader, { within: 3, sprint: false });
  assert.equal(follow(path, walker), "arrived");
  assert.ok(Math.hypot(walker.position.x - 5.5, walker.position.z - 0.5) <= 3);
  path.setGoal(at(-12, 0, -12));
  assert.equal(follow(path, walker), "arrived");
  assert.ok(walker.position.x < -8);
});

test("bad input to a path is refused", () => {
  const { world, walker } = field();
  const find = (goal, options) => () => world.findPath(walker, goal, options);
  refuses(find(GOAL, { within: -1 }), "invalid_argument", /within/);
  refuses(find(GOAL, { maxdrop: 1 }), "invalid_argument", /maxdrop/);
  refuses(find(GOAL, { weights: { stone: 0 } }), "invalid_argument", /weight/);
  refuses(find(GOAL, { weights: { stoen: 2 } }), "unknown_block", /stoen/);
  refuses(find(undefined), "invalid_argument", /cell/);
  refuses(find(field().walker), "invalid_argument", /this world/);
  const path = world.findPath(walker, GOAL);
  walker.remove();
  refuses(() => path.nextInput(), "stale_id", /no body/);
  path.free();
  refuses(() => path.done, "stale_id", /freed/);
});
