// Writes the game's assets as one zip, laid out as its jar is: node zip.js OUTPUT

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { blockstates, FOLDER, models } from "./assets.js";

const TEXTURE_FOLDERS = { blocks: "block", items: "item", colormap: "colormap", entity: "entity" };

/** @type {Record<string, Uint8Array>} */
const files = {};
for (const [folder, all] of Object.entries({ blockstates, "models/block": models })) {
  for (const [name, value] of Object.entries(all)) {
    files[`assets/minecraft/${folder}/${name}.json`] = strToU8(JSON.stringify(value, null, 2));
  }
}
for (const [from, to] of Object.entries(TEXTURE_FOLDERS)) {
  const folder = new URL(`${from}/`, FOLDER);
  for (const path of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    if (!/\.(png|mcmeta)$/.test(path)) continue;
    files[`assets/minecraft/textures/${to}/${path}`] = readFileSync(new URL(path, folder));
  }
}
writeFileSync(process.argv[2], zipSync(files));
