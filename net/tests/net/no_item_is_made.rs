//! Seeded play in which players gather, build, drop and travel, while messages are lost, repeated and
//! swapped, storages stall and fail, and the server is killed. What is on the disks always adds up.

use std::collections::BTreeMap;

use fastrand::Rng;
use voxrt_runtime::internal::{
    Answer, BuilderExt, ColumnData, Commit, CommitsExt, OPENING_PREFIXES, Request, StreamingExt,
    unseal,
};
use voxrt_runtime::storage::{MemoryStorage, Storage, StorageError};

use crate::*;

const NAMES: [&str; 4] = ["Ada", "Bo", "Cy", "Di"];
const PLAYERS: usize = 3;
/// The last keeps an inventory of its own.
const WORLDS: [&str; 3] = ["north", "south", "apart"];
/// The worlds lie over the corner of four sections, within these cells.
const AREA: [[i32; 3]; 2] = [[-6, 0, -6], [5, 15, 5]];

type Totals = BTreeMap<String, u32>;

/// A pit of bedrock, which cannot be dug, with three kinds of block in it.
fn new_disk() -> MemoryStorage {
    let mut world = builder().height(0..=15).build().unwrap();
    world.fill(AREA[0], AREA[1], "bedrock").unwrap();
    world.fill([-5, 1, -5], [4, 14, 4], "air").unwrap();
    world.fill([-5, 1, -5], [4, 2, 4], "oak_slab[type=double]").unwrap();
    world.fill([-5, 3, -5], [4, 3, 4], "dirt").unwrap();
    world.fill([-5, 4, -2], [4, 4, -2], "torch").unwrap();
    world.set_spawn([0.0, 4.0, 0.0]).unwrap();
    let mut disk = MemoryStorage::new();
    world.save(&mut disk).unwrap();
    disk
}

fn server_of(worlds: impl Iterator<Item = World>) -> Server {
    let mut options = ServerOptions::default();
    options.mining = Mining::Timed { speed: 100.0 };
    let mut server = Server::new(options).unwrap();
    for (name, world) in WORLDS.into_iter().zip(worlds) {
        let id = server.add_world(name, world, None).unwrap();
        let mut rules = WorldRules::default();
        rules.creative = false;
        rules.own_inventory = name == "apart";
        server.set_world_rules(id, rules).unwrap();
    }
    server
}

/// All that a server which started from these disks would have: in blocks, on the ground and in slots.
fn totals(disks: &[MemoryStorage]) -> Totals {
    let mut totals = Totals::new();
    let mut count =
        |name: &str, items: u8| *totals.entry(name.into()).or_default() += u32::from(items);
    let loaded = |disk: &MemoryStorage| {
        let mut world = builder().build().unwrap();
        world.load(&mut disk.clone()).unwrap();
        world
    };
    let mut rig = Rig::of(server_of(disks.iter().map(loaded)));
    for id in (1..=3).map(WorldId) {
        let world = rig.server.world_mut(id).unwrap();
        let mut blocks = vec![BlockId::AIR; 12 * 16 * 12];
        world.read_blocks(BlockBox::new(AREA[0], AREA[1]), &mut blocks).unwrap();
        for block in blocks.into_iter().filter(|&block| block != BlockId::AIR) {
            let is_double = world.blocks().property(block, "type") == Some("double");
            count(&world.blocks().block_name(block).replace("wall_", ""), 1 + u8::from(is_double));
        }
        for body in Vec::from_iter(world.bodies().map(|(body, _)| body)) {
            let item: Item = unseal(&world.body_info(body).unwrap().data, "item").unwrap();
            count(&item.block.unwrap(), item.count);
            world.remove_body(body).unwrap();
        }
    }
    for world in ["north", "apart"] {
        for name in NAMES {
            let mut options = options(name);
            options.world = Some(world.into());
            options.blind = true;
            rig.add(options, 0);
        }
        rig.run(1);
        for peer in std::mem::take(&mut rig.peers) {
            for item in rig.server.player(peer.id).unwrap().items.iter().filter(|it| !it.is_empty())
            {
                count(item.block.as_ref().unwrap(), item.count);
            }
            rig.server.disconnect(peer.id, "counted");
        }
    }
    totals
}

struct Simulation {
    random: Rng,
    rig: Rig,
    disks: Vec<MemoryStorage>,
    /// For each world, the commit that its disk has been given.
    commits: [Option<Commit>; 3],
    /// For each, the tick until which its disk does not answer.
    stalled: [u64; 3],
    /// How often each kind of deed was done.
    deeds: BTreeMap<&'static str, u32>,
}

impl Simulation {
    fn new(seed: u64) -> Self {
        let disks = Vec::from_iter(WORLDS.map(|_| new_disk()));
        let mut rig = Rig::of(Self::start(&disks));
        for (at, name) in NAMES[..PLAYERS].iter().enumerate() {
            let mut options = options(name);
            options.predict_edits = at == 1;
            rig.add(options, at as u64);
        }
        let random = Rng::with_seed(seed);
        Self {
            random,
            rig,
            disks,
            commits: Default::default(),
            stalled: [0; 3],
            deeds: BTreeMap::new(),
        }
    }

    /// A server whose worlds commit only when the simulation answers them.
    fn start(disks: &[MemoryStorage]) -> Server {
        server_of(disks.iter().map(|disk| {
            let opening = OPENING_PREFIXES.iter().flat_map(|prefix| disk.records(prefix));
            builder().on_error(|_| {}).begin_opening(opening.collect(), &Base::saved()).unwrap()
        }))
    }

    fn kill(&mut self) {
        self.rig.server = Self::start(&self.disks);
        self.commits = Default::default();
        self.stalled = [0; 3];
        for peer in &mut self.rig.peers {
            (peer.id, peer.queues) = (self.rig.server.connect(), Default::default());
            peer.client.connect();
        }
    }

    fn act(&mut self, at: usize) {
        let random = &mut self.random;
        let peer = &mut self.rig.peers[at];
        let client = &mut peer.client;
        let filled = Vec::from_iter((0..37).filter(|&at| !client.hands().items[at].is_empty()));
        let from = slot(random.choice(filled).unwrap_or(0) as u8);
        let to = slot(if random.u8(..5) > 0 { random.u8(..10) } else { random.u8(..37) });
        let count = [0, 1, 1, 2, 5, 64, 255][random.usize(..7)];
        // Requests fail while a client has yet to join again.
        match random.u32(..300) {
            0..90 => {
                let button = [Button::Attack, Button::Use][random.usize(..2)];
                client.press(button);
                client.release(button);
            }
            90..130 => _ = client.move_items(from, to, count),
            130..145 => _ = client.drop_items(from, count),
            145..165 => _ = client.select(from),
            165..168 => _ = client.set_item(from, Item::block("diamond_block")),
            168..172 => _ = client.change_world(WORLDS[random.usize(..3)]),
            172 if at == 0 && client.prediction() != Prediction::Offline => {
                _ = client.rename([NAMES[0], NAMES[3]][random.usize(..2)]);
            }
            173 => self.rig.reconnect(at),
            180..230 => {
                let keys = Input::new().forward(random.f32()).jump(random.bool());
                peer.input = keys.yaw(random.f32() * 360.0).pitch(random.f32() * 80.0);
            }
            _ => {}
        }
    }

    /// Loses, repeats or swaps messages that are on their way, once a client has joined.
    fn disturb(&mut self, at: usize) {
        let peer = &mut self.rig.peers[at];
        let queue = &mut peer.queues[self.random.usize(..2)];
        if queue.is_empty() || peer.client.prediction() == Prediction::Offline {
            return;
        }
        let [first, second] = [(); 2].map(|()| self.random.usize(..queue.len()));
        match self.random.u8(..12) {
            0 => _ = queue.remove(first),
            1 => queue.push_back(queue[first].clone()),
            2 => queue.swap(first, second),
            _ => {}
        }
    }

    /// Answers a world's loads, and perhaps its commit.
    fn serve(&mut self, index: usize, is_reliable: bool) {
        let now = self.rig.server.ticks();
        let world = self.rig.server.world_mut(WorldId(index as u32 + 1)).unwrap();
        let disk = &mut self.disks[index];
        while let Some(request) = world.take_request() {
            match request {
                Request::Commit(commit) => self.commits[index] = Some(commit),
                Request::Load(load) => {
                    let mut records = disk.records(&load.prefix());
                    records.retain(|record| load.needs(&record.key));
                    let data = ColumnData { records, sections: None };
                    world.answer(Answer::Loaded(load.column, Ok(data)));
                }
            }
        }
        let may_answer = is_reliable || (now >= self.stalled[index] && self.random.bool());
        let Some(commit) = self.commits[index].take_if(|_| may_answer) else { return };
        let fate = if is_reliable { u8::MAX } else { self.random.u8(..100) };
        world.answer(Answer::Committed(match fate {
            0 => Err(StorageError::Failed("the disk is full".into())),
            _ => disk.commit(&commit.puts, &commit.deletes),
        }));
        match fate {
            1..5 => self.stalled[index] = now + 30,
            // As in a round that is too large for one commit.
            5..40 => world.start_commit(0),
            _ => {}
        }
    }

    fn tick(&mut self, is_calm: bool) {
        for at in (0..PLAYERS).filter(|_| !is_calm) {
            self.act(at);
            self.disturb(at);
        }
        self.rig.run(1);
        self.rig.transcript.clear();
        for index in 0..WORLDS.len() {
            self.serve(index, is_calm);
        }
        for deed in self.rig.deeds() {
            let kind = match deed {
                Deed::Break { .. } => "break",
                Deed::Place { .. } => "place",
                Deed::Drop { .. } => "drop",
                Deed::PickUp { .. } => "pick up",
                Deed::ChangeWorld { .. } => "travel",
                _ => continue,
            };
            *self.deeds.entry(kind).or_default() += 1;
        }
    }
}

#[test]
fn no_order_of_messages_loss_reconnection_or_kill_makes_or_destroys_an_item() {
    let seeds = std::env::var("VOXRT_MODEL_SEEDS").map_or(3, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let mut simulation = Simulation::new(seed);
        let at_start = totals(&simulation.disks);
        for tick in 0..1200 {
            simulation.tick(false);
            if tick % 6 == 0 {
                assert_eq!(totals(&simulation.disks), at_start, "seed {seed}, tick {tick}");
            }
            if simulation.random.u32(..250) == 0 {
                simulation.kill();
            }
        }
        simulation.rig.peers.iter_mut().for_each(|peer| peer.input = Input::new());
        (0..130).for_each(|_| simulation.tick(true));
        assert_eq!(totals(&simulation.disks), at_start, "seed {seed}");
        for peer in &simulation.rig.peers {
            let owned = simulation.rig.server.player(peer.id).unwrap().items;
            assert_eq!(peer.client.hands().items, owned, "seed {seed}");
        }
        let deeds = &simulation.deeds;
        assert!(deeds.len() == 5 && deeds.values().all(|&count| count >= 20), "{deeds:?}");
    }
}
