//! The times when the host decides where the body is: a teleport, a level that loads, and a cutscene.
//!
//! A teleport puts the body in its place at once, so that the blocks there are loaded. The body is then
//! *held*, and the teleport is acknowledged once the ground around it has come.

use glam::DVec3;
use voxrt_bridge::{HostState, Mode};
use voxrt_net::internal::HostedExt;
use voxrt_net::{Client, Prediction};
use voxrt_physics::internal::{BodyExt, HostGeometryExt};
use voxrt_physics::{Body, Clock, PhysicsError};

/// The space around a body that regions must cover before it is let go.
const BELOW: DVec3 = DVec3::new(1.0, 2.0, 1.0);
const ABOVE: DVec3 = DVec3::ONE;

#[derive(Default)]
pub struct Hold {
    /// The number of the last teleport that has taken effect, or that never will.
    pub acknowledged: u32,
}

impl Hold {
    pub fn awaits_ground(&self, frame: &HostState) -> bool {
        frame.teleport.number != self.acknowledged
    }

    /// The error is for the host's log.
    pub fn before_tick(&mut self, client: &mut Client, frame: &HostState) -> Result<(), String> {
        let is_teleporting = self.awaits_ground(frame);
        client.hold(is_teleporting || matches!(frame.mode, Mode::Loading | Mode::Cutscene));
        let has_body = client.prediction() != Prediction::Offline;
        let outcome = match client.own_body_mut() {
            Some(body) if is_teleporting => {
                let velocity = frame.teleport.velocity.map(|speed| speed * Clock::TICK);
                place(body, frame.teleport.position, velocity).map_err(|error| error.to_string())
            }
            Some(body) if frame.mode == Mode::Cutscene => {
                let placed = place(body, frame.position, [0.0; 3]);
                return placed.map_err(|error| format!("the cutscene's place is ignored: {error}"));
            }
            None if is_teleporting && has_body => {
                Err("the server decides where players are".into())
            }
            _ => Ok(()),
        };
        outcome.map_err(|cause| {
            // The host would otherwise keep its player for ever.
            self.acknowledged = frame.teleport.number;
            format!("the teleport is ignored: {cause}")
        })
    }

    /// Acknowledges a teleport if its ground has come, and says whether it has done so.
    pub fn after_tick(&mut self, client: &Client, frame: &HostState, epoch: u32) -> bool {
        let body = client.body();
        let (min, max) = body.bounds();
        let min = DVec3::from(min) - BELOW;
        let max = DVec3::from(max) + ABOVE;
        let has_arrived = self.awaits_ground(frame)
            && body.position == frame.teleport.position
            && epoch >= frame.teleport.epoch
            && client.has_surroundings()
            && client.ground().covers(min.into(), max.into());
        if has_arrived {
            self.acknowledged = frame.teleport.number;
        }
        has_arrived
    }
}

/// The body starts afresh, so that no fall or sprint from elsewhere follows it.
fn place(body: &mut Body, position: [f64; 3], velocity: [f64; 3]) -> Result<(), PhysicsError> {
    *body = Body::new(position)?.with_abilities_of(body).with(|new| {
        new.velocity = velocity;
        new.yaw = body.yaw;
        new.pitch = body.pitch;
        new.flying = body.flying;
    })?;
    Ok(())
}
