// Skins, figures, the player's camera and sounds, with no server.

import assert from "node:assert/strict";
import test from "node:test";
import { Figures, init, PlayerCamera, Skin } from "voxrt";
import { png } from "./png.js";
import { at, floor, refuses } from "./support.js";

await init();

test("a skin is read from a PNG file of either layout, and any other file is named", async () => {
  const isUnused = (x, y) => (y >= 20 && y < 32 && x >= 54) || (y >= 52 && x >= 46 && x < 48);
  const slim = await Skin.read(png(64, 64, (x, y) => [x, y, 9, isUnused(x, y) ? 0 : 255]));
  assert.deepEqual([slim.isSlim, slim.pixels.length], [true, 64 * 64 * 4]);
  const old = await Skin.read(new Blob([png(64, 32, (x, y) => [x, y, 9, 255])]));
  const leftLeg = 4 * (52 * 64 + 20);
  assert.deepEqual([old.isSlim, ...old.pixels.slice(leftLeg, leftLeg + 2)], [false, 7, 20]);

  const large = png(128, 128, () => [0, 0, 0, 255]);
  await assert.rejects(Skin.read(large), { code: "unsupported", message: /128×128/ });
  await assert.rejects(Skin.read(new Uint8Array(99)), { code: "unsupported", message: /PNG/ });
  refuses(() => new Skin(new Uint8Array(12)), "unsupported", /12 bytes/);
  assert.notDeepEqual(new Skin().pixels, old.pixels);
});

test("a walking body becomes a figure in its skin, with steps and a camera behind it", () => {
  const world = floor();
  const body = world.addBody({ position: at(0.5, 0, 0.5) });
  const figures = new Figures();
  const camera = new PlayerCamera();
  const skin = new Skin(new Uint8Array(64 * 32 * 4).fill(200));
  const held = world.blocks.id("bricks");
  figures.setSkin(body.id, skin);
  camera.setOptions({ mode: "behind", distance: 3 });
  const sounds = Array.from({ length: 20 }).flatMap(() => {
    body.step({ forward: 1 });
    return figures.advance(world, 0.05, [{ ...body.actor, held }]);
  });
  assert.deepEqual(
    sounds.map(({ name, kind }) => `${name} ${kind}`),
    ["stone_step step", "stone_step step"],
  );

  const view = camera.follow(world, 0.05, body.state, body.eye, { yaw: 0, pitch: 0 });
  assert.equal(view.position.z, body.position.z - 3);
  const { positions, levels, batches, blocks } = figures.draw(world, view, body.id);
  assert.deepEqual([positions.length, levels.length], [6 * 24 * 3, 6 * 24 * 4]);
  assert.deepEqual(figures.sheet(batches[0].sheet), skin.pixels);
  assert.deepEqual([blocks[0].block, blocks[0].matrix.length], [held, 16]);

  figures.setSkin(body.id, null);
  refuses(() => figures.sheet(batches[0].sheet), "stale_id", /sheet/);
  refuses(() => figures.advance(world, 0.05, [{ id: 1, pitch: 91 }]), "invalid_argument", /pitch/);
  refuses(() => camera.setOptions({ mode: "above" }), "invalid_argument", /mode/);
  assert.equal(world.blocks.sound("iron_door", "open", at(0, 0, 0)).name, "metal_open");
  for (const owner of [figures, camera, world]) owner.free();
});
