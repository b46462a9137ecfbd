// Decodes voxrt's packed quads. Draw each quad as an instance of six vertices, with its first four
// words as a vec4u attribute, and call vxr_vertex(quad, vertex_index, VXR_OVERLAP).
// Then give the result and the quad's two extra words, if its mesh has any, to vxr_with_extras.
// A fragment shader can call vxr_texel.
//
// Declare voxrt's shader table under any group and binding:
//     @group(0) @binding(0) var<storage, read> vxr_table: array<vec4u>;

// How far to grow opaque and cutout quads, so that no pinholes open between them. For translucent
// quads pass 0.0, since what they shared would be blended twice.
const VXR_OVERLAP: f32 = 1.0 / 512.0;

struct VxrVertex {
    position: vec3f, // in blocks, from the mesh's least corner
    normal: vec3f,
    uv: vec2f,       // one repeat for each block; (0, 0) is the top left
    colour: vec4f,   // the block's own, linear, to draw it in with no texture
    tint_colour: vec3f, // what to multiply its texture by, linear
    tile: vec4u,     // where the resources have its texture, for vxr_texel; all 0 if they lack it
    sky: f32,        // light from 0 to 1
    block: f32,
    open: f32,       // 1 where nothing shades the corner, down to 0
    flow: vec2f,     // of a fluid's surface, along x and z
    texture_index: u32,
    tint: u32,
    block_id: u32,
    emission: u32,   // the light that the block gives, from 0 to 15
    corner: u32,     // from 0 to 3: which word of the coloured layout is this vertex's
}

// From four bytes of sRGB and alpha.
fn vxr_linear(bytes: u32) -> vec4f {
    let srgb = unpack4x8unorm(bytes);
    let curved = pow((srgb.rgb + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(srgb.rgb / 12.92, curved, srgb.rgb > vec3f(0.04045)), srgb.a);
}

// `overlap` grows the quad at each edge, in blocks. The manual's page on meshes lists a quad's bits.
fn vxr_vertex(quad: vec4u, vertex: u32, overlap: f32) -> VxrVertex {
    let fluid = extractBits(quad.x, 29u, 1u) == 1u;
    let facing = extractBits(quad.x, 26u, 3u);
    let corners = (quad.zzww >> vec4u(0, 16, 0, 16)) & vec4u(0xFFFF);
    let shading = select(corners, corners & vec4u(0x0FFF), fluid);
    // The cut between the two triangles joins the corners that are less shaded. With its
    // occlusion inverted, a corner is the greater number the brighter it is.
    let brightness = shading ^ vec4u(0xF000);
    let flipped = u32(brightness.x + brightness.z < brightness.y + brightness.w);
    // 0xE24 lists the corners 0, 1, 2, 0, 2, 3 of the six vertices, in two bits each.
    let corner = (extractBits(0xE24u, 2u * (vertex % 6u), 2u) + flipped) & 3u;

    // A model's quad is six entries: four corners with their u, the four v, and the normal.
    // A fluid takes its quad from the plain cube.
    let block_entry = vxr_table[quad.y & 0xFFFFFu];
    let model = select(block_entry.x + 6u * (quad.y >> 20u), block_entry.z + 6u * facing, fluid);
    let v_of_corner = bitcast<vec4f>(vxr_table[model + 4u]);
    let origin = bitcast<vec4f>(vxr_table[model]);
    let first = bitcast<vec4f>(vxr_table[model + 1u]) - origin;
    let last = bitcast<vec4f>(vxr_table[model + 3u]) - origin;
    let in_cell = bitcast<vec4f>(vxr_table[model + corner]);
    let normal_and_surface = vxr_table[model + 5u];

    // Merging stretches a quad along its first and its last edge.
    let far = vec2f(f32(corner == 1u || corner == 2u), f32(corner >= 2u));
    let extra = far * vec2f((quad.xx >> vec2u(18, 22)) & vec2u(15));
    let grown = extra + (far * 2.0 - 1.0) * overlap;
    var v: VxrVertex;
    v.position = in_cell.xyz + first.xyz * grown.x + last.xyz * grown.y;
    v.uv = vec2f(in_cell.w, v_of_corner[corner])
        + vec2f(first.w, v_of_corner.y - v_of_corner.x) * extra.x
        + vec2f(last.w, v_of_corner.w - v_of_corner.x) * extra.y;
    v.normal = bitcast<vec3f>(normal_and_surface.xyz);
    var surface_number = normal_and_surface.w;
    if fluid {
        // A height is in eighteenths less two, but 15 is a full cell. Only upper corners drop.
        let code = corners[corner] >> 12u;
        let drop = select(in_cell.y * (1.0 - f32(code + 2u) / 18.0), 0.0, code == 15u);
        v.position.y -= drop;
        v.position -= v.normal * f32(extractBits(quad.x, 30u, 1u)) / 1024.0;
        v.uv.y += select(drop, 0.0, facing < 2u);
        // Each part of the flow is six signed bits.
        v.flow = vec2f(bitcast<vec2i>(vec2u(quad.y << 6u, quad.y)) >> vec2u(26)) / 31.0;
        // A fluid's first surface is still, and its second flows.
        surface_number = u32(facing >= 2u || (quad.y >> 20u) != 0u);
    }
    v.position += vec3f((quad.xxx >> vec3u(0, 6, 12)) & vec3u(63));

    let surface = vxr_table[block_entry.y + surface_number];
    v.colour = vxr_linear(surface.z);
    v.tint_colour = vxr_linear(surface.w).rgb;
    // The tiles follow the six quads of the plain cube.
    v.tile = vxr_table[block_entry.z + 36u + surface.x];
    if fluid && surface_number == 1u && v.tile.y != 0u {
        // The game's texture of a flowing fluid is two blocks wide. On a top its v follows the flow.
        let from_middle = v.uv - 0.5;
        let turned = vec2f(dot(from_middle, vec2f(v.flow.y, -v.flow.x)), dot(from_middle, v.flow));
        v.uv = select(0.5 + turned / 2.0, v.uv / 2.0, facing >= 2u);
    }
    v.block = f32(shading[corner] & 63u) / 60.0;
    v.sky = f32(extractBits(shading[corner], 6u, 6u)) / 60.0;
    v.open = 1.0 - f32(shading[corner] >> 12u) / 12.0;
    v.texture_index = surface.x;
    v.tint = surface.y;
    v.block_id = quad.y & 0xFFFFFu;
    v.emission = block_entry.w;
    v.corner = corner;
    return v;
}

// Block light in red, green and blue, from the last four words of the coloured layout.
fn vxr_light_colour(colours: vec4u, corner: u32) -> vec3f {
    return unpack4x8unorm(colours[corner]).rgb * (255.0 / 60.0);
}

// Gives a vertex its biome's colour and its offset, or for a fluid its exact height.
fn vxr_with_extras(vertex: VxrVertex, quad: vec4u, extras: vec2u) -> VxrVertex {
    var v = vertex;
    if extras.x != 0u {
        let in_biome = vxr_linear(extras.x).rgb;
        let ratio = in_biome / max(v.tint_colour, vec3f(1e-7));
        v.colour = vec4f(min(v.colour.rgb * ratio, vec3f(1.0)), v.colour.a);
        v.tint_colour = in_biome;
    }
    let signed_bytes = vec4f(bitcast<vec4i>(vec4u(extras.y) << vec4u(24, 16, 8, 0)) >> vec4u(24));
    if extractBits(quad.x, 29u, 1u) == 0u {
        v.position += signed_bytes.xyz / vec3f(120.0, 150.0, 120.0);
    } else {
        let lift = signed_bytes[v.corner] / 1512.0;
        v.position.y += lift;
        let in_texture = select(lift, lift / 2.0, v.tile.y != 0u);
        v.uv.y -= select(in_texture, 0.0, extractBits(quad.x, 26u, 3u) < 2u);
    }
    return v;
}

// The product of two numbers of 64 bits, each as its low and its high word.
fn vxr_times(a: vec2u, b: vec2u) -> vec2u {
    let halves = vec4u(a.x & 0xFFFFu, a.x >> 16u, b.x & 0xFFFFu, b.x >> 16u);
    let one = halves.y * halves.z + ((halves.x * halves.z) >> 16u);
    let other = halves.x * halves.w + (one & 0xFFFFu);
    let carried = halves.y * halves.w + (one >> 16u) + (other >> 16u);
    return vec2u(a.x * b.x, carried + a.x * b.y + a.y * b.x);
}

fn vxr_plus_eleven(a: vec2u) -> vec2u {
    return vec2u(a.x + 11u, a.y + u32(a.x + 11u < 11u));
}

fn vxr_wide(number: i32) -> vec2u {
    return bitcast<vec2u>(vec2i(number, number >> 31u));
}

// Turns and mirrors a point of a texture as the game does in a cell: by the cell's seed, and one
// draw of Java's generator of random numbers.
fn vxr_turned(tile: vec4u, uv: vec2f, cell: vec3i) -> vec2f {
    let count = tile.y >> 24u;
    if count == 0u {
        return uv;
    }
    let from_z = vxr_times(vxr_wide(cell.z), vec2u(116129781, 0));
    let mixed = vxr_wide(cell.x * 3129871) ^ from_z ^ vxr_wide(cell.y);
    let seed = vxr_times(mixed, vxr_plus_eleven(vxr_times(mixed, vec2u(42317861, 0))));
    let multiplier = vec2u(0xDEECE66Du, 5u);
    let first = vec2u((seed.x >> 16u) | (seed.y << 16u), seed.y >> 16u) ^ multiplier;
    let state = vxr_plus_eleven(vxr_times(first, multiplier));
    let bits = (state.x >> 17u) | ((state.y & 0xFFFFu) << 15u);
    let picked = select(bits % count, ((bits >> 26u) * count) >> 5u, countOneBits(count) == 1u);
    let turn = select(tile.w, tile.z, picked < 8u) >> (4u * (picked & 7u));
    let exchanged = select(uv.yx, uv, (turn & 1u) == 0u);
    return select(exchanged, 1.0 - exchanged, (vec2u(turn) & vec2u(2, 4)) != vec2u(0));
}

// A texel of the resources' texture array, which should be sRGB, with a sampler that is nearest
// within a level and linear between them. `uv_dx` and `uv_dy` are dpdx(uv) and dpdy(uv), and `cell` is
// where the block lies in the world. It is white if the resources lack the texture.
fn vxr_texel(
    textures: texture_2d_array<f32>,
    nearest: sampler,
    tile: vec4u,
    uv: vec2f,
    uv_dx: vec2f,
    uv_dy: vec2f,
    cell: vec3i,
) -> vec4f {
    let side = f32(tile.y & 0xFFFFu);
    if side == 0.0 {
        return vec4f(1.0);
    }
    let in_tile = clamp(vxr_turned(tile, fract(uv), cell) * side, vec2f(0.01), vec2f(side - 0.01));
    let corner = vec2f(vec2u(tile.x & 0xFFFFu, tile.x >> 16u));
    let in_layer = (corner + in_tile) / f32(textureDimensions(textures).x);
    // A tile has no level at which it is less than one texel.
    let texels = clamp(max(length(uv_dx), length(uv_dy)) * side, 1.0, side);
    return textureSampleLevel(textures, nearest, in_layer, extractBits(tile.y, 16u, 8u), log2(texels));
}
