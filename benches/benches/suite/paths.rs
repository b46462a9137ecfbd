//! Finding paths, and following them.

use criterion::{Criterion, Throughput};
use voxrt::{Body, PathOptions};
use voxrt_benches::scenes::Scene;
use voxrt_benches::trips::{Trip, Walk};

/// Throughput counts searches, and then the ticks of a walk.
pub fn paths(criterion: &mut Criterion, scene: &Scene) {
    let mut world = scene.world(1);
    let options = PathOptions::new();
    let mut add =
        |trip: Trip| (world.add_body(trip.body(&Body::default()).expect("in range")), trip.to);
    let trips: Vec<_> = Trip::random(scene, 16).into_iter().map(&mut add).collect();
    let find = |&(body, goal): &_| Some((body, world.find_path(body, goal, &options).ok()??));
    let Some((body, path)) = trips.iter().find_map(find) else { return };

    let mut group = criterion.benchmark_group(format!("paths/{}", scene.name));
    group.throughput(Throughput::Elements(trips.len() as u64));
    group.bench_function("find", |bencher| bencher.iter(|| trips.iter().filter_map(find).count()));

    let start = *world.body(body).expect("a body");
    let mut follow = || {
        *world.body_mut(body).expect("a body") = start;
        Walk::along(&mut path.clone(), &mut world, body).expect("a body").ticks
    };
    group.throughput(Throughput::Elements(follow().into()));
    group.bench_function("follow", |bencher| bencher.iter(&mut follow));
}
