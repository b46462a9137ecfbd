//! The light that edits change, with all that is needed to change it.

use voxrt_core::internal::{Channel, Isa, LevelsMut, LightMapExt, NeighbourSet, Rows};
use voxrt_core::{LightMap, SectionMap, SectionPos};

use crate::columns::Columns;
use crate::relit::Relit;

/// The world, and the channel of its light that is to change.
pub struct StoredLight<'a> {
    pub map: &'a SectionMap,
    pub columns: &'a Columns,
    pub light: &'a mut LightMap,
    pub relit: &'a mut Relit,
    pub channel: Channel,
}

impl StoredLight<'_> {
    /// Changes the light of a section. `change` returns the sections that can see what it did.
    #[inline(always)]
    pub fn change(&mut self, pos: SectionPos, change: impl FnOnce(&mut LevelsMut) -> NeighbourSet) {
        let mut levels = self.light.levels_mut(pos, self.channel);
        let affected = change(&mut levels);
        if let Some(level) = levels.as_ref().as_uniform() {
            self.light.set_uniform(pos, self.channel, level);
        }
        self.relit.note(pos, affected);
    }
}

/// Enough of the cells that have changed in a section to tell who can see them.
pub struct ChangedCells<R> {
    in_lowest: R,
    in_any: R,
    in_highest: R,
}

impl<R: Rows> ChangedCells<R> {
    #[inline(always)]
    pub fn none<I: Isa<Rows = R>>(isa: I) -> Self {
        Self { in_lowest: isa.splat(0), in_any: isa.splat(0), in_highest: isa.splat(0) }
    }

    /// Adds the cells of a layer that has not been added before.
    #[inline(always)]
    pub fn add(&mut self, y: usize, cells: R) {
        self.in_any = self.in_any | cells;
        match y {
            0 => self.in_lowest = cells,
            15 => self.in_highest = cells,
            _ => {}
        }
    }

    #[inline(always)]
    pub fn seen_from<I: Isa<Rows = R>>(self, isa: I) -> NeighbourSet {
        NeighbourSet::of_layers(isa, [self.in_lowest, self.in_any, self.in_highest])
    }
}
