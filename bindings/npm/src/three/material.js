import {
  Color,
  MeshBasicMaterial,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  REVISION,
  RGBADepthPacking,
} from "three";
import { LAYERS } from "../blocks.js";
import * as check from "../check.js";
import { extendShader } from "./glsl.js";
import { ResourceTextures } from "./textures.js";

/** @import { MeshBasicMaterialParameters, WebGLProgramParametersWithUniforms } from "three" */
/** @import { Layer } from "../types/index.js" */

/** What a geometry has in place of attributes that it lacks, as one with white light lacks colours. */
const DEFAULT_ATTRIBUTES = {
  voxelLight: [1, 0, 1, 0],
  voxelLightColour: [0, 0, 0, 0],
  voxelTint: [1, 1, 1, 1],
  voxelTexture: [0],
  voxelSection: [0, 0, 0],
};

const AMBIENT_UNDER_SKY = new Color(0.02, 0.02, 0.025);
const AMBIENT_WITH_NO_SKY = new Color(0.14, 0.12, 0.11);

const NO_TEXTURES = new ResourceTextures();

/** The first release of three.js whose `WebGPURenderer` can run nodes.js. */
const FIRST_REVISION_FOR_NODES = 182;

/** Loads what only `WebGPURenderer` needs, so that other pages neither fetch nor have to map it. */
async function loadNodes() {
  if (Number.parseInt(REVISION, 10) >= FIRST_REVISION_FOR_NODES) return import("./nodes.js");
  throw new Error(`three.js is r${REVISION}, and must be r${FIRST_REVISION_FOR_NODES} or later`);
}

/**
 * Draws a `WorldGroup`'s meshes with ambient occlusion, sky light and block light. A surface shows its
 * `map`, or else its texture in the world's resources, or else its block's colour. It needs none of the
 * scene's lights, and takes its fog.
 */
export class VoxelMaterial extends MeshBasicMaterial {
  /** The light of the open sky. Dim it for night. */
  skyLight = new Color(1.25, 1.22, 1.15);
  /** What block light is multiplied by. */
  blockLight = new Color(1.3, 1.05, 0.75);
  /** The light of a place that has none. Unless you change it, it is more in a world with no sky. */
  ambient = AMBIENT_UNDER_SKY.clone();
  /** How strongly surfaces with no texture are speckled, from 0 to 1. */
  grain = 0.14;
  /**
   * Those of the group that draws with it.
   * @internal
   */
  textures = NO_TEXTURES;
  /**
   * In pixels, of the renderer that last drew with it.
   * @internal
   */
  canvasHeight = 1024;
  /** @type {{ depth: MeshDepthMaterial, distance: MeshDistanceMaterial } | undefined} */
  #shadows;
  #hasSky = true;
  #wantsNodes = false;
  /** @type {ReturnType<typeof import("./nodes.js").addNodes> | undefined} */
  #nodes;

  /**
   * @param {MeshBasicMaterialParameters & { layer?: Layer }} [parameters] The layer that it draws,
   *   by default the opaque one, and any of three's own, such as the `map` of an atlas.
   */
  constructor({ layer = "opaque", ...parameters } = {}) {
    check.choice("layer", layer, LAYERS);
    const transparent = layer === "translucent";
    const alphaTest = layer === "cutout" ? 0.5 : 0;
    super({ vertexColors: true, transparent, depthWrite: !transparent, alphaTest, ...parameters });
    if (layer === "cutout") this.defines = { CUTOUT: "" };
    this.defaultAttributeValues = DEFAULT_ATTRIBUTES;
  }

  /** @param {MeshBasicMaterial} source */
  copy(source) {
    if (source instanceof VoxelMaterial) {
      this.skyLight.copy(source.skyLight);
      this.blockLight.copy(source.blockLight);
      this.ambient.copy(source.ambient);
      this.grain = source.grain;
      this.textures = source.textures;
      this.defines = { ...source.defines };
    }
    return super.copy(source);
  }

  /** @param {WebGLProgramParametersWithUniforms} shader */
  onBeforeCompile(shader) {
    extendShader(shader, this);
  }

  customProgramCacheKey() {
    return super.customProgramCacheKey() + (this.#nodes ? this.uuid : "");
  }

  /**
   * The materials for `WebGLRenderer`'s shadows, which are cut out where this one is.
   * @internal
   */
  shadowMaterials() {
    /** @type {Partial<MeshBasicMaterial> & { defaultAttributeValues: object }} */
    const shared = {
      defines: this.defines,
      vertexColors: this.vertexColors,
      defaultAttributeValues: DEFAULT_ATTRIBUTES,
      onBeforeCompile: (shader) => extendShader(shader, this),
    };
    this.#shadows ??= {
      depth: Object.assign(new MeshDepthMaterial({ depthPacking: RGBADepthPacking }), shared),
      distance: Object.assign(new MeshDistanceMaterial(), shared),
    };
    return this.#shadows;
  }

  /**
   * Takes the ambient light of a dimension, unless it has been given its own.
   * @param {{ sky: boolean }} dimension
   * @internal
   */
  enter({ sky }) {
    if (sky === this.#hasSky) return;
    this.#hasSky = sky;
    if (!this.ambient.equals(sky ? AMBIENT_WITH_NO_SKY : AMBIENT_UNDER_SKY)) return;
    this.ambient.copy(sky ? AMBIENT_UNDER_SKY : AMBIENT_WITH_NO_SKY);
  }

  /**
   * Gets ready for a draw.
   * @param {{ domElement: HTMLCanvasElement, isWebGPURenderer?: boolean }} renderer
   * @internal
   */
  prepare(renderer) {
    this.canvasHeight = renderer.domElement.height;
    if (this.textures !== NO_TEXTURES) this.textures.serve(renderer.domElement);
    if (!renderer.isWebGPURenderer) return;
    this.#nodes?.update();
    if (this.#wantsNodes) return;
    this.#wantsNodes = true;
    loadNodes().then(
      ({ addNodes }) => {
        this.#nodes = addNodes(this);
        this.needsUpdate = true;
      },
      (cause) => console.warn("voxrt draws no light or textures under WebGPURenderer:", cause),
    );
  }

  dispose() {
    this.#shadows?.depth.dispose();
    this.#shadows?.distance.dispose();
    super.dispose();
  }
}
