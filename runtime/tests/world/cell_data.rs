//! A host's bytes on cells.

use voxrt_runtime::storage::*;

use crate::disk::Disk;
use crate::*;

const CHEST: [i32; 3] = [3, 200, -3];

fn with_chest(mut world: World) -> World {
    world.set_block(CHEST, "chest").unwrap();
    world.set_data(CHEST, CellData::new("gold").shared(true)).unwrap();
    world
}

fn data_changes(feed: &mut Feed) -> usize {
    feed.take().into_iter().filter(|change| change.kind == ChangeKind::Data(CHEST.into())).count()
}

#[test]
fn data_stays_through_changes_of_state_and_goes_with_its_block() {
    let removals: [fn(&mut World); 6] = [
        |world| _ = world.set_block(CHEST, "stone").unwrap(),
        |world| _ = world.break_block(CHEST).unwrap(),
        |world| world.fill([-40, 190, -40], [40, 220, 40], "air").unwrap(),
        |world| _ = world.fill_volume(Volume::ball(CHEST, 3.0), "glass").unwrap(),
        |world| world.write_blocks(BlockBox::new(CHEST, CHEST), &[BlockId::AIR]).unwrap(),
        |world| world.paste(&world.copy([0; 3], [0; 3]).unwrap(), CHEST).unwrap(),
    ];
    for remove in removals {
        let mut world = with_chest(world());
        world.set_block(CHEST, "chest[facing=east]").unwrap();
        world.fill([0, 200, -5], [5, 200, 5], "chest[facing=west]").unwrap();
        assert_eq!(world.get_data(CHEST).unwrap().bytes(), b"gold");
        remove(&mut world);
        assert_eq!(world.get_data(CHEST), None);
        world.set_block(CHEST, "chest").unwrap();
        assert_eq!(world.get_data(CHEST), None);
    }
}

#[test]
fn the_feed_tells_of_data_that_is_set_removed_or_dropped() {
    let mut world = with_chest(world());
    let mut feed = world.watch();
    world.set_data(CHEST, CellData::new("gold").shared(true)).unwrap();
    assert_eq!(data_changes(&mut feed), 0);
    assert_eq!(world.remove_data(CHEST).unwrap().bytes(), b"gold");
    assert_eq!(data_changes(&mut feed), 1);
    world.set_data(CHEST, CellData::new("")).unwrap();
    assert_eq!(data_changes(&mut feed), 1);
    world.set_block(CHEST, "air").unwrap();
    assert_eq!(data_changes(&mut feed), 1);
}

#[test]
fn a_clip_carries_data_to_another_place_and_world() {
    let clip = with_chest(world()).copy([0, 199, -4], [4, 201, 0]).unwrap();
    let mut world = world();
    world.set_block([100, 0, 100], "oak_sign").unwrap();
    world.set_data([100, 0, 100], CellData::new("kept under air")).unwrap();
    world.overlay(&clip, [100, 0, 100]).unwrap();
    assert_eq!(world.get_data([103, 1, 101]), Some(&CellData::new("gold").shared(true)));
    assert_eq!(world.cells_with_data([6, 0, 6]), [[100, 0, 100], [103, 1, 101]].map(Into::into));
}

#[test]
fn data_is_saved_and_unloaded_with_its_section() {
    let expected = Some(&CellData::new("gold").shared(true));
    let (mut storage, mut copy) = (MemoryStorage::new(), world());
    with_chest(world()).save(&mut storage).unwrap();
    copy.load(&mut storage).unwrap();
    assert_eq!(copy.get_data(CHEST), expected);

    let disk = Disk::default();
    let open = |base| {
        let mut world = builder().meshing(false).open(disk.clone(), base).unwrap();
        let viewer = world.add_viewer([0.0, 200.0, 0.0], View::new(2).vertical(2)).unwrap();
        world.update().unwrap();
        (world, viewer)
    };
    let (world, viewer) = open(Base::seed(7));
    let mut world = with_chest(world);
    for (x, expected) in [(2000.0, None), (0.0, expected)] {
        world.move_viewer(viewer, [x, 200.0, 0.0]).unwrap();
        world.update().unwrap();
        assert_eq!(world.get_data(CHEST), expected);
    }
    // No block changes, in a section that the generator leaves empty.
    world.set_data([3, 210, 3], CellData::new("in the air")).unwrap();
    world.remove_data(CHEST);
    world.close().unwrap();
    let (world, _) = open(Base::saved());
    assert_eq!(world.get_data([3, 210, 3]).unwrap().bytes(), b"in the air");
    assert_eq!(world.get_data(CHEST), None);
}

#[test]
fn data_past_a_limit_is_refused_and_changes_nothing() {
    let mut world = with_chest(world());
    let most = vec![7; CellData::MAX_BYTES];
    let error = world.set_data(CHEST, CellData::new([&most[..], &[7]].concat())).unwrap_err();
    assert!(error.to_string().contains("its limit is 2097152"), "{error}");
    assert_eq!(world.get_data(CHEST).unwrap().bytes(), b"gold");
    assert!(world.set_data([0, 200, -3], CellData::new(&most).shared(true)).is_err());

    let fits = |x: &i32| world.set_data([*x, 0, 0], CellData::new(&most)).is_ok();
    assert_eq!((0..16).filter(fits).count(), CellData::MAX_SECTION_BYTES / CellData::MAX_BYTES);
    assert!(world.memory_bytes() > CellData::MAX_SECTION_BYTES);
}

#[test]
fn cut_or_flipped_bytes_of_data_and_ticks_never_panic() {
    let mut world = with_chest(world());
    world.book_tick(CHEST, 9).unwrap();
    world.set_block_and_update([5, 203, -5], "sand").unwrap();
    world.set_block_and_update([7, 203, -7], "water").unwrap();
    (0..4).for_each(|_| _ = world.tick().unwrap());
    let pos = BlockPos::from(CHEST).section();
    let bytes = world.section_bytes(pos).unwrap();
    for at in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[at] ^= 0x81;
        for damaged in [&bytes[..at], &flipped] {
            assert!(world.load_section_bytes(pos, damaged).is_err());
        }
    }
    assert_eq!(world.section_bytes(pos).unwrap(), bytes);
}
