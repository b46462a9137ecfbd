//! A set of sections as a tree of bit masks.

use super::cube::{Cube, parts_in};
use super::sharded::ShardedMap;
use crate::{BlockBox, SectionPos};

/// A set of sections. Each cube that holds any has a mask of the parts that do, from the cubes of
/// 4×4×4 sections up to one around all of space.
#[derive(Clone, Debug, Default)]
pub struct SectionSet {
    /// No mask is empty.
    masks: ShardedMap<Cube, u64>,
    len: usize,
}

impl SectionSet {
    /// The number of its sections.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has no section.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether it has a section.
    #[inline]
    pub fn contains(&self, pos: SectionPos) -> bool {
        let (cube, bit) = Cube::holding(pos);
        self.mask_of(cube) & bit != 0
    }

    /// The parts of a cube that have any of its sections.
    #[inline]
    pub fn mask_of(&self, cube: Cube) -> u64 {
        self.masks.get(cube).copied().unwrap_or(0)
    }

    /// Adds a section, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, pos: SectionPos) -> bool {
        let (cube, bit) = Cube::holding(pos);
        self.insert_parts(cube, bit)
    }

    /// Adds the sections in a mask of a least cube, and says whether any is new.
    pub fn insert_parts(&mut self, cube: Cube, parts: u64) -> bool {
        if parts == 0 {
            return false;
        }
        let mut before = self.add_to_mask(cube, parts);
        let added = parts & !before;
        self.len += added.count_ones() as usize;
        let mut cube = cube;
        while before == 0
            && let Some((parent, bit)) = cube.parent()
        {
            before = self.add_to_mask(parent, bit);
            cube = parent;
        }
        added != 0
    }

    /// Takes a section out, and says whether it was there.
    pub fn remove(&mut self, pos: SectionPos) -> bool {
        let mut next = Some(Cube::holding(pos));
        let mut was_there = false;
        while let Some((cube, bit)) = next
            && let Some(mask) = self.masks.get_mut(cube)
            && *mask & bit != 0
        {
            was_there = true;
            *mask &= !bit;
            if *mask != 0 {
                break;
            }
            self.masks.remove(cube);
            next = cube.parent();
        }
        self.len -= usize::from(was_there);
        was_there
    }

    /// Its first section, in an order that keeps close sections together.
    pub fn first(&self) -> Option<SectionPos> {
        let mut cube = Cube::TOP;
        loop {
            let part = parts_in(self.mask_of(cube)).next()?;
            if cube.is_least() {
                return Some(cube.section(part));
            }
            cube = cube.child(part);
        }
    }

    /// Its sections, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = SectionPos> + '_ {
        let least = self.masks.iter().filter(|(cube, _)| cube.is_least());
        least.flat_map(|&(cube, mask)| parts_in(mask).map(move |part| cube.section(part)))
    }

    /// Its sections from one corner to another, both included. The cost follows the box's volume.
    pub fn within(&self, least: SectionPos, greatest: SectionPos) -> Vec<SectionPos> {
        let area = BlockBox::new(least.to_array(), greatest.to_array());
        let mut found = Vec::new();
        if !self.is_empty() {
            Cube::for_each_between(least, greatest, |cube| {
                let sections = parts_in(self.mask_of(cube)).map(|part| cube.section(part));
                found.extend(sections.filter(|pos| area.contains(pos.to_array().into())));
            });
        }
        found
    }

    /// The bytes that it holds on the heap.
    pub fn memory_bytes(&self) -> usize {
        self.masks.memory_bytes()
    }

    /// Returns the mask as it was.
    #[inline]
    fn add_to_mask(&mut self, cube: Cube, parts: u64) -> u64 {
        let mask = self.masks.get_or_default(cube);
        std::mem::replace(mask, *mask | parts)
    }
}
