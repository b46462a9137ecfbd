// Cave culling for whichever camera draws.
//
// three.js tells one kind of object which camera it is about to list meshes for: a `LOD`. So the group's
// first child is a `LOD` that hides what that camera cannot see, and its last is one that shows it all
// again. Shadows are drawn after that, and so are cast by every mesh.

import { LOD, Vector3 } from "three";
import { isAlive } from "../owners.js";
import { cellAt, sectionAt } from "../space.js";

/** @import { ArrayCamera, Camera, Mesh, Object3D, PerspectiveCamera } from "three" */
/** @import { Vec3 } from "../types/index.js" */
/** @import { World } from "../world.js" */

/** @typedef {{ section: Vec3, meshes: Mesh[] }} Section */

/** How far a search goes, in sections. What lies farther is drawn. */
const RADIUS = 64;
/** The most sections that one mesh covers along an axis. */
const MAX_BATCH = 4;
/** An eye farther out than this, in blocks, is outside any world. */
const MAX_COORDINATE = 2 ** 25;
/** A camera whose near plane is farther than this, in blocks, looks through walls. */
const MAX_NEAR = 2;
/** The searches that are kept, one for each place that a camera is in. */
const MAX_SEARCHES = 16;
/** While meshes stream in, the searches are made again after this many updates. */
const PATIENCE = 30;

/** @type {(section: Vec3) => string} */
export const keyOf = ({ x, y, z }) => `${x},${y},${z}`;

class CameraHook extends LOD {
  /** @param {(camera: Camera) => void} [update] */
  constructor(update) {
    super();
    if (update) this.update = update;
    this.layers.enableAll();
    this.matrixAutoUpdate = false;
  }
}

export class CaveCulling {
  #group;
  #world;
  #sections;
  #isWanted;
  #first = new CameraHook((camera) => this.#hide(camera));
  #last = new CameraHook(() => this.#show());
  /**
   * The meshes that cannot be seen, by the place of the eye.
   * @type {Map<string, Set<Mesh>>}
   */
  #searches = new Map();
  /** @type {Mesh[]} */
  #hidden = [];
  /** The updates since the first change that the searches do not know of, if there is one. */
  #staleFor = -1;
  /**
   * What `World.visibility` gave for each section when its meshes last came.
   * @type {Map<string, unknown>}
   */
  #visibility = new Map();

  /**
   * @param {Object3D} group
   * @param {World} world
   * @param {Map<string, Section>} sections The group's, by `keyOf`.
   * @param {() => boolean} isWanted
   */
  constructor(group, world, sections, isWanted) {
    this.#group = group;
    this.#world = world;
    this.#sections = sections;
    this.#isWanted = isWanted;
  }

  /**
   * Whether a child of the group is one of the two that it has for this.
   * @param {Object3D} child
   */
  owns(child) {
    return child === this.#first || child === this.#last;
  }

  /**
   * Notes that a section's meshes have been replaced.
   * @param {Vec3} section
   */
  noteChange(section) {
    const key = keyOf(section);
    const before = this.#visibility.get(key);
    const now = this.#sections.has(key) ? this.#world.visibility(section) : undefined;
    if (now === undefined) this.#visibility.delete(key);
    else this.#visibility.set(key, now);
    // An edit that may have opened a cave cannot wait.
    const isUrgent = before !== undefined && before !== now;
    this.#staleFor = Math.max(this.#staleFor, isUrgent ? PATIENCE : 0);
  }

  /**
   * Call this at the end of the group's update.
   * @param {boolean} isStreaming Whether more meshes are on their way.
   */
  update(isStreaming) {
    if (this.#staleFor >= 0 && (!isStreaming || ++this.#staleFor > PATIENCE)) {
      this.#searches.clear();
      this.#staleFor = -1;
    }
    const { children } = this.#group;
    if (!this.#sections.size) return this.dispose();
    if (children.at(-1) !== this.#last) this.#group.add(this.#last);
    if (children[0] !== this.#first) {
      this.#group.add(this.#first);
      children.unshift(...children.splice(-1));
    }
  }

  /** @param {Camera} camera */
  #hide(camera) {
    if (!this.#isWanted() || !isAlive(this.#world)) return;
    const eyes = /** @type {ArrayCamera} */ (camera).cameras ?? [camera];
    const [unseen = [], ...others] = eyes.map((eye) => this.#unseenBy(eye));
    for (const mesh of unseen) {
      if (!mesh.visible || !others.every((set) => set.has(mesh))) continue;
      mesh.visible = false;
      this.#hidden.push(mesh);
    }
  }

  #show() {
    for (const mesh of this.#hidden) mesh.visible = true;
    this.#hidden.length = 0;
  }

  /**
   * Where a camera is in the world, if all its lines of sight start there.
   * @param {Camera} camera
   */
  #eyeOf(camera) {
    const { isPerspectiveCamera, near } = /** @type {PerspectiveCamera} */ (camera);
    // A mirror's camera has a slanted near plane, and stands behind it.
    const isSlanted = camera.projectionMatrix.elements[2] || camera.projectionMatrix.elements[6];
    if (!isPerspectiveCamera || isSlanted) return undefined;
    const toBlocks = this.#group.matrixWorld.clone().invert();
    const eye = new Vector3().setFromMatrixPosition(camera.matrixWorld).applyMatrix4(toBlocks);
    const isUsable =
      near * toBlocks.getMaxScaleOnAxis() <= MAX_NEAR && eye.length() < MAX_COORDINATE;
    return isUsable ? eye : undefined;
  }

  /**
   * @param {Camera} camera
   * @returns {Set<Mesh>}
   */
  #unseenBy(camera) {
    const eye = this.#eyeOf(camera);
    if (!eye) return new Set();
    // A search holds for the whole section, but from inside a solid block nothing is hidden.
    const place = `${keyOf(sectionAt(eye))} ${this.#world.getBlock(cellAt(eye))}`;
    const unseen = this.#searches.get(place) ?? this.#search(eye);
    this.#searches.delete(place);
    this.#searches.set(place, unseen);
    const [oldest] = this.#searches.keys();
    if (this.#searches.size > MAX_SEARCHES) this.#searches.delete(oldest);
    return unseen;
  }

  /** @param {Vec3} eye */
  #search(eye) {
    const seen = new Set(this.#world.visibleSections({ position: eye, radius: RADIUS }).map(keyOf));
    const own = sectionAt(eye);
    /** @type {Set<Mesh>} */
    const unseen = new Set();
    for (const [key, { section, meshes }] of this.#sections) {
      const [x, y, z] = [section.x - own.x, section.y - own.y, section.z - own.z].map(Math.abs);
      if (seen.has(key) || Math.max(x, y, z) > RADIUS - MAX_BATCH) continue;
      for (const mesh of meshes) unseen.add(mesh);
    }
    return unseen;
  }

  /** Takes its two children out of the group. */
  dispose() {
    this.#group.remove(this.#first, this.#last);
    this.#searches.clear();
  }
}
