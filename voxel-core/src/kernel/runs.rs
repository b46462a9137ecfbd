//! Sets of sections that are cheap to grow by whole boxes.

use std::ops::Range;

use foldhash::HashMap;

use crate::ColumnPos;

/// Runs of sections by column.
#[derive(Debug, Default)]
pub struct Runs(HashMap<ColumnPos, Vec<Range<i32>>>);

impl Runs {
    /// Whether no section has been added.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds sections of one column. The runs stay sorted and apart.
    pub fn add(&mut self, column: ColumnPos, layers: Range<i32>) {
        let runs = self.0.entry(column).or_default();
        let first = runs.partition_point(|run| run.end < layers.start);
        let end = runs.partition_point(|run| run.start <= layers.end);
        if first >= end {
            runs.insert(first, layers);
        } else {
            runs[first] = runs[first].start.min(layers.start)..runs[end - 1].end.max(layers.end);
            runs.drain(first + 1..end);
        }
    }

    /// Adds the sections and all that touch them.
    pub fn add_around(&mut self, column: ColumnPos, layers: &Range<i32>) {
        for at in column.and_neighbours().into_iter().filter(|_| !layers.is_empty()) {
            self.add(at, layers.start - 1..layers.end + 1);
        }
    }

    /// Each run with its column, in no particular order.
    pub fn into_runs(self) -> impl Iterator<Item = (ColumnPos, Range<i32>)> {
        self.0.into_iter().flat_map(|(column, runs)| runs.into_iter().map(move |run| (column, run)))
    }
}
