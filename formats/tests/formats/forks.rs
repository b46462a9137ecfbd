//! Worlds and saves in a process that `fork` has made, as Python's multiprocessing does.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use voxrt_core::BlockTable;
use voxrt_formats::{ImportOptions, JavaWorld, SaveFile, WorldFiles};
use voxrt_runtime::storage::{MemoryStorage, Storage};
use voxrt_runtime::{Base, UpdateStatus, View, World};

use crate::build::*;

/// A child that has not ended after this many seconds hangs.
const PATIENCE: u32 = 60;

/// Runs `work` in a forked process, on its copy of `value`, and gives the parent's back.
fn in_child<T>(value: T, work: impl FnOnce(T)) -> T {
    // SAFETY: the child runs only `work`, and leaves without returning into the test harness.
    let child = unsafe { libc::fork() };
    assert!(child >= 0);
    if child == 0 {
        // SAFETY: these calls take only numbers.
        unsafe {
            libc::alarm(PATIENCE);
            libc::_exit(catch_unwind(AssertUnwindSafe(|| work(value))).is_err().into());
        }
    }
    let mut status = 0;
    // SAFETY: `status` outlives the call.
    assert_eq!(unsafe { libc::waitpid(child, &mut status, 0) }, child);
    assert_eq!(status, 0, "the child has failed, or has hung");
    value
}

#[test]
fn a_child_updates_and_imports_without_its_parents_threads() {
    let file = region(&[[0, 0], [1, 0], [2, 0]].map(|at| (at, solid(at, "stone"))));
    let options = ImportOptions::default();
    let mut world = World::builder().threads(2).build().unwrap();
    world.fill([0, 32, 0], [99, 35, 99], "stone").unwrap();
    world.update().unwrap();
    JavaWorld::open(&file, &mut BlockTable::new(), &options).unwrap();

    in_child(world, |mut world| {
        world.fill([0, 40, 0], [99, 40, 99], "glowstone").unwrap();
        assert_eq!(world.update(), Ok(UpdateStatus::Done));
        assert_eq!(world.get_light([50, 42, 50]).unwrap().block, 13);
        assert_eq!(world.import(&file, &options).unwrap().sections, 3);
        let alone = JavaWorld::open(&file, &mut BlockTable::new(), &options).unwrap();
        assert_eq!(alone.chunks.len(), 3);
    });
}

#[test]
fn a_child_is_refused_its_parents_save_and_leaves_it_whole_and_locked() {
    for threads in [1, 2] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("world.voxrt");
        let builder = World::builder().threads(threads).height(0..=15);
        let mut world = builder.open(SaveFile::create(&path).unwrap(), Base::saved()).unwrap();
        world.add_viewer([0.0; 3], View::new(2)).unwrap();
        world.update().unwrap();
        world.set_block([0, 0, 0], "stone").unwrap();
        let before = fs::read(&path).unwrap();
        let files_before = fs::read_dir(folder.path()).unwrap().count();

        let world = in_child(world, |mut world| {
            world.set_block([1, 0, 0], "dirt").unwrap();
            world.add_viewer([500.0, 0.0, 0.0], View::new(2)).unwrap();
            assert_fails(world.update_for(Duration::from_secs(1)), "forked");
            assert_fails(world.update(), "forked");
            assert_fails(world.flush(), "forked");
            assert_fails(world.save(&mut MemoryStorage::new()), "forked");
            assert_fails(world.close(), "forked");
        });

        assert!(fs::read(&path).unwrap() == before);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), files_before);
        assert_fails(SaveFile::open(&path), "another program has it open");
        world.close().unwrap();
        let mut saved = World::new();
        saved.load(&mut SaveFile::open(&path).unwrap()).unwrap();
        let names = [0, 1].map(|x| saved.blocks().name(saved.get_block([x, 0, 0])));
        assert_eq!(names, ["stone", "air"]);
    }
}

#[test]
fn a_child_can_neither_use_nor_unlock_a_file_that_its_parent_has_open() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.voxrt");
    let mut file = in_child(SaveFile::create(&path).unwrap(), |mut file| {
        assert_fails(file.get("world"), "forked");
        assert_fails(file.commit(&[], &[]), "forked");
    });
    assert_fails(SaveFile::open(&path), "another program has it open");
    assert_eq!(file.commit(&[], &[]), Ok(()));
}
