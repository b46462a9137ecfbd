//! Storage, light and meshing, each alone.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use voxrt::light::{LightEngine, LightOptions};
use voxrt::mesh::{MeshOptions, Mesher, PackedMesh, TriangleMesh, TriangleOptions};
use voxrt::{BlockId, BlockPos, Section};
use voxrt_benches::scenes::Scene;

/// Throughput counts cells.
pub fn storage(criterion: &mut Criterion, scene: &Scene) {
    let mut map = scene.map();
    let mut random = fastrand::Rng::with_seed(1);
    let sections: Vec<_> = scene.sections.keys().collect();
    let cell = |_| {
        random.choice(&sections).map(|pos| pos.origin().offset([(); 3].map(|()| random.i32(0..16))))
    };
    let cells: Vec<BlockPos> = (0..4096).filter_map(cell).collect();
    let mut group = criterion.benchmark_group(format!("storage/{}", scene.name));
    group.throughput(Throughput::Elements(4096));
    group.bench_function("get", |bencher| {
        bencher.iter(|| cells.iter().map(|&cell| map.block(cell).0).fold(0, u32::max))
    });
    group.bench_function("swap", |bencher| {
        bencher.iter(|| {
            let first = map.block(cells[0]);
            cells
                .iter()
                .rev()
                .fold(first, |block, &cell| map.set_block(cell, block).expect("loaded"))
        });
    });
    let richest = scene.sections.values().max_by_key(|section| section.counts().count());
    let ids = richest.expect("a section").to_ids();
    group.bench_function("pack", |bencher| bencher.iter(|| Section::from_ids(black_box(&ids))));
}

/// Throughput counts sections for first light, and otherwise edits.
pub fn light(criterion: &mut Criterion, scene: &Scene) {
    let mut lit = scene.lit();
    let places = scene.surface(32);
    let mut group = criterion.benchmark_group(format!("light/{}", scene.name));
    group.throughput(Throughput::Elements(scene.sections.len() as u64));
    group.bench_function("first", |bencher| {
        bencher.iter(|| LightEngine::new(&lit.map, LightOptions::default()).update(&lit.map));
    });
    group.throughput(Throughput::Elements(2 * places.len() as u64));
    if places.is_empty() {
        return;
    }
    for name in ["torch", "stone"] {
        let blocks = [scene.blocks.id(name).expect("a built-in block"), BlockId::AIR];
        let edits = || places.iter().flat_map(|&cell| blocks.map(|block| (cell, block)));
        group.bench_function(name, |bencher| {
            bencher.iter(|| edits().for_each(|(cell, block)| lit.set_block(cell, block)))
        });
    }
}

/// Throughput counts sections, those with no faces included.
pub fn meshing(criterion: &mut Criterion, scene: &Scene) {
    let lit = scene.lit();
    let sections = scene.inner();
    let mut mesher = Mesher::new();
    let mut mesh = PackedMesh::default();
    let mut triangles = TriangleMesh::default();
    let mut group = criterion.benchmark_group(format!("mesh/{}", scene.name));
    group.throughput(Throughput::Elements(sections.len() as u64));
    let smooth = MeshOptions::default();
    for (name, options) in
        [("geometry", MeshOptions::GEOMETRY), ("lit", smooth), ("triangles", smooth)]
    {
        let mut run = |pos| {
            lit.mesh(&mut mesher, pos, options, &mut mesh);
            if name == "triangles" {
                mesh.write_triangles(lit.map.table(), &TriangleOptions::default(), &mut triangles)
                    .expect("the options suit the table");
            }
        };
        group.bench_function(name, |bencher| {
            bencher.iter(|| sections.iter().copied().for_each(&mut run))
        });
    }
}
