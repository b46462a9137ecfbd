//! The other bodies that a client sees, smoothed between the server's ticks.

use glam::DVec3;
use voxrt_core::SectionPos;
use voxrt_physics::internal::BodyExt;
use voxrt_physics::{Body, BodySize, Pose};
use voxrt_runtime::BodyId;

use crate::protocol::VisibleBody;

/// Each frame closes `1 − exp(−RATE · seconds)` of the gap.
const RATE: f64 = 19.0;

/// Another body in view, where it should be drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OtherBody {
    /// Its id in the server's world.
    pub id: BodyId,
    /// Its name, if it is a player.
    pub name: Option<String>,
    /// Its feet.
    pub position: [f64; 3],
    /// In degrees, from 0 to 360.
    pub yaw: f32,
    /// In degrees.
    pub pitch: f32,
    /// How it holds itself.
    pub pose: Pose,
    /// Its box.
    pub size: BodySize,
    /// Goes up by one, and wraps, each time it swings a hand.
    pub swings: u8,
}

/// A body in view.
#[derive(Debug)]
struct Tracked {
    drawn: OtherBody,
    /// Where the server last had it, which `drawn` closes in on.
    latest: Body,
}

#[derive(Debug, Default)]
pub struct Others {
    /// In the server's order, which is that of their ids.
    bodies: Vec<Tracked>,
    /// The players in the world, each with the id of its body, sorted by that.
    names: Vec<(u64, String)>,
    /// The server's tick that `bodies` are of.
    tick: u64,
}

impl Others {
    pub fn drawn(&self) -> impl ExactSizeIterator<Item = &OtherBody> {
        self.bodies.iter().map(|body| &body.drawn)
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names.iter().map(|(_, name)| name.as_str())
    }

    /// Those within a distance of a point, where they are drawn.
    pub fn near(&self, point: [f64; 3], distance: f64) -> Vec<(BodyId, Body)> {
        let mut near = Vec::new();
        for Tracked { drawn, latest } in &self.bodies {
            let extent = f64::from(drawn.size.width + drawn.size.height);
            let is_near = DVec3::from(drawn.position).distance(point.into()) <= distance + extent;
            if is_near && let Ok(body) = latest.with(|body| body.position = drawn.position) {
                near.push((drawn.id, body));
            }
        }
        near
    }

    pub fn set_names(&mut self, names: Vec<(u64, String)>) {
        self.names = names;
        for Tracked { drawn, .. } in &mut self.bodies {
            drawn.name = name_of(&self.names, drawn.id);
        }
    }

    /// Replaces the bodies with those of a later tick. One that was in view stays where it is drawn.
    pub fn update(&mut self, tick: u64, origin: SectionPos, visible: &[VisibleBody]) {
        if tick <= self.tick {
            return;
        }
        self.tick = tick;
        let mut earlier = std::mem::take(&mut self.bodies).into_iter().peekable();
        for sent in visible {
            let Some(latest) = sent.to_body(origin) else { continue };
            let id = BodyId(sent.id);
            // Both lists are in the order of their ids, so those passed over have left the view.
            while earlier.next_if(|body| body.drawn.id < id).is_some() {}
            let drawn = match earlier.next_if(|body| body.drawn.id == id) {
                Some(Tracked { drawn, .. }) => OtherBody {
                    pose: latest.pose,
                    size: latest.size(),
                    swings: sent.swings,
                    ..drawn
                },
                None => OtherBody {
                    id,
                    name: name_of(&self.names, id),
                    position: latest.position,
                    yaw: latest.yaw,
                    pitch: latest.pitch,
                    pose: latest.pose,
                    size: latest.size(),
                    swings: sent.swings,
                },
            };
            self.bodies.push(Tracked { drawn, latest });
        }
    }

    /// Forgets the bodies of a world that has been left. The names come apart from them.
    pub fn forget_bodies(&mut self) {
        self.bodies.clear();
    }

    /// Moves what is drawn towards where the server has it, for a frame of this length.
    pub fn smooth(&mut self, seconds: f64) {
        let share = 1.0 - libm::exp(-RATE * seconds);
        for Tracked { drawn, latest } in &mut self.bodies {
            drawn.position = DVec3::from(drawn.position).lerp(latest.position.into(), share).into();
            let shorter_arc = (latest.yaw - drawn.yaw + 180.0).rem_euclid(360.0) - 180.0;
            drawn.yaw = (drawn.yaw + shorter_arc * share as f32).rem_euclid(360.0);
            drawn.pitch += (latest.pitch - drawn.pitch) * share as f32;
        }
    }
}

fn name_of(names: &[(u64, String)], body: BodyId) -> Option<String> {
    let index = names.binary_search_by_key(&body.0, |(id, _)| *id).ok()?;
    Some(names[index].1.clone())
}
