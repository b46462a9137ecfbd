//! Races of voxrt against itself: two threads against one, a world against its bare kernels, and a
//! large job against a small one.

use std::hint::black_box;

use anyhow::{Result, ensure};
use voxrt::internal::LoadingExt;
use voxrt::mesh::{MeshOptions, Mesher, PackedMesh};
use voxrt::{Absent, BlockId, BlockPos, ColumnPos, Section, SectionPos, UpdateStatus, World};

use super::race::Race;
use super::timing::{Repeats, Times, time};
use crate::scenes::Scene;

/// The time that it takes to light and mesh all that is waiting.
fn time_update(world: &mut World) -> f64 {
    time(|| _ = world.update().expect("no limit"))
}

/// The hash of the meshes that a world has ready.
fn take_mesh_hash(world: &mut World) -> u64 {
    world.take_meshes().fold(0, |sum, mesh| sum.wrapping_add(mesh.digest()))
}

pub fn threads(scene: &Scene) -> Result<Race> {
    let hash_on = |threads| {
        let mut world = scene.world(threads);
        time_update(&mut world);
        take_mesh_hash(&mut world)
    };
    ensure!(hash_on(2) == hash_on(1), "the meshes differ");
    let time_on = |threads| time_update(&mut scene.world(threads));
    let times = Repeats { turns: 10, runs: 2 }.least(|| time_on(2), || time_on(1));
    Ok(Race::new("threads", "voxrt on one thread", "world", times))
}

/// Times one edit, up to its finished meshes, and lists their sections in `remeshed`.
fn time_edit(
    world: &mut World,
    cell: BlockPos,
    block: BlockId,
    remeshed: &mut Vec<SectionPos>,
) -> f64 {
    remeshed.clear();
    time(|| {
        world.set_block(cell, block).and_then(|_| world.update()).expect("a loaded cell");
        remeshed.extend(world.take_meshes().map(|mesh| black_box(mesh).section));
    })
}

/// Placing a torch through a world, against its light and the meshes that it changed.
pub fn torch(scene: &Scene) -> Result<Race> {
    let torch = scene.blocks.id("torch")?;
    let mut world = scene.world(1);
    let mut lit = scene.lit();
    let mut mesher = Mesher::new();
    let mut mesh = PackedMesh::default();
    let mut remeshed = Vec::new();
    let mut ignored = Vec::new();
    let mut times = Vec::new();
    for cell in scene.surface(200) {
        time_edit(&mut world, cell, BlockId::AIR, &mut ignored);
        time_edit(&mut world, cell, torch, &mut remeshed);
        let through_world = || {
            time_edit(&mut world, cell, BlockId::AIR, &mut ignored);
            time_edit(&mut world, cell, torch, &mut ignored)
        };
        let kernels_alone = || {
            let took = time(|| {
                lit.set_block(cell, torch);
                for &pos in &remeshed {
                    lit.mesh(&mut mesher, pos, MeshOptions::default(), &mut mesh);
                }
            });
            lit.set_block(cell, BlockId::AIR);
            lit.forget_relit();
            took
        };
        times.push(Repeats { turns: 4, runs: 2 }.least(through_world, kernels_alone));
        time_edit(&mut world, cell, BlockId::AIR, &mut ignored);
    }
    let race = Race::new("cost-torch", "its light and mesh kernels", "torch", Times::mean(&times)?);
    let note = format!("{:.2} times the kernels", race.ratio().recip());
    Ok(race.with_note(note))
}

/// The copies of a patch that each side of [`scale`] loads in all.
const COPIES: usize = 100;

/// Loading, lighting and meshing one world of 100 copies of a patch of about 1,000 sections, against
/// 100 worlds of one copy each. Both then touch as much fresh memory.
pub fn scale(scene: &Scene) -> Result<Race> {
    let patch = patch_of(scene);
    let total_sections = COPIES * patch.len();
    let run = |copies_per_world: usize, bytes_per_section: &mut usize| {
        let mut took = 0.0;
        let mut worlds = Vec::new();
        for _ in 0..COPIES / copies_per_world {
            let sections = tiled(&patch, copies_per_world);
            let builder = World::builder().blocks(scene.blocks.clone()).absent(Absent::Unknown);
            let mut world = builder.threads(1).mesh_limit(32 << 20).build().expect("valid");
            took += time(|| {
                world.load_sections(sections).expect("in range");
                while world.update() == Ok(UpdateStatus::MeshesFull) {
                    world.take_meshes().for_each(drop);
                }
                world.take_meshes().for_each(drop);
            });
            worlds.push(world);
        }
        *bytes_per_section = worlds.iter().map(World::memory_bytes).sum::<usize>() / total_sections;
        took
    };
    let mut large_bytes = 0;
    let mut small_bytes = 0;
    let times = Repeats { turns: 2, runs: 2 }
        .least(|| run(COPIES, &mut large_bytes), || run(1, &mut small_bytes));
    let peer = format!("{} sections, not {total_sections}", patch.len());
    let race = Race::new("cost-scale", &peer, "section", times.per(total_sections as f64));
    Ok(race.with_note(format!("{large_bytes} bytes each against {small_bytes}")))
}

/// 7×6 columns of a scene, moved to the origin.
fn patch_of(scene: &Scene) -> Vec<(SectionPos, Section)> {
    let ColumnPos { x, z } = scene.inner()[0].column();
    let mut patch = Vec::new();
    for (pos, section) in &scene.sections {
        let pos = pos.offset([-x, 0, -z]);
        if (0..7).contains(&pos.x) && (0..6).contains(&pos.z) {
            patch.push((pos, section.clone()));
        }
    }
    patch
}

/// Copies of a patch in rows of ten, with gaps between them.
fn tiled(patch: &[(SectionPos, Section)], copies: usize) -> Vec<(SectionPos, Section)> {
    const SPACING: i32 = 8;
    let mut sections = Vec::new();
    for copy in 0..copies as i32 {
        let offset = [copy % 10 * SPACING, 0, copy / 10 * SPACING];
        sections.extend(patch.iter().map(|(pos, section)| (pos.offset(offset), section.clone())));
    }
    sections
}

/// Filling a box of 1024³ and updating, for each section, against a box of 256³.
pub fn fill(block: &str) -> Race {
    let sections_in = |side: i32| f64::from(side / 16).powi(3);
    let time_per_section = |side: i32| {
        let mut world = World::builder().threads(1).mesh_limit(usize::MAX).build().expect("valid");
        let filling = time(|| world.fill([0; 3], [side - 1; 3], block).expect("a block"));
        (filling + time_update(&mut world)) / sections_in(side)
    };
    let times =
        Repeats { turns: 1, runs: 2 }.least(|| time_per_section(1024), || time_per_section(256));
    let note = format!("{:.0} ms in all", times.ours * sections_in(1024) / 1e6);
    Race::new(&format!("cost-fill-{block}"), "256³, not 1024³", "section", times).with_note(note)
}
