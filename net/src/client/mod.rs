//! The client, whose calls are grouped by subject in the modules below.

mod actions;
mod colliders;
mod events;
mod extras;
mod geometry;
mod glide;
mod hands;
mod hooks;
mod hosted;
mod items;
mod mirror;
mod others;
mod outside_moves;
mod own_ground;
mod predicted_edits;
mod prediction;
mod receive;
mod requests;
mod skins;
mod stage;
mod upload;

use voxrt_physics::internal::{InputExt, StepEventsExt};
use voxrt_physics::{Body, Clock, Input, Look, StepEvents};
use voxrt_runtime::internal::ViewExt;
use voxrt_runtime::{BodyId, View, World, WorldBuilder};

use self::actions::Acting;
pub use self::colliders::DrawnCollider;
use self::events::Output;
pub use self::events::{ClientEvent, ClientStats, Prediction};
use self::hands::Hands;
pub use self::hands::{Button, Dig, HandsState};
use self::hooks::InstalledHooks;
pub use self::hooks::{Attempt, ClientHooks, MiningStep, Verdict};
use self::hosted::Hosted;
pub use self::hosted::{HostedExt, Touch};
use self::items::Items;
use self::mirror::Mirror;
pub use self::others::OtherBody;
use self::others::Others;
use self::prediction::Predictor;
use self::skins::Skins;
use self::stage::Stage;
use crate::editing::Editing;
use crate::error::Result;
use crate::protocol::{PlayedControl, ToServer};
use crate::rules;

/// Who a client is, and what it asks of a server.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClientOptions {
    /// The player's name, of 1 to 32 characters.
    pub name: String,
    /// The world to enter, or `None` for the server's first.
    pub world: Option<String>,
    /// How far it sees. The default is a radius of 8.
    pub view: View,
    /// Whether edits show before the server confirms them. They are undone if it refuses.
    pub predict_edits: bool,

    /// The player's secret. A server keeps a name for the first token that it is used with, so make
    /// one at random and keep it. The default is empty, which makes the player a guest: its name
    /// is not kept for it, and it cannot use one that is kept for another.
    pub token: Vec<u8>,
    /// How its copy of a world is lit and meshed, and the blocks that it starts with. The server
    /// decides the height and the dimension.
    pub builder: WorldBuilder,
    /// Whether it throws away the sections and the bodies that it is sent, as a light bot may. It then
    /// points at nothing, and its body is where the server last had it. By default it does not.
    pub blind: bool,
}

impl ClientOptions {
    /// The defaults, for a player of this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            world: None,
            view: View::new(8),
            predict_edits: false,

            token: Vec::new(),
            builder: World::builder(),
            blind: false,
        }
    }
}

/// Where a client is and with whom, from [`Client::session`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClientSession<'a> {
    /// The name of the world that it is in, or last was.
    pub world: Option<&'a str>,
    /// The names of the server's worlds.
    pub worlds: &'a [String],
    /// The names of all the players in its world, its own included, the earliest first.
    pub players: Vec<&'a str>,
    /// The id of its body in the server's world.
    pub body: BodyId,
    /// The greatest radius of a view that the server allows, in sections. Until it has joined, that
    /// is the greatest that any server does.
    pub max_radius: u32,
    /// Whether its world is creative, so that it can take any item. Otherwise it must gather them.
    pub is_creative: bool,
}

/// One player's side of a shared world: a copy of what it sees, and its predicted body.
#[derive(Debug)]
pub struct Client {
    options: ClientOptions,
    is_connected: bool,
    is_active: bool,
    session: Option<Session>,
    mirror: Mirror,
    predictor: Predictor,
    hands: Hands,
    items: Items,
    skins: Skins,
    stage: Stage,
    hooks: InstalledHooks,
    hosted: Hosted,
    others: Others,
    clock: Clock,
    output: Output,
    bytes_received: u64,
    /// What `bytes_received` was at the last acknowledgement.
    bytes_acked: u64,
    resyncs: u64,
}

/// What holds from the server's welcome to the end of the connection.
#[derive(Debug)]
struct Session {
    reach: f64,
    editing: Editing,
    worlds: Vec<String>,
    max_radius: u32,
    /// The last tick that was acknowledged.
    acked: u64,
    /// The tick in which it asked for the stream to start again, until that has happened.
    resync_asked: Option<u64>,
    /// The same for the stream of the others.
    others_asked: Option<u64>,
}

impl Client {
    /// A client with no connection. Call [`Self::connect`] when one is open.
    pub fn new(options: ClientOptions) -> Result<Self> {
        rules::clean_name("player", &options.name)?;
        options.view.checked()?;
        Ok(Self {
            mirror: Mirror::new(options.builder.clone())?,
            predictor: Predictor::new(options.blind),
            options,
            is_connected: false,
            is_active: true,
            session: None,
            hands: Hands::default(),
            items: Items::default(),
            skins: Skins::default(),
            stage: Stage::new(),
            hooks: InstalledHooks::default(),
            hosted: Hosted::default(),
            others: Others::default(),
            clock: Clock::new(),
            output: Output::default(),
            bytes_received: 0,
            bytes_acked: 0,
            resyncs: 0,
        })
    }

    /// Runs the ticks that fall in a frame of this length, and moves on all that is smoothed.
    /// Returns what happened to the body in them.
    pub fn frame(&mut self, seconds: f64, input: &Input) -> Result<StepEvents> {
        input.check()?;
        let ticks = self.clock.advance(seconds)?;
        self.predictor.fade(seconds);
        self.mirror.geometry.colliders.fade(seconds);
        self.others.smooth(seconds);
        self.mirror.advance_falling(seconds);
        let mut events = StepEvents::default();
        for _ in 0..ticks {
            events = events.merged(self.run_tick(input)?);
        }
        if !self.options.blind {
            self.advance_stage(seconds, input)?;
        }
        Ok(events)
    }

    /// Runs exactly one tick, for a host that keeps time itself, such as a bot.
    pub fn tick(&mut self, input: &Input) -> Result<StepEvents> {
        self.frame(Clock::TICK, input)
    }

    /// The messages to send to the server, in order.
    pub fn take_outgoing(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.output.messages)
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<ClientEvent> {
        self.output.events.drain(..).collect()
    }

    /// Its copy of the world. Unknown is what it has not been sent. The falling blocks are where they
    /// should be drawn in this frame.
    pub fn world(&self) -> &World {
        &self.mirror.world
    }

    /// Its copy of the world, to update and to take meshes from. An edit here stays here.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.mirror.world
    }

    /// Its body, as predicted.
    pub fn body(&self) -> Body {
        self.predictor.body
    }

    /// Where its eyes are in this frame: between two ticks, and easing out of any correction.
    pub fn eye(&self) -> [f64; 3] {
        self.predictor.eye(self.clock.fraction())
    }

    /// Where its body's position comes from.
    pub fn prediction(&self) -> Prediction {
        self.predictor.mode()
    }

    /// The other bodies in view, players or not, in no particular order.
    pub fn others(&self) -> impl ExactSizeIterator<Item = &OtherBody> {
        self.others.drawn()
    }

    /// The server's colliders in view, where they should be drawn in this frame, in the order of their ids.
    pub fn colliders(&self) -> Vec<DrawnCollider> {
        let is_predicted = self.prediction() == Prediction::Predicted;
        self.mirror.geometry.colliders.drawn(if is_predicted { self.clock.fraction() } else { 1.0 })
    }

    /// Where it is, and with whom.
    pub fn session(&self) -> ClientSession<'_> {
        ClientSession {
            world: self.mirror.world_name(),
            worlds: self.session.as_ref().map_or(&[], |session| &session.worlds),
            players: self.others.names().collect(),
            body: BodyId(self.predictor.id),
            is_creative: self.items.is_creative,
            max_radius: self
                .session
                .as_ref()
                .map_or(View::MAX_RADIUS, |session| session.max_radius),
        }
    }

    /// Figures for a debug screen.
    pub fn stats(&self) -> ClientStats {
        ClientStats {
            tick: self.predictor.tick,
            epoch: self.predictor.epoch,
            revision: self.mirror.revision,
            pending_inputs: self.predictor.pending(),
            corrections: self.predictor.corrections,
            correction: self.predictor.offset.length(),
            resyncs: self.resyncs,
            bytes_received: self.bytes_received,
        }
    }

    /// Whether it has its body from the server, and may send controls.
    fn is_ready(&self) -> bool {
        self.predictor.tick > 0 && !self.predictor.awaits_epoch
    }

    fn run_tick(&mut self, input: &Input) -> Result<StepEvents> {
        let (reach, editing) = match &self.session {
            Some(session) if self.is_ready() => (session.reach, session.editing),
            _ => {
                self.hands.presses = [0; 3];
                return Ok(StepEvents::default());
            }
        };
        let input = if self.is_active { *input } else { Input::new() };
        let look = self.look_after(&input);
        self.predictor.look = look;
        // The server must have the ground before it hears of a click on it.
        if let Some(upload) = self.mirror.next_upload(self.predictor.next_number()) {
            self.output.send(&ToServer::Upload(upload));
        }
        self.act(Acting { reach, editing, is_sneaking: input.sneak })?;
        self.send_selection();
        self.fetch_skins();
        let has_own_ground = self.has_own_ground();
        let is_held = has_own_ground && self.hosted.is_held;
        let (control, events) = self.predictor.next_control(&mut self.mirror, &input, is_held)?;
        self.output.send(&match has_own_ground {
            true => ToServer::Played(PlayedControl::new(control, &self.predictor.body, &events)),
            false => ToServer::Control(control),
        });
        self.hands.sent_look = Some(look);
        // A control also acknowledges all that has arrived.
        if let Some(session) = &mut self.session {
            session.acked = control.seen;
        }
        self.bytes_acked = self.bytes_received;
        Ok(events)
    }

    /// Where the player looks after an input. An angle that the input leaves out stays as it was.
    fn look_after(&self, input: &Input) -> Look {
        let Look { yaw, pitch } = self.predictor.look;
        Look { yaw: input.yaw.unwrap_or(yaw), pitch: input.pitch.unwrap_or(pitch) }
    }
}
