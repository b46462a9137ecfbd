// Decodes voxrt's packed quads. Draw each quad as an instance of six vertices, with its first four
// words as a uvec4 attribute, and call vxr_vertex(quad, gl_VertexID, VXR_OVERLAP).
// Then give the result and the quad's two extra words, if its mesh has any, to vxr_with_extras.
// A fragment shader can include this too, for vxr_texel.

// voxrt's shader table, as an RGBA32UI texture 1024 texels wide with nearest filtering.
uniform highp usampler2D vxr_table;

// How far to grow opaque and cutout quads, so that no pinholes open between them. For translucent
// quads pass 0.0, since what they shared would be blended twice.
const float VXR_OVERLAP = 1.0 / 512.0;

struct VxrVertex {
    vec3 position; // in blocks, from the mesh's least corner
    vec3 normal;
    vec2 uv;       // one repeat for each block; (0, 0) is the top left
    vec4 colour;   // the block's own, linear, to draw it in with no texture
    vec3 tint_colour; // what to multiply its texture by, linear
    uvec4 tile;    // where the resources have its texture, for vxr_texel; all 0 if they lack it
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

// From four bytes of sRGB and alpha.
vec4 vxr_linear(uint bytes) {
    vec4 srgb = vec4(uvec4(bytes) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
    vec3 curved = pow((srgb.rgb + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(srgb.rgb / 12.92, curved, greaterThan(srgb.rgb, vec3(0.04045))), srgb.a);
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
    v.colour = vxr_linear(surface.z);
    v.tint_colour = vxr_linear(surface.w).rgb;
    // The tiles follow the six quads of the plain cube.
    v.tile = vxr_entry(block_entry.z + 36u + surface.x);
    if (fluid && surface_number == 1u && v.tile.y != 0u) {
        // The game's texture of a flowing fluid is two blocks wide. On a top its v follows the flow.
        vec2 from_middle = v.uv - 0.5;
        vec2 turned = vec2(dot(from_middle, vec2(v.flow.y, -v.flow.x)), dot(from_middle, v.flow));
        v.uv = facing >= 2u ? v.uv / 2.0 : 0.5 + turned / 2.0;
    }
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

// Gives a vertex its biome's colour and its offset, or for a fluid its exact height.
VxrVertex vxr_with_extras(VxrVertex v, uvec4 quad, uvec2 extras) {
    if (extras.x != 0u) {
        vec3 in_biome = vxr_linear(extras.x).rgb;
        v.colour.rgb = min(v.colour.rgb * in_biome / max(v.tint_colour, 1e-7), 1.0);
        v.tint_colour = in_biome;
    }
    vec4 signed_bytes = vec4(ivec4(uvec4(extras.y) << uvec4(24, 16, 8, 0)) >> 24);
    if ((quad.x >> 29 & 1u) == 0u) {
        v.position += signed_bytes.xyz / vec3(120.0, 150.0, 120.0);
    } else {
        float lift = signed_bytes[v.corner] / 1512.0;
        v.position.y += lift;
        v.uv.y -= (quad.x >> 26 & 7u) < 2u ? 0.0 : v.tile.y != 0u ? lift / 2.0 : lift;
    }
    return v;
}

// The product of two numbers of 64 bits, each as its low and its high word.
uvec2 vxr_times(uvec2 a, uvec2 b) {
    uvec4 halves = uvec4(a.x & 0xFFFFu, a.x >> 16, b.x & 0xFFFFu, b.x >> 16);
    uint one = halves.y * halves.z + (halves.x * halves.z >> 16);
    uint other = halves.x * halves.w + (one & 0xFFFFu);
    uint carried = halves.y * halves.w + (one >> 16) + (other >> 16);
    return uvec2(a.x * b.x, carried + a.x * b.y + a.y * b.x);
}

uvec2 vxr_plus_eleven(uvec2 a) {
    return uvec2(a.x + 11u, a.y + uint(a.x + 11u < 11u));
}

uvec2 vxr_wide(int number) {
    return uvec2(number, number >> 31);
}

// Turns and mirrors a point of a texture as the game does in a cell: by the cell's seed, and one
// draw of Java's generator of random numbers.
vec2 vxr_turned(uvec4 tile, vec2 uv, ivec3 cell) {
    uint count = tile.y >> 24;
    if (count == 0u) return uv;
    uvec2 from_z = vxr_times(vxr_wide(cell.z), uvec2(116129781u, 0u));
    uvec2 mixed = vxr_wide(int(uint(cell.x) * 3129871u)) ^ from_z ^ vxr_wide(cell.y);
    uvec2 seed = vxr_times(mixed, vxr_plus_eleven(vxr_times(mixed, uvec2(42317861u, 0u))));
    uvec2 multiplier = uvec2(0xDEECE66Du, 5u);
    uvec2 state = uvec2(seed.x >> 16 | seed.y << 16, seed.y >> 16) ^ multiplier;
    state = vxr_plus_eleven(vxr_times(state, multiplier));
    uint bits = state.x >> 17 | (state.y & 0xFFFFu) << 15;
    uint picked = (count & count - 1u) == 0u ? (bits >> 26) * count >> 5 : bits % count;
    uint turn = (picked < 8u ? tile.z : tile.w) >> 4u * (picked & 7u);
    uv = (turn & 1u) == 0u ? uv : uv.yx;
    return mix(uv, 1.0 - uv, bvec2(turn & 2u, turn & 4u));
}

// A texel of the resources' texture array, which should be sRGB and be filtered
// NEAREST_MIPMAP_LINEAR. `uv_dx` and `uv_dy` are dFdx(uv) and dFdy(uv), and `cell` is where the block
// lies in the world. It is white if the resources lack the texture.
vec4 vxr_texel(highp sampler2DArray textures, uvec4 tile, vec2 uv, vec2 uv_dx, vec2 uv_dy, ivec3 cell) {
    float side = float(tile.y & 0xFFFFu);
    if (side == 0.0) return vec4(1.0);
    vec2 in_tile = clamp(vxr_turned(tile, fract(uv), cell) * side, 0.01, side - 0.01);
    vec2 in_layer = (vec2(tile.x & 0xFFFFu, tile.x >> 16) + in_tile) / float(textureSize(textures, 0).x);
    // A tile has no level at which it is less than one texel.
    float texels = clamp(max(length(uv_dx), length(uv_dy)) * side, 1.0, side);
    return textureLod(textures, vec3(in_layer, float(tile.y >> 16 & 255u)), log2(texels));
}
