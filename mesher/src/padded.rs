//! Meshing a host's own array of 18³ cells: a section, and one cell around it.

use std::sync::Arc;

use voxrt_core::internal::{
    Channel, Levels, LightMapExt, NeighbourSet, SectionLight, SectionMapExt,
};
use voxrt_core::{
    BlockBox, BlockId, BlockPos, BlockTable, EditError, Light, LightMap, SECTION_VOLUME, Section,
    SectionMap, SectionPos,
};

use crate::{MeshOptions, Mesher, PackedMesh};

/// The cells in a section with one more on every side.
pub const PADDED_VOLUME: usize = 18 * 18 * 18;

/// The outer cells on opposite sides fall on opposite sides of a section, so one section can stand
/// in for both neighbours. That makes eight sections of the 27.
const STAND_INS: usize = 8;

impl Mesher {
    /// Meshes the middle 16³ of an array indexed `x + 18z + 324y`, with light, if given, indexed likewise.
    pub fn mesh_padded(
        &mut self,
        table: &Arc<BlockTable>,
        blocks: &[BlockId; PADDED_VOLUME],
        light: Option<&[Light; PADDED_VOLUME]>,
        options: MeshOptions,
        out: &mut PackedMesh,
    ) -> Result<(), EditError> {
        let mut cells: Vec<[BlockId; SECTION_VOLUME]> = bytemuck::zeroed_vec(STAND_INS);
        for (pos, &block) in padded_cells().zip(blocks) {
            cells[stand_in_for(pos.section())][pos.local().index()] = block;
        }
        let mut map = match self.padded.take() {
            Some(map) if Arc::ptr_eq(map.table(), table) => map,
            _ => SectionMap::new(table.clone()),
        };
        for (stand_in, cells) in cells.iter().enumerate() {
            map.insert_at_each(positions_of(stand_in), Section::from_ids(cells))?;
        }
        let light = light.map(light_map_of);
        self.mesh(&map, light.as_ref(), SectionPos::default(), options, out);
        self.padded = Some(map);
        Ok(())
    }
}

/// The cells of a padded array, in its order.
fn padded_cells() -> impl Iterator<Item = BlockPos> {
    BlockBox::new([-1; 3], [16; 3]).cells()
}

/// The number of the section that stands in at a position: a bit for each axis on which that is
/// off the middle.
fn stand_in_for(pos: SectionPos) -> usize {
    usize::from(pos.x != 0) + 2 * usize::from(pos.y != 0) + 4 * usize::from(pos.z != 0)
}

fn positions_of(stand_in: usize) -> impl Iterator<Item = SectionPos> + Clone {
    NeighbourSet::ALL
        .around(SectionPos::default())
        .filter(move |&pos| stand_in_for(pos) == stand_in)
}

fn light_map_of(light: &[Light; PADDED_VOLUME]) -> LightMap {
    let mut levels = vec![[Levels::uniform(0); 2]; STAND_INS];
    for (pos, light) in padded_cells().zip(light) {
        let [block, sky] = &mut levels[stand_in_for(pos.section())];
        block.set(pos.local(), light.block.min(15));
        sky.set(pos.local(), light.sky.min(15));
    }
    let mut map = LightMap::new(false);
    for (stand_in, [block, sky]) in levels.iter().enumerate() {
        for pos in positions_of(stand_in) {
            let mut light = SectionLight::dark(pos);
            light.set(Channel::Block, block);
            light.set(Channel::Sky, sky);
            map.insert(light);
        }
    }
    map
}
