// The page of the tests that look at what three.js draws. It runs in the browser.

import * as three from "three";
import * as voxrt from "voxrt";
import { VoxelMaterial, WorldGroup } from "voxrt/three";

await voxrt.init();

export { three, VoxelMaterial, voxrt, WorldGroup };

export const at = (x, y, z) => ({ x, y, z });

/** A PNG file of squares of 16 texels, one under another. `paint` gives a texel's four bytes. */
export function png(paint, frames = 1) {
  const image = new ImageData(16, 16 * frames);
  for (let texel = 0; texel < 256 * frames; texel++) {
    image.data.set(paint(texel % 16, texel >> 4), 4 * texel);
  }
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas.convertToBlob();
}

/** `kind` is "webgl", "webgpu", or "fallback" for `WebGPURenderer` on its WebGL2 backend. */
async function rendererOf(kind, antialias) {
  if (kind === "webgl") return new three.WebGLRenderer({ antialias });
  const { WebGPURenderer } = await import("three/webgpu");
  const renderer = new WebGPURenderer({ antialias, forceWebGL: kind === "fallback" });
  await renderer.init();
  if (!!renderer.backend.isWebGPUBackend !== (kind === "webgpu")) throw new Error(`no ${kind}`);
  renderer.highPrecision = true;
  return renderer;
}

/** A world, a scene with a magenta sky, and a renderer. */
export class Stage {
  world = new voxrt.World();
  scene = new three.Scene();
  tick = 0;

  static async open(kind, { width = 64, height = 64, antialias = false } = {}) {
    const stage = new Stage();
    stage.renderer = await rendererOf(kind, antialias);
    stage.renderer.setSize(width, height);
    stage.scene.background = new three.Color("magenta");
    stage.camera = new three.PerspectiveCamera(90, width / height, 0.1, 1000);
    document.body.replaceChildren(stage.renderer.domElement);
    return stage;
  }

  addGroup(options) {
    this.group?.removeFromParent().dispose();
    this.group = new WorldGroup(this.world, options);
    this.scene.add(this.group);
    // White daylight at which a texture shows its own colours.
    for (const material of Object.values(this.group.materials)) {
      material.skyLight?.setScalar(1.25);
    }
    return this.group;
  }

  /** Looks straight down on the square of `side` blocks whose least corner is given, with north up. */
  lookDown({ x, y, z }, side) {
    this.camera.position.set(x + side / 2, y + side / 2, z + side / 2);
    this.camera.rotation.set(-Math.PI / 2, 0, 0);
  }

  /** Draws until all meshes and shaders are there, and gives the picture. */
  async draw() {
    while (this.group.update(this.camera, { tick: this.tick, budget: 1000 }) !== "done");
    this.renderer.render(this.scene, this.camera);
    const isWaiting = ({ material }) => material instanceof VoxelMaterial && !material.colorNode;
    while (this.renderer.isWebGPURenderer && this.drawn().some(isWaiting)) {
      await new Promise(requestAnimationFrame);
    }
    // WebGPURenderer does some of its work only once in each of the page's frames.
    if (this.renderer.isWebGPURenderer) await new Promise(requestAnimationFrame);
    return this.picture();
  }

  /** The meshes that a camera draws. */
  drawn(camera = this.camera) {
    const meshes = [];
    this.scene.traverse((object) => {
      if (!object.isMesh) return;
      object.onAfterRender = (_renderer, _scene, by) => by === camera && meshes.push(object);
    });
    this.renderer.render(this.scene, camera);
    return meshes;
  }

  /** A function from a pixel to its red, green and blue, with them `all` in rows. */
  picture(scene = this.scene) {
    this.renderer.render(scene, this.camera);
    const { width, height } = this.renderer.domElement;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(this.renderer.domElement, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    const all = Array.from({ length: width * height }, (_, n) => [...data.slice(4 * n, 4 * n + 3)]);
    return Object.assign((x, y) => all[y * width + x], { all });
  }
}
