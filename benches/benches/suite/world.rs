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
    group.bench_function("first-update", |bencher| {
        bencher.iter_batched_ref(
            || scene.world(1),
            |world| world.update(),
            BatchSize::PerIteration,
        );
    });
    let mut world = scene.world(1);
    let places = scene.surface(16);
    world.update().expect("no limit");
    group.throughput(Throughput::Elements(2 * places.len() as u64));
    if places.is_empty() {
        return;
    }
    for name in ["torch", "stone"] {
        let blocks = [scene.blocks.id(name).expect("a built-in block"), BlockId::AIR];
        let mut edit = |(cell, block)| {
            world.set_block(cell, block).and_then(|_| world.update()).expect("a loaded cell");
            world.take_meshes().count()
        };
        let edits = || places.iter().flat_map(|&cell| blocks.map(|block| (cell, block)));
        group.bench_function(format!("{name}-to-mesh"), |bencher| {
            bencher.iter(|| edits().map(&mut edit).sum::<usize>())
        });
    }
}

/// Throughput counts ticks, and rays.
pub fn bodies_and_rays(criterion: &mut Criterion, scene: &Scene) {
    let world = scene.world(1);
    let mut random = fastrand::Rng::with_seed(1);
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
        group.bench_function(name, |bencher| {
            bencher.iter(|| bodies.iter().copied().map(run).sum::<usize>())
        });
    }
    let mut ray = |body: &Body| Ray::new(body.eye(), [(); 3].map(|()| random.f64() - 0.5), 64.0);
    let rays: Vec<_> = bodies.iter().cycle().take(256).map(&mut ray).collect();
    group.throughput(Throughput::Elements(rays.len() as u64));
    group.bench_function("ray", |bencher| {
        bencher.iter(|| rays.iter().flat_map(|ray| world.raycast(ray)).flatten().count())
    });
}

/// Throughput counts columns of 384.
pub fn generation(criterion: &mut Criterion) {
    let terrain = Terrain::new(1, &BlockTable::builtin()).expect("the built-in blocks");
    let column = |index: i32| {
        let column = terrain.column(ColumnPos::new(index % 4 * 9, index / 4 * 9));
        (-4..20).map(|y| column.section(y)).collect::<Vec<_>>()
    };
    let mut group = criterion.benchmark_group("generation");
    group.throughput(Throughput::Elements(16));
    group.bench_function("column", |bencher| {
        bencher.iter(|| (0..16).map(column).collect::<Vec<_>>())
    });
}

/// Throughput counts chunks, on one thread.
pub fn import(criterion: &mut Criterion, world: Option<&Path>) {
    let mut table = BlockTable::builtin();
    let mut options = ImportOptions::default();
    options.java.parallel = false;
    let region = region();
    let mut group = criterion.benchmark_group("import");
    let mut bench = |name, open: &mut dyn FnMut() -> JavaWorld| {
        group.throughput(Throughput::Elements(open().chunks.len() as u64));
        group.bench_function(name, |bencher| bencher.iter(&mut *open));
    };
    bench("uncompressed", &mut || JavaWorld::open(&region, &mut table, &options).expect("valid"));
    if let Some(path) = world {
        bench("world", &mut || JavaWorld::open(path, &mut table, &options).expect("a world"));
    }
}

/// A region of 16 chunks, each with eight sections of four blocks index random.
fn region() -> Vec<u8> {
    const SECTOR: usize = 4096;
    const UNCOMPRESSED: u8 = 3;
    /// Keeps each index of four bits below 4.
    const FOUR_BLOCKS: i64 = 0x3333_3333_3333_3333;
    let mut file = vec![0; 2 * SECTOR];
    let mut random = fastrand::Rng::with_seed(1);
    let palette = ["stone", "dirt", "air", "gravel"].map(|name| HashMap::from([("Name", name)]));
    for x in 0..16 {
        let mut section = |y: i8| {
            let data = LongArray::new((0..256).map(|_| random.i64(..) & FOUR_BLOCKS).collect());
            nbt!({ "Y": y, "block_states": { "palette": palette.to_vec(), "data": data } })
        };
        let sections: Vec<_> = (0..8).map(&mut section).collect();
        let chunk = nbt!({ "DataVersion": 3700, "xPos": x, "yPos": 0, "zPos": 0, "Status": "full", "sections": sections });
        let chunk = fastnbt::to_bytes(&chunk).expect("valid");
        let first_sector = file.len() / SECTOR;
        file.extend(
            [&(chunk.len() as u32 + 1).to_be_bytes()[..], &[UNCOMPRESSED], &chunk].concat(),
        );
        file.resize(file.len().next_multiple_of(SECTOR), 0);
        let sectors = file.len() / SECTOR - first_sector;
        let place = (first_sector * 256 + sectors) as u32;
        file[4 * x as usize..][..4].copy_from_slice(&place.to_be_bytes());
    }
    file
}
