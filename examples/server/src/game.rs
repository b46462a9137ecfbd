//! The tick, on a thread of its own. It meets sockets and disks only through queues.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tokio::sync::mpsc as queue;
use voxrt::BlockTable;
use voxrt::net::{ClientId, Server, ServerOptions};

use crate::keeper::Keeper;
use crate::metrics::Metrics;
use crate::options::Options;
use crate::rules::Rules;
use crate::spleef::Spleef;
use crate::worlds;

const TICK: Duration = Duration::from_millis(50);
const TICKS_BETWEEN_SAVES: u64 = 10;

pub enum Command {
    Connect(Pipe),
    Stop,
}

/// The game's end of a socket. Both queues are bounded, so a client can only make itself wait.
pub struct Pipe {
    /// Each message, and last the reason why there are no more.
    pub incoming: queue::Receiver<Result<Vec<u8>, String>>,
    pub outgoing: queue::Sender<Vec<Vec<u8>>>,
}

pub struct Game {
    server: Server,
    rules: Rules,
    keepers: Vec<Keeper>,
    pipes: BTreeMap<ClientId, Pipe>,
    metrics: Arc<Metrics>,
}

impl Game {
    pub fn new(options: &Options, blocks: &Arc<BlockTable>, metrics: Arc<Metrics>) -> Result<Self> {
        let mut settings = ServerOptions::default();
        (settings.max_players, settings.max_radius) = (options.max_players, options.max_radius);
        settings.bytes_per_tick = options.rate.saturating_mul(1024) / 20;
        let (mut server, mut keepers) = (Server::new(settings)?, Vec::new());
        for spec in &options.worlds {
            let context = || format!("cannot open the world `{}`", spec.name);
            let mut source = worlds::open(spec, options, blocks).with_context(context)?;
            let world =
                server.add_source(&spec.name, &mut source, blocks.clone()).with_context(context)?;
            keepers.push(Keeper::start(world, spec.name.clone(), source, metrics.clone()));
        }
        let spleef = Spleef::new(&mut server, blocks.clone())?;
        let rules = Rules { spleef, launch_pad: blocks.id("launch_pad")? };
        Ok(Self { server, rules, keepers, pipes: BTreeMap::new(), metrics })
    }

    /// Ticks until it is told to stop, and then saves.
    pub fn run(mut self, commands: &mpsc::Receiver<Command>) -> Result<()> {
        let played = self.play(commands);
        for &client in self.pipes.keys() {
            self.server.disconnect(client, "the server is shutting down");
        }
        self.send();
        let saved: Vec<_> =
            self.keepers.drain(..).map(|keeper| keeper.finish(&mut self.server)).collect();
        played.and(saved.into_iter().collect())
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
        let Self { server, rules, keepers, pipes, metrics } = self;
        for (&client, Pipe { incoming, .. }) in pipes {
            // A refusal ends the connection, and comes back as an event.
            for message in (0..incoming.len()).map_while(|_| incoming.try_recv().ok()) {
                match message {
                    Ok(bytes) => _ = server.receive(client, &bytes),
                    Err(reason) => _ = server.disconnect(client, &reason),
                }
            }
        }
        keepers.iter_mut().try_for_each(|keeper| keeper.serve(server))?;
        let events = server.tick_with(rules);
        rules.tick(server, &events)?;
        if server.ticks().is_multiple_of(TICKS_BETWEEN_SAVES) {
            keepers.iter().try_for_each(|keeper| keeper.save(server))?;
        }
        let worlds = server.worlds().flat_map(|(id, _)| server.world(id));
        metrics.sections.store(worlds.map(|world| world.map().len()).sum(), Relaxed);
        metrics.players.store(server.players().count(), Relaxed);
        self.send();
        Ok(())
    }

    fn send(&mut self) {
        self.pipes.retain(|&client, pipe| {
            // What a slow socket has no room for stays in the server, which then sends it less.
            if let Ok(room) = pipe.outgoing.try_reserve() {
                let messages = self.server.take_outgoing(client);
                let bytes: usize = messages.iter().map(Vec::len).sum();
                self.metrics.bytes_sent.fetch_add(bytes as u64, Relaxed);
                room.send(messages);
            }
            self.server.is_connected(client)
        });
    }
}
