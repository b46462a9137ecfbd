//! A client that has joined: its place in a world, and what it has asked for.

use std::collections::VecDeque;

use voxrt_core::{BlockId, BlockPos};
use voxrt_physics::Body;
use voxrt_runtime::{BodyId, View, ViewerId};

use super::link::Allowance;
use super::realm::Realm;
use super::saved_players;
use super::stream::Stream;
use crate::error::Result;
use crate::limits::CREDIT_TICKS;
use crate::protocol::Up;
use crate::{Hand, Item, Mining, Slot, WorldId};

#[derive(Debug)]
pub struct Player {
    pub name: String,

    pub view: View,

    pub place: Place,
    /// What it has sent, in order, that the tick has yet to reach.
    pub inbox: VecDeque<Up>,
    pub pace: Pace,
    pub hands: Hands,
    pub last_action: u64,
    pub actions: Allowance,
    pub chat: Allowance,
    /// For what makes the server send a view again.
    pub restarts: Allowance,
    /// The tick in which it was last told why it is held back.
    pub reminded: Option<u64>,
}

/// A player's place in one world.
#[derive(Debug)]
pub struct Place {
    pub world: WorldId,
    pub body: BodyId,
    pub viewer: ViewerId,
    pub stream: Stream,

    /// The state of the list of players that it was last sent.
    pub roster: u64,
    /// Whether it was last sent any other body.
    pub sees_bodies: bool,
    /// Where its body last had every section around it loaded.
    pub last_free: Option<[f64; 3]>,
}

/// How far a player's controls have got.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    pub epoch: u32,
    /// The number of the last control that came, and of the last that was applied.
    pub received: u64,
    pub applied: u64,
    /// The ticks that its body has been stepped by controls.
    pub steps: u64,
    /// The controls that it may have applied now.
    pub credit: u32,
    /// The ticks since the last one.
    pub silence: u32,
    /// The ticks that do not count as silence, as the client has yet to hear where its body is.
    pub grace: u32,
    /// The ticks in a row that have ended with controls waiting for credit.
    pub lag: u32,
}

#[derive(Debug, Default)]
pub struct Hands {
    pub items: [Item; Slot::COUNT],
    pub selected: Slot,
    pub mining: Mining,
    /// The cell and the block being dug, and [`Pace::steps`] at the start.
    pub dig: Option<(BlockPos, BlockId, u64)>,
    /// The hand and the item in use, and the same.
    pub in_use: Option<(Hand, u32, u64)>,
}

impl Hands {
    pub fn held(&self, hand: Hand) -> &Item {
        &self.items[self.selected.for_hand(hand).index()]
    }
}

impl Place {
    /// Puts a body in a world.
    pub fn enter(
        (world, realm): (WorldId, &mut Realm),
        body: Body,
        view: View,
        generation: u32,
    ) -> Result<Self> {
        let stream = Stream::new(generation, realm, body.position, view)?;
        let viewer = realm.world.add_viewer(body.position, view)?;
        realm.roster += 1;
        let body = realm.world.add_body(body);
        Ok(Self { world, body, viewer, stream, roster: 0, sees_bodies: true, last_free: None })
    }

    /// Takes the player out of its world, which saves its body. `template` is what new players get.
    pub fn leave(&self, realm: &mut Realm, name: &str, template: &Body) {
        if let Ok(body) = realm.world.remove_body(self.body) {
            saved_players::save(&mut realm.world, name, &body, template);
        }
        _ = realm.world.remove_viewer(self.viewer);
        realm.swings.remove(&self.body);
        realm.roster += 1;
    }
}

impl Player {
    /// Has all of its view sent again, in a new generation.
    pub fn restart_stream(&mut self, realm: &Realm) -> Result {
        let next = self.place.stream.generation.wrapping_add(1);
        let position = realm.world.body(self.place.body)?.position;
        self.place.stream = Stream::new(next, realm, position, self.view)?;

        self.place.roster = 0;
        Ok(())
    }

    /// Makes void the controls that are on their way, as after a teleport.
    pub fn raise_epoch(&mut self) {
        self.pace.epoch = self.pace.epoch.wrapping_add(1);
        self.hands.dig = None;
    }

    /// The same, and gives the client time to hear of it.
    pub fn start_afresh(&mut self) {
        self.raise_epoch();
        (self.pace.silence, self.pace.lag, self.pace.grace) = (0, 0, CREDIT_TICKS);
    }
}
