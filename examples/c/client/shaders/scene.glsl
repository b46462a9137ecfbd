// The light, the sky and the fog, which every other shader follows. Points count from the camera.

uniform mat4 view_projection;
// From 0, at night, to 1.
uniform float daylight;
// How bright a place without any light is.
uniform float ambient;
uniform vec3 horizon_colour;
uniform vec3 zenith_colour;
// The distances at which fog begins, and at which it hides all.
uniform vec2 fog_range;
// Where the held torch is, and its level of light, which is 0 if there is none.
uniform vec4 torch;

const vec3 MOONLIGHT = vec3(0.6, 0.7, 1.0);
const vec3 LAMPLIGHT = vec3(1.9, 1.35, 0.7);

// The game's curve from a level of light, between 0 and 1, to a brightness.
float brightness(float level) {
    return level / (4.0 - 3.0 * level);
}

// Like a torch that is placed, it loses a level with each block. It is dimmer on what faces away.
float torch_level(vec3 point, vec3 normal) {
    vec3 to_torch = torch.xyz - point;
    float level = max(torch.w - length(to_torch), 0.0) / 15.0;
    return level * mix(0.6, 1.0, smoothstep(-0.3, 0.2, dot(normal, normalize(to_torch))));
}

// What a surface's colour is multiplied by. `levels` has its block light and its sky light.
vec3 light_on(vec3 point, vec3 normal, vec2 levels) {
    vec3 sky = brightness(levels.y) * daylight * mix(MOONLIGHT, vec3(1.0), daylight);
    float block = max(levels.x, torch_level(point, normal));
    vec3 lamps = brightness(block) * LAMPLIGHT * (1.0 - sky);
    float by_side = 0.72 + 0.28 * normal.y + 0.1 * normal.x;
    return (ambient + sky + lamps) * by_side;
}

vec3 sky_colour(vec3 direction) {
    return mix(horizon_colour, zenith_colour, smoothstep(0.0, 0.7, direction.y));
}

// Turns a linear colour into that of the screen, and fades it into the sky behind it.
vec3 on_screen(vec3 colour, vec3 point) {
    float fog = smoothstep(fog_range.x, fog_range.y, length(point.xz));
    return mix(pow(colour, vec3(1.0 / 2.2)), sky_colour(normalize(point)), fog);
}
