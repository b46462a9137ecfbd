//! Races of voxrt against itself: two threads against one, a world against its bare kernels, and a
//! large job against a small one.

use std::hint::black_box;

use anyhow::{Result, ensure};
use voxrt::internal::LoadingExt;
use voxrt::mesh::{MeshOptions, Mesher, PackedMesh};
use voxrt::{Absent, BlockId, ColumnPos, UpdateStatus, World};

use super::{Race, least, light, mean, time};
use crate::scenes::Scene;

/// The time of a first update, and the hash of its meshes.
fn update(world: &mut World) -> (f64, u64) {
    let took = time(|| _ = world.update().expect("no limit"));
    (took, world.take_meshes().fold(0, |sum: u64, mesh| sum.wrapping_add(mesh.digest())))
}

pub fn threads(scene: &Scene) -> Result<Race> {
    let [two, one] = [2, 1].map(|threads| move || update(&mut scene.world(threads)));
    ensure!(two().1 == one().1, "the meshes differ");
    Ok(Race::new("threads", "voxrt on one thread", "world", least([10, 2], || two().0, || one().0)))
}

/// Placing a torch through a world, against its light and the meshes that it changed.
pub fn torch(scene: &Scene) -> Result<Race> {
    let (mut world, mut lit, torch) = (scene.world(1), scene.lit(), scene.blocks.id("torch")?);
    let (mut mesher, mut mesh, mut times) = (Mesher::new(), PackedMesh::default(), Vec::new());
    let mut edit = |cell, block, changed: &mut Vec<_>| {
        changed.clear();
        time(|| {
            world.set_block(cell, block).and_then(|_| world.update()).expect("a loaded cell");
            changed.extend(world.take_meshes().map(|mesh| black_box(mesh).section));
        })
    };
    let (mut changed, mut other) = (Vec::new(), Vec::new());
    for cell in scene.surface(200) {
        edit(cell, BlockId::AIR, &mut other);
        edit(cell, torch, &mut changed);
        let ours = || (edit(cell, BlockId::AIR, &mut other), edit(cell, torch, &mut other)).1;
        let kernels = || {
            let took = time(|| {
                light::set_block(&mut lit, cell, torch);
                for &pos in &changed {
                    mesher.mesh(
                        &lit.0,
                        Some(lit.1.light_map()),
                        pos,
                        MeshOptions::default(),
                        &mut mesh,
                    );
                }
            });
            light::set_block(&mut lit, cell, BlockId::AIR);
            lit.1.take_relit().for_each(drop);
            took
        };
        times.push(least([4, 2], ours, kernels));
        edit(cell, BlockId::AIR, &mut other);
    }
    let race = Race::new("cost-torch", "its light and mesh kernels", "torch", mean(&times)?);
    Ok(Race { note: format!("{:.2} times the kernels", race.ratio().recip()), ..race })
}

/// Loading, lighting and meshing one world of 100 copies of a patch of about 1,000 sections, against
/// 100 worlds of one copy each. Both then touch as much fresh memory.
pub fn scale(scene: &Scene) -> Result<Vec<Race>> {
    let corner = scene.inner()[0].column();
    let is_in_patch =
        |at: ColumnPos| (0..7).contains(&(at.x - corner.x)) && (0..6).contains(&(at.z - corner.z));
    let patch: Vec<_> =
        scene.sections.iter().filter(|(pos, _)| is_in_patch(pos.column())).collect();
    let run = |copies: i32, memory: &mut usize| {
        let (mut took, mut worlds) = (0.0, Vec::new());
        for _ in 0..100 / copies {
            let places = (0..copies).map(|at| [at % 10 * 8 - corner.x, 0, at / 10 * 8 - corner.z]);
            let sections = places
                .flat_map(|by| patch.iter().map(move |&(pos, s)| (pos.offset(by), s.clone())));
            let builder =
                World::builder().blocks(scene.blocks.clone()).absent(Absent::Unknown).threads(1);
            let (sections, mut world): (Vec<_>, _) =
                (sections.collect(), builder.mesh_limit(32 << 20).build().expect("valid"));
            took += time(|| {
                world.load_sections(sections).expect("in range");
                while world.update() == Ok(UpdateStatus::MeshesFull) {
                    world.take_meshes().for_each(drop);
                }
                world.take_meshes().for_each(drop);
            });
            worlds.push(world);
        }
        *memory = worlds.iter().map(World::memory_bytes).sum::<usize>() / (100 * patch.len());
        took / (100 * patch.len()) as f64
    };
    let (mut large, mut small) = (0, 0);
    let times = least([2, 2], || run(100, &mut large), || run(1, &mut small));
    let peer = format!("{} sections, not {}", patch.len(), patch.len() * 100);
    Ok(vec![Race {
        note: format!("{large} bytes each against {small}"),
        ..Race::new("cost-scale", &peer, "section", times)
    }])
}

/// Filling a box of 1024³ and updating, for each section, against a box of 256³.
pub fn fills() -> Result<Vec<Race>> {
    let race = |block: &str| {
        let run = |side: i32| {
            let mut world =
                World::builder().threads(1).mesh_limit(usize::MAX).build().expect("valid");
            let took = time(|| world.fill([0; 3], [side - 1; 3], block).expect("a block"))
                + update(&mut world).0;
            took / f64::from(side / 16).powi(3)
        };
        let times = least([1, 2], || run(1024), || run(256));
        let note = format!("{:.0} ms in all", times[0] * 64_f64.powi(3) / 1e6);
        Race {
            note,
            ..Race::new(&format!("cost-fill-{block}"), "256³, not 1024³", "section", times)
        }
    };
    Ok(["stone", "glass", "water", "glowstone"].map(race).into())
}
