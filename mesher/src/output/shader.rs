//! What a shader needs to decode packed quads: a table of the blocks' models, and the code.

use foldhash::HashMap;
use voxrt_core::{BlockId, BlockTable, Model, Surface, Tile};

/// The entries in one row of the texture that [`GLSL`] reads the table from.
const TEXTURE_WIDTH: usize = 1024;

/// GLSL (ES 3.00, or 3.30 and later) that decodes a packed quad in a vertex shader, and reads the
/// textures of resources in a fragment shader.
pub const GLSL: &str = include_str!("decode.glsl");
/// The same in WGSL.
pub const WGSL: &str = include_str!("decode.wgsl");

/// The table that [`GLSL`] and [`WGSL`] read, as entries of four words, padded to whole rows of a
/// texture 1,024 entries wide. Make it again when the block table has changed.
///
/// | entry | words |
/// |---|---|
/// | a block's id | its first quad's entry, its first surface's entry, the plain cube's first quad's entry, and the light that it gives |
/// | a quad, 6 in a row | as floats: x, y, z and u of each corner; the four v; the normal, then as a whole number its surface |
/// | a surface | its texture index, its tint index, its sRGB colour and alpha from the lowest byte, and likewise the colour of its tint |
/// | the 36th after the plain cube's first, and those after it | the [`Tile`] of each texture |
pub fn shader_table(table: &BlockTable) -> Vec<[u32; 4]> {
    let mut entries = vec![[0; 4]; table.len()];
    let cube = add_model(&mut entries, table.model(BlockId::UNKNOWN));
    let tile_of = |texture| table.tiles().get(texture).copied().unwrap_or(Tile::NONE).to_words();
    entries.extend((0..table.texture_names().len()).map(tile_of));
    // Where each model and each list of surfaces has been written, by its address. Many blocks
    // share them.
    let mut written = HashMap::default();
    for block in (0..table.len() as u32).map(BlockId) {
        let (model, surfaces) = (table.model(block), table.surfaces(block));
        let model = *written
            .entry(std::ptr::from_ref(model).addr())
            .or_insert_with(|| add_model(&mut entries, model));
        let surfaces = *written
            .entry(surfaces.as_ptr().addr())
            .or_insert_with(|| add_surfaces(&mut entries, surfaces));
        entries[block.0 as usize] = [model, surfaces, cube, table.traits(block).emission.into()];
    }
    entries.resize(entries.len().next_multiple_of(TEXTURE_WIDTH), [0; 4]);
    entries
}

/// Appends six entries for each of a model's quads, and returns the index of the first.
fn add_model(entries: &mut Vec<[u32; 4]>, model: &Model) -> u32 {
    let first = entries.len() as u32;
    for quad in &model.quads {
        for ([x, y, z], [u, _]) in quad.corners.into_iter().zip(quad.uvs) {
            entries.push([x, y, z, u].map(f32::to_bits));
        }
        entries.push(quad.uvs.map(|[_, v]| v.to_bits()));
        let [x, y, z] = quad.normal.map(f32::to_bits);
        entries.push([x, y, z, quad.surface.into()]);
    }
    first
}

/// Appends an entry for each surface, and returns the index of the first.
fn add_surfaces(entries: &mut Vec<[u32; 4]>, surfaces: &[Surface]) -> u32 {
    let first = entries.len() as u32;
    for surface in surfaces {
        let [red, green, blue] = surface.tint_colour;
        let [colour, tint_colour] =
            [surface.colour, [red, green, blue, u8::MAX]].map(u32::from_le_bytes);
        entries.push([surface.texture, surface.tint.into(), colour, tint_colour]);
    }
    first
}
