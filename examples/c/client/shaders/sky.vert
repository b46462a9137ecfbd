// One triangle that covers the screen.

out vec3 direction;

void main() {
    vec2 corner = vec2(gl_VertexID == 1, gl_VertexID == 2) * 4.0 - 1.0;
    // The camera is at the origin, so a point of the near plane is also a direction.
    vec4 near = inverse(view_projection) * vec4(corner, -1.0, 1.0);
    direction = near.xyz / near.w;
    gl_Position = vec4(corner, 0.0, 1.0);
}
