//! Fixed ticks at any frame rate.

use crate::Body;
use crate::error::{Result, within};

const TICK_NANOS: u64 = 50_000_000;

/// Turns the time between frames into whole ticks, and says where to draw from in between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time since the last tick. Whole nanoseconds do not drift as they add up.
    nanos: u64,
}

impl Clock {
    /// The length of a tick, in seconds.
    pub const TICK: f64 = 0.05;
    /// The most ticks that one frame runs. The rest of a longer stall is dropped.
    pub const MAX_CATCH_UP: u32 = 5;

    /// A clock at the start of a tick.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the time since the last frame, and returns how many ticks to run now.
    pub fn advance(&mut self, seconds: f64) -> Result<u32> {
        within("seconds", seconds, 0.0, f64::from(u32::MAX))?;
        let nanos = self.nanos + (seconds * 1e9 + 0.5) as u64;
        self.nanos = nanos % TICK_NANOS;
        Ok((nanos / TICK_NANOS).min(Self::MAX_CATCH_UP.into()) as u32)
    }

    /// How much of the next tick has passed, from 0 to just under 1.
    pub fn fraction(&self) -> f64 {
        self.nanos as f64 / TICK_NANOS as f64
    }

    /// Where to put the camera in this frame.
    pub fn eye(&self, body: &Body) -> [f64; 3] {
        body.eye_at(self.fraction())
    }
}
