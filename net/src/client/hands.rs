//! A player's buttons and items.

use voxrt_core::{BlockId, BlockPos};
use voxrt_physics::{Look, RayHit};

use super::Client;
use crate::error::Result;
use crate::protocol::ToServer;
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

/// What a player's hands are doing, from [`Client::hands`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HandsState<'a> {
    /// What is in each slot, by [`Slot::index`].
    pub items: &'a [Item],
    /// The selected slot.
    pub selected: Slot,
    /// The dig in progress.
    pub dig: Option<Dig>,
    /// The hand whose item is in use.
    pub in_use: Option<Hand>,
}

#[derive(Debug, Default)]
pub struct Hands {
    pub selected: Slot,
    pub mining: Mining,
    /// For each button, how often it has gone down since the last tick.
    pub presses: [u8; 3],
    /// For each button, whether it is down.
    pub held: [bool; 3],
    pub target: Option<RayHit>,
    pub dig: Option<Dig>,
    pub in_use: Option<Hand>,
    /// The id of the item that is in use, and the ticks for which it has been.
    pub used_item: u32,
    pub use_ticks: u32,
    /// The ticks until a held use button acts again.
    pub use_delay: u8,
    /// The ticks until a held attack button starts the next dig.
    pub dig_delay: u8,
    /// The slot that the server believes is selected.
    pub sent_slot: Slot,
    /// The direction that the server was last told.
    pub sent_look: Option<Look>,
    /// The number of the last action that was sent.
    pub last_action: u64,
    /// The edits that the server has yet to answer, each with the number of its action.
    pub edits: std::collections::VecDeque<(u64, BlockPos)>,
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
        if !slot.is_in_hotbar() {
            return Err(NetError::Invalid("only slots 0 to 8 can be selected".into()));
        }
        let is_change = self.hands.selected != slot;
        self.hands.selected = slot;
        if is_change && self.hands.in_use == Some(Hand::Main) {
            self.end_use();
        }
        Ok(())
    }

    /// What the player holds, and is doing with it.
    pub fn hands(&self) -> HandsState<'_> {
        let Hands { selected, dig, in_use, .. } = self.hands;
        HandsState { items: self.items.predicted.items(), selected, dig, in_use }
    }

    /// What the player pointed at in the last tick.
    pub fn target(&self) -> Option<RayHit> {
        self.hands.target
    }

    /// Tells the server which slot is selected, if it does not know.
    pub(super) fn send_selection(&mut self) {
        let selected = self.hands.selected;
        if std::mem::replace(&mut self.hands.sent_slot, selected) != selected {
            self.output.send(&ToServer::Select(selected));
        }
    }

    /// Lets every button come up, and ends any dig or use.
    pub(super) fn let_go(&mut self) {
        self.hands.presses = [0; 3];
        self.hands.held = [false; 3];
        self.end_dig();
        self.end_use();
    }
}
