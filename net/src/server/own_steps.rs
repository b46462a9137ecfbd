//! A player who has its own ground, and so steps its body itself.
//!
//! The server takes the body that comes with each control, but keeps its own say in the abilities. If
//! the game moves the body, it *overrules* the client, whose bodies lack that move until it has heard:
//!
//! ```text
//! control                  7      8      9      10     11
//! the game                     knocks back
//! the client has seen it   no     no     no     yes    yes
//! the body is              told   stepped here  told   told
//! ```

use voxrt_physics::Body;
use voxrt_physics::internal::BodyExt;

use super::Server;
use super::players::PlayerParts;
use crate::ClientId;
use crate::error::Result;
use crate::protocol::{Control, PlayedControl};

#[derive(Debug, Default)]
pub struct OwnSteps {
    /// The body as the last control left it. The game has moved one that differs.
    expected: Option<Body>,
    /// The last tick in which the game was found to have done that.
    pub overruled: u64,
    /// What the client must start again from, until it has.
    pub correction: Option<Correction>,
}

/// The body just as the game left it. The server's later steps lack the client's colliders and water,
/// so the client is sent this, and plays the later controls itself.
#[derive(Debug)]
pub struct Correction {
    pub body: Body,
    /// The number of the last control that it has in it.
    pub applied: u64,
}

impl OwnSteps {
    /// Overrules the client if the game has moved the body. Turning it or changing its abilities is
    /// not moving it.
    pub fn notice_change(&mut self, body: &Body, applied: u64, tick: u64) {
        let is_expected = self.expected.is_some_and(|expected| {
            let mut expected = expected.with_abilities_of(body);
            expected.set_look(body.look()).is_ok() && expected == *body
        });
        if !is_expected {
            self.expected = Some(*body);
            self.overruled = tick;
            self.correction = Some(Correction { body: *body, applied });
        }
    }
}

impl Server {
    /// Decides whose ground a player walks on, when it enters a world or the world's rules change.
    pub(super) fn choose_ground(&mut self, client: ClientId) -> Result {
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        let has_own_ground = player.brings_ground && hosted.rules.host_ground;
        if has_own_ground != player.presence.own_steps.is_some() {
            player.presence.own_steps = has_own_ground.then(OwnSteps::default);
            player.raise_epoch_with_grace();
            hosted.uploads.remove(&mut hosted.world, player.presence.body);
        }
        Ok(())
    }

    /// Applies a control that the client has played. If it has no right to, only the control counts.
    pub(super) fn take_played(&mut self, client: ClientId, played: &PlayedControl) -> Result {
        let control = &played.control;
        let tick = self.tick;
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        let earlier_control = player.controls.applied;
        player.controls.count(control);
        let Some(steps) = &mut player.presence.own_steps else { return self.step(client, control) };
        let before = *hosted.world.body(player.presence.body)?;
        steps.notice_change(&before, earlier_control, tick);

        let waits = control.has(Control::WAITS);
        let (mut body, events) = if control.seen >= steps.overruled {
            steps.correction = None;
            let (told, events) = played.outcome()?;
            (told.with_abilities_of(&before), events)
        } else {
            let mut stepped = before;
            let events = crate::rules::step(&hosted.world, &mut stepped, control, waits)?;
            (stepped, events)
        };
        steps.expected = Some(body);
        if body.flying && !(before.flying || before.may_fly) {
            body.edit(|body| body.flying = false)?;
        }
        self.finish_step(client, body, (!waits).then_some(&events))
    }
}
