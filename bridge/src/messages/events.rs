//! The ring of what the player does.

use super::Custom;
use crate::wire::{wire_records, wire_struct};

wire_struct! {
    /// The player has hit one of the host's characters. The host applies the damage and the push.
    #[derive(Default)]
    pub struct Hit {
        /// The actor.
        pub actor: u64,
        /// Where on its box.
        pub point: [f64; 3],
        /// Which way it is pushed, of unit length.
        pub direction: [f64; 3],
        /// How hard, as in the game: a plain blow has 0.4, which is 8 blocks a second.
        pub knockback: f32,
        /// How much it hurts, in half hearts.
        pub strength: f32,
        /// The name of the tool or the block that was held, or `hand`.
        pub weapon: String,
    }
}

wire_struct! {
    /// The player has used something of the host's, such as a character or a door.
    #[derive(Default)]
    pub struct Use {
        /// The actor, or 0.
        pub actor: u64,
        /// The collider, or 0. With neither, it is the ground.
        pub collider: u64,
        /// Where.
        pub point: [f64; 3],
        /// The name of the tool or the block that was held, or `hand`.
        pub item: String,
    }
}

wire_struct! {
    /// The player has changed a cell.
    #[derive(Default)]
    pub struct Edit {
        /// The middle of the cell.
        pub position: [f64; 3],
        /// The state that was there, such as `air`.
        pub before: String,
        /// The state that is there now, such as `wall_torch[facing=east]`.
        pub after: String,
    }
}

wire_struct! {
    /// The answer to an [`ItemRequest`](crate::ItemRequest).
    #[derive(Default)]
    pub struct ItemAnswer {
        /// The request's number.
        pub number: u32,
        /// How many were counted, given or taken.
        pub count: u32,
        /// Why the request could not be met in full. It is empty if it was.
        pub problem: String,
    }
}

wire_struct! {
    /// Something to hear.
    #[derive(Default)]
    pub struct Sound {
        /// Where.
        pub position: [f64; 3],
        /// From 0 to 1.
        pub volume: f32,
        /// What its speed is multiplied by.
        pub pitch: f32,
        /// Such as `wood_step`.
        pub name: String,
    }
}

wire_records! {
    /// A record of the event ring.
    pub enum Event {
        /// The player has hit a character.
        1 => Hit(hit: Hit),
        /// It has used something of the host's.
        2 => Use(used: Use),
        /// It has changed a cell.
        3 => Edit(edit: Edit),
        /// It has landed after a fall of so many blocks.
        4 => Landing(fall: f64),
        /// A request for items is answered.
        5 => Items(answer: ItemAnswer),
        /// Something has made a sound.
        6 => Sound(sound: Sound),
        /// The guest has dropped something that the host has sent, or has a trouble of its own. This is
        /// for the host's log.
        7 => Report(text: String),
        /// A message of the game's own.
        8 => Custom(custom: Custom),
    }
}
