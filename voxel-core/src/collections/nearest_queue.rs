//! A set of sections that gives the nearest to a viewer first.
//!
//! Nothing is sorted beforehand, so a viewer that moves costs nothing, however many sections wait.
//! A best-first search goes down the set's tree of cubes, and opens only those that come next
//! (Hjaltason and Samet, "Distance browsing in spatial databases", 1999).
//!
//! Far from every viewer, the sections of a least cube come together. In their exact order they would
//! lie all around a large ring, and none would find its neighbours in the cache.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cube::{Cube, parts_in};
use super::section_set::SectionSet;
use crate::SectionPos;

/// The most viewers that one search measures from. Any more take turns.
const MAX_FOCI: usize = 8;
/// The distance in sections from which on a least cube's sections come together.
const FAR: u32 = 48;
/// The room that a finished search keeps, so that a small one allocates nothing.
const KEPT_CANDIDATES: usize = 32;

/// Sections that wait for their turn.
#[derive(Debug, Default)]
pub struct NearestQueue {
    sections: SectionSet,
    /// Where the viewers are whose turn it is.
    foci: Vec<SectionPos>,
    /// The first viewer of the next turn.
    next_viewer: usize,
    /// The cubes that the search has found and has yet to finish with.
    candidates: BinaryHeap<Reverse<Candidate>>,
    /// Whether sections have been added that the search may have passed by.
    has_grown: bool,
}

/// A cube in a search. The fields compare in turn, and the least comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// No section in the cube is nearer than this.
    distance_squared: u32,
    cube: Cube,
    /// Once the cube's sections have been measured, the one that is so near.
    nearest_part: Option<u32>,
}

impl NearestQueue {
    /// The sections that wait.
    #[inline]
    pub fn sections(&self) -> &SectionSet {
        &self.sections
    }

    /// Adds a section. It may come late until the next [`Self::rank_from`].
    #[inline]
    pub fn insert(&mut self, pos: SectionPos) {
        self.has_grown |= self.sections.insert(pos);
    }

    /// Does the same for the sections in a mask of a least cube.
    #[inline]
    pub fn insert_parts(&mut self, cube: Cube, parts: u64) {
        self.has_grown |= self.sections.insert_parts(cube, parts);
    }

    /// Takes a section out, and says whether it was there.
    pub fn remove(&mut self, pos: SectionPos) -> bool {
        let was_there = self.sections.remove(pos);
        if was_there && self.sections.is_empty() {
            self.candidates.clear();
            self.candidates.shrink_to(KEPT_CANDIDATES);
        }
        was_there
    }

    /// Brings the order up to date with the sections, and with where each of the viewers is.
    pub fn rank_from(&mut self, viewers: usize, section_of: &dyn Fn(usize) -> SectionPos) {
        let first = if viewers > MAX_FOCI { self.next_viewer % viewers } else { 0 };
        self.next_viewer = first + MAX_FOCI;
        let turn = (0..viewers.min(MAX_FOCI)).map(|index| section_of((first + index) % viewers));
        if self.has_grown || !turn.clone().eq(self.foci.iter().copied()) {
            self.foci.clear();
            self.foci.extend(turn);
            self.candidates.clear();
        }
    }

    /// The section whose turn it is, which stays in the queue.
    pub fn peek(&mut self) -> Option<SectionPos> {
        while !self.sections.is_empty() {
            let Some(&Reverse(best)) = self.candidates.peek() else {
                self.begin_search();
                continue;
            };
            let parts = self.sections.mask_of(best.cube);
            if let Some(part) = best.nearest_part
                && parts & (1 << part) != 0
            {
                return Some(best.cube.section(part));
            }
            if parts != 0 && best.cube.is_least() && best.distance_squared >= FAR * FAR {
                return Some(best.cube.section(parts.trailing_zeros()));
            }
            self.candidates.pop();
            if parts != 0 {
                self.open(best.cube, parts);
            }
        }
        None
    }

    /// The bytes that it holds on the heap.
    pub fn memory_bytes(&self) -> usize {
        self.sections.memory_bytes() + self.candidates.capacity() * size_of::<Candidate>()
    }

    fn begin_search(&mut self) {
        self.has_grown = false;
        self.open(Cube::TOP, self.sections.mask_of(Cube::TOP));
    }

    /// Makes candidates of the cubes in a cube, or if it is made of sections, of the nearest one.
    fn open(&mut self, cube: Cube, parts: u64) {
        let mut distances = [if self.foci.is_empty() { 0 } else { u32::MAX }; 64];
        for &focus in &self.foci {
            let from_focus = cube.distances_from(focus);
            for part in parts_in(parts) {
                let least = &mut distances[part as usize];
                *least = from_focus.squared_to(part).min(*least);
            }
        }
        let distance_to = |part: u32| distances[part as usize];
        if !cube.is_least() {
            for part in parts_in(parts) {
                self.add_candidate(distance_to(part), cube.child(part), None);
            }
        } else if let Some(part) = parts_in(parts).min_by_key(|&part| distance_to(part)) {
            self.add_candidate(distance_to(part), cube, Some(part));
        }
    }

    fn add_candidate(&mut self, distance_squared: u32, cube: Cube, nearest_part: Option<u32>) {
        self.candidates.push(Reverse(Candidate { distance_squared, cube, nearest_part }));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn distance_squared(one: SectionPos, other: SectionPos) -> i32 {
        (one.x - other.x).pow(2) + (one.y - other.y).pow(2) + (one.z - other.z).pow(2)
    }

    #[test]
    fn it_gives_a_section_that_is_nearest_or_far_away_one_in_the_nearest_cube() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut place = || SectionPos::from([70, 3, 9].map(|reach| random.i32(-reach..reach)));
        let mut queue = NearestQueue::default();
        let mut plain = BTreeSet::new();
        for round in 0..60 {
            for pos in std::iter::repeat_with(&mut place).take(40) {
                queue.insert(pos);
                plain.insert(pos);
            }
            let viewers = Vec::from_iter((0..round % 4).map(|_| place()));
            queue.rank_from(viewers.len(), &|index| viewers[index]);
            let rank = |pos| viewers.iter().map(|&viewer| distance_squared(viewer, pos)).min();
            for _ in 0..round {
                let Some(pos) = queue.peek() else { break };
                let distance = |rank: Option<i32>| f64::from(rank.unwrap_or(0)).sqrt();
                let least = distance(plain.iter().filter_map(|&pos| rank(pos)).min());
                let slack = if least < f64::from(FAR) { 0.0 } else { 3.0 * 3_f64.sqrt() };
                assert!(distance(rank(pos)) <= least + slack, "{pos} came before one at {least}");
                assert!(queue.remove(pos) && plain.remove(&pos) && !queue.remove(pos));
            }
            assert_eq!(queue.sections().len(), plain.len());
            assert_eq!(BTreeSet::from_iter(queue.sections().iter()), plain);
            assert!(queue.sections().first().is_some_and(|first| plain.contains(&first)));
        }
    }

    #[test]
    fn each_of_many_viewers_gets_a_turn() {
        let section_of = |index: usize| SectionPos::new(100 * index as i32, 0, 0);
        let mut queue = NearestQueue::default();
        for viewer in 0..50 {
            for y in 0..100 {
                queue.insert(section_of(viewer).offset([0, y, 0]));
            }
        }
        for _ in 0..50_usize.div_ceil(MAX_FOCI) {
            queue.rank_from(50, &section_of);
            for _ in 0..4 * MAX_FOCI {
                let pos = queue.peek().unwrap();
                queue.remove(pos);
            }
        }
        assert!((0..50).all(|viewer| !queue.sections().contains(section_of(viewer))));
    }
}
