import { Group, Mesh, Vector3 } from "three";
import { LAYERS } from "../blocks.js";
import * as check from "../check.js";
import { sortTriangles } from "../meshes.js";
import { addressOf } from "../owners.js";
import { FallingGroup } from "./falling.js";
import { geometryOf } from "./geometry.js";
import { VoxelMaterial } from "./material.js";

/** @import { Camera, Material } from "three" */
/** @import { Layer, Triangles, UpdateStatus } from "../types/index.js" */
/** @import { World } from "../world.js" */

/** Translucent meshes this near are sorted again as the camera moves, in blocks. */
const SORT_DISTANCE = 48;

/** A group that holds a world's meshes. Add it to a scene, and call `update` in every frame. */
export class WorldGroup extends Group {
  /** @type {Map<string, Mesh[]>} */
  #sections = new Map();
  /**
   * The translucent meshes, each with the eye that it was last sorted for.
   * @type {Map<Mesh, { triangles: Pick<Triangles, "positions" | "indices">, eye?: Vector3 }>}
   */
  #translucent = new Map();
  #falling = new FallingGroup();
  #viewer;
  #atlas;

  /**
   * @param {World} world Its meshes must be left for the group to take.
   * @param {{ materials?: Partial<Record<Layer, Material>>, atlas?: Float32Array | number[] }} [options]
   *   Materials of your own, and the rectangles of their atlas, as `takeMeshes` takes them.
   */
  constructor(world, options) {
    super();
    const { materials, atlas } = check.options(options, ["materials", "atlas"]);
    check.options(materials, LAYERS, "materials");
    addressOf(world, "vxr_world");
    /** @readonly */
    this.world = world;
    /** By default each is a `VoxelMaterial`. */
    this.materials = /** @type {Record<Layer, Material>} */ (
      Object.fromEntries(
        LAYERS.map((layer) => [layer, materials?.[layer] ?? new VoxelMaterial({ layer })]),
      )
    );
    this.#atlas = atlas;
    this.#viewer = world.addViewer({ x: 0, y: 0, z: 0 });
    world.remesh();
  }

  /**
   * Updates the world, takes in the meshes that have changed, and moves the falling blocks.
   * @param {Camera} [camera] What is near it comes first, and translucent faces are sorted for it.
   * @param {{ budget?: number }} [options] The milliseconds for each of the two, by default 4.
   * @returns {UpdateStatus}
   */
  update(camera, options) {
    const { budget = 4 } = check.options(options, ["budget"]);
    const eye = camera && this.worldToLocal(camera.getWorldPosition(new Vector3()));
    if (eye) this.#viewer.moveTo(eye);
    const status = this.world.update({ budget });
    const deadline = performance.now() + budget;
    const form = /** @type {const} */ ({ convention: "three", limit: 8 });
    let meshes;
    do {
      meshes = this.world.takeMeshes({ ...form, atlas: this.#atlas });
      for (const mesh of meshes) this.#replace(mesh);
    } while (meshes.length === form.limit && performance.now() < deadline);
    if (eye) this.#sort(eye);
    this.#falling.update(this.world, this.materials, this.#atlas);
    if (!this.#falling.children.length) this.#falling.removeFromParent();
    else if (!this.#falling.parent) this.add(this.#falling);
    return status === "done" && meshes.length === form.limit ? "out-of-time" : status;
  }

  /** @param {import("../types/index.js").TriangleMesh} mesh */
  #replace({ origin, ...layers }) {
    const key = `${origin.x},${origin.y},${origin.z}`;
    this.#drop(key);
    const meshes = LAYERS.filter((layer) => layers[layer].indices.length).map((layer) => {
      const mesh = new Mesh(geometryOf(layers[layer]), this.materials[layer]);
      mesh.position.copy(origin);
      mesh.matrixAutoUpdate = false;
      mesh.updateMatrix();
      if (layer === "translucent") this.#translucent.set(mesh, { triangles: layers[layer] });
      this.add(mesh);
      return mesh;
    });
    if (meshes.length) this.#sections.set(key, meshes);
  }

  /** @param {string} key */
  #drop(key) {
    for (const mesh of this.#sections.get(key) ?? []) {
      this.#translucent.delete(mesh);
      mesh.removeFromParent().geometry.dispose();
    }
    this.#sections.delete(key);
  }

  /** @param {Vector3} eye */
  #sort(eye) {
    for (const [mesh, sorted] of this.#translucent) {
      const isNear = mesh.position.distanceTo(eye) < SORT_DISTANCE;
      if (sorted.eye && !(isNear && sorted.eye.distanceTo(eye) > 1)) continue;
      sorted.eye = eye;
      sortTriangles(sorted.triangles, eye.clone().sub(mesh.position));
      if (mesh.geometry.index) mesh.geometry.index.needsUpdate = true;
    }
  }

  /** Frees its geometries and materials. The world lives on. */
  dispose() {
    for (const key of this.#sections.keys()) this.#drop(key);
    this.#falling.removeFromParent().dispose();
    for (const material of Object.values(this.materials)) material.dispose();
    this.#viewer.remove();
  }
}
