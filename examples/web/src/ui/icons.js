// Small pictures of blocks, from the same models and tiles as the world.

import { meshAlone } from "../render/alone.js";
import { KINDS, NEUTRAL } from "../render/atlas.js";
import { element } from "./dom.js";
import { BUCKET } from "./items.js";

/** @import { Blocks, Triangles } from "voxrt" */
/** @import { Tile } from "../render/atlas.js" */

/**
 * @typedef {object} Face
 * @property {number[][]} corners Each across, down and toward the viewer, in pixels.
 * @property {number[][]} uvs
 * @property {Tile} tile
 * @property {number[]} factors For the red, green and blue of its texels, and then their least alpha.
 */

const SIZE = 48;
/** A small model, such as a torch, grows toward this many pixels, but at most so many times. */
const [SMALL_SIZE, MOST_ZOOM] = [36, 2.5];
const scratch = element("canvas", {});

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));

/**
 * A cell is seen from above its north-east corner, since most blocks face north.
 * @type {(point: ArrayLike<number>) => number[]}
 */
const projected = ({ 0: x, 1: y, 2: z }) => [
  44 - 20 * (x + z),
  36 + 10 * (x - z) - 24 * y,
  x + y - z,
];

/**
 * @param {Blocks} blocks
 * @param {Tile[]} tiles
 * @param {string} name
 */
export function iconOf(blocks, tiles, name) {
  if (name === BUCKET) return bucketIcon();
  const icon = element("canvas", { width: SIZE, height: SIZE });
  const context = contextOf(icon);
  context.imageSmoothingEnabled = false;
  const { opaque, cutout, translucent } = meshAlone(blocks, blocks.id(name), { overlap: 0 });
  const faces = [opaque, cutout, translucent].flatMap((layer) =>
    facesOf(layer, tiles, layer === translucent),
  );
  fitInIcon(faces);
  const nearness = (/** @type {Face} */ { corners }) => corners[0][2] + corners[2][2];
  for (const face of faces.sort((a, b) => nearness(a) - nearness(b))) drawFace(context, face);
  return icon;
}

/**
 * Centres faces in the icon, and makes them larger if they are small or smaller if they stick out.
 * @param {Face[]} faces
 */
function fitInIcon(faces) {
  const corners = faces.flatMap((face) => face.corners);
  const spans = [0, 1].map((axis) => {
    const places = corners.map((corner) => corner[axis]);
    return { least: Math.min(...places), most: Math.max(...places) };
  });
  const extent = Math.max(...spans.map(({ least, most }) => most - least));
  const zoom = Math.min(Math.max(1, SMALL_SIZE / extent), MOST_ZOOM, SIZE / extent);
  for (const [axis, { least, most }] of spans.entries()) {
    for (const corner of corners)
      corner[axis] = SIZE / 2 + (corner[axis] - (least + most) / 2) * zoom;
  }
}

/** @type {(layer: Triangles, tiles: Tile[], isBlended: boolean) => Face[]} */
function facesOf(
  { vertexCount, positions, uvs, normals, textures, colours, tintColours },
  tiles,
  isBlended,
) {
  const encoded = (/** @type {number} */ linear) => linear ** (1 / 2.2);
  return Array.from({ length: vertexCount / 4 }, (_, quad) => {
    const vertices = [0, 1, 2, 3].map((corner) => 4 * quad + corner);
    const [first, tile] = [vertices[0], tiles[textures[4 * quad]]];
    const [east, up] = normals.subarray(3 * first);
    const light = 0.72 + 0.33 * Math.max(up, 0) + 0.16 * Math.max(east, 0);
    const factors = [0, 1, 2].map((channel) => {
      if ([KINDS.painted, KINDS.loose, KINDS.fringed].includes(tile.kind)) return light;
      if (tile.isLoaded) return light * encoded(tintColours[4 * first + channel] / 65535);
      return (light * encoded(colours[4 * first + channel]) * 255) / NEUTRAL;
    });
    // As in the world, a hole in a painted tile still tints what is seen through it.
    const leastAlpha = isBlended && !tile.isLoaded ? 200 * colours[4 * first + 3] : 0;
    return {
      corners: vertices.map((at) => projected(positions.subarray(3 * at))),
      uvs: vertices.map((at) => [uvs[2 * at], uvs[2 * at + 1]]),
      tile,
      factors: [...factors, leastAlpha],
    };
  });
}

/** @type {(context: CanvasRenderingContext2D, face: Face) => void} */
function drawFace(context, { corners, uvs, tile, factors }) {
  /** What takes the unit square to a quad. */
  const spanning = (/** @type {number[][]} */ [[x, y], first, , last]) =>
    new DOMMatrix([first[0] - x, first[1] - y, last[0] - x, last[1] - y, x, y]);
  const onIcon = spanning(corners);
  const isFacingAway = onIcon.a * onIcon.d - onIcon.b * onIcon.c >= 0;
  if (isFacingAway) return;

  const side = Math.sqrt(tile.pixels.length / 4);
  const tinted = tile.pixels.map((part, at) =>
    at % 4 === 3 ? Math.max(part, factors[3]) : part * factors[at % 4],
  );
  Object.assign(scratch, { width: side, height: side });
  contextOf(scratch).putImageData(new ImageData(tinted, side), 0, 0);
  const pattern = /** @type {CanvasPattern} */ (context.createPattern(scratch, "repeat"));
  // A face that shows one line of its texture has no such matrix.
  const fromTexels = spanning(uvs)
    .inverse()
    .scale(1 / side);
  if (Number.isFinite(fromTexels.a)) pattern.setTransform(fromTexels);
  context.setTransform(onIcon);
  context.fillStyle = pattern;
  context.fillRect(0, 0, 1, 1);
}

function bucketIcon() {
  const icon = element("canvas", { width: SIZE, height: SIZE });
  const context = contextOf(icon);
  context.fillStyle = "#b4b8c2";
  context.fill(new Path2D("M9 15h30l-5 26H14z"));
  context.fillStyle = "#4a4e58";
  context.ellipse(24, 15, 15, 5, 0, 0, 2 * Math.PI);
  context.fill();
  return icon;
}
