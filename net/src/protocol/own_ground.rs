//! What passes between a server and a client that brings its own ground.

use serde::{Deserialize, Serialize};
use voxrt_physics::{Body, StepEvents};

use super::Control;
use crate::NetError;
use crate::error::Result;

/// A control that the client has played, with what came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayedControl {
    pub control: Control,
    #[serde(with = "serde_bytes")]
    body: Vec<u8>,
    /// Whether it jumped, hit a wall, hit a ceiling, entered water, entered lava and was at the limit.
    events: [bool; 6],
    landed: Option<f64>,
}

/// The next part of the stream of a client's regions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upload {
    /// That of the stream of the world. Each generation starts with no regions.
    pub generation: u32,
    /// Counts from 1 in each generation.
    pub number: u64,
    /// The next bytes of a stream of [`HostShape`](super::HostShape)s.
    #[serde(with = "serde_bytes")]
    pub shapes: Vec<u8>,
}

/// What a state adds for such a client.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnGroundState {
    /// The last tick in which the server's game has moved the body.
    pub overruled: u64,
    /// The number of the last upload that the server has taken in this generation.
    pub uploaded: u64,
}

impl PlayedControl {
    pub fn new(control: Control, body: &Body, events: &StepEvents) -> Self {
        let StepEvents { jumped, hit_wall, hit_ceiling, landed, .. } = *events;
        let StepEvents { entered_water, entered_lava, at_limit, .. } = *events;
        let events = [jumped, hit_wall, hit_ceiling, entered_water, entered_lava, at_limit];
        Self { control, body: body.to_bytes(), events, landed }
    }

    /// The body after the control and what happened to it, if those can be.
    pub fn outcome(&self) -> Result<(Body, StepEvents)> {
        if self.landed.is_some_and(|fall| !(0.0..=f64::MAX).contains(&fall)) {
            return Err(NetError::Protocol("a fall has no length that can be used".into()));
        }
        let [jumped, hit_wall, hit_ceiling, entered_water, entered_lava, at_limit] = self.events;
        let mut events = StepEvents::default();
        events.jumped = jumped;
        events.landed = self.landed;
        events.hit_wall = hit_wall;
        events.hit_ceiling = hit_ceiling;
        events.entered_water = entered_water;
        events.entered_lava = entered_lava;
        events.at_limit = at_limit;
        Ok((Body::from_bytes(&self.body)?, events))
    }
}
