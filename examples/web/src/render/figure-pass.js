// Draws the library's triangles for all that is not terrain: players, creatures, colliders and cracks.

import { createTexture, UNITS } from "./gl.js";
import { LIGHTING } from "./shaders.js";

/** @import { FigureBatch, FigureMesh } from "voxrt" */
/** @import { GL } from "./gl.js" */

/** @typedef {(sheet: number) => Uint8Array} SheetSource Gives the pixels of a sheet. */

const SHEET_SIDE = 64;
/** A sheet's texture is deleted once so many frames have not needed it. */
const IDLE_FRAMES = 600;
/** The arrays of a mesh, in the order of the shader's locations, each with its numbers to a vertex. */
const ATTRIBUTES = /** @type {const} */ ([
  ["positions", 3],
  ["normals", 3],
  ["uvs", 2],
  ["colours", 3],
  ["levels", 4],
]);

/** @param {string} way */
const varyings = (way) => /* glsl */ `
  ${way} vec3 position;
  centroid ${way} vec2 uv;
  flat ${way} vec3 normal;
  flat ${way} vec3 colour;
  flat ${way} vec4 levels;
`;

/** @type {[string, string]} */
export const FIGURE_PASS = [
  /* glsl */ `${varyings("out")}
  uniform mat4 matrix;
  layout(location = 0) in vec3 givenPosition;
  layout(location = 1) in vec3 givenNormal;
  layout(location = 2) in vec2 givenUv;
  layout(location = 3) in vec3 givenColour;
  layout(location = 4) in vec4 givenLevels;
  void main() {
    position = givenPosition;
    normal = givenNormal;
    uv = givenUv;
    colour = givenColour;
    levels = givenLevels;
    gl_Position = matrix * vec4(position, 1.0);
  }`,
  /* glsl */ `${LIGHTING} ${varyings("in")}
  uniform sampler2D sheet;
  out vec4 result;
  void main() {
    vec4 texel = texture(sheet, uv);
    if (texel.a < 0.5) discard;
  #ifdef DEPTH
    result = vec4(0.0);
  #else
    vec3 light = lit(position, normal, levels, 1.0);
    result = vec4(display(fogged(texel.rgb * colour * light, position, levels.a)), 1.0);
  #endif
  }`,
];

/** A frame's figures on the GPU, and a texture for each sheet that they have lately worn. */
export class FigureBuffers {
  /** @type {Map<number, { texture: WebGLTexture, lastFrame: number }>} */
  #sheets = new Map();
  /** @type {FigureBatch[]} */
  #batches = [];
  #frame = 0;
  #vertexArray;
  #buffers;
  #gl;

  /** @param {GL} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.#vertexArray);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    this.#buffers = ATTRIBUTES.map(([name, size], location) => {
      const buffer = gl.createBuffer();
      const isBytes = name === "levels";
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, isBytes ? gl.UNSIGNED_BYTE : gl.FLOAT, isBytes, 0, 0);
      return buffer;
    });
    gl.bindVertexArray(null);
  }

  /** @type {(mesh: FigureMesh, pixelsOf: SheetSource) => void} */
  upload(mesh, pixelsOf) {
    const gl = this.#gl;
    this.#frame++;
    this.#batches = mesh.batches;
    gl.bindVertexArray(this.#vertexArray);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, mesh.indices, gl.STREAM_DRAW);
    for (const [location, [name]] of ATTRIBUTES.entries()) {
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffers[location]);
      gl.bufferData(gl.ARRAY_BUFFER, mesh[name], gl.STREAM_DRAW);
    }
    gl.bindVertexArray(null);
    for (const { sheet } of mesh.batches) {
      const texture = this.#sheets.get(sheet)?.texture ?? this.#textureOf(pixelsOf(sheet));
      this.#sheets.set(sheet, { texture, lastFrame: this.#frame });
    }
    this.#deleteIdleSheets();
  }

  /**
   * Draws with the program that is in use.
   * @param {{ isShadow: boolean }} pass
   */
  draw({ isShadow }) {
    const gl = this.#gl;
    gl.bindVertexArray(this.#vertexArray);
    gl.activeTexture(gl.TEXTURE0 + UNITS.sheet);
    for (const { sheet, first, count, castsShadow } of this.#batches) {
      if (isShadow && !castsShadow) continue;
      gl.bindTexture(gl.TEXTURE_2D, this.#sheets.get(sheet)?.texture ?? null);
      gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, first * Uint32Array.BYTES_PER_ELEMENT);
    }
    gl.bindVertexArray(null);
  }

  /** @param {Uint8Array} pixels */
  #textureOf(pixels) {
    const gl = this.#gl;
    const side = SHEET_SIDE;
    const shape = { format: gl.SRGB8_ALPHA8, width: side, height: side };
    const texture = createTexture(gl, UNITS.sheet, shape);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, side, side, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return texture;
  }

  #deleteIdleSheets() {
    for (const [sheet, { texture, lastFrame }] of this.#sheets) {
      if (this.#frame - lastFrame < IDLE_FRAMES) continue;
      this.#gl.deleteTexture(texture);
      this.#sheets.delete(sheet);
    }
  }
}

/**
 * Where some of what casts a shadow is, measured from the camera. The nearest of each sheet is enough.
 * @param {FigureMesh} mesh
 */
export function shadowCasters({ batches, blocks, indices, positions }) {
  const cornerOf = (/** @type {FigureBatch} */ { first }) =>
    Array.from(positions.subarray(3 * indices[first], 3 * indices[first] + 3));
  return [
    ...batches.filter(({ castsShadow }) => castsShadow).map(cornerOf),
    ...blocks
      .filter(({ castsShadow }) => castsShadow)
      .map(({ matrix }) => [...matrix.slice(12, 15)]),
  ];
}
