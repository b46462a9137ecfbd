// Draws a frame: the sun's shadow map, the solid world, the figures, the sky, and then what is blended.

import { cellAt } from "voxrt";
import { axesOf, offset, perspective, placed, scaled } from "./camera.js";
import { Culling } from "./culling.js";
import { FIGURE_PASS, FigureBuffers, shadowCasters } from "./figure-pass.js";
import { compile, use } from "./gl.js";
import { distanceTo, Meshes } from "./meshes.js";
import { PlacedBlocks } from "./placed-blocks.js";
import { OUTLINE_PASS, SKY_PASS } from "./shaders.js";
import { Shadows, SUNLIGHT } from "./shadows.js";
import { SLAB_QUADS } from "./slabs.js";
import { Textures } from "./textures.js";
import { worldPass } from "./world-pass.js";

/** @import { Bounds, FigureMesh, Look, Vec3, World } from "voxrt" */
/** @import { Atlas } from "./atlas.js" */
/** @import { SheetSource } from "./figure-pass.js" */
/** @import { Placed } from "./placed-blocks.js" */
/** @import { GL, Program } from "./gl.js" */
/** @import { Mesh } from "./meshes.js" */

const SEA_LEVEL = 62;
/** Tells the shader to take the light from the quads. */
const OWN_LIGHT = [0, 0, 0, -1];
/** The colour and the density of each fluid, seen from inside. */
const MURK = { water: [0.02, 0.12, 0.26, 0.06], lava: [1.2, 0.25, 0.02, 0.9], none: [0, 0, 0, 0] };

/**
 * @typedef {object} Frame
 * @property {Vec3} eye Where the camera is.
 * @property {Look & { roll?: number }} look
 * @property {number} fov
 * @property {number} radius In sections.
 * @property {number} day From 0, night, to 1.
 * @property {number} eyeSky The sky light at the eye, from 0 to 1.
 * @property {keyof typeof MURK} fluid What the eye is in.
 * @property {boolean} shadows
 * @property {boolean} [fog] By default there is.
 * @property {"nearest" | "smooth"} [filter] How textures are enlarged.
 * @property {{ levels: number[], position: Vec3 }} [torch] A light that the player holds, from 0 to 1.
 * @property {FigureMesh} figures
 * @property {SheetSource} pixelsOf
 * @property {Bounds[]} outline
 */

/** All that lives in one WebGL context. When that is lost, a new renderer takes its place. */
export class Renderer {
  culling = new Culling();
  /** What the last frame drew. */
  drawn = { triangles: 0, sections: 0 };
  /** The last is for the world's resources. Others wait for their meshes to go. @type {Textures[]} */
  #textures = [];
  #placed;
  #figures;
  #shadows;
  #gl;
  #atlas;
  /** By the filter that they were compiled for. @type {Map<string, Record<string, Program>>} */
  #programsByFilter = new Map();
  #warn;

  /**
   * @param {GL} gl
   * @param {Atlas} atlas
   * @param {{ warn: (words: string) => void, onMesh: (section: Vec3, isEmpty: boolean) => void }} listeners
   * @param {Frame["filter"]} [filter] That of the first frames, whose shaders are compiled at once.
   */
  constructor(gl, atlas, { warn, onMesh }, filter) {
    this.#gl = gl;
    this.#atlas = atlas;
    this.#shadows = new Shadows(gl, warn);
    this.meshes = new Meshes(gl, (section, mesh, old) => {
      this.culling.replace(mesh, old);
      this.#shadows.notice(mesh ?? old);
      onMesh(section, !mesh);
    });
    this.#warn = warn;
    this.#placed = new PlacedBlocks(this.meshes);
    this.#figures = new FigureBuffers(gl);
    this.#programsFor(filter);
    // Flat varyings are slow on Apple's GPUs unless they come from a triangle's first vertex. Ours are
    // the same at all three.
    const provoking = gl.getExtension("WEBGL_provoking_vertex");
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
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
    const arrays = this.#textures.reduce((sum, { bytes }) => sum + bytes, 0);
    return arrays + this.meshes.bytes + SLAB_QUADS * 24 + this.#shadows.bytes;
  }

  /** Drops every mesh, as when the player enters another world. */
  clear() {
    this.#placed.clear();
    this.meshes.clear();
    this.culling = new Culling();
    for (const textures of this.#textures) Object.assign(textures, { users: 0, revision: -1 });
  }

  /** @param {Frame["filter"]} filter */
  #programsFor(filter = "nearest") {
    let programs = this.#programsByFilter.get(filter);
    if (!programs) {
      try {
        programs = compileAll(this.#gl, this.#atlas.snippets, filter);
      } catch (error) {
        programs = compileAll(this.#gl, [], filter);
        this.#warn(`A package's shader does not compile, and is left out: ${error}`);
      }
      this.#programsByFilter.set(filter, programs);
    }
    return programs;
  }

  /**
   * The textures for a world as it is now. Those that no mesh needs any more are deleted.
   * @param {World} world
   */
  #texturesFor({ blocks, resources }) {
    let current = this.#textures.at(-1);
    if (current?.resources !== resources) {
      current = new Textures(this.#gl, resources);
      this.#textures.push(current);
    }
    if (current.revision !== blocks.revision) {
      current.loadTables(blocks, this.#atlas);
      this.#placed.clear();
    }
    if (this.#textures.length > 1) {
      const unused = this.#textures.filter((old) => old !== current && old.users === 0);
      for (const textures of unused) textures.delete();
      this.#textures = this.#textures.filter((textures) => !unused.includes(textures));
    }
    return current;
  }

  /**
   * Uploads the world's new meshes until a deadline, and says whether none are left.
   * @type {(world: World, eye: Vec3, deadline: number) => boolean}
   */
  upload(world, eye, deadline) {
    return this.meshes.update(world, this.#texturesFor(world), eye, deadline);
  }

  /**
   * @param {World} world
   * @param {Frame} frame
   * @returns {number[]} The camera's matrix.
   */
  draw(world, frame) {
    const gl = this.#gl;
    const programs = this.#programsFor(frame.filter);
    const { eye, radius, day, eyeSky, torch } = frame;
    const textures = this.#texturesFor(world);
    textures.animate(performance.now());
    const loose = this.#placed.list(frame.figures.blocks, world, textures);
    this.#figures.upload(frame.figures, frame.pixelsOf);
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const camera = perspective(frame.look, {
      fov: frame.fov,
      aspect: width / height,
      far: radius * 16 + 1024,
    });
    const hasShadows = frame.shadows && world.dimension.sky && this.#shadows.areAvailable();
    if (hasShadows) this.#drawShadows(frame, loose);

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
      fog: +(frame.fog ?? true),
      torch: torch?.levels ?? [0, 0, 0],
      torchFrom: offset(torch?.position ?? eye, eye),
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
    this.#drawLayer(programs.opaque, values, meshes, loose, 0, eye);
    this.#drawLayer(programs.cutout, values, meshes, loose, 1, eye);
    use(gl, programs.figures, values);
    this.#figures.draw({ isShadow: false });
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
      loose,
      2,
      eye,
    );
    gl.depthMask(true);
    gl.disable(gl.BLEND);
    return camera.matrix;
  }

  /** @type {(frame: Frame, loose: Placed[]) => void} */
  #drawShadows({ eye, figures, filter }, loose) {
    const casters = this.#shadows.begin(eye, this.culling.casters, shadowCasters(figures));
    if (!casters) return;
    const programs = this.#programsFor(filter);
    const values = { matrix: this.#shadows.matrixFrom(eye) };
    const looseCasters = loose.filter(({ castsShadow }) => castsShadow);
    this.#drawLayer(programs.opaqueDepth, values, casters, looseCasters, 0, eye);
    this.#drawLayer(programs.cutoutDepth, values, casters, looseCasters, 1, eye);
    use(this.#gl, programs.figuresDepth, values);
    this.#figures.draw({ isShadow: true });
  }

  /** @type {(program: Program, values: Parameters<typeof use>[2], meshes: Mesh[], loose: Placed[], layer: number, eye: Vec3) => void} */
  #drawLayer(program, values, meshes, loose, layer, eye) {
    const gl = this.#gl;
    /** @type {Mesh | undefined} */
    let last;
    const draw = (/** @type {Mesh} */ mesh) => {
      const { starts, slab, textures } = mesh;
      const quads = starts[layer + 1] - starts[layer];
      if (quads === 0) return;
      if (textures !== last?.textures) textures.bind();
      if (slab !== last?.slab) gl.bindTexture(gl.TEXTURE_2D, slab.texture);
      last = mesh;
      gl.drawElements(gl.TRIANGLES, quads * 6, gl.UNSIGNED_INT, starts[layer] * 24);
    };
    const cell = cellAt(eye);
    use(gl, program, { ...values, eyeRest: offset(eye, cell), evenLight: OWN_LIGHT });
    gl.uniform3i(program.uniforms.eyeWhole, cell.x, cell.y, cell.z);
    for (const mesh of meshes) draw(mesh);

    for (const { mesh, model, levels } of loose) {
      use(gl, program, { model, evenLight: levels });
      draw(mesh);
    }
  }
}

/** @type {(gl: GL, snippets: Atlas["snippets"], filter: string) => Record<string, Program>} */
function compileAll(gl, snippets, filter) {
  const world = worldPass(snippets);
  /** @type {(sources: [string, string], ...names: string[]) => Program} */
  const variant = (sources, ...names) =>
    compile(gl, sources, names.map((name) => `#define ${name}`).join("\n"));
  const [grown, exact] = ["OVERLAP VXR_OVERLAP", "OVERLAP 0.0"];
  const filtered = filter.toUpperCase();
  return {
    opaque: variant(world, grown, filtered),
    cutout: variant(world, grown, filtered, "CUTOUT"),
    blended: variant(world, exact, filtered, "BLENDED"),
    opaqueDepth: variant(world, grown, "DEPTH"),
    cutoutDepth: variant(world, grown, "DEPTH", "CUTOUT"),
    figures: variant(FIGURE_PASS),
    figuresDepth: variant(FIGURE_PASS, "DEPTH"),
    lines: variant(OUTLINE_PASS),
    sky: variant(SKY_PASS),
  };
}
