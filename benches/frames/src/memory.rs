//! What worlds really hold, by a count of all allocations.

use anyhow::Result;
use voxrt::{Batch, BlockBox, BlockId, Section, UpdateStatus};

use crate::calls::{BUDGET, Calls, builder, settle};
use crate::growth::colour;
use crate::report::Outcome;

/// Does some work, and gives its result with the bytes that are allocated while that lives.
fn with_bytes_held<R>(work: impl FnOnce() -> Result<R>) -> Result<(R, f64)> {
    let mut result = None;
    let counted = allocation_counter::measure(|| result = Some(work()));
    Ok((result.expect("it has run")?, counted.bytes_current as f64))
}

fn megabytes(bytes: f64) -> String {
    format!("{:.1} MB", bytes / 1e6)
}

/// 50 new colours are painted into a world that has 100,000, and its meshes are kept. A call paints
/// one and updates.
pub fn new_colours_with_kept_meshes(scale: usize) -> Result<Outcome> {
    let old_colours = 100_000;
    let mut world = builder().build()?;
    for number in 0..old_colours {
        colour(&mut world, number)?;
    }
    let mut calls = Calls::default();
    let (_meshes, held) = with_bytes_held(|| {
        let mut meshes = Vec::new();
        for index in 0..50 * scale {
            calls.time(|| -> Result<_> {
                let block = colour(&mut world, old_colours + index)?;
                world.set_block([index as i32 * 16, 0, 0], block)?;
                Ok(world.update()?)
            })?;
            meshes.extend(world.take_meshes());
        }
        Ok(meshes)
    })?;
    Ok(Outcome::of(calls, format!("{} more are held", megabytes(held))))
}

/// 5,120 checkerboard sections are meshed in batches of 2³, with 32 MB for each limit, and every
/// mesh is taken.
pub fn batches(scale: usize) -> Result<Outcome> {
    let limit = scale * (32 << 20);
    let mut calls = Calls::default();
    let (world, held) = with_bytes_held(|| {
        let mut world =
            builder().batch(Batch::Two).mesh_limit(limit).memory_limit(limit).build()?;
        let stone = world.resolve_block("stone")?;
        let is_solid = |at: usize| (at + at / 16 + at / 256).is_multiple_of(2);
        let cells = std::array::from_fn(|at| if is_solid(at) { stone } else { BlockId::AIR });
        for pos in BlockBox::new([0; 3], [512 * scale as i32 - 1, 159, 255]).sections() {
            world.load_section(pos, Section::from_ids(&cells))?;
        }
        let mut status = UpdateStatus::OutOfTime;
        while status != UpdateStatus::Done {
            status = calls.time(|| world.update_for(BUDGET))?;
            world.take_meshes().for_each(drop);
        }
        Ok(world)
    })?;
    let counted = world.memory_bytes() as f64;
    let note = format!("{} are held, and it counts {}", megabytes(held), megabytes(counted));
    Ok(Outcome::of(calls, note))
}

/// 1,000 worlds of one block each are kept. A call makes, lights and meshes one.
pub fn small_worlds(scale: usize) -> Result<Outcome> {
    let mut calls = Calls::default();
    let (worlds, held) = with_bytes_held(|| {
        let mut worlds = Vec::with_capacity(1000 * scale);
        for _ in 0..1000 * scale {
            worlds.push(calls.time(|| -> Result<_> {
                let mut world = builder().build()?;
                world.set_block([0; 3], "stone")?;
                settle(&mut world)?;
                Ok(world)
            })?);
        }
        Ok(worlds)
    })?;
    let counted: usize = worlds.iter().map(|world| world.memory_bytes()).sum();
    let note =
        format!("{} are held, and they count {}", megabytes(held), megabytes(counted as f64));
    Ok(Outcome::of(calls, note))
}
