//! Moving on a host's triangles, for which the game has no rules.
//!
//! Every move is still made of sweeps along the axes, so a body can no more enter a triangle than a
//! block. A walkable slope is a run of small steps; anything steeper deflects the move.

use glam::DVec3;

use super::Tick;
use super::collide::Collision;
use crate::aabb::{Aabb, Y, along, axis_order, flat_squared};
use crate::limits::EXTENT;
use crate::world::{Contact, SKIN, Surroundings};

/// The cosine of the steepest walkable slope, 50 degrees.
const WALKABLE: f64 = 0.642_787;
/// A little over its tangent.
const GRADIENT: f64 = 1.2;
/// The longest part of a move that is climbed in one step.
const STRIDE: f64 = 0.25;

fn is_steep(contact: Contact) -> bool {
    matches!(contact, Contact::Triangle(normal) if normal.y < WALKABLE)
}

impl<'a, S: Surroundings<'a>> Tick<'a, '_, S> {
    pub(super) fn collide_with_slopes(&self, wanted: DVec3) -> Collision {
        let (rise, contact) = self.space.clip(&self.bounds, Y, wanted.y);
        let mut collision = Collision::new(along(Y, wanted.y), along(Y, rise));
        if let Contact::Triangle(normal) = contact
            && collision.on_ground
            && is_steep(contact)
            && let Some(slid) = self.slide_down(along(Y, rise), wanted.y - rise, normal)
        {
            let moved = collision.moved + slid;
            collision = Collision { moved, slide: Some(normal), ..Collision::default() };
        }
        let level = wanted.with_y(0.0);
        if self.across(collision.moved, level).0 == level {
            collision.moved += level;
            return collision;
        }
        let grounded = collision.on_ground || (self.body.on_ground && collision.slide.is_none());
        let strides = (level.length() / STRIDE) as u32 + 1;
        let stride = level / f64::from(strides);
        let mut short = DVec3::ZERO;
        for _ in 0..strides {
            let (made, contact) = self.advance(&mut collision, stride, grounded);
            let rest = (stride - made).with_y(0.0);
            match contact {
                Contact::Triangle(normal) if normal.x != 0.0 && normal.z != 0.0 => {
                    let wall = normal.with_y(0.0) / flat_squared(normal).sqrt();
                    // Aiming a hair away from the wall keeps rounding from catching on it.
                    let sideways = rest - wall * (rest.dot(wall) - SKIN);
                    let (slid, _) = self.advance(&mut collision, sideways, grounded);
                    short += sideways - slid;
                    collision.wall = Some(wall);
                }
                _ => short += rest,
            }
        }
        let [hit_x, _, hit_z] = Collision::new(short, DVec3::ZERO).hit;
        Collision { hit: [hit_x, collision.hit[Y], hit_z], ..collision }
    }

    /// The body's box after a move.
    fn bounds_after(&self, moved: DVec3) -> Aabb {
        self.bounds.shifted(moved)
    }

    /// Turns the rest of a fall along a steep slope, unless the body is wedged or on a ridge.
    fn slide_down(&self, from: DVec3, fall: f64, normal: DVec3) -> Option<DVec3> {
        let slide = along(Y, fall) - normal * (normal.y * fall);
        let (out, _) = self.across(from, slide.with_y(0.0));
        let (drop, _) = self.space.clip(&self.bounds_after(from + out), Y, slide.y);
        (drop < slide.y / 2.0).then_some(out.with_y(drop))
    }

    /// Makes a short level move, over a step or up a slope if need be.
    fn advance(&self, collision: &mut Collision, level: DVec3, grounded: bool) -> (DVec3, Contact) {
        let from = collision.moved;
        let (mut made, mut contact) = self.across(from, level);
        let slope_lift = level.length() * GRADIENT + 10.0 * SKIN;
        let lift = match contact {
            Contact::None => 0.0,
            Contact::Triangle(_) if !is_steep(contact) && !grounded => slope_lift,
            Contact::Triangle(_) if grounded => slope_lift.max(self.step_height()),
            _ if grounded => self.step_height(),
            _ => 0.0,
        };
        // The lower lift gets under a lintel that the higher would strike.
        for lift in [lift.min(slope_lift), lift] {
            if lift == 0.0 || contact == Contact::None {
                break;
            }
            let lift = lift.min(EXTENT - self.position.y - from.y);
            let (up, _) = self.space.clip(&self.bounds_after(from), Y, lift);
            let (over, stop) = self.across(from + along(Y, up), level);
            let (down, ground) =
                self.space.clip(&self.bounds_after(from + over.with_y(up)), Y, -up);
            if flat_squared(over) > flat_squared(made) && !is_steep(ground) {
                (made, contact) = (over.with_y(up + down), stop);
                // A falling body that meets a slope from the side has landed on it.
                if ground != Contact::None && self.velocity.y < 0.0 {
                    (collision.on_ground, collision.hit[Y], collision.slide) = (true, true, None);
                }
            }
        }
        collision.moved += made;
        (made, contact)
    }

    /// A level move at one height, and what stopped it.
    fn across(&self, from: DVec3, level: DVec3) -> (DVec3, Contact) {
        let [_, first, second] = axis_order(level);
        let mut made = DVec3::ZERO;
        let mut clip = |axis: usize| {
            let rest = level[axis] - made[axis];
            let (length, contact) = self.space.clip(&self.bounds_after(from + made), axis, rest);
            made[axis] = if length == rest { level[axis] } else { made[axis] + length };
            contact
        };
        let (mut contact, other) = (clip(first), clip(second));
        // The second axis may have led away from a slanted wall, and so made room on the first.
        if matches!(contact, Contact::Triangle(_)) {
            contact = clip(first);
        }
        let telling = matches!(other, Contact::Triangle(_)) || contact == Contact::None;
        (made, if telling { other } else { contact })
    }

    /// Keeps a body that walks downhill on the ground, where it would otherwise hop.
    pub(super) fn keep_to_slope(&self, collision: &mut Collision) {
        if !collision.on_ground {
            return;
        }
        let bounds = self.bounds_after(collision.moved);
        let reach = flat_squared(collision.moved).sqrt() * GRADIENT;
        // Only a look ahead: it must not make the body wait for what is under a ledge.
        let waiting = self.space.waiting.get();
        let (drop, contact) = self.space.clip(&bounds, Y, -reach);
        self.space.waiting.set(waiting);
        if matches!(contact, Contact::Triangle(_)) && !is_steep(contact) {
            collision.moved.y += drop;
        }
    }

    /// Takes from the velocity what points into a slanted wall or a steep slope.
    pub(super) fn follow_slopes(&mut self, collision: &Collision) {
        if let Some(wall) = collision.wall {
            self.velocity -= wall * self.velocity.dot(wall).min(0.0);
        }
        if let Some(normal) = collision.slide {
            self.velocity -= normal * self.velocity.dot(normal).min(0.0);
            // Running at a slope that is too steep to walk must not carry a body up it.
            self.velocity.y = self.velocity.y.min(0.0);
        }
    }
}
