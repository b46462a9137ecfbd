// The meshes on the GPU. Each is some rows of packed quads in a slab, which the vertex shader reads.

import { translucentOrder } from "voxrt";
import { fringeColours } from "./fringes.js";
import { UNITS } from "./gl.js";
import { PARTS, ROW_QUADS, SLAB_QUADS, Slabs } from "./slabs.js";

/** @import { PackedMesh, Vec3, World } from "voxrt" */
/** @import { GL } from "./gl.js" */
/** @import { Room } from "./slabs.js" */
/** @import { Textures } from "./textures.js" */

/** The most that one call hands to the GPU. */
const STEP_BYTES = 64 << 10;
/** The meshes taken at once. The rest wait in the world, where a newer one replaces an older. */
const HANDFUL = 8;

/**
 * @typedef {object} Placed
 * @property {Vec3} origin
 * @property {number[]} starts In its slab: the first quad of each layer, and the end of the last.
 * @property {Textures} textures Those of the table that it was made with.
 * @property {boolean} seesSky If not, the sun cannot reach it, and it casts no shadow.
 * @property {number} listed Its place in the list of what is seen, if it is there.
 * @typedef {Placed & Room} Mesh
 * @typedef {{ mesh: Mesh, section: Vec3, words: Uint32Array, sent: number }} Upload
 */

/** @param {Vec3} section */
export const keyOf = ({ x, y, z }) => `${x},${y},${z}`;

/** @type {(mesh: { origin: Vec3 }, eye: Vec3) => number} */
export const distanceTo = ({ origin }, eye) =>
  Math.sqrt(
    (origin.x + 8 - eye.x) ** 2 + (origin.y + 8 - eye.y) ** 2 + (origin.z + 8 - eye.z) ** 2,
  );

/**
 * Lays quads out as rows of a slab, with the translucent ones farthest first. A quad is one texel,
 * then one for the colours of its light and one for its extras, if the mesh has those.
 * @type {(packed: PackedMesh, world: World, textures: Textures, eye: Vec3, slabs: Slabs) => Upload}
 */
function prepare(packed, world, textures, eye, slabs) {
  const { origin, section, ends, extras, words: given } = packed;
  let [sky, lamps] = [0, 0];
  for (let at = 0; at < given.length; at += 8) {
    sky |= (given[at + 2] | given[at + 3]) & 0x0fc00fc0;
    lamps |= given[at + 4] | given[at + 5] | given[at + 6] | given[at + 7];
  }
  const parts = (lamps ? PARTS.lightColours : 0) | (extras.length ? PARTS.extras : 0);
  const quads = Math.min(ends[20], SLAB_QUADS);
  const texels = 1 + (lamps ? 1 : 0) + (extras.length ? 1 : 0);
  const { slab, row, rows } = slabs.take(ROW_QUADS * texels + 1, Math.ceil(quads / ROW_QUADS));
  const words = new Uint32Array(rows * slab.width * 4);
  const from = { x: eye.x - origin.x, y: eye.y - origin.y, z: eye.z - origin.z };
  const [blended, place] = [ends[13], [origin.x, origin.y, origin.z, parts]];
  const order = quads > blended + 1 ? translucentOrder(packed, world.blocks, from) : undefined;
  const fringeOf = extras.length && textures.hasFringes ? fringeColours(world) : undefined;
  for (let quad = 0, to = 0; quad < quads; quad++) {
    if (quad % ROW_QUADS === 0) {
      to = (quad / ROW_QUADS) * slab.width * 4;
      words.set(place, to + (slab.width - 1) * 4);
    }
    const source = order && quad >= blended ? order[quad - blended] : quad;
    for (let word = 0; word < (lamps ? 8 : 4); word++) words[to++] = given[8 * source + word];
    if (!extras.length) continue;
    words[to] = extras[2 * source];
    words[to + 1] = extras[2 * source + 1];
    const fringe = fringeOf?.(packed, source);
    if (fringe) words.set(fringe, to + 2);
    to += 4;
  }
  const starts = [0, ends[6], blended, quads].map((at) => row * ROW_QUADS + Math.min(at, quads));
  const mesh = { origin, starts, textures, seesSky: sky !== 0, listed: -1, slab, row, rows };
  textures.users++;
  return { mesh, section, words, sent: 0 };
}

export class Meshes {
  /** @type {Map<string, Mesh>} */
  published = new Map();
  /** The nearest is last. @type {Upload[]} */
  waiting = [];
  #slabs;
  #gl;

  /**
   * @param {GL} gl
   * @param {(section: Vec3, mesh?: Mesh, old?: Mesh) => void} onChange
   */
  constructor(gl, onChange) {
    this.#gl = gl;
    this.#slabs = new Slabs(gl);
    this.onChange = onChange;
  }

  get bytes() {
    return this.#slabs.bytes;
  }

  /**
   * Uploads what has changed until a deadline: in the order in which the world meshed it, which is
   * edits and then the nearest. An old mesh is drawn until its successor is whole.
   * @param {World} world
   * @param {Textures} textures Those of its table as it is now.
   * @param {Vec3} eye
   * @param {number} deadline As `performance.now()` counts. It always does something.
   * @returns {boolean} Whether nothing is left.
   */
  update(world, textures, eye, deadline) {
    const { waiting } = this;
    this.#gl.activeTexture(this.#gl.TEXTURE0 + UNITS.quads);
    for (let steps = 0; ; steps++) {
      if (!waiting.length && !this.#take(world, textures, eye)) return true;
      const next = waiting.at(-1);
      // The sections of a near edit go whatever the time, so that they show together.
      if (next && this.#step(next)) {
        waiting.pop();
        this.#publish(next.section, next.mesh);
      }
      const atLeast = next && distanceTo(next.mesh, eye) < 32 ? 12 : 1;
      if (steps >= atLeast && performance.now() > deadline) return false;
    }
  }

  /** @type {(world: World, textures: Textures, eye: Vec3) => boolean} */
  #take(world, textures, eye) {
    const taken = world.takeMeshes({ packed: "coloured", limit: HANDFUL });
    for (const packed of taken) {
      if (packed.words.length)
        this.waiting.push(prepare(packed, world, textures, eye, this.#slabs));
      else this.#publish(packed.section);
    }
    this.waiting.sort((a, b) => distanceTo(b.mesh, eye) - distanceTo(a.mesh, eye));
    return taken.length > 0;
  }

  /**
   * Uploads a mesh that is no section's, unless it is empty. Give it to `release` afterwards.
   * @type {(packed: PackedMesh, world: World, textures: Textures) => Mesh | undefined}
   */
  addLoose(packed, world, textures) {
    if (!packed.words.length) return;
    const upload = prepare(packed, world, textures, packed.origin, this.#slabs);
    this.#gl.activeTexture(this.#gl.TEXTURE0 + UNITS.quads);
    while (!this.#step(upload));
    return upload.mesh;
  }

  /** @param {Mesh} [mesh] */
  release(mesh) {
    if (mesh) mesh.textures.users--;
    this.#slabs.give(mesh);
  }

  /**
   * Sends the next rows, and says whether they were the last.
   * @param {Upload} upload
   */
  #step(upload) {
    const [gl, { mesh, words, sent }] = [this.#gl, upload];
    const { width, texture } = mesh.slab;
    upload.sent = Math.min(mesh.rows, sent + Math.floor(STEP_BYTES / 16 / width));
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      0,
      mesh.row + sent,
      width,
      upload.sent - sent,
      gl.RGBA_INTEGER,
      gl.UNSIGNED_INT,
      words,
      sent * width * 4,
    );
    return upload.sent === mesh.rows;
  }

  /** @type {(section: Vec3, mesh?: Mesh) => void} */
  #publish(section, mesh) {
    const key = keyOf(section);
    const old = this.published.get(key);
    this.release(old);
    if (mesh) this.published.set(key, mesh);
    else this.published.delete(key);
    this.onChange(section, mesh, old);
  }

  clear() {
    this.#slabs.clear();
    this.published.clear();
    this.waiting.length = 0;
  }
}
