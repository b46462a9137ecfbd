//! What a host says once, and what it says in each frame.

use super::{GuestCommand, Space};
use crate::Mode;

/// How a host is set up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HostOptions {
    /// How it measures.
    pub space: Space,
    /// How to start a guest whenever none runs. By default, someone else starts it.
    pub guest: Option<GuestCommand>,
    /// The overlay has at most as many pixels as this size, which by default is 1920×1080 and may be up
    /// to 4K. Each takes 12 bytes of shared memory.
    pub overlay: [u32; 2],
    /// About the most bytes of the render ring that one frame takes. The default is 4 MiB.
    pub render_budget: usize,
    /// Which of the guest's saves goes with the first level. The default is 0.
    pub world: u64,
}

impl Default for HostOptions {
    fn default() -> Self {
        Self {
            space: Space::default(),
            guest: None,
            overlay: [1920, 1080],
            render_budget: 4 << 20,
            world: 0,
        }
    }
}

/// One of the host's frames, in its own space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The time since the last frame.
    pub seconds: f64,
    /// What the host is doing. The default is playing.
    pub mode: Mode,
    /// Where the player looks. Any length will do, and zero leaves the look as it was.
    pub look: [f64; 3],
    /// From −1, back, to 1, forward.
    pub forward: f32,
    /// From −1, left, to 1, right.
    pub strafe: f32,
    /// Where the feet are in a cutscene.
    pub position: [f64; 3],
    /// The width and the height in pixels. With zeros, as by default, no overlay is drawn.
    pub viewport: [u32; 2],
    /// The field of view from top to bottom before a sprint widens it. The default is 70 degrees.
    pub fov: f32,
    /// The time of day, which lights the hand. The default is 12.
    pub hour: f32,
    /// The player's health, from 0 to 1. With less than 0, as by default, the HUD shows none.
    pub health: f32,
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            seconds: 0.0,
            mode: Mode::Playing,
            look: [0.0; 3],
            forward: 0.0,
            strafe: 0.0,
            position: [0.0; 3],
            viewport: [0; 2],
            fov: 70.0,
            hour: 12.0,
            health: -1.0,
        }
    }
}
