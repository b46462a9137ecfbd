//! What a collider's move does to a body. The game has no rule for it.
//!
//! The move is cut into *substeps*, each too short to pass through the body. In each, a body that
//! stands on the collider is first *carried* along. If the collider then overlaps it, it is *pushed*
//! out by the shortest way along an axis. Where blocks or other colliders bar that way, it is *crushed*.
//!
//! ```text
//!    +-+    +-+
//!    | | -> | |        +--+ +-+      +--++-+        +--++-+#
//!   =====  =====       |  |>| |  ->  |  || |        |  >| |#
//!     carried                 pushed                 crushed
//! ```
//!
//! None of that changes the body's velocity.

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{ColliderId, PlacedShape, Shape, Transform};
use crate::aabb::{Aabb, Y, along};
use crate::error::{Result, within};
use crate::limits::EXTENT;
use crate::projectile::grip_of;
use crate::world::{Asker, Contact, SKIN, ShapeContext, Space, Survey};
use crate::{Body, BodySize, MAX_COLLIDER_REACH, MAX_SPEED, Scene, StepEvents};

/// A substep moves no point of the collider by more than this share of the body's shortest side.
const SUBSTEP_SHARE: f64 = 0.4;
/// That is enough for a player at the greatest speed.
const MOST_SUBSTEPS: f64 = 8192.0;
/// A body that is pushed out of one part may end in another, and is then pushed on.
const MOST_PARTS_IN_A_ROW: usize = 8;
/// A body that overlaps the collider's edge by no more than this slips off it, and is not crushed.
const SLIP: f64 = 0.1;

/// One move of one collider, for [`Scene::shove`] to apply to the bodies in its way.
#[derive(Clone, Debug)]
pub struct Shove {
    id: ColliderId,
    shape: Arc<Shape>,
    start: Transform,
    end: Transform,
}

/// What colliders have done to a body since its last tick. Each is an id, or 0 for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ShoveMemory {
    carried_by: u64,
    pushed_by: u64,
    crushed_by: u64,
}

impl ShoveMemory {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.carried_by | self.pushed_by | self.crushed_by == 0
    }

    pub fn report_in(self, events: &mut StepEvents) {
        let named = |id: u64| (id != 0).then_some(ColliderId(id));
        events.pushed_by = named(self.pushed_by);
        events.crushed_by = named(self.crushed_by);
    }
}

impl Shove {
    pub(super) fn new(
        id: ColliderId,
        shape: Arc<Shape>,
        start: Transform,
        end: Transform,
    ) -> Result<Self> {
        for distance in (end.position - start.position).to_array() {
            within("a move that is no teleport", distance, -MAX_SPEED, MAX_SPEED)?;
        }
        Ok(Self { id, shape, start, end })
    }

    /// Whether the collider has stayed where it was, or has been teleported.
    pub fn is_still(&self) -> bool {
        self.start == self.end
    }

    /// The least and the greatest corner of a box outside which no body is touched.
    pub fn bounds(&self) -> ([f64; 3], [f64; 3]) {
        self.swept().corners()
    }

    fn swept(&self) -> Aabb {
        let ends = self.at(self.start).bounds().union(&self.at(self.end).bounds());
        // On the way, a point that turns may bulge out of both.
        let bulge = self.start.turn_to(&self.end).min(2.0) * self.shape.radius();
        ends.grown(bulge + Aabb::SOLE_DEPTH)
    }

    fn at(&self, transform: Transform) -> PlacedShape<'_> {
        PlacedShape { shape: &self.shape, transform }
    }

    /// How many substeps keep the collider from passing through a body.
    fn substeps_for(&self, body: &Aabb) -> u32 {
        let travel = (self.end.position - self.start.position).length();
        let lever = (body.middle() - self.start.position).length()
            + travel
            + (body.max - body.min).length();
        let turn = self.start.turn_to(&self.end) * lever.min(self.shape.radius());
        let longest = (body.max - body.min).min_element() * SUBSTEP_SHARE;
        ((travel + turn) / longest).min(MOST_SUBSTEPS) as u32 + 1
    }
}

/// Shoving a world's projectiles.
#[easy_ext::ext(ShoveExt)]
pub impl Shove {
    /// Takes a projectile along if it is stuck in the collider, and says whether it is.
    fn carry_if_stuck(&self, body: &mut Body) -> bool {
        let point = DVec3::from(body.position);
        let is_held = grip_of(body).is_some_and(|grip| self.at(self.start).overlaps(&grip));
        is_held
            && body
                .set_position((point + displacement(&self.start, &self.end, point)).into())
                .is_ok()
    }
}

impl Scene<'_> {
    /// Has a collider's move carry, push or crush a body that the host keeps, and says whether it has.
    /// The body's next step reports it. A world does this for its own bodies.
    pub fn shove(&self, body: &mut Body, shove: &Shove) -> bool {
        let size = body.size();
        let bounds = size.box_at(body.position.into());
        if shove.is_still() || !shove.swept().touches(&bounds) {
            return false;
        }
        let survey = Survey::new(self, Asker::Body);
        let mut space = Space::new(&survey);
        space.context = Some(ShapeContext::of(body, body.position[Y]));
        space.ignored = Some(shove.id);
        let mut shoved = ShovedBody {
            space,
            size,
            position: body.position.into(),
            may_ride: self.may_ride(body, &bounds, shove),
            memory: ShoveMemory::default(),
        };
        let substeps = shove.substeps_for(&bounds);
        let mut from = shove.start;
        for substep in 1..=substeps {
            let to = shove.start.towards(&shove.end, f64::from(substep) / f64::from(substeps));
            shoved.take_substep(shove, &from, &to);
            from = to;
        }
        let is_shoved = !shoved.memory.is_empty();
        if is_shoved {
            shoved.write_to(body);
        }
        is_shoved
    }

    /// A body that stands across two colliders is carried by only one of them.
    fn may_ride(&self, body: &Body, bounds: &Aabb, shove: &Shove) -> bool {
        let carrier = ColliderId(body.memory.shove.carried_by);
        let other_carrier = self.geometry.and_then(|geometry| geometry.collider(carrier).ok());
        let rides_another = carrier != shove.id
            && other_carrier.is_some_and(|other| other.placed().overlaps(&bounds.soles()));
        !body.flying && !rides_another
    }
}

/// A body in the middle of a shove.
struct ShovedBody<'tick, 'world> {
    /// All but the collider that moves.
    space: Space<'tick, Survey<'world>>,
    size: BodySize,
    position: DVec3,
    may_ride: bool,
    memory: ShoveMemory,
}

/// A move along one axis that takes a body out of a collider.
#[derive(Clone, Copy)]
struct WayOut {
    axis: usize,
    /// With its sign.
    length: f64,
}

impl ShovedBody<'_, '_> {
    fn bounds(&self) -> Aabb {
        self.size.box_at(self.position)
    }

    fn take_substep(&mut self, shove: &Shove, from: &Transform, to: &Transform) {
        let motion = displacement(from, to, self.position);
        if self.may_ride && self.stands_on(&shove.at(*from)) {
            self.move_by(self.space.sweep(&self.bounds(), motion));
            self.memory.carried_by = shove.id.0;
        }
        let collider = shove.at(*to);
        if collider.overlaps(&self.bounds().shrunk(SKIN)) {
            self.push_out_of(shove.id, &collider, motion);
        }
    }

    /// Where something else holds the body up too, what is under the middle of its feet counts.
    fn stands_on(&self, collider: &PlacedShape) -> bool {
        let soles = self.bounds().soles();
        let middle = Aabb { min: self.position - 0.001, max: self.position + 0.001 }.soles();
        let is_held_elsewhere = || !self.space.is_free(&soles);
        collider.overlaps(&soles)
            && !collider.overlaps(&self.bounds().shrunk(Aabb::SOLE_DEPTH))
            && (collider.overlaps(&middle) || !is_held_elsewhere())
    }

    /// Takes the shortest way out that is open. `motion` is that of the collider where the body is.
    fn push_out_of(&mut self, id: ColliderId, collider: &PlacedShape, motion: DVec3) {
        let bounds = self.bounds();
        let longest_slip = SLIP.max(2.0 * motion.length());
        let mut ways = ArrayVec::<WayOut, 6>::new();
        for axis in [Y, 0, 2] {
            for sign in [1.0, -1.0] {
                let way =
                    WayOut { axis, length: sign * distance_out(collider, &bounds, axis, sign) };
                // Only a slip may lead against the move, or the body would come out behind a wall.
                if way.length.abs() <= longest_slip || motion[axis] * sign >= 0.0 {
                    let place =
                        ways.partition_point(|other| other.length.abs() <= way.length.abs());
                    ways.insert(place, way);
                }
            }
        }
        let slips = ways.partition_point(|way| way.length.abs() <= longest_slip);
        for way in &ways[..slips.max(1)] {
            let open = self.space.sweep_axis(&bounds, way.axis, way.length).length;
            if (open - way.length).abs() < SKIN {
                self.move_by(along(way.axis, open));
                self.memory.pushed_by = id.0;
                return;
            }
        }
        let barred = self.space.sweep_axis(&bounds, ways[0].axis, ways[0].length);
        self.move_by(along(ways[0].axis, barred.length));
        self.memory.pushed_by = id.0;
        // What is not loaded may well be air.
        if !matches!(barred.contact, Contact::Unknown(_)) {
            self.memory.crushed_by = id.0;
        }
    }

    fn move_by(&mut self, motion: DVec3) {
        let limit = DVec3::splat(EXTENT);
        self.position = (self.position + motion).max(-limit).min(limit);
    }

    fn write_to(&self, body: &mut Body) {
        let body = &mut body.state;
        // The eye goes smoothly from where the tick began, whatever has moved it.
        if body.memory.shove.is_empty() {
            body.memory.previous_eye = Some(body.eye());
        }
        body.position = self.position.into();
        // The block that held it up may now be far away.
        body.memory.support = None;
        let earlier = body.memory.shove;
        let latest = |earlier: u64, now: u64| if now == 0 { earlier } else { now };
        body.memory.shove = ShoveMemory {
            carried_by: latest(earlier.carried_by, self.memory.carried_by),
            pushed_by: latest(earlier.pushed_by, self.memory.pushed_by),
            crushed_by: latest(earlier.crushed_by, self.memory.crushed_by),
        };
    }
}

/// How far a point that is fixed to a collider moves.
fn displacement(from: &Transform, to: &Transform, point: DVec3) -> DVec3 {
    if from.rotation == to.rotation {
        return to.position - from.position;
    }
    to.to_world(from.to_local(point)) - point
}

/// How far a box must move one way along an axis to be clear of a collider.
fn distance_out(collider: &PlacedShape, bounds: &Aabb, axis: usize, sign: f64) -> f64 {
    let back = if sign > 0.0 { bounds.min[axis] } else { bounds.max[axis] };
    let mut distance: f64 = 0.0;
    for _ in 0..MOST_PARTS_IN_A_ROW {
        let moved = bounds.shifted(along(axis, sign * distance)).shrunk(SKIN);
        let lane = moved.stretched(along(axis, sign * 4.0 * MAX_COLLIDER_REACH));
        let before = distance;
        collider.each_part_near(&moved, &mut |part| {
            if part.overlaps(&moved)
                && let Some(in_lane) = part.surface_in(&lane)
            {
                let far_end = if sign > 0.0 { in_lane.max[axis] } else { in_lane.min[axis] };
                distance = distance.max((far_end - back) * sign);
            }
        });
        if distance == before {
            break;
        }
    }
    distance
}
