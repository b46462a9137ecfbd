//! Telling that a body is at rest, so that a world can leave it alone.
//!
//! A tick depends on nothing but the body, its input and what is around it. So once a tick with no
//! key held has changed nothing, the next will change nothing either, until one of those does.

use glam::DVec3;

use crate::aabb::Aabb;
use crate::batch::{BODIES_PER_TASK, map_mut};
use crate::{Body, Input, Pose, Scene, StepEvents, tick};

/// The surroundings of a body at rest reach no farther than this from its box, in blocks.
pub const REST_MARGIN: f64 = 8.0;
/// What a tick reads beyond a body's way: shapes that leave their cells, and what decides a current.
const READ_MARGIN: f64 = 2.0;

/// The tick of one body, under an input that has been checked.
pub struct Step<'a> {
    /// The body.
    pub body: &'a mut Body,
    /// What it holds.
    pub input: Input,
}

/// What came of a [`Step`].
#[derive(Clone, Copy)]
pub struct Stepped {
    /// What happened.
    pub events: StepEvents,
    /// Whether the body is at rest: idle ticks will give the same events, and change nothing.
    pub is_at_rest: bool,
}

/// Whether an input holds no key, and leaves a body facing as it does.
#[inline]
pub fn is_idle(input: &Input, body: &Body) -> bool {
    let keeps =
        |angle: Option<f32>, now: f32| angle.is_none_or(|angle| angle.to_bits() == now.to_bits());
    input.forward == 0.0
        && input.strafe == 0.0
        && !(input.jump | input.sneak | input.sprint)
        && keeps(input.yaw, body.yaw)
        && keeps(input.pitch, body.pitch)
}

/// The corners of a box that touches every cell and all geometry that an idle tick of a body depends on.
pub fn surroundings(body: &Body) -> ([f64; 3], [f64; 3]) {
    let mut upright = body.size_in(Pose::Standing).box_at(body.position.into());
    upright.max.y += f64::from(body.attributes.step_height);
    let speed = DVec3::from(body.velocity).abs().max_element();
    upright.grown(speed + READ_MARGIN).corners()
}

/// Whether a body that has not moved may be put to rest. A fast one that waits looks too far ahead.
pub fn may_rest(body: &Body) -> bool {
    let (min, max) = surroundings(body);
    body.size().box_at(body.position.into()).grown(REST_MARGIN).contains(&Aabb::between(min, max))
}

/// Stepping the bodies of a world where they are stored.
#[easy_ext::ext(RestExt)]
pub impl Scene<'_> {
    /// Plays a step, and tells whether the body is at rest.
    fn step_and_watch(&self, step: &mut Step) -> Stepped {
        let before = is_idle(&step.input, step.body).then_some(step.body.state);
        let events = tick::run(self, step.body, &step.input);
        // As numbers, 0 and −0 are equal.
        let bits = |velocity: [f64; 3]| velocity.map(f64::to_bits);
        let is_at_rest = before.is_some_and(|before| {
            bits(before.velocity) == bits(step.body.velocity) && before == step.body.state
        });
        Stepped { events, is_at_rest: is_at_rest && may_rest(step.body) }
    }

    /// Does that for many, with threads as [`Scene::step_all`] does.
    fn step_and_watch_all(&self, steps: &mut [Step]) -> Vec<Stepped> {
        map_mut(steps, BODIES_PER_TASK, |_, step| self.step_and_watch(step))
    }
}
