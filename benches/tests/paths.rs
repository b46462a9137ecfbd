//! Bodies find and walk their ways between random places of real worlds.

use voxrt::physics::BodySize;
use voxrt::{Body, PathOptions, PathStatus};
use voxrt_benches::scenes;
use voxrt_benches::trips::{Trip, Walk};

/// `VOXRT_TRIPS` sets how many trips each body makes, in place of `usual_count`.
fn check(name: &str, usual_count: usize, sizes: &[Option<BodySize>]) {
    let count = std::env::var("VOXRT_TRIPS").map_or(usual_count, |count| count.parse().unwrap());
    let folder = format!("{}/../../shared/parity/worlds/{name}", env!("CARGO_MANIFEST_DIR"));
    let scene = scenes::java(folder.as_ref()).unwrap();
    let mut world = scene.world(1);
    for &size in sizes {
        let mut like = Body::default();
        like.edit(|body| body.size = size).unwrap();
        let (mut found, mut walked) = (0, 0);
        for trip in Trip::random(&scene, count) {
            let body = world.add_body(trip.body(&like).unwrap());
            let path = world.find_path(body, trip.to, &PathOptions::new()).unwrap();
            if let Some(mut path) = path.filter(|path| path.status() == PathStatus::Found) {
                let walk = Walk::along(&mut path, &mut world, body).unwrap();
                assert!(!walk.was_hurt && walk.highest_fall < 3.1, "{trip:?}: {walk:?}");
                found += 1;
                walked += usize::from(walk.has_arrived);
            }
            world.remove_body(body).unwrap();
        }
        println!("{name}, {size:?}: {found} of {count} found, and {walked} walked");
        assert!(found * 2 > count && walked * 100 >= found * 99);
    }
}

const OTHER_SIZES: [Option<BodySize>; 3] =
    [Some(BodySize::new(0.4, 0.7)), Some(BodySize::new(0.9, 1.4)), Some(BodySize::new(1.4, 0.9))];

#[test_with::path(../shared/parity/worlds/forest)]
#[test]
fn a_player_walks_its_paths_in_the_forest() {
    check("forest", 1000, &[None]);
}

#[test_with::path(../shared/parity/worlds/village)]
#[test]
fn a_player_walks_its_paths_in_the_village() {
    check("village", 1000, &[None]);
}

#[test_with::path(../shared/parity/worlds/village)]
#[test]
fn other_bodies_walk_theirs() {
    check("village", 50, &OTHER_SIZES);
}
