//! A player's buttons and items, and the hooks through which a host has its say in their use.

use std::fmt;

use voxrt_core::{BlockId, BlockPos, Face};
use voxrt_physics::{Look, RayHit};
use voxrt_runtime::BodyId;

use super::Client;
use crate::error::Result;
use crate::protocol::Up;
use crate::{Hand, Item, Mining, NetError, Slot};

/// The presses of one button that one tick acts on. Nobody clicks faster.
const MOST_PRESSES: u8 = 3;

/// A button that acts on the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// Breaks a block, or hits a body.
    Attack,
    /// Places a block, or uses an item.
    Use,
    /// Picks the block pointed at.
    Pick,
}

/// A try at acting, as the hook of [`Client::set_attempt_hook`] sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attempt {
    /// The button.
    pub button: Button,
    /// The hand. Use tries the main hand and then the other.
    pub hand: Hand,
    /// Whether the button is being held, and not newly pressed.
    pub held: bool,
    /// What the player points at.
    pub target: Option<RayHit>,
}

/// What the hook of [`Client::set_attempt_hook`] makes of an attempt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It goes ahead.
    #[default]
    Allow,
    /// It goes ahead, but the hand does not swing.
    NoSwing,
    /// Nothing happens. For the main hand's use, the other hand is not tried.
    Cancel,
}

/// A step of a dig, as the hook of [`Client::set_mining_hook`] sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MiningStep {
    /// The block's cell.
    pub position: BlockPos,
    /// The side pointed at.
    pub face: Face,
    /// Whether it would start the dig, and not advance it.
    pub starts: bool,
    /// The progress that it would bring, from 0 to 1, at which the block breaks.
    pub progress: f32,
}

/// A block that is being broken, to draw a crack on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dig {
    /// Its cell.
    pub position: BlockPos,
    /// The block.
    pub block: BlockId,
    /// From 0 to just under 1.
    pub progress: f32,
    pub(super) ticks: u32,
}

type AttemptHook = Box<dyn FnMut(&Attempt) -> Verdict + Send>;
type MiningHook = Box<dyn FnMut(&MiningStep) -> bool + Send>;

#[derive(Default)]
pub struct Hands {
    pub items: [Item; Slot::COUNT],
    pub selected: Slot,
    pub mining: Mining,
    pub presses: [u8; 3],
    pub held: [bool; 3],
    pub target: Option<(RayHit, Option<BodyId>)>,
    pub dig: Option<Dig>,
    pub in_use: Option<Hand>,
    /// The ticks until a held button acts again.
    pub use_delay: u8,
    pub dig_delay: u8,
    /// What the server has been told.
    pub sent_slot: Slot,
    pub sent_look: Option<Look>,
    pub last_action: u64,
    /// The edits that the server has yet to answer.
    pub edits: std::collections::VecDeque<(u64, BlockPos)>,
    pub attempt_hook: Option<AttemptHook>,
    pub mining_hook: Option<MiningHook>,
}

impl Client {
    /// Notes that a button has gone down. The next tick acts on it, even if it is up by then.
    pub fn press(&mut self, button: Button) {
        if self.is_active {
            let presses = &mut self.hands.presses[button as usize];
            *presses = MOST_PRESSES.min(*presses + 1);
            self.hands.held[button as usize] = true;
        }
    }

    /// Notes that a button has come up.
    pub fn release(&mut self, button: Button) {
        self.hands.held[button as usize] = false;
        if button == Button::Attack {
            self.end_dig();
        }
    }

    /// Says whether the player is at the controls. Pass `false` when focus is lost or a screen
    /// opens: all buttons come up, any dig or use ends, and the body gets no keys.
    pub fn set_active(&mut self, is_active: bool) {
        self.is_active = is_active;
        if !is_active {
            self.let_go();
        }
    }

    /// Selects a slot of the hotbar.
    pub fn select(&mut self, slot: Slot) -> Result {
        if slot == Slot::OFF_HAND {
            return Err(NetError::Invalid("only slots 0 to 8 can be selected".into()));
        }
        if std::mem::replace(&mut self.hands.selected, slot) != slot
            && self.hands.in_use == Some(Hand::Main)
        {
            self.end_use();
        }
        Ok(())
    }

    /// The selected slot.
    pub fn selected(&self) -> Slot {
        self.hands.selected
    }

    /// What is in a slot.
    pub fn item(&self, slot: Slot) -> &Item {
        &self.hands.items[slot.index()]
    }

    /// Puts an item in a slot, as in creative mode. A server that refuses it puts its own back.
    pub fn set_item(&mut self, slot: Slot, item: Item) -> Result {
        item.block_in(self.mirror.world.blocks())?;
        if self.session.is_some() {
            self.out.send(&Up::SetItem(slot, item.clone()));
        }
        self.hands.items[slot.index()] = item;
        Ok(())
    }

    /// What the player pointed at in the last tick, and the body if it was one.
    pub fn target(&self) -> Option<(RayHit, Option<BodyId>)> {
        self.hands.target
    }

    /// The dig in progress.
    pub fn dig(&self) -> Option<Dig> {
        self.hands.dig
    }

    /// The hand whose item is in use.
    pub fn in_use(&self) -> Option<Hand> {
        self.hands.in_use
    }

    /// Sets what sees each attempt to act, and may cancel it or its swing.
    pub fn set_attempt_hook(&mut self, hook: Option<AttemptHook>) {
        self.hands.attempt_hook = hook;
    }

    /// Sets what sees each step of a dig. If it returns `false`, nothing is sent, and the dig stays
    /// as it was.
    pub fn set_mining_hook(&mut self, hook: Option<MiningHook>) {
        self.hands.mining_hook = hook;
    }

    pub(super) fn let_go(&mut self) {
        (self.hands.presses, self.hands.held) = Default::default();
        self.end_dig();
        self.end_use();
    }
}

impl fmt::Debug for Hands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hands").field("dig", &self.dig).finish_non_exhaustive()
    }
}
