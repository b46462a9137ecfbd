//! The sections that one viewer wants.

use std::ops::Range;
use std::sync::Arc;

use voxrt_core::kernel::sorted_by;
use voxrt_core::{ColumnPos, SectionPos};

use crate::View;

/// A world with more sections than this in a column is not viewed over its whole height.
const TALLEST: usize = 256;

/// The sections that one viewer wants: a disc of columns, and a range of heights in each.
#[derive(Clone, Debug)]
pub struct Window {
    /// Its radii.
    pub view: View,
    /// The section in its middle, which lags behind the viewer.
    pub centre: SectionPos,
    /// The sections of a column that the world has.
    world: Range<i32>,
    /// From the centre to each column, nearest first.
    offsets: Arc<[[i8; 2]]>,
}

impl Window {
    pub(crate) fn new(view: View, centre: SectionPos, world: Range<i32>) -> Self {
        let span = -(view.radius as i8 + 1)..=view.radius as i8 + 1;
        let square = span.clone().flat_map(|x| span.clone().map(move |z| [x, z]));
        let offsets = square.filter(|by| reaches(view, by.map(i32::from)));
        let offsets = sorted_by(offsets, |&by| [distance_squared(by) as i32, 0, 0]);
        Self { view, centre, world, offsets: offsets.into() }
    }

    /// Whether a viewer in this section has crossed two borders, so that the window must follow.
    pub(crate) fn is_left_by(&self, pos: SectionPos) -> bool {
        let moved = self.centred_on(pos);
        let is_far = |axis: usize| pos.to_array()[axis].abs_diff(self.centre.to_array()[axis]) > 1;
        is_far(0) || is_far(2) || is_far(1) && moved.layers() != self.layers()
    }

    pub(crate) fn centred_on(&self, centre: SectionPos) -> Self {
        Self { centre, ..self.clone() }
    }

    /// The sections that it wants in each of its columns.
    pub fn layers(&self) -> Range<i32> {
        let radius = match self.view.vertical_radius {
            None if self.world.len() <= TALLEST => return self.world.clone(),
            radius => radius.unwrap_or(self.view.radius) as i32 + 1,
        };
        let within = |y: i32| y.clamp(self.world.start, self.world.end);
        within(self.centre.y - radius)..within(self.centre.y + radius + 1)
    }

    /// The sections that it wants in a column, which may be none.
    pub fn layers_in(&self, column: ColumnPos) -> Range<i32> {
        let by = [column.x.saturating_sub(self.centre.x), column.z.saturating_sub(self.centre.z)];
        let is_wanted = reaches(self.view, by) && column.section(0).checked().is_ok();
        if is_wanted { self.layers() } else { 0..0 }
    }

    /// Its columns, nearest first, each with its distance squared.
    pub(crate) fn column(&self, index: usize) -> Option<(u32, ColumnPos)> {
        let &[x, z] = self.offsets.get(index)?;
        Some((distance_squared([x, z]), self.centre.offset([x.into(), 0, z.into()]).column()))
    }

    pub(crate) fn columns(&self) -> impl Iterator<Item = ColumnPos> + '_ {
        (0..).map_while(|index| Some(self.column(index)?.1))
    }
}

/// Whether a column at this offset is within the radius of the centre or of a column next to it.
fn reaches(view: View, by: [i32; 2]) -> bool {
    let [x, z] = by.map(|at| u64::from(at.unsigned_abs().saturating_sub(1)));
    view.radius > 0 && x * x + z * z <= u64::from(view.radius).pow(2)
}

fn distance_squared(by: [i8; 2]) -> u32 {
    by.into_iter().map(|at| u32::from(at.unsigned_abs()).pow(2)).sum()
}
