//! Whole jobs, through a world.

use std::collections::HashMap;
use std::path::Path;

use criterion::{BatchSize, Criterion, Throughput};
use fastnbt::{LongArray, nbt};
use voxrt::formats::{ImportOptions, JavaWorld};
use voxrt::terrain::Terrain;
use voxrt::{BlockId, BlockTable, Body, ColumnPos, Input, Ray};
use voxrt_benches::scenes::Scene;

/// From loaded sections, and from one edit, to finished meshes.
pub fn edits(criterion: &mut Criterion, scene: &Scene) {
    let mut group = criterion.benchmark_group(format!("world/{}", scene.name));
    group.throughput(Throughput::Elements(scene.sections.len() as u64));
    group.bench_function("first-update", |b| {
        b.iter_batched_ref(|| scene.world(1), |world| world.update(), BatchSize::PerIteration);
    });
    let (mut world, places) = (scene.world(1), scene.surface(16));
    world.update().expect("no limit");
    group.throughput(Throughput::Elements(2 * places.len() as u64));
    for name in ["torch", "stone"].into_iter().filter(|_| !places.is_empty()) {
        let blocks = [scene.blocks.id(name).expect("a built-in block"), BlockId::AIR];
        let mut edit = |(cell, block)| {
            world.set_block(cell, block).and_then(|_| world.update()).expect("a loaded cell");
            world.take_meshes().count()
        };
        let edits = || places.iter().flat_map(|&cell| blocks.map(|block| (cell, block)));
        group.bench_function(format!("{name}-to-mesh"), |b| {
            b.iter(|| edits().map(&mut edit).sum::<usize>())
        });
    }
}

/// Throughput counts ticks, and rays.
pub fn bodies_and_rays(criterion: &mut Criterion, scene: &Scene) {
    let (world, mut random) = (scene.world(1), fastrand::Rng::with_seed(1));
    let feet =
        |cell: voxrt::BlockPos| [f64::from(cell.x) + 0.5, cell.y.into(), f64::from(cell.z) + 0.5];
    let bodies: Vec<_> =
        scene.surface(32).into_iter().flat_map(|cell| Body::new(feet(cell))).collect();
    if bodies.is_empty() {
        return;
    }
    let mut group = criterion.benchmark_group(format!("physics/{}", scene.name));
    let walk = Input::new().forward(1.0);
    group.throughput(Throughput::Elements(40 * bodies.len() as u64));
    for (name, input) in [("walk", walk), ("sprint-jump", walk.sprint(true).jump(true))] {
        let run =
            |mut body| (0..40).filter(|_| world.scene().step(&mut body, &input).is_ok()).count();
        group.bench_function(name, |b| b.iter(|| bodies.iter().copied().map(run).sum::<usize>()));
    }
    let mut ray = |body: &Body| Ray::new(body.eye(), [(); 3].map(|()| random.f64() - 0.5), 64.0);
    let rays: Vec<_> = bodies.iter().cycle().take(256).map(&mut ray).collect();
    group.throughput(Throughput::Elements(rays.len() as u64));
    group.bench_function("ray", |b| {
        b.iter(|| rays.iter().flat_map(|ray| world.raycast(ray)).flatten().count())
    });
}

/// Throughput counts columns of 384.
pub fn generation(criterion: &mut Criterion) {
    let terrain = Terrain::new(1, &BlockTable::builtin()).expect("the built-in blocks");
    let column = |at: i32| {
        let column = terrain.column(ColumnPos::new(at % 4 * 9, at / 4 * 9));
        (-4..20).map(|y| column.section(y)).collect::<Vec<_>>()
    };
    let mut group = criterion.benchmark_group("generation");
    group.throughput(Throughput::Elements(16));
    group.bench_function("column", |b| b.iter(|| (0..16).map(column).collect::<Vec<_>>()));
}

/// Throughput counts chunks, on one thread.
pub fn import(criterion: &mut Criterion, world: Option<&Path>) {
    let (mut table, mut options) = (BlockTable::builtin(), ImportOptions::default());
    options.java.parallel = false;
    let (mut group, region) = (criterion.benchmark_group("import"), region());
    let mut bench = |name, open: &mut dyn FnMut() -> JavaWorld| {
        group.throughput(Throughput::Elements(open().chunks.len() as u64));
        group.bench_function(name, |b| b.iter(&mut *open));
    };
    bench("uncompressed", &mut || JavaWorld::open(&region, &mut table, &options).expect("valid"));
    if let Some(path) = world {
        bench("world", &mut || JavaWorld::open(path, &mut table, &options).expect("a world"));
    }
}

/// A region of 16 chunks, each with eight sections of four blocks at random.
fn region() -> Vec<u8> {
    let (mut file, mut random) = (vec![0; 8192], fastrand::Rng::with_seed(1));
    let palette = ["stone", "dirt", "air", "gravel"].map(|name| HashMap::from([("Name", name)]));
    for x in 0..16 {
        let mut section = |y: i8| {
            let data =
                LongArray::new((0..256).map(|_| random.i64(..) & 0x3333_3333_3333_3333).collect());
            nbt!({ "Y": y, "block_states": { "palette": palette.to_vec(), "data": data } })
        };
        let sections: Vec<_> = (0..8).map(&mut section).collect();
        let chunk = nbt!({ "DataVersion": 3700, "xPos": x, "yPos": 0, "zPos": 0, "Status": "full", "sections": sections });
        let (chunk, start) = (fastnbt::to_bytes(&chunk).expect("valid"), file.len() / 4096);
        file.extend([&(chunk.len() as u32 + 1).to_be_bytes()[..], &[3], &chunk].concat());
        file.resize(file.len().next_multiple_of(4096), 0);
        let place = (start << 8 | (file.len() / 4096 - start)) as u32;
        file[4 * x as usize..][..4].copy_from_slice(&place.to_be_bytes());
    }
    file
}
