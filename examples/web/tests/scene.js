// Runs in the page in place of the game: the client's renderer, on a world that a test builds.

import { Figures, init, World } from "voxrt";
import { loadPackages, noAssets } from "/src/net/packages.js";
import { fetchManifest } from "/src/net/server.js";
import { PackStack } from "/src/packs/stack.js";
import { Atlas } from "/src/render/atlas.js";
import { offset, transform } from "/src/render/camera.js";
import { outlineOf } from "/src/render/outline.js";
import { Renderer } from "/src/render/renderer.js";
import { iconOf } from "/src/ui/icons.js";

const SIDE = 128;
const point = ([x, y, z]) => ({ x, y, z });
const warn = (words) => console.error(words);

await init();
const manifest = await fetchManifest();
const assets = manifest ? await loadPackages(manifest, () => {}) : noAssets();
const world = new World({ colouredLight: true });
const packs = new PackStack(world, assets, { changed() {}, warn });
await packs.start();
const atlas = new Atlas(world, packs, assets.snippets);
const gl = new OffscreenCanvas(SIDE, SIDE).getContext("webgl2", { alpha: false, antialias: false });
const figures = new Figures();
const renderer = new Renderer(gl, atlas, { warn, onMesh() {} });

/** Draws the meshes that the GPU has, by default straight down, and gives the colours at points. */
function draw(from, points, options) {
  const eye = point(from);
  const frame = { eye, look: { yaw: 0, pitch: 90 }, fov: 70, radius: 16, day: 1, eyeSky: 1 };
  const plain = { fluid: "none", shadows: false, outline: [] };
  plain.figures = figures.draw(world, { position: eye });
  plain.pixelsOf = (sheet) => figures.sheet(sheet);
  renderer.culling.hurry();
  const matrix = renderer.draw(world, { ...frame, ...plain, ...options });
  const pixels = new Uint8Array(4 * SIDE * SIDE);
  gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return points.map((at) => {
    const [x, y, , depth] = transform(matrix, offset(point(at), eye));
    const [column, row] = [x, y].map((part) => Math.floor(((1 + part / depth) * SIDE) / 2));
    return Array.from(pixels.subarray(4 * (row * SIDE + column)).subarray(0, 3));
  });
}

globalThis.scene = {
  world,
  renderer,
  draw,
  outlineOf,
  fill: (from, to, block) => world.fill(point(from), point(to), block),

  /** Draws the world as it is now. */
  see(from, points, options) {
    world.update();
    renderer.upload(world, point(from), Infinity);
    return draw(from, points, options);
  },

  /** Has the player's packs be one pack of these files, or none. */
  async wear(files) {
    for (const own of packs.own) await packs.remove(own);
    const read = Object.entries(files ?? {}).map(([path, bytes]) => [path, new Uint8Array(bytes)]);
    if (files) await packs.add([{ name: "test", files: new Map(read) }]);
  },

  /** The colour of the top of a block's icon. */
  icon(block) {
    const context = iconOf(world.blocks, atlas.tiles(), block).getContext("2d");
    return Array.from(context.getImageData(24, 12, 1, 1).data.subarray(0, 3));
  },
};

/** The page calls this of the module that it takes for the game's. */
export async function start() {}
