//! Every call that loads, unloads, edits, saves, reopens or fails, in a seeded mix, against a plain
//! map of what the user wrote.

use std::collections::HashMap;
use std::time::Duration;

use fastrand::Rng;
use voxrt_runtime::internal::{
    Answer, BuilderExt, ColumnData, OPENING_PREFIXES, Pace, Request, StreamingExt,
};
use voxrt_runtime::storage::Storage;
use voxrt_runtime::storage::*;
use voxrt_worldgen::Terrain;

use crate::disk::Disk;
use crate::*;

const BLOCKS: [&str; 6] = ["air", "air", "stone", "glass", "#ff0000", "#00ff00"];
const HEIGHT: std::ops::RangeInclusive<i32> = 48..=79;
/// The x of the places where the user builds. No view holds two of them.
const SITES: [i32; 3] = [0, 160, -320];

/// What the user should find.
struct Model {
    terrain: Option<Terrain>,
    /// What each edited cell holds, after all that it has held since it was last surely saved.
    written: HashMap<BlockPos, Vec<String>>,
    untouched: HashMap<SectionPos, Section>,
}

impl Model {
    fn new(is_seeded: bool) -> Self {
        let terrain = is_seeded.then(|| Terrain::new(7, world().blocks()).unwrap());
        Self { terrain, written: HashMap::new(), untouched: HashMap::new() }
    }

    fn base(&self) -> Base {
        self.terrain.as_ref().map_or_else(Base::saved, |terrain| Base::seed(terrain.seed()))
    }

    fn untouched(&mut self, pos: SectionPos) -> &Section {
        let generate = |terrain: &Terrain| terrain.column(pos.column()).section(pos.y);
        let generate = || self.terrain.as_ref().map(generate).unwrap_or_default();
        self.untouched.entry(pos).or_insert_with(generate)
    }

    fn write(&mut self, world: &World, cell: BlockPos, name: &str) {
        let first = self.untouched(cell.section()).get(cell.local());
        self.written
            .entry(cell)
            .or_insert_with(|| vec![world.blocks().name(first)])
            .push(name.into());
    }

    /// Makes one edit, and takes note of it unless it is refused.
    fn edit(&mut self, world: &mut World, random: &mut Rng, site: i32) {
        let cell = BlockPos::new(site + random.i32(-3..3), random.i32(61..67), random.i32(-3..3));
        let (area, name) =
            (BlockBox::new(cell, cell).grown(1), BLOCKS[random.usize(..BLOCKS.len())]);
        let block = world.resolve_block(name).unwrap();
        let (outcome, cells) = match random.u8(..5) {
            0 => (world.set_block(cell, name).map(drop), vec![cell]),
            1 => (world.set_blocks(&[(cell, block), (area.max(), block)]), vec![cell, area.max()]),
            2 => (world.fill(area.min(), area.max(), name), area.cells().collect()),
            3 => (world.write_blocks(area, &[block; 27]), area.cells().collect()),
            _ => {
                let mut other = builder().light(false).build().unwrap();
                other.fill([0; 3], [2; 3], name).unwrap();
                let clip = other.copy([0; 3], [2; 3]).unwrap();
                (world.paste(&clip, area.min()), area.cells().collect())
            }
        };
        if outcome.is_ok() {
            cells.into_iter().for_each(|cell| self.write(world, cell, name));
        }
    }

    fn note_all_saved(&mut self) {
        self.written.values_mut().for_each(|names| _ = names.drain(..names.len() - 1));
    }

    /// After a crash, each cell has what it was last surely saved with, or something later.
    fn recover(&mut self, world: &World) {
        for (&cell, names) in &mut self.written {
            let found = name_at(world, cell);
            assert!(names.contains(&found), "{cell} has {found}, not one of {names:?}");
            *names = vec![found];
        }
    }

    /// Each loaded section at a site is the base with the edits on it.
    fn check(&mut self, world: &World) {
        for pos in site_sections().filter(|&pos| world.map().contains(pos)) {
            let mut expected = self.untouched(pos).to_ids();
            for (cell, names) in self.written.iter().filter(|(cell, _)| cell.section() == pos) {
                let name = names.last().unwrap();
                expected[cell.local().index()] = world.blocks().id(name).expect(name);
            }
            assert!(world.section(pos).unwrap().to_ids() == expected, "{pos} differs");
        }
    }

    /// All that the user wrote is in a save.
    fn check_save(&mut self, records: &MemoryStorage) {
        let world = whole_world(records);
        assert!(site_sections().all(|pos| world.map().contains(pos)));
        self.check(&world);
    }
}

fn options() -> WorldBuilder {
    builder().height(HEIGHT).meshing(false).on_error(|_| {})
}

fn site_sections() -> impl Iterator<Item = SectionPos> {
    SITES.into_iter().flat_map(|x| BlockBox::new([x - 4, 60, -4], [x + 3, 67, 3]).sections())
}

fn random_section(random: &mut Rng) -> SectionPos {
    site_sections().nth(random.usize(..site_sections().count())).unwrap()
}

/// A copy of a save, with every site loaded.
fn whole_world(records: &MemoryStorage) -> World {
    let mut copy = MemoryStorage::new();
    copy.commit(&records.records(""), &[]).unwrap();
    let mut world = options().light(false).open(copy, Base::saved()).unwrap();
    SITES.iter().for_each(|&x| _ = world.add_viewer([f64::from(x), 64.0, 0.0], View::new(2)));
    world.update().unwrap();
    world
}

/// Who answers a source's requests.
#[derive(Clone, Copy, PartialEq)]
enum Serving {
    AtOnce,
    OnAThread,
    /// The test does, late and in any order, as promises or a cluster would.
    OutOfOrder,
}

/// A world with a source, and its host.
struct Host {
    world: World,
    viewer: ViewerId,
    disk: Disk,
    requests: Vec<Request>,
    answers: Vec<Answer>,
}

impl Host {
    fn open(disk: &Disk, base: Base, serving: Serving) -> Self {
        disk.switches().is_unreadable = false;
        let opening = || OPENING_PREFIXES.iter().flat_map(|prefix| disk.records.records(prefix));
        let mut world = match serving {
            Serving::AtOnce => options().open(disk.clone(), base),
            Serving::OnAThread => options().threads(2).open(disk.clone(), base),
            Serving::OutOfOrder => options().begin_opening(opening().collect(), &base),
        }
        .unwrap();
        let viewer = world.add_viewer([0.0, 64.0, 0.0], View::new(2)).unwrap();
        Self { world, viewer, disk: disk.clone(), requests: Vec::new(), answers: Vec::new() }
    }

    /// Serves some requests, and hands over some answers, which may be old by now.
    fn serve_some(&mut self, random: &mut Rng, count: usize) {
        self.requests.extend(std::iter::from_fn(|| self.world.take_request()));
        for _ in 0..count.min(self.requests.len()) {
            let request = self.requests.swap_remove(random.usize(..self.requests.len()));
            self.answers.push(serve(&mut self.disk, request));
        }
        for _ in 0..random.usize(..=count).min(self.answers.len()) {
            self.world.answer(self.answers.swap_remove(random.usize(..self.answers.len())));
        }
    }

    /// Updates until nothing is left, with a disk that works.
    fn settle(&mut self, random: &mut Rng) {
        *self.disk.switches() = Default::default();
        while self.world.update() != Ok(UpdateStatus::Done)
            || self.world.unsaved() > 0
            || self.world.progress().loaded < self.world.progress().wanted
        {
            self.serve_some(random, 200);
        }
    }
}

fn serve(disk: &mut Disk, request: Request) -> Answer {
    match request {
        Request::Load(load) => {
            let mut records = disk.records.records(&load.prefix());
            records.retain(|record| load.needs(&record.key));
            let found = disk.list("").map(|_| ColumnData { records, sections: None });
            Answer::Loaded(load.column, found)
        }
        Request::Commit(commit) => Answer::Committed(
            (disk.get(&commit.guard_key()).and_then(|guard| commit.check(guard.as_deref())))
                .and_then(|()| disk.commit(&commit.puts, &commit.deletes)),
        ),
    }
}

fn play_with_a_source(seed: u64, serving: Serving) {
    let (mut random, mut model) = (Rng::with_seed(seed), Model::new(seed.is_multiple_of(2)));
    let (disk, mut site) = (Disk::default(), SITES[0]);
    let mut host = Host::open(&disk, model.base(), serving);
    host.settle(&mut random);
    for _ in 0..250 {
        let world = &mut host.world;
        match random.u8(..40) {
            0..14 => model.edit(world, &mut random, site),
            14..17 => {
                site = SITES[random.usize(..SITES.len())];
                world.move_viewer(host.viewer, [f64::from(site), 64.0, 0.0]).unwrap();
            }
            17..20 => _ = world.unload_section(random_section(&mut random)),
            20..24 => _ = world.update().unwrap(),
            24..27 => _ = world.update_for(Duration::ZERO).unwrap(),
            27..29 => world.stream(Pace::Tick { retries: random.bool() }),
            29..31 => disk.switches().is_full = random.u8(..3) == 0,
            31 => disk.switches().is_unreadable = random.u8(..3) == 0,
            32..34 if world.flush().is_ok() => model.note_all_saved(),
            34 if serving != Serving::OutOfOrder => {
                let mut backup = MemoryStorage::new();
                if world.save(&mut backup).is_ok() {
                    model.check_save(&backup);
                }
            }
            35 => match host.world.close() {
                Ok(()) => {
                    model.note_all_saved();
                    (host, site) = (Host::open(&disk, Base::saved(), serving), SITES[0]);
                }
                Err(HandedBack { world, .. }) => host.world = *world,
            },
            36 => {
                // A crash: nothing more reaches the disk.
                disk.switches().is_full = true;
                drop(host);
                disk.switches().is_full = false;
                model.recover(&whole_world(&disk.records));
                (host, site) = (Host::open(&disk, model.base(), serving), SITES[0]);
            }
            37 => host.settle(&mut random),
            _ => {}
        }
        if serving == Serving::OutOfOrder {
            host.serve_some(&mut random, 25);
        }
        model.check(&host.world);
    }
    host.settle(&mut random);
    let progress = host.world.progress();
    assert_eq!(host.world.sections().len(), progress.wanted);
    model.check_save(&disk.records);
    assert!(model.written.len() > 50);
}

/// A host that streams by hand over terrain, or over air, and saves now and then.
fn play_by_hand(seed: u64) {
    let (mut random, mut model) = (Rng::with_seed(seed), Model::new(seed.is_multiple_of(2)));
    let absent = if model.terrain.is_some() { Absent::Unknown } else { Absent::Air };
    let (mut world, mut disk) = (options().absent(absent).build().unwrap(), Disk::default());
    let load = |world: &mut World, model: &Model, pos| match &model.terrain {
        _ if world.map().contains(pos) => {}
        Some(terrain) => world.load_terrain(terrain, &[pos]).unwrap(),
        None => world.load_section(pos, Section::default()).unwrap(),
    };
    site_sections().for_each(|pos| load(&mut world, &model, pos));
    world.save(&mut disk).unwrap();
    for _ in 0..250 {
        let site = SITES[random.usize(..SITES.len())];
        match random.u8(..30) {
            0..10 => model.edit(&mut world, &mut random, site),
            10..14 => _ = world.unload_section(random_section(&mut random)),
            14..22 => load(&mut world, &model, random_section(&mut random)),
            22 => _ = world.update().unwrap(),
            23 => disk.switches().is_full = random.bool(),
            24..27 if world.save(&mut disk).is_ok() => {
                model.note_all_saved();
                model.check_save(&disk.records);
            }
            27 => {
                model.recover(&whole_world(&disk.records));
                let options = if random.bool() { options().absent(absent) } else { builder() };
                world = options.build().unwrap();
                world.load(&mut disk).unwrap();
            }
            28 => assert!(options().build().unwrap().save(&mut disk).is_err()),
            _ => {}
        }
        model.check(&world);
    }
    disk.switches().is_full = false;
    world.save(&mut disk).unwrap();
    model.check_save(&disk.records);
}

/// `VOXRT_MODEL_SEEDS` has more of them tried.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("VOXRT_MODEL_SEEDS").map_or(6, |count| count.parse().unwrap())
}

#[test]
fn a_world_with_a_source_loses_nothing() {
    seeds().for_each(|seed| play_with_a_source(seed, Serving::AtOnce));
}

#[test]
fn nor_does_it_with_a_thread() {
    seeds().for_each(|seed| play_with_a_source(seed, Serving::OnAThread));
}

#[test]
fn nor_when_answers_come_late_and_out_of_order() {
    seeds().for_each(|seed| play_with_a_source(seed, Serving::OutOfOrder));
}

#[test]
fn an_answer_that_is_older_than_a_commit_does_not_bring_back_what_was_there() {
    let (mut random, disk) = (Rng::with_seed(0), Disk::default());
    let mut host = Host::open(&disk, Base::saved(), Serving::OutOfOrder);
    host.settle(&mut random);
    host.world.set_block([0, 64, 0], "stone").unwrap();
    host.world.unload_section([0, 4, 0]);
    host.world.update().unwrap();
    let [commit, load] = [(); 2].map(|()| host.world.take_request().unwrap());
    let [old, committed] = [load, commit].map(|request| serve(&mut host.disk, request));
    host.world.answer(committed);
    host.world.answer(old);
    host.settle(&mut random);
    assert_eq!(name_at(&host.world, [0, 64, 0]), "stone");
}

#[test]
fn a_world_that_streams_by_hand_loses_nothing() {
    seeds().for_each(play_by_hand);
}
