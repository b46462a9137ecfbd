// For the game's own vertices, which have only the first three parts, and for the guest's.

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_colour;
layout(location = 3) in vec2 vertex_uv;
layout(location = 4) in float vertex_openness;
layout(location = 5) in vec4 vertex_light;

uniform mat4 placement;

// Without `centroid`, a pixel at a quad's edge could read the next tile of the atlas.
centroid out vec2 uv;
centroid out vec4 colour;
centroid out vec4 light_levels;
centroid out float openness;
out vec3 point;
out vec3 normal;

void main() {
    point = (placement * vec4(vertex_position, 1.0)).xyz;
    normal = mat3(placement) * vertex_normal;
    colour = vec4(linear_from_srgb(vertex_colour.rgb), vertex_colour.a);
    uv = vertex_uv;
    openness = vertex_openness;
    light_levels = vertex_light;
    gl_Position = view_projection * vec4(point, 1.0);
}
