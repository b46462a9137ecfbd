//! Where a collider is, and how it is turned.

use glam::{DQuat, DVec3};

use super::ColliderMove;
use crate::aabb::Aabb;
use crate::error::{Result, bounded, within};
use crate::limits::EXTENT;
use crate::{PhysicsError, Problem};

/// A quaternion whose x, y and z are all less than this turns nothing. An engine leaves such noise
/// on a crate that lies still, and a box that is not turned is the quicker and the smoother.
const LEAST_TURN: f64 = 1e-7;

/// Takes points from a collider's own, *local* coordinates to the world's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    pub position: DVec3,
    pub rotation: DQuat,
}

impl Transform {
    pub const IDENTITY: Self = Self { position: DVec3::ZERO, rotation: DQuat::IDENTITY };

    /// Where a move leads from here.
    pub fn moved(&self, to: &ColliderMove) -> Result<Self> {
        bounded("position", to.position, EXTENT)?;
        let rotation = to.rotation.map_or(Ok(self.rotation), unit_rotation)?;
        Ok(Self { position: to.position.into(), rotation })
    }

    pub fn is_turned(&self) -> bool {
        self.rotation != DQuat::IDENTITY
    }

    pub fn to_world(self, local: DVec3) -> DVec3 {
        self.position + if self.is_turned() { self.rotation * local } else { local }
    }

    pub fn to_local(self, point: DVec3) -> DVec3 {
        let offset = point - self.position;
        if self.is_turned() { self.rotation.conjugate() * offset } else { offset }
    }

    /// A box of the world around a local one.
    pub fn box_to_world(&self, local: &Aabb) -> Aabb {
        if !self.is_turned() {
            return local.shifted(self.position);
        }
        Aabb::around(&local.vertices().map(|vertex| self.to_world(vertex)))
    }

    /// A local box around one of the world.
    pub fn box_to_local(&self, area: &Aabb) -> Aabb {
        if !self.is_turned() {
            return area.shifted(-self.position);
        }
        Aabb::around(&area.vertices().map(|vertex| self.to_local(vertex)))
    }

    /// A share of the way to another, by the shorter turn. It needs no trigonometry.
    pub fn towards(&self, end: &Self, share: f64) -> Self {
        if share == 1.0 {
            return *end;
        }
        let position = self.position + (end.position - self.position) * share;
        if self.rotation == end.rotation {
            return Self { position, ..*self };
        }
        let rotation = self.rotation * (1.0 - share) + self.nearest_form_of(end.rotation) * share;
        Self { position, rotation: rotation / rotation.length() }
    }

    /// No less than how far the turn to another moves a point at distance 1 from the origin.
    pub fn turn_to(&self, end: &Self) -> f64 {
        // The chord between unit quaternions is over 0.9 of their angle, which is half of the turn's.
        (self.nearest_form_of(end.rotation) - self.rotation).length() * 2.25
    }

    /// A quaternion and its negative are the same rotation.
    fn nearest_form_of(&self, rotation: DQuat) -> DQuat {
        if self.rotation.dot(rotation) < 0.0 { -rotation } else { rotation }
    }
}

fn unit_rotation(quaternion: [f64; 4]) -> Result<DQuat> {
    for component in quaternion {
        within("rotation", component, -1e9, 1e9)?;
    }
    let rotation = DQuat::from_array(quaternion);
    let length = rotation.length();
    if length < 1e-9 {
        return Err(PhysicsError::new("rotation", Problem::Zero));
    }
    // One that has length 1 keeps its bits, so that it can be read, sent and set again.
    let rotation = if (length - 1.0).abs() < 1e-14 { rotation } else { rotation / length };
    Ok(if rotation.xyz().abs().max_element() < LEAST_TURN { DQuat::IDENTITY } else { rotation })
}
