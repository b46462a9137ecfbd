//! What viewers want to have loaded.

mod interest;
mod window;

pub use interest::{Interest, Search, layers_of};
pub use window::Window;

use crate::WorldError;
use crate::error::Result;

/// Names a viewer of one world. Ids are never reused, and none is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ViewerId(pub u64);

/// How far a viewer sees, in sections.
///
/// It wants the columns within its radius and one ring around them, so the whole radius stays
/// covered while it strays into the next section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct View {
    /// Along the ground.
    pub radius: u32,
    /// Up and down. `None` is the world's whole height, or where that is over 256 sections, `radius`.
    pub vertical_radius: Option<u32>,
}

impl View {
    /// The least radius.
    pub const MIN_RADIUS: u32 = 2;
    /// The greatest radius.
    pub const MAX_RADIUS: u32 = 64;
    /// Wants nothing. Its viewer only has the sections near it meshed first.
    pub const NONE: View = View { radius: 0, vertical_radius: None };

    /// A view over the world's whole height.
    pub const fn new(radius: u32) -> Self {
        Self { radius, vertical_radius: None }
    }

    /// This view with a radius of its own up and down.
    pub const fn vertical(self, radius: u32) -> Self {
        Self { vertical_radius: Some(radius), ..self }
    }
}

/// Checking a view before a world has to.
#[easy_ext::ext(ViewExt)]
pub impl View {
    /// This view, if each radius is within the limits.
    fn checked(self) -> Result<View> {
        if self == Self::NONE {
            return Ok(self);
        }
        for radius in [self.radius, self.vertical_radius.unwrap_or(self.radius)] {
            if !(Self::MIN_RADIUS..=Self::MAX_RADIUS).contains(&radius) {
                return Err(WorldError::ViewRadius(radius));
            }
        }
        Ok(self)
    }
}
