//! The biomes of a map's sections, and what decides their colours.

use std::sync::Arc;

use super::SectionMap;
use crate::biomes::{BiomeHandle, BiomePalette, BiomeStore};
use crate::{Biomes, SectionPos};

impl SectionMap {
    /// The biomes of a section, if it is loaded and has any.
    pub fn biomes(&self, pos: SectionPos) -> Option<&Biomes> {
        self.biomes.get(self.biome_handle(pos))
    }

    #[inline]
    pub(crate) fn biome_handle(&self, pos: SectionPos) -> BiomeHandle {
        self.sections.find(pos).map_or(BiomeHandle::NONE, |entry| entry.biomes)
    }

    #[inline]
    pub(crate) fn biome_store(&self) -> &BiomeStore {
        &self.biomes
    }
}

/// Biomes, as a world and the mesher use them.
#[easy_ext::ext(MapBiomesExt)]
pub impl SectionMap {
    /// Gives a section biomes, or takes them away. It does nothing to one that is not loaded.
    fn set_biomes(&mut self, pos: SectionPos, biomes: Option<&Biomes>) {
        let sections = &self.sections;
        // Most columns have the same biomes over much of their height.
        let below_and_above = || {
            let entry = |step| sections.find(pos.offset([0, step, 0]));
            [-1, 1].map(|step| entry(step).map_or(BiomeHandle::NONE, |entry| entry.biomes))
        };
        let mut handle =
            biomes.map_or(BiomeHandle::NONE, |biomes| self.biomes.add(biomes, below_and_above));
        if let Some(entry) = self.sections.find_mut(pos) {
            std::mem::swap(&mut entry.biomes, &mut handle);
        }
        self.biomes.release(handle);
    }

    /// What jitters the borders of biomes: a hash of the world's seed, or 0 if that is not known.
    #[inline]
    fn biome_seed(&self) -> u64 {
        self.biome_seed
    }

    /// Sets [`Self::biome_seed`].
    fn set_biome_seed(&mut self, seed: u64) {
        self.biome_seed = seed;
    }

    /// The colours of biomes, unless they are the built-in ones.
    #[inline]
    fn biome_palette(&self) -> Option<&Arc<BiomePalette>> {
        self.biome_palette.as_ref()
    }

    /// Sets [`Self::biome_palette`].
    fn set_biome_palette(&mut self, palette: Option<Arc<BiomePalette>>) {
        self.biome_palette = palette;
    }
}
