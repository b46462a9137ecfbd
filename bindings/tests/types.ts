// A user's program, which must pass the strictest checks against the packed declarations.

import { Camera } from "three";
import {
  IndexedDbStorage,
  init,
  JavaReader,
  type RayHit,
  type Storage,
  type Vec3,
  VoxrtError,
  World,
} from "voxrt";
import { FirstPersonControls, VoxelMaterial, WorldGroup } from "voxrt/three";

await init();
using world = new World({ absent: "unknown", workers: true });
const player = world.addBody({ effects: { speed: 1 } });
player.position = { x: 0, y: 1, z: 0 };
const velocity: Vec3 = player.velocity;
const positions: Float32Array | undefined = world.takeMeshes()[0]?.opaque.positions;
const words: Uint32Array | undefined = world.takeMeshes({ packed: "plain" })[0]?.words;
const controls = new FirstPersonControls(new Camera(), player, document.body);
controls.onTick = (events) => events.jumped satisfies boolean;
const hit: RayHit | null = world.raycast(controls.ray());
const materials = { cutout: new VoxelMaterial({ layer: "cutout" }) };
new WorldGroup(world, { materials }).update(controls.camera, { tick: 0 });
console.log(velocity, positions, words, hit, new VoxrtError("io", "").code);

const storage: Storage = new IndexedDbStorage("home");
await using saved = await World.open({ storage, seed: 7 });
for (const change of saved.watch().take()) {
  if (change.kind === "block") console.log(change.position.x, change.after);
}

declare const [picked, handle, entry]: [FileList, FileSystemDirectoryHandle, FileSystemEntry];
using base = await JavaReader.open(picked, { dimension: "nether" });
for (const source of [base, handle, entry]) await world.import(source, { memoryLimit: 1e8 });
for (const { path, bytes } of (await base.writeEdits(await World.open({ base }))).files) {
  console.log(new File([bytes], path), (await base.relight({ list: 1 })).mismatches[0]?.kind);
}

// @ts-expect-error: a storage must list and commit too
await World.open({ storage: { get: () => undefined } });
// @ts-expect-error: a cell is not an array
world.getBlock([0, 0, 0]);
// @ts-expect-error: packed meshes have no layers
world.takeMeshes({ packed: "plain" })[0]?.opaque;
// @ts-expect-error: the position is a copy
player.position.x = 1;
// @ts-expect-error: there is no such input
player.step({ fly: true });
