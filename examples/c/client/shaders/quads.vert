// Each quad is an instance of six vertices, which voxrt's own snippet decodes.

layout(location = 0) in uvec4 quad;
layout(location = 1) in uvec2 extras;

// From the mesh to points that count from the camera.
uniform mat4 placement;
uniform int layer;

out vec3 point;
out vec2 uv;
// With MSAA, the middle of a pixel may lie outside its quad. These are taken inside it.
centroid out vec2 inner_uv;
centroid out vec3 in_mesh;
centroid out vec2 levels;
centroid out float openness;
flat out vec3 normal;
flat out vec4 colour;
flat out vec3 tint;
flat out uvec4 tile;
flat out float glow;
flat out int is_fluid;
flat out int is_plant;

const int TRANSLUCENT = 2;
const uint FLUID_BIT = 1u << 29;

void main() {
    VxrVertex v = vxr_vertex(quad, gl_VertexID, layer == TRANSLUCENT ? 0.0 : VXR_OVERLAP);
    v = vxr_with_extras(v, quad, extras);
    point = (placement * vec4(v.position, 1.0)).xyz;
    uv = v.uv;
    inner_uv = v.uv;
    // A little behind the face, so that it lies in the face's own cell.
    in_mesh = vxr_vertex(quad, gl_VertexID, 0.0).position - v.normal / 64.0;
    levels = vec2(v.block, v.sky);
    openness = v.open;
    normal = normalize(mat3(placement) * v.normal);
    colour = v.colour;
    tint = v.tint_colour;
    tile = v.tile;
    glow = min(float(v.emission) / 7.0, 1.5);
    is_fluid = int((quad.x & FLUID_BIT) != 0u);
    // A plant's quads stand upright and run diagonally.
    is_plant = int(abs(v.normal.x) + abs(v.normal.z) > 1.2);
    gl_Position = view_projection * vec4(point, 1.0);
}
