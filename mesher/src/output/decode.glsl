// Decodes voxrt's packed quads. Draw each quad as an instance of six vertices, with its first four
// words as a uvec4 attribute, and call vxr_vertex(quad, gl_VertexID, 0.0).

// voxrt's shader table, as an RGBA32UI texture 1024 texels wide with nearest filtering.
uniform highp usampler2D vxr_table;

struct VxrVertex {
    vec3 position; // in blocks, from the mesh's least corner
    vec3 normal;
    vec2 uv;       // one repeat for each block; (0, 0) is the top left
    vec4 colour;   // the block's own, linear
    float sky;     // light from 0 to 1
    float block;
    float open;    // 1 where nothing shades the corner, down to 0
    vec2 flow;     // of a fluid's surface, along x and z
    uint texture_index;
    uint tint;
    uint block_id;
    uint emission; // the light that the block gives, from 0 to 15
    uint corner;   // from 0 to 3: which word of the coloured layout is this vertex's
};

uvec4 vxr_entry(uint at) {
    return texelFetch(vxr_table, ivec2(at & 1023u, at >> 10), 0);
}

// `overlap` grows the quad at each edge, in blocks: 1.0 / 512.0 closes pinholes in opaque meshes.
VxrVertex vxr_vertex(uvec4 quad, int vertex, float overlap) {
    bool fluid = (quad.x >> 29 & 1u) == 1u;
    uint facing = quad.x >> 26 & 7u;
    uvec4 corners = uvec4(quad.z, quad.z >> 16, quad.w, quad.w >> 16) & 0xFFFFu;
    uvec4 shading = fluid ? corners & 0x0FFFu : corners;
    // The cut between the two triangles joins the corners that are less shaded.
    uvec4 rank = shading ^ 0xF000u;
    uint turn = rank.x + rank.z < rank.y + rank.w ? 1u : 0u;
    uint corner = ((0xE24u >> 2 * (vertex % 6) & 3u) + turn) & 3u;

    uvec4 state = vxr_entry(quad.y & 0xFFFFFu);
    uint model = fluid ? state.z + 6u * facing : state.x + 6u * (quad.y >> 20);
    vec4 vs = uintBitsToFloat(vxr_entry(model + 4u));
    vec4 origin = uintBitsToFloat(vxr_entry(model));
    vec4 first = uintBitsToFloat(vxr_entry(model + 1u)) - origin;
    vec4 last = uintBitsToFloat(vxr_entry(model + 3u)) - origin;
    vec4 point = uintBitsToFloat(vxr_entry(model + corner));
    uvec4 rest = vxr_entry(model + 5u);

    // Merging stretches a quad along its first and its last edge.
    vec2 far = vec2(corner == 1u || corner == 2u, corner >= 2u);
    vec2 extra = far * vec2(quad.x >> 18 & 15u, quad.x >> 22 & 15u);
    vec2 grown = extra + (far * 2.0 - 1.0) * overlap;
    VxrVertex v;
    v.position = point.xyz + first.xyz * grown.x + last.xyz * grown.y;
    v.uv = vec2(point.w, vs[corner]) + vec2(first.w, vs.y - vs.x) * extra.x
        + vec2(last.w, vs.w - vs.x) * extra.y;
    v.normal = uintBitsToFloat(rest.xyz);
    v.flow = vec2(0.0);
    uint slot = rest.w;
    if (fluid) {
        uint code = corners[corner] >> 12;
        float drop = code == 15u ? 0.0 : point.y * (1.0 - float(code + 2u) / 18.0);
        v.position.y -= drop;
        v.position -= v.normal * float(quad.x >> 30 & 1u) / 1024.0;
        v.uv.y += facing < 2u ? 0.0 : drop;
        v.flow = vec2(ivec2(quad.y << 6, quad.y) >> 26) / 31.0;
        slot = facing >= 2u || quad.y >> 20 != 0u ? 1u : 0u;
    }
    v.position += vec3(uvec3(quad.x, quad.x >> 6, quad.x >> 12) & 63u);

    uvec4 surface = vxr_entry(state.y + slot);
    vec4 srgb = vec4(uvec4(surface.z) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
    vec3 curved = pow((srgb.rgb + 0.055) / 1.055, vec3(2.4));
    v.colour = vec4(mix(srgb.rgb / 12.92, curved, greaterThan(srgb.rgb, vec3(0.04045))), srgb.a);
    v.block = float(shading[corner] & 63u) / 60.0;
    v.sky = float(shading[corner] >> 6 & 63u) / 60.0;
    v.open = 1.0 - float(shading[corner] >> 12) / 12.0;
    v.texture_index = surface.x;
    v.tint = surface.y;
    v.block_id = quad.y & 0xFFFFFu;
    v.emission = state.w;
    v.corner = corner;
    return v;
}

// Block light in red, green and blue, from the last four words of the coloured layout.
vec3 vxr_light_colour(uvec4 colours, uint corner) {
    return vec3(uvec3(colours[corner]) >> uvec3(0, 8, 16) & 255u) / 60.0;
}
