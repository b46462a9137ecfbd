//! A scene in the kernels' own hands, with no world around them.

use voxrt::blocks::SectionMap;
use voxrt::light::{LightEngine, LightOptions};
use voxrt::mesh::{MeshOptions, Mesher, PackedMesh};
use voxrt::{BlockBox, BlockId, BlockPos, Light, SectionPos};

/// Sections, and their light.
pub struct LitScene {
    /// The sections.
    pub map: SectionMap,
    light: LightEngine,
}

impl LitScene {
    pub(super) fn new(map: SectionMap) -> Self {
        let mut light = LightEngine::new(&map, LightOptions::default());
        light.update(&map);
        Self { map, light }
    }

    /// Changes a block and brings the light up to date, as a world does.
    pub fn set_block(&mut self, cell: BlockPos, block: BlockId) {
        let old = self.map.set_block(cell, block).expect("a loaded cell");
        self.light.block_changed(&self.map, cell, old);
        self.light.update(&self.map);
    }

    /// Empties the list of relit sections, as a world does when it queues their meshes.
    pub fn forget_relit(&mut self) {
        self.light.take_relit().for_each(drop);
    }

    /// The light of each cell of a box.
    pub fn read_light(&self, area: BlockBox) -> Vec<Light> {
        let mut levels = vec![Light::default(); area.volume() as usize];
        self.light.read_box(&self.map, area, &mut levels).expect("a box in range");
        levels
    }

    /// Meshes one section.
    pub fn mesh(
        &self,
        mesher: &mut Mesher,
        pos: SectionPos,
        options: MeshOptions,
        out: &mut PackedMesh,
    ) {
        mesher.mesh(&self.map, Some(self.light.light_map()), pos, options, out);
    }
}
