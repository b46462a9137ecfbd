//! Meshing a host's own array of 18³ cells: a section, and one cell around it.

use std::sync::Arc;

use voxrt_core::kernel::{Levels, Reach};
use voxrt_core::{
    BlockBox, BlockId, BlockTable, Channel, EditError, Light, LightMap, Section, SectionLight,
    SectionMap, SectionPos,
};

use crate::{MeshOptions, Mesher, PackedMesh};

/// The cells in a section with one more on every side.
pub const PADDED_VOLUME: usize = 18 * 18 * 18;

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
        // The outer cells on opposite sides fall on opposite sides of a section, so one section can
        // stand for both neighbours: eight in all, by the axes on which they are outside.
        let kind = |pos: SectionPos| (pos.x & 1 | (pos.y & 1) << 1 | (pos.z & 1) << 2) as usize;
        let mut cells = vec![[BlockId::AIR; 4096]; 8];
        let mut levels = vec![[*Levels::constant(0); 2]; if light.is_some() { 8 } else { 0 }];
        let area = BlockBox::new([-1; 3], [16; 3]);
        for (at, pos) in area.cells().enumerate() {
            cells[kind(pos.section())][pos.local().index()] = blocks[at];
            if let Some(light) = light {
                let [block, sky] = &mut levels[kind(pos.section())];
                block.set(pos.local(), light[at].block.min(15));
                sky.set(pos.local(), light[at].sky.min(15));
            }
        }
        let reused = self.padded.take().filter(|map| Arc::ptr_eq(map.table(), table));
        let (mut map, mut lights) =
            (reused.unwrap_or_else(|| SectionMap::new(table.clone())), LightMap::new(false));
        for (at, cells) in cells.iter().enumerate() {
            let places = Reach::ALL.around(SectionPos::default()).filter(|&pos| kind(pos) == at);
            map.insert_at_each(places.clone(), Section::from_ids(cells))?;
            for (pos, [block, sky]) in places.zip(levels.get(at).into_iter().cycle()) {
                let mut light = SectionLight::dark(pos);
                light.set(Channel::Block, block);
                light.set(Channel::Sky, sky);
                lights.insert(light);
            }
        }
        self.mesh(&map, light.map(|_| &lights), SectionPos::default(), options, out);
        self.padded = Some(map);
        Ok(())
    }
}
