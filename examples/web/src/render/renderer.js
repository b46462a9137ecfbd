// Draws a frame: the sun's shadow map, the solid world, players, the sky, and then what is blended.

import { cellAt } from "voxrt";
import { axesOf, offset, perspective, placed, scaled } from "./camera.js";
import { Culling } from "./culling.js";
import { compile, createTexture, UNITS, use } from "./gl.js";
import { distanceTo, Meshes } from "./meshes.js";
import { ATLAS_COLUMNS, BOX_PASS, SKY_PASS, TILE, worldPass } from "./shaders.js";
import { Shadows, SUNLIGHT } from "./shadows.js";
import { SLAB_QUADS } from "./slabs.js";

/** @import { Blocks, Bounds, Look, Vec3, World } from "voxrt" */
/** @import { Atlas } from "./atlas.js" */
/** @import { Box } from "./figures.js" */
/** @import { GL, Program } from "./gl.js" */
/** @import { Mesh } from "./meshes.js" */

const SEA_LEVEL = 62;
/** The colour and the density of each fluid, seen from inside. */
const MURK = { water: [0.02, 0.12, 0.26, 0.06], lava: [1.2, 0.25, 0.02, 0.9], none: [0, 0, 0, 0] };

/**
 * @typedef {object} Frame
 * @property {Vec3} eye
 * @property {Look} look
 * @property {number} fov
 * @property {number} radius In sections.
 * @property {number} day From 0, night, to 1.
 * @property {number} eyeSky The sky light at the eye, from 0 to 1.
 * @property {keyof typeof MURK} fluid What the eye is in.
 * @property {boolean} shadows
 * @property {Box[]} figures
 * @property {Bounds[]} outline
 */

/** All that lives in one WebGL context. When that is lost, a new renderer takes its place. */
export class Renderer {
  culling = new Culling();
  /** What the last frame drew. */
  drawn = { triangles: 0, sections: 0 };
  /** @type {WebGLTexture[]} */
  #tables = [];
  #tablesFor = -1;
  #shadows;
  #gl;
  #atlas;
  #programs;

  /**
   * @param {GL} gl
   * @param {Atlas} atlas
   * @param {{ warn: (words: string) => void, onMesh: (section: Vec3, isEmpty: boolean) => void }} listeners
   */
  constructor(gl, atlas, { warn, onMesh }) {
    this.#gl = gl;
    this.#atlas = atlas;
    this.#shadows = new Shadows(gl, warn);
    this.meshes = new Meshes(gl, (section, mesh, old) => {
      this.culling.replace(mesh, old);
      this.#shadows.notice(mesh ?? old);
      onMesh(section, !mesh);
    });
    try {
      this.#programs = compileAll(gl, atlas.snippets);
    } catch (error) {
      this.#programs = compileAll(gl, []);
      warn(`A package's shader does not compile, and is left out: ${error}`);
    }
    // Four vertices for each quad, which the shader tells apart by their numbers alone.
    const indices = new Uint32Array(SLAB_QUADS * 6);
    for (let at = 0; at < indices.length; at++)
      indices[at] = 4 * Math.floor(at / 6) + ((0xe24 >> (2 * (at % 6))) & 3);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
  }

  /** The bytes of its buffers and textures, not counting the canvas. */
  get bytes() {
    return this.meshes.bytes + SLAB_QUADS * 24 + this.#shadows.bytes;
  }

  /** Drops every mesh, as when the player enters another world. */
  clear() {
    this.meshes.clear();
    this.culling = new Culling();
    this.#tablesFor = -1;
  }

  /** @param {Blocks} blocks */
  #loadTables(blocks) {
    const gl = this.#gl;
    const [table, { rows, pixels, styles }] = [blocks.shaderTable(), this.#atlas.layOut(blocks)];
    /** @type {(unit: number, shape: Parameters<typeof createTexture>[2], format: number, data: Uint8Array | Uint32Array) => WebGLTexture} */
    const load = (unit, shape, format, data) => {
      const texture = createTexture(gl, unit, shape);
      const type = data instanceof Uint8Array ? gl.UNSIGNED_BYTE : gl.UNSIGNED_INT;
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, shape.width, shape.height, format, type, data);
      return texture;
    };
    for (const texture of this.#tables) gl.deleteTexture(texture);
    const picture = {
      format: gl.SRGB8_ALPHA8,
      width: ATLAS_COLUMNS * TILE,
      height: rows * TILE,
      levels: 5,
    };
    this.#tables = [
      load(
        UNITS.vxr_table,
        { format: gl.RGBA32UI, width: 1024, height: table.length / 4096 },
        gl.RGBA_INTEGER,
        table,
      ),
      load(
        UNITS.styles,
        { format: gl.RG8UI, width: ATLAS_COLUMNS, height: rows },
        gl.RG_INTEGER,
        styles,
      ),
      load(UNITS.atlas, picture, gl.RGBA, pixels),
    ];
    gl.generateMipmap(gl.TEXTURE_2D);
    this.#tablesFor = blocks.revision;
  }

  /**
   * Makes the textures for a block table, unless it is the one that they were made for.
   * @param {Blocks} blocks
   */
  prepare(blocks) {
    if (blocks.revision !== this.#tablesFor) this.#loadTables(blocks);
  }

  /**
   * @param {World} world
   * @param {Frame} frame
   * @returns {number[]} The camera's matrix.
   */
  draw(world, frame) {
    const [gl, programs, { eye, radius, day, eyeSky }] = [this.#gl, this.#programs, frame];
    this.prepare(world.blocks);
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const camera = perspective(frame.look, {
      fov: frame.fov,
      aspect: width / height,
      far: radius * 16 + 1024,
    });
    const hasShadows = frame.shadows && world.dimension.sky && this.#shadows.areAvailable();
    gl.activeTexture(gl.TEXTURE0 + UNITS.quads);
    if (hasShadows) this.#drawShadows(frame);

    const glow = frame.fluid === "water" ? 0.03 + (0.1 + 0.9 * day) * Math.sqrt(eyeSky) : 1;
    const values = {
      ...camera.rays,
      matrix: camera.matrix,
      sunMatrix: this.#shadows.matrixFrom(eye),
      day,
      sun: scaled(axesOf(SUNLIGHT).forward, -1),
      eyeCell: Object.values(eye).map((at) => at - 4096 * Math.round(at / 4096)),
      eyeSky: world.dimension.sky && frame.fluid === "none" ? Math.min(1, eyeSky * 4) : 1,
      seconds: (performance.now() / 1000) % 5120,
      openSky: +world.dimension.sky,
      hasShadows: +hasShadows,
      horizon: Math.max(0.05, (SEA_LEVEL - eye.y) / (radius * 16)),
      viewDistance: radius * 16,
      murk: MURK[frame.fluid].map((part, index) => (index < 3 ? part * glow : part)),
    };
    this.culling.update(world, this.meshes.published, frame);
    const meshes = this.culling.inFrustum(eye, camera.planes);
    this.drawn = {
      sections: meshes.length,
      triangles: meshes.reduce((sum, { starts }) => sum + 2 * (starts[3] - starts[0]), 0),
    };

    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, width, height);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.CULL_FACE);
    this.#drawLayer(programs.opaque, values, meshes, 0, eye);
    this.#drawLayer(programs.cutout, values, meshes, 1, eye);
    this.#drawBoxes(programs.box, values, frame.figures);
    use(gl, programs.sky, values);
    gl.drawArrays(gl.TRIANGLES, 0, 3);

    gl.enable(gl.BLEND);
    gl.depthMask(false);
    gl.disable(gl.CULL_FACE);
    for (const { min, max } of frame.outline) {
      const model = placed(
        offset(min, eye).map((at) => at - 0.004),
        offset(max, min).map((side) => side + 0.008),
      );
      use(gl, programs.lines, { matrix: camera.matrix, model });
      gl.drawArrays(gl.LINES, 0, 24);
    }
    const blended = meshes
      .filter(({ starts }) => starts[3] > starts[2])
      .map((mesh) => ({ mesh, range: distanceTo(mesh, eye) }));
    this.#drawLayer(
      programs.blended,
      values,
      blended.sort((a, b) => b.range - a.range).map(({ mesh }) => mesh),
      2,
      eye,
    );
    gl.depthMask(true);
    gl.disable(gl.BLEND);
    return camera.matrix;
  }

  /** @param {Frame} frame */
  #drawShadows({ eye, figures }) {
    const [programs, shadows] = [this.#programs, this.#shadows];
    const casters = shadows.begin(eye, this.culling.casters, figures);
    if (!casters) return;
    const values = { matrix: shadows.matrixFrom(eye) };
    this.#drawLayer(programs.opaqueDepth, values, casters, 0, eye);
    this.#drawLayer(programs.cutoutDepth, values, casters, 1, eye);
    this.#drawBoxes(programs.boxDepth, values, figures);
  }

  /** @type {(program: Program, values: Parameters<typeof use>[2], meshes: Mesh[], layer: number, eye: Vec3) => void} */
  #drawLayer(program, values, meshes, layer, eye) {
    const gl = this.#gl;
    const cell = cellAt(eye);
    use(gl, program, { ...values, eyeRest: offset(eye, cell) });
    gl.uniform3i(program.uniforms.eyeWhole, cell.x, cell.y, cell.z);
    let bound;
    for (const { starts, slab } of meshes) {
      const quads = starts[layer + 1] - starts[layer];
      if (quads === 0) continue;
      if (slab !== bound) gl.bindTexture(gl.TEXTURE_2D, slab.texture);
      bound = slab;
      gl.drawElements(gl.TRIANGLES, quads * 6, gl.UNSIGNED_INT, starts[layer] * 24);
    }
  }

  /** @type {(program: Program, values: Parameters<typeof use>[2], boxes: Box[]) => void} */
  #drawBoxes(program, values, boxes) {
    use(this.#gl, program, values);
    for (const box of boxes) {
      use(this.#gl, program, box);
      this.#gl.drawArrays(this.#gl.TRIANGLES, 0, 36);
    }
  }
}

/** @type {(gl: GL, snippets: Atlas["snippets"]) => Record<string, Program>} */
function compileAll(gl, snippets) {
  const world = worldPass(snippets);
  /** @type {(sources: [string, string], ...names: string[]) => Program} */
  const variant = (sources, ...names) =>
    compile(gl, sources, names.map((name) => `#define ${name}`).join("\n"));
  const [grown, exact] = ["OVERLAP VXR_OVERLAP", "OVERLAP 0.0"];
  return {
    opaque: variant(world, grown),
    cutout: variant(world, grown, "CUTOUT"),
    blended: variant(world, exact, "BLENDED"),
    opaqueDepth: variant(world, grown, "DEPTH"),
    cutoutDepth: variant(world, grown, "DEPTH", "CUTOUT"),
    box: variant(BOX_PASS),
    boxDepth: variant(BOX_PASS, "DEPTH"),
    lines: variant(BOX_PASS, "LINES"),
    sky: variant(SKY_PASS),
  };
}
