//! What a map knows of all its sections at once, so that readers can skip work.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::kernel::{Class, Classes, MaskedSection};
use crate::{BlockId, SectionPos};

/// Stands for what a map holds. No other map has the same, and neither has this one after a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapVersion {
    map: u64,
    changes: u64,
}

impl MapVersion {
    /// That of no map.
    pub const NONE: Self = Self { map: 0, changes: 0 };

    fn of_new_map() -> Self {
        static NEXT_MAP: AtomicU64 = AtomicU64::new(1);
        Self { map: NEXT_MAP.fetch_add(1, Ordering::Relaxed), changes: 0 }
    }
}

/// A map's version, and bounds on its sections. The bounds never shrink, so they may allow too much.
#[derive(Debug)]
pub struct MapSummary {
    version: MapVersion,
    classes: Classes,
    highest_layer: i32,
}

impl MapSummary {
    pub(super) fn new() -> Self {
        Self { version: MapVersion::of_new_map(), classes: Classes::NONE, highest_layer: i32::MIN }
    }

    /// The version.
    #[inline]
    pub fn version(&self) -> MapVersion {
        self.version
    }

    /// Whether a loaded section may have a cell of a class.
    #[inline]
    pub fn may_have(&self, class: Class) -> bool {
        self.classes.has(class)
    }

    /// The y of a section, above which all that are loaded are air.
    #[inline]
    pub fn highest_layer(&self) -> i32 {
        self.highest_layer
    }

    /// Notes a change that brings no new block to any section.
    #[inline]
    pub(super) fn note_change(&mut self) {
        self.version.changes += 1;
    }

    /// Notes what a section has become.
    pub(super) fn note_section(&mut self, pos: SectionPos, section: &MaskedSection) {
        self.note_change();
        self.classes = self.classes | section.classes();
        if section.as_uniform() != Some(BlockId::AIR) {
            self.highest_layer = self.highest_layer.max(pos.y);
        }
    }
}

impl Clone for MapSummary {
    /// A copy of a map changes on its own, and so has its own versions.
    fn clone(&self) -> Self {
        Self { version: MapVersion::of_new_map(), ..*self }
    }
}

#[cfg(test)]
mod tests {
    use crate::internal::{Class, MapSettingsExt, SectionMapExt};
    use crate::{Absent, BlockBox, BlockId, BlockPos, BlockTable, SectionMap};

    #[test]
    fn every_change_and_every_copy_has_a_new_version() {
        let mut map = SectionMap::new(BlockTable::builtin());
        let stone = map.table().id("stone").unwrap();
        let mut versions = Vec::new();
        let mut check_is_new = |map: &SectionMap| {
            assert!(!versions.contains(&map.summary().version()));
            versions.push(map.summary().version());
        };
        check_is_new(&map);
        for x in 0..3 {
            map.set_block(BlockPos::new(x, 0, 0), stone).unwrap();
            check_is_new(&map);
        }
        check_is_new(&map.clone());
        map.fill(BlockBox::new([0; 3], [40; 3]), stone).unwrap();
        check_is_new(&map);
        map.remove([0; 3].into());
        check_is_new(&map);
        map.table_mut();
        check_is_new(&map);
        map.swap_table(map.table().clone());
        check_is_new(&map);
        map = map.with_absent(Absent::Unknown);
        check_is_new(&map);
        check_is_new(&map.with_height(0..=63).unwrap());
    }

    #[test]
    fn the_bounds_hold_all_but_air() {
        let mut map = SectionMap::new(BlockTable::builtin());
        let fence = map.table().id("oak_fence").unwrap();
        let stone = map.table().id("stone").unwrap();
        map.fill(BlockBox::new([0; 3], [15, 31, 15]), stone).unwrap();
        map.insert([0, 9, 0].into(), crate::Section::uniform(BlockId::AIR)).unwrap();
        assert_eq!(map.summary().highest_layer(), 1);
        assert!(!map.summary().may_have(Class::OVERHANGS));
        map.set_block(BlockPos::new(0, 70, 0), fence).unwrap();
        assert_eq!(map.summary().highest_layer(), 4);
        assert!(map.summary().may_have(Class::OVERHANGS));
    }
}
