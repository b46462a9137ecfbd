// What `VoxelMaterial` adds to the shaders of `WebGLRenderer`. nodes.js has the same for
// `WebGPURenderer`.

import { shaderSource } from "../meshes.js";
import { TILES_IN_A_ROW } from "./textures.js";

/** @import { WebGLProgramParametersWithUniforms } from "three" */
/** @import { VoxelMaterial } from "./material.js" */

const VARYINGS = /* glsl */ `
  // With antialiasing, a pixel's centre may lie off the quad, where its texture would wrap round.
  centroid varying vec2 vTexturePoint;
  centroid varying vec3 vCell;
  centroid varying vec3 vLight;
  // Derivatives need the centre all the same.
  varying vec2 vTexturePointAtCentre;
  varying vec3 vCellAtCentre;
  flat varying vec4 vPaint;
  flat varying uvec4 vTile;
  flat varying ivec3 vOrigin;
  flat varying int vLeans;
`;

const VERTEX_HEAD = /* glsl */ `
  attribute vec4 voxelLight, voxelLightColour, voxelTint;
  attribute float voxelTexture;
  attribute vec3 voxelSection;
  uniform vec3 skyLight, blockLight, ambient;
  uniform highp usampler2D voxelTiles;
  uniform float canvasHeight;
  // A grass block's overlay must get the very depth of the side under it.
  invariant gl_Position;
`;

const VERTEX = /* glsl */ `
  int textureIndex = int(voxelTexture);
  ivec2 inTable = ivec2(textureIndex % ${TILES_IN_A_ROW}, textureIndex / ${TILES_IN_A_ROW});
  vTile = inTable.y < textureSize(voxelTiles, 0).y ? texelFetch(voxelTiles, inTable, 0) : uvec4(0);
  #ifdef USE_MAP
    bool isTextured = true;
  #else
    bool isTextured = vTile.y != 0u;
  #endif
  #if defined(USE_COLOR_ALPHA)
    vPaint = color;
  #elif defined(USE_COLOR)
    vPaint = vec4(color, 1.0);
  #else
    vPaint = vec4(1.0);
  #endif
  #if defined(USE_COLOR_ALPHA) || defined(USE_COLOR)
    if (isTextured) vPaint = vec4(voxelTint.rgb, 1.0);
  #endif

  // The game's curve from a level to a brightness.
  bool isWhite = voxelLightColour.rgb == vec3(0.0);
  vec4 level = vec4(isWhite ? voxelLight.yyy : voxelLightColour.rgb, voxelLight.x);
  level /= 4.0 - 3.0 * level;
  vec3 fromSky = skyLight * level.a;
  vec3 fromElsewhere = ambient + blockLight * level.rgb;
  float open = mix(0.4, 1.0, voxelLight.z);
  if (isTextured) {
    // The game's shades for sides and corners, which it applies to sRGB. Full light changes nothing.
    float side = dot(normal * normal, vec3(0.6, normal.y > 0.0 ? 1.0 : 0.5, 0.8));
    vLight = min((fromSky + fromElsewhere) / 1.25, 1.0) * pow(side * open, 2.2);
  } else {
    float side = 0.7 + 0.3 * normal.y - 0.1 * abs(normal.x);
    vLight = min(fromSky * side + fromElsewhere, 1.25) * open;
  }

  vTexturePoint = vTexturePointAtCentre = vec2(uv.x, 1.0 - uv.y);
  vCell = vCellAtCentre = position - normal * 0.01;
  vOrigin = 16 * ivec3(voxelSection);
  vLeans = int(dot(abs(normal), vec3(1.0)) > 1.01);

  // A far floor is seen so nearly edge-on that the mesher's overlap is too thin to close its pinholes.
  // So its quads grow by an eighth of a pixel, which is more than a GPU rounds a corner by.
  int corner = int(voxelLight.w * 255.0 + 0.5) - 1;
  if (corner >= 0 && isPerspectiveMatrix(projectionMatrix)) {
    mat3 axes = mat3(modelViewMatrix);
    vec3 fromEye = (modelViewMatrix * vec4(position, 1.0)).xyz * axes / dot(axes[0], axes[0]);
    float pixel = 2.0 * length(fromEye) / (projectionMatrix[1][1] * canvasHeight);
    vec2 slant = vec2(length(fromEye.xy), length(fromEye.zy)) / max(abs(fromEye.y), 0.01);
    transformed.xz += (vec2(corner & 1, corner >> 1) * 2.0 - 1.0) * min(slant * pixel / 8.0, 0.25);
  }
`;

const FRAGMENT_HEAD = /* glsl */ `
  uniform float grain;
  uniform highp sampler2DArray voxelTextures;

  vec4 voxelTexelAt(ivec2 point, int level) {
    int width = textureSize(voxelTextures, 0).x;
    ivec2 start = level == 0 ? ivec2(0) : ivec2(width - (width >> (level - 1)), width);
    return texelFetch(voxelTextures, ivec3(start + (point >> level), vTile.y >> 16 & 255u), 0);
  }

  // As vxr_texel, but for the levels as textures.js lays them out.
  vec4 voxelTexel(float repeatsInPixel) {
    float side = float(vTile.y & 0xFFFFu);
    vec2 turned = vxr_turned(vTile, fract(vTexturePoint), vOrigin + ivec3(floor(vCell)));
    ivec2 point = ivec2(vTile.x & 0xFFFFu, vTile.x >> 16) + ivec2(min(turned * side, side - 1.0));
    float level = log2(clamp(repeatsInPixel * side, 1.0, side));
    vec4 finer = voxelTexelAt(point, int(level));
    return mix(finer, voxelTexelAt(point, int(level) + 1), fract(level));
  }

  // What a surface with no texture is multiplied by.
  vec4 voxelPattern(float blocksInPixel) {
    // Sixteen specks to a block. They fade where they would be smaller than a pixel.
    vec3 speck = fract(mod(floor(vCell * 16.0), 256.0) * 0.1031);
    speck += dot(speck, speck.zyx + 31.32);
    float roll = fract((speck.x + speck.y) * speck.z);
    float near = 1.0 - smoothstep(0.03, 0.12, blocksInPixel);
    vec4 pattern = vec4(vec3(1.0 + (roll - 0.5) * 2.0 * grain * near), vPaint.a);
    #ifdef CUTOUT
      // Leaning quads are cut into blades, and what is clear into a frame.
      vec2 texel = floor(fract(vec2(1.0, -1.0) * vTexturePoint) * 16.0);
      bool isAboveBlade = vLeans == 1 && texel.y > mod(texel.x * 7.0, 13.0) + 1.0;
      bool isInFrame = vPaint.a < 0.99 && all(lessThan(abs(texel - 7.5), vec2(7.0)));
      pattern.a = isAboveBlade || isInFrame ? 0.0 : 1.0;
    #endif
    return pattern;
  }
`;

const FRAGMENT = /* glsl */ `
  #ifndef USE_MAP
    float repeatsInPixel = max(length(dFdx(vTexturePointAtCentre)), length(dFdy(vTexturePointAtCentre)));
    float blocksInPixel = length(fwidth(vCellAtCentre));
    if (vTile.y != 0u) diffuseColor *= voxelTexel(repeatsInPixel);
    else diffuseColor *= voxelPattern(blocksInPixel);
  #endif
  diffuseColor.rgb *= vPaint.rgb * vLight;
`;

/**
 * Makes a shader of three.js draw as a material does. It may be the material's own, or a shadow's.
 * @param {WebGLProgramParametersWithUniforms} shader
 * @param {VoxelMaterial} material
 */
export function extendShader(shader, material) {
  /** @type {(read: () => unknown) => { value: unknown }} */
  const uniform = (read) => Object.defineProperty({ value: read() }, "value", { get: read });
  Object.assign(shader.uniforms, {
    skyLight: uniform(() => material.skyLight),
    blockLight: uniform(() => material.blockLight),
    ambient: uniform(() => material.ambient),
    grain: uniform(() => material.grain),
    canvasHeight: uniform(() => material.canvasHeight),
    voxelTiles: uniform(() => material.textures.tiles),
    voxelTextures: uniform(() => material.textures.array),
  });
  const vertex = shader.vertexShader.replace("#include <begin_vertex>", `$&\n${VERTEX}`);
  const fragment = shader.fragmentShader
    .replace("#include <color_fragment>", "")
    .replace("#include <map_fragment>", `$&\n${FRAGMENT}`);
  shader.vertexShader = VARYINGS + VERTEX_HEAD + vertex;
  shader.fragmentShader = shaderSource("glsl") + VARYINGS + FRAGMENT_HEAD + fragment;
}
