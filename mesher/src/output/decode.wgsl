// Decodes voxrt's packed quads. Draw each quad as an instance of six vertices, with its first four
// words as a vec4u attribute, and call vxr_vertex(quad, vertex_index, VXR_OVERLAP).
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
    colour: vec4f,   // the block's own, linear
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
    let srgb = unpack4x8unorm(surface.z);
    let curved = pow((srgb.rgb + 0.055) / 1.055, vec3f(2.4));
    v.colour = vec4f(select(srgb.rgb / 12.92, curved, srgb.rgb > vec3f(0.04045)), srgb.a);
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
