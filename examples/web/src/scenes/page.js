// Draws each fixed scene once, with the game's renderer.

import { Figures, init, lookFromDirection, World } from "voxrt";
import { noAssets } from "../net/packages.js";
import { PackStack } from "../packs/stack.js";
import { Atlas } from "../render/atlas.js";
import { offset, transform } from "../render/camera.js";
import { Renderer } from "../render/renderer.js";
import { byId, element } from "../ui/dom.js";
import { SCENES } from "./scenes.js";

/** @import { Vec3 } from "voxrt" */
/** @import { Scene } from "./scenes.js" */

const SIZE = { width: 480, height: 300 };

/**
 * Draws a scene, and gives the function that reads the colour at a point of its world.
 * @type {(scene: Scene, canvas: HTMLCanvasElement) => (point: Vec3) => number[]}
 */
function draw({ from, to, day, build }, canvas) {
  const gl = canvas.getContext("webgl2", { alpha: false, preserveDrawingBuffer: true });
  if (!gl) throw new Error("This browser has no WebGL2");
  const world = new World({ colouredLight: true });
  const figures = new Figures();
  const actors = build(world);
  world.update();
  figures.advance(world, 0, actors);

  const packs = new PackStack(world, noAssets(), { changed() {}, warn: console.error });
  const renderer = new Renderer(gl, new Atlas(world, packs, []), {
    warn: console.error,
    onMesh() {},
  });
  const [x, y, z] = offset(to, from);
  const look = lookFromDirection({ x, y, z });
  renderer.upload(world, from, Infinity);
  const matrix = renderer.draw(world, {
    eye: from,
    look,
    fov: 70,
    radius: 16,
    day,
    eyeSky: (world.sampleLight(from)?.sky ?? 15) / 15,
    fluid: "none",
    shadows: true,
    figures: figures.draw(world, { position: from, ...look }),
    pixelsOf: (sheet) => figures.sheet(sheet),
    outline: [],
  });
  figures.free();
  world.free();

  return (point) => {
    const [across, up, , depth] = transform(matrix, offset(point, from));
    const column = Math.floor(((1 + across / depth) * SIZE.width) / 2);
    const row = Math.floor(((1 + up / depth) * SIZE.height) / 2);
    const pixel = new Uint8Array(4);
    gl.readPixels(column, row, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return Array.from(pixel.subarray(0, 3));
  };
}

await init();
const readers = Object.entries(SCENES).map(([id, scene]) => {
  const canvas = element("canvas", { id, ...SIZE });
  byId("scenes").append(element("figure", {}, canvas, element("figcaption", {}, scene.caption)));
  return [id, draw(scene, canvas)];
});
// For the browser's console, and for tests: `colourIn.corner({ x: 1, y: 0, z: 1 })`.
Object.assign(globalThis, { colourIn: Object.fromEntries(readers) });
document.body.dataset.ready = "true";
