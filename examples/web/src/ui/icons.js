// Small pictures of blocks, from the same tiles as the world.

import { KINDS, NEUTRAL } from "../render/atlas.js";
import { element } from "./dom.js";
import { BUCKET } from "./items.js";

/** @import { Blocks } from "voxrt" */
/** @import { Tile } from "../render/atlas.js" */

/** For the top, the left and the right of a cube: its surface, its brightness and its transform. */
const SIDES = [
  { surface: 0, light: 1.1, matrix: [1.25, 0.625, -1.25, 0.625, 24, 2] },
  { surface: 1, light: 0.88, matrix: [1.25, 0.625, 0, 1.5, 4, 12] },
  { surface: 1, light: 0.68, matrix: [1.25, -0.625, 0, 1.5, 24, 22] },
];
const FLAT = [{ surface: 1, light: 1.1, matrix: [2.5, 0, 0, 2.5, 4, 4] }];
const scratch = element("canvas", { width: 16, height: 16 });

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));

/**
 * @param {Blocks} blocks
 * @param {Tile[]} tiles
 * @param {string} name
 */
export function iconOf(blocks, tiles, name) {
  if (name === BUCKET) return bucketIcon();
  const [{ surfaces, collides, fluid }, boxes] = [blocks.facts(name), blocks.outline(name)];
  const icon = element("canvas", { width: 48, height: 48 });
  const context = contextOf(icon);
  context.imageSmoothingEnabled = false;
  const isSlim = boxes.length === 1 && boxes[0].max.x - boxes[0].min.x < 0.3;
  for (const { surface, light, matrix } of collides || fluid ? SIDES : FLAT) {
    const { kind, pixels } = tiles[surfaces[surface].texture];
    const tinted = pixels.map((part, at) => {
      const [x, y, channel] = [(at >> 2) & 15, at >> 6, at & 3];
      if (channel === 3) return !collides && isSlim && (x < 6 || x > 8 || y < 3) ? 0 : part;
      const colour = surfaces[isSlim && y < 7 ? 4 : surface].colour[channel] ?? 0;
      return part * light * (kind === KINDS.painted ? 1 : colour / NEUTRAL);
    });
    contextOf(scratch).putImageData(new ImageData(tinted, 16), 0, 0);
    context.setTransform(new DOMMatrix(matrix));
    context.drawImage(scratch, 0, 0);
  }
  return icon;
}

function bucketIcon() {
  const icon = element("canvas", { width: 48, height: 48 });
  const context = contextOf(icon);
  context.fillStyle = "#b4b8c2";
  context.fill(new Path2D("M9 15h30l-5 26H14z"));
  context.fillStyle = "#4a4e58";
  context.ellipse(24, 15, 15, 5, 0, 0, 2 * Math.PI);
  context.fill();
  return icon;
}
