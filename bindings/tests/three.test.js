// What `voxrt/three` does with no renderer. examples/web/tests looks at what it draws.

import assert from "node:assert/strict";
import test from "node:test";
import { ArrayCamera, PerspectiveCamera } from "three";
import { init, World } from "voxrt";
import { VoxelMaterial, WorldGroup } from "voxrt/three";
import { at, floor, refuses } from "./support.js";

await init();

const ALL = { budget: Infinity };

function cameraAt(position) {
  const camera = new PerspectiveCamera();
  camera.position.copy(position);
  camera.updateMatrixWorld();
  return camera;
}

/** Rock with one cave at the origin and one at z = -256. */
function twoCaves(options) {
  const world = new World(options);
  world.fill(at(-16, -16, -288), at(31, 31, 31), "stone");
  for (const z of [0, -256]) world.fill(at(6, 6, z + 6), at(9, 9, z + 9), "air");
  const group = new WorldGroup(world);
  group.update(undefined, ALL);
  return group;
}

/** Whether the far cave is listed for a camera, in a walk like that of three.js's renderers. */
function listsFarCave(group, camera) {
  let isListed = false;
  group.traverseVisible((object) => {
    if (object.isLOD) object.update(camera);
    isListed ||= !!object.isMesh && object.position.equals(at(0, 0, -256));
  });
  return isListed;
}

test("caves are culled in batches too, and only while a camera's meshes are listed", () => {
  for (const batch of [1, 4]) {
    const group = twoCaves({ batch });
    assert.equal(listsFarCave(group, cameraAt(at(8, 8, 8))), false);
    assert.ok(group.children.every((child) => child.visible));
    assert.equal(listsFarCave(group, cameraAt(at(8, 8, -248))), true);
  }
});

test("a cave is drawn for a camera that may see through rock", () => {
  const group = twoCaves();
  const [near, far] = [cameraAt(at(8, 8, 8)), cameraAt(at(8, 8, -248))];
  const mirror = cameraAt(at(8, 8, 8));
  mirror.projectionMatrix.elements[6] = 0.5;
  const cutting = Object.assign(cameraAt(at(8, 8, 8)), { near: 30 });
  const [buried, lost] = [cameraAt(at(2, 2, 2)), cameraAt(at(Number.NaN, 0, 0))];
  assert.equal(listsFarCave(group, new ArrayCamera([near, near])), false);
  for (const camera of [mirror, cutting, buried, lost, new ArrayCamera([near, far])]) {
    assert.equal(listsFarCave(group, camera), true);
  }
  group.materials.opaque.wireframe = true;
  assert.equal(listsFarCave(group, near), true);
  group.materials.opaque.wireframe = false;
  group.world.free();
  assert.equal(listsFarCave(group, near), true);
});

test("frames in which nothing changes make no new search for caves", (t) => {
  const group = twoCaves();
  const search = t.mock.method(group.world, "visibleSections");
  for (let frame = 0; frame < 40; frame++) {
    group.update(undefined, ALL);
    for (const z of [7 + frame / 40, -248]) listsFarCave(group, cameraAt(at(8, 8, z)));
  }
  assert.equal(search.mock.callCount(), 2);
});

test("a world with no sky has more ambient light, unless a material has its own", () => {
  const cutout = new VoxelMaterial({ layer: "cutout" });
  cutout.ambient.setScalar(0);
  const group = new WorldGroup(new World({ sky: false }), { materials: { cutout } });
  group.update();
  assert.ok(group.materials.opaque.ambient.r > 3 * new VoxelMaterial().ambient.r);
  assert.equal(cutout.ambient.r, 0);
});

test("a bad tick is refused before any mesh is taken, and a disposed group is empty", () => {
  const group = new WorldGroup(floor());
  refuses(() => group.update(undefined, { tick: -1 }), "invalid_argument", /tick/);
  assert.equal(group.children.length, 0);
  group.update(undefined, ALL);
  assert.ok(group.children.length > 0);
  group.dispose();
  assert.equal(group.children.length, 0);
});
