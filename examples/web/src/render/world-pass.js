// The shaders that draw the world's quads.

import { shaderSource } from "voxrt";
import { KINDS } from "./atlas.js";
import { ATLAS_COLUMNS, LIGHTING, TILE } from "./shaders.js";
import { PARTS, ROW_QUADS } from "./slabs.js";

/** @import { Snippet } from "../net/packages.js" */

/** @param {string} way */
const varyings = (way) => /* glsl */ `
  ${way} vec3 position;
  centroid ${way} vec2 uv;
  ${way} vec2 evenUv; // for derivatives, which centroid sampling spoils at a quad's edges
  centroid ${way} vec3 inMesh; // a point within the block, if its texture is turned by position
  centroid ${way} vec4 levels;
  centroid ${way} float open;
  flat ${way} ivec3 origin;
  flat ${way} vec3 normal;
  flat ${way} vec4 paint; // what its texels are multiplied by, and the block's alpha
  flat ${way} uvec4 tile; // in the resources' texture array, or all 0
  flat ${way} uvec4 style; // its painted tile, its kind, its snippet, and the light that it gives
`;

const KIND_NAMES = Object.entries(KINDS)
  .map(([name, kind]) => `const uint ${name.toUpperCase()} = ${kind}u;`)
  .join("\n");

/**
 * Gives the snippets of former names to what the blocks wear now.
 * @param {Snippet[]} snippets
 */
const formerSnippets = (snippets) =>
  snippets
    .flatMap(({ wearers = [] }, index) =>
      wearers.map(
        ({ firstState, states, texture }) =>
          `if (v.block_id - ${firstState}u < ${states}u && style.w == ${texture}u) style.z = ${index + 1}u;`,
      ),
    )
    .join("\n");

/**
 * @param {Snippet[]} snippets Each defines `shade_NAME`. Their numbers count from 1.
 * @returns {[string, string]}
 */
export const worldPass = (snippets) => [
  /* glsl */ `${shaderSource("glsl")} ${varyings("out")} ${KIND_NAMES}
  uniform usampler2D quads, styles;
  uniform mat4 matrix;
  uniform ivec3 eyeWhole; // the eye's position in two parts, which is exact however far out
  uniform vec3 eyeRest;
  uniform vec4 evenLight; // that of a placed block, or negative
  uniform mat4 model; // where such a block is
  // A cutout overlay must get the very depth of the opaque face under it.
  invariant gl_Position;

  void main() {
    int number = gl_VertexID >> 2, corner = gl_VertexID & 3, row = number / ${ROW_QUADS};
    // The mesh's origin, and the parts that its quads have.
    ivec4 place = ivec4(texelFetch(quads, ivec2(textureSize(quads, 0).x - 1, row), 0));
    bool hasColours = (place.w & ${PARTS.lightColours}) != 0, hasExtras = (place.w & ${PARTS.extras}) != 0;
    int texels = 1 + int(hasColours) + int(hasExtras), vertex = corner == 3 ? 5 : corner;
    ivec2 at = ivec2(number % ${ROW_QUADS} * texels, row);
    uvec4 quad = texelFetch(quads, at, 0);
    VxrVertex v = vxr_vertex(quad, vertex, OVERLAP);
    uvec4 extras = hasExtras ? texelFetch(quads, at + ivec2(texels - 1, 0), 0) : uvec4(0);
    if (hasExtras) v = vxr_with_extras(v, quad, extras.xy);

    style = texelFetch(styles, ivec2(v.texture_index % ${ATLAS_COLUMNS}u, v.texture_index / ${ATLAS_COLUMNS}u), 0);
    ${formerSnippets(snippets)}
    style.w = v.emission;
    tile = v.tile;
    origin = place.xyz;
    // The overlap would move the edges of cells away from those of the texture.
    inMesh = tile.y >> 24 == 0u ? vec3(0) : vxr_vertex(quad, vertex, 0.0).position - v.normal / 64.0;
    position = v.position + vec3(origin - eyeWhole) - eyeRest;
    uv = evenUv = v.uv;
    levels = vec4(vec3(v.block), v.sky);
    if (hasColours) levels.rgb = vxr_light_colour(texelFetch(quads, at + ivec2(1, 0), 0), v.corner);
    open = v.open;
    // Leaning quads are plants, which look best lit as the ground under them is.
    normal = dot(abs(v.normal), vec3(1)) > 1.01 ? vec3(0, 1, 0) : v.normal;
    if (evenLight.a >= 0.0) {
      position = (model * vec4(v.position, 1.0)).xyz;
      normal = normalize(mat3(model) * normal);
      levels = evenLight;
    }
    // Most painted tiles only shade the block's own colour, with 0.4 for no change.
    paint = vec4(tile.y != 0u ? v.tint_colour : v.colour.rgb * 2.5, v.colour.a);
    if (style.y == PAINTED || style.y == LOOSE || style.y == FRINGED) paint.rgb = vec3(1);
    if (style.y == FRINGED && extras.w != 0u) paint.rgb = vxr_linear(extras.z).rgb / vxr_linear(extras.w).rgb;
    gl_Position = matrix * vec4(position, 1.0);
  }`,
  /* glsl */ `${shaderSource("glsl")} ${LIGHTING} ${varyings("in")} ${KIND_NAMES}
  uniform sampler2D atlas;
  uniform sampler2DArray resources;
  out vec4 result;
  ${snippets.map(({ source }) => source).join("\n")}

  vec4 paintedTexel(vec2 uv, vec2 across, vec2 down) {
    vec2 tiles = vec2(textureSize(atlas, 0) / ${TILE});
    vec2 corner = vec2(style.x % ${ATLAS_COLUMNS}u, style.x / ${ATLAS_COLUMNS}u);
    vec2 within = clamp(fract(style.y == LAVA ? uv + seconds * 0.03 : uv), 0.001, 0.999);
    return textureGrad(atlas, (corner + within) / tiles, across / tiles, down / tiles);
  }

  vec4 nearestTexel(vec2 at, vec2 across, vec2 down) {
    if (tile.y == 0u) return paintedTexel(at, across, down);
    return vxr_texel(resources, tile, at, across, down, origin + ivec3(floor(inMesh)));
  }

  // The GPU's own filter would blend in the tiles beside this one, so four texels are read by hand.
  vec4 smoothTexel(vec2 across, vec2 down) {
    float side = tile.y == 0u ? ${TILE}.0 : float(tile.y & 0xFFFFu);
    vec2 first = floor(uv * side - 0.5), part = uv * side - 0.5 - first;
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 4; corner++) {
      vec2 step = vec2(corner & 1, corner >> 1), weights = mix(1.0 - part, part, step);
      vec4 texel = nearestTexel((first + step + 0.5) / side, across, down);
      sum += vec4(texel.rgb, 1.0) * texel.a * weights.x * weights.y;
    }
    return vec4(sum.rgb / max(sum.a, 1e-4), sum.a);
  }

  vec4 water(vec3 colour) {
    vec3 ray = normalize(position);
    vec2 at = floor((position.xz + eyeCell.xz) * 16.0) / 16.0;
    vec2 slope = vec2(noise(at + seconds * 0.5), noise(at.yx - seconds * 0.4));
    slope += 0.6 * vec2(noise(at * 3.0 - seconds * 0.8), noise(at.yx * 3.0 + seconds)) - 0.8;
    vec3 surface = normalize(normal + vec3(slope.x, 0.0, slope.y) * 0.16 / (1.0 + length(position) * 0.03));
    if (!gl_FrontFacing) return vec4(colour * (2.0 + 2.0 * slope.x / (1.0 + length(position) * 0.03)), 0.55);
    float mirror = (0.04 + 0.8 * pow(1.0 - abs(dot(ray, surface)), 4.0)) * levels.a * levels.a;
    vec3 bounced = reflect(ray, surface);
    bounced.y = abs(bounced.y);
    colour = mix(colour * vec3(0.3, 0.85, 0.6), mix(haze(bounced), sky(bounced, 1.0), 0.6), mirror);
    float glint = pow(max(dot(bounced, sun), 0.0), 500.0) * smoothstep(0.8, 1.0, levels.a) * openSky;
    colour += glint * mix(vec3(0.2, 0.25, 0.35), vec3(4.0, 3.5, 2.5), day);
    return vec4(colour, mix(0.66, 1.0, min(mirror * 1.6 + glint, 1.0)));
  }

  void main() {
    vec2 across = dFdx(evenUv), down = dFdy(evenUv);
    bool isLoaded = tile.y != 0u;
  #ifdef SMOOTH
    vec4 texel = smoothTexel(across, down);
  #else
    vec4 texel = nearestTexel(uv, across, down);
  #endif
  #ifdef CUTOUT
    if (texel.a < (isLoaded ? 0.5 : 0.4)) discard;
    #ifdef DEPTH
      if (style.y == GLASS) discard;
    #endif
  #endif
  #ifdef DEPTH
    result = vec4(0.0);
  #else
    vec3 colour = style.y == FRINGED && texel.r > texel.g ? texel.rgb : texel.rgb * paint.rgb;
    ${snippets.map(({ name }, index) => `if (style.z == ${index + 1}u) colour = shade_${name}(colour, uv, seconds);`).join("\n")}
    vec3 light = mix(lit(position, normal, levels, open), vec3(1.9), pow(float(style.w) / 15.0, 2.0));
    result = vec4(colour * light, 1.0);
    #ifdef BLENDED
      if (style.y == WATER) result = water(result.rgb);
      else if (!gl_FrontFacing) discard;
      else if (isLoaded && style.y != LOOSE) result.a = texel.a;
      else result.a = max(isLoaded ? 0.0 : paint.a * 0.9, texel.a * 0.8);
    #endif
    result.rgb = display(fogged(result.rgb, position, levels.a));
  #endif
  }`,
];
