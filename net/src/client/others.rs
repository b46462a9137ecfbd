//! The other bodies that a client sees, smoothed between the server's ticks.

use std::collections::BTreeMap;

use glam::DVec3;
use voxrt_core::SectionPos;
use voxrt_physics::{Body, BodySize, Pose};
use voxrt_runtime::BodyId;

use crate::protocol::Seen;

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

#[derive(Debug, Default)]
pub struct Others {
    /// Each as it is drawn, and as the server last had it.
    bodies: BTreeMap<u64, (OtherBody, Body)>,
    names: BTreeMap<u64, String>,
    tick: u64,
}

impl Others {
    pub fn drawn(&self) -> impl ExactSizeIterator<Item = &OtherBody> {
        self.bodies.values().map(|(drawn, _)| drawn)
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names.values().map(|name| &**name)
    }

    /// Those within a distance of a point, where they are drawn.
    pub fn near(&self, point: [f64; 3], distance: f64) -> Vec<(BodyId, Body)> {
        let is_near = |drawn: &OtherBody| {
            let extent = f64::from(drawn.size.width + drawn.size.height);
            DVec3::from(drawn.position).distance(point.into()) <= distance + extent
        };
        let near = self.bodies.values().filter(|(drawn, _)| is_near(drawn));
        near.flat_map(|(drawn, body)| {
            Some((drawn.id, body.with(|b| b.position = drawn.position).ok()?))
        })
        .collect()
    }

    pub fn set_names(&mut self, names: Vec<(u64, String)>) {
        self.names.clear();
        self.names.extend(names);
        for (id, (drawn, _)) in &mut self.bodies {
            drawn.name = self.names.get(id).cloned();
        }
    }

    pub fn update(&mut self, tick: u64, origin: SectionPos, seen: &[Seen]) {
        if tick <= self.tick {
            return;
        }
        self.tick = tick;
        let mut old = std::mem::take(&mut self.bodies);
        let corner = DVec3::from(origin.to_array().map(f64::from)) * 16.0;
        for seen in seen {
            let body = Body::default().with(|body| {
                body.position =
                    (corner + DVec3::from(seen.position.map(f64::from)) / 1024.0).into();
                body.yaw = f32::from(seen.yaw) * 360.0 / 256.0;
                (body.pitch, body.pose) = (seen.pitch.into(), seen.pose);
                let side = |side: u16| f32::from(side) / 256.0;
                body.size =
                    seen.size.map(|[width, height]| BodySize::new(side(width), side(height)));
            });
            let Ok(body) = body else { continue };
            let (pose, size, swings) = (body.pose, body.size(), seen.swings);
            let drawn = match old.remove(&seen.id) {
                Some((drawn, _)) => OtherBody { pose, size, swings, ..drawn },
                None => {
                    let (id, name) = (BodyId(seen.id), self.names.get(&seen.id).cloned());
                    let (position, yaw, pitch) = (body.position, body.yaw, body.pitch);
                    OtherBody { id, name, position, yaw, pitch, pose, size, swings }
                }
            };
            self.bodies.insert(seen.id, (drawn, body));
        }
    }

    /// Forgets the bodies of a world that has been left. The names come apart from them.
    pub fn forget_bodies(&mut self) {
        self.bodies.clear();
    }

    pub fn smooth(&mut self, seconds: f64) {
        let share = 1.0 - libm::exp(-RATE * seconds);
        for (drawn, body) in self.bodies.values_mut() {
            drawn.position = DVec3::from(drawn.position).lerp(body.position.into(), share).into();
            let shorter_arc = (body.yaw - drawn.yaw + 180.0).rem_euclid(360.0) - 180.0;
            drawn.yaw = (drawn.yaw + shorter_arc * share as f32).rem_euclid(360.0);
            drawn.pitch += (body.pitch - drawn.pitch) * share as f32;
        }
    }
}
