//! Moving on a host's triangles, for which the game has no rules.
//!
//! Every move is still made of sweeps along the axes, so a body can no more enter a triangle than a
//! block. A walkable slope is a run of small steps; anything steeper deflects the move.
//!
//! ```text
//!            +--->+
//!            |    v_.-'      One stride up a slope: lift, go across, and drop onto the surface.
//!   +--->+   |_.-'
//!   |    v_.-'
//!   |_.-'
//! ```

use glam::DVec3;

use super::Tick;
use super::collide::{Collision, counts_as_hit, gets_farther};
use crate::aabb::{Y, along, axis_order, horizontal_squared};
use crate::limits::EXTENT;
use crate::world::{AxisMove, Contact, SKIN, Surroundings};

/// The cosine of the steepest walkable slope, 50 degrees.
const WALKABLE_COSINE: f64 = 0.642_787;
/// A little over its tangent.
pub(super) const WALKABLE_GRADIENT: f64 = 1.2;
/// The longest part of a move that is climbed in one step.
const LONGEST_STRIDE: f64 = 0.25;

fn is_steep(contact: Contact) -> bool {
    matches!(contact, Contact::Triangle(normal) if normal.y < WALKABLE_COSINE)
}

/// The part of a move that could be made, and what ended it.
#[derive(Clone, Copy)]
struct Progress {
    moved: DVec3,
    contact: Contact,
}

impl<'world, S: Surroundings<'world>> Tick<'world, '_, S> {
    pub(super) fn collide_with_slopes(&self, wanted: DVec3) -> Collision {
        let mut collision = self.move_vertically(wanted.y);
        let across = wanted.with_y(0.0);
        if self.move_across(collision.moved, across).moved == across {
            collision.moved += across;
            return collision;
        }
        let is_grounded =
            collision.on_ground || (self.body.on_ground && collision.steep_slope.is_none());
        let stride_count = (across.length() / LONGEST_STRIDE) as u32 + 1;
        let stride = across / f64::from(stride_count);
        let mut shortfall = DVec3::ZERO;
        for _ in 0..stride_count {
            let progress = self.take_stride(&mut collision, stride, is_grounded);
            let rest = (stride - progress.moved).with_y(0.0);
            match progress.contact {
                Contact::Triangle(normal) if normal.x != 0.0 && normal.z != 0.0 => {
                    let wall = normal.with_y(0.0) / horizontal_squared(normal).sqrt();
                    // Aiming a hair away from the wall keeps rounding from catching on it.
                    let along_wall = rest - wall * (rest.dot(wall) - SKIN);
                    let slid = self.take_stride(&mut collision, along_wall, is_grounded);
                    shortfall += along_wall - slid.moved;
                    collision.slanted_wall = Some(wall);
                }
                _ => shortfall += rest,
            }
        }
        collision.hit_x = counts_as_hit(shortfall.x);
        collision.hit_z = counts_as_hit(shortfall.z);
        collision
    }

    /// How far the body gets along one axis, once it has moved by `from`.
    fn sweep_axis_from(&self, from: DVec3, axis: usize, wanted: f64) -> AxisMove {
        self.space.sweep_axis(&self.bounds.shifted(from), axis, wanted)
    }

    /// The vertical part of a move. A fall onto a steep slope goes on along it.
    fn move_vertically(&self, wanted: f64) -> Collision {
        let AxisMove { length, contact } = self.space.sweep_axis(&self.bounds, Y, wanted);
        let collision = Collision::new(along(Y, wanted), along(Y, length));
        if let Contact::Triangle(normal) = contact
            && collision.on_ground
            && is_steep(contact)
            && let Some(slid) = self.slide_down(collision.moved, wanted - length, normal)
        {
            let moved = collision.moved + slid;
            return Collision { moved, steep_slope: Some(normal), ..Collision::default() };
        }
        collision
    }

    /// Turns the rest of a fall along a steep slope, unless the body is wedged or on a ridge.
    fn slide_down(&self, from: DVec3, fall: f64, normal: DVec3) -> Option<DVec3> {
        let slide = along(Y, fall) - normal * (normal.y * fall);
        let outward = self.move_across(from, slide.with_y(0.0)).moved;
        let downward = self.sweep_axis_from(from + outward, Y, slide.y).length;
        if downward < slide.y / 2.0 { Some(outward.with_y(downward)) } else { None }
    }

    /// Adds a short horizontal move to `collision`, over a step or up a slope if need be.
    fn take_stride(&self, collision: &mut Collision, stride: DVec3, is_grounded: bool) -> Progress {
        let from = collision.moved;
        let mut best = self.move_across(from, stride);
        let slope_lift = stride.length() * WALKABLE_GRADIENT + 10.0 * SKIN;
        let highest_lift = match best.contact {
            Contact::None => 0.0,
            Contact::Triangle(_) if is_grounded => slope_lift.max(self.step_height()),
            Contact::Triangle(_) if !is_steep(best.contact) => slope_lift,
            _ if is_grounded => self.step_height(),
            _ => 0.0,
        };
        // The lower lift gets under a lintel that the higher would strike.
        for lift in [highest_lift.min(slope_lift), highest_lift] {
            if lift == 0.0 || best.contact == Contact::None {
                break;
            }
            let lift = lift.min(EXTENT - self.position.y - from.y);
            let up = self.sweep_axis_from(from, Y, lift).length;
            let over = self.move_across(from + along(Y, up), stride);
            let down = self.sweep_axis_from(from + over.moved.with_y(up), Y, -up);
            if !gets_farther(over.moved, best.moved) || is_steep(down.contact) {
                continue;
            }
            best = Progress { moved: over.moved.with_y(up + down.length), contact: over.contact };
            // A falling body that meets a slope from the side has landed on it.
            if down.contact != Contact::None && self.velocity.y < 0.0 {
                collision.on_ground = true;
                collision.hit_y = true;
                collision.steep_slope = None;
            }
        }
        collision.moved += best.moved;
        best
    }

    /// A horizontal move at one height.
    fn move_across(&self, from: DVec3, wanted: DVec3) -> Progress {
        let [_, first_axis, second_axis] = axis_order(wanted);
        let mut moved = DVec3::ZERO;
        let mut advance = |axis: usize| {
            let rest = wanted[axis] - moved[axis];
            let AxisMove { length, contact } = self.sweep_axis_from(from + moved, axis, rest);
            // Adding up the parts of a whole move might round.
            moved[axis] = if length == rest { wanted[axis] } else { moved[axis] + length };
            contact
        };
        let mut first = advance(first_axis);
        let second = advance(second_axis);
        // The second axis may have led away from a slanted wall, and so made room on the first.
        if matches!(first, Contact::Triangle(_)) {
            first = advance(first_axis);
        }
        // A triangle is reported before a block, since the caller can slide along it.
        let reports_second = matches!(second, Contact::Triangle(_)) || first == Contact::None;
        Progress { moved, contact: if reports_second { second } else { first } }
    }

    /// Keeps a body that walks downhill on the ground, where it would otherwise hop.
    pub(super) fn snap_to_slope(&self, collision: &mut Collision) {
        if !collision.on_ground {
            return;
        }
        let deepest = horizontal_squared(collision.moved).sqrt() * WALKABLE_GRADIENT;
        // Only a look ahead: it must not make the body wait for what is under a ledge.
        let waiting = self.space.waiting.get();
        let down = self.sweep_axis_from(collision.moved, Y, -deepest);
        self.space.waiting.set(waiting);
        if matches!(down.contact, Contact::Triangle(_)) && !is_steep(down.contact) {
            collision.moved.y += down.length;
        }
    }

    /// Takes from the velocity what points into a slanted wall or a steep slope.
    pub(super) fn deflect_along_slopes(&mut self, collision: &Collision) {
        if let Some(normal) = collision.slanted_wall {
            self.velocity -= normal * self.velocity.dot(normal).min(0.0);
        }
        if let Some(normal) = collision.steep_slope {
            self.velocity -= normal * self.velocity.dot(normal).min(0.0);
            // Running at a slope that is too steep to walk must not carry a body up it.
            self.velocity.y = self.velocity.y.min(0.0);
        }
    }
}
