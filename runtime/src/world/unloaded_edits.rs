//! The edited sections that were unloaded by hand, and that nothing else may have a copy of.

use foldhash::HashMap;
use voxrt_core::internal::{BiomesExt, MaskedSection, shrink_if_sparse, table_bytes};
use voxrt_core::{Biomes, ColumnPos, Section, SectionPos};

use crate::{Change, ChangeKind};

#[derive(Default)]
pub struct UnloadedEdits {
    /// The sections of each column, by their y.
    columns: HashMap<ColumnPos, HashMap<i32, KeptSection>>,
    section_bytes: usize,
}

/// A section as the map had it.
pub struct KeptSection {
    pub blocks: MaskedSection,
    pub biomes: Option<Biomes>,
}

impl KeptSection {
    pub fn to_section(&self) -> Section {
        self.blocks.to_section().with_biomes(self.biomes.clone())
    }
}

impl UnloadedEdits {
    /// Follows an entry of the feed: a section that is loaded again needs no copy here.
    #[inline]
    pub fn read(&mut self, pos: SectionPos, change: &Change) {
        if !self.is_empty() && matches!(change.kind, ChangeKind::Loaded(_)) {
            self.remove(pos);
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.columns.is_empty()
    }

    pub fn has_any_in(&self, column: ColumnPos) -> bool {
        self.columns.contains_key(&column)
    }

    pub fn get(&self, pos: SectionPos) -> Option<&KeptSection> {
        self.columns.get(&pos.column())?.get(&pos.y)
    }

    /// Those of one column with their y, in no particular order.
    pub fn in_column(&self, column: ColumnPos) -> impl Iterator<Item = (i32, &KeptSection)> {
        self.columns.get(&column).into_iter().flatten().map(|(&y, section)| (y, section))
    }

    /// All of them, in no particular order.
    pub fn sections(&self) -> impl Iterator<Item = (SectionPos, &KeptSection)> {
        self.columns.iter().flat_map(|(column, sections)| {
            sections.iter().map(|(&y, section)| (column.section(y), section))
        })
    }

    /// Keeps a section that is loaded, and so is not kept already.
    pub fn insert(&mut self, pos: SectionPos, section: KeptSection) {
        self.section_bytes += bytes_of(&section);
        self.columns.entry(pos.column()).or_default().insert(pos.y, section);
    }

    /// Lets go of a section, and says whether it was kept.
    pub fn remove(&mut self, pos: SectionPos) -> bool {
        let Some(sections) = self.columns.get_mut(&pos.column()) else { return false };
        let Some(section) = sections.remove(&pos.y) else { return false };
        self.section_bytes -= bytes_of(&section);
        if sections.is_empty() {
            self.columns.remove(&pos.column());
            shrink_if_sparse(&mut self.columns);
        }
        true
    }

    pub fn memory_bytes(&self) -> usize {
        table_bytes::<(ColumnPos, HashMap<i32, KeptSection>)>(self.columns.capacity())
            + self.section_bytes
    }
}

fn bytes_of(section: &KeptSection) -> usize {
    let biome_bytes = section.biomes.as_ref().map_or(0, Biomes::heap_bytes);
    size_of::<(i32, KeptSection)>() + section.blocks.heap_bytes() + biome_bytes
}
