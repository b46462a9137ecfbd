// The edges of a box: four along each axis, with two ends each.

uniform vec3 least;
uniform vec3 greatest;

// The lines would otherwise flicker in the block's own faces.
const float MARGIN = 0.004 * METRE;

void main() {
    int axis = gl_VertexID / 8;
    vec3 along_x = vec3(gl_VertexID % 2, gl_VertexID / 2 % 2, gl_VertexID / 4 % 2);
    vec3 corner = axis == 0 ? along_x : axis == 1 ? along_x.zxy : along_x.yzx;
    gl_Position = view_projection * vec4(mix(least - MARGIN, greatest + MARGIN, corner), 1.0);
}
