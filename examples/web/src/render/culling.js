// Which meshes are worth drawing. Caves are culled now and then, and the frustum in every frame.

import { sectionAt } from "voxrt";
import { keyOf } from "./meshes.js";

/** @import { Vec3, World } from "voxrt" */
/** @import { Mesh } from "./meshes.js" */
/** @import { Slab } from "./slabs.js" */

/** A mesh that arrives is drawn until the next look at the caves, at most this many ms later. */
const PATIENCE = 1000;

/** @typedef {{ sections: Vec3[], listed: number }} Found What is seen, and how long the list was then. */

export class Culling {
  /**
   * What can be seen from the eye's section, whichever way one looks: by slab, and about nearest first.
   * @type {(Mesh | undefined)[]}
   */
  #seen = [];
  /** Their origins, three numbers each, which are quicker to go through. @type {number[]} */
  #origins = [];
  /** Those that can cast a shadow near the eye. @type {Set<Mesh>} */
  casters = new Set();
  /** @type {Found | undefined} */
  #found;
  #from = "";
  #due = 0;

  /** @type {(mesh?: Mesh, old?: Mesh) => void} */
  replace(mesh, old) {
    if (old && this.#seen[old.listed] === old) this.#seen[old.listed] = undefined;
    if (old) this.casters.delete(old);
    if (mesh) this.#list(mesh);
    if (mesh?.seesSky) this.casters.add(mesh);
    this.#due = Math.min(this.#due, performance.now() + PATIENCE);
  }

  /** @param {Mesh} mesh */
  #list(mesh) {
    mesh.listed = this.#seen.push(mesh) - 1;
    this.#origins.push(mesh.origin.x, mesh.origin.y, mesh.origin.z);
  }

  /** An edit may have opened a cave. */
  hurry() {
    this.#due = 0;
  }

  /**
   * @param {World} world
   * @param {Map<string, Mesh>} meshes
   * @param {{ eye: Vec3, radius: number }} view
   */
  update(world, meshes, { eye, radius }) {
    // From inside a block nothing is hidden, so going into one counts as a move.
    const isBuried = !world.isFree(eye, { x: eye.x + 1e-3, y: eye.y + 1e-3, z: eye.z + 1e-3 });
    const from = `${keyOf(sectionAt(eye))} ${radius} ${isBuried}`;
    if (this.#found) this.#relist(this.#found, meshes);
    if (from === this.#from && performance.now() < this.#due) return;
    const sections = world.visibleSections({ position: eye, radius: Math.max(radius + 2, 32) });
    this.#found = { sections, listed: this.#seen.length };
    // Each half of the work takes a good part of a frame, so the second waits unless an edit asked.
    if (this.#due === 0) this.#relist(this.#found, meshes);
    [this.#from, this.#due] = [from, Infinity];
  }

  /** @type {(found: Found, meshes: Map<string, Mesh>) => void} */
  #relist({ sections, listed }, meshes) {
    const newer = new Set(this.#seen.slice(listed));
    [this.#seen, this.#origins, this.#found] = [[], [], undefined];
    for (const mesh of newer) if (mesh) this.#list(mesh);
    /** @type {Map<Slab, Mesh[]>} */
    const bySlab = new Map();
    for (const section of sections) {
      const mesh = meshes.get(keyOf(section));
      if (!mesh || newer.has(mesh)) continue;
      if (!bySlab.get(mesh.slab)?.push(mesh)) bySlab.set(mesh.slab, [mesh]);
    }
    for (const group of bySlab.values()) for (const mesh of group) this.#list(mesh);
  }

  /**
   * @param {Vec3} eye
   * @param {number[][]} planes Through the eye, by their inward normals.
   */
  inFrustum(eye, planes) {
    // Each normal, and the least product with it that the origin of a mesh in view can have.
    const sides = new Float64Array(
      planes.flatMap(([a, b, c]) => {
        const margin = 9 * (Math.abs(a) + Math.abs(b) + Math.abs(c));
        return [a, b, c, a * (eye.x - 8) + b * (eye.y - 8) + c * (eye.z - 8) - margin];
      }),
    );
    const meshes = [];
    const origins = this.#origins;
    for (let index = 0; index < this.#seen.length; index++) {
      const mesh = this.#seen[index];
      const x = origins[3 * index];
      const y = origins[3 * index + 1];
      const z = origins[3 * index + 2];
      let at = 0;
      while (at < 16 && sides[at] * x + sides[at + 1] * y + sides[at + 2] * z > sides[at + 3])
        at += 4;
      if (at === 16 && mesh) meshes.push(mesh);
    }
    return meshes;
  }
}
