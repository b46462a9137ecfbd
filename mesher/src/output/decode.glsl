// Decodes voxrt's packed quads. Draw each quad as an instance of six vertices, with its first four
// words as a uvec4 attribute, and call vxr_vertex(quad, gl_VertexID, VXR_OVERLAP).

// voxrt's shader table, as an RGBA32UI texture 1024 texels wide with nearest filtering.
uniform highp usampler2D vxr_table;

// How far to grow opaque and cutout quads, so that no pinholes open between them. For translucent
// quads pass 0.0, since what they shared would be blended twice.
const float VXR_OVERLAP = 1.0 / 512.0;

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

// `overlap` grows the quad at each edge, in blocks. The manual's page on meshes lists a quad's bits.
VxrVertex vxr_vertex(uvec4 quad, int vertex, float overlap) {
    bool fluid = (quad.x >> 29 & 1u) == 1u;
    uint facing = quad.x >> 26 & 7u;
    uvec4 corners = uvec4(quad.z, quad.z >> 16, quad.w, quad.w >> 16) & 0xFFFFu;
    uvec4 shading = fluid ? corners & 0x0FFFu : corners;
    // The cut between the two triangles joins the corners that are less shaded. With its
    // occlusion inverted, a corner is the greater number the brighter it is.
    uvec4 brightness = shading ^ 0xF000u;
    uint flipped = brightness.x + brightness.z < brightness.y + brightness.w ? 1u : 0u;
    // 0xE24 lists the corners 0, 1, 2, 0, 2, 3 of the six vertices, in two bits each.
    uint corner = ((0xE24u >> 2 * (vertex % 6) & 3u) + flipped) & 3u;

    // A model's quad is six entries: four corners with their u, the four v, and the normal.
    // A fluid takes its quad from the plain cube.
    uvec4 block_entry = vxr_entry(quad.y & 0xFFFFFu);
    uint model = fluid ? block_entry.z + 6u * facing : block_entry.x + 6u * (quad.y >> 20);
    vec4 v_of_corner = uintBitsToFloat(vxr_entry(model + 4u));
    vec4 origin = uintBitsToFloat(vxr_entry(model));
    vec4 first = uintBitsToFloat(vxr_entry(model + 1u)) - origin;
    vec4 last = uintBitsToFloat(vxr_entry(model + 3u)) - origin;
    vec4 in_cell = uintBitsToFloat(vxr_entry(model + corner));
    uvec4 normal_and_surface = vxr_entry(model + 5u);

    // Merging stretches a quad along its first and its last edge.
    vec2 far = vec2(corner == 1u || corner == 2u, corner >= 2u);
    vec2 extra = far * vec2(quad.x >> 18 & 15u, quad.x >> 22 & 15u);
    vec2 grown = extra + (far * 2.0 - 1.0) * overlap;
    VxrVertex v;
    v.position = in_cell.xyz + first.xyz * grown.x + last.xyz * grown.y;
    v.uv = vec2(in_cell.w, v_of_corner[corner])
        + vec2(first.w, v_of_corner.y - v_of_corner.x) * extra.x
        + vec2(last.w, v_of_corner.w - v_of_corner.x) * extra.y;
    v.normal = uintBitsToFloat(normal_and_surface.xyz);
    v.flow = vec2(0.0);
    uint surface_number = normal_and_surface.w;
    if (fluid) {
        // A height is in eighteenths less two, but 15 is a full cell. Only upper corners drop.
        uint code = corners[corner] >> 12;
        float drop = code == 15u ? 0.0 : in_cell.y * (1.0 - float(code + 2u) / 18.0);
        v.position.y -= drop;
        v.position -= v.normal * float(quad.x >> 30 & 1u) / 1024.0;
        v.uv.y += facing < 2u ? 0.0 : drop;
        // Each part of the flow is six signed bits.
        v.flow = vec2(ivec2(quad.y << 6, quad.y) >> 26) / 31.0;
        // A fluid's first surface is still, and its second flows.
        surface_number = facing >= 2u || quad.y >> 20 != 0u ? 1u : 0u;
    }
    v.position += vec3(uvec3(quad.x, quad.x >> 6, quad.x >> 12) & 63u);

    uvec4 surface = vxr_entry(block_entry.y + surface_number);
    vec4 srgb = vec4(uvec4(surface.z) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
    vec3 curved = pow((srgb.rgb + 0.055) / 1.055, vec3(2.4));
    v.colour = vec4(mix(srgb.rgb / 12.92, curved, greaterThan(srgb.rgb, vec3(0.04045))), srgb.a);
    v.block = float(shading[corner] & 63u) / 60.0;
    v.sky = float(shading[corner] >> 6 & 63u) / 60.0;
    v.open = 1.0 - float(shading[corner] >> 12) / 12.0;
    v.texture_index = surface.x;
    v.tint = surface.y;
    v.block_id = quad.y & 0xFFFFFu;
    v.emission = block_entry.w;
    v.corner = corner;
    return v;
}

// Block light in red, green and blue, from the last four words of the coloured layout.
vec3 vxr_light_colour(uvec4 colours, uint corner) {
    return vec3(uvec3(colours[corner]) >> uvec3(0, 8, 16) & 255u) / 60.0;
}
