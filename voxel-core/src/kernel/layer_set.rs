//! Some of the sections of one column.

use std::ops::Range;

/// A set of sections by their y. A column mostly has one run of them, so a list beats a tree.
#[derive(Clone, Debug, Default)]
pub struct LayerSet {
    /// From the lowest up. None is empty, and no two touch.
    runs: Vec<Range<i32>>,
}

impl LayerSet {
    /// Whether it has no section.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Whether it has the section at this y.
    #[inline]
    pub fn contains(&self, y: i32) -> bool {
        self.runs.get(self.first_run_above(y)).is_some_and(|run| run.start <= y)
    }

    /// Its runs, from the lowest up.
    pub fn runs(&self) -> &[Range<i32>] {
        &self.runs
    }

    /// The same, to keep.
    pub fn into_runs(self) -> Vec<Range<i32>> {
        self.runs
    }

    /// Adds some sections.
    pub fn insert(&mut self, layers: Range<i32>) {
        if layers.is_empty() {
            return;
        }
        // The runs that it touches or overlaps become part of it.
        let first = self.runs.partition_point(|run| run.end < layers.start);
        let end = self.runs.partition_point(|run| run.start <= layers.end);
        if first == end {
            return self.runs.insert(first, layers);
        }
        let start = self.runs[first].start.min(layers.start);
        self.runs[first] = start..self.runs[end - 1].end.max(layers.end);
        self.runs.drain(first + 1..end);
    }

    /// Removes some sections, whether it has them or not.
    pub fn remove(&mut self, layers: Range<i32>) {
        if layers.is_empty() {
            return;
        }
        let mut index = self.first_run_above(layers.start);
        while self.runs.get(index).is_some_and(|run| run.start < layers.end) {
            let run = self.runs.remove(index);
            let below = run.start..layers.start;
            let above = layers.end..run.end;
            for rest in [below, above] {
                if !rest.is_empty() {
                    self.runs.insert(index, rest);
                    index += 1;
                }
            }
        }
    }

    /// The highest run of these sections that it lacks.
    pub fn highest_gap(&self, within: Range<i32>) -> Option<Range<i32>> {
        let mut gap = within;
        for run in self.runs.iter().rev() {
            if run.end < gap.end {
                gap.start = gap.start.max(run.end);
                break;
            }
            gap.end = gap.end.min(run.start);
        }
        if gap.is_empty() { None } else { Some(gap) }
    }

    /// The index of the first run that has `y` or lies above it.
    #[inline]
    fn first_run_above(&self, y: i32) -> usize {
        self.runs.partition_point(|run| run.end <= y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_flag_for_each_section() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut set = LayerSet::default();
        let mut flags = [false; 24];
        for _ in 0..5000 {
            let start = random.i32(0..18);
            let layers = start..start + random.i32(0..7);
            let is_lacking = |y: &i32| !flags[*y as usize];
            let from_the_top = layers.clone().rev().skip_while(|y| !is_lacking(y));
            let gap: Vec<_> = from_the_top.take_while(is_lacking).collect();
            let found = set.highest_gap(layers.clone()).unwrap_or_default();
            assert_eq!(Vec::from_iter(found.rev()), gap);

            let adds = random.bool();
            flags[layers.start as usize..layers.end as usize].fill(adds);
            if adds {
                set.insert(layers)
            } else {
                set.remove(layers)
            }
            assert_eq!(std::array::from_fn(|y| set.contains(y as i32)), flags);
            assert!(set.runs().windows(2).all(|pair| pair[0].end < pair[1].start));
        }
    }
}
