//! The light that an edit changes, which lies in the light map unless a flood has copied it.

use voxrt_core::internal::{Channel, Levels, LightMapExt, NeighbourSet, SectionMapExt};
use voxrt_core::{LightMap, SectionMap, SectionPos};

use super::{Graph, Layers, LitSection};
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
    /// A section with the light that the light map has for it.
    #[inline(always)]
    pub fn section(&self, pos: SectionPos) -> LitSection<'_> {
        LitSection {
            blocks: self.map.masked(pos),
            levels: self.light.get(pos).levels(self.channel),
        }
    }

    /// Changes the light of a section, wherever that is kept. `change` returns the sections that
    /// can see what it did.
    #[inline(always)]
    pub fn change(
        &mut self,
        graph: &mut Graph,
        pos: SectionPos,
        change: impl FnOnce(&mut Levels) -> NeighbourSet,
    ) {
        let node = graph.find(pos);
        let levels = match node {
            Some(id) => &mut graph.levels[id],
            None => self.light.levels_mut(pos, self.channel),
        };
        let affected = change(levels);
        // A section that the general flood has entered is stored when that is over.
        if let Some(id) = node {
            graph.nodes[id].changed = Layers::ALL;
        } else {
            if let Some(level) = levels.as_uniform() {
                self.light.set_uniform(pos, self.channel, level);
            }
            self.relit.note(pos, affected);
        }
    }
}
