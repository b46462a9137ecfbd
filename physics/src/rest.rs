//! Telling that a body is at rest, so that a world can leave it alone.
//!
//! A tick depends on nothing but the body, its input and what is around it. So once a tick with no
//! key held has changed nothing, the next will change nothing either, until one of those does.

use glam::DVec3;

use crate::batch::{BODIES_PER_TASK, map_mut};
use crate::{Body, Input, Scene, StepEvents, tick};

/// All that the tick of a body at rest reads lies within this many blocks of its box.
pub const REST_MARGIN: f64 = 8.0;
/// A faster body looks farther than that. It can only be at rest by waiting, as at the end of a fall.
const FASTEST_AT_REST: f64 = 4.0;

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

/// Whether a body that has not moved is slow enough, and steps low enough, for [`REST_MARGIN`] to hold.
pub fn is_slow_enough_to_rest(body: &Body) -> bool {
    DVec3::from(body.velocity).abs().max_element() <= FASTEST_AT_REST
        && f64::from(body.attributes.step_height) <= FASTEST_AT_REST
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
        Stepped { events, is_at_rest: is_at_rest && is_slow_enough_to_rest(step.body) }
    }

    /// Does that for many, with threads as [`Scene::step_all`] does.
    fn step_and_watch_all(&self, steps: &mut [Step]) -> Vec<Stepped> {
        map_mut(steps, BODIES_PER_TASK, |_, step| self.step_and_watch(step))
    }
}
