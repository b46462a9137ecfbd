//! What a step reports.

use voxrt_core::SectionPos;

use crate::ColliderId;

/// What happened to a body in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct StepEvents {
    /// It jumped off the ground.
    pub jumped: bool,
    /// It came down on the ground, after a fall of this many blocks. Water, ladders, flight and
    /// whatever else breaks a fall start the count again.
    pub landed: Option<f64>,
    /// Something stopped or turned its horizontal move.
    pub hit_wall: bool,
    /// Something stopped its rise.
    pub hit_ceiling: bool,
    /// It is in water, and was not before.
    pub entered_water: bool,
    /// It is in lava, and was not before.
    pub entered_lava: bool,
    /// The edge of the coordinate range stopped it.
    pub at_limit: bool,
    /// The tick needs this section, which is unknown or lacks a region that is awaited. The body has
    /// turned, and nothing else.
    pub waiting: Option<SectionPos>,
    /// It ended the tick standing on this collider.
    pub standing_on: Option<ColliderId>,
    /// This collider was the wall or the ceiling that it hit.
    pub blocked_by: Option<ColliderId>,
    /// This collider has pushed it since its last tick.
    pub pushed_by: Option<ColliderId>,
    /// This collider has pressed it against something since its last tick, and so overlapped it.
    pub crushed_by: Option<ColliderId>,
}

/// Sifting and summing up ticks.
#[easy_ext::ext(StepEventsExt)]
pub impl StepEvents {
    /// Whether nothing happened, though the body may stand on a collider or wait.
    fn is_quiet(&self) -> bool {
        StepEvents { standing_on: None, waiting: None, ..*self } == StepEvents::default()
    }

    /// All that happened in either of two ticks, with the higher of their falls.
    fn merged(self, later: StepEvents) -> StepEvents {
        StepEvents {
            jumped: self.jumped || later.jumped,
            landed: if later.landed > self.landed { later.landed } else { self.landed },
            hit_wall: self.hit_wall || later.hit_wall,
            hit_ceiling: self.hit_ceiling || later.hit_ceiling,
            entered_water: self.entered_water || later.entered_water,
            entered_lava: self.entered_lava || later.entered_lava,
            at_limit: self.at_limit || later.at_limit,
            waiting: later.waiting.or(self.waiting),
            standing_on: later.standing_on,
            blocked_by: later.blocked_by.or(self.blocked_by),
            pushed_by: later.pushed_by.or(self.pushed_by),
            crushed_by: later.crushed_by.or(self.crushed_by),
        }
    }
}
