//! Plays a move on the exact solver, with a copy of the body, to see whether it works.
//!
//! A move works if the body reaches its end unhurt, and can then come to rest there. So a body that
//! only makes such moves can always stop, whatever becomes of the next one.

use glam::{DVec3, Vec3Swizzles};
use voxrt_physics::Body;

use super::pilot::{Gait, Pilot, halting_input};
use super::places::{Place, PlaceId, PlaceMap, floor};
use super::stage::{Door, Stage};
use crate::World;

/// How far a body may stray beyond the ends of a move, and while it brakes, as on ice.
const STRAYING: f64 = 0.8;
const SKIDDING: f64 = 2.5;
/// How far it may sink below a move's lower end, unless that is in water.
const SINKING: f64 = 1.0;
/// A move has failed after this many ticks on the ground, afloat or climbing that get it no nearer.
const PATIENCE: u32 = 20;
/// The most ticks that a body may fall before a search starts, and then may take to stop.
const LONGEST_FALL: u32 = 1200;
const LONGEST_SKID: u32 = 40;

/// Why a body does not get somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    Fails,
    /// It needs a section that is not loaded.
    Unknown,
}

/// How to make a move.
pub(super) struct Plan {
    pub pilot: Pilot,
    /// What must be used first.
    pub doors: Vec<Door>,
}

/// Rehearses moves, and counts the ticks that this takes.
pub(super) struct Rehearsal<'a> {
    stage: Stage<'a>,
    pub ticks: u64,
}

impl<'a> Rehearsal<'a> {
    pub fn new(stage: Stage<'a>) -> Self {
        Self { stage, ticks: 0 }
    }

    /// The first way to make a move that works. Doors are used only if none does without.
    pub fn plan(&mut self, body: &Body, from: &Place, to: &Place) -> Result<Plan, Failure> {
        let failure = match self.first_gait(self.stage, body, from, to) {
            Ok(pilot) => return Ok(Plan { pilot, doors: Vec::new() }),
            Err(failure) => failure,
        };
        let doors = self.stage.doors_between(from.feet, to.feet);
        if doors.is_empty() {
            return Err(failure);
        }
        let pilot = self.first_gait(Stage { doors: &doors, ..self.stage }, body, from, to)?;
        Ok(Plan { pilot, doors })
    }

    /// Whether a pilot gets a body from where it is to the end of its move.
    pub fn still_works(&mut self, body: &Body, pilot: Pilot) -> bool {
        self.play(self.stage, *body, pilot).is_ok()
    }

    fn first_gait(
        &mut self,
        stage: Stage,
        body: &Body,
        from: &Place,
        to: &Place,
    ) -> Result<Pilot, Failure> {
        let mut failure = Failure::Fails;
        for &gait in Gait::choices(from, to) {
            let pilot = Pilot::new(body, from.feet, *to, gait);
            match self.play(stage, *body, pilot) {
                Ok(()) => return Ok(pilot),
                Err(Failure::Unknown) => failure = Failure::Unknown,
                Err(Failure::Fails) => {}
            }
        }
        Err(failure)
    }

    fn play(&mut self, stage: Stage, mut body: Body, mut pilot: Pilot) -> Result<(), Failure> {
        let walker = stage.walker;
        let mut progress = Progress::new(&body);
        // A body that is being hurt may go on being so, until it has got out.
        let mut is_escaping = stage.is_hurting(&body);
        let mut longest_fall = walker.deepest_drop + 0.01 + body.fall_distance;
        for _ in 0..walker.ticks_for_a_move {
            pilot.is_braking = pilot.is_braking || pilot.has_reached(&stage, &body);
            if pilot.is_braking && pilot.is_at_rest(&stage, &body) {
                return Ok(());
            }
            let input = pilot.input(&stage, &body);
            let events = stage.step(&mut body, &input);
            self.ticks += 1;
            if events.waiting.is_some() {
                return Err(Failure::Unknown);
            }
            if body.velocity[1] > 0.0 || events.jumped {
                longest_fall = longest_fall.max(walker.jump_height + walker.step_height);
            }
            let is_hurting = stage.is_hurting(&body);
            is_escaping &= is_hurting;
            let is_hurt = is_hurting && !is_escaping;
            let lands_hard = events.landed.is_some_and(|fall| fall > longest_fall);
            if is_hurt
                || lands_hard
                || has_strayed(&pilot, &body)
                || progress.has_stalled(&pilot, &body)
            {
                break;
            }
        }
        Err(Failure::Fails)
    }

    /// Where a body comes to rest if it is stopped now. That is where a search starts from.
    pub fn resting_place(&mut self, body: &Body) -> Result<Place, Failure> {
        let stage = self.stage;
        let mut body = *body;
        let mut ticks_held = 0;
        for _ in 0..LONGEST_FALL {
            let input = halting_input(&stage, &body);
            self.ticks += 1;
            if stage.step(&mut body, &input).waiting.is_some() {
                return Err(Failure::Unknown);
            }
            let feet = DVec3::from(body.position);
            let is_climbable = stage.is_climbing(feet);
            let stands = body.on_ground && body.velocity[1] <= 0.0;
            if !stands && !body.in_water && !is_climbable {
                continue;
            }
            ticks_held += 1;
            let velocity = DVec3::from(body.velocity);
            let is_slow = velocity.xz().length() < 0.02 && velocity.y.abs() < 0.1;
            if is_slow || ticks_held >= LONGEST_SKID {
                return Ok(Place {
                    feet,
                    sill: if body.on_ground { feet.y } else { feet.y.floor() },
                    column: stage.walker.column_at(feet),
                    level: floor(feet.y),
                    ceiling: floor(feet.y) + 1,
                    weight: 1.0,
                    has_floor: body.on_ground,
                    is_wet: body.in_water,
                    is_climbable,
                    is_start: true,
                    ..Place::default()
                });
            }
        }
        Err(Failure::Fails)
    }
}

/// Rehearses a move of a search, for a body that starts at rest. Each tick counts as a step.
pub(super) fn rehearse_from_rest(
    world: &World,
    map: &mut PlaceMap,
    from: PlaceId,
    to: PlaceId,
) -> Result<(), Failure> {
    let body = map.walker.resting_at(&map[from]).ok_or(Failure::Fails)?;
    let mut rehearsal = Rehearsal::new(Stage::new(world, &map.walker));
    let plan = rehearsal.plan(&body, &map[from], &map[to]);
    map.steps += rehearsal.ticks;
    plan.map(drop)
}

fn has_strayed(pilot: &Pilot, body: &Body) -> bool {
    let feet = DVec3::from(body.position);
    let least = pilot.from.min(pilot.to.feet);
    let greatest = pilot.from.max(pilot.to.feet);
    let beyond = (least - feet).max(feet - greatest).xz().max_element();
    let has_fallen = feet.y < least.y - SINKING && !(body.in_water && pilot.to.is_wet);
    has_fallen || beyond > if pilot.is_braking { SKIDDING } else { STRAYING }
}

/// Tells a move that gets nowhere from one that is only slow.
struct Progress {
    last_position: DVec3,
    ticks_motionless: u32,
    least_distance: f64,
    ticks_without_gain: u32,
}

impl Progress {
    fn new(body: &Body) -> Self {
        Self {
            last_position: body.position.into(),
            ticks_motionless: 0,
            least_distance: f64::INFINITY,
            ticks_without_gain: 0,
        }
    }

    /// Takes in one more tick.
    fn has_stalled(&mut self, pilot: &Pilot, body: &Body) -> bool {
        let position = DVec3::from(body.position);
        let is_motionless = position.distance_squared(self.last_position) < 1e-8;
        self.last_position = position;
        // A body that may fly has to wait between two jumps.
        let is_waiting = body.may_fly && !body.jump_held;
        self.ticks_motionless =
            if is_motionless && !is_waiting { self.ticks_motionless + 1 } else { 0 };

        let distance = position.distance(pilot.to.feet);
        if distance < self.least_distance - 0.005 || pilot.is_braking {
            self.least_distance = distance;
            self.ticks_without_gain = 0;
        } else if body.fall_distance == 0.0 && body.velocity[1].abs() < 0.2 {
            self.ticks_without_gain += 1;
        }
        self.ticks_motionless > 2 || self.ticks_without_gain > PATIENCE
    }
}
