// Small resource packs for tests.

import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { zipSync } from "fflate";
import { png as picture } from "../../../bindings/tests/png.js";

export const [RED, GREEN, BLUE, WHITE, CLEAR] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
  [0, 0, 0, 0],
];

/** An image 16 texels wide, of one colour or of what a function gives for each x and y. */
export function png(colour, height = 16) {
  return picture(16, height, Array.isArray(colour) ? () => colour : colour);
}

export const texture = (name) => `assets/minecraft/textures/block/${name}.png`;

/** Writes files by their paths within a folder, and gives the folder. */
export async function writeFiles(folder, files) {
  for (const [path, bytes] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), bytes);
  }
  return folder;
}

export const zip = (files) =>
  zipSync(
    Object.fromEntries(Object.entries(files).map(([path, data]) => [path, Buffer.from(data)])),
  );
