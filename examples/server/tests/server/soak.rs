//! `cargo xtask soak`: bots join, fly, build and leave for a long time.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use voxrt::formats::SaveFile;
use voxrt::storage::{MemoryStorage, Storage};

use crate::behaviour::Behaviour;
use crate::*;

const SEATS: u32 = 6;
/// Each seat is taken in turn by this many players, who come back where they left.
const NAMES_PER_SEAT: u32 = 4;

/// What the bots have seen, in and next to each cell that one of them has edited.
type Ledger = BTreeMap<BlockPos, BlockId>;

struct Bot {
    link: Link,
    behaviour: Behaviour,
    /// The ticks for which it will still play.
    life: u32,
    unanswered: u32,
    /// Cells that it has edited, each with the server's tick from which it writes the cell down.
    /// By then it has also seen what another did there at the same time.
    to_note: VecDeque<(u64, BlockPos)>,
}

impl Bot {
    fn join(server: &Process, seat: u32, random: &mut fastrand::Rng) -> Self {
        let mut options = ClientOptions::new(format!("bot{seat}-{}", random.u32(..NAMES_PER_SEAT)));
        (options.view, options.builder) = (View::new(4), builder());
        let mut link = Link::connect(&server.url(), options).unwrap();
        let block = ["oak_planks", "glass", "glowstone"][random.usize(..3)];
        link.client.set_item(Slot::default(), Item::block(block)).unwrap();
        let (behaviour, life) = (Behaviour::new(random.u64(..), 200.0), random.u32(400..1200));
        Self { link, behaviour, life, unanswered: 0, to_note: VecDeque::new() }
    }

    /// Plays a tick, and returns how many of its edits were answered in it.
    fn tick(&mut self, ledger: &mut Ledger) -> u32 {
        let client = &mut self.link.client;
        if client.prediction() != Prediction::Offline {
            let input =
                if self.life > 0 { self.behaviour.next_input(client) } else { Input::new() };
            client.tick(&input).unwrap();
            self.life = self.life.saturating_sub(1);
        }
        let exchanged = self.link.exchange();
        let (client, mut answers) = (&mut self.link.client, 0);
        let now = client.stats().tick;
        for event in client.take_events() {
            match event {
                ClientEvent::Left { reason, .. } => panic!("a bot was dropped: {reason}"),
                ClientEvent::EditSent { .. } => self.unanswered += 1,
                ClientEvent::EditAnswered { position, .. } => {
                    self.to_note.push_back((now + 10, position));
                    answers += 1;
                }
                _ => {}
            }
        }
        exchanged.unwrap();
        while let Some((_, cell)) = self.to_note.pop_front_if(|(due, _)| *due <= now) {
            let cells = Face::ALL.map(|face| cell.neighbour(face)).into_iter().chain([cell]);
            ledger.extend(cells.map(|cell| (cell, client.world().get_block(cell))));
        }
        self.unanswered -= answers;
        answers
    }

    fn is_done(&self) -> bool {
        self.life == 0 && self.unanswered == 0 && self.to_note.is_empty()
    }
}

fn builder() -> WorldBuilder {
    World::builder().blocks(BLOCKS.clone()).light(false).meshing(false).threads(1)
}

fn resident_kibibytes(server: &Process) -> u64 {
    let ps = Command::new("ps").args(["-o", "rss=", "-p", &server.child.id().to_string()]).output();
    String::from_utf8(ps.unwrap().stdout).unwrap().trim().parse().unwrap()
}

/// These columns of the default world, with what a storage holds of them.
fn world_of(storage: impl Storage + 'static, columns: &BTreeSet<ColumnPos>) -> World {
    let mut world = builder().open(storage, Base::seed(1)).unwrap();
    for column in columns {
        let middle = column.section(0).origin().to_array().map(f64::from);
        world.add_viewer(middle, View::new(2)).unwrap();
    }
    world.update().unwrap();
    world
}

#[test]
#[ignore = "it takes half an hour"]
fn memory_stays_flat_and_the_save_equals_the_world() {
    let minutes: u64 = std::env::var("VOXRT_SOAK_MINUTES").map_or(30, |text| text.parse().unwrap());
    let (data, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(30));
    let mut server = Process::start(data.path(), &[]);
    let mut seats = Vec::from_iter((0..SEATS).map(|_| None));
    let (mut ledger, mut memory, mut visits, mut edits) = (Ledger::new(), Vec::new(), 0, 0);
    let (start, mut last_tick) = (Instant::now(), Instant::now());
    for tick in 0_u32.. {
        let is_over = start.elapsed().as_secs() >= minutes * 60;
        for (number, seat) in (0..).zip(&mut seats) {
            // A seat stays free long enough for the server to see that the name is.
            if seat.is_none() && !is_over && tick % 100 == number * 10 {
                (*seat, visits) =
                    (Some((Bot::join(&server, number, &mut random), tick)), visits + 1);
            }
            let Some((bot, since)) = seat else { continue };
            edits += bot.tick(&mut ledger);
            if bot.is_done() && !is_over && (tick - *since) % 100 == 40 {
                *seat = None;
            }
        }
        if is_over && seats.iter().flatten().all(|(bot, _)| bot.is_done()) {
            break;
        }
        if tick % 100 == 0 {
            memory.push(resident_kibibytes(&server));
        }
        std::thread::sleep(Duration::from_millis(50).saturating_sub(last_tick.elapsed()));
        last_tick = Instant::now();
    }
    println!("{}", String::from_utf8(server.get("/metrics").1).unwrap());
    server.press_ctrl_c();
    assert!(server.child.wait().unwrap().success());

    let mut save = SaveFile::open(data.path().join("world.voxrt")).unwrap();
    let mut edited = builder().build().unwrap();
    edited.load(&mut save).unwrap();
    let views = Vec::from_iter(seats.iter().flatten().map(|(bot, _)| bot.link.client.world()));
    let seen = views.iter().copied().chain([&edited]).flat_map(World::sections);
    let sections = seen.chain(ledger.keys().map(|cell| cell.section()));
    let columns = sections.map(|pos| pos.column()).collect();
    let (saved, mut expected) =
        (world_of(save, &columns), world_of(MemoryStorage::new(), &columns));
    ledger.retain(|_, block| *block != BlockId::UNKNOWN);
    expected.set_blocks(&Vec::from_iter(ledger)).unwrap();
    let mut differences = Vec::new();
    // Block updates change properties farther away than a bot looks, such as the distances of leaves.
    let without_properties: fn(&str) -> &str = |name| name.split('[').next().unwrap();
    let whole: fn(&str) -> &str = |name| name;
    let views = views.into_iter().map(|view| ("a view", view, whole));
    for (what, world, compared) in views.chain([("the ledger", &expected, without_properties)]) {
        let sections = world.sections().into_iter();
        for pos in sections.filter(|&pos| world.section(pos) != saved.section(pos)) {
            for cell in pos.blocks().cells() {
                let [own, stored] = [world, &saved].map(|it| it.blocks().name(it.get_block(cell)));
                if compared(&own) != compared(&stored) {
                    differences.push(format!("{cell}: {what} has {own}, and the save {stored}"));
                }
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));

    let peaks = memory.chunks(memory.len().div_ceil(6)).flat_map(|part| part.iter().max().copied());
    let peaks = Vec::from_iter(peaks);
    println!("{visits} visits, {edits} edits, {} edited sections", edited.sections().len());
    println!("the save equals what the players saw, in {} columns", columns.len());
    println!("the server's peak memory in each sixth of the run, in KiB: {peaks:?}");
    assert!(edits > 0 && peaks[peaks.len() - 1] * 10 <= peaks[2] * 11, "the memory is not flat");
}
