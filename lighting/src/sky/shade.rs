//! How the opening to the sky narrows on the way down a column of sections.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use voxrt_core::internal::Plane;

use super::BOTTOM;

/// A section that the sky enters in fewer columns than it enters the section above.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShadeStep {
    pub y: i32,
    /// The rows of a [`Plane`] of the columns in which it still does.
    pub open: [u16; 16],
}

/// The steps of one column, from the top down. Their number follows the blocks, never the height.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ColumnShade {
    pub steps: Vec<ShadeStep>,
}

impl ColumnShade {
    /// The columns in which direct sky light enters the top of a section.
    #[inline]
    pub fn entering(&self, y: i32) -> Plane {
        self.down_to(y).last().map_or(Plane::FULL, |step| Plane(step.open))
    }

    /// The steps at and above a section.
    #[inline]
    pub fn down_to(&self, y: i32) -> &[ShadeStep] {
        &self.steps[..self.steps.partition_point(|step| step.y >= y)]
    }

    /// The steps below a section.
    pub fn below(&self, y: i32) -> &[ShadeStep] {
        &self.steps[self.down_to(y).len()..]
    }

    /// Lets no sky into anything below a section.
    pub fn close_below(&mut self, y: i32) {
        self.steps.truncate(self.down_to(y).len());
        self.steps.push(ShadeStep { y: y - 1, open: Plane::EMPTY.0 });
    }

    /// The sections for which [`Self::entering`] differs between two shades.
    pub fn difference(&self, other: &Self) -> Option<Range<i32>> {
        let steps = self.steps.iter().chain(&other.steps).map(|step| step.y);
        let differing = steps.clone().filter(|&y| self.entering(y) != other.entering(y));
        let lowest = differing.clone().min()?;
        let highest = differing.max()?;
        // A difference goes on down to the next step of either.
        let first_equal = steps.filter(|&y| y < lowest).max().unwrap_or(BOTTOM);
        Some(first_equal + 1..highest + 1)
    }
}
