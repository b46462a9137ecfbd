//! The horizontal part of a tick's input, and how the game scales it.

use std::hint::cold_path;

use crate::Input;

/// The share of the input that is left when it reaches the body.
pub(super) const DAMPING: f32 = 0.98;

/// How hard a body steers ahead and to the left.
#[derive(Clone, Copy, Default)]
pub(super) struct Steering {
    pub forward: f32,
    pub left: f32,
}

impl Steering {
    #[inline]
    pub fn of(input: &Input) -> Self {
        // Negating would turn 0 into −0.
        Self { forward: input.forward, left: 0.0 - input.strafe }
    }

    #[inline]
    pub fn scaled(self, factor: f32) -> Self {
        Self { forward: self.forward * factor, left: self.left * factor }
    }

    #[inline]
    fn length(self) -> f32 {
        (self.left * self.left + self.forward * self.forward).sqrt()
    }

    /// Shortens it to a length of 1. Keys never give less than that, so leaving shorter ones alone
    /// changes only what a stick does.
    #[inline]
    pub fn within_circle(self) -> Self {
        let length = self.length();
        if length > 1.0 {
            // Otherwise the compiler may work out both sides on every tick, and all that follows
            // then waits for a division that it does not need.
            cold_path();
            return Self { forward: self.forward / length, left: self.left / length };
        }
        self
    }

    /// Stretches it from a circle toward a square, which makes diagonals faster.
    #[inline]
    pub fn stretched_to_square(self) -> Self {
        let mut length = self.length();
        if length == 0.0 {
            return self;
        }
        let direction = self.scaled(1.0 / length);
        let sideways = direction.left.abs();
        let ahead = direction.forward.abs();
        if sideways != 0.0 && ahead != 0.0 {
            let slope = sideways.min(ahead) / sideways.max(ahead);
            let distance_to_square = (1.0 + slope * slope).sqrt();
            length *= distance_to_square;
        }
        direction.scaled(length.min(1.0))
    }
}
