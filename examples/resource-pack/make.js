// Writes voxrt's own small resource pack, which has none of the game's art: node make.js [FOLDER]
// The folder `pack` is what this writes, so that the tests and the manual can use it with no Node.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PNG } from "pngjs";
import { blockstates, models } from "./models.js";
import { textures } from "./textures.js";

/** @import { Texture } from "./textures.js" */

const folder = process.argv[2] ?? join(import.meta.dirname, "pack");

/** @type {(path: string, contents: Uint8Array | object) => void} */
function write(path, contents) {
  const file = join(folder, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, contents instanceof Uint8Array ? contents : `${JSON.stringify(contents)}\n`);
}

/** Its frames lie one under another. */
function pngOf(/** @type {Texture} */ { paint, side = 16, frames = 1 }) {
  const image = new PNG({ width: side, height: side * frames });
  for (let row = 0; row < image.height; row++) {
    for (let x = 0; x < side; x++) {
      image.data.set(paint(x, row % side, Math.floor(row / side)), 4 * (row * side + x));
    }
  }
  return PNG.sync.write(image);
}

write("pack.mcmeta", { pack: { description: "voxrt's example", min_format: 84, max_format: 84 } });
for (const [name, texture] of Object.entries(textures)) {
  const [path, namespace = "minecraft"] = name.split(":").reverse();
  const file = `assets/${namespace}/textures/block/${path}.png`;
  write(file, pngOf(texture));
  if (texture.options) write(`${file}.mcmeta`, texture.options);
}
for (const [name, model] of Object.entries(models)) {
  write(`assets/example/models/block/${name}.json`, model);
}
for (const [name, blockstate] of Object.entries(blockstates)) {
  write(`assets/minecraft/blockstates/${name}.json`, blockstate);
}
