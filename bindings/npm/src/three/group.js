import { FrontSide, Group, Vector3 } from "three";
import { LAYERS } from "../blocks.js";
import * as check from "../check.js";
import { sortTriangles } from "../meshes.js";
import { addressOf } from "../owners.js";
import { CaveCulling, keyOf } from "./caves.js";
import { FallingGroup } from "./falling.js";
import { withUndersides } from "./fluids.js";
import { geometryOf } from "./geometry.js";
import { VoxelMaterial } from "./material.js";
import { LayerMesh } from "./mesh.js";
import { ResourceTextures } from "./textures.js";

/** @import { Camera, Material, MeshBasicMaterial } from "three" */
/** @import { Layer, Triangles, UpdateStatus, Vec3 } from "../types/index.js" */
/** @import { World } from "../world.js" */

/** Translucent meshes this near are sorted again as the camera moves, in blocks. */
const SORT_DISTANCE = 48;
const MILLISECONDS_IN_A_TICK = 50;

/** @param {Material} material */
function hidesWhatIsBehind(material) {
  const { visible, transparent, wireframe, clippingPlanes } = /** @type {MeshBasicMaterial} */ (
    material
  );
  return visible && !transparent && !wireframe && !clippingPlanes?.length;
}

/**
 * A group that holds a world's meshes, with the textures of its resources. Add it to a scene, and call
 * `update` in every frame. Its meshes follow its `castShadow` and `receiveShadow`.
 */
export class WorldGroup extends Group {
  /** Whether to leave out the caves that a camera cannot see into. */
  caveCulling = true;
  /** @type {Map<string, { section: Vec3, meshes: LayerMesh[] }>} */
  #sections = new Map();
  /**
   * The translucent meshes, each with the eye that it was last sorted for.
   * @type {Map<LayerMesh, { triangles: Pick<Triangles, "positions" | "indices">, eye?: Vector3 }>}
   */
  #translucent = new Map();
  #falling = new FallingGroup();
  #textures = new ResourceTextures();
  /** What its meshes were last given. */
  #shadows = { castShadow: false, receiveShadow: false };
  #caves;
  #viewer;
  #atlas;

  /**
   * @param {World} world Its meshes must be left for the group to take.
   * @param {{ materials?: Partial<Record<Layer, Material>>, atlas?: Float32Array | number[] }} [options]
   *   Materials of your own, and the rectangles of their atlas, as `takeMeshes` takes them.
   *   With an atlas, it makes no use of the resources' textures.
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
    const isCulled = () => this.caveCulling && hidesWhatIsBehind(this.materials.opaque);
    this.#caves = new CaveCulling(this, world, this.#sections, isCulled);
    this.#viewer = world.addViewer({ x: 0, y: 0, z: 0 });
    world.remesh();
  }

  /**
   * Updates the world, takes in the meshes that have changed, moves the falling blocks, and animates
   * the textures.
   * @param {Camera} [camera] What is near it comes first, and translucent faces are sorted for it.
   * @param {{ budget?: number, tick?: number }} [options] `budget` is the milliseconds for each of
   *   the first two, by default 4. `tick` is the one that textures show, by default the page's time.
   * @returns {UpdateStatus}
   */
  update(camera, options) {
    const now = Math.floor(performance.now() / MILLISECONDS_IN_A_TICK);
    const { budget = 4, tick = now } = check.options(options, ["budget", "tick"]);
    check.whole("tick", tick, 0, Number.MAX_SAFE_INTEGER);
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
    this.#updateMaterials(tick);
    this.#updateShadows();
    this.#falling.update(this.world, this.materials, this.#atlas);
    if (!this.#falling.children.length) this.#falling.removeFromParent();
    else if (!this.#falling.parent) this.add(this.#falling);
    const result = status === "done" && meshes.length === form.limit ? "out-of-time" : status;
    this.#caves.update(result !== "done");
    return result;
  }

  /** @param {number} tick */
  #updateMaterials(tick) {
    const own = Object.values(this.materials).filter((one) => one instanceof VoxelMaterial);
    if (own.length && !this.#atlas) this.#textures.update(this.world, tick);
    const { dimension } = this.world;
    for (const material of own) {
      material.enter(dimension);
      material.textures = this.#textures;
    }
  }

  #updateShadows() {
    const { castShadow, receiveShadow } = this;
    const given = this.#shadows;
    if (castShadow === given.castShadow && receiveShadow === given.receiveShadow) return;
    this.#shadows = { castShadow, receiveShadow };
    Object.assign(this.#falling, this.#shadows);
    for (const { meshes } of this.#sections.values())
      for (const mesh of meshes) mesh.shadeLike(this);
  }

  /** @param {import("../types/index.js").TriangleMesh} mesh */
  #replace({ section, origin, ...layers }) {
    const key = keyOf(section);
    this.#drop(key);
    const meshes = LAYERS.filter((layer) => layers[layer].indices.length).map((layer) => {
      const [triangles, material] = [layers[layer], this.materials[layer]];
      if (layer === "translucent" && material.side === FrontSide) {
        triangles.indices = withUndersides(triangles, origin, this.world);
      }
      const geometry = geometryOf(triangles, section, material, !!this.#atlas);
      const mesh = new LayerMesh(geometry, material).shadeLike(this);
      mesh.position.copy(origin);
      mesh.matrixAutoUpdate = false;
      mesh.updateMatrix();
      if (layer === "translucent") this.#translucent.set(mesh, { triangles });
      this.add(mesh);
      return mesh;
    });
    if (meshes.length) this.#sections.set(key, { section, meshes });
    this.#caves.noteChange(section);
  }

  /** @param {string} key */
  #drop(key) {
    for (const mesh of this.#sections.get(key)?.meshes ?? []) {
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

  /**
   * A plain group with its meshes as they are now, which shares their geometries and materials. It
   * does not follow the world, whose meshes only one group can take.
   * @param {boolean} [recursive]
   * @returns {any} A `Group`, where three.js declares the object's own class.
   */
  clone(recursive = true) {
    const still = new Group().copy(this, false);
    for (const child of recursive ? this.children : []) {
      if (!this.#caves.owns(child)) still.add(child.clone());
    }
    return still;
  }

  /** Frees its geometries, materials and textures. The world lives on. */
  dispose() {
    for (const key of this.#sections.keys()) this.#drop(key);
    this.#falling.removeFromParent().dispose();
    for (const material of Object.values(this.materials)) material.dispose();
    this.#textures.dispose();
    this.#caves.dispose();
    this.#viewer.remove();
  }
}
