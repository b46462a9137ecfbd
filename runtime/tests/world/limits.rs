//! Memory, and input that is refused.

use voxrt_runtime::internal::LoadingExt;

use super::*;

#[test]
fn a_uniform_section_costs_at_most_64_bytes() {
    // 26 × 32 × 32 sections fill the hash tables almost to the point at which they double.
    let bytes = |layers: i32| {
        let mut world = builder().absent(Absent::Unknown).meshing(false).build().unwrap();
        world.fill([0, 0, 0], [511, 16 * layers - 1, 511], "glass").unwrap();
        world.update().unwrap();
        assert_eq!(world.get_light([100, 100, 100]), Some(Light { block: 0, sky: 15 }));
        world.memory_bytes()
    };
    // The tables then have a slot for each of 32 × 32 × 32.
    let each = (bytes(52) - bytes(26)) / (32 * 32 * 32);
    assert!(each <= 64, "{each} bytes");
}

#[test]
fn passing_the_memory_limit_is_an_error_that_changes_nothing() {
    let mut world = builder().memory_limit(1 << 20).build().unwrap();
    let refused = world.fill([0, 0, 0], [1023, 1023, 1023], "stone").unwrap_err();
    assert!(refused.to_string().contains("memory limit is 1048576"), "{refused}");
    assert_eq!(world.sections(), []);
    let placed = (0..).take_while(|at| world.set_block([at * 64, 0, 0], "torch").is_ok()).count();
    assert!((100..2000).contains(&placed));
    assert!(matches!(world.update(), Err(WorldError::MemoryLimit { .. })));
    assert!(world.memory_bytes() < 2 << 20, "{placed} torches took {}", world.memory_bytes());
    world.set_block([0, 0, 0], BlockId::AIR).expect("digging is always allowed");
}

#[test]
fn at_the_memory_limit_every_way_of_freeing_works_and_a_refused_colour_is_not_added() {
    let mut world = builder().memory_limit(1 << 20).build().unwrap();
    let placed = (0..).take_while(|at| world.set_block([at * 64, 0, 0], "torch").is_ok()).count();
    let states = world.blocks().len();
    assert!(world.set_block([0, 64, 0], "#123456").is_err());
    assert!(world.fill([0, 64, 0], [9, 69, 9], "#123456").is_err());
    assert_eq!(world.blocks().len(), states);

    world.set_blocks(&[([0, 0, 0].into(), BlockId::AIR)]).unwrap();
    world.fill([64, 0, 0], [70, 5, 5], "air").unwrap();
    world.write_blocks(BlockBox::new([128, 0, 0], [128, 0, 0]), &[BlockId::AIR]).unwrap();
    world.paste(&world.copy([0, 99, 0], [0, 99, 0]).unwrap(), [192, 0, 0]).unwrap();
    assert_eq!(world.sections().len(), placed - 4);
}

#[test]
fn a_block_that_is_moved_far_and_removed_leaves_no_memory_and_no_records() {
    let (mut world, mut screen) = (world(), Screen::default());
    let mut storage = storage::MemoryStorage::new();
    world.set_block([0, 0, 0], "stone").unwrap();
    screen.refresh(&mut world);
    let at_first = world.memory_bytes();
    for step in 1..=100_000 {
        world.set_block([step * 16, 0, 0], "stone").unwrap();
        world.set_block([(step - 1) * 16, 0, 0], "air").unwrap();
        if step % 5000 == 1 {
            screen.refresh(&mut world);
            world.save(&mut storage).unwrap();
        }
    }
    world.set_block([100_000 * 16, 0, 0], "air").unwrap();
    screen.refresh(&mut world);
    world.save(&mut storage).unwrap();
    assert_eq!((world.sections().len(), screen.0.len()), (0, 0));
    assert_eq!(storage.records("column/"), []);
    // The kernels' scratch has grown to its full size.
    assert!(world.memory_bytes() < at_first + 100_000, "{at_first}, {}", world.memory_bytes());
}

#[test]
fn a_bad_edit_names_its_cause_and_changes_nothing() {
    let mut world = builder().height(-64..=319).build().unwrap();
    let states = world.blocks().len();
    let errors = [
        (world.set_block([0, 0, 0], "stoen").map(drop), "did you mean `stone`"),
        (world.set_block([0, 320, 0], "#123456").map(drop), "from -64 to 319"),
        (world.set_block([i32::MAX, 0, 0], "stone").map(drop), "out of range"),
        (world.fill([0, 0, 0], [0, 0, 0], BlockId::UNKNOWN), "no block with the id"),
        (world.fill([0, 0, 0], [1 << 20, 0, 1 << 20], "stone"), "limit for one call"),
        (world.write_blocks(BlockBox::new([0; 3], [1; 3]), &[BlockId(1); 7]), "8 cells"),
        (world.set_blocks(&[([0; 3].into(), BlockId(1)), ([0, 999, 0].into(), BlockId(1))]), "999"),
        (world.load_sections([0, 99].map(|y| (section(0, y, 0), Section::default()))), "height"),
        (world.set_sky_heights(ColumnPos::new(0, 0), &[i32::MAX; 256]), "out of range"),
    ];
    for (result, cause) in errors {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!((world.sections(), world.blocks().len()), (vec![], states));
    assert!(builder().threads(1 << 20).build().is_err());
}

#[test]
fn the_edges_of_space_light_and_mesh() {
    let (mut world, mut screen) = (world(), Screen::default());
    for at in [-COORDINATE_LIMIT, COORDINATE_LIMIT - 1] {
        world.set_block([at; 3], "glowstone").unwrap();
    }
    run_jobs(&mut world, &mut JobRunner::new(), true);
    assert_eq!(screen.refresh(&mut world).len(), 2);
    for at in [i32::MIN, i32::MAX] {
        assert_eq!(world.get_block([at; 3]), BlockId::AIR);
        assert_eq!(world.get_light([at; 3]).unwrap().block, 0);
        assert_eq!((world.collision_boxes([at; 3]), world.emitters([at; 3])), (vec![], vec![]));
        assert!(!world.unload_section([at; 3]));
    }
}

#[test]
fn batches_keep_no_more_parts_than_the_limit_and_an_edit_still_gives_the_whole_batch() {
    let options = || builder().batch(Batch::Two).light(false);
    let mut world = options().mesh_limit(4 << 20).build().unwrap();
    let stone = world.resolve_block("stone").unwrap();
    let is_solid = |at: usize| (at + at / 16 + at / 256).is_multiple_of(2);
    let cells = std::array::from_fn(|at| if is_solid(at) { stone } else { BlockId::AIR });
    let checkerboard = Section::from_ids(&cells);
    let places = BlockBox::new([0; 3], [95, 31, 63]).sections();
    world.load_sections(places.map(|pos| (pos, checkerboard.clone()))).unwrap();
    let mut screen = Screen::default();
    let mut settle = |world: &mut World| {
        while world.update().unwrap() == UpdateStatus::MeshesFull {
            screen.take(world);
        }
        let with_meshes = world.memory_bytes();
        screen.take(world);
        with_meshes
    };
    settle(&mut world);
    // The 48 meshes have 9 MB of quads.
    let at_rest = world.memory_bytes();
    assert!(at_rest < 2 << 20, "{at_rest}");

    world.set_block([40, 8, 40], "glass").unwrap();
    assert!(settle(&mut world) > at_rest + 100_000, "a mesh that waits counts");
    assert_eq!(screen, Screen::fresh(&world, options()));
}
