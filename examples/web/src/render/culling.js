// Which meshes are worth drawing. Caves are culled now and then, and the frustum in every frame.

import { sectionAt } from "voxrt";
import { keyOf } from "./meshes.js";

/** @import { Vec3, World } from "voxrt" */
/** @import { Mesh } from "./meshes.js" */

/** A mesh that arrives is drawn until the next look at the caves, at most this many ms later. */
const PATIENCE = 1000;

export class Culling {
  /**
   * What can be seen from the eye's section, whichever way one looks: about nearest first.
   * @type {Set<Mesh>}
   */
  #seen = new Set();
  /** Those that can cast a shadow near the eye. @type {Set<Mesh>} */
  casters = new Set();
  #from = "";
  #due = 0;

  /** @type {(mesh?: Mesh, old?: Mesh) => void} */
  replace(mesh, old) {
    if (old) for (const set of [this.#seen, this.casters]) set.delete(old);
    if (mesh) this.#seen.add(mesh);
    if (mesh?.seesSky) this.casters.add(mesh);
    this.#due = Math.min(this.#due, performance.now() + PATIENCE);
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
    if (from === this.#from && performance.now() < this.#due) return;
    [this.#from, this.#due] = [from, Infinity];
    this.#seen.clear();
    for (const section of world.visibleSections({
      position: eye,
      radius: Math.max(radius + 2, 32),
    })) {
      const mesh = meshes.get(keyOf(section));
      if (mesh) this.#seen.add(mesh);
    }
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
    for (const mesh of this.#seen) {
      const { x, y, z } = mesh.origin;
      let at = 0;
      while (at < 16 && sides[at] * x + sides[at + 1] * y + sides[at + 2] * z > sides[at + 3])
        at += 4;
      if (at === 16) meshes.push(mesh);
    }
    return meshes;
  }
}
