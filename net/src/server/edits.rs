//! Which cells of a world have changed, for its players to be sent.

use foldhash::HashMap;
use voxrt_core::internal::sorted_by;
use voxrt_core::{ColumnPos, LocalPos, SectionPos};
use voxrt_runtime::internal::Window;

/// Past this many changed cells, a whole section is less to send.
const MOST_CELLS: usize = 128;

/// What has changed in one section.
#[derive(Clone, Debug)]
pub enum Changed {
    /// With no cell, it is only their data.
    Cells(Vec<LocalPos>),
    Whole,
}

/// The changes to any number of sections.
#[derive(Debug, Default)]
pub struct Edits(HashMap<SectionPos, Changed>);

/// The same in order, so that a column which a player does not see is passed over at once.
pub type EditsByColumn = Vec<ColumnEdits>;
type ColumnEdits = (ColumnPos, Vec<(SectionPos, Changed)>);

/// Those whose x is within a window.
pub fn near_window<'a>(edits: &'a EditsByColumn, window: &Window) -> &'a [ColumnEdits] {
    let x = window.x_range();
    let start = edits.partition_point(|(column, _)| column.x < *x.start());
    let end = edits.partition_point(|(column, _)| column.x <= *x.end());
    &edits[start..end]
}

impl Edits {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, pos: SectionPos) -> bool {
        self.0.contains_key(&pos)
    }

    pub fn sections(&self) -> impl Iterator<Item = SectionPos> + '_ {
        self.0.keys().copied()
    }

    pub fn add(&mut self, pos: SectionPos, changed: Changed) {
        let earlier = self.0.entry(pos).or_insert(Changed::Cells(Vec::new()));
        match (&mut *earlier, changed) {
            (Changed::Cells(cells), Changed::Cells(more))
                if cells.len() + more.len() <= MOST_CELLS =>
            {
                cells.extend(more);
            }
            _ => *earlier = Changed::Whole,
        }
    }

    pub fn merge(&mut self, other: Edits) {
        for (pos, changed) in other.0 {
            self.add(pos, changed);
        }
    }

    pub fn by_column(self) -> EditsByColumn {
        let mut columns = EditsByColumn::new();
        for (pos, changed) in sorted_by(self.0, |(pos, _)| [pos.x, pos.z, pos.y]) {
            match columns.last_mut() {
                Some((column, sections)) if *column == pos.column() => {
                    sections.push((pos, changed))
                }
                _ => columns.push((pos.column(), vec![(pos, changed)])),
            }
        }
        columns
    }
}
