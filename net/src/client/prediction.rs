//! A client's own body: where the server last had it, and where the controls since have taken it.
//!
//! The client plays each control at once, and keeps it until the server has applied it too. Each
//! state from the server replaces the body, and the controls that it lacks are played on it again:
//!
//! ```text
//! controls sent      7   8   9   10  11
//! server's state     has applied 8
//! replayed on it             9   10  11     the same body as before, unless something differed
//! ```
//!
//! A client that has its own ground keeps its body, and replays only when the server's game has moved it.

use std::collections::VecDeque;

use glam::DVec3;
use voxrt_physics::internal::{BodyExt, HostGeometryExt};
use voxrt_physics::{Body, ColliderId, Input, Look, Scene, Shove, StepEvents};

use super::mirror::Mirror;
use super::outside_moves::OutsideMoves;
use crate::error::Result;
use crate::limits::MAX_HISTORY;
use crate::protocol::{Control, PlayerState};
use crate::{Prediction, rules};

/// A correction on screen shrinks by `exp(−DECAY · seconds)`.
const DECAY: f64 = 12.0;
/// A correction of more than this many blocks is shown at once.
const LONGEST_GLIDE: f64 = 8.0;
/// A correction on screen ends once it is shorter than this many blocks.
const SHORTEST_GLIDE: f64 = 1e-6;

#[derive(Debug, Default)]
pub struct Predictor {
    pub body: Body,
    /// The body's id in the server's world.
    pub id: u64,
    pub look: Look,
    /// The server's latest tick, or 0 before the first of a connection.
    pub tick: u64,
    /// The epoch that new controls belong to.
    pub epoch: u32,
    pub corrections: u64,
    /// From where the body is to where it is drawn.
    pub offset: DVec3,
    /// How far the body went in the last control that was played.
    last_move: DVec3,
    /// Whether a new epoch has been asked for, so that any control would be dropped.
    pub awaits_epoch: bool,
    pub toggles_flight: bool,
    /// The controls that the server has yet to apply, the earliest first.
    history: VecDeque<Control>,
    last_number: u64,
    /// The number of the last control that the server has applied.
    applied: u64,
    /// The last control that had to be dropped before it was answered.
    overflowed: u64,
    /// Whether the server takes the client's word for its body.
    pub steps_itself: bool,
    outside: OutsideMoves,

    /// Whether the sections around the body have yet to arrive, or the host holds it.
    is_waiting: bool,
    /// Whether the client keeps no sections, and so neither predicts nor waits.
    is_blind: bool,
}

impl Predictor {
    pub fn new(is_blind: bool) -> Self {
        Self { is_blind, ..Self::default() }
    }

    /// Starts on a new connection. The body stays where it is drawn.
    pub fn restart(&mut self) {
        let Self { body, look, corrections, .. } = *self;
        *self = Self { body, look, corrections, ..Self::new(self.is_blind) };
    }

    pub fn mode(&self) -> Prediction {
        if self.tick == 0 {
            Prediction::Offline
        } else if !self.can_predict() || self.awaits_epoch {
            Prediction::Server
        } else if self.is_waiting {
            Prediction::WaitingWorld
        } else {
            Prediction::Predicted
        }
    }

    /// Whether it has what it needs: sections, and every control that the server has yet to apply.
    fn can_predict(&self) -> bool {
        self.steps_itself || (!self.is_blind && self.applied >= self.overflowed)
    }

    fn must_wait(&self, mirror: &Mirror) -> bool {
        !self.is_blind && !mirror.has_surroundings(&self.body)
    }

    pub fn pending(&self) -> usize {
        self.history.len()
    }

    pub fn clear_history(&mut self) {
        self.history.clear();
        self.overflowed = 0;
    }

    /// The number that the next control gets.
    pub fn next_number(&self) -> u64 {
        self.last_number + 1
    }

    /// The body, for the host to change.
    pub fn lend_body(&mut self) -> &mut Body {
        self.outside.lend(&self.body);
        &mut self.body
    }

    /// Has a move of one of the host's own colliders carry or push the body.
    pub fn shove(&mut self, scene: &Scene, shove: &Shove) {
        self.outside.take_back(&self.body, self.next_number());
        let before = DVec3::from(self.body.position);
        if scene.shove(&mut self.body, shove) {
            self.outside.add_carry(self.next_number(), DVec3::from(self.body.position) - before);
        }
    }

    /// Makes the next control, and plays it. That only turns a body which is held.
    pub fn next_control(
        &mut self,
        mirror: &mut Mirror,
        input: &Input,
        is_held: bool,
    ) -> Result<(Control, StepEvents)> {
        self.is_waiting = is_held || self.must_wait(mirror);
        self.outside.take_back(&self.body, self.next_number());
        let carry = self.outside.carry_since(self.last_number);

        self.last_number += 1;
        let mut control = Control {
            number: self.last_number,
            epoch: self.epoch,
            seen: self.tick,
            flags: 0,
            forward: input.forward,
            strafe: input.strafe,
            yaw: self.look.yaw,
            pitch: self.look.pitch,
        };
        control.set(Control::JUMP, input.jump);
        control.set(Control::SNEAK, input.sneak);
        control.set(Control::SPRINT, input.sprint);
        control.set(Control::TOGGLE_FLIGHT, !is_held && std::mem::take(&mut self.toggles_flight));
        control.set(Control::WAITS, self.is_waiting);
        if self.history.len() == MAX_HISTORY {
            self.overflowed = self.history.pop_front().map_or(0, |oldest| oldest.number);
        }
        self.history.push_back(control);
        let events = self.play(mirror, &control)?;
        self.last_move += carry;
        Ok((control, events))
    }

    /// Takes in the server's body, and says whether it overruled the client's.
    pub fn reconcile(&mut self, mirror: &mut Mirror, state: &PlayerState) -> Result<bool> {
        let is_new_epoch = state.epoch != self.epoch;
        if state.tick <= self.tick || (!is_new_epoch && state.applied < self.applied) {
            return Ok(false);
        }
        let servers_body = Body::from_bytes(&state.body)?;
        self.outside.take_back(&self.body, self.next_number());
        let own_ground = state.own_ground.filter(|_| mirror.ground.is_in_world());
        // A teleport by the host overtakes a push that came before it.
        let is_overtaken = !is_new_epoch && self.outside.last_teleport > state.applied;
        let keeps_body = self.steps_itself
            && own_ground.is_some_and(|own| own.overruled <= self.tick || is_overtaken);
        let had_predicted = self.can_predict() && !self.awaits_epoch;
        self.steps_itself = own_ground.is_some();
        self.tick = state.tick;
        self.epoch = state.epoch;
        self.applied = state.applied;
        self.id = state.id;
        while self.history.pop_front_if(|control| control.number <= state.applied).is_some() {}
        if is_new_epoch {
            self.clear_history();
            self.awaits_epoch = false;
        }
        if keeps_body {
            self.body = self.body.with_abilities_of(&servers_body);
            return Ok(is_new_epoch);
        }

        let before = std::mem::replace(&mut self.body, servers_body);
        let carrier = mirror.world.geometry().collider_under(&before);
        mirror.geometry.colliders.rewind(&mut mirror.world);

        if is_new_epoch {
            self.outside = OutsideMoves::default();
            self.look = self.body.look();
            self.offset = DVec3::ZERO;
            self.last_move = DVec3::ZERO;
            self.is_waiting = self.must_wait(mirror);
            mirror.geometry.colliders.finish_replay();
            return Ok(true);
        }
        self.replay(mirror)?;
        mirror.geometry.colliders.finish_replay();
        let is_predicting = self.can_predict();
        let has_changed = had_predicted && is_predicting && self.body != before;
        let is_corrected = has_changed && !self.is_foreseen(mirror, &before, carrier);
        // The camera stays where it was, and glides to the body from there.
        if has_changed || (is_predicting && !had_predicted) {
            self.offset =
                with_glide(self.offset, DVec3::from(before.eye()) - DVec3::from(self.body.eye()));
        }
        self.corrections += u64::from(is_corrected);
        Ok(is_corrected)
    }

    /// Where to draw from, a fraction of the way through a tick.
    pub fn eye(&self, fraction: f64) -> [f64; 3] {
        // A body that is not being stepped would otherwise replay its last move in every tick.
        let fraction = if self.mode() == Prediction::Predicted { fraction } else { 1.0 };
        (DVec3::from(self.body.eye_at(fraction)) + self.offset).into()
    }

    /// The same for the feet, which stay put while the eyes sink or rise.
    pub fn feet(&self, fraction: f64) -> [f64; 3] {
        let fraction = if self.mode() == Prediction::Predicted { fraction } else { 1.0 };
        let feet = DVec3::from(self.body.position) - self.last_move * (1.0 - fraction);
        (feet + self.offset).into()
    }

    pub fn fade(&mut self, seconds: f64) {
        self.offset = faded(self.offset, seconds);
    }

    /// Whether the body differs from the predicted one only as colliders must make it: by rounding, and
    /// by going with the one that it stands on, whose own move was guessed.
    fn is_foreseen(&self, mirror: &Mirror, predicted: &Body, carrier: Option<ColliderId>) -> bool {
        let shift_of = |carrier| mirror.geometry.colliders.shift_of(carrier, predicted.position);
        mirror.world.geometry().colliders().len() > 0
            && self.body.is_nearly(predicted, carrier.map_or(DVec3::ZERO, shift_of).into())
    }

    /// Plays the controls that the server's body lacks, with what the host has done between them.
    fn replay(&mut self, mirror: &mut Mirror) -> Result {
        // The host's colliders cannot go back, so the body goes ahead to where they have taken it.
        let carry = self.outside.carry_since(self.applied);
        if mirror.ground.is_in_world() && carry != DVec3::ZERO {
            _ = self.body.edit(|body| body.position = (DVec3::from(body.position) + carry).into());
        }
        for index in 0..self.history.len() {
            let control = self.history[index];
            self.outside.repeat_impulse(&mut self.body, control.number);
            self.play(mirror, &control)?;
        }
        let next = self.next_number();
        self.outside.repeat_impulse(&mut self.body, next);
        Ok(())
    }

    fn play(&mut self, mirror: &mut Mirror, control: &Control) -> Result<StepEvents> {
        if !self.can_predict() {
            return Ok(StepEvents::default());
        }
        let before = DVec3::from(self.body.position);
        mirror.geometry.colliders.advance(&mut mirror.world, &mut self.body);
        let waits = control.has(Control::WAITS);
        let events = rules::step(&mirror.world, &mut self.body, control, waits)?;
        self.last_move = DVec3::from(self.body.position) - before;
        Ok(events)
    }
}

/// The offset from where something is to where it is drawn, once it has been moved back by `correction`.
pub(super) fn with_glide(offset: DVec3, correction: DVec3) -> DVec3 {
    let offset = offset + correction;
    if offset.length() <= LONGEST_GLIDE { offset } else { DVec3::ZERO }
}

/// What is left of such an offset after a frame.
pub(super) fn faded(offset: DVec3, seconds: f64) -> DVec3 {
    let offset = offset * libm::exp(-DECAY * seconds);
    if offset.length_squared() < SHORTEST_GLIDE * SHORTEST_GLIDE { DVec3::ZERO } else { offset }
}
