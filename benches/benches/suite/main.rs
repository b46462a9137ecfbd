//! The criterion suite: `cargo bench -p voxrt-benches`. `VOXRT_WORLD` adds a Java world to its scenes.

mod crowds;
mod kernels;
mod paths;
mod updates;
mod world;

use std::path::PathBuf;
use std::time::Duration;

use criterion::Criterion;
use voxrt::internal::{PackedMeshExt, SectionMapExt};
use voxrt_benches::scenes::{self, SCENES, Scene};

fn main() -> anyhow::Result<()> {
    let criterion = Criterion::default().warm_up_time(Duration::from_millis(500)).sample_size(30);
    let criterion = &mut criterion.measurement_time(Duration::from_secs(2)).configure_from_args();
    let path = std::env::var_os("VOXRT_WORLD").map(PathBuf::from);
    let java = path.as_deref().map(scenes::java).transpose()?.as_ref().map(Scene::sample);
    for scene in SCENES.iter().map(|scene| scene()).chain(java) {
        print_sizes(&scene);
        kernels::storage(criterion, &scene);
        kernels::light(criterion, &scene);
        kernels::meshing(criterion, &scene);
        world::edits(criterion, &scene);
        world::bodies_and_rays(criterion, &scene);
        paths::paths(criterion, &scene);
    }
    crowds::many_bodies(criterion);
    updates::burst_dam(criterion);
    world::generation(criterion);
    world::import(criterion, path.as_deref());
    criterion.final_summary();
    Ok(())
}

/// What criterion does not measure: the size of the output, and memory.
fn print_sizes(scene: &Scene) {
    let mut world = scene.world(1);
    world.update().expect("no limit");
    let mut quads = 0;
    let mut bytes = 0;
    for mesh in world.take_meshes() {
        quads += mesh.packed.quads().len();
        bytes += mesh.packed.memory_bytes();
    }
    let sections = scene.sections.len();
    eprintln!(
        "{}: {sections} sections; {quads} quads in {bytes} bytes; blocks take {} bytes a section, and the whole world {}",
        scene.name,
        world.map().memory_bytes() / sections,
        world.memory_bytes() / sections,
    );
}
