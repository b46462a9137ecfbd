// The guest's overlay, and a veil with two bars while the game is paused.

uniform sampler2D image;
uniform bool shows_image;
uniform bool is_paused;

in vec2 screen_point;

out vec4 pixel;

void main() {
    // Its first row is the top one.
    pixel = shows_image ? texture(image, screen_point * vec2(0.5, -0.5) + 0.5) : vec4(0.0);
    if (!is_paused) return;
    vec2 from_middle = abs(screen_point);
    bool is_bar = from_middle.x > 0.015 && from_middle.x < 0.05 && from_middle.y < 0.12;
    pixel = is_bar ? vec4(1.0) : mix(pixel, vec4(0.0, 0.0, 0.0, 1.0), 0.5);
}
