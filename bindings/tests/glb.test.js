// The export of a world that has resources.

import assert from "node:assert/strict";
import test from "node:test";
import { validateBytes } from "gltf-validator";
import { init, World } from "voxrt";
import { at } from "./support.js";

await init();
const PACK = new URL("../../examples/resource-pack/pack", import.meta.url);

/** Two sections, with a block that the pack lacks. */
function garden() {
  const world = new World();
  world.fill(at(12, 0, 0), at(19, 0, 3), "grass_block");
  world.setBlock(at(13, 1, 1), "poppy");
  world.setBlock(at(17, 1, 1), "#ff0000");
  return world;
}

function jsonOf(file) {
  const length = new DataView(file.buffer).getUint32(12, true);
  return JSON.parse(new TextDecoder().decode(file.subarray(20, 20 + length)));
}

test("a .glb has the textures of its world's resources, for as long as it has them", async () => {
  const world = garden();
  const plain = await world.exportGlb();
  assert.equal(jsonOf(plain).images, undefined);

  await world.loadResources([PACK]);
  const file = await world.exportGlb();
  const { issues, info } = await validateBytes(file);
  assert.equal(issues.numErrors + issues.numWarnings, 0, JSON.stringify(issues.messages));
  const widths = info.resources.flatMap(({ image }) => image?.width ?? []);
  assert.deepEqual(widths, [16, 16, 16, 16, 16]);
  const names = jsonOf(file).materials.map(({ name }) => name);
  assert.deepEqual(names.sort(), [
    "dirt opaque",
    "grass_block_side opaque",
    "grass_block_side_overlay cutout",
    "grass_block_top opaque",
    "opaque",
    "poppy cutout",
  ]);

  await world.loadResources([]);
  assert.deepEqual(await world.exportGlb(), plain);
});

test("an export keeps its textures when its world is freed before it ends", async () => {
  const world = garden();
  await world.loadResources([PACK]);
  const wanted = await world.exportGlb();
  const pending = world.exportGlb();
  world.free();
  assert.deepEqual(await pending, wanted);
});
