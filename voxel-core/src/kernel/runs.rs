//! Sets of sections that are cheap to grow by whole boxes.

use std::ops::Range;

use foldhash::HashMap;

use super::{LayerSet, sorted_by};
use crate::internal::{shrink_if_sparse, table_bytes};
use crate::{ColumnPos, SectionPos};

/// A set of sections, as the runs of them in each column.
#[derive(Clone, Debug, Default)]
pub struct SectionRuns(HashMap<ColumnPos, LayerSet>);

impl SectionRuns {
    /// Whether it has no section.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The number of its sections. The cost follows its runs.
    pub fn len(&self) -> usize {
        self.0.values().flat_map(LayerSet::runs).map(Range::len).sum()
    }

    /// Whether it has a section.
    #[inline]
    pub fn contains(&self, pos: SectionPos) -> bool {
        self.0.get(&pos.column()).is_some_and(|layers| layers.contains(pos.y))
    }

    /// Adds one section.
    #[inline]
    pub fn insert(&mut self, pos: SectionPos) {
        self.add(pos.column(), pos.y..pos.y + 1);
    }

    /// Adds sections of one column.
    pub fn add(&mut self, column: ColumnPos, layers: Range<i32>) {
        if !layers.is_empty() {
            self.0.entry(column).or_default().insert(layers);
        }
    }

    /// Adds the sections and all that touch them.
    pub fn add_around(&mut self, column: ColumnPos, layers: &Range<i32>) {
        if layers.is_empty() {
            return;
        }
        for neighbour in column.and_neighbours() {
            self.add(neighbour, layers.start - 1..layers.end + 1);
        }
    }

    /// Takes a section out, and says whether it was there.
    pub fn remove(&mut self, pos: SectionPos) -> bool {
        let Some(layers) = self.0.get_mut(&pos.column()) else { return false };
        if !layers.contains(pos.y) {
            return false;
        }
        layers.remove(pos.y..pos.y + 1);
        if layers.is_empty() {
            self.0.remove(&pos.column());
            shrink_if_sparse(&mut self.0);
        }
        true
    }

    /// Each run with its column, in no particular order.
    pub fn into_runs(self) -> impl Iterator<Item = (ColumnPos, Range<i32>)> {
        self.0.into_iter().flat_map(|(column, layers)| {
            layers.into_runs().into_iter().map(move |run| (column, run))
        })
    }

    /// Each run with its column, by x, then z, then y.
    pub fn sorted_runs(&self) -> Vec<(ColumnPos, Range<i32>)> {
        sorted_by(self.clone().into_runs(), |(column, run)| [column.x, column.z, run.start])
    }

    /// Its sections, in the order of [`Self::sorted_runs`].
    pub fn sections(&self) -> impl Iterator<Item = SectionPos> + use<> {
        let runs = self.sorted_runs().into_iter();
        runs.flat_map(|(column, run)| run.map(move |y| column.section(y)))
    }

    /// About the bytes that it holds on the heap, in constant time.
    pub fn memory_bytes(&self) -> usize {
        // A list starts with room for four runs, and few columns have more.
        let lists = self.0.len() * 4 * size_of::<Range<i32>>();
        table_bytes::<(ColumnPos, LayerSet)>(self.0.capacity()) + lists
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn it_agrees_with_a_plain_set() {
        let (mut runs, mut plain) = (SectionRuns::default(), BTreeSet::new());
        for step in 0..2000_i32 {
            let pos = SectionPos::new(step % 2, step * step / 7 % 23 - 11, 0);
            if step % 5 < 3 {
                runs.insert(pos);
                plain.insert(pos);
            } else {
                assert_eq!(runs.remove(pos), plain.remove(&pos));
            }
            let above = pos.offset([0, 1, 0]);
            assert_eq!(runs.contains(above), plain.contains(&above));
            assert!(runs.sections().eq(plain.iter().copied()) && runs.len() == plain.len());
        }
    }
}
