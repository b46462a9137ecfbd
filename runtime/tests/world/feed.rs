//! A host that knows a world only through its feed.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use voxrt_runtime::internal::{ImportOrigin, TableExt};
use voxrt_runtime::storage::MemoryStorage;

use super::*;

/// A copy of a world's blocks, its colliders and its table.
#[derive(Debug, Default, PartialEq)]
struct Replica {
    sections: BTreeMap<SectionPos, Vec<BlockId>>,
    colliders: BTreeMap<SectionPos, Vec<ShapeBox>>,
    /// The name and the collision boxes of each state.
    table: BTreeMap<BlockId, (String, Vec<ShapeBox>)>,
}

impl Replica {
    fn of(world: &World) -> Self {
        let mut replica = Self::default();
        world.sections().into_iter().for_each(|pos| replica.read_section(world, pos));
        (0..world.blocks().len() as u32).for_each(|id| replica.read_state(world, BlockId(id)));
        replica
    }

    fn follow(&mut self, world: &World, feed: &mut Feed) {
        let mut edited = std::collections::BTreeSet::new();
        for change in feed.take() {
            match change.kind {
                ChangeKind::Block { position, after, .. } => {
                    let cells = self.sections.get_mut(&position.section()).expect("it is loaded");
                    cells[position.local().index()] = after;
                    assert!(self.table.contains_key(&after), "a state came after its use");
                    edited.insert(position.section());
                }
                ChangeKind::Section(pos) => {
                    assert!(self.sections.contains_key(&pos), "{pos} changed before it came");
                    self.read_section(world, pos);
                }
                ChangeKind::Loaded(pos) => {
                    assert!(!self.sections.contains_key(&pos), "{pos} came twice");
                    self.read_section(world, pos);
                }
                ChangeKind::Unloaded(pos) => {
                    assert!(self.sections.remove(&pos).is_some(), "{pos} went before it came");
                    self.colliders.remove(&pos);
                }
                ChangeKind::Table(blocks) => {
                    blocks.into_iter().for_each(|block| self.read_state(world, block));
                }
                _ => unreachable!(),
            }
        }
        for pos in edited {
            self.colliders.entry(pos).and_modify(|boxes| *boxes = world.collision_boxes(pos));
        }
    }

    fn read_section(&mut self, world: &World, pos: SectionPos) {
        self.sections.insert(pos, world.section(pos).expect("it is loaded").to_ids().into());
        self.colliders.insert(pos, world.collision_boxes(pos));
    }

    fn read_state(&mut self, world: &World, block: BlockId) {
        let blocks = world.blocks();
        self.table.insert(block, (blocks.name(block), blocks.collision(block).into()));
    }
}

const BLOCKS: [&str; 7] = ["air", "air", "stone", "post", "#ff0000", "#00ff00", "#0000ff"];

fn pack(height_of_post: u8) -> String {
    let post = format!(r#"{{ "shape": [6, 0, 6, 10, {height_of_post}, 10] }}"#);
    format!(r#"{{ "blocks": {{ "stone": {{}}, "post": {post} }} }}"#)
}

fn small_table() -> WorldBuilder {
    let mut table = BlockTable::new();
    table.load_pack(&pack(8)).unwrap();
    builder().blocks(table).light(false).meshing(false)
}

#[derive(Clone, Debug)]
enum Step {
    Set([i32; 3], usize),
    /// So many single edits that a reader falls behind.
    Storm([i32; 3]),
    Fill([i32; 3], [i32; 3], usize),
    Write([i32; 3], usize),
    Paste([i32; 3], [i32; 3], bool),
    /// A paste from a world with another table.
    PasteForeign([i32; 3], u8),
    Import([i32; 3], u8),
    Load([i32; 3], u32),
    Unload([i32; 3]),
    LoadSave(u8),
    Pack(u8),
    Walk(i32),
    Read(usize),
}

fn step() -> impl Strategy<Value = Step> {
    let cell = || [-20..20, -20..20, -20..20];
    let block = || 0..BLOCKS.len();
    prop_oneof![
        8 => (cell(), block()).prop_map(|(pos, block)| Step::Set(pos, block)),
        1 => cell().prop_map(Step::Storm),
        3 => (cell(), cell(), block()).prop_map(|(from, to, block)| Step::Fill(from, to, block)),
        1 => (cell(), block()).prop_map(|(pos, block)| Step::Write(pos, block)),
        2 => (cell(), cell(), any::<bool>()).prop_map(|(a, b, over)| Step::Paste(a, b, over)),
        1 => (cell(), any::<u8>()).prop_map(|(at, shade)| Step::PasteForeign(at, shade)),
        1 => (cell(), any::<u8>()).prop_map(|(at, shade)| Step::Import(at, shade)),
        4 => (cell(), 0..3u32).prop_map(|(at, block)| Step::Load(at, block)),
        4 => cell().prop_map(Step::Unload),
        1 => any::<u8>().prop_map(Step::LoadSave),
        1 => (1..16u8).prop_map(Step::Pack),
        2 => (-1..2).prop_map(Step::Walk),
        4 => (0..2usize).prop_map(Step::Read),
    ]
}

/// A world with a cube of one colour across the origin.
fn coloured(shade: u8) -> World {
    let mut world = builder().blocks(BlockTable::new()).light(false).build().unwrap();
    world.fill([-2; 3], [2; 3], &format!("#{shade:02x}8080")).unwrap();
    world
}

/// Calls that fail, as in an unknown section, must leave the feed right too.
fn take_step(world: &mut World, viewer: ViewerId, step: Step) -> Result<(), WorldError> {
    let section_of = |cell: [i32; 3]| BlockPos::from(cell).section();
    match step {
        Step::Set(pos, block) => _ = world.set_block(pos, BLOCKS[block])?,
        Step::Storm(pos) => (0..9000).try_for_each(|at| {
            world.set_block(BlockPos::from(pos).offset([at % 7, 0, 0]), BlockId(at as u32 % 3))?;
            Ok::<(), WorldError>(())
        })?,
        Step::Fill(from, to, block) => world.fill(from, to, BLOCKS[block])?,
        Step::Write(pos, block) => {
            let block = world.resolve_block(BLOCKS[block])?;
            world.write_blocks(BlockBox::new(pos, pos).grown(1), &[block; 27])?;
        }
        Step::Paste(from, at, false) => world.paste(&world.copy(from, [0; 3])?, at)?,
        Step::Paste(from, at, true) => world.overlay(&world.copy(from, [0; 3])?, at)?,
        Step::PasteForeign(at, shade) => {
            world.paste(&coloured(shade).copy([-3; 3], [3; 3])?, at)?
        }
        Step::Import(at, shade) => {
            let mut table = BlockTable::clone(world.blocks());
            let ore = Section::uniform(table.resolve_saved(&format!("mod:ore{shade}"))?);
            let sections = vec![(section_of(at), ore)];
            let cut_from = shade.is_multiple_of(2).then_some((-32, 31));
            let origin = ImportOrigin { dimension: Dimension::default(), cut_from, seed: None };
            world.with_grown_blocks(table, |world| {
                world.import_sections(sections, Vec::new(), origin)
            })?;
        }
        Step::Load(at, block) => {
            world.load_section(section_of(at), Section::uniform(BlockId(block)))?;
        }
        Step::Unload(at) => _ = world.unload_section(section_of(at)),
        Step::LoadSave(shade) => {
            let mut storage = MemoryStorage::new();
            coloured(shade).save(&mut storage)?;
            world.load(&mut storage)?;
        }
        Step::Pack(height) => _ = world.load_pack(&pack(height))?,
        Step::Walk(way) => {
            world.move_viewer(viewer, [f64::from(way) * 64.0, 0.0, 0.0])?;
            world.update()?;
        }
        Step::Read(_) => {}
    }
    Ok(())
}

fn world_of_kind(kind: u8) -> World {
    let floor = |_, layers: std::ops::Range<i32>| {
        Ok(layers.take_while(|&y| y < 0).map(|_| Section::uniform(BlockId(1))).collect())
    };
    match kind {
        0 => small_table().build(),
        1 => small_table().absent(Absent::Unknown).build(),
        _ => small_table().height(-32..=31).open(MemoryStorage::new(), Base::generator(floor)),
    }
    .unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 90, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_replica_made_from_the_feed_equals_the_world_whenever_it_reads(
        steps in prop::collection::vec(step(), 1..50),
        kind in 0..3u8,
    ) {
        let mut world = world_of_kind(kind);
        let viewer = world.add_viewer([0.0; 3], View::new(2)).unwrap();
        // The last reader reads only at the end.
        let mut readers = [(); 3].map(|()| (Replica::of(&world), world.watch()));
        world.update().unwrap();
        for step in steps.into_iter().chain((0..3).map(Step::Read)) {
            if let Step::Read(which) = step {
                let (replica, feed) = &mut readers[which];
                replica.follow(&world, feed);
                prop_assert!(*replica == Replica::of(&world));
            }
            _ = take_step(&mut world, viewer, step);
        }
    }
}

#[test]
fn a_block_that_nothing_draws_is_told_of_with_what_it_replaced() {
    let mut world = world();
    world.fill([0, 0, 0], [15, 0, 15], "stone").unwrap();
    let mut feed = world.watch();
    let before = world.set_block([3, 0, 3], "barrier").unwrap();
    world.set_block([3, 0, 3], "barrier").unwrap();
    let (position, after) = ([3, 0, 3].into(), world.blocks().id("barrier").unwrap());
    let changes = Vec::from_iter(feed.take().into_iter().map(|change| (change.kind, change.cause)));
    assert_eq!(changes, [(ChangeKind::Block { position, before, after }, Cause::Edit)]);
    assert_eq!(feed.take(), []);
}

#[test]
fn a_fill_has_one_entry_for_each_section() {
    let mut world = world();
    let mut feed = world.watch();
    world.fill([1, 1, 1], [126, 126, 126], "stone").unwrap();
    assert_eq!(feed.take().len(), 8 * 8 * 8);
}

#[test]
fn a_reader_that_never_reads_costs_bounded_memory_and_slows_no_other() {
    let mut world = world_of_kind(2);
    let viewer = world.add_viewer([0.0; 3], View::new(2)).unwrap();
    let (mut idle, mut eager) = (world.watch(), world.watch());
    let memory = Vec::from_iter((0..300).map(|hop| {
        world.move_viewer(viewer, [f64::from(hop) * 256.0, 0.0, 0.0]).unwrap();
        world.update().unwrap();
        for at in 0..100 {
            world.set_block([hop * 256 + at % 10, at / 10, 0], "post").unwrap();
        }
        let is_cell = |change: &&Change| matches!(change.kind, ChangeKind::Block { .. });
        assert_eq!(eager.take().iter().filter(is_cell).count(), 100);
        world.memory_bytes()
    }));
    let peak = |hops: &[usize]| *hops.iter().max().unwrap();
    assert!(peak(&memory[200..]) <= peak(&memory[..100]) * 11 / 10, "{memory:?}");
    assert_eq!(idle.take().len(), world.sections().len());
}
