//! The bytes that a host keeps on cells, by section.

use std::sync::Arc;

use foldhash::HashMap;
use voxrt_core::internal::{MaskedSection, PropertiesExt, shrink_if_sparse, table_bytes};
use voxrt_core::{BlockId, BlockPos, BlockTable, CellData, LocalPos, SectionPos};

use crate::WorldError;
use crate::error::Result;

/// The data of one section's cells, in the order of the cells. Copies share it.
pub type DataEntries = Arc<Vec<DataEntry>>;

/// The data of one cell.
#[derive(Clone, Debug, PartialEq)]
pub struct DataEntry {
    /// The cell.
    pub cell: LocalPos,
    /// A state of the block that the data belongs to, and goes with.
    pub block: BlockId,
    /// The data.
    pub data: CellData,
}

#[derive(Default)]
pub struct DataStore {
    sections: HashMap<SectionPos, Stored>,
    bytes: usize,
}

#[derive(Default)]
struct Stored {
    entries: DataEntries,
    size: DataSize,
}

/// The bytes of some data, and the part of them that is shared.
#[derive(Clone, Copy, Default)]
pub struct DataSize {
    all: usize,
    shared: usize,
}

impl DataSize {
    pub fn of<'a>(data: impl IntoIterator<Item = &'a CellData>) -> Self {
        data.into_iter().fold(Self::default(), Self::with)
    }

    pub fn with(self, data: &CellData) -> Self {
        let bytes = data.bytes().len();
        Self {
            all: self.all + bytes,
            shared: self.shared + if data.is_shared() { bytes } else { 0 },
        }
    }

    pub fn without(self, data: &CellData) -> Self {
        let gone = Self::default().with(data);
        Self { all: self.all - gone.all, shared: self.shared - gone.shared }
    }

    /// Whether one section may have this much.
    pub fn check(self) -> Result {
        check_limit("a section", self.all, CellData::MAX_SECTION_BYTES)?;
        check_limit("what a section shares", self.shared, CellData::MAX_SHARED_SECTION_BYTES)
    }
}

fn check_limit(of: &'static str, bytes: usize, limit: usize) -> Result {
    if bytes <= limit { Ok(()) } else { Err(WorldError::TooMuchData { of, bytes, limit }) }
}

/// What some data costs in memory.
pub fn heap_bytes(data: &CellData) -> usize {
    /// An entry in a list that is half full, and the counts of its `Arc`.
    const OVERHEAD: usize = 2 * size_of::<DataEntry>() + 2 * size_of::<usize>();
    OVERHEAD + data.bytes().len()
}

impl DataStore {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.sections.is_empty()
    }

    #[inline]
    pub fn section(&self, pos: SectionPos) -> Option<&DataEntries> {
        if self.is_empty() {
            return None;
        }
        self.sections.get(&pos).map(|stored| &stored.entries)
    }

    /// The sections that have any, in no particular order.
    pub fn positions(&self) -> impl Iterator<Item = SectionPos> + '_ {
        self.sections.keys().copied()
    }

    /// The cells of a section that have any, in order.
    pub fn cells_in(&self, pos: SectionPos) -> impl Iterator<Item = (BlockPos, &CellData)> {
        let entries = self.section(pos).into_iter().flat_map(|entries| entries.iter());
        entries.map(move |entry| (pos.block(entry.cell), &entry.data))
    }

    pub fn get(&self, cell: BlockPos) -> Option<&DataEntry> {
        let entries = self.section(cell.section())?;
        Some(&entries[find(entries, cell.local()).ok()?])
    }

    pub fn size_of(&self, pos: SectionPos) -> DataSize {
        self.sections.get(&pos).map(|stored| stored.size).unwrap_or_default()
    }

    /// Whether a cell may have this data in place of its own.
    pub fn check_room(&self, cell: BlockPos, data: &CellData) -> Result {
        check_limit("a cell", data.bytes().len(), CellData::MAX_BYTES)?;
        let size = self.size_of(cell.section());
        self.get(cell).map_or(size, |old| size.without(&old.data)).with(data).check()
    }

    pub fn insert(&mut self, cell: BlockPos, block: BlockId, data: CellData) {
        self.remove(cell);
        let stored = self.sections.entry(cell.section()).or_default();
        stored.size = stored.size.with(&data);
        self.bytes += heap_bytes(&data);
        let (Ok(place) | Err(place)) = find(&stored.entries, cell.local());
        Arc::make_mut(&mut stored.entries)
            .insert(place, DataEntry { cell: cell.local(), block, data });
    }

    pub fn remove(&mut self, cell: BlockPos) -> Option<CellData> {
        let stored = self.sections.get_mut(&cell.section())?;
        let place = find(&stored.entries, cell.local()).ok()?;
        let DataEntry { data, .. } = Arc::make_mut(&mut stored.entries).remove(place);
        stored.size = stored.size.without(&data);
        self.bytes -= heap_bytes(&data);
        if stored.entries.is_empty() {
            self.forget(cell.section());
        }
        Some(data)
    }

    /// Drops the data of those of a section's cells that no longer hold the block that it belongs to.
    pub fn drop_orphans(&mut self, pos: SectionPos, blocks: &MaskedSection, table: &BlockTable) {
        let Some(entries) = self.section(pos).cloned() else { return };
        for entry in
            entries.iter().rev().filter(|entry| !entry.belongs_to(blocks.get(entry.cell), table))
        {
            self.remove(pos.block(entry.cell));
        }
    }

    /// Drops all data of a section.
    pub fn forget(&mut self, pos: SectionPos) {
        if let Some(stored) = self.sections.remove(&pos) {
            self.bytes -= stored.entries.iter().map(|entry| heap_bytes(&entry.data)).sum::<usize>();
            shrink_if_sparse(&mut self.sections);
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.bytes + table_bytes::<(SectionPos, Stored)>(self.sections.capacity())
    }
}

impl DataEntry {
    /// Whether it stays on a cell that now holds this state.
    pub(crate) fn belongs_to(&self, state: BlockId, table: &BlockTable) -> bool {
        table.first_state(state) == table.first_state(self.block)
    }
}

fn find(entries: &[DataEntry], cell: LocalPos) -> std::result::Result<usize, usize> {
    entries.binary_search_by_key(&cell, |entry| entry.cell)
}
