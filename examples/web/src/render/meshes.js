// The meshes on the GPU. Each is a small texture of packed quads, which the vertex shader reads.

import { translucentOrder } from "voxrt";
import { createTexture, UNITS } from "./gl.js";

/** @import { Blocks, PackedMesh, Vec3, World } from "voxrt" */
/** @import { GL } from "./gl.js" */

/** The most that one call hands to the GPU, in words. */
const STEP_WORDS = (64 << 10) / 4;
/** The rest wait in the world, where a newer mesh replaces an older one for free. */
const MOST_WAITING = 96;

/**
 * @typedef {object} Mesh
 * @property {Vec3} origin
 * @property {number[]} starts The first quad of each layer, and the end of the last.
 * @property {boolean} seesSky If not, the sun cannot reach it, and it casts no shadow.
 * @property {number} bytes
 * @property {WebGLTexture} [texture]
 * @typedef {{ mesh: Mesh, section: Vec3, words: Uint32Array, width: number, sent: number }} Upload
 */

/** @param {Vec3} section */
export const keyOf = ({ x, y, z }) => `${x},${y},${z}`;

/** @type {(mesh: { origin: Vec3 }, eye: Vec3) => number} */
export const distanceTo = ({ origin }, eye) =>
  Math.sqrt(
    (origin.x + 8 - eye.x) ** 2 + (origin.y + 8 - eye.y) ** 2 + (origin.z + 8 - eye.z) ** 2,
  );

/**
 * Lays quads out in whole rows of texels, with the translucent ones farthest first. The last texel
 * holds the origin and the texels of a quad, so that a draw needs no uniform.
 * @type {(packed: PackedMesh, blocks: Blocks, eye: Vec3) => Upload}
 */
function prepare(packed, blocks, eye) {
  const { origin, section, ends, words: given } = packed;
  let [sky, lamps] = [0, 0];
  for (let at = 0; at < given.length; at += 8) {
    sky |= (given[at + 2] | given[at + 3]) & 0x0fc00fc0;
    lamps |= given[at + 4] | given[at + 5] | given[at + 6] | given[at + 7];
  }
  // With no block light, the half of each quad that holds its colour can go.
  const [quads, texels] = [ends[20], lamps ? 2 : 1];
  const width = quads > 16384 ? 1024 : 64;
  const words = new Uint32Array(Math.ceil((quads * texels + 1) / width) * width * 4);
  words.set([origin.x, origin.y, origin.z, texels], words.length - 4);
  const from = { x: eye.x - origin.x, y: eye.y - origin.y, z: eye.z - origin.z };
  const order = quads > ends[13] + 1 ? translucentOrder(packed, blocks, from) : undefined;
  for (let quad = 0, to = 0; quad < quads; quad++) {
    const start = 8 * (order && quad >= ends[13] ? order[quad - ends[13]] : quad);
    for (let word = 0; word < texels * 4; word++) words[to++] = given[start + word];
  }
  const starts = [0, ends[6], ends[13], quads];
  const mesh = { origin, starts, seesSky: sky !== 0, bytes: words.byteLength };
  return { mesh, section, words, width, sent: 0 };
}

export class Meshes {
  /** @type {Map<string, Mesh>} */
  published = new Map();
  /** @type {Map<string, Upload>} */
  waiting = new Map();
  bytes = 0;
  #gl;

  /**
   * @param {GL} gl
   * @param {(section: Vec3, mesh?: Mesh, old?: Mesh) => void} onChange
   */
  constructor(gl, onChange) {
    this.#gl = gl;
    this.onChange = onChange;
  }

  /**
   * Uploads what has changed, nearest first, until a deadline. An old mesh is drawn until its
   * successor is whole.
   * @param {World} world
   * @param {Vec3} eye
   * @param {number} deadline As `performance.now()` counts.
   * @returns {boolean} Whether nothing is left.
   */
  update(world, eye, deadline) {
    let taken;
    do {
      taken = world.takeMeshes({ packed: "coloured", limit: 8 });
      for (const packed of taken) {
        const key = keyOf(packed.section);
        this.#gl.deleteTexture(this.waiting.get(key)?.mesh.texture ?? null);
        this.waiting.delete(key);
        if (packed.words.length) this.waiting.set(key, prepare(packed, world.blocks, eye));
        else this.#publish(packed.section);
      }
    } while (
      taken.length === 8 &&
      this.waiting.size < MOST_WAITING &&
      performance.now() < deadline - 0.5
    );

    const queue = [...this.waiting.values()].sort(
      (a, b) => distanceTo(b.mesh, eye) - distanceTo(a.mesh, eye),
    );
    for (let steps = 0; queue.length; steps++) {
      const next = queue[queue.length - 1];
      // The sections of a near edit go whatever the time, so that they show together.
      // So does a surplus: each call takes some in, and sorting a long queue would eat the budget.
      const isPressing = distanceTo(next.mesh, eye) < 32 || queue.length > MOST_WAITING;
      const atLeast = isPressing ? 12 : 2;
      if (steps >= atLeast && performance.now() > deadline) break;
      if (this.#step(next)) queue.pop();
    }
    return taken.length < 8 && queue.length === 0;
  }

  /** @param {Upload} upload */
  #step(upload) {
    const [gl, { mesh, words, width, sent }] = [this.#gl, upload];
    const row = width * 4;
    mesh.texture ??= createTexture(gl, UNITS.quads, {
      format: gl.RGBA32UI,
      width,
      height: words.length / row,
    });
    gl.activeTexture(gl.TEXTURE0 + UNITS.quads);
    gl.bindTexture(gl.TEXTURE_2D, mesh.texture);
    upload.sent = Math.min(words.length, sent + STEP_WORDS);
    const rows = (upload.sent - sent) / row;
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      0,
      sent / row,
      width,
      rows,
      gl.RGBA_INTEGER,
      gl.UNSIGNED_INT,
      words,
      sent,
    );
    if (upload.sent < words.length) return false;
    this.waiting.delete(keyOf(upload.section));
    this.#publish(upload.section, mesh);
    return true;
  }

  /** @type {(section: Vec3, mesh?: Mesh) => void} */
  #publish(section, mesh) {
    const key = keyOf(section);
    const old = this.published.get(key);
    this.#gl.deleteTexture(old?.texture ?? null);
    this.bytes += (mesh?.bytes ?? 0) - (old?.bytes ?? 0);
    if (mesh) this.published.set(key, mesh);
    else this.published.delete(key);
    this.onChange(section, mesh, old);
  }

  clear() {
    const all = [...this.published.values(), ...[...this.waiting.values()].map(({ mesh }) => mesh)];
    for (const { texture } of all) this.#gl.deleteTexture(texture ?? null);
    this.published.clear();
    this.waiting.clear();
    this.bytes = 0;
  }
}
