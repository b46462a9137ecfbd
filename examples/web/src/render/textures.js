// What the world's shader reads of one block table and its resources, on the GPU.

import { createTexture, UNITS } from "./gl.js";
import { ATLAS_COLUMNS, TILE } from "./shaders.js";

/** @import { Blocks, Resources, TextureImage } from "voxrt" */
/** @import { Atlas } from "./atlas.js" */
/** @import { GL } from "./gl.js" */

const TICK_MS = 50;
/** A shader needs an array to be bound, even where it reads none. @type {TextureImage} */
const NO_IMAGE = { width: 1, height: 1, layers: 1, levels: [new Uint8Array(4)] };

/**
 * Other resources give quads other numbers. So each load has textures of its own, which stay until
 * the last mesh that was made for them has been replaced.
 */
export class Textures {
  /** How many meshes need them. */
  users = 0;
  /** The `revision` of the block table that they were made from. */
  revision = -1;
  /** Whether the side of a grass block is the painted one. */
  hasFringes = false;
  /** @type {Map<number, WebGLTexture>} */
  #tablesByUnit = new Map();
  #array;
  #shownTick = 0;
  #gl;

  /**
   * @param {GL} gl
   * @param {Resources | null} resources
   */
  constructor(gl, resources) {
    this.#gl = gl;
    this.resources = resources;
    const { width, height, layers, levels } = resources?.image("array") ?? NO_IMAGE;
    /** Those of the texture array. */
    this.bytes = levels.reduce((sum, { length }) => sum + length, 0);
    this.#array = gl.createTexture();
    this.#bindArray();
    const target = gl.TEXTURE_2D_ARRAY;
    gl.texStorage3D(target, levels.length, gl.SRGB8_ALPHA8, width, height, layers);
    gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST_MIPMAP_LINEAR);
    for (const [level, pixels] of levels.entries()) {
      this.#writeArray({ level, layer: 0, x: 0, y: 0, side: width >> level, pixels }, layers);
    }
  }

  #bindArray() {
    this.#gl.activeTexture(this.#gl.TEXTURE0 + UNITS.resources);
    this.#gl.bindTexture(this.#gl.TEXTURE_2D_ARRAY, this.#array);
  }

  /** @param {import("voxrt").TextureRegion} region */
  #writeArray({ level, layer, x, y, side, pixels }, layers = 1) {
    const gl = this.#gl;
    const [target, format, type] = [gl.TEXTURE_2D_ARRAY, gl.RGBA, gl.UNSIGNED_BYTE];
    gl.texSubImage3D(target, level, x, y, layer, side, side, layers, format, type, pixels);
  }

  /**
   * Makes the shader table, the painted tiles and the styles.
   * @param {Blocks} blocks
   * @param {Atlas} atlas
   */
  loadTables(blocks, atlas) {
    const gl = this.#gl;
    const { rows, pixels, styles, hasFringes } = atlas.layOut();
    this.hasFringes = hasFringes;
    this.#deleteTables();
    /** @type {(unit: number, width: number, words: Uint32Array) => void} */
    const loadWords = (unit, width, words) => {
      const height = words.length / 4 / width;
      this.#tablesByUnit.set(unit, createTexture(gl, unit, { format: gl.RGBA32UI, width, height }));
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        0,
        0,
        width,
        height,
        gl.RGBA_INTEGER,
        gl.UNSIGNED_INT,
        words,
      );
    };
    loadWords(UNITS.vxr_table, 1024, blocks.shaderTable());
    loadWords(UNITS.styles, ATLAS_COLUMNS, styles);

    const [width, height] = [ATLAS_COLUMNS * TILE, rows * TILE];
    const shape = { format: gl.SRGB8_ALPHA8, width, height, levels: 5 };
    this.#tablesByUnit.set(UNITS.atlas, createTexture(gl, UNITS.atlas, shape));
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.generateMipmap(gl.TEXTURE_2D);
    this.revision = blocks.revision;
  }

  /**
   * Shows the animated textures as they are at a time. Their world must still have the resources.
   * @param {number} ms
   */
  animate(ms) {
    const tick = Math.floor(ms / TICK_MS);
    if (!this.resources || tick === this.#shownTick) return;
    this.#bindArray();
    for (const region of this.resources.animate("array", this.#shownTick, tick)) {
      this.#writeArray(region);
    }
    this.#shownTick = tick;
  }

  /** Binds them all, and leaves the unit of the quads active. */
  bind() {
    const gl = this.#gl;
    this.#bindArray();
    for (const [unit, texture] of this.#tablesByUnit) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
    }
    gl.activeTexture(gl.TEXTURE0 + UNITS.quads);
  }

  #deleteTables() {
    for (const texture of this.#tablesByUnit.values()) this.#gl.deleteTexture(texture);
  }

  delete() {
    this.#deleteTables();
    this.#gl.deleteTexture(this.#array);
  }
}
