//! The records of bodies that a world's storage has yet to get.
//!
//! A body's record is written here, and goes with the next commit. A load sees the storage as if these
//! were in it. So a body can be unloaded at once, and a move to another column, which is a delete and
//! a put, is never seen half done.

use foldhash::HashMap;
use voxrt_core::ColumnPos;
use web_time::Instant;

use super::requests::Commit;
use crate::storage::RecordMap;

/// Records by their column. An empty value stands for a delete.
type ByColumn = HashMap<ColumnPos, RecordMap>;

#[derive(Default)]
pub struct BodyRecords {
    /// Those that are in no commit yet.
    waiting: ByColumn,
    /// Those of the commit that is out.
    out: ByColumn,
    /// When the bodies that have moved were last written, by the clock or in a server's ticks.
    pub last_round: Option<Instant>,
    pub ticks_since_round: u32,
    /// How many of them the present round has yet to write.
    pub left_in_round: usize,
}

impl BodyRecords {
    pub fn write(&mut self, column: ColumnPos, key: String, value: Option<Vec<u8>>) {
        self.waiting.entry(column).or_default().insert(key, value.unwrap_or_default());
    }

    pub fn len(&self) -> usize {
        self.waiting.values().chain(self.out.values()).map(RecordMap::len).sum()
    }

    /// Adds those that wait to a commit, and says whether there were any.
    pub fn add_to(&mut self, commit: &mut Commit) -> bool {
        self.out = std::mem::take(&mut self.waiting);
        for (key, value) in self.out.values().flatten() {
            commit.add(key.clone(), (!value.is_empty()).then(|| value.clone()));
        }
        !self.out.is_empty()
    }

    /// Records that the commit has succeeded, and gives what it held.
    pub fn confirm(&mut self) -> impl Iterator<Item = (ColumnPos, RecordMap)> + use<> {
        std::mem::take(&mut self.out).into_iter()
    }

    /// Records that it has failed. Its records wait again, but for those that have later ones.
    pub fn fail(&mut self) {
        for (column, mut records) in std::mem::take(&mut self.out) {
            records.extend(self.waiting.remove(&column).unwrap_or_default());
            self.waiting.insert(column, records);
        }
    }

    /// Brings what a storage has given of a column, or with `None` of all, up to date.
    pub fn apply_to(&self, stored: &mut RecordMap, column: Option<ColumnPos>) {
        for newer in [&self.out, &self.waiting] {
            match column {
                Some(column) => {
                    newer.get(&column).into_iter().for_each(|newer| apply(newer, stored))
                }
                None => newer.values().for_each(|newer| apply(newer, stored)),
            }
        }
    }
}

/// Makes the puts and deletes of `newer` in `stored`.
pub fn apply(newer: &RecordMap, stored: &mut RecordMap) {
    for (key, value) in newer {
        if value.is_empty() {
            stored.remove(key);
        } else {
            stored.insert(key.clone(), value.clone());
        }
    }
}
