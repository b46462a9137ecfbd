//! The sections that one viewer wants.
//!
//! A window holds each column that is within the radius of its centre, or of a column next to the
//! centre. With a radius of 2, seen from above:
//!
//! ```text
//!     . . # # # . .
//!     . # # # # # .
//!     # # # # # # #
//!     # # # C # # #     The viewer may stray into any column next to C, and still has its whole
//!     # # # # # # #     radius. One step further, and the window is centred on it again.
//!     . # # # # # .
//!     . . # # # . .
//! ```

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use voxrt_core::internal::sorted_by;
use voxrt_core::{ColumnPos, SectionPos};

use crate::View;

/// A world with more sections than this in a column is not viewed over its whole height.
const MAX_LAYERS_VIEWED_WHOLE: usize = 256;

/// The sections that one viewer wants: a disc of columns, and a range of heights in each.
#[derive(Clone, Debug)]
pub struct Window {
    /// Its radii.
    pub view: View,
    /// The section in its middle, which lags behind the viewer.
    pub centre: SectionPos,
    /// The sections of a column that the world has.
    world_layers: Range<i32>,
    /// From the centre to each column, nearest first.
    offsets: Arc<[[i8; 2]]>,
}

impl Window {
    pub(crate) fn new(view: View, centre: SectionPos, world_layers: Range<i32>) -> Self {
        let extent = view.radius as i8 + 1;
        let mut offsets = Vec::new();
        for x in -extent..=extent {
            for z in -extent..=extent {
                if reaches(view, [x.into(), z.into()]) {
                    offsets.push([x, z]);
                }
            }
        }
        let offsets = sorted_by(offsets, |&offset| [distance_squared(offset) as i32, 0, 0]);
        Self { view, centre, world_layers, offsets: offsets.into() }
    }

    /// Whether it spans all of the world's height.
    pub fn spans_whole_height(&self) -> bool {
        self.layers() == self.world_layers
    }

    /// Whether a viewer in this section has crossed two borders, so that the window must follow.
    pub(crate) fn is_left_by(&self, pos: SectionPos) -> bool {
        let is_far = |at: i32, centre: i32| at.abs_diff(centre) > 1;
        if is_far(pos.x, self.centre.x) || is_far(pos.z, self.centre.z) {
            return true;
        }
        is_far(pos.y, self.centre.y) && self.centred_on(pos).layers() != self.layers()
    }

    pub(crate) fn centred_on(&self, centre: SectionPos) -> Self {
        Self { centre, ..self.clone() }
    }

    /// The sections that it wants in each of its columns.
    pub fn layers(&self) -> Range<i32> {
        let radius = match self.view.vertical_radius {
            None if self.world_layers.len() <= MAX_LAYERS_VIEWED_WHOLE => {
                return self.world_layers.clone();
            }
            radius => radius.unwrap_or(self.view.radius) as i32 + 1,
        };
        let within = |y: i32| y.clamp(self.world_layers.start, self.world_layers.end);
        within(self.centre.y - radius)..within(self.centre.y + radius + 1)
    }

    /// The sections that it wants in a column, which may be none.
    pub fn layers_in(&self, column: ColumnPos) -> Range<i32> {
        let is_wanted = self.has_column(column) && column.section(0).checked().is_ok();
        if is_wanted { self.layers() } else { 0..0 }
    }

    /// Whether a column is within its disc.
    #[inline]
    pub fn has_column(&self, column: ColumnPos) -> bool {
        let offset =
            [column.x.saturating_sub(self.centre.x), column.z.saturating_sub(self.centre.z)];
        reaches(self.view, offset)
    }

    /// Whether another window has the same disc.
    pub fn has_same_columns(&self, other: &Self) -> bool {
        self.centre.column() == other.centre.column() && self.view.radius == other.view.radius
    }

    /// The least and the greatest x of its columns.
    pub fn x_range(&self) -> RangeInclusive<i32> {
        let extent = self.view.radius as i32 + 1;
        self.centre.x - extent..=self.centre.x + extent
    }

    /// One of its columns, counted from the nearest, with its distance squared.
    pub(crate) fn column(&self, index: usize) -> Option<(u32, ColumnPos)> {
        let &[x, z] = self.offsets.get(index)?;
        Some((distance_squared([x, z]), self.centre.offset([x.into(), 0, z.into()]).column()))
    }

    /// Its columns, nearest first.
    pub fn columns(&self) -> impl Iterator<Item = ColumnPos> + '_ {
        (0..).map_while(|index| Some(self.column(index)?.1))
    }
}

/// Whether a column at this offset is within the radius of the centre or of a column next to it.
#[inline]
fn reaches(view: View, offset: [i32; 2]) -> bool {
    let [x, z] = offset.map(|at| u64::from(at.unsigned_abs().saturating_sub(1)));
    view.radius > 0 && x * x + z * z <= u64::from(view.radius).pow(2)
}

fn distance_squared(offset: [i8; 2]) -> u32 {
    offset.into_iter().map(|at| u32::from(at.unsigned_abs()).pow(2)).sum()
}
