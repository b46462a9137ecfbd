//! The light that edits change, with all that is needed to change it.

use voxrt_core::internal::{Channel, Levels, LightMapExt, NeighbourSet};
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
    pub fn change(&mut self, pos: SectionPos, change: impl FnOnce(&mut Levels) -> NeighbourSet) {
        let levels = self.light.levels_mut(pos, self.channel);
        let affected = change(levels);
        if let Some(level) = levels.as_uniform() {
            self.light.set_uniform(pos, self.channel, level);
        }
        self.relit.note(pos, affected);
    }
}
