//! The ring of what happens to the player.

use super::Custom;
use crate::wire::{wire_enum, wire_records, wire_struct};

wire_enum! {
    /// A thing that a key or a button does. The host decides which key that is.
    pub enum Control {
        /// Nothing. A control of a later version reads as this.
        None = 0,
        /// Jumps, or swims and flies up.
        Jump = 1,
        /// Sneaks, or swims and flies down.
        Sneak = 2,
        /// Sprints.
        Sprint = 3,
        /// Breaks or hits. On a screen it is the left button.
        Attack = 4,
        /// Places or uses. On a screen it is the right button.
        Use = 5,
        /// Takes the block that is pointed at, in a creative world.
        Pick = 6,
        /// Opens or closes the inventory.
        Inventory = 7,
        /// Throws one of what is held.
        Drop = 8,
        /// Goes to the next mode of the camera.
        Camera = 9,
        /// Starts or ends flight, if the player may fly.
        Fly = 10,
        /// Swaps what the hands hold.
        SwapHands = 11,
        /// Opens the line of chat.
        Chat = 12,
        /// Closes a screen.
        Cancel = 13,
        /// Sends the line of chat.
        Confirm = 14,
        /// Erases the last character that was typed.
        Erase = 15,
        /// Selects the first slot of the hotbar.
        Slot1 = 16,
        /// The second.
        Slot2 = 17,
        /// The third.
        Slot3 = 18,
        /// The fourth.
        Slot4 = 19,
        /// The fifth.
        Slot5 = 20,
        /// The sixth.
        Slot6 = 21,
        /// The seventh.
        Slot7 = 22,
        /// The eighth.
        Slot8 = 23,
        /// The ninth.
        Slot9 = 24,
    }
}

impl Control {
    /// Its bit in a set of controls.
    pub const fn bit(self) -> u32 {
        1 << self as u32
    }

    /// The slot that it selects, from 0 to 8, if it selects one.
    pub fn slot(self) -> Option<u8> {
        (self as u8).checked_sub(Self::Slot1 as u8).filter(|&slot| slot < 9)
    }
}

wire_struct! {
    /// A hit on the player. The host takes the health, and the guest knocks the body back.
    #[derive(Default)]
    pub struct Blow {
        /// The actor that has struck, or 0.
        pub actor: u64,
        /// Which way it pushes. Only the level part counts.
        pub direction: [f64; 3],
        /// How hard it pushes, as in the game: a plain blow has 0.4.
        pub knockback: f32,
        /// How much it hurts, in half hearts.
        pub strength: f32,
        /// What has struck, in the host's words.
        pub weapon: String,
    }
}

wire_enum! {
    /// What the host wants of the inventory.
    pub enum ItemAction {
        /// To know how many there are.
        Count = 0,
        /// To add as many as fit.
        Give = 1,
        /// To take that many away, or none if there are fewer.
        Take = 2,
    }
}

wire_struct! {
    /// A request that concerns the inventory. An [`ItemAnswer`](crate::ItemAnswer) follows.
    #[derive(Default)]
    pub struct ItemRequest {
        /// The host's own number for it, which the answer has too.
        pub number: u32,
        /// What to do.
        pub action: ItemAction,
        /// How many.
        pub count: u32,
        /// The name of a block, or of a tool such as `bow`.
        pub item: String,
    }
}

wire_records! {
    /// A record of the input ring.
    pub enum Input {
        /// A control has gone down. It acts even if it is up again by the next tick.
        1 => Press(control: Control),
        /// A control has come up.
        2 => Release(control: Control),
        /// Every control has come up, as when the window has lost the focus. A drawn bow does not shoot.
        3 => ReleaseAll,
        /// The wheel has turned by so many notches, away from the player.
        4 => Wheel(notches: i32),
        /// The cursor is at this pixel of the viewport, from its top left.
        5 => Cursor(pixel: [f32; 2]),
        /// This was typed.
        6 => Text(text: String),
        /// The player is hit.
        7 => Blow(blow: Blow),
        /// This is added to the player's velocity, in blocks a second.
        8 => Impulse(velocity: [f64; 3]),
        /// The host gives, takes or counts items.
        9 => Items(request: ItemRequest),
        /// The host has lost what it was sent to draw, as after a reset of its video device.
        10 => Resend,
        /// A message of the game's own.
        11 => Custom(custom: Custom),
    }
}
