//! Calls whose size the host chooses, under an allocator that refuses to pass a limit.
//!
//! An allocation that fails unchecked aborts the whole program, so this is a program of its own.

use std::alloc::System;

use cap::Cap;
use voxrt_core::{BlockBox, BlockId, BlockPos, Light, Section, SectionPos};
use voxrt_lighting::{LightOptions, light_array};
use voxrt_physics::{Body, Input};
use voxrt_runtime::internal::LoadingExt;
use voxrt_runtime::storage::MemoryStorage;
use voxrt_runtime::{World, WorldError};
use voxrt_worldgen::Terrain;

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

/// Any call may need this much without asking first.
const LEAST_ROOM: usize = 2 << 20;

fn with_room<T>(bytes: usize, call: impl FnOnce() -> T) -> T {
    ALLOCATOR.set_limit(ALLOCATOR.allocated() + bytes).unwrap();
    let outcome = call();
    ALLOCATOR.set_limit(usize::MAX).unwrap();
    outcome
}

/// Gives a call more and more room until it succeeds. It must fail at first, and change nothing then.
fn check<T>(
    what: &str,
    world: &mut World,
    mut call: impl FnMut(&mut World) -> Result<T, WorldError>,
) {
    // If the program aborts, this is the last that it has said.
    eprintln!("{what}");
    let mut feed = world.watch();
    let mut room = LEAST_ROOM;
    while let Err(error) = with_room(room, || call(world)) {
        assert!(matches!(error, WorldError::OutOfMemory), "{what}: {error}");
        assert_eq!(feed.take(), [], "{what}");
        room += room / 4;
    }
    assert!(room > LEAST_ROOM, "{what} is too small to run out of memory");
}

fn world() -> World {
    World::builder().threads(1).build().unwrap()
}

fn sections(side: i32) -> Vec<SectionPos> {
    let area = BlockBox::new([0, 0, 0], [side * 16 - 1, 127, side * 16 - 1]);
    let mut sections: Vec<_> = area.sections().collect();
    sections.sort_by_key(|pos| (pos.x, pos.z));
    sections
}

fn boxes() {
    let mut filled = world();
    check("fill", &mut filled, |world| world.fill([1, 1, 1], [700, 700, 700], "stone"));
    check("copy", &mut filled, |world| world.copy([0, 0, 0], [700, 700, 700]));
    check("fill with air", &mut filled, |world| world.fill([5, 5, 5], [690, 690, 690], "air"));

    let area = BlockBox::new([0, 0, 0], [255, 127, 255]);
    let blocks: Vec<_> = (0..area.volume() as u32).map(|cell| BlockId(cell % 97)).collect();
    let mut written = world();
    check("write_blocks", &mut written, |world| world.write_blocks(area, &blocks));
    let clip = written.copy(area.min(), area.max()).unwrap();
    check("paste", &mut world(), |world| world.paste(&clip, [3, 3, 3]));
    check("overlay", &mut world(), |world| world.overlay(&clip, [3, 3, 3]));

    let mut storage = MemoryStorage::new();
    check("save", &mut written, |world| world.save(&mut storage));
    check("load", &mut world(), |world| world.load(&mut storage));
}

fn lists() {
    let many = sections(40);
    let edits: Vec<(BlockPos, _)> = many.iter().map(|pos| (pos.origin(), BlockId(1))).collect();
    check("set_blocks", &mut world(), |world| world.set_blocks(&edits));

    let many = sections(100);
    let solid = || many.iter().map(|&pos| (pos, Section::uniform(BlockId(1))));
    check("load_sections", &mut world(), |world| world.load_sections(solid()));

    let mut generated = world();
    let terrain = Terrain::new(7, generated.blocks()).unwrap();
    let some = sections(20);
    check("load_terrain", &mut generated, |world| world.load_terrain(&terrain, &some));
}

fn arrays_of_light() {
    let mut world = world();
    let glowstone = world.resolve_block("glowstone").unwrap();
    let stone = world.resolve_block("stone").unwrap();
    // A sheet has many columns, a tower has tall tasks, and a cube has much light in each task.
    for size in [[640, 1, 480], [16, 16_000, 16], [160, 160, 160]] {
        for coloured in [false, true] {
            let cells = size.into_iter().map(usize::from).product();
            let blocks = Vec::from_iter((0..cells).map(|cell| match cell % 97 {
                0 => glowstone,
                1..10 => stone,
                _ => BlockId::AIR,
            }));
            let mut options = LightOptions::default();
            options.coloured = coloured;
            let mut light = vec![Light::default(); cells];
            check("light_array", &mut world, |world| {
                Ok(light_array(world.blocks(), size, &blocks, options, &mut light)?)
            });
        }
    }
}

fn bodies() {
    let mut world = world();
    let steps: Vec<_> =
        (0..20_000).map(|_| (world.add_body(Body::default()), Input::new())).collect();
    check("step_all", &mut world, |world| world.step_all(&steps));
    let sequences = vec![[Input::new()]; 20_000];
    check("play", &mut world, |world| world.play(&Body::default(), &sequences));
}

fn worlds_and_threads() {
    let mut world = world();
    check("a new world", &mut world, |_| World::builder().build());
    check("threads", &mut world, |world| {
        World::builder().blocks(world.blocks().clone()).threads(1024).build()
    });
}

fn jobs() {
    let mut world = World::builder().threads(1).light(false).build().unwrap();
    world.fill([0, 0, 0], [2000, 40, 2000], "stone").unwrap();
    world.update_light().unwrap();
    let first = with_room(LEAST_ROOM, || world.take_jobs(usize::MAX)).unwrap();
    let rest = world.take_jobs(usize::MAX).unwrap();
    assert!(!first.is_empty() && first.len() < rest.len());
}

/// One test, as the limit is that of the whole program.
#[test]
fn a_call_that_is_too_large_for_the_memory_fails_and_changes_nothing() {
    boxes();
    lists();
    arrays_of_light();
    bodies();
    worlds_and_threads();
    jobs();
}
