//! Loading and unloading sections by hand, and bringing back what an edit needs.

use std::slice;

use voxrt_core::internal::{BiomesExt, EditChecksExt, MapSettingsExt, SectionExt, SectionMapExt};
use voxrt_core::{Absent, Biomes, BlockBox, BlockPos, CellData, Section, SectionMap, SectionPos};
use voxrt_lighting::internal::UnloadedShadeExt;
use voxrt_worldgen::Terrain;

use super::columns::ColumnBlocks;
use super::unloaded_edits::KeptSection;
use super::writes::Extent;
use super::{ImportOrigin, World};
use crate::allocation::GrowthCheck;
use crate::data_store::heap_bytes;
use crate::error::Result;
use crate::internal::CommitsExt;
use crate::source::generate;
use crate::storage::{BaseKind, SavedSection, SectionReader, StorageError};
use crate::{Cause, ChangeKind, WorldError};

/// About what a section costs in the tables of blocks and light, at their emptiest.
pub const SLOT_BYTES: usize = 128;
/// How often a call that loads many sections looks at the world's memory limit.
const SECTIONS_BETWEEN_CHECKS: usize = 1024;

/// A section's arrays, with its masks, its biomes and its place in the tables.
pub fn loaded_bytes(section: &Section) -> usize {
    SLOT_BYTES + section.heap_bytes() * 3 / 2 + section.biomes().map_or(0, Biomes::heap_bytes)
}

impl World {
    /// Loads a section, in place of any that is loaded. If an edited one was unloaded there, that
    /// comes back instead. In a world from [`Self::open`] this is an edit, and is saved.
    ///
    /// A section with no biomes keeps those that were there, or else gets those of the terrain.
    pub fn load_section(&mut self, pos: impl Into<SectionPos>, section: Section) -> Result {
        let pos = pos.into();
        self.map.check_section(pos, &section)?;
        self.check_room(loaded_bytes(&section))?;
        self.insert_by_hand(pos, section)
    }

    /// Generates sections and loads them: all of them, or on an error none. It is fastest when
    /// those of a column lie together, as [`Self::take_wanted`] gives them.
    ///
    /// Where absent sections are unknown, the first seed that is loaded so becomes the world's, and
    /// its saves hold that in place of the sections.
    pub fn load_terrain(&mut self, terrain: &Terrain, sections: &[SectionPos]) -> Result {
        if sections.is_empty() {
            return Ok(());
        }
        if self.source.is_some() {
            return Err(WorldError::HasSource);
        }
        let base = BaseKind::Terrain { seed: terrain.seed(), generator: terrain.version() };
        // The terrain that was given may have the ids of another table.
        let terrain = match &self.terrain {
            Some(own) if self.settings.base == Some(base) => own.clone(),
            _ => self.terrain_of(terrain.seed(), terrain.version())?,
        };
        self.load_sections(generate_each(&terrain, sections))?;
        self.offer_biome_seed(terrain.seed());
        let has_base = matches!(
            self.settings.base,
            Some(BaseKind::Terrain { .. } | BaseKind::Function | BaseKind::Java(_))
        );
        if !has_base && self.map.absent() == Absent::Unknown {
            self.settings.base = Some(base);
        }
        if self.settings.base == Some(base) {
            self.terrain = Some(terrain);
            for &pos in sections {
                self.provenance.note_generated(pos);
            }
        }
        Ok(())
    }

    /// Unloads a section, and says whether it was loaded. It is then air or unknown, as the world
    /// was built; if unknown, it goes on shading what lies below it.
    ///
    /// Unloading deletes no edit. The world keeps an edited section, saves it with the rest, and
    /// brings it back when it is next loaded, or where absent sections are air, edited.
    pub fn unload_section(&mut self, pos: impl Into<SectionPos>) -> bool {
        let pos = pos.into();
        if !self.map.contains(pos) {
            return false;
        }
        if self.must_keep(pos) {
            let blocks = self.map.masked(pos).clone();
            let biomes = self.map.biomes(pos).cloned();
            self.unloaded_edits.insert(pos, KeptSection { blocks, biomes });
        } else {
            self.provenance.discard(pos);
            self.forget_extras(pos);
        }
        if let Some(source) = &mut self.source {
            source.loads.outdate(pos.column());
        }
        self.remember_shade(pos);
        self.remove(pos);
        self.viewers.forget(pos);
        self.forget_unused_shade(pos.column());
        true
    }

    /// A loaded section as bytes that name its blocks, and that every later release reads. They also
    /// hold its biomes, its cell data, its booked ticks and its falling blocks.
    pub fn section_bytes(&self, pos: impl Into<SectionPos>) -> Option<Vec<u8>> {
        let pos = pos.into();
        if !self.map.contains(pos) {
            return None;
        }
        Some(self.sealed_section(pos))
    }

    /// Loads what [`Self::section_bytes`] gave. A block that the table lacks keeps its name.
    pub fn load_section_bytes(&mut self, pos: impl Into<SectionPos>, bytes: &[u8]) -> Result {
        let mut reader = SectionReader::new(self.blocks());
        let pos = pos.into();
        let SavedSection { blocks, extras } = reader.read(pos, bytes, "section")?;
        let grown = reader.into_grown_table();
        let comes_back_instead = !self.has_source() && self.unloaded_edits.get(pos).is_some();
        self.check_room_if_needed(extras.data_bytes())?;
        self.with_any_grown_blocks(grown, |world| world.load_section(pos, blocks))?;
        if !comes_back_instead {
            let saved_at = extras.time;
            self.restore_extras(pos, extras, saved_at);
        }
        Ok(())
    }

    /// Whether an edit of an unknown section generates it first. That is so once a world whose host
    /// never asked for unknown sections has loaded a save with a seed.
    #[inline]
    pub(super) fn generates_for_edits(&self) -> bool {
        self.terrain.is_some() && self.source.is_none() && self.settings.chosen.absent.is_none()
    }

    /// Loads what these sections truly hold, where an edit would otherwise take them for air.
    #[inline]
    pub(super) fn restore_for_edit(
        &mut self,
        sections: impl IntoIterator<Item = SectionPos>,
    ) -> Result {
        let hides_edits = !self.unloaded_edits.is_empty() && self.map.absent() == Absent::Air;
        if !hides_edits && !self.generates_for_edits() {
            return Ok(());
        }
        sections.into_iter().try_for_each(|pos| self.restore_section(pos))
    }

    /// The same for the sections of a box that is about to be overwritten.
    pub(super) fn restore_for_box(&mut self, area: BlockBox) -> Result {
        // An unknown section that is replaced as a whole need not be generated first.
        let is_air = self.map.absent() == Absent::Air;
        let is_cut = |pos: &SectionPos| area.intersection(pos.blocks()) != Some(pos.blocks());
        self.restore_for_edit(area.sections().filter(|pos| is_air || is_cut(pos)))
    }

    /// Stores a section that has been checked.
    pub(super) fn insert(&mut self, pos: SectionPos, section: Section, cause: Cause) -> Result {
        let sections = self.map.len();
        self.map.insert(pos, section)?;
        self.add_terrain_biomes(&mut std::iter::once(pos));
        let is_new = self.map.len() > sections;
        let kind = if is_new { ChangeKind::Loaded(pos) } else { ChangeKind::Section(pos) };
        self.append(kind, cause, Extent::Any);
        Ok(())
    }

    /// Shows light a section that is about to go, which no entry of the feed could do in time.
    pub(super) fn remember_shade(&mut self, pos: SectionPos) {
        if let Some(light) = &mut self.light {
            light.section_unloading(&self.map, pos);
        }
    }

    /// Unloads a section that is loaded.
    pub(super) fn remove(&mut self, pos: SectionPos) {
        self.map.remove(pos);
        self.append(ChangeKind::Unloaded(pos), Cause::Source, Extent::Any);
    }

    /// The sections, if `map` would accept each and the world has room for all.
    pub(super) fn checked_sections(
        &self,
        map: &SectionMap,
        sections: impl IntoIterator<Item = (SectionPos, Section)>,
    ) -> Result<Vec<(SectionPos, Section)>> {
        let mut checked = Vec::new();
        let mut bytes = 0;
        let mut growth = GrowthCheck::default();
        for (pos, section) in sections {
            map.check_section(pos, &section)?;
            bytes += loaded_bytes(&section);
            checked.push((pos, section));
            // Sections that are made on demand must not all be made before the limit stops them.
            growth.check(bytes)?;
            if checked.len().is_multiple_of(SECTIONS_BETWEEN_CHECKS) {
                self.check_memory_limit(bytes)?;
            }
        }
        self.check_room(bytes)?;
        Ok(checked)
    }

    /// The terrain of a seed, with the ids of the world's table.
    pub(super) fn terrain_of(&self, seed: u64, version: u32) -> Result<std::sync::Arc<Terrain>> {
        let terrain = Terrain::with_version(seed, version, self.blocks());
        Ok(terrain.map_err(|error| StorageError::Terrain(error.to_string()))?.into())
    }

    /// Stores a section that the host has given, or the edited one that was unloaded there.
    fn insert_by_hand(&mut self, pos: SectionPos, section: Section) -> Result {
        if self.has_source() {
            return self.insert(pos, section, Cause::Edit);
        }
        match self.unloaded_edits.get(pos) {
            Some(edited) => {
                let biomes = edited.biomes.as_ref().or(section.biomes()).cloned();
                self.insert(pos, edited.blocks.to_section().with_biomes(biomes), Cause::Edit)
            }
            None => self.insert(pos, section, Cause::Source),
        }
    }

    /// Whether unloading a section would lose an edit.
    fn must_keep(&self, pos: SectionPos) -> bool {
        if self.has_source() {
            return self.is_unsaved(pos);
        }
        // Where absent sections are air, a later edit would start from air and replace the record.
        let may_be_overwritten = self.map.absent() == Absent::Air && self.provenance.was_saved(pos);
        self.settings.keeps_edits && (self.provenance.has_edits(pos) || may_be_overwritten)
    }

    fn restore_section(&mut self, pos: SectionPos) -> Result {
        if self.map.contains(pos) {
            return Ok(());
        }
        if self.generates_for_edits() {
            return self.generate_section(pos);
        }
        match self.unloaded_edits.get(pos) {
            Some(edited) => self.insert(pos, edited.to_section(), Cause::Edit),
            None => Ok(()),
        }
    }

    /// Loads one section of the world's terrain, under the shade of those above it.
    fn generate_section(&mut self, pos: SectionPos) -> Result {
        let Some(terrain) = self.terrain() else { return Ok(()) };
        let wanted = pos.y..pos.y + 1;
        let load = self.load_for(pos.column(), &wanted);
        let base = generate(terrain, load.column, load.generated.clone());
        let blocks = ColumnBlocks::new(&load, base, Vec::new());
        self.insert_column(blocks, slice::from_ref(&wanted))?;
        self.provenance.note_generated(pos);
        Ok(())
    }

    /// Whether it has never had a block, so that no setting of it can matter to anyone yet.
    fn is_blank(&self) -> bool {
        match &self.source {
            Some(source) => source.is_blank && self.settings.base == Some(BaseKind::Air),
            None => self.map.is_empty() && self.unloaded_edits.is_empty() && self.terrain.is_none(),
        }
    }
}

/// Loading many sections in one call.
#[easy_ext::ext(LoadingExt)]
pub impl World {
    /// Loads many sections: all of them, or on an error none.
    fn load_sections(
        &mut self,
        sections: impl IntoIterator<Item = (SectionPos, Section)>,
    ) -> Result {
        let sections = self.checked_sections(&self.map, sections)?;
        sections.into_iter().try_for_each(|(pos, section)| self.insert_by_hand(pos, section))
    }

    /// Writes the sections of a file as an edit: all of them, or on an error none. A world that has
    /// had no blocks yet takes on the settings of their dimension, except those that were chosen.
    ///
    /// `data` takes the place of any in those sections. It must lie in them, and keep its limits.
    fn import_sections(
        &mut self,
        sections: Vec<(SectionPos, Section)>,
        data: Vec<(BlockPos, CellData)>,
        origin: ImportOrigin,
    ) -> Result {
        let chosen = self.settings.chosen;
        let adopts = self.is_blank() && !sections.is_empty();
        // Sky light would pour in at the cut if what lies beyond were air.
        let is_cut = origin.cut_from.is_some() && chosen.absent.is_none();
        let map = if adopts && is_cut && self.source.is_none() {
            self.reshaped_map(Absent::Unknown, chosen.height.or(origin.cut_from))?
        } else {
            None
        };
        let sections = self.checked_sections(map.as_ref().unwrap_or(&self.map), sections)?;
        self.check_room_if_needed(data.iter().map(|(_, data)| heap_bytes(data)).sum())?;
        if adopts {
            if map.is_some() {
                self.settings.base = Some(BaseKind::ByHand);
            }
            self.reshape(map, chosen.dimension.or(origin.dimension.into()));
            self.mark_settings_changed();
        }
        if let Some(seed) = origin.seed {
            self.offer_biome_seed(seed);
        }
        for (pos, section) in sections {
            for cell in self.cells_with_data(pos) {
                self.put_data(cell, None);
            }
            self.insert(pos, section, Cause::Edit)?;
        }
        for (cell, data) in data {
            self.put_data(cell, Some(data));
        }
        Ok(())
    }
}

/// The terrain of each of these sections, made as it is asked for.
pub fn generate_each<'a>(
    terrain: &'a Terrain,
    sections: &'a [SectionPos],
) -> impl Iterator<Item = (SectionPos, Section)> + 'a {
    sections.chunk_by(|a, b| a.column() == b.column()).flat_map(|run| {
        let column = terrain.column(run[0].column());
        run.iter().map(move |&pos| (pos, column.section(pos.y)))
    })
}
