// One triangle that covers the screen, as far away as can be.

// From -1 to 1.
out vec2 screen_point;

void main() {
    screen_point = 4.0 * vec2(gl_VertexID % 2, gl_VertexID / 2) - 1.0;
    gl_Position = vec4(screen_point, 1.0, 1.0);
}
