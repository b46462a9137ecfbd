//! Tasks and results as plain data, for jobs that travel as bytes within one release.

use serde::{Deserialize, Serialize};
use voxrt_core::{SectionLight, SectionPos};

use crate::task::{Strip, Tile};
use crate::{LightOptions, LightResult, LightTask};

/// A [`LightTask`] that has not been checked.
#[doc(hidden)]
#[derive(Debug, Serialize, Deserialize)]
pub struct RawTask {
    sky: bool,
    coloured: bool,
    strips: Vec<Strip>,
}

#[doc(hidden)]
impl LightTask {
    pub fn to_raw(&self) -> RawTask {
        RawTask {
            sky: self.options.sky,
            coloured: self.options.coloured,
            strips: self.strips.clone(),
        }
    }

    /// The task, if its strips are in order, apart, and within one tile.
    pub fn from_raw(RawTask { sky, coloured, strips }: RawTask) -> Option<Self> {
        // Light is also stored in the air just past the edge of space.
        let tile_of = |pos: SectionPos| {
            pos.to_array().iter().all(|at| at.unsigned_abs() < 1 << 22).then(|| Tile::of(pos))
        };
        let ends = |strip: &Strip| {
            [strip.layers.start, strip.layers.end.wrapping_sub(1)].map(|y| strip.column.section(y))
        };
        let tile = tile_of(ends(strips.first()?)[0])?;
        let fits = |strip: &Strip| ends(strip).map(tile_of) == [Some(tile); 2];
        let is_valid = strips.iter().all(|strip| !strip.layers.is_empty() && fits(strip))
            && strips.is_sorted_by(|a, b| (a.column, a.layers.end) <= (b.column, b.layers.start));
        is_valid.then_some(Self {
            ticket: 0,
            tile,
            options: LightOptions { sky, coloured },
            strips,
        })
    }

    /// The result that this light makes, if it is that of the task's sections.
    pub fn result_from(&self, sections: Vec<SectionLight>) -> Option<LightResult> {
        let is_ours = sections.iter().map(SectionLight::pos).eq(self.sections());
        is_ours.then_some(LightResult { ticket: self.ticket, sections })
    }
}

#[doc(hidden)]
impl LightResult {
    pub fn into_sections(self) -> Vec<SectionLight> {
        self.sections
    }
}
