// All lighting is in linear space. `display` turns it into sRGB at the very end.

/** The tiles in a row of the atlas, and the texels along a tile. */
export const ATLAS_COLUMNS = 64;
export const TILE = 16;

const SKY = /* glsl */ `
uniform vec3 sun;      // toward the sun, or by night the moon
uniform vec3 eyeCell;  // the eye's position, modulo 4096
uniform float day;     // from 0, night, to 1
uniform float seconds;
uniform float openSky; // 0 in a world that has no sky
uniform vec4 murk;     // the colour and the density of the fluid that the eye is in

float hash(vec3 p) {
  p = fract(p * 0.1031);
  p += dot(p, p.zyx + 31.32);
  return fract((p.x + p.y) * p.z);
}

// It repeats every 256, so that it survives the wrapping of eyeCell.
float noise(vec2 p) {
  vec2 f = smoothstep(0.0, 1.0, fract(p));
  vec4 c = mod(floor(p).xyxy + vec4(0, 0, 1, 1), 256.0);
  return mix(mix(hash(c.xyy), hash(c.zyy), f.x), mix(hash(c.xww), hash(c.zww), f.x), f.y);
}

vec3 haze(vec3 ray) {
  float height = pow(max(ray.y, 0.0), 0.55), glow = pow(max(dot(ray, sun), 0.0), 8.0);
  vec3 noon = mix(vec3(0.56, 0.82, 1.3), vec3(0.03, 0.17, 0.8), height) + glow * vec3(0.4, 0.3, 0.14);
  vec3 night = mix(vec3(0.022, 0.034, 0.07), vec3(0.004, 0.008, 0.026), height) + glow * vec3(0.012, 0.018, 0.03);
  return mix(vec3(0.05, 0.012, 0.008), mix(night, noon, day), openSky);
}

// With blur at 1, the clouds are as soft as rippled water shows them.
vec3 sky(vec3 ray, float blur) {
  vec3 colour = haze(ray);
  if (ray.y <= 0.0 || openSky == 0.0) return colour;
  vec3 side = normalize(cross(sun, vec3(0, 1, 0)));
  vec2 disc = vec2(dot(ray, side), dot(ray, cross(side, sun))) / max(dot(ray, sun), 1e-3);
  float edge = max(abs(disc.x), abs(disc.y));
  float seas = 0.6 + 0.4 * step(0.3, hash(vec3(floor(disc * 70.0) + 9.0, 3.0)));
  colour += (1.0 - step(0.055, edge)) * mix(vec3(0.9, 0.95, 1.1) * seas, vec3(9.0, 8.0, 5.5), day);
  colour += exp(-edge * 14.0) * mix(vec3(0.05, 0.07, 0.12), vec3(1.0, 0.75, 0.35), day);
  vec3 field = ray * 110.0;
  float star = step(0.985, hash(floor(field) + 200.0)) * (1.0 - smoothstep(0.1, 0.32, length(fract(field) - 0.5)));
  colour += star * (1.0 - day) * min(ray.y * 4.0, 1.0) * step(0.06, edge);

  vec2 cell = (eyeCell.xz + ray.xz / ray.y * 90.0 + vec2(seconds, 0.0)) / 8.0;
  cell = mix(floor(cell), cell, blur);
  float cover = noise(cell / 8.0) * 0.75 + noise(cell / 2.0) * 0.25;
  vec3 cloud = mix(vec3(0.025, 0.035, 0.06), vec3(2.1, 2.1, 2.2), day) * (1.0 - 0.2 * step(0.72, cover) * (1.0 - blur));
  cover = mix(step(0.64, cover), smoothstep(0.45, 0.95, cover), blur);
  return mix(colour, cloud, cover * 0.75 * smoothstep(0.06, 0.34, ray.y));
}

vec3 display(vec3 colour) {
  colour = max(mix(vec3(dot(colour, vec3(0.2126, 0.7152, 0.0722))), colour, 1.12), 0.0);
  colour = 1.0 - exp(-1.5 * colour);
  return mix(colour * 12.92, 1.055 * pow(colour, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, colour));
}
`;

export const LIGHTING = /* glsl */ `
${SKY}
uniform sampler2DShadow shadowMap;
uniform mat4 sunMatrix;
uniform float hasShadows;
uniform float viewDistance;
uniform float eyeSky;
uniform float fog;      // 0 if the player has turned it off
uniform vec3 torch;     // the levels of the light that the player holds
uniform vec3 torchFrom; // where that is, from the eye

// It loses a level with each block, as a placed one does. It casts no shadow, but leaves the sides
// that are turned away from it dim.
vec3 torchLevels(vec3 position, vec3 normal) {
  vec3 toward = torchFrom - position;
  float range = length(toward), turnedAway = smoothstep(0.0, 1.0, -dot(normal, toward));
  return max(torch - range / 15.0, 0.0) * (1.0 - 0.6 * turnedAway);
}

float sunlit(vec3 position, vec3 normal, float skyLight) {
  // Outside the map, sky light has to stand in for it.
  float guess = smoothstep(0.82, 1.0, skyLight);
  vec3 at = (sunMatrix * vec4(position + normal * 0.09, 1.0)).xyz;
  float inside = hasShadows * (1.0 - smoothstep(0.85, 1.0, max(abs(at.z), max(abs(at.x), abs(at.y)))));
  if (inside == 0.0) return guess;
  at = at * 0.5 + vec3(0.5, 0.5, 0.4998);
  float sum = 0.0, texel = 1.0 / float(textureSize(shadowMap, 0).x);
  for (int i = 0; i < 9; i++) {
    sum += textureLod(shadowMap, at + vec3(i % 3 - 1, i / 3 - 1, 0) * texel, 0.0);
  }
  return mix(guess, sum / 9.0 * smoothstep(0.1, 0.5, skyLight), inside);
}

// The levels are block light in red, green and blue, and sky light.
vec3 lit(vec3 position, vec3 normal, vec4 levels, float open) {
  levels.rgb = max(levels.rgb, torchLevels(position, normal));
  // Each colour fades by itself, which would leave a fringe of the strongest one alone.
  levels.rgb = mix(vec3(max(levels.r, max(levels.g, levels.b))), levels.rgb, 0.55);
  vec4 strength = levels / (4.0 - 3.0 * levels);
  float shade = mix(0.3, 1.0, open * open), facing = max(dot(normal, sun), 0.0);
  float side = 0.8 + 0.2 * normal.y - 0.07 * abs(normal.x);
  vec3 ambient = mix(vec3(0.07, 0.1, 0.22), vec3(0.54, 0.64, 0.78), day) * sqrt(strength.a) * levels.a;
  vec3 direct = mix(vec3(0.14, 0.2, 0.36), vec3(1.6, 1.36, 0.98), day) * facing;
  if (facing > 0.0) direct *= sunlit(position, normal, levels.a);
  vec3 lamps = strength.rgb * (0.9 + 3.2 * levels.rgb) * (1.0 - 0.85 * day * strength.a);
  vec3 gloom = mix(vec3(0.12, 0.09, 0.08), vec3(0.035, 0.04, 0.055), openSky);
  return (ambient + lamps + gloom) * side * shade + direct * mix(shade, 1.0, 0.4);
}

vec3 fogged(vec3 colour, vec3 position, float skyLight) {
  float range = length(position), edge = smoothstep(0.75, 1.0, length(position.xz) / viewDistance);
  float mist = 0.16 * (1.0 - exp(-pow(range / max(viewDistance, 160.0), 2.0)));
  vec3 behind = haze(position / range);
  if (edge > 0.0) behind = mix(behind, sky(position / range, 0.0), edge * edge * edge);
  colour = mix(colour, behind * max(eyeSky, skyLight), max(edge, mist) * fog);
  return mix(murk.rgb, colour, exp(-range * murk.a));
}
`;

/** @type {[string, string]} */
export const SKY_PASS = [
  /* glsl */ `
  uniform vec3 forward, right, up;
  out vec3 ray;
  void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    ray = forward + corner.x * right + corner.y * up;
    gl_Position = vec4(corner, 1.0, 1.0);
  }`,
  /* glsl */ `${SKY}
  uniform float eyeSky, horizon;
  in vec3 ray;
  out vec4 result;
  void main() {
    // A cave that runs out of the view must not seem to open on the sky.
    vec3 colour = sky(normalize(ray), 0.0) * (ray.y < horizon * length(ray.xz) ? eyeSky : 1.0);
    result = vec4(display(murk.a > 0.0 ? murk.rgb : colour), 1.0);
  }`,
];

/** The edges of the unit cube, as 24 vertices of lines. @type {[string, string]} */
export const OUTLINE_PASS = [
  /* glsl */ `
  uniform mat4 matrix, model;
  void main() {
    vec3 corner = vec3(gl_VertexID & 1, gl_VertexID >> 1 & 1, gl_VertexID >> 2 & 1);
    for (int axis = 0; axis < gl_VertexID / 8; axis++) corner = corner.zxy;
    gl_Position = matrix * (model * vec4(corner, 1.0));
  }`,
  /* glsl */ `
  out vec4 result;
  void main() {
    result = vec4(0.0, 0.0, 0.0, 0.75);
  }`,
];
