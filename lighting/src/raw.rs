//! Tasks and results as plain data, for jobs that travel as bytes within one release.

use serde::{Deserialize, Serialize};

use voxrt_core::internal::SectionLight;

use crate::LightOptions;
use crate::internal::{LightResult, LightTask};
use crate::task::Strip;
use crate::tile::Tile;

/// No section's coordinate is this large. It is past the edge of space, where light is stored too.
const COORDINATE_BOUND: u32 = 1 << 22;

/// A [`LightTask`] that has not been checked.
#[derive(Debug, Serialize, Deserialize)]
pub struct RawTask {
    sky: bool,
    coloured: bool,
    strips: Vec<Strip>,
}

impl LightTask {
    /// The task without its ticket.
    pub fn to_raw(&self) -> RawTask {
        RawTask {
            sky: self.options.sky,
            coloured: self.options.coloured,
            strips: self.strips.clone(),
        }
    }

    /// The task, if its strips are in order, apart, and within one tile.
    pub fn from_raw(RawTask { sky, coloured, strips }: RawTask) -> Option<Self> {
        let tile = only_tile_of(strips.first()?)?;
        let is_in_tile = strips.iter().all(|strip| only_tile_of(strip) == Some(tile));
        let is_in_order = strips.is_sorted_by(|strip, next| {
            (strip.column, strip.ys.end) <= (next.column, next.ys.start)
        });
        let options = LightOptions { sky, coloured };
        (is_in_tile && is_in_order).then_some(Self {
            ticket: 0,
            tile,
            options,
            strips,
            is_urgent: false,
        })
    }

    /// The result that this light makes, if it is that of the task's sections.
    pub fn result_from(&self, sections: Vec<SectionLight>) -> Option<LightResult> {
        let is_ours = sections.iter().map(SectionLight::pos).eq(self.sections());
        is_ours.then_some(LightResult { ticket: self.ticket, sections })
    }
}

impl LightResult {
    /// The light of each of the task's sections, in their order.
    pub fn into_sections(self) -> Vec<SectionLight> {
        self.sections
    }
}

/// The tile that holds all of a strip, unless the strip is empty, out of range or in several.
fn only_tile_of(strip: &Strip) -> Option<Tile> {
    let coordinates = [strip.column.x, strip.column.z, strip.ys.start, strip.ys.end];
    if strip.ys.is_empty()
        || coordinates.iter().any(|value| value.unsigned_abs() >= COORDINATE_BOUND)
    {
        return None;
    }
    let lowest = Tile::of(strip.column.section(strip.ys.start));
    let highest = Tile::of(strip.column.section(strip.ys.end - 1));
    (lowest == highest).then_some(lowest)
}
