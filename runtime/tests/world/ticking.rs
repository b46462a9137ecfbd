//! A world that acts, through saves, unloads, unknown sections and a host's own ground.

use voxrt_physics::{Body, Region};
use voxrt_runtime::storage::*;

use crate::disk::Disk;
use crate::*;

/// High above any terrain, and across the borders of eight sections.
const STAGE: [[i32; 3]; 2] = [[-14, 200, -14], [14, 230, 14]];
const HOME: [f64; 3] = [0.0, 200.0, 0.0];

/// Water and lava that race down terraces in a basin, while sand falls in. Where they harden depends
/// on the very tick in which each arrives.
fn start_flood(world: &mut World) {
    world.fill(STAGE[0], [14, 204, 14], "stone").unwrap();
    world.fill([-13, 201, -13], [13, 204, 13], "air").unwrap();
    for step in 1..5 {
        let half = 10 - 2 * step;
        world.fill([-half, 201, -half], [half, 200 + 2 * step, half], "stone").unwrap();
    }
    world.fill([3, 222, 0], [3, 229, 1], "sand").unwrap();
    world.wake([3, 222, 0], [3, 229, 1]).unwrap();
    world.set_block_and_update([-2, 212, 1], "lava").unwrap();
    world.set_block_and_update([-3, 220, 5], "water").unwrap();
    world.set_block_and_update([9, 203, 9], "lava").unwrap();
}

fn stage(world: &World) -> Vec<String> {
    BlockBox::new(STAGE[0], STAGE[1]).cells().map(|cell| name_at(world, cell)).collect()
}

/// Floods a world, and interrupts it again and again. Each tick must do what it does with no break.
fn check_flood_goes_on(mut world: World, mut interrupt: impl FnMut(World) -> World) {
    let mut plain = self::world();
    start_flood(&mut plain);
    start_flood(&mut world);
    for tick in 0.. {
        if [0, 1, 3, 9, 17, 31, 64, 150].contains(&tick) {
            world = interrupt(world);
        }
        let expected = plain.tick().unwrap();
        assert_eq!(world.tick().unwrap().changes, expected.changes, "tick {tick}");
        if expected.booked + expected.falling == 0 {
            assert!(tick > 150);
            break;
        }
    }
    let cells = stage(&world);
    assert!(cells == stage(&plain));
    let kinds = std::collections::BTreeSet::from_iter(cells.iter().map(String::as_str));
    assert!(kinds.contains("sand") && kinds.contains("cobblestone"), "{kinds:?}");
}

fn opened(disk: &Disk, base: Base) -> (World, ViewerId) {
    let mut world = builder().meshing(false).open(disk.clone(), base).unwrap();
    let viewer = world.add_viewer(HOME, View::new(2).vertical(2)).unwrap();
    world.update().unwrap();
    (world, viewer)
}

fn walk(world: &mut World, viewer: ViewerId, to: [f64; 3]) {
    world.move_viewer(viewer, to).unwrap();
    world.update().unwrap();
}

#[test]
fn a_flood_goes_on_after_a_save_and_a_load() {
    let mut storage = MemoryStorage::new();
    check_flood_goes_on(world(), |mut old| {
        old.save(&mut storage).unwrap();
        let mut new = world();
        new.load(&mut storage).unwrap();
        new
    });
}

#[test]
fn a_flood_goes_on_after_a_restart() {
    let disk = Disk::default();
    check_flood_goes_on(opened(&disk, Base::seed(7)).0, |old| {
        old.close().unwrap();
        opened(&disk, Base::saved()).0
    });
}

#[test]
fn a_flood_goes_on_after_its_sections_were_unloaded() {
    let (world, viewer) = opened(&Disk::default(), Base::seed(7));
    check_flood_goes_on(world, |mut world| {
        walk(&mut world, viewer, [2000.0, 200.0, 0.0]);
        assert_eq!(world.get_block([0, 200, 0]), BlockId::UNKNOWN);
        assert_eq!(world.falling_blocks(), []);
        walk(&mut world, viewer, HOME);
        world
    });
}

#[test]
fn a_flood_goes_on_from_the_bytes_of_its_sections() {
    check_flood_goes_on(world(), |old| {
        let mut new = world();
        for pos in BlockBox::new(STAGE[0], STAGE[1]).sections() {
            if let Some(bytes) = old.section_bytes(pos) {
                new.load_section_bytes(pos, &bytes).unwrap();
            }
        }
        new
    });
}

#[test]
fn a_flood_ends_the_same_however_long_it_was_unloaded() {
    let (mut plain, (mut world, viewer)) = (world(), opened(&Disk::default(), Base::seed(7)));
    start_flood(&mut plain);
    settle(&mut plain);
    start_flood(&mut world);
    (0..12).for_each(|_| _ = world.tick().unwrap());
    walk(&mut world, viewer, [2000.0, 200.0, 0.0]);
    (0..1000).for_each(|_| _ = world.tick().unwrap());
    walk(&mut world, viewer, HOME);
    settle(&mut world);
    assert!(stage(&world) == stage(&plain));
}

#[test]
fn light_and_meshes_follow_a_flood() {
    let (mut world, mut screen) = (world(), Screen::default());
    start_flood(&mut world);
    for _ in 0..4 {
        for _ in 0..25 {
            world.tick().unwrap();
            screen.refresh(&mut world);
        }
        assert!(screen == Screen::fresh(&world, builder()));
    }
}

#[test]
fn plain_edits_write_only_what_they_are_told() {
    let mut world = world();
    world.set_block([0, 5, 0], "sand").unwrap();
    world.fill([2, 5, 0], [3, 5, 0], "oak_fence").unwrap();
    world.set_block([5, 5, 0], "water").unwrap();
    let mut feed = world.watch();
    assert_eq!(world.tick().unwrap(), Default::default());
    world.update().unwrap();
    assert_eq!(feed.take().len(), 0);
    assert_eq!(world.get_block([2, 5, 0]), world.blocks().id("oak_fence").unwrap());
}

#[test]
fn a_flow_and_sand_wait_at_an_unknown_section_and_go_on_when_it_arrives() {
    let mut world = builder().absent(Absent::Unknown).height(-32..=15).build().unwrap();
    let [stone, air] = ["stone", "air"].map(|name| world.blocks().id(name).unwrap());
    world.load_section([0, 0, 0], Section::uniform(air)).unwrap();
    world.load_section([0, -2, 0], Section::uniform(stone)).unwrap();
    world.set_block_and_update([8, 3, 8], "water").unwrap();
    world.set_block_and_update([2, 3, 2], "sand").unwrap();
    (0..700).for_each(|_| _ = world.tick().unwrap());
    let report = world.tick().unwrap();
    assert_eq!((report.booked, report.falling), (0, 1));
    assert!(report.waiting > 0);
    assert_eq!(name_at(&world, [10, 0, 8]), "air");

    world.load_section([0, -1, 0], Section::uniform(air)).unwrap();
    settle(&mut world);
    assert_eq!(name_at(&world, [10, -16, 8]), "water[level=1]");
    assert_eq!(name_at(&world, [2, -16, 2]), "sand");
}

/// A host's ground at a height, for 20 cells each way.
fn add_ground(world: &mut World, y: f32) {
    let [a, b, c, d] = [[-20.0, y, -20.0], [-20.0, y, 20.0], [20.0, y, 20.0], [20.0, y, -20.0]];
    let triangles = [[a, b, c], [a, c, d]].map(|corners| corners.map(|at| at.map(Into::into)));
    let region = Region::new([-20, -20, -20], [20, 20, 20]).triangles(&triangles);
    world.geometry_mut().set_region(&region).unwrap();
}

#[test]
fn water_sand_and_torches_rest_on_a_hosts_own_ground() {
    for height in [0.0, -0.3, 0.3] {
        let mut world = world();
        add_ground(&mut world, height);
        world.set_block_and_update([0, 3, 0], "water").unwrap();
        world.set_block_and_update([12, 9, 0], "sand").unwrap();
        assert_eq!(world.place("torch", Click::new([15, -1, 0], Face::Up)).unwrap().len(), 1);
        settle(&mut world);
        let names = [[8, 0, 0], [0, -1, 0], [12, 0, 0], [15, 0, 0]].map(|at| name_at(&world, at));
        assert_eq!(names, ["water[level=7]", "air", "sand", "torch"], "{height}");
    }
}

#[test]
fn a_block_is_not_placed_in_a_body() {
    let mut world = world();
    world.set_block([0, -1, 0], "stone").unwrap();
    let body = world.add_body(Body::new([0.5, 0.0, 0.5]).unwrap());
    let click = Click::new([0, -1, 0], Face::Up);
    assert_eq!(world.place("stone", click).unwrap(), []);
    world.remove_body(body).unwrap();
    assert_eq!(world.place("stone", click).unwrap(), [BlockPos::new(0, 0, 0)]);
}

#[test]
fn a_hosts_tick_is_saved_and_comes_due_only_for_its_block() {
    let disk = Disk::default();
    let (mut world, _) = opened(&disk, Base::seed(7));
    world.fill([0, 200, 0], [1, 200, 0], "furnace").unwrap();
    let booked = [([0, 200, 0], 10), ([0, 200, 0], 2), ([1, 200, 0], 10)];
    assert_eq!(booked.map(|(at, delay)| world.book_tick(at, delay).unwrap()), [true, false, true]);
    (0..4).for_each(|_| assert_eq!(world.tick().unwrap().due, []));
    world.set_block([0, 200, 0], "furnace[lit=true]").unwrap();
    world.set_block([1, 200, 0], "stone").unwrap();
    world.close().unwrap();

    let (mut world, _) = opened(&disk, Base::saved());
    (4..9).for_each(|_| assert_eq!(world.tick().unwrap().due, []));
    let [due] = world.tick().unwrap().due[..] else { panic!("one tick is due") };
    assert_eq!((due.position, due.block), ([0, 200, 0].into(), world.get_block([0, 200, 0])));
    world.close().unwrap();
    assert_eq!(opened(&disk, Base::saved()).0.tick().unwrap(), Default::default());
}

#[test]
fn a_flood_stops_at_the_memory_limit() {
    let limit = 4 << 20;
    let mut world = builder().meshing(false).memory_limit(limit).build().unwrap();
    world.fill([0, 30_000_000, 0], [63, 30_000_000, 63], "lava").unwrap();
    world.wake([0, 30_000_000, 0], [63, 30_000_000, 63]).unwrap();
    let error = (0..100_000).find_map(|_| world.tick().err()).expect("it meets the limit");
    assert!(matches!(error, WorldError::MemoryLimit { .. }), "{error}");
    assert!(world.memory_bytes() < 2 * limit);
}

#[test]
fn an_eventful_history_has_its_golden_hash() {
    let outcome = |round: &serde_json::Value| format!("{}{}", round["writes"], round["heights"]);
    let history = String::from_iter(eventful::play().iter().map(outcome));
    for name in ["obsidian", "cobblestone\"", "red_concrete\"", "east=true", "waterlogged=true"] {
        assert!(history.contains(name), "{name}");
    }
    assert_eq!(twox_hash::XxHash64::oneshot(0, history.as_bytes()), 0x89c4_8ccb_6858_bf08);
}
