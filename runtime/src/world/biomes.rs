//! Reading and setting biomes, and the colours that they give.

use sha2::{Digest, Sha256};
use voxrt_core::internal::{
    BiomesExt, EditChecksExt, MapBiomesExt, SectionMapExt, TintSampler, sorted_by,
};
use voxrt_core::{BiomeTint, Biomes, BlockBox, BlockPos, EditError, Section, SectionPos};

use super::World;
use super::edits::FEW_SECTIONS;
use super::loading::SLOT_BYTES;
use super::writes::Extent;
use crate::error::Result;
use crate::meshes::Urgency;
use crate::{Cause, ChangeKind};

/// About what the biomes of a section cost, unless it has one that is built in.
const MIXED_BIOME_BYTES: usize = 128;

impl World {
    /// The names of the biomes that have colours of their own, sorted. They need no namespace.
    pub fn biome_names(&self) -> impl Iterator<Item = &str> {
        Biomes::built_in_names().map(|name| name as &str)
    }

    /// The name of the biome at a cell, or `None` if its section is unknown. Where none has been
    /// given, it is `plains`.
    pub fn get_biome(&self, pos: impl Into<BlockPos>) -> Option<&str> {
        let pos = pos.into();
        if self.map.is_unknown(pos.section()) {
            return None;
        }
        Some(self.map.biomes(pos.section()).unwrap_or(Biomes::plains()).get(pos.local()))
    }

    /// The colour that grass, foliage or water has in a cell, as sRGB, blended as in meshes. It is
    /// `None` if the cell's section is unknown.
    pub fn get_tint(&self, pos: impl Into<BlockPos>, tint: BiomeTint) -> Option<[u8; 3]> {
        let pos = pos.into();
        if self.map.is_unknown(pos.section()) {
            return None;
        }
        let cell = pos.local();
        let mut sampler = TintSampler::new(&self.map, pos.section());
        Some(sampler.colour(tint, cell.x(), cell.y() as i32, cell.z()))
    }

    /// Sets the biome between two corners, both included. Biomes are kept for each 4×4×4 cells, so
    /// the box grows to that grid. It is an edit, and is saved.
    ///
    /// # Errors
    /// If [`Biomes`] does not accept the name, or any of the box is out of range or unknown.
    pub fn fill_biome(
        &mut self,
        from: impl Into<BlockPos>,
        to: impl Into<BlockPos>,
        biome: &str,
    ) -> Result {
        let area = BlockBox::new(from, to);
        let filling = Biomes::uniform(biome)?;
        self.check_biome_fill(area, &filling)?;
        self.write_biomes(area, &|_| Some(&filling))
    }

    /// Has the borders between biomes fray as they do in a Java world with this seed. Terrain and
    /// imports set it themselves. The world keeps, saves and sends only a hash of it.
    pub fn set_biome_seed(&mut self, seed: u64) {
        self.set_hashed_biome_seed(hash_biome_seed(seed));
    }

    /// Takes on the seed of some terrain, unless the world has one for its biomes.
    pub(super) fn offer_biome_seed(&mut self, seed: u64) {
        if self.map.biome_seed() == 0 {
            self.set_biome_seed(seed);
        }
    }

    /// Gives the biomes of the world's terrain, if it has any, to those of some sections that have
    /// none. It is for sections whose entry in the feed is still to come.
    pub(super) fn add_terrain_biomes(&mut self, sections: &mut dyn Iterator<Item = SectionPos>) {
        let Some(terrain) = &self.terrain else { return };
        let lacking = sections.filter(|&pos| self.map.biomes(pos).is_none());
        let lacking = sorted_by(Vec::from_iter(lacking), |pos| [pos.x, pos.z, pos.y]);
        for column in lacking.chunk_by(|a, b| a.column() == b.column()) {
            let biomes = terrain.biomes(column[0].column());
            for &pos in column {
                self.map.set_biomes(pos, biomes.as_ref());
            }
        }
    }

    /// A section's biomes, also if it was unloaded with edits that only the world has.
    pub(super) fn kept_biomes(&self, pos: SectionPos) -> Option<&Biomes> {
        match self.unloaded_edits.get(pos) {
            Some(kept) => kept.biomes.as_ref(),
            None => self.map.biomes(pos),
        }
    }

    /// Gives a box that has been checked the biomes that `of` has for each of its sections.
    pub(super) fn write_biomes<'a>(
        &mut self,
        area: BlockBox,
        of: &dyn Fn(SectionPos) -> Option<&'a Biomes>,
    ) -> Result {
        self.restore_for_edit(area.sections())?;
        let is_small = area.section_count() <= FEW_SECTIONS;
        for pos in area.sections() {
            let Some(filling) = of(pos) else { continue };
            let new = match area.intersection(pos.blocks()) {
                Some(part) if part != pos.blocks() => {
                    self.map.biomes(pos).unwrap_or(Biomes::plains()).overlaid(part, filling)
                }
                _ => filling.clone(),
            };
            if !self.map.contains(pos) {
                self.map.insert(pos, Section::default())?;
                self.append(ChangeKind::Loaded(pos), Cause::Edit, Extent::Nothing);
            }
            let urgency = if is_small { Urgency::Edit } else { Urgency::Bulk };
            self.put_biomes(pos, Some(&new), Cause::Edit, urgency);
        }
        Ok(())
    }

    fn put_biomes(
        &mut self,
        pos: SectionPos,
        new: Option<&Biomes>,
        cause: Cause,
        urgency: Urgency,
    ) {
        if self.map.contains(pos) && self.map.biomes(pos) != new {
            self.map.set_biomes(pos, new);
            self.append_biomes(pos, cause, urgency);
        }
    }

    /// Whether all of a box is known or can be generated, and the world has room for its biomes.
    pub(super) fn check_biome_fill(&self, area: BlockBox, filling: &Biomes) -> Result {
        self.map.check_extent(area)?;
        let mut bytes = 0;
        for pos in area.sections() {
            if self.map.is_unknown(pos) && !self.generates_for_edits() {
                return Err(EditError::NotLoaded(pos).into());
            }
            let is_cut = area.intersection(pos.blocks()) != Some(pos.blocks());
            // The sections above the lowest share its biomes.
            let is_lowest = pos.y == area.min().section().y;
            if is_cut || (is_lowest && filling.heap_bytes() > 0) {
                bytes += MIXED_BIOME_BYTES + filling.heap_bytes();
            }
            if !self.map.contains(pos) {
                bytes += SLOT_BYTES;
            }
        }
        self.check_room_if_needed(bytes)
    }
}

/// Biomes in a world that is a copy of another.
#[easy_ext::ext(WorldBiomesExt)]
pub impl World {
    /// Gives a loaded section other biomes or none, which is no edit.
    fn load_biomes(&mut self, pos: SectionPos, biomes: Option<&Biomes>) {
        self.put_biomes(pos, biomes, Cause::Source, Urgency::Bulk);
    }

    /// Like [`World::set_biome_seed`], given the hash.
    fn set_hashed_biome_seed(&mut self, hash: u64) {
        if self.map.biome_seed() == hash {
            return;
        }
        self.map.set_biome_seed(hash);
        self.mark_settings_changed();
        if let Some(meshes) = &mut self.meshes {
            for pos in self.map.positions().filter(|&pos| self.map.biomes(pos).is_some()) {
                meshes.outdate(&self.map, pos, Urgency::Bulk);
            }
        }
    }
}

/// The first eight bytes of a seed's SHA-256, which is what the game jitters biomes by.
fn hash_biome_seed(seed: u64) -> u64 {
    let digest = Sha256::digest(seed.to_le_bytes());
    u64::from_le_bytes(std::array::from_fn(|index| digest[index]))
}
