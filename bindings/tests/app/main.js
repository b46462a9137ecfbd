// Uses each part of the package that needs a file of its own: all three modules, and workers.

import { init, World } from "voxrt";

async function run() {
  await init();
  const world = new World({ workers: 1 });
  while (world.workers.count && !world.workers.memoryBytes) {
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  world.fill({ x: -32, y: -4, z: -32 }, { x: 31, y: -1, z: 31 }, "stone");
  world.setBlock({ x: 0, y: 0, z: 0 }, "torch");
  await world.loadResources([
    { files: new Map([["pack.mcmeta", new TextEncoder().encode("{}")]]) },
  ]);
  await world.settle();
  return {
    light: world.getLight({ x: 2, y: 0, z: 0 }),
    meshes: world.takeMeshes().length,
    workers: world.workers.count,
    magic: new TextDecoder().decode((await world.exportGlb()).subarray(0, 4)),
  };
}

globalThis.result = run();
