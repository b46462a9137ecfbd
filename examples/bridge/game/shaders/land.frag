// The game's own surfaces, lit by its sun and by the guest's lamps.

struct Lamp {
    vec3 position;
    vec3 colour;
    float range;
};

uniform Lamp lamps[16];
uniform int lamp_count;
uniform vec3 tint;

centroid in vec4 colour;
in vec3 point;
in vec3 normal;

out vec4 pixel;

vec3 lamplight(vec3 facing) {
    vec3 sum = vec3(0.0);
    for (int index = 0; index < lamp_count; index++) {
        vec3 to_lamp = lamps[index].position - point;
        float metres = length(to_lamp) / METRE;
        float within_range = max(1.0 - length(to_lamp) / lamps[index].range, 0.0);
        float turned_to_it = max(0.25 + 0.75 * dot(facing, normalize(to_lamp)), 0.0);
        sum += lamps[index].colour * turned_to_it * within_range / (1.0 + 0.3 * metres * metres);
    }
    return sum * lamp_strength();
}

// From 0 to 1, and smooth between the corners of a grid.
float noise(vec2 at) {
    vec2 corner = floor(at);
    vec4 seeds = dot(corner, vec2(1.0, 57.0)) + vec4(0.0, 1.0, 57.0, 58.0);
    vec4 values = fract(sin(seeds) * 4375.85);
    vec2 share = smoothstep(0.0, 1.0, at - corner);
    return mix(mix(values.x, values.y, share.x), mix(values.z, values.w, share.x), share.y);
}

// What faces up is mottled, so that a walker sees the ground go by.
float mottling(vec3 facing) {
    vec2 metres = point.xy / METRE;
    float blotches = noise(metres * 1.3) + 0.6 * noise(metres * 5.0) - 0.8;
    return 1.0 + 0.22 * blotches * smoothstep(0.8, 0.95, facing.z);
}

void main() {
    vec3 facing = normalize(normal);
    vec3 light = skylight(facing) + sunlight(point, facing) + lamplight(facing);
    vec3 surface = colour.rgb * linear_from_srgb(tint) * mottling(facing);
    pixel = vec4(on_screen(surface * light, point), 1.0);
}
