//! Reading blocks and light, and what follows from them.

use foldhash::HashSet;
use voxrt_core::internal::{
    BlockBoxExt, BoxArraysExt, ClipExt, ClipboardExt, SectionMapExt, sorted_sections,
};
use voxrt_core::{BlockBox, BlockId, BlockPos, Clip, Light, Section, SectionPos, ShapeBox};
use voxrt_lighting::{LightEngine, LightSample};
use voxrt_mesher::internal::VisibilityExt;
use voxrt_mesher::{Camera, Emitter, SectionCollider, Visibility};

use super::World;

use crate::error::Result;

impl World {
    /// The block in a cell, or [`BlockId::UNKNOWN`] if its section is unknown.
    #[inline]
    pub fn get_block(&self, pos: impl Into<BlockPos>) -> BlockId {
        self.map.block(pos.into())
    }

    /// Reads a box into an array, in which x changes fastest, then z, then y.
    pub fn read_blocks(&self, area: BlockBox, out: &mut [BlockId]) -> Result {
        Ok(self.map.read_box(area, out)?)
    }

    /// Copies the blocks and their data between two corners, both included, all of which must be known. The copy
    /// can be pasted into any world.
    pub fn copy(&self, from: impl Into<BlockPos>, to: impl Into<BlockPos>) -> Result<Clip> {
        let area = BlockBox::new(from, to);
        let clip = self.map.copy(area)?;
        let mut data = self.data_in(area);
        data.retain(|(cell, _)| self.get_data(*cell).is_some());
        Ok(clip.with_data(data))
    }

    /// A copy of a loaded section.
    pub fn section(&self, pos: impl Into<SectionPos>) -> Option<Section> {
        self.map.section(pos.into())
    }

    /// The loaded sections, sorted.
    pub fn sections(&self) -> Vec<SectionPos> {
        sorted_sections(self.map.positions().collect())
    }

    /// The smallest box of whole sections that holds every block but air, if there is any.
    pub fn bounds(&self) -> Option<BlockBox> {
        let is_air = |(block, _): (BlockId, _)| self.blocks().traits(block).is_air;
        let filled = self.map.positions().filter(|&pos| !self.map.masked(pos).counts().all(is_air));
        filled.map(SectionPos::blocks).reduce(BlockBox::union)
    }

    /// The light in a cell. It is `None` if the cell is unknown, if an update has yet to light
    /// it, or if the world has no light.
    pub fn get_light(&self, pos: impl Into<BlockPos>) -> Option<Light> {
        self.light.as_ref()?.light(&self.map, pos.into())
    }

    /// The block light in a cell in red, green and blue, which are equal unless light is coloured.
    pub fn get_light_colour(&self, pos: impl Into<BlockPos>) -> Option<[u8; 3]> {
        self.light.as_ref()?.light_colour(&self.map, pos.into())
    }

    /// The light at any point, blended as on a mesh, to light an actor by.
    pub fn sample_light(&self, point: [f64; 3]) -> Option<LightSample> {
        self.light.as_ref()?.sample(&self.map, point)
    }

    /// Reads the light of a box in the order of [`Self::read_blocks`], and says whether all of it
    /// is lit. Cells for which [`Self::get_light`] has no answer read as dark.
    pub fn read_light(&self, area: BlockBox, out: &mut [Light]) -> Result<bool> {
        let Some(light) = &self.light else {
            area.checked()?.check_length(out.len())?;
            out.fill(Light::default());
            return Ok(false);
        };
        Ok(light.read_box(&self.map, area, out)?)
    }

    /// A section's solids and fluids as merged boxes, each with its block, for a host's own physics.
    /// They are in the world's coordinates. An unknown section is one solid box of [`BlockId::UNKNOWN`].
    pub fn colliders(&self, pos: impl Into<SectionPos>) -> Vec<SectionCollider> {
        voxrt_mesher::internal::colliders(&self.map, pos.into())
    }

    /// A section's collision alone, in blocks from its origin. Boxes of different blocks are merged too.
    pub fn collision_boxes(&self, pos: impl Into<SectionPos>) -> Vec<ShapeBox> {
        voxrt_mesher::internal::collision_boxes(&self.map, pos.into())
    }

    /// The blocks of a section that give light, for a host's own lights.
    pub fn emitters(&self, pos: impl Into<SectionPos>) -> Vec<Emitter> {
        voxrt_mesher::internal::emitters(&self.map, pos.into())
    }

    /// Which sides of a section can be seen from which, for a host's own culling.
    pub fn visibility(&self, pos: impl Into<SectionPos>) -> Visibility {
        let pos = pos.into();
        self.visibility.get(&pos).copied().unwrap_or_else(|| Visibility::of(&self.map, pos))
    }

    /// The sections, or batches, whose meshes a camera may see, nearest first. Caves that are
    /// closed off are left out, and nothing that can be seen ever is.
    pub fn visible_sections(&mut self, camera: &Camera) -> Result<Vec<SectionPos>> {
        self.edit_run.end();
        let Self { map, visibility, .. } = self;
        let visibility_of = |pos| {
            if map.contains(pos) {
                *visibility.entry(pos).or_insert_with(|| Visibility::of(map, pos))
            } else {
                Visibility::of(map, pos)
            }
        };
        let mut sections = voxrt_mesher::internal::visible_sections(map, camera, visibility_of)?;
        if let Some(meshes) = &self.meshes
            && meshes.outbox.is_batched()
        {
            let mut seen = HashSet::default();
            sections.retain_mut(|pos| {
                *pos = meshes.outbox.batch_origin(*pos);
                seen.insert(*pos)
            });
        }
        Ok(sections)
    }
}

/// The light as it is stored.
#[easy_ext::ext(StoredLightExt)]
pub impl World {
    /// The stored light, as a mesher reads it.
    fn light_map(&self) -> Option<&voxrt_core::LightMap> {
        self.light.as_ref().map(LightEngine::light_map)
    }
}
