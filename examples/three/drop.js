// Opens dropped files. Resource packs dress the world. Any other file is imported into it, and saved
// as any edit is.

import { fileKind } from "voxrt";
import { player, world } from "./main.js";

/**
 * The resource packs that have been dropped, lowest first.
 * @type {File[]}
 */
const packs = [];

/** @param {File} file */
async function addPack(file) {
  const { textures, problems } = await world.loadResources([...packs, file]);
  packs.push(file);
  return `Loaded ${file.name}. There are ${textures} textures and ${problems.length} problems.`;
}

/** @param {File} file */
async function open(file) {
  if (/\.(zip|jar)$/i.test(file.name)) return addPack(file);
  const bytes = await file.arrayBuffer();
  const isRegion = (await fileKind(bytes)) === "java";
  const question = `${file.name} will replace all that is built where it lies. Go on?`;
  if (isRegion && !confirm(question)) return `${file.name} was not opened.`;
  const { x, y, z } = player.position;
  const near = { x: Math.floor(x) + 2, y: Math.floor(y), z: Math.floor(z) + 2 };
  const { bounds } = await world.import(bytes, { at: near });
  if (isRegion && bounds) {
    const [x, z] = [(bounds.min.x + bounds.max.x) / 2, (bounds.min.z + bounds.max.z) / 2];
    const ground = world.raycast({
      origin: { x, y: 320, z },
      direction: { x: 0, y: -1, z: 0 },
      reach: 384,
    });
    player.set({
      position: { x, y: (ground?.point.y ?? 64) + 8, z },
      flying: true,
      onGround: false,
    });
  }
  return `Opened ${file.name}.`;
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", async (event) => {
  event.preventDefault();
  const note = /** @type {HTMLElement} */ (document.querySelector("p"));
  for (const file of [...(event.dataTransfer?.files ?? [])]) {
    note.textContent = await open(file).catch((error) => `${file.name}: ${error.message}`);
  }
});
