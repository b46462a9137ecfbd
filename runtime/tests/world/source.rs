//! A world that is opened on a storage, and streams and saves itself.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use voxrt_runtime::storage::*;

use crate::disk::Disk;
use crate::*;

const HOME: [f64; 3] = [0.0, 80.0, 0.0];
const AWAY: [f64; 3] = [2000.0, 80.0, 0.0];
const LAMP: [i32; 3] = [3, 200, -3];

/// A world with one viewer, whose view is loaded.
fn opened(options: WorldBuilder, disk: &Disk, base: Base) -> (World, ViewerId) {
    let mut world = options.meshing(false).open(disk.clone(), base).unwrap();
    let viewer = world.add_viewer(HOME, View::new(2)).unwrap();
    assert_eq!(world.update(), Ok(UpdateStatus::Done));
    (world, viewer)
}

fn saved_block(disk: &Disk, cell: [i32; 3]) -> String {
    name_at(&opened(builder(), disk, Base::saved()).0, cell)
}

fn walk(world: &mut World, viewer: ViewerId, to: [f64; 3]) -> Result<UpdateStatus, WorldError> {
    world.move_viewer(viewer, to).unwrap();
    world.update()
}

#[test]
fn a_build_outlasts_a_walk_and_only_its_section_is_written() {
    for threads in [1, 2] {
        let disk = Disk::default();
        let (mut world, viewer) = opened(builder().threads(threads), &disk, Base::seed(7));
        world.set_block(LAMP, "glowstone").unwrap();
        disk.switches().written.clear();
        walk(&mut world, viewer, AWAY).unwrap();
        assert_eq!((world.get_block(LAMP), world.sections().len()), (BlockId::UNKNOWN, 37 * 24));
        walk(&mut world, viewer, HOME).unwrap();
        assert_eq!(name_at(&world, LAMP), "glowstone");
        assert_eq!(disk.switches().written, ["writer", "column/0,-1/12"]);

        // Air above the terrain needs no record.
        world.set_block(LAMP, "air").unwrap();
        world.close().unwrap();
        assert_eq!(disk.records.records("column/"), []);
    }
}

#[test]
fn updates_with_no_time_at_all_still_load_save_and_unload() {
    let disk = Disk::default();
    let (mut world, viewer) = opened(builder(), &disk, Base::seed(7));
    world.set_block(LAMP, "glowstone").unwrap();
    world.move_viewer(viewer, AWAY).unwrap();
    assert_eq!(world.update_for(Duration::ZERO), Ok(UpdateStatus::OutOfTime));
    assert!(world.progress().loaded <= 24);
    while world.update_for(Duration::ZERO) != Ok(UpdateStatus::Done) {}
    assert_eq!((world.progress().loaded, world.sections().len()), (37 * 24, 37 * 24));
    assert_eq!(saved_block(&disk, LAMP), "glowstone");
}

#[test]
fn walking_on_keeps_the_memory_flat() {
    let (mut world, viewer) = opened(builder(), &Disk::default(), Base::seed(7));
    world.set_view(viewer, View::new(2).vertical(2)).unwrap();
    let memory = Vec::from_iter((1..=90).map(|hop| {
        walk(&mut world, viewer, [f64::from(hop) * 96.0, 20.0, 0.0]).unwrap();
        world.memory_bytes()
    }));
    let peak = |hops: &[usize]| *hops.iter().max().unwrap();
    assert!(peak(&memory[60..]) < peak(&memory[..30]) * 5 / 4, "{memory:?}");
}

#[test]
fn dropping_commits_what_is_left_and_reports_a_failure() {
    let (disk, heard) = (Disk::default(), Arc::new(Mutex::new(Vec::new())));
    opened(builder(), &disk, Base::seed(7)).0.set_block(LAMP, "glowstone").unwrap();
    assert_eq!(saved_block(&disk, LAMP), "glowstone");

    let ear = heard.clone();
    let options = builder().on_error(move |error| ear.lock().unwrap().push(error.to_string()));
    let (mut world, _) = opened(options, &disk, Base::saved());
    world.set_block(LAMP, "glass").unwrap();
    disk.switches().is_full = true;
    drop(world);
    assert_eq!(*heard.lock().unwrap(), ["the disk is full"]);
}

#[test]
fn edits_stay_while_commits_fail_and_a_failed_close_hands_the_world_back() {
    let disk = Disk::default();
    let (mut world, viewer) = opened(builder(), &disk, Base::seed(7));
    world.set_block(LAMP, "glowstone").unwrap();
    disk.switches().is_full = true;
    assert_eq!(walk(&mut world, viewer, AWAY).unwrap_err().to_string(), "the disk is full");
    assert_eq!((world.unsaved(), world.progress().loaded), (1, 37 * 24));

    let HandedBack { error, mut world } = world.close().unwrap_err();
    assert_eq!(Some(error), world.save_failure().cloned().map(WorldError::from));
    let mut rescue = Disk::default();
    world.save(&mut rescue).unwrap();
    assert_eq!(saved_block(&rescue, LAMP), "glowstone");

    disk.switches().is_full = false;
    world.update().unwrap();
    assert_eq!((world.unsaved(), world.get_block(LAMP)), (0, BlockId::UNKNOWN));
    assert_eq!(saved_block(&disk, LAMP), "glowstone");
}

#[test]
fn a_damaged_column_is_reported_and_is_never_regenerated() {
    let mut disk = Disk::default();
    opened(builder(), &disk, Base::seed(7)).0.set_block(LAMP, "glowstone").unwrap();
    let mut damaged = disk.records.records("column/");
    damaged[0].value[9] ^= 1;
    disk.commit(&damaged, &[]).unwrap();

    let mut world = builder().open(disk.clone(), Base::saved()).unwrap();
    world.add_viewer(HOME, View::new(2)).unwrap();
    let error = world.update().unwrap_err();
    assert_eq!(error.to_string(), "the saved record `column/0,-1/12` is damaged");
    assert_eq!((world.update(), world.sections().len()), (Ok(UpdateStatus::Done), 36 * 24));
    assert!(world.set_block(LAMP, "stone").is_err());
    drop(world);
    assert_eq!(disk.records.records("column/"), damaged);
}

#[test]
fn a_column_that_could_not_be_read_is_tried_again() {
    let disk = Disk::default();
    let (mut world, viewer) = opened(builder(), &disk, Base::seed(7));
    disk.switches().is_unreadable = true;
    assert_eq!(walk(&mut world, viewer, AWAY).unwrap_err().to_string(), "the disk cannot be read");
    assert_eq!(world.sections(), []);
    disk.switches().is_unreadable = false;
    assert_eq!((world.update(), world.sections().len()), (Ok(UpdateStatus::Done), 37 * 24));
}

#[test]
fn of_two_worlds_on_one_storage_the_later_to_commit_is_refused() {
    let disk = Disk::default();
    let [mut first, mut second] =
        [(); 2].map(|()| opened(builder().on_error(|_| {}), &disk, Base::seed(7)).0);
    first.set_block(LAMP, "glowstone").unwrap();
    second.set_block(LAMP, "glass").unwrap();
    first.flush().unwrap();
    assert!(matches!(second.flush(), Err(WorldError::Storage(StorageError::Refused(_)))));
    assert_eq!(saved_block(&disk, LAMP), "glowstone");
}

#[test]
fn a_saves_settings_win_and_an_option_that_contradicts_them_names_both_values() {
    let disk = Disk::default();
    drop(opened(builder().sky(false).fast_lava(true).height(0..=127), &disk, Base::seed(7)));
    let (world, _) = opened(builder(), &disk, Base::saved());
    assert_eq!((world.dimension().sky, world.dimension().fast_lava), (false, true));
    assert_eq!((world.map().height(), world.terrain().unwrap().seed()), (0..=127, 7));

    let before = disk.records.records("");
    let cases = [
        (builder(), Base::seed(8), "base is seed 7, but the world was given seed 8"),
        (builder().sky(true), Base::saved(), "sky is false, but the world was given true"),
        (builder().height(0..=15), Base::saved(), "is 0 to 127, but the world was given 0 to 15"),
        (builder().fast_lava(false), Base::saved(), "lava is true, but the world was given false"),
    ];
    for (options, base, words) in cases {
        let refusal = options.open(disk.clone(), base).unwrap_err().to_string();
        assert!(refusal.ends_with(words), "{refusal}");
    }
    assert_eq!(disk.records.records(""), before);
}

#[test]
fn settings_that_no_world_can_have_are_not_saved() {
    let disk = Disk::default();
    let refusal = builder().height(3..=20).open(disk.clone(), Base::seed(7)).unwrap_err();
    assert!(refusal.to_string().contains("height"), "{refusal}");
    assert_eq!(disk.records.records(""), []);
    assert!(opened(builder(), &disk, Base::seed(7)).0.set_spawn([f64::NAN; 3]).is_err());
    assert_eq!(saved_block(&disk, LAMP), "air");
}

#[test]
fn a_hosts_generator_is_needed_again_and_its_failure_is_an_error() {
    let disk = Disk::default();
    let stone = Section::uniform(world().blocks().id("stone").unwrap());
    let base = Base::generator(move |column, layers| match column.x {
        ..100 => Ok(layers.take_while(|&y| y < 0).map(|_| stone.clone()).collect()),
        _ => Err("here the map ends".into()),
    });
    let (mut world, viewer) = opened(builder(), &disk, base);
    assert_eq!([-1, 0].map(|y| name_at(&world, [0, y, 0])), ["stone", "air"]);
    assert_eq!(walk(&mut world, viewer, AWAY).unwrap_err().to_string(), "here the map ends");
    let refusal = builder().open(disk, Base::saved()).unwrap_err().to_string();
    assert!(refusal.contains("base is a generator of the host's own"), "{refusal}");
}

#[test]
fn what_lies_above_a_view_shades_it() {
    let disk = Disk::default();
    let mut roofed = world();
    roofed.fill([-64, 5000, -64], [63, 5000, 63], "stone").unwrap();
    roofed.save(&mut disk.clone()).unwrap();
    let (world, _) = opened(builder(), &disk, Base::saved());
    assert_eq!(world.get_light([8, 80, 8]), Some(Light { block: 0, sky: 0 }));

    // Light in a view that is cut off below the surface equals that of whole columns.
    let (whole, _) = opened(builder(), &Disk::default(), Base::seed(7));
    let mut deep = builder().open(Disk::default(), Base::seed(7)).unwrap();
    deep.add_viewer([0.0, -30.0, 0.0], View::new(2).vertical(2)).unwrap();
    deep.update().unwrap();
    let mut cells = BlockBox::new([-16, -40, -16], [31, 0, 31]).cells();
    assert!(cells.all(|cell| deep.get_light(cell) == whole.get_light(cell)));
}

#[test]
fn a_backup_is_an_exact_copy_with_what_is_unloaded_and_what_is_unsaved() {
    let (disk, mut backup) = (Disk::default(), MemoryStorage::new());
    let (mut world, viewer) = opened(builder(), &disk, Base::seed(7));
    world.set_block(LAMP, "glowstone").unwrap();
    walk(&mut world, viewer, AWAY).unwrap();
    for block in ["glass", "air"] {
        world.set_block([2000, 300, 0], block).unwrap();
        world.save(&mut backup).unwrap();
        for prefix in ["column/", "world"] {
            assert_eq!(backup.records(prefix), disk.records.records(prefix));
        }
    }
    assert_eq!(backup.records("column/").len(), 1);
    assert_eq!(world.load(&mut backup), Err(WorldError::HasSource));
}
