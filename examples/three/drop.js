// Opens dropped files and folders. Resource packs dress the world. Anything else is imported into it,
// and saved as any edit is.

import { cellAt, JavaReader, World } from "voxrt";
import { player, world } from "./main.js";
import { pasteModel } from "./paste.js";

/** Of a Java world, what lies within so many blocks of its spawn is imported. */
const REACH = 128;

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

/** @type {(name: string, reader: JavaReader) => Promise<string>} */
async function importWorld(name, reader) {
  const question = `${name} will replace all that is built where it lies. Go on?`;
  if (!confirm(question)) return `${name} was not opened.`;
  // To stream all of it, and not import a part, play in a world that is opened like this one.
  const streamed = await World.open({ base: reader });
  const { spawn } = streamed;
  streamed.free();
  const { x, z } = cellAt(spawn);
  const area = {
    min: { x: x - REACH, y: 0, z: z - REACH },
    max: { x: x + REACH, y: 0, z: z + REACH },
  };
  await world.import(reader, { area });
  player.set({ position: spawn, velocity: { x: 0, y: 0, z: 0 }, flying: false });
  // The next visit starts here too, since the import may have buried the old spawn.
  world.spawn = spawn;
  await world.flush();
  return `Opened ${name}.`;
}

/** @param {File | FileSystemEntry} dropped */
async function open(dropped) {
  const isFile = dropped instanceof File;
  // A file of no bytes would pass for a region with no chunks.
  if (isFile && !dropped.size) throw new Error("it is empty");
  if (isFile && /\.jar$/i.test(dropped.name)) return addPack(dropped);
  if (isFile && !/\.(zip|mca)$/i.test(dropped.name)) return pasteModel(dropped);
  let reader;
  try {
    reader = await JavaReader.open(dropped);
  } catch (error) {
    if (isFile && /not a Java world/.test(String(error))) return addPack(dropped);
    throw error;
  }
  return importWorld(dropped.name, reader).finally(() => reader.free());
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", async (event) => {
  event.preventDefault();
  const note = /** @type {HTMLElement} */ (document.querySelector("p"));
  // The browser empties its items as soon as this waits.
  const all = Array.from(event.dataTransfer?.items ?? []).flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    return (entry?.isDirectory ? entry : item.getAsFile()) ?? [];
  });
  for (const dropped of all) {
    note.textContent = await open(dropped).catch((error) => `${dropped.name}: ${error.message}`);
  }
});
