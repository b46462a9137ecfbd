//! One tick of a player's hands, in the game's order.

use std::mem::take;

use voxrt_core::{BlockId, BlockPos, Face};
use voxrt_physics::{HitKind, Ray};
use voxrt_runtime::SavedName;

use super::Client;
use crate::error::Result;
use crate::protocol::{Action, Up};
use crate::{Attempt, Button, ClientEvent, Dig, Hand, Item, MiningStep, Verdict, rules};

/// The ticks between the uses of a held button, and between a break and the next dig.
const USE_DELAY: u8 = 4;
const DIG_DELAY: u8 = 5;

impl Client {
    pub(super) fn act(&mut self, reach: f64) -> Result {
        self.pin_target(reach)?;
        let pointed_at = self.target_block().map(|(cell, _, block)| (cell, block));
        if self.hands.dig.is_some_and(|dig| Some((dig.position, dig.block)) != pointed_at) {
            self.end_dig();
        }
        let [attacks, uses, picks] = take(&mut self.hands.presses);
        let [is_attacking, is_using, _] = self.hands.held;
        self.hands.use_delay = self.hands.use_delay.saturating_sub(1);
        if self.hands.in_use.is_some() {
            if !is_using {
                self.end_use();
            }
            return Ok(());
        }
        (0..attacks).for_each(|_| self.attack(false));
        (0..uses).for_each(|_| self.use_hands(false));
        (0..picks).for_each(|_| self.pick());
        if is_using && uses == 0 && self.hands.use_delay == 0 {
            self.use_hands(true);
        }
        if !is_attacking {
            self.hands.dig_delay = 0;
            self.end_dig();
        } else if attacks == 0 && self.hands.in_use.is_none() {
            match self.hands.dig_delay.checked_sub(1) {
                Some(left) => self.hands.dig_delay = left,
                None if pointed_at.is_some() => self.attack(true),
                None => {}
            }
        }
        Ok(())
    }

    /// Ends a dig, past any hook.
    pub(super) fn end_dig(&mut self) {
        if self.hands.dig.take().is_some() {
            self.send_action(Action::AbortDig);
        }
    }

    pub(super) fn end_use(&mut self) {
        if self.hands.in_use.take().is_some() {
            self.send_action(Action::Release);
        }
    }

    fn pin_target(&mut self, reach: f64) -> Result {
        let eye = self.predictor.body.eye();
        let ray = Ray::new(eye, self.predictor.look.direction(), reach).bodies(true);
        let mut near = self.others.near(eye, reach);
        // Players share a spawn, and there could otherwise point at nothing but each other.
        near.retain(|(_, body)| {
            let (min, max) = body.bounds();
            (0..3).any(|axis| !(min[axis]..=max[axis]).contains(&eye[axis]))
        });
        let hit = self.mirror.world.scene().with_bodies(&near).raycast(&ray)?;
        self.hands.target = hit.filter(|hit| hit.kind != HitKind::Unknown);
        Ok(())
    }

    fn target_block(&self) -> Option<(BlockPos, Face, BlockId)> {
        let hit = self.hands.target.filter(|hit| hit.kind == HitKind::Block)?;
        // An earlier press of this tick may have broken it.
        let is_there = self.mirror.world.get_block(hit.position) == hit.block;
        is_there.then_some((hit.position, hit.face, hit.block))
    }

    fn ask(&mut self, button: Button, hand: Hand, held: bool) -> Verdict {
        self.hooks.0.attempt(&Attempt { button, hand, held, target: self.hands.target })
    }

    fn attack(&mut self, held: bool) {
        let verdict = self.ask(Button::Attack, Hand::Main, held);
        if verdict == Verdict::Cancel {
            return;
        }
        if let Some(body) = self.hands.target.and_then(|hit| hit.body) {
            self.send_action(Action::Hit(body.0));
        } else if let Some(target) = self.target_block()
            // A second press does not hurry a dig.
            && (held || self.hands.dig.is_none())
            && !self.mine(target)
        {
            return;
        }
        self.swing(Hand::Main, verdict);
    }

    /// Starts or advances a dig, unless the host vetoes that.
    fn mine(&mut self, (position, face, block): (BlockPos, Face, BlockId)) -> bool {
        let blocks = self.mirror.world.blocks();
        let needed = self.hands.mining.ticks(blocks.hardness(block));
        let ticks = self.hands.dig.map_or(0, |dig| dig.ticks.saturating_add(1));
        let is_done = needed.is_some_and(|needed| ticks >= needed);
        let progress = if is_done { 1.0 } else { needed.map_or(0.0, |n| ticks as f32 / n as f32) };
        let starts = self.hands.dig.is_none();
        if !self.hooks.0.mining(&MiningStep { position, face, starts, progress }) {
            return false;
        }
        if is_done {
            let remains = rules::remains(blocks, block);
            (self.hands.dig, self.hands.dig_delay) = (None, DIG_DELAY);
            self.send_edit(Action::Break(position), position, remains);
        } else {
            self.hands.dig = Some(Dig { position, block, progress, ticks });
            if starts {
                self.send_action(Action::StartDig(position, face));
            }
        }
        true
    }

    fn use_hands(&mut self, held: bool) {
        if self.hands.dig.is_some() || self.hands.in_use.is_some() {
            return;
        }
        self.hands.use_delay = USE_DELAY;
        let target = self.target_block().map(|(cell, face, _)| (cell, face));
        let mut empty_hand = None;
        for hand in [Hand::Main, Hand::Off] {
            let verdict = self.ask(Button::Use, hand, held);
            if verdict == Verdict::Cancel {
                return;
            }
            match self.hands.items[self.hands.selected.for_hand(hand).index()].clone() {
                Item { block: Some(name), .. } => {
                    if target.is_some_and(|target| self.place(hand, target, name)) {
                        return self.swing(hand, verdict);
                    }
                }
                item if item == Item::NONE => empty_hand = empty_hand.or(Some((hand, verdict))),
                Item { sustained, .. } => {
                    self.send_action(Action::Use { hand, target });
                    self.hands.in_use = sustained.then_some(hand);
                    return self.swing(hand, if sustained { Verdict::NoSwing } else { verdict });
                }
            }
        }
        if let Some((hand @ Hand::Main, verdict)) = empty_hand.filter(|_| target.is_some()) {
            self.send_action(Action::Use { hand, target });
            self.swing(hand, verdict);
        }
    }

    /// Asks to place a block, if there seems to be room for it.
    fn place(&mut self, hand: Hand, (target, face): (BlockPos, Face), name: String) -> bool {
        let Ok(block) = self.mirror.world.resolve_block(SavedName(&name)) else { return false };
        let near = self.others.near(target.to_array().map(f64::from), 4.0);
        let bodies = near.iter().map(|(_, body)| body).chain([&self.predictor.body]);
        let cell = rules::placement(&self.mirror.world, (target, face), block, bodies);
        cell.map(|cell| {
            self.send_edit(Action::Place { hand, target, face, block: name }, cell, block)
        })
        .is_some()
    }

    fn pick(&mut self) {
        if self.ask(Button::Pick, Hand::Main, false) != Verdict::Cancel
            && let Some((.., block)) = self.target_block()
        {
            self.out.tell(ClientEvent::Picked { block });
        }
    }

    fn swing(&mut self, hand: Hand, verdict: Verdict) {
        if verdict == Verdict::Allow {
            self.send_action(Action::Swing(hand));
            self.out.tell(ClientEvent::Swung { hand });
        }
    }

    fn send_edit(&mut self, action: Action, position: BlockPos, block: BlockId) {
        self.send_action(action);
        self.hands.edits.push_back((self.hands.last_action, position));
        self.out.tell(ClientEvent::EditSent { position });
        if self.options.predict_edits {
            self.mirror.guess(self.hands.last_action, position, block);
        }
    }

    fn send_action(&mut self, action: Action) {
        if self.session.is_none() {
            return;
        }
        let (hands, look) = (&mut self.hands, self.predictor.look);
        // Letting go of an item concerns the slot that it was used from.
        if !matches!(action, Action::Release | Action::AbortDig)
            && hands.sent_slot != hands.selected
        {
            hands.sent_slot = hands.selected;
            self.out.send(&Up::Select(hands.selected));
        }
        if action != Action::AbortDig && hands.sent_look.replace(look) != Some(look) {
            self.out.send(&Up::Look { yaw: look.yaw, pitch: look.pitch });
        }
        hands.last_action += 1;
        self.out.send(&Up::Action(hands.last_action, action));
    }
}
