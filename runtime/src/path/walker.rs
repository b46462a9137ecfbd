//! What a body can do, in the figures that a search needs.

use glam::{DVec2, DVec3};
use voxrt_physics::internal::BodyExt;
use voxrt_physics::{Attributes, Body, BodyState, Pose, SolverMemory};

use super::PathOptions;
use super::places::{Column, Place};

/// What the keys add to the speed in the air and in water.
pub(super) const AIR_ACCELERATION: f64 = 0.02;
/// The shares of its speed that a body keeps in a tick.
pub(super) const AIR_DRAG: f64 = 0.91;
pub(super) const VERTICAL_DRAG: f64 = 0.98;
const GROUND_DRAG: f64 = 0.546;
/// How much faster a sprint is, and what it adds to a jump.
pub(super) const SPRINT_FACTOR: f64 = 1.3;
const SPRINT_JUMP_PUSH: f64 = 0.2;
/// The most columns that a jump over a gap may span.
const LONGEST_LEAP: f64 = 8.0;
/// The most ticks of a jump that are looked at.
pub(super) const LONGEST_FLIGHT: usize = 200;
/// The drop from a ledge to the first place on a ladder or in water, which is always allowed.
const ONE_RUNG: f64 = 1.5;
/// A body needs this much more room than its width.
const ELBOW_ROOM: f64 = 0.015;

/// A body that a path is for, and what its host allows it.
#[derive(Clone, Debug)]
pub(super) struct Walker {
    /// The body, upright and at rest.
    template: Body,
    pub options: PathOptions,
    pub width: f64,
    pub height: f64,
    /// The cells along each side of its *footprint*, the least square of cells that holds it.
    pub footprint: i32,
    pub step_height: f64,
    pub jump_height: f64,
    /// The most that one move may rise, by a jump, two steps or a slope.
    pub highest_rise: f64,
    /// The most that one may drop, onto ground and into water.
    pub deepest_drop: f64,
    pub deepest_dive: f64,
    /// The farthest that a jump over a gap may lead, from middle to middle.
    pub longest_leap: f64,
    /// Whether it walks, jumps and falls so that arithmetic can tell what it manages.
    pub is_predictable: bool,
    /// The ticks that one move may take.
    pub ticks_for_a_move: u32,
}

impl Walker {
    pub fn new(body: &Body, options: PathOptions) -> Self {
        let template = body.with(come_to_rest).unwrap_or(*body);
        let size = template.size();
        let width = f64::from(size.width);
        let attributes = body.attributes;
        let step_height = f64::from(attributes.step_height);
        let jump = Jump::of(body, options.sprint, 0.0);
        let acceleration = walking_acceleration(body);
        let usual = Attributes::default();
        let is_predictable = acceleration >= 0.01
            && attributes.gravity >= 0.01
            && attributes.bounciness == usual.bounciness
            && attributes.friction_modifier == usual.friction_modifier
            && attributes.air_drag_modifier == usual.air_drag_modifier
            && body.effects.levitation == 0;
        let deepest_drop = options.max_drop.max(step_height);
        let leaps = options.gaps && jump.height > 0.0;
        Self {
            template,
            width,
            height: size.height.into(),
            footprint: (width + ELBOW_ROOM).ceil() as i32,
            step_height,
            jump_height: jump.height,
            highest_rise: jump.height.max(2.0 * step_height).clamp(1.25, 32.0),
            longest_leap: if leaps { (jump.length + 1.0 + width).min(LONGEST_LEAP) } else { 0.0 },
            deepest_drop,
            deepest_dive: deepest_drop.max(options.max_dive).max(ONE_RUNG),
            is_predictable,
            ticks_for_a_move: (200.0 + 2.0 / acceleration.max(0.001)) as u32,
            options,
        }
    }

    /// The middle of a column's footprint. An even footprint has it at a corner of cells.
    pub fn middle_of(&self, column: Column) -> DVec2 {
        column.as_dvec2() + f64::from(self.footprint) / 2.0
    }

    /// The column whose middle is nearest to a point.
    pub fn column_at(&self, point: DVec3) -> Column {
        let corner = DVec2::new(point.x, point.z) - f64::from(self.footprint - 1) / 2.0;
        corner.floor().as_ivec2()
    }

    /// The least and the greatest corner of its box.
    pub fn box_at(&self, feet: DVec3) -> (DVec3, DVec3) {
        let half = self.width / 2.0;
        (feet - DVec3::new(half, 0.0, half), feet + DVec3::new(half, self.height, half))
    }

    /// How far it may drop to a place.
    pub fn deepest_drop_to(&self, place: &Place) -> f64 {
        match (place.is_wet, place.is_climbable) {
            (true, _) => self.deepest_dive,
            (false, true) => self.deepest_drop.max(ONE_RUNG),
            (false, false) => self.deepest_drop,
        }
    }

    /// The farthest that it flies in a jump, if it lands this much higher.
    pub fn length_of_jump(&self, rise: f64) -> f64 {
        Jump::of(&self.template, self.options.sprint, rise).length
    }

    /// The body at rest in a place, unless that is out of range.
    pub fn resting_at(&self, place: &Place) -> Option<Body> {
        let placed = self.template.with(|body| {
            body.position = place.feet.into();
            body.on_ground = place.has_floor;
            body.in_water = place.is_wet;
            if place.has_floor {
                body.velocity[1] = -body.attributes.gravity * VERTICAL_DRAG;
            }
        });
        placed.ok()
    }
}

fn come_to_rest(body: &mut BodyState) {
    body.velocity = [0.0; 3];
    body.pose = Pose::Standing;
    body.fall_distance = 0.0;
    body.sprinting = false;
    body.swimming = false;
    body.gliding = false;
    body.jump_held = false;
    body.sneak_held = false;
    body.memory = SolverMemory::default();
}

/// What the keys add to a body's speed on usual ground, with no sprint.
pub(super) fn walking_acceleration(body: &BodyState) -> f64 {
    let faster = 1.0 + 0.2 * f64::from(body.effects.speed);
    let slower = 1.0 - 0.15 * f64::from(body.effects.slowness);
    (body.attributes.movement_speed * faster * slower).max(0.0)
}

/// A jump at full speed. It only says which jumps are worth rehearsing.
struct Jump {
    height: f64,
    length: f64,
}

impl Jump {
    fn of(body: &BodyState, sprints: bool, landing_height: f64) -> Self {
        let (pace, push) = if sprints { (SPRINT_FACTOR, SPRINT_JUMP_PUSH) } else { (1.0, 0.0) };
        let boost = 0.1 * f64::from(body.effects.jump_boost);
        let mut rise = f64::from(body.attributes.jump_strength) + boost;
        let mut speed = walking_acceleration(body) * pace / (1.0 - GROUND_DRAG) + push;
        let mut drag = GROUND_DRAG;
        let mut y = 0.0;
        let mut jump = Self { height: 0.0, length: 0.0 };
        for _ in 0..LONGEST_FLIGHT {
            y += rise;
            jump.height = jump.height.max(y);
            jump.length += speed;
            if y <= landing_height && rise <= 0.0 {
                break;
            }
            rise = (rise - body.attributes.gravity) * VERTICAL_DRAG;
            speed = speed * drag + AIR_ACCELERATION * pace;
            drag = AIR_DRAG;
        }
        jump
    }
}
