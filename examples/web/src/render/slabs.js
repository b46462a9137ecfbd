// Room on the GPU for packed quads. Meshes share a few large textures, so that a frame's draw calls
// need hardly any change of state between them.

import { createTexture, UNITS } from "./gl.js";

/** @import { GL } from "./gl.js" */

/** The quads in a row of a slab. One more texel ends the row, and holds their mesh's origin. */
export const ROW_QUADS = 64;
/** The bits that say, after the origin, which texels a row's quads have beyond their first. */
export const PARTS = { lightColours: 1, extras: 2 };
/** The greatest height that WebGL2 promises. */
const ROWS = 2048;
/** The most quads of a mesh that are drawn. A section of the built-in blocks has far fewer. */
export const SLAB_QUADS = ROWS * ROW_QUADS;

/** @typedef {{ slab: Slab, row: number, rows: number }} Room */

export class Slab {
  /** The unused runs of rows, in order and apart. */
  #gaps = [{ start: 0, end: ROWS }];
  longestGap = ROWS;

  /**
   * @param {GL} gl
   * @param {number} width In texels.
   */
  constructor(gl, width) {
    this.width = width;
    this.texture = createTexture(gl, UNITS.quads, { format: gl.RGBA32UI, width, height: ROWS });
  }

  /** @param {number} rows At most `longestGap`. */
  take(rows) {
    const at = this.#gaps.findIndex(({ start, end }) => end - start >= rows);
    const gap = this.#gaps[at];
    gap.start += rows;
    if (gap.start === gap.end) this.#gaps.splice(at, 1);
    this.longestGap = this.#gaps.reduce((most, { start, end }) => Math.max(most, end - start), 0);
    return gap.start - rows;
  }

  /** @param {Room} room */
  give({ row, rows }) {
    const [gaps, gap] = [this.#gaps, { start: row, end: row + rows }];
    let at = gaps.findLastIndex(({ start }) => start < row) + 1;
    if (gaps[at]?.start === gap.end) gap.end = gaps.splice(at, 1)[0].end;
    if (gaps[at - 1]?.end === gap.start) gap.start = gaps.splice(--at, 1)[0].start;
    gaps.splice(at, 0, gap);
    this.longestGap = Math.max(this.longestGap, gap.end - gap.start);
  }
}

export class Slabs {
  /** @type {Slab[]} */
  #all = [];
  #gl;

  /** @param {GL} gl */
  constructor(gl) {
    this.#gl = gl;
  }

  get bytes() {
    return this.#all.reduce((bytes, { width }) => bytes + width * ROWS * 16, 0);
  }

  /** @type {(width: number, rows: number) => Room} */
  take(width, rows) {
    let slab = this.#all.find((slab) => slab.width === width && slab.longestGap >= rows);
    if (!slab) {
      slab = new Slab(this.#gl, width);
      this.#all.push(slab);
    }
    return { slab, row: slab.take(rows), rows };
  }

  /** @param {Room} [room] */
  give(room) {
    if (!room) return;
    room.slab.give(room);
    if (room.slab.longestGap < ROWS) return;
    this.#gl.deleteTexture(room.slab.texture);
    this.#all.splice(this.#all.indexOf(room.slab), 1);
  }

  clear() {
    for (const { texture } of this.#all.splice(0)) this.#gl.deleteTexture(texture);
  }
}
