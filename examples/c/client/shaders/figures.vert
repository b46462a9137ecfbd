layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec3 vertex_colour;
// Block light in red, green and blue, which are equal here, and sky light.
layout(location = 4) in vec4 vertex_levels;

out vec3 point;
centroid out vec2 uv;
flat out vec3 normal;
flat out vec3 colour;
flat out vec2 levels;

void main() {
    point = vertex_position;
    uv = vertex_uv;
    normal = vertex_normal;
    colour = vertex_colour;
    levels = vertex_levels.ra;
    gl_Position = view_projection * vec4(point, 1.0);
}
