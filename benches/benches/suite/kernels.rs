//! Storage, light and meshing, each alone.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use voxrt::light::{LightEngine, LightOptions};
use voxrt::mesh::{MeshOptions, Mesher, PackedMesh, TriangleMesh, TriangleOptions};
use voxrt::{BlockId, BlockPos, Section};
use voxrt_benches::races::set_block;
use voxrt_benches::scenes::Scene;

/// Throughput counts cells.
pub fn storage(criterion: &mut Criterion, scene: &Scene) {
    let (mut map, mut random) = (scene.map(), fastrand::Rng::with_seed(1));
    let sections: Vec<_> = scene.sections.keys().collect();
    let cell = |_| {
        random.choice(&sections).map(|pos| pos.origin().offset([(); 3].map(|()| random.i32(0..16))))
    };
    let cells: Vec<BlockPos> = (0..4096).filter_map(cell).collect();
    let mut group = criterion.benchmark_group(format!("storage/{}", scene.name));
    group.throughput(Throughput::Elements(4096));
    group.bench_function("get", |b| {
        b.iter(|| cells.iter().map(|&at| map.block(at).0).fold(0, u32::max))
    });
    group.bench_function("swap", |b| {
        b.iter(|| {
            let first = map.block(cells[0]);
            cells.iter().rev().fold(first, |block, &at| map.set_block(at, block).expect("loaded"))
        });
    });
    let richest = scene.sections.values().max_by_key(|section| section.counts().count());
    let ids = richest.expect("a section").to_ids();
    group.bench_function("pack", |b| b.iter(|| Section::from_ids(black_box(&ids))));
}

/// Throughput counts sections for first light, and otherwise edits.
pub fn light(criterion: &mut Criterion, scene: &Scene) {
    let (mut lit, places) = (scene.lit(), scene.surface(32));
    let mut group = criterion.benchmark_group(format!("light/{}", scene.name));
    group.throughput(Throughput::Elements(scene.sections.len() as u64));
    group.bench_function("first", |b| {
        b.iter(|| LightEngine::new(&lit.0, LightOptions::default()).update(&lit.0));
    });
    group.throughput(Throughput::Elements(2 * places.len() as u64));
    for name in ["torch", "stone"].into_iter().filter(|_| !places.is_empty()) {
        let blocks = [scene.blocks.id(name).expect("a built-in block"), BlockId::AIR];
        let edits = || places.iter().flat_map(|&cell| blocks.map(|block| (cell, block)));
        group.bench_function(name, |b| {
            b.iter(|| edits().for_each(|(at, block)| set_block(&mut lit, at, block)))
        });
    }
}

/// Throughput counts sections, those with no faces included.
pub fn meshing(criterion: &mut Criterion, scene: &Scene) {
    let ((map, light), sections) = (scene.lit(), scene.inner());
    let (mut mesher, mut mesh, mut triangles) =
        (Mesher::new(), PackedMesh::default(), TriangleMesh::default());
    let mut group = criterion.benchmark_group(format!("mesh/{}", scene.name));
    group.throughput(Throughput::Elements(sections.len() as u64));
    let lit = MeshOptions::default();
    for (name, options) in [("geometry", MeshOptions::GEOMETRY), ("lit", lit), ("triangles", lit)] {
        let mut run = |pos| {
            mesher.mesh(&map, Some(light.light_map()), pos, options, &mut mesh);
            if name == "triangles" {
                mesh.write_triangles(map.table(), &TriangleOptions::default(), &mut triangles);
            }
        };
        group.bench_function(name, |b| b.iter(|| sections.iter().copied().for_each(&mut run)));
    }
}
