//! The tick, on a thread of its own. It meets sockets and disks only through queues, and waits at
//! most a few milliseconds for a commit.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tokio::sync::mpsc as queue;
use tracing::{error, info, warn};
use voxrt::BlockTable;
use voxrt::net::{
    ClientId, Mining, NetError, Server, ServerEvent, ServerOptions, WorldId, WorldRules,
};

use crate::lobby::{Seat, Ticket};
use crate::metrics::Metrics;
use crate::options::Options;
use crate::pasture::Pasture;
use crate::rules::Rules;
use crate::spleef::Spleef;
use crate::worlds;

const TICK: Duration = Duration::from_millis(50);
/// The log has the same failure at most this often, though it is tried again each second.
const TICKS_BETWEEN_REPEATS: u64 = 1200;
const IRON_TOOL_SPEED: f32 = 6.0;
/// Why a client has left whose socket has simply closed.
pub const CLOSED: &str = "the connection was closed";

pub enum Command {
    Connect(Pipe),
    Stop,
}

/// The game's end of a socket. Both queues are bounded, so a client can only make itself wait.
pub struct Pipe {
    /// Each message, and last the reason why there are no more.
    pub incoming: queue::Receiver<Result<Vec<u8>, String>>,
    pub outgoing: queue::Sender<Vec<Vec<u8>>>,
    pub ticket: Arc<Ticket>,
    /// `None` until it has joined.
    pub seat: Option<Seat>,
}

/// One socket's messages of a tick, with their room in its queue.
pub struct Parcel {
    pub room: queue::OwnedPermit<Vec<Vec<u8>>>,
    pub messages: Vec<Vec<u8>>,
}

/// Takes all parcels of a tick to their sockets.
pub type Courier = queue::UnboundedSender<Vec<Parcel>>;

pub struct Game {
    server: Server,
    /// Shared with the server, which calls them as its hooks.
    rules: Arc<Mutex<Rules>>,
    pasture: Option<Pasture>,
    pipes: BTreeMap<ClientId, Pipe>,
    courier: Courier,
    metrics: Arc<Metrics>,
    /// The worlds that cannot be saved.
    paused: BTreeSet<WorldId>,
    /// The failures that have been logged lately.
    logged: BTreeSet<(WorldId, String)>,
}

impl Game {
    pub fn new(
        options: &Options,
        blocks: &Arc<BlockTable>,
        metrics: Arc<Metrics>,
        courier: Courier,
    ) -> Result<Self> {
        let mut settings = ServerOptions::default();
        settings.max_players = options.max_players;
        settings.max_radius = options.max_radius;
        settings.bytes_per_tick = options.rate.saturating_mul(1024) / 20;
        let mut world_rules = WorldRules::default();
        world_rules.host_ground = options.host_ground;
        if options.gather {
            world_rules.creative = false;
            settings.mining = Mining::Timed { speed: IRON_TOOL_SPEED };
            settings.body.edit(|body| body.may_fly = false)?;
        }
        let mut server = Server::new(settings)?;
        for spec in options.worlds() {
            let context = || {
                let save = worlds::save_path(&spec, options);
                format!(
                    "cannot open the world `{}`{}, whose save is {}",
                    spec.name,
                    spec.origin.in_words(),
                    save.display()
                )
            };
            let world = worlds::open(&spec, options, blocks).with_context(context)?;
            let added = server.add_world(&spec.name, world, None).map_err(NetError::from);
            server.set_world_rules(added.with_context(context)?, world_rules)?;
        }
        for name in &options.freed_names {
            if server.free_name(name)? {
                info!("the name `{name}` is free again");
            } else {
                warn!("the name `{name}` was not taken");
            }
        }
        let spleef = Spleef::new(&mut server, blocks.clone())?;
        // The arena is creative, so what is taken there must not reach a world where players gather.
        let mut arena_rules = WorldRules::default();
        arena_rules.own_inventory = options.gather;
        server.set_world_rules(spleef.world, arena_rules)?;
        let rules = Arc::new(Mutex::new(Rules { spleef, launch_pad: blocks.id("launch_pad")? }));
        server.set_hooks(rules.clone());
        Ok(Self {
            server,
            rules,
            pasture: options.pasture.then(|| Pasture::new(WorldId(1))),
            pipes: BTreeMap::new(),
            courier,
            metrics,
            paused: BTreeSet::new(),
            logged: BTreeSet::new(),
        })
    }

    /// Ticks until it is told to stop, and then saves.
    pub fn run(mut self, commands: &mpsc::Receiver<Command>) -> Result<()> {
        let played = self.play(commands);
        for &client in self.pipes.keys() {
            self.server.disconnect(client, "the server is shutting down");
        }
        self.send();
        played.and(self.server.flush().context("the last changes were not saved"))
    }

    fn play(&mut self, commands: &mpsc::Receiver<Command>) -> Result<()> {
        let mut due = Instant::now();
        loop {
            // After a stall it makes up for a second at most, which is what clients have credit for.
            due = due.max(Instant::now().checked_sub(20 * TICK).unwrap_or(due)) + TICK;
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            let start = Instant::now();
            for command in commands.try_iter() {
                let Command::Connect(pipe) = command else { return Ok(()) };
                self.pipes.insert(self.server.connect(), pipe);
            }
            self.tick()?;
            self.metrics.note_tick(start.elapsed());
        }
    }

    fn tick(&mut self) -> Result<()> {
        let Self { server, rules, pasture, pipes, .. } = self;
        for (&client, Pipe { incoming, .. }) in pipes {
            // A refusal ends the connection, and comes back as an event.
            // Only what has come so far is taken, so that a busy client cannot hold up the tick.
            for _ in 0..incoming.len() {
                let Ok(message) = incoming.try_recv() else { break };
                match message {
                    Ok(bytes) => _ = server.receive(client, &bytes),
                    Err(reason) => _ = server.disconnect(client, &reason),
                }
            }
            if incoming.is_closed() && incoming.is_empty() {
                server.disconnect(client, CLOSED);
            }
        }
        let moved = pasture.as_mut().map_or(Ok(()), |pasture| pasture.tick(server));
        let events = server.tick();
        let reacted = pasture.as_ref().map_or(Ok(()), |pasture| pasture.react(server, &events));
        if let Err(error) = moved.and(reacted) {
            warn!("the pasture stands still from now on: {error}");
            *pasture = None;
        }
        rules.lock().unwrap_or_else(PoisonError::into_inner).tick(server, &events)?;
        self.seat_joiners(&events);
        self.log_saving(&events);
        self.measure();
        self.send();
        Ok(())
    }

    fn seat_joiners(&mut self, events: &[ServerEvent]) {
        for event in events {
            if let ServerEvent::Entered { client, .. } = event
                && let Some(pipe) = self.pipes.get_mut(client)
            {
                pipe.seat.get_or_insert_with(|| pipe.ticket.seat());
            }
        }
    }

    fn log_saving(&mut self, events: &[ServerEvent]) {
        if self.server.ticks().is_multiple_of(TICKS_BETWEEN_REPEATS) {
            self.logged.clear();
        }
        let name_of =
            |world| self.server.worlds().find(|(id, _)| *id == world).map(|(_, name)| name);
        for event in events {
            match *event {
                ServerEvent::Failed { world, ref error, .. }
                    if self.logged.insert((world, error.to_string())) =>
                {
                    error!(world = name_of(world), "{error}");
                }
                ServerEvent::Paused { world, .. } => {
                    error!(world = name_of(world), "edits are refused until it can be saved");
                    self.paused.insert(world);
                }
                ServerEvent::Resumed { world, .. } => {
                    info!(world = name_of(world), "saving works again");
                    self.paused.remove(&world);
                    self.logged.clear();
                }
                _ => {}
            }
        }
    }

    fn measure(&self) {
        let Self { server, metrics, paused, .. } = self;
        let worlds = server.worlds().flat_map(|(id, _)| server.world(id));
        metrics.sections.store(worlds.map(|world| world.map().len()).sum(), Relaxed);
        metrics.players.store(server.players().count(), Relaxed);
        let unsaved = paused.iter().flat_map(|&id| server.world(id)).map(|world| world.unsaved());
        metrics.unsaved.store(unsaved.sum(), Relaxed);
        metrics.paused_worlds.store(paused.len(), Relaxed);
    }

    fn send(&mut self) {
        let mut parcels = Vec::new();
        self.pipes.retain(|&client, pipe| {
            // What a slow socket has no room for stays in the server, which then sends it less.
            if let Ok(room) = pipe.outgoing.clone().try_reserve_owned() {
                let messages = self.server.take_outgoing(client);
                let bytes: usize = messages.iter().map(Vec::len).sum();
                self.metrics.bytes_sent.fetch_add(bytes as u64, Relaxed);
                if !messages.is_empty() {
                    parcels.push(Parcel { room, messages });
                }
            }
            self.server.is_connected(client)
        });
        _ = self.courier.send(parcels);
    }
}
