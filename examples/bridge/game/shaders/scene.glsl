// The sun, the sky and the haze, which every shader shares. Colours are linear.

const float METRE = 100.0;
// The VXH_LAYER_ constants.
const int OPAQUE = 0, CUTOUT = 1, TRANSLUCENT = 2;

uniform mat4 view_projection;
uniform mat4 shadow_projection;
uniform sampler2DShadow shadow_map;
uniform vec3 eye;
uniform bool is_under_water;
uniform vec3 toward_sun;
uniform vec3 sun_colour;
uniform vec3 ambient_colour;
uniform vec3 horizon_colour;
uniform vec3 zenith_colour;

vec3 linear_from_srgb(vec3 colour) {
    return pow(colour, vec3(2.2));
}

// From 0, in shadow, to 1.
float sunlit_share(vec3 point, vec3 normal) {
    // A surface would otherwise shade itself.
    vec3 lifted = point + 0.09 * METRE * normal + 0.04 * METRE * toward_sun;
    vec3 in_map = (shadow_projection * vec4(lifted, 1.0)).xyz * 0.5 + 0.5;
    if (any(greaterThan(abs(in_map - 0.5), vec3(0.499)))) return 1.0;
    float half_texel = 0.5 / float(textureSize(shadow_map, 0).x);
    float sum = 0.0;
    for (int corner = 0; corner < 4; corner++) {
        vec2 offset = (2.0 * vec2(corner % 2, corner / 2) - 1.0) * half_texel;
        sum += textureLod(shadow_map, in_map + vec3(offset, 0.0), 0.0);
    }
    return sum / 4.0;
}

vec3 sunlight(vec3 point, vec3 normal) {
    return sun_colour * max(dot(normal, toward_sun), 0.0) * sunlit_share(point, normal);
}

vec3 skylight(vec3 normal) {
    return ambient_colour * (0.75 + 0.25 * normal.z);
}

// Lamps count for less, the brighter the day is.
float lamp_strength() {
    return 3.2 * max(1.0 - 1.7 * ambient_colour.g, 0.0);
}

vec3 sky_colour(vec3 direction) {
    float near_sun = max(dot(direction, toward_sun), 0.0);
    float zenith_share = 1.0 - exp(-max(direction.z, 0.0) * mix(7.0, 3.5, near_sun));
    vec3 glow = sun_colour * (0.25 * pow(near_sun, 12.0) + 0.8 * pow(near_sun, 250.0));
    return mix(horizon_colour, zenith_colour, zenith_share) + glow;
}

// The sRGB colour with which a point appears, through the air or the pond.
vec3 on_screen(vec3 colour, vec3 point) {
    float metres = distance(eye, point) / METRE;
    if (is_under_water) {
        colour = mix(vec3(0.08, 0.35, 0.4) * ambient_colour, colour, exp(-metres / 5.0));
    } else {
        vec3 haze = mix(horizon_colour, zenith_colour, 0.65);
        colour = mix(haze, colour, exp(-pow(metres / 170.0, 2.0)));
    }
    return pow(1.0 - exp(-colour), vec3(1.0 / 2.2));
}
