// The guest's quads, lit by the game's sun and by the light in their own vertices.

uniform sampler2D image;
uniform int layer;

centroid in vec2 uv;
centroid in vec4 colour;
centroid in vec4 light_levels;
centroid in float openness;
in vec3 point;
in vec3 normal;

out vec4 pixel;

// Each level of light is a good deal dimmer than the one above it.
vec4 brightness(vec4 levels) {
    return pow(levels, vec4(5.0));
}

void main() {
    vec4 surface = texture(image, uv) * colour;
    if (layer == CUTOUT && surface.a < 0.5) discard;
    vec3 facing = normalize(normal);
    vec4 own = brightness(light_levels);
    vec3 scattered = skylight(facing) * mix(0.1, 1.0, own.a) + own.rgb * lamp_strength();
    vec3 light = scattered * mix(0.4, 1.0, openness) + sunlight(point, facing);
    float alpha = layer == TRANSLUCENT ? surface.a : 1.0;
    pixel = vec4(on_screen(surface.rgb * light, point), 1.0) * alpha;
}
