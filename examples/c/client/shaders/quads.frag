uniform sampler2DArray textures;
// The least cell of the mesh, in the world.
uniform ivec3 first_cell;
uniform int layer;
uniform int texture_filter;
// What the mesh's block light and sky light are multiplied by.
uniform vec2 level_scale;

in vec3 point;
in vec2 uv;
centroid in vec2 inner_uv;
centroid in vec3 in_mesh;
centroid in vec2 levels;
centroid in float openness;
flat in vec3 normal;
flat in vec4 colour;
flat in vec3 tint;
flat in uvec4 tile;
flat in float glow;
flat in int is_fluid;
flat in int is_plant;

out vec4 pixel;

const int OPAQUE = 0, CUTOUT = 1, TRANSLUCENT = 2;
const int NEAREST = 0, MIPMAP = 1, LINEAR = 2;
const float STAND_IN_SIDE = 8.0;

float noise(vec2 at) {
    return fract(sin(dot(at, vec2(12.99, 78.23))) * 4375.85);
}

// Where the resources have no texture, the block's colour with a little noise stands in for it.
// `footprint` is the part of the texture's side that a pixel covers.
vec4 stand_in(vec2 at, float footprint) {
    at = fract(at);
    float contrast = 0.25 * (1.0 - smoothstep(0.2, 1.0, footprint * STAND_IN_SIDE));
    vec3 speckled = colour.rgb * (1.0 + (noise(floor(at * STAND_IN_SIDE)) - 0.5) * contrast);
    if (layer != CUTOUT) return vec4(speckled, colour.a);
    // Plants are cut into blades, and what is clear, as glass is, keeps only its rim.
    bool is_blade = at.y >= 1.3 * noise(floor(at.xx * 16.0));
    bool is_rim = any(greaterThan(abs(at - 0.5), vec2(0.44)));
    return vec4(speckled, float(is_plant == 1 ? is_blade : colour.a == 1.0 || is_rim));
}

vec4 texel(vec2 at, vec2 dx, vec2 dy) {
    if (tile.y == 0u) return stand_in(at, max(length(dx), length(dy)));
    ivec3 cell = first_cell + ivec3(floor(in_mesh));
    return vxr_texel(textures, tile, at, dx, dy, cell) * vec4(tint, 1.0);
}

// Blends the four nearest texels. The GPU's own filter would reach into the next tile of the layer.
vec4 blended_texel(vec2 at, vec2 dx, vec2 dy) {
    float side = tile.y == 0u ? STAND_IN_SIDE : float(tile.y & 0xFFFFu);
    vec2 share = fract(at * side - 0.5);
    vec2 low = at - share / side;
    vec2 high = low + 1.0 / side;
    vec4 upper = mix(texel(low, dx, dy), texel(vec2(high.x, low.y), dx, dy), share.x);
    vec4 lower = mix(texel(vec2(low.x, high.y), dx, dy), texel(high, dx, dy), share.x);
    return mix(upper, lower, share.y);
}

vec4 surface() {
    // With no slope, the sharpest level is taken at any distance.
    float slope = float(texture_filter != NEAREST);
    vec2 dx = dFdx(uv) * slope;
    vec2 dy = dFdy(uv) * slope;
    vec4 nearest = texel(inner_uv, dx, dy);
    // The edges of a cutout stay sharp, since its clear texels have no colour to blend with.
    if (texture_filter != LINEAR || layer == CUTOUT) return nearest;
    return blended_texel(inner_uv, dx, dy);
}

void main() {
    vec4 own = surface();
    if (layer == CUTOUT && own.a < 0.5) discard;
    // Of what is translucent, only a fluid's surface shows from behind.
    if (!gl_FrontFacing && is_fluid == 0) discard;
    vec3 light = light_on(point, normal, levels * level_scale) * mix(0.35, 1.0, openness);
    pixel = vec4(on_screen(own.rgb * max(light, glow), point), layer == TRANSLUCENT ? own.a : 1.0);
}
