// The assets of version 26.1, as the package minecraft-assets has them. They are Mojang's.

import { readFileSync } from "node:fs";

export const FOLDER = new URL(
  "node_modules/minecraft-assets/minecraft-assets/data/26.1/",
  import.meta.url,
);

/** @type {(name: string) => Record<string, any>} */
const readJson = (name) => JSON.parse(readFileSync(new URL(name, FOLDER), "utf8"));

export const blockstates = readJson("blocks_states.json");
export const models = readJson("blocks_models.json");
