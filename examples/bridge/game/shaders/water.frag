// The pond, which mirrors the sky.

uniform float time;

centroid in vec4 colour;
in vec3 point;

out vec4 pixel;

vec3 rippled_normal() {
    vec2 at = point.xy / METRE;
    vec2 slope = sin(at * 3.1 + 1.7 * sin(at.yx * 1.3 + time) + 1.4 * time);
    return normalize(vec3(0.025 * slope, 1.0));
}

void main() {
    vec3 facing = rippled_normal();
    vec3 ray = normalize(point - eye);
    // The flatter the view, the more is mirrored.
    float mirrored = mix(0.05, 1.0, pow(1.0 - abs(dot(ray, facing)), 4.0));
    vec3 own = colour.rgb * (skylight(facing) + sunlight(point, facing));
    vec3 seen = mix(own, sky_colour(reflect(ray, facing)), mirrored);
    pixel = vec4(on_screen(seen, point), 1.0) * mix(0.65, 1.0, mirrored);
}
