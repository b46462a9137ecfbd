//! What a client's host has done to the body between ticks. A correction from the server lacks the
//! latest of that, and must not undo it.

use std::collections::VecDeque;

use glam::DVec3;
use voxrt_physics::Body;

use super::own_ground::CAN_BRING_GROUND;
use crate::limits::MAX_HISTORY;

#[derive(Debug, Default)]
pub struct OutsideMoves {
    /// The body's position and velocity when the host was lent it, until its changes have been noted.
    lent: Option<(DVec3, DVec3)>,
    /// The earliest first.
    moves: VecDeque<OutsideMove>,
    /// The control before which the host has last teleported the body.
    pub last_teleport: u64,
}

/// All that was done before one control.
#[derive(Debug)]
struct OutsideMove {
    control: u64,
    /// How far colliders have moved the body.
    carry: DVec3,
    /// What has been added to its velocity.
    impulse: DVec3,
}

impl OutsideMoves {
    /// Notes that the host may now change the body.
    pub fn lend(&mut self, body: &Body) {
        self.lent.get_or_insert((body.position.into(), body.velocity.into()));
    }

    /// Notes what it has changed, before the control of this number.
    pub fn take_back(&mut self, body: &Body, control: u64) {
        let Some((position, velocity)) = self.lent.take().filter(|_| CAN_BRING_GROUND) else {
            return;
        };
        if position != body.position.into() {
            self.last_teleport = control;
        }
        self.add(control, DVec3::ZERO, DVec3::from(body.velocity) - velocity);
    }

    /// Notes that a collider has moved the body, before the control of this number.
    pub fn add_carry(&mut self, control: u64, carry: DVec3) {
        self.add(control, carry, DVec3::ZERO);
    }

    /// How far colliders have moved the body since a control.
    pub fn carry_since(&self, control: u64) -> DVec3 {
        self.all().filter(|it| it.control > control).map(|it| it.carry).sum()
    }

    /// Gives a body the impulse again that came before a control.
    pub fn repeat_impulse(&self, body: &mut Body, control: u64) {
        if let Some(found) = self.all().find(|it| it.control == control) {
            // One that would now be too fast is dropped.
            _ = body.add_impulse(found.impulse.into());
        }
    }

    fn all(&self) -> impl Iterator<Item = &OutsideMove> {
        self.moves.iter().filter(|_| CAN_BRING_GROUND)
    }

    fn add(&mut self, control: u64, carry: DVec3, impulse: DVec3) {
        if let Some(last) = self.moves.back_mut().filter(|last| last.control == control) {
            last.carry += carry;
            last.impulse += impulse;
            return;
        }
        if self.moves.len() > MAX_HISTORY {
            self.moves.pop_front();
        }
        self.moves.push_back(OutsideMove { control, carry, impulse });
    }
}
