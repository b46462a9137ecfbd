//! Smooth movement from the few places of a body that a server sends.
//!
//! A body that is sent only now and then has a *glide*: a point that goes to each new place in a
//! straight line, and arrives when the next is due. What is drawn eases towards that point.

use glam::DVec3;
use voxrt_physics::Clock;

/// Each frame closes `1 − exp(−RATE · seconds)` of the gap.
const RATE: f64 = 19.0;

/// The share of the gap that a frame of this length closes.
pub fn easing(seconds: f64) -> f64 {
    1.0 - libm::exp(-RATE * seconds)
}

/// Where a body is and looks.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub position: DVec3,
    pub yaw: f32,
    pub pitch: f32,
}

impl Placement {
    /// This share of the way to another. It turns by the shorter arc.
    pub fn towards(self, end: Self, share: f64) -> Self {
        let shorter_arc = (end.yaw - self.yaw + 180.0).rem_euclid(360.0) - 180.0;
        Self {
            position: self.position + (end.position - self.position) * share,
            yaw: (self.yaw + shorter_arc * share as f32).rem_euclid(360.0),
            pitch: self.pitch + (end.pitch - self.pitch) * share as f32,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Glide {
    now: Placement,
    /// Where the server last had the body.
    end: Placement,
    seconds_left: f64,
}

impl Glide {
    pub fn resting_at(end: Placement) -> Self {
        Self { now: end, end, seconds_left: 0.0 }
    }

    /// Sets off for a new place, after which the next is due in this many ticks.
    pub fn head_for(&mut self, end: Placement, interval: u8) {
        self.end = end;
        // Easing alone is smooth enough for a body that comes in every tick.
        self.seconds_left = if interval > 1 { f64::from(interval) * Clock::TICK } else { 0.0 };
    }

    /// Moves on by a frame, and gives where it has got to.
    pub fn advance(&mut self, seconds: f64) -> Placement {
        if seconds < self.seconds_left {
            self.now = self.now.towards(self.end, seconds / self.seconds_left);
            self.seconds_left -= seconds;
        } else {
            *self = Self::resting_at(self.end);
        }
        self.now
    }
}
