//! A value for some sections of a column, kept as runs, so that cost never follows height.
//!
//! A column has few runs, so they lie in one sorted array. A library's range map is a B-tree, and
//! each type of those adds kilobytes to the WebAssembly.

use std::ops::Range;

/// Sections above each other that have one value.
#[derive(Clone, Debug, PartialEq)]
pub struct Run<V> {
    /// The y of each section.
    pub ys: Range<i32>,
    pub value: V,
}

/// Runs in rising order. None is empty, and two that touch have different values.
#[derive(Debug)]
pub struct RunMap<V>(Vec<Run<V>>);

/// Some sections of a column.
pub type RunSet = RunMap<()>;

impl<V> Default for RunMap<V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<V: Copy + PartialEq> RunMap<V> {
    pub fn runs(&self) -> &[Run<V>] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, y: i32) -> Option<V> {
        let run = self.0.get(self.0.partition_point(|run| run.ys.end <= y))?;
        run.ys.contains(&y).then_some(run.value)
    }

    /// The runs that have any of these sections, whole.
    pub fn overlapping(&self, ys: &Range<i32>) -> &[Run<V>] {
        &self.0[self.indices(ys)]
    }

    /// The longest stretches of these sections that have no value.
    pub fn gaps(&self, ys: &Range<i32>) -> impl Iterator<Item = Range<i32>> {
        let runs = self.overlapping(ys);
        let gap_below = move |index: usize| {
            let start = if index == 0 { ys.start } else { runs[index - 1].ys.end };
            start..runs.get(index).map_or(ys.end, |run| run.ys.start)
        };
        (0..=runs.len()).map(gap_below).filter(|gap| !gap.is_empty())
    }

    pub fn insert(&mut self, ys: Range<i32>, value: V) {
        if ys.is_empty() {
            return;
        }
        // Most columns never have a second run, and a list would start with room for four.
        if self.0.is_empty() {
            self.0.reserve_exact(1);
        }
        let index = self.cut_out(&ys);
        self.0.insert(index, Run { ys, value });
        self.join_with_previous(index + 1);
        self.join_with_previous(index);
    }

    pub fn remove(&mut self, ys: Range<i32>) {
        if !ys.is_empty() {
            self.cut_out(&ys);
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.0.capacity() * size_of::<Run<V>>()
    }

    fn indices(&self, ys: &Range<i32>) -> Range<usize> {
        let first = self.0.partition_point(|run| run.ys.end <= ys.start);
        first..first + self.0[first..].partition_point(|run| run.ys.start < ys.end)
    }

    /// Takes sections out of their runs, and returns the index at which they would go back in.
    fn cut_out(&mut self, ys: &Range<i32>) -> usize {
        let mut indices = self.indices(ys);
        if indices.is_empty() {
            return indices.start;
        }
        let lowest = self.0[indices.start].clone();
        let highest = self.0[indices.end - 1].clone();
        if lowest.ys.start < ys.start {
            self.0[indices.start].ys.end = ys.start;
            indices.start += 1;
        }
        self.0.drain(indices.clone());
        if highest.ys.end > ys.end {
            self.0.insert(indices.start, Run { ys: ys.end..highest.ys.end, value: highest.value });
        }
        indices.start
    }

    fn join_with_previous(&mut self, index: usize) {
        if index > 0
            && let [previous, run, ..] = &mut self.0[index - 1..]
            && previous.ys.end == run.ys.start
            && previous.value == run.value
        {
            previous.ys.end = run.ys.end;
            self.0.remove(index);
        }
    }
}

impl RunSet {
    pub fn add(&mut self, ys: Range<i32>) {
        self.insert(ys, ());
    }

    /// The number of its sections.
    pub fn section_count(&self) -> usize {
        self.0.iter().map(|run| run.ys.len()).sum()
    }

    /// Takes out its highest sections, up to so many.
    pub fn take_highest(&mut self, most: usize) -> RunSet {
        let mut left = most;
        for run in self.0.iter().rev() {
            if run.ys.len() > left {
                let highest = run.ys.end - left as i32..i32::MAX;
                let mut taken = Self(self.overlapping(&highest).to_vec());
                taken.remove(i32::MIN..highest.start);
                self.remove(highest);
                return taken;
            }
            left -= run.ys.len();
        }
        std::mem::take(self)
    }
}

/// A range with one more at each end.
pub fn grown(range: &Range<i32>) -> Range<i32> {
    range.start - 1..range.end + 1
}

/// What two ranges share. It may be empty.
pub fn clipped(range: &Range<i32>, to: &Range<i32>) -> Range<i32> {
    range.start.max(to.start)..range.end.min(to.end)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn taking_the_highest_sections_leaves_the_others(
            ys in prop::collection::btree_set(-12..12, 0..20),
            most in 0..22usize,
        ) {
            let mut set = RunSet::default();
            ys.iter().for_each(|&y| set.add(y..y + 1));
            let taken = set.take_highest(most);
            prop_assert_eq!(taken.section_count(), most.min(ys.len()));
            let runs = set.runs().iter().chain(taken.runs());
            prop_assert!(runs.flat_map(|run| run.ys.clone()).eq(ys));
        }

        #[test]
        fn runs_agree_with_a_value_for_each_section(
            changes in prop::collection::vec((0..16, 0..8, any::<Option<bool>>()), 0..24),
        ) {
            let mut map = RunMap::default();
            let mut plain = [None; 24];
            for (start, len, value) in changes {
                match value {
                    Some(value) => map.insert(start..start + len, value),
                    None => map.remove(start..start + len),
                }
                plain[start as usize..][..len as usize].fill(value);
                prop_assert!((0..24).map(|y| map.get(y)).eq(plain));
                let longest_runs = plain.chunk_by(PartialEq::eq).filter(|run| run[0].is_some());
                prop_assert_eq!(map.runs().len(), longest_runs.count());
                let without_value = (4..12).filter(|&y| plain[y as usize].is_none());
                prop_assert!(map.gaps(&(4..12)).flatten().eq(without_value));
            }
        }
    }
}
