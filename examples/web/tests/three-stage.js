// The page of the tests that look at what three.js draws. It runs in the browser.

import * as three from "three";
import * as voxrt from "voxrt";
import { VoxelMaterial, WorldGroup } from "voxrt/three";

await voxrt.init();

export { three, VoxelMaterial, voxrt, WorldGroup };

export const at = (x, y, z) => ({ x, y, z });

/** The options of a group that draws the resources' atlas with stock materials. */
export function stockAtlasOptions(resources) {
  const { width, height, levels } = resources.image("atlas");
  const map = new three.DataTexture(levels[0], width, height);
  Object.assign(map, { flipY: true, colorSpace: three.SRGBColorSpace, needsUpdate: true });
  const material = new three.MeshBasicMaterial({ map, vertexColors: true, alphaTest: 0.5 });
  return { atlas: resources.atlasRectangles(), materials: { opaque: material, cutout: material } };
}

/** `kind` is "webgl", "webgpu", or "fallback" for `WebGPURenderer` on its WebGL2 backend. */
export async function rendererOf(kind) {
  let renderer;
  if (kind === "webgl") {
    renderer = new three.WebGLRenderer();
  } else {
    const { WebGPURenderer } = await import("three/webgpu");
    renderer = new WebGPURenderer({ forceWebGL: kind === "fallback" });
    await renderer.init();
    if (!!renderer.backend.isWebGPUBackend !== (kind === "webgpu")) throw new Error(`no ${kind}`);
    renderer.highPrecision = true;
  }
  renderer.shadowMap.enabled = true;
  renderer.setSize(64, 64);
  document.body.append(renderer.domElement);
  return renderer;
}

/** A world, a scene with a magenta sky, and a camera. */
export class Stage {
  world = new voxrt.World();
  scene = new three.Scene();
  camera = new three.PerspectiveCamera(90, 1, 0.1, 1000);
  tick = 0;

  constructor(renderer) {
    this.renderer = renderer;
    this.scene.background = new three.Color("magenta");
  }

  close() {
    this.group?.dispose();
    this.world.free();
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
    const isWaiting = ({ material }) => material instanceof VoxelMaterial && !material.colorNode;
    if (this.renderer.isWebGPURenderer) {
      // It draws shadows only once in each of the page's frames.
      await new Promise(requestAnimationFrame);
      const meshes = this.#draws().map(([mesh]) => mesh);
      do await new Promise(requestAnimationFrame);
      while (meshes.some(isWaiting));
    }
    return this.picture();
  }

  /** The meshes that a camera draws. */
  drawn(camera = this.camera) {
    return this.#draws(camera).flatMap(([mesh, by]) => (by === camera ? [mesh] : []));
  }

  /** Each mesh that is drawn, with the camera or the light's camera that draws it. */
  #draws(camera = this.camera) {
    const draws = [];
    this.scene.traverse((object) => {
      if (!object.isMesh) return;
      object.onAfterRender = (_renderer, _scene, by) => draws.push([object, by]);
    });
    this.renderer.render(this.scene, camera);
    return draws;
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
