//! Loading a part of a column from its base and its saved sections, under the shade of the rest.

use std::ops::Range;

use foldhash::HashMap;
use voxrt_core::internal::{EditChecksExt, SectionMapExt, sorted_by};
use voxrt_core::{Biomes, BlockId, ColumnPos, Section};
use voxrt_lighting::internal::UnloadedShadeExt;

use super::World;
use super::loading::loaded_bytes;
use crate::Cause;
use crate::error::Result;
use crate::internal::SettingsExt;
use crate::source::requests::Load;
use crate::view::layers_of;

/// How many sections above a view a base is asked for, for the shade that they cast.
const SHADING_LAYERS: i32 = 256;

/// All that a column holds from some height up. The rest is air.
pub struct ColumnBlocks {
    column: ColumnPos,
    lowest: i32,
    sections: HashMap<i32, Section>,
    /// Those of the base's highest section, which hold for all that lies above it.
    top_biomes: Option<Biomes>,
}

impl ColumnBlocks {
    /// The answer to a load: its saved sections, each with its y, over those of the base. One
    /// that was saved with no biomes, as in format 1, takes those of the base.
    pub fn new(load: &Load, base: Vec<Section>, saved: Vec<(i32, Section)>) -> Self {
        let top_biomes = base.last().and_then(Section::biomes).cloned();
        let mut sections: HashMap<i32, Section> = load.generated.clone().zip(base).collect();
        for (y, section) in saved {
            let of_base = sections.get(&y).map_or(top_biomes.as_ref(), Section::biomes);
            let biomes = section.biomes().or(of_base).cloned();
            sections.insert(y, section.with_biomes(biomes));
        }
        Self { column: load.column, lowest: load.generated.start, sections, top_biomes }
    }

    /// About what the sections in these runs would cost if they were loaded.
    pub fn loaded_bytes(&self, wanted: &[Range<i32>]) -> usize {
        let air = Section::default();
        let layers = wanted.iter().cloned().flatten();
        layers.map(|y| loaded_bytes(self.sections.get(&y).unwrap_or(&air))).sum()
    }
}

impl World {
    /// What to ask for in order to load some sections of a column.
    pub(super) fn load_for(&self, column: ColumnPos, wanted: &Range<i32>) -> Load {
        // Under a sky, the sections above are needed too, up to where their shade is known.
        let shade_is_known_from = if self.has_sky() {
            self.shade.known_from(column).unwrap_or(i32::MAX)
        } else {
            wanted.end
        };
        let top = shade_is_known_from.max(wanted.end).min(layers_of(self.map.height()).end);
        Load {
            column,
            generated: wanted.start..top.min(wanted.end + SHADING_LAYERS),
            saved: wanted.start..top,
        }
    }

    /// Loads the wanted sections that the world lacks, and has the others cast their shade.
    pub(super) fn insert_column(&mut self, blocks: ColumnBlocks, wanted: &[Range<i32>]) -> Result {
        let ColumnBlocks { column, lowest, mut sections, top_biomes } = blocks;
        for section in sections.values() {
            section.counts().try_for_each(|(block, _)| self.map.check_block(block))?;
        }
        sections.extend(
            self.unloaded_edits.in_column(column).map(|(y, edited)| (y, edited.to_section())),
        );
        for pos in wanted.iter().cloned().flatten().map(|y| column.section(y)) {
            if !self.map.contains(pos) {
                let is_edited = self.unloaded_edits.get(pos).is_some();
                let cause = if is_edited { Cause::Edit } else { Cause::Source };
                let air = || Section::default().with_biomes(top_biomes.clone());
                self.insert(pos, sections.remove(&pos.y).unwrap_or_else(air), cause)?;
            }
        }
        let Some(light) = &mut self.light else { return Ok(()) };
        for (y, section) in sorted_by(sections, |&(y, _)| [y, 0, 0]) {
            let pos = column.section(y);
            if !self.map.contains(pos) && section.as_uniform() != Some(BlockId::AIR) {
                let section = self.map.add_masks(section)?;
                light.set_unloaded_shade(&self.map, pos, &section);
            }
        }
        self.shade.note_known_from(column, lowest);
        Ok(())
    }
}
