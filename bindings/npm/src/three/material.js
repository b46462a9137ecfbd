import { Color, MeshBasicMaterial } from "three";
import { LAYERS } from "../blocks.js";
import * as check from "../check.js";

/** @import { MeshBasicMaterialParameters, WebGLProgramParametersWithUniforms } from "three" */
/** @import { Layer } from "../types/index.js" */

const VERTEX = /* glsl */ `
  // The game's curve from a level to a brightness.
  vec4 level = vec4(max(voxelLightColour.rgb, step(voxelLightColour.r + voxelLightColour.g + voxelLightColour.b, 0.0) * voxelLight.y), voxelLight.x);
  level /= 4.0 - 3.0 * level;
  float side = 0.7 + 0.3 * normal.y - 0.1 * abs(normal.x);
  vec3 light = ambient + skyLight * level.a * side + blockLight * level.rgb;
  vColor.rgb *= min(light, 1.25) * mix(0.4, 1.0, voxelLight.z);
  vCell = position - normal * 0.01;
  vTile = vec3(uv, dot(abs(normal), vec3(1.0)));
`;

const FRAGMENT = /* glsl */ `
  // Sixteen specks to a block. They fade where they would be smaller than a pixel.
  vec3 speck = fract(mod(floor(vCell * 16.0), 256.0) * 0.1031);
  speck += dot(speck, speck.zyx + 31.32);
  float roll = fract((speck.x + speck.y) * speck.z);
  #ifdef CUTOUT
    // With no textures, leaning quads are cut into blades, and what is clear into a frame.
    vec2 texel = floor(fract(vTile.xy) * 16.0);
    if (vTile.z > 1.01 && texel.y > mod(texel.x * 7.0, 13.0) + 1.0) discard;
    if (vColor.a < 0.99 && all(lessThan(abs(texel - 7.5), vec2(7.0)))) discard;
  #endif
  float near = 1.0 - smoothstep(0.03, 0.12, length(fwidth(vCell)));
  diffuseColor.rgb *= 1.0 + (roll - 0.5) * 2.0 * grain * near;
`;

/**
 * Draws a `WorldGroup`'s meshes in their blocks' colours, with ambient occlusion, sky light and
 * block light. It needs none of the scene's lights, and takes its fog.
 */
export class VoxelMaterial extends MeshBasicMaterial {
  /** The light of the open sky. Dim it for night. */
  skyLight = new Color(1.25, 1.22, 1.15);
  /** What block light is multiplied by. */
  blockLight = new Color(1.3, 1.05, 0.75);
  /** The light of a place that has none. */
  ambient = new Color(0.02, 0.02, 0.025);
  #grain = { value: 0.14 };

  /**
   * @param {MeshBasicMaterialParameters & { layer?: Layer }} [parameters] The layer that it draws,
   *   by default the opaque one, and any of three's own, such as the `map` of an atlas.
   */
  constructor({ layer = "opaque", ...parameters } = {}) {
    check.choice("layer", layer, LAYERS);
    const transparent = layer === "translucent";
    super({ vertexColors: true, transparent, depthWrite: !transparent, ...parameters });
    if (layer === "cutout") this.defines = { CUTOUT: "" };
    /** What a mesh whose block light is white has in place of its colours. */
    this.defaultAttributeValues = { voxelLightColour: [0, 0, 0, 0] };
  }

  /** How strongly blocks are speckled, from 0 to 1. */
  get grain() {
    return this.#grain.value;
  }

  set grain(grain) {
    this.#grain.value = grain;
  }

  /** @param {MeshBasicMaterial} source */
  copy(source) {
    if (source instanceof VoxelMaterial) {
      this.skyLight.copy(source.skyLight);
      this.blockLight.copy(source.blockLight);
      this.ambient.copy(source.ambient);
      this.grain = source.grain;
      this.defines = { ...source.defines };
    }
    return super.copy(source);
  }

  /** @param {WebGLProgramParametersWithUniforms} shader */
  onBeforeCompile(shader) {
    Object.assign(shader.uniforms, {
      skyLight: { value: this.skyLight },
      blockLight: { value: this.blockLight },
      ambient: { value: this.ambient },
      grain: this.#grain,
    });
    shader.vertexShader = `
      attribute vec4 voxelLight, voxelLightColour;
      uniform vec3 skyLight, blockLight, ambient;
      varying vec3 vCell, vTile;
      ${shader.vertexShader.replace("#include <color_vertex>", `$&\n${VERTEX}`)}`;
    shader.fragmentShader = `
      uniform float grain;
      varying vec3 vCell, vTile;
      ${shader.fragmentShader.replace("#include <color_fragment>", `$&\n${FRAGMENT}`)}`;
  }
}
