//! What the quads of a state wear.

use voxrt_core::{BlockId, BlockTable, Face, ModelQuad};

/// The name of the texture on one of a state's quads.
pub fn texture_of<'a>(table: &'a BlockTable, id: BlockId, quad: &ModelQuad) -> &'a str {
    let surface = table.surfaces(id)[usize::from(quad.surface)];
    &table.texture_names()[surface.texture as usize]
}

/// The first of a state's quads that faces one way.
#[track_caller]
pub fn quad_facing<'a>(table: &'a BlockTable, state: &str, face: Face) -> &'a ModelQuad {
    let quads = &table.model(table.id(state).unwrap()).quads;
    quads.iter().find(|quad| quad.facing == Some(face)).unwrap()
}

/// The textures that face down, up, north, south, west and east, with spaces between them.
#[track_caller]
pub fn sides_of(table: &BlockTable, state: &str) -> String {
    let id = table.id(state).unwrap();
    Face::ALL.map(|face| texture_of(table, id, quad_facing(table, state, face))).join(" ")
}

/// The texture coordinates at one corner of the quad that faces one way. Both are in sixteenths.
#[track_caller]
pub fn uv_at(table: &BlockTable, state: &str, face: Face, corner: [u8; 3]) -> [f32; 2] {
    let quad = quad_facing(table, state, face);
    let corner = corner.map(|length| f32::from(length) / 16.0);
    let index = quad.corners.iter().position(|&known| known == corner).unwrap();
    quad.uvs[index].map(|share| share * 16.0)
}
