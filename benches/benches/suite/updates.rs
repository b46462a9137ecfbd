//! Block updates: a burst dam, alone and on a server.

use std::time::{Duration, Instant};

use criterion::{BatchSize, Criterion, SamplingMode, Throughput};
use voxrt::net::{Client, ClientId, ClientOptions, Server, ServerOptions, WorldId};
use voxrt::{BlockId, Input, SectionPos, View, World};
use voxrt_benches::dam;

const WATCHERS: u32 = 10;
/// In columns. From the valley's rim it takes in most of the flood.
const VIEW_RADIUS: u32 = 12;

/// What a flood takes, from the burst until all is at rest.
#[derive(Default)]
struct Flood {
    game_ticks: u64,
    fluid_ticks: u64,
    wetted_cells: usize,
}

/// Throughput counts ticks of fluids for `flow`, and game ticks for `served`.
pub fn burst_dam(criterion: &mut Criterion) {
    let valley = || {
        let builder = World::builder().threads(1).light(false).meshing(false);
        dam::valley(builder).expect("no limit")
    };
    let Flood { game_ticks, fluid_ticks, wetted_cells } = flood(&mut valley());
    eprintln!(
        "dam: {wetted_cells} cells get wet, in {game_ticks} game ticks and {fluid_ticks} of fluids"
    );
    let mut group = criterion.benchmark_group("updates/dam");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.throughput(Throughput::Elements(fluid_ticks));
    group.bench_function("flow", |bencher| {
        bencher.iter_batched_ref(valley, flood, BatchSize::PerIteration);
    });

    let mut slowest_ticks = Vec::new();
    group.throughput(Throughput::Elements(game_ticks));
    group.bench_function("served", |bencher| {
        let mut serve = || {
            let mut audience = Audience::gather().expect("no limit");
            dam::burst(audience.world()).expect("no limit");
            let ticks = Vec::from_iter((0..game_ticks).map(|_| audience.tick()));
            assert!(audience.is_up_to_date(), "the players must have been sent the flood");
            slowest_ticks.extend(ticks.iter().max().copied());
            ticks.into_iter().sum::<Duration>()
        };
        bencher.iter_custom(|runs| (0..runs).map(|_| serve()).sum());
    });
    if let Some(slowest) = slowest_ticks.iter().max() {
        eprintln!("dam: the server's slowest tick of all took {slowest:.1?}, and may take 50 ms");
    }

    let mut still = valley();
    group.throughput(Throughput::Elements(1));
    group.bench_function("still", |bencher| bencher.iter(|| still.tick()));
}

fn flood(world: &mut World) -> Flood {
    dam::burst(world).expect("no limit");
    let mut flood = Flood::default();
    loop {
        let report = world.tick().expect("no limit");
        flood.game_ticks += 1;
        flood.fluid_ticks += report.fluid_ticks as u64;
        flood.wetted_cells += report.changes.iter().filter(|it| it.before == BlockId::AIR).count();
        if report.booked == 0 {
            return flood;
        }
    }
}

/// A server on one thread that also lights and meshes the valley, with players who watch.
struct Audience {
    server: Server,
    world: WorldId,
    clients: Vec<(ClientId, Client)>,
}

impl Audience {
    /// Runs until every player has been sent all that it sees.
    fn gather() -> anyhow::Result<Self> {
        let mut server = Server::new(ServerOptions::default())?;
        let valley = dam::valley(World::builder().threads(1))?;
        let world = server.add_world("valley", valley, dam::lookout(0, WATCHERS))?;
        let mut audience = Self { server, world, clients: Vec::new() };
        for index in 0..WATCHERS {
            let mut options = ClientOptions::new(format!("watcher{index}"));
            options.view = View::new(VIEW_RADIUS);
            options.builder = World::builder().threads(1).light(false).meshing(false);
            let mut client = Client::new(options)?;
            client.connect();
            let id = audience.server.connect();
            audience.clients.push((id, client));
            audience.tick();
            audience.server.teleport(id, dam::lookout(index, WATCHERS))?;
        }
        while audience.is_loading() {
            audience.tick();
        }
        Ok(audience)
    }

    fn is_loading(&mut self) -> bool {
        let mut progress = self.clients.iter_mut().map(|(_, client)| client.world_mut().progress());
        progress.any(|progress| progress.loaded < progress.wanted)
    }

    /// Whether each player has much of the valley, just as the server has it.
    fn is_up_to_date(&self) -> bool {
        let served = self.server.world(self.world).expect("it was added");
        self.clients.iter().all(|(_, client)| {
            let is_same = |&pos: &SectionPos| {
                client.world().section(pos) == Some(served.section(pos).unwrap_or_default())
            };
            let sections = client.world().sections();
            sections.len() > 1000 && sections.iter().all(is_same)
        })
    }

    fn world(&mut self) -> &mut World {
        self.server.world_mut(self.world).expect("it was added")
    }

    /// Runs one tick of all, and gives the time of the server's part.
    fn tick(&mut self) -> Duration {
        let mut controls = Vec::new();
        for (id, client) in &mut self.clients {
            for message in self.server.take_outgoing(*id) {
                client.receive(&message).expect("a sound message");
            }
            client.tick(&Input::new()).expect("a sound input");
            controls.extend(client.take_outgoing().into_iter().map(|message| (*id, message)));
        }
        let start = Instant::now();
        for (id, message) in controls {
            self.server.receive(id, &message).expect("a sound message");
        }
        self.server.tick();
        self.world().update().expect("no limit");
        self.world().take_meshes().for_each(drop);
        start.elapsed()
    }
}
