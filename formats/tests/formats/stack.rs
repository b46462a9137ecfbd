//! The deepest calls, on a thread with the small stack of an engine's job system.

use voxrt_formats::{GlbOptions, ImportOptions, WorldFiles};
use voxrt_runtime::storage::MemoryStorage;
use voxrt_runtime::{Base, JobRunner, UpdateStatus, View, World};

use crate::build::*;

const STACK_BYTES: usize = 128 << 10;

fn use_a_world(region: &[u8]) {
    let builder = World::builder().threads(1).coloured_light(true);
    let mut world = builder.open(MemoryStorage::new(), Base::seed(7)).unwrap();
    world.add_viewer([0.0, 80.0, 0.0], View::new(2).vertical(2)).unwrap();
    assert_eq!(world.update(), Ok(UpdateStatus::Done));

    world.import(region, &ImportOptions::default()).unwrap();
    let clip = world.copy([0, 60, 0], [20, 90, 20]).unwrap();
    world.paste(&clip, [-9, 61, -9]).unwrap();
    let mut runner = JobRunner::new();
    while let Some(job) = world.take_jobs(1).unwrap().pop() {
        assert!(world.finish_job(runner.run(&job)));
    }
    assert!(world.take_meshes().any(|mesh| !mesh.triangles().opaque.indices.is_empty()));
    assert!(world.export_glb(&GlbOptions::default()).unwrap().starts_with(b"glTF"));
    world.save(&mut MemoryStorage::new()).unwrap();
}

#[test]
fn a_world_works_on_a_stack_of_128_kib() {
    let region = region_of("mod:ruby");
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    thread.spawn(move || use_a_world(&region)).unwrap().join().unwrap();
}
