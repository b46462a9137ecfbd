// The twelve edges of a box, as 24 vertices: first the four along x, and then those along y and z.

uniform vec3 least;
uniform vec3 greatest;

// It lies just outside the block, so that the faces do not hide it.
const float MARGIN = 0.004;

void main() {
    vec3 corner = vec3(ivec3(gl_VertexID) >> ivec3(0, 1, 2) & 1);
    for (int axis = 0; axis < gl_VertexID / 8; axis++) corner = corner.zxy;
    gl_Position = view_projection * vec4(mix(least - MARGIN, greatest + MARGIN, corner), 1.0);
}
