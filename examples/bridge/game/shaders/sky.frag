uniform mat4 screen_to_level;

in vec2 screen_point;

out vec4 pixel;

void main() {
    vec4 far = screen_to_level * vec4(screen_point, 1.0, 1.0);
    vec3 direction = normalize(far.xyz / far.w - eye);
    float disc = smoothstep(0.9994, 0.9996, dot(direction, toward_sun));
    vec3 colour = sky_colour(direction) + 12.0 * disc * sun_colour;
    // The sky has no haze before it, but it is far away for one who is in the pond.
    pixel = vec4(on_screen(colour, eye + direction * (is_under_water ? 8.0 * METRE : 0.0)), 1.0);
}
