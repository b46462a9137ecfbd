//! One tick of a player's hands, in the game's order.

use std::mem::take;

use voxrt_core::{BlockId, BlockPos, Face};
use voxrt_figures::Sound;
use voxrt_physics::{HitKind, Ray};
use voxrt_runtime::{BodyId, SavedName};

use super::Client;
use crate::editing::{Edit, Editing};
use crate::error::Result;
use crate::protocol::{Action, SentClick, ToServer, middle_of};
use crate::{Attempt, Button, ClientEvent, Dig, Hand, Item, MiningStep, Verdict};

/// The ticks between the uses of a held button, and between a break and the next dig.
const USE_DELAY: u8 = 4;
const DIG_DELAY: u8 = 5;

/// Bodies within this many blocks of a block may be in the way of one placed against it.
const PLACING_RANGE: f64 = 4.0;

/// Why a button acts in a tick.
#[derive(Clone, Copy, PartialEq)]
enum Trigger {
    Press,
    Hold,
}

/// What holds for all that the hands do in one tick.
#[derive(Clone, Copy)]
pub struct Acting {
    pub reach: f64,
    pub editing: Editing,
    pub is_sneaking: bool,
}

/// A side of a block that the player points at.
#[derive(Clone, Copy)]
struct TargetBlock {
    position: BlockPos,
    face: Face,
    block: BlockId,
}

impl Client {
    /// Acts on the presses since the last tick, and then on the buttons that are held.
    pub(super) fn act(&mut self, acting: Acting) -> Result {
        self.pin_target(acting.reach)?;
        let pointed_at = self.target_block().map(|target| (target.position, target.block));
        if self.hands.dig.is_some_and(|dig| Some((dig.position, dig.block)) != pointed_at) {
            self.end_dig();
        }
        let [attacks, uses, picks] = take(&mut self.hands.presses);
        let [is_attacking, is_using, _] = self.hands.held;
        self.hands.use_delay = self.hands.use_delay.saturating_sub(1);
        if self.hands.in_use.is_some() {
            self.hands.use_ticks = self.hands.use_ticks.saturating_add(1);
            if !is_using {
                self.note_release();
                self.end_use();
            }
            return Ok(());
        }
        for _ in 0..attacks {
            self.attack(acting, Trigger::Press);
        }
        for _ in 0..uses {
            self.use_hands(acting, Trigger::Press);
        }
        for _ in 0..picks {
            self.pick();
        }
        if is_using && uses == 0 && self.hands.use_delay == 0 {
            self.use_hands(acting, Trigger::Hold);
        }
        if !is_attacking {
            self.hands.dig_delay = 0;
            self.end_dig();
        } else if attacks == 0 && self.hands.in_use.is_none() {
            if self.hands.dig_delay > 0 {
                self.hands.dig_delay -= 1;
            } else if pointed_at.is_some() {
                self.attack(acting, Trigger::Hold);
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

    /// Finds what the player points at, once for all of this tick.
    fn pin_target(&mut self, reach: f64) -> Result {
        let eye = self.predictor.body.eye();
        let mut ray = Ray::new(eye, self.predictor.look.direction(), reach);
        ray.bodies = true;
        let mut near = self.bodies_near(eye, reach);
        // Players share a spawn, and there could otherwise point at nothing but each other.
        near.retain(|(_, body)| {
            let (min, max) = body.bounds();
            (0..3).any(|axis| !(min[axis]..=max[axis]).contains(&eye[axis]))
        });
        let hit = self.mirror.world.scene().with_bodies(&near).raycast(&ray)?;
        self.hands.target = hit.filter(|hit| hit.kind != HitKind::Unknown);
        Ok(())
    }

    fn target_block(&self) -> Option<TargetBlock> {
        let hit = self.hands.target.filter(|hit| hit.kind == HitKind::Block)?;
        // An earlier press of this tick may have broken it.
        if self.mirror.world.get_block(hit.position) != hit.block {
            return None;
        }
        Some(TargetBlock { position: hit.position, face: hit.face, block: hit.block })
    }

    fn ask_hook(&mut self, button: Button, hand: Hand, trigger: Trigger) -> Verdict {
        let held = trigger == Trigger::Hold;
        self.hooks.0.attempt(&Attempt { button, hand, held, target: self.hands.target })
    }

    fn attack(&mut self, acting: Acting, trigger: Trigger) {
        let verdict = self.ask_hook(Button::Attack, Hand::Main, trigger);
        if verdict == Verdict::Cancel {
            return;
        }
        if self.points_at_stand_in() {
            self.note_touch(Button::Attack);
        } else if let Some(body) = self.hands.target.and_then(|hit| hit.body) {
            self.send_action(Action::Hit(body.0));
        } else if let Some(target) = self.target_block() {
            // A second press does not hurry a dig.
            let digs = trigger == Trigger::Hold || self.hands.dig.is_none();
            if digs && !self.mine(acting, target) {
                return;
            }
        }
        self.swing(Hand::Main, verdict);
    }

    /// Starts or advances a dig, unless the host vetoes that.
    fn mine(&mut self, acting: Acting, target: TargetBlock) -> bool {
        let TargetBlock { position, face, block } = target;
        let blocks = self.mirror.world.blocks();
        let needed = self.hands.mining.ticks(blocks.hardness(block));
        let ticks = self.hands.dig.map_or(0, |dig| dig.ticks.saturating_add(1));
        let is_done = needed.is_some_and(|needed| ticks >= needed);
        let progress = match needed {
            Some(_) if is_done => 1.0,
            Some(needed) => ticks as f32 / needed as f32,
            None => 0.0,
        };
        let starts = self.hands.dig.is_none();
        if !self.hooks.0.mining(&MiningStep { position, face, starts, progress }) {
            return false;
        }
        if is_done {
            let edit = Edit::breaking(&self.mirror.world, position);
            self.hands.dig = None;
            self.hands.dig_delay = DIG_DELAY;
            self.send_edit(Action::Break(position), acting, &edit);
        } else {
            self.hands.dig = Some(Dig { position, block, progress, ticks });
            if starts {
                self.send_action(Action::StartDig(position, face));
            }
        }
        true
    }

    /// Tries the block itself, then the main hand's item, and then the off hand's. If none does
    /// anything, an empty main hand is used on the block.
    fn use_hands(&mut self, acting: Acting, trigger: Trigger) {
        if self.hands.dig.is_some() || self.hands.in_use.is_some() {
            return;
        }
        self.hands.use_delay = USE_DELAY;
        let target = self.target_block().map(|target| (target.position, target.face));
        let mut empty_main_hand = None;
        for hand in [Hand::Main, Hand::Off] {
            let verdict = self.ask_hook(Button::Use, hand, trigger);
            if verdict == Verdict::Cancel {
                return;
            }
            if hand == Hand::Main && self.use_block(acting) {
                return self.swing(hand, verdict);
            }
            match self.held(hand).clone() {
                Item { block: Some(name), .. } => {
                    if self.place(acting, hand, name).is_some() {
                        return self.swing(hand, verdict);
                    }
                }
                Item { takes_fluid: true, .. } => {
                    if self.take_fluid(acting, hand).is_some() {
                        return self.swing(hand, verdict);
                    }
                }
                item if item.is_empty() => {
                    if hand == Hand::Main {
                        empty_main_hand = Some(verdict);
                    }
                }
                Item { id, sustained: true, .. } => {
                    self.send_action(Action::Use { hand, target });
                    self.hands.in_use = Some(hand);
                    self.hands.used_item = id;
                    self.hands.use_ticks = 0;
                    return;
                }
                _ => {
                    self.send_action(Action::Use { hand, target });
                    self.swing(hand, verdict);
                    empty_main_hand = None;
                    break;
                }
            }
        }
        if trigger == Trigger::Press {
            self.note_touch(Button::Use);
        }
        if let Some(verdict) = empty_main_hand
            && target.is_some()
        {
            self.send_action(Action::Use { hand: Hand::Main, target });
            self.swing(Hand::Main, verdict);
        }
    }

    /// The click on the block or the region that the player points at.
    fn click(&self, acting: Acting) -> Option<SentClick> {
        let hit = self.hands.target?;
        let is_clickable = hit.kind == HitKind::Geometry || self.target_block().is_some();
        is_clickable.then(|| SentClick::new(&hit, self.predictor.look, acting.is_sneaking))
    }

    /// Asks to open a door or the like. A player who sneaks with an item uses that instead.
    fn use_block(&mut self, acting: Acting) -> bool {
        let holds = |hand| !self.held(hand).is_empty();
        let prefers_item = acting.is_sneaking && (holds(Hand::Main) || holds(Hand::Off));
        let may_use = !prefers_item && self.target_block().is_some();
        let Some(click) = self.click(acting).filter(|_| may_use) else { return false };
        let edit = acting.editing.using(&self.mirror.world, click.cell, click.yaw);
        edit.map(|edit| self.send_edit(Action::UseBlock(click), acting, &edit)).is_some()
    }

    /// Asks to place a block, if there seems to be room for it.
    fn place(&mut self, acting: Acting, hand: Hand, name: String) -> Option<()> {
        let click = self.click(acting).filter(|_| !self.points_at_protected_ground())?;
        let block = self.mirror.world.resolve_block(SavedName(&name)).ok()?;
        let mut bodies = self.bodies_near(click.cell.to_array().map(f64::from), PLACING_RANGE);
        bodies.push((BodyId(self.predictor.id), self.predictor.body));
        let edit =
            acting.editing.placing(&self.mirror.world, block, &click.to_click()?, &bodies)?;
        self.send_edit(Action::Place { hand, click, block: name }, acting, &edit);
        self.predict_spending(hand);
        Some(())
    }

    /// Asks for the first source that the player looks at, if there is one.
    fn take_fluid(&mut self, acting: Acting, hand: Hand) -> Option<()> {
        let world = &self.mirror.world;
        let mut ray =
            Ray::new(self.predictor.body.eye(), self.predictor.look.direction(), acting.reach);
        ray.sources = true;
        let cell = world.raycast(&ray).ok()??.position;
        let (edit, _) = Edit::taking_fluid(world, cell)?;
        self.send_edit(Action::TakeFluid(hand, cell), acting, &edit);
        Some(())
    }

    fn pick(&mut self) {
        if self.ask_hook(Button::Pick, Hand::Main, Trigger::Press) != Verdict::Cancel
            && let Some(TargetBlock { block, .. }) = self.target_block()
        {
            self.output.push_event(ClientEvent::Picked { block });
        }
    }

    fn swing(&mut self, hand: Hand, verdict: Verdict) {
        if verdict == Verdict::Allow {
            self.send_action(Action::Swing(hand));
            self.stage.swing();
            self.output.push_event(ClientEvent::Swung { hand });
        }
    }

    fn send_edit(&mut self, action: Action, acting: Acting, edit: &Edit) {
        let (position, _) = edit.first_write();
        self.send_action(action);
        self.hands.edits.push_back((self.hands.last_action, position));
        self.note_edit(position);
        self.output.push_event(ClientEvent::EditSent { position });
        if self.options.predict_edits {
            self.mirror.predict_edit(self.hands.last_action, acting.editing, edit);
            let (kind, block) = edit.sound;
            let blocks = self.mirror.world.blocks();
            let sound = Sound::of(blocks, block, kind.into(), middle_of(position).into());
            self.output.push_event(ClientEvent::Sound { sound });
        }
    }

    fn send_action(&mut self, action: Action) {
        if self.session.is_none() {
            return;
        }
        // Letting go of an item concerns the slot that it was used from.
        if !matches!(action, Action::Release | Action::AbortDig) {
            self.send_selection();
        }
        let hands = &mut self.hands;
        let look = self.predictor.look;
        if action != Action::AbortDig && hands.sent_look != Some(look) {
            hands.sent_look = Some(look);
            self.output.send(&ToServer::Look { yaw: look.yaw, pitch: look.pitch });
        }
        hands.last_action += 1;
        self.output.send(&ToServer::Action(hands.last_action, action));
    }
}
