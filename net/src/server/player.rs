//! A client that has joined: its body in a world, and what it has asked for.

use std::collections::VecDeque;

use voxrt_core::{BlockId, BlockPos};
use voxrt_figures::Skin;
use voxrt_physics::Body;
use voxrt_runtime::{BodyId, NewBody, View, ViewerId};

use super::appearance::{NumberedSkin, SKIN_SENDING_COST};
use super::belongings::Belongings;
use super::hosted_world::HostedWorld;
use super::link::RateLimit;
use super::own_steps::OwnSteps;
use super::saved_players;
use super::shown_inventory::ShownInventory;
use super::sight::Sight;
use super::stream::Stream;
use crate::error::Result;
use crate::limits::{CREDIT_TICKS, SKIN_CHANGE_TICKS};
use crate::protocol::{Control, ToServer};
use crate::{ClientId, Hand, Item, Mining, Slot, WorldId};

#[derive(Debug)]
pub struct Player {
    pub client: ClientId,
    pub name: String,
    /// What it has joined with, which any later name is checked against.
    pub token: Vec<u8>,
    pub view: View,
    /// Whether it has ground of its own, for the worlds that allow that.
    pub brings_ground: bool,
    pub presence: Presence,
    /// What it has sent, in order, that the tick has yet to reach.
    pub inbox: VecDeque<ToServer>,
    pub controls: ControlProgress,
    pub hands: PlayerHands,
    pub belongings: Belongings,
    pub shown_inventory: ShownInventory,
    /// The bodies of the items that it has just thrown, each with the tick.
    pub thrown: Vec<(BodyId, u64)>,
    /// `None` for the default.
    pub skin: Option<NumberedSkin>,
    /// The skin that it has asked for, until it may change.
    pub next_skin: Option<Skin>,
    /// The number of the last action that was dealt with.
    pub last_action: u64,
    /// The last of those whose effect on the inventory its client predicts.
    pub last_item_action: u64,
    pub skin_changes: RateLimit,
    pub skins_sent: RateLimit,
    pub actions: RateLimit,
    pub chat: RateLimit,
    pub uploads: RateLimit,
    /// For what makes the server send a view again.
    pub restarts: RateLimit,
    /// The tick in which it was last told why it is held back.
    pub reminded: Option<u64>,
}

/// What a player has in the world that it is in.
#[derive(Debug)]
pub struct Presence {
    pub world: WorldId,
    pub body: BodyId,
    pub viewer: ViewerId,
    pub stream: Stream,
    pub sight: Sight,
    /// Where its body last had every section around it loaded.
    pub last_safe_position: Option<[f64; 3]>,
    /// Whether it has just appeared, and has yet to be moved out of other players.
    pub needs_room: bool,
    /// If it has its own ground here, and so steps its body itself.
    pub own_steps: Option<OwnSteps>,
}

/// A player who is about to enter a world.
pub struct Arrival<'a> {
    pub world: WorldId,
    pub name: &'a str,
    pub body: Body,
    pub view: View,
}

/// How far a player's controls have got.
#[derive(Clone, Copy, Debug, Default)]
pub struct ControlProgress {
    /// Only controls that were made under this number count. Raising it voids those on their way.
    pub epoch: u32,
    /// The number of the last control that came.
    pub received: u64,
    /// The number of the last control that was applied.
    pub applied: u64,
    /// The ticks that its body has been stepped by controls.
    pub steps: u64,
    /// How many controls it may have applied now. It earns one a tick, so it cannot outrun time.
    pub credit: u32,
    /// The ticks since a control was applied.
    pub silence: u32,
    /// The ticks that do not count as silence, as the client has yet to hear where its body is.
    pub grace: u32,
    /// The ticks in a row that have ended with controls waiting for credit.
    pub lag: u32,
}

impl ControlProgress {
    /// Counts a control as applied, which takes one credit.
    pub fn count(&mut self, control: &Control) {
        self.applied = control.number;
        self.silence = 0;
        self.grace = 0;
        self.credit -= 1;
        self.steps += 1;
    }
}

#[derive(Debug, Default)]
pub struct PlayerHands {
    pub selected: Slot,
    pub mining: Mining,
    pub dig: Option<StartedDig>,
    pub in_use: Option<StartedUse>,
}

#[derive(Clone, Copy, Debug)]
pub struct StartedDig {
    pub position: BlockPos,
    pub block: BlockId,
    /// What [`ControlProgress::steps`] was at the start.
    pub since: u64,
}

/// The use of an item that stays in use until it is let go.
#[derive(Clone, Copy, Debug)]
pub struct StartedUse {
    pub hand: Hand,
    /// The game's id of the item.
    pub item: u32,
    /// What [`ControlProgress::steps`] was at the start.
    pub since: u64,
}

impl Presence {
    /// Puts a body in a world. Its streams count on from those of the world that it comes from.
    pub fn enter(hosted: &mut HostedWorld, arrival: Arrival, from: Option<&Self>) -> Result<Self> {
        let Arrival { world, name, body, view } = arrival;
        let generation = from.map_or(1, |from| from.stream.generation.wrapping_add(1));
        let stream = Stream::new(generation, hosted, body.position, view)?;
        let viewer = hosted.world.add_viewer(body.position, view)?;
        // The server saves players itself, under their names.
        let body = hosted.world.add_body(NewBody::from(body).temporary(true));
        hosted.roster.add(body, name);
        let handle = hosted.bodies.add_player(body, name);
        let sight = Sight::new(handle, from.map_or(0, |from| from.sight.number));
        Ok(Self {
            world,
            body,
            viewer,
            stream,
            sight,
            last_safe_position: None,
            needs_room: true,
            own_steps: None,
        })
    }

    /// Takes the player out of its world, which saves its body. `template` is what new players get.
    pub fn leave(&self, hosted: &mut HostedWorld, name: &str, template: &Body) {
        if let Ok(body) = hosted.world.remove_body(self.body) {
            saved_players::save(&mut hosted.world, name, &body, template);
        }
        _ = hosted.world.remove_viewer(self.viewer);
        hosted.roster.remove(self.body);
        hosted.uploads.remove(&mut hosted.world, self.body);
    }
}

/// What a line of chat takes from its limit, which gains 1 a tick.
pub const CHAT_COST: u32 = 20;
/// The same for a request that has the whole view sent again.
pub const RESTART_COST: u32 = 10;
const ACTIONS_PER_TICK: u32 = 4;
/// A client sends one, and must be able to catch up.
const UPLOADS_PER_TICK: u32 = 2;

impl Player {
    /// A player who has just entered its first world.
    pub fn new(
        client: ClientId,
        name: String,
        token: Vec<u8>,
        view: View,
        presence: Presence,
        mining: Mining,
    ) -> Self {
        Self {
            client,
            name,
            token,
            view,
            brings_ground: false,
            presence,
            inbox: VecDeque::new(),
            controls: ControlProgress {
                epoch: 1,
                grace: CREDIT_TICKS,
                ..ControlProgress::default()
            },
            hands: PlayerHands { mining, ..PlayerHands::default() },
            belongings: Belongings::default(),
            shown_inventory: ShownInventory::default(),
            thrown: Vec::new(),
            skin: None,
            next_skin: None,
            last_action: 0,
            last_item_action: 0,
            skin_changes: RateLimit::new(1, 3 * SKIN_CHANGE_TICKS),
            skins_sent: RateLimit::new(1, 10 * SKIN_SENDING_COST),
            actions: RateLimit::new(ACTIONS_PER_TICK, 20 * ACTIONS_PER_TICK),
            chat: RateLimit::new(1, 10 * CHAT_COST),
            uploads: RateLimit::new(UPLOADS_PER_TICK, 10 * UPLOADS_PER_TICK),
            restarts: RateLimit::new(1, 20 * RESTART_COST),
            reminded: None,
        }
    }

    /// What a hand holds.
    pub fn held(&self, hand: Hand) -> &Item {
        self.belongings.inventory().get(self.hands.selected.for_hand(hand))
    }

    /// Gives it what it earns in a tick, and counts that tick as silent until a control is applied.
    pub fn begin_tick(&mut self) {
        let controls = &mut self.controls;
        controls.credit = (controls.credit + 1).min(CREDIT_TICKS + 1);
        if controls.grace > 0 {
            controls.grace -= 1;
        } else {
            controls.silence = controls.silence.saturating_add(1);
        }
        self.actions.refill();
        self.chat.refill();
        self.uploads.refill();
        self.skin_changes.refill();
        self.skins_sent.refill();
        self.restarts.refill();
    }

    /// The next message of its inbox, unless that must wait for a later tick.
    pub fn next_message(&mut self) -> Option<ToServer> {
        let may_go = match self.inbox.front()? {
            // A control of an earlier epoch is only dropped, which takes no credit.
            message if let Some(control) = message.control() => {
                control.epoch != self.controls.epoch || self.controls.credit > 0
            }
            ToServer::Resync(_)
            | ToServer::ChangeWorld(_)
            | ToServer::Respawn
            | ToServer::Rename(_) => self.restarts.spend(RESTART_COST),
            ToServer::SetView(_) | ToServer::ResetInput => self.restarts.spend(RESTART_COST / 2),
            ToServer::Upload(_) => self.uploads.spend(1),
            _ => true,
        };
        if may_go { self.inbox.pop_front() } else { None }
    }

    /// Has all of its view sent again, in a new generation.
    pub fn restart_stream(&mut self, hosted: &HostedWorld) -> Result {
        let next = self.presence.stream.generation.wrapping_add(1);
        let position = hosted.world.body(self.presence.body)?.position;
        self.presence.stream = Stream::new(next, hosted, position, self.view)?;
        Ok(())
    }

    /// Makes void the controls that are on their way, as after a teleport.
    pub fn raise_epoch(&mut self) {
        self.controls.epoch = self.controls.epoch.wrapping_add(1);
        self.hands.dig = None;
    }

    /// The same, and gives the client time to hear of it.
    pub fn raise_epoch_with_grace(&mut self) {
        self.raise_epoch();
        self.controls.silence = 0;
        self.controls.lag = 0;
        self.controls.grace = CREDIT_TICKS;
    }
}
