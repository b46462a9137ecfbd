//! Which columns a source is reading, has failed to read, or must look at again.
//!
//! A *run* is a range of sections in one column, by their y. To *review* one is to compare what is
//! loaded there with what viewers want, and to load or unload the difference.

use std::collections::VecDeque;
use std::ops::Range;

use foldhash::HashMap;
use voxrt_core::internal::sorted_by;
use voxrt_core::{ColumnPos, SectionPos};

use super::requests::{ColumnData, Load};
use crate::storage::{RecordMap, Stored};

#[derive(Default)]
pub struct Loads {
    /// Runs of sections in which what is loaded may differ from what is wanted.
    pub to_review: VecDeque<(ColumnPos, Range<i32>)>,
    /// The loads, from their request until their answer has been applied.
    pub pending: HashMap<ColumnPos, PendingLoad>,
    /// The answers that have yet to be applied.
    pub arrived: VecDeque<(ColumnPos, Stored<ColumnData>)>,
    /// The wanted columns that could not be had, each with the runs to try again.
    pub failed: HashMap<ColumnPos, Vec<Range<i32>>>,
}

/// A load that has been asked for.
pub struct PendingLoad {
    pub load: Load,
    /// The sections that were wanted.
    pub wanted: Range<i32>,
    /// Whether the answer may be older than a section that was unloaded by hand meanwhile.
    pub is_outdated: bool,
    /// The runs to review afterwards. Until then nothing of the column is unloaded, as the answer
    /// may be older than a commit, and would bring back what was there before.
    pub postponed: Vec<Range<i32>>,
    /// The records of the column's bodies that have been committed meanwhile, and so may be newer.
    pub newer_bodies: RecordMap,
}

impl Loads {
    /// Whether an answer has yet to arrive.
    pub fn is_waiting(&self) -> bool {
        self.pending.len() > self.arrived.len()
    }

    /// Whether there is nothing to review and no answer to take in.
    pub fn is_idle(&self) -> bool {
        self.to_review.is_empty() && self.arrived.is_empty()
    }

    /// Has a section reviewed, together with those below it if they are the last in line.
    pub fn review_later(&mut self, pos: SectionPos) {
        match self.to_review.back_mut() {
            Some((column, run)) if *column == pos.column() && run.end == pos.y => run.end += 1,
            _ => self.to_review.push_back((pos.column(), pos.y..pos.y + 1)),
        }
    }

    /// Has the answer to a pending load of a column thrown away, and the column read again.
    pub fn outdate(&mut self, column: ColumnPos) {
        if let Some(pending) = self.pending.get_mut(&column) {
            pending.is_outdated = true;
        }
    }

    /// Has the runs that failed for a passing cause reviewed again.
    pub fn retry(&mut self) {
        let failed = sorted_by(self.failed.iter_mut(), |(column, _)| [column.x, column.z, 0]);
        for (&column, runs) in failed {
            self.to_review.extend(runs.drain(..).map(|run| (column, run)));
        }
    }
}
