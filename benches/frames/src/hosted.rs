//! Hosts that run the jobs, or supply the sections, themselves.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use voxrt::{Absent, BlockPos, Job, JobRunner, View};

use crate::calls::{Calls, builder, scaled_side};
use crate::report::Outcome;
use crate::updates::Crowd;

/// A host takes four jobs in each frame and finishes them in the next, while one block changes in
/// every frame. A call is all that one frame asks of the world.
pub fn jobs_while_editing(scale: usize) -> Result<Outcome> {
    let half = scaled_side(15, scale) * 16;
    let mut world = builder().build()?;
    world.add_viewer([0.0; 3], View::NONE)?;
    world.fill([-half, -8, -half], [half - 1, 0, half - 1], "stone")?;
    let sections = world.sections().len();
    let cell = BlockPos::new(0, 1, 0);

    let mut calls = Calls::default();
    let mut runner = JobRunner::new();
    let mut results = Vec::new();
    let mut meshed = HashSet::new();
    let mut jobs = 0;
    let mut meshes_of_cell = 0;
    while meshed.len() < sections {
        ensure!(calls.count() < sections, "only {} of {sections} have a mesh", meshed.len());
        let block = ["torch", "stone", "air"][calls.count() % 3];
        let taken = calls.time(|| {
            world.set_block(cell, block)?;
            results.drain(..).for_each(|result| _ = world.finish_job(result));
            world.take_jobs(4)
        })?;
        jobs += taken.len();
        results.extend(taken.iter().map(|job| runner.run(job)));
        for mesh in world.take_meshes() {
            meshes_of_cell += usize::from(mesh.section == cell.section());
            meshed.insert(mesh.section);
        }
    }
    let note = format!("{jobs} jobs for {sections} sections; {meshes_of_cell} meshes of the block");
    Ok(Outcome::of(calls, note))
}

/// Of 300 viewers, one crosses a border in each frame. A call takes what has come and gone.
pub fn take_wanted(scale: usize) -> Result<Outcome> {
    let mut world = builder().absent(Absent::Unknown).height(-64..=319).build()?;
    let half = scaled_side(160, scale) * 16;
    let mut crowd = Crowd::new(&mut world, 300 * scale, half, View::new(8))?;
    while !world.take_wanted(1 << 16).is_empty() {}
    let mut calls = Calls::default();
    let mut sections = 0;
    for frame in 0..2000 {
        crowd.move_one(&mut world, frame)?;
        sections +=
            calls.time(|| world.take_wanted(usize::MAX).len() + world.take_unwanted().len());
    }
    Ok(Outcome::of(calls, format!("{sections} sections came or went")))
}

/// Jobs are taken as bytes after a pack of 10,000 blocks has been loaded. A call makes one's bytes.
pub fn job_bytes(scale: usize) -> Result<Outcome> {
    let mut world = builder().build()?;
    let mut pack_bytes = 0;
    for pack in 0..scale {
        let block = |index| {
            format!(
                r##""pack{pack}:block_{index}": {{ "colour": "#{index:06x}", "shape": [[0, 0, 0, 16, {}, 16]], "opacity": 0, "emission": {} }}"##,
                1 + index % 16,
                index % 2,
            )
        };
        let blocks: Vec<_> = (0..10_000).map(block).collect();
        let text = format!(r#"{{ "blocks": {{ {} }} }}"#, blocks.join(",\n"));
        pack_bytes += text.len();
        world.load_pack(&text)?;
    }
    world.fill([-256, 0, -256], [255, 0, 255], "pack0:block_6")?;
    let mut calls = Calls::default();
    let mut runner = JobRunner::new();
    let mut sizes = Vec::new();
    while let Some(job) = world.take_jobs(1)?.pop() {
        let bytes = calls.time(|| Job::to_bytes(&job));
        sizes.push(bytes.len());
        world.finish_job(voxrt::JobResult::from_bytes(&runner.run_bytes(&bytes)?)?);
    }
    let mean = sizes.iter().sum::<usize>() / sizes.len();
    Ok(Outcome::of(
        calls,
        format!("{} KB a job, with {} KB of packs", mean >> 10, pack_bytes >> 10),
    ))
}
