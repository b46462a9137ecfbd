//! What a client tells its host.

use std::collections::VecDeque;

use voxrt_core::{BlockId, BlockPos};
use voxrt_figures::Sound;

use crate::protocol::{ToServer, encode};
use crate::{Hand, Slot};

/// A host that never takes its events loses the oldest.
const MOST_EVENTS: usize = 4096;

/// Something that has happened to a client.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClientEvent {
    /// The server has let it in.
    Joined,
    /// The connection has ended, or was refused. Close it.
    #[non_exhaustive]
    Left {
        /// Why, in words for the player.
        reason: String,
    },
    /// It is in another world, or in one whose block packs have been replaced, and
    /// [`Client::world`](crate::Client::world) is a new one: drop every mesh.
    #[non_exhaustive]
    Entered {
        /// The world's name.
        world: String,
    },
    /// Blocks have been added to the table or redefined.
    BlocksChanged,
    /// A line of chat.
    #[non_exhaustive]
    Chat {
        /// The player who wrote it, or `None` for the server.
        from: Option<String>,
        /// The line. It is text, never markup.
        text: String,
    },
    /// A message of the game's own.
    #[non_exhaustive]
    Custom {
        /// The message.
        bytes: Vec<u8>,
    },
    /// What is in a slot has changed, and not by the host's own call.
    #[non_exhaustive]
    ItemChanged {
        /// The slot.
        slot: Slot,
    },
    /// The player has picked a block. The host decides what that gives it.
    #[non_exhaustive]
    Picked {
        /// The block.
        block: BlockId,
    },
    /// The player has swung a hand.
    #[non_exhaustive]
    Swung {
        /// The hand.
        hand: Hand,
    },
    /// The player has asked to break or to place a block.
    #[non_exhaustive]
    EditSent {
        /// Its cell.
        position: BlockPos,
    },
    /// The server has made or refused that edit, and the world shows which.
    #[non_exhaustive]
    EditAnswered {
        /// Its cell.
        position: BlockPos,
    },
    /// The player has another name, under which the client also joins from now on.
    #[non_exhaustive]
    Renamed {
        /// That name.
        name: String,
    },
    /// The server has refused another name.
    #[non_exhaustive]
    RenameRefused {
        /// Why, in words for the player.
        reason: String,
    },
    /// The server has sent the whole inventory, after the player has joined or changed worlds.
    InventoryLoaded,
    /// Something has made a sound within earshot.
    #[non_exhaustive]
    Sound {
        /// The sound.
        sound: Sound,
    },
}

/// Where the position of a client's body comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prediction {
    /// Nowhere: the client has no body yet, or no connection.
    Offline,
    /// From its own controls, ahead of the server.
    Predicted,
    /// It waits for the sections around it.
    WaitingWorld,
    /// From the server alone, which has left too many controls unanswered, or whose client is blind.
    Server,
}

/// Figures for a debug screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ClientStats {
    /// The server's latest tick.
    pub tick: u64,
    /// The epoch of the body, which rises when its history is cleared.
    pub epoch: u32,
    /// How many batches of the world have arrived since the stream last started.
    pub revision: u64,
    /// The controls that the server has yet to answer.
    pub pending_inputs: usize,
    /// How often the server has differed from the prediction.
    pub corrections: u64,
    /// What is left of the corrections on screen, in blocks.
    pub correction: f64,
    /// How often a gap has made the stream of the world, or that of the bodies, start again.
    pub resyncs: u64,
    /// The bytes that have arrived.
    pub bytes_received: u64,
}

/// The messages for the server, and the events for the host.
#[derive(Debug, Default)]
pub struct Output {
    pub messages: Vec<Vec<u8>>,
    pub events: VecDeque<ClientEvent>,
}

impl Output {
    pub fn send(&mut self, message: &ToServer) {
        self.messages.push(encode(message));
    }

    pub fn push_event(&mut self, event: ClientEvent) {
        if self.events.len() == MOST_EVENTS {
            self.events.pop_front();
        }
        self.events.push_back(event);
    }
}
