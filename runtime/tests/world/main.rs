//! The world as a host uses it.

mod allocations;
mod awaiting;
mod biomes;
mod bodies;
mod body_saving;
mod cell_data;
mod clips;
mod colliders;
mod disk;
mod editing;
mod eventful;
mod explosions;
mod feed;
mod jobs;
mod limits;
mod model;
mod paths;
mod projectiles;
mod random;
mod resting;
mod saving;
mod scheduling;
mod source;
mod streaming;
mod ticking;
mod volumes;

use std::collections::BTreeMap;

use voxrt_core::internal::MapBiomesExt;
use voxrt_core::*;
use voxrt_mesher::PackedMesh;
use voxrt_runtime::internal::{LoadingExt, WorldBiomesExt};
use voxrt_runtime::*;
use voxrt_updates::{Blast, Click};

/// What a host has on screen.
#[derive(Debug, Default, PartialEq)]
struct Screen(BTreeMap<SectionPos, PackedMesh>);

impl Screen {
    /// Takes the world's meshes, and returns their sections in order.
    fn take(&mut self, world: &mut World) -> Vec<SectionPos> {
        let show = |mesh: SectionMesh| {
            match mesh.packed.is_empty() {
                true => self.0.remove(&mesh.section),
                false => self.0.insert(mesh.section, mesh.packed),
            };
            mesh.section
        };
        world.take_meshes().map(show).collect()
    }

    fn refresh(&mut self, world: &mut World) -> Vec<SectionPos> {
        assert_eq!(world.update(), Ok(UpdateStatus::Done));
        self.take(world)
    }

    /// What a new world with the same blocks and biomes shows.
    fn fresh(world: &World, builder: WorldBuilder) -> Self {
        let mut copy = builder.blocks(world.blocks().clone()).build().unwrap();
        let sections = world.sections().into_iter().map(|pos| (pos, world.section(pos).unwrap()));
        copy.set_hashed_biome_seed(world.map().biome_seed());
        copy.load_sections(sections).unwrap();
        let mut screen = Self::default();
        screen.refresh(&mut copy);
        screen
    }
}

fn builder() -> WorldBuilder {
    static TABLE: std::sync::LazyLock<std::sync::Arc<BlockTable>> =
        std::sync::LazyLock::new(|| BlockTable::builtin().into());
    World::builder().blocks(TABLE.clone()).threads(1)
}

fn world() -> World {
    builder().build().unwrap()
}

fn section(x: i32, y: i32, z: i32) -> SectionPos {
    SectionPos::new(x, y, z)
}

fn name_at(world: &World, pos: impl Into<BlockPos>) -> String {
    world.blocks().name(world.get_block(pos))
}

/// Runs all of a world's work as a host's jobs.
fn run_jobs(world: &mut World, runner: &mut JobRunner, as_bytes: bool) {
    loop {
        let jobs = world.take_jobs(3).unwrap();
        if jobs.is_empty() {
            return;
        }
        for job in jobs.iter().rev() {
            assert!(world.finish_job(run(runner, job, as_bytes)));
        }
    }
}

fn run(runner: &mut JobRunner, job: &Job, as_bytes: bool) -> JobResult {
    match as_bytes {
        true => JobResult::from_bytes(&runner.run_bytes(&job.to_bytes()).unwrap()).unwrap(),
        false => runner.run(job),
    }
}

/// Ticks until nothing is booked and nothing falls, and gives the last report.
fn settle(world: &mut World) -> WorldTick {
    let mut reports = (0..100_000).map(|_| world.tick().unwrap());
    reports.find(|report| report.booked + report.falling == 0).expect("it comes to rest")
}
