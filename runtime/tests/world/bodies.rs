//! Bodies, rays and host geometry in a world.

use voxrt_physics::{Body, Input, Ray, Rays, Region};
use voxrt_runtime::internal::{Coded, ErrorCode};

use super::*;

#[test]
fn a_batch_of_rays_on_the_worlds_threads_equals_single_rays() {
    let mut world = builder().threads(3).build().unwrap();
    world.fill([-8, -8, 10], [8, -1, 10], "stone").unwrap();
    let caster = world.add_body(Body::new([0.5, -1.0, 0.0]).unwrap());
    world.add_body(Body::new([0.5, 0.0, 5.0]).unwrap());
    let origin = [0.5, -0.5, 0.0];
    let across = |pixel: i32| f64::from(32 - pixel) / 64.0;
    let directions = Vec::from_iter((0..4096).map(|at| [across(at % 64), across(at / 64), 1.0]));
    let hits = world.raycast_all(&Rays::new(&[origin], &directions, 64.0).caster(caster)).unwrap();
    let alone = |&direction| {
        let hit = world.raycast(&Ray::new(origin, direction, 64.0).caster(caster)).unwrap();
        hit.map_or(f64::INFINITY, |hit| hit.distance)
    };
    assert_eq!(hits.distances, Vec::from_iter(directions.iter().map(alone)));
    for range in [4.0..6.0, 10.0..13.0] {
        assert!(hits.distances.iter().any(|distance| range.contains(distance)));
    }
}

#[test]
fn each_body_is_found_by_its_id_however_many_others_are_removed() {
    let mut world = world();
    let body_at = |x: usize| Body::new([x as f64, 0.0, 0.0]).unwrap();
    let ids = Vec::from_iter((0..50).map(|x| world.add_body(body_at(x))));
    let mut removed = Vec::new();
    for next in (0..50).map(|step| step * 7 % 50) {
        world.remove_body(ids[next]).unwrap();
        removed.push(next);
        for (x, &id) in ids.iter().enumerate() {
            let expected = if removed.contains(&x) { None } else { Some(body_at(x)) };
            assert_eq!(world.body(id).ok().copied(), expected);
        }
    }
}

#[test]
fn a_body_at_rest_falls_when_its_floor_is_dug_out() {
    let mut world = world();
    world.fill([-8, -1, -8], [8, -1, 8], "stone").unwrap();
    let id = world.add_body(Body::new([0.5, 0.0, 0.5]).unwrap());
    for _ in 0..5 {
        world.step(id, &Input::new()).unwrap();
    }
    assert!(world.body(id).unwrap().on_ground);
    world.set_block([0, -1, 0], "air").unwrap();
    world.step(id, &Input::new()).unwrap();
    assert!(!world.body(id).unwrap().on_ground);
}

#[test]
fn host_geometry_counts_in_a_worlds_memory() {
    let mut world = world();
    let empty = world.memory_bytes();
    let triangles = vec![[[0.0, 1.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 1.0]]; 10_000];
    world.geometry_mut().set_region(&Region::new([0; 3], [15; 3]).triangles(&triangles)).unwrap();
    assert!(world.memory_bytes() > empty + size_of_val(triangles.as_slice()));
    world.geometry_mut().set_epoch(1);
    assert_eq!(world.memory_bytes(), empty);
}

#[test]
fn a_region_that_would_pass_the_memory_limit_is_refused_and_changes_nothing() {
    let mut world = World::builder().memory_limit(1 << 20).build().unwrap();
    let triangles = vec![[[0.0, 1.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 1.0]]; 100_000];
    let region = Region::new([0; 3], [15; 3]);
    world.geometry_mut().set_region(&region.triangles(&triangles[..10])).unwrap();
    let before = world.memory_bytes();

    let error =
        world.geometry_mut().set_region(&region.epoch(1).triangles(&triangles)).unwrap_err();
    assert_eq!(WorldError::from(error).code(), ErrorCode::MemoryLimit);
    assert_eq!(world.memory_bytes(), before);

    world.geometry_mut().set_region(&region.epoch(0).triangles(&triangles[..20])).unwrap();
}
