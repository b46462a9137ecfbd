//! A world that waits for its host's ground, and water that the host sends apart from that.

use voxrt_physics::internal::{CopyingExt, HostGeometryExt};
use voxrt_physics::{Body, Flight, Input, Projectile, Ray, Region};

use crate::*;

fn awaiting() -> World {
    let mut world = world();
    world.geometry_mut().await_regions(true);
    world
}

/// Sends the cells from y = −16 to 31 in a range of z, with a floor that sinks by `slope` along z.
fn send_ground(world: &mut World, [first, last]: [i32; 2], slope: f64) {
    let corner = |x: f64, z: f64| [x, -z * slope, z];
    let floor = [[corner(-99.0, -99.0), corner(99.0, -99.0), corner(0.0, 199.0)]];
    let region = Region::new([-16, -16, first], [15, 31, last]).triangles(&floor);
    world.geometry_mut().set_region(&region).unwrap();
}

fn run(world: &mut World, ticks: usize) -> WorldTick {
    (0..ticks).map(|_| world.tick().unwrap()).last().unwrap()
}

#[test]
fn a_body_waits_short_of_each_gap_and_then_goes_on_with_the_same_bits() {
    let mut whole = world();
    let mut partial = awaiting();
    let mut sent = -3;
    let mut waits = 0;
    send_ground(&mut whole, [-3, 60], 0.25);
    let mut expected = Body::new([0.5, 1.0, 0.5]).unwrap();
    let mut body = expected;
    for tick in 0..120 {
        let input = Input::new().forward(1.0).sprint(true).jump(tick > 60);
        let events = whole.scene().step(&mut expected, &input).unwrap();
        loop {
            let before = body.position;
            let found = partial.scene().step(&mut body, &input).unwrap();
            if found.waiting.is_none() {
                assert_eq!((found, body.to_bytes()), (events, expected.to_bytes()));
                break;
            }
            assert!(body.position == before && f64::from(sent) < before[2] + 3.0);
            send_ground(&mut partial, [sent, sent + 4], 0.25);
            sent += 5;
            waits += 1;
        }
    }
    assert!(waits > 5);
}

#[test]
fn the_option_wakes_a_body_that_rests_on_blocks_and_outlasts_epochs() {
    let mut world = world();
    world.fill([-4, -1, -4], [4, -1, 4], "stone").unwrap();
    let id = world.add_body(Body::new([0.5, 0.0, 0.5]).unwrap());
    let waits = |world: &mut World| {
        (0..5).map(|_| world.step(id, &Input::new()).unwrap().waiting.is_some()).last().unwrap()
    };
    assert!(!waits(&mut world));
    world.geometry_mut().await_regions(true);
    assert!(waits(&mut world));
    world.geometry_mut().set_region(&Region::new([-2; 3], [2; 3])).unwrap();
    assert!(!waits(&mut world));
    assert!(world.geometry().covers([-2.0; 3], [3.0; 3]));
    assert!(!world.geometry().covers([-2.0; 3], [3.0, 3.1, 3.0]));
    assert!(!world.geometry().covers([f64::NEG_INFINITY; 3], [f64::INFINITY; 3]));
    world.geometry_mut().set_epoch(4);
    assert!(waits(&mut world) && world.geometry().epoch() == 4);
    world.geometry_mut().await_regions(false);
    assert!(!waits(&mut world));
}

#[test]
fn a_projectile_waits_at_the_end_of_the_regions() {
    let mut world = awaiting();
    send_ground(&mut world, [-8, 7], 0.0);
    let mut arrow = Body::new([0.5, 9.0, 0.5]).unwrap();
    arrow.set_velocity([0.0, 0.0, 3.0]).unwrap();
    let mut fly = |world: &World| world.scene().fly(&mut arrow, &Projectile::default()).unwrap();
    assert_eq!([fly(&world), fly(&world)], [Flight::Free; 2]);
    assert_eq!(fly(&world), Flight::Waiting(section(0, 0, 0)));
    send_ground(&mut world, [8, 15], 0.0);
    assert_eq!(fly(&world), Flight::Free);
}

#[test]
fn water_and_sand_wait_above_ground_that_has_yet_to_arrive() {
    let mut world = awaiting();
    world.geometry_mut().set_region(&Region::new([-16, 4, -16], [15, 31, 15])).unwrap();
    world.set_block_and_update([0, 8, 0], "water").unwrap();
    world.set_block_and_update([12, 20, 12], "sand").unwrap();
    let report = run(&mut world, 100);
    assert!(report.waiting > 0 && report.booked == 0);
    assert!(world.falling_blocks()[0].position[1] >= 4.0);
    assert!(name_at(&world, [0, 4, 0]).starts_with("water"));
    assert_eq!([name_at(&world, [0, 3, 0]), name_at(&world, [2, 4, 0])], ["air"; 2]);

    send_ground(&mut world, [-16, 15], 0.0);
    assert_eq!(run(&mut world, 100).waiting, 0);
    assert_eq!(name_at(&world, [12, 0, 12]), "sand");
    assert_eq!(name_at(&world, [8, 0, 0]), "water[level=7]");
    assert_eq!(name_at(&world, [0, -1, 0]), "air");
}

#[test]
fn what_waits_goes_on_when_the_option_is_turned_off() {
    let mut world = awaiting();
    world.set_block([0, 0, 0], "stone").unwrap();
    world.set_block_and_update([0, 3, 0], "sand").unwrap();
    assert!(run(&mut world, 30).waiting > 0 && name_at(&world, [0, 3, 0]) == "sand");
    world.geometry_mut().await_regions(false);
    run(&mut world, 30);
    assert_eq!(name_at(&world, [0, 1, 0]), "sand");
}

#[test]
fn nothing_is_placed_where_no_region_is() {
    let mut world = awaiting();
    world.set_block([0, 0, 0], "stone").unwrap();
    let click = Click::new([0, 0, 0], Face::Up);
    for block in ["stone", "water"] {
        assert_eq!(world.place(block, click), Ok(Vec::new()));
    }
    world.geometry_mut().set_region(&Region::new([-2; 3], [2; 3])).unwrap();
    assert_eq!(world.place("stone", click), Ok(vec![[0, 1, 0].into()]));
}

#[test]
fn a_patch_of_water_acts_as_that_of_a_region() {
    let surfaces: [f64; 256] = std::array::from_fn(|column| match column / 16 {
        0..4 => f64::NEG_INFINITY,
        z => 2.3 + z as f64 / 50.0,
    });
    let [mut with_region, mut with_patch] = [world(), world()].map(|mut world| {
        world.fill([-9, -41, -9], [9, -41, 30], "stone").unwrap();
        world
    });
    let finite = surfaces.map(|surface| surface.max(-99.0));
    let region = Region::new([-5, -48, -3], [10, 15, 12]).water(&finite);
    with_region.geometry_mut().set_region(&region).unwrap();
    let stamp = with_patch.geometry().regions_stamp();
    with_patch.geometry_mut().set_water([100, 100], &[9.0; 256]);
    with_patch.geometry_mut().set_water([-5, -3], &surfaces);
    assert_eq!(with_patch.geometry().regions_stamp(), stamp);

    for start in [[0.5, 4.0, 0.5], [0.5, -40.0, -2.5]] {
        let paths = [&with_region, &with_patch].map(|world| {
            let mut body = Body::new(start).unwrap();
            Vec::from_iter((0..200).map(|tick| {
                let input = Input::new().forward(1.0).jump(tick % 40 < 30);
                world.scene().step(&mut body, &input).unwrap();
                body
            }))
        });
        assert!(paths[0] == paths[1] && paths[0].iter().any(|body| body.in_water));
    }
    let mut ray = Ray::new([0.5, 9.0, 5.5], [0.0, -1.0, 0.0], 20.0);
    ray.fluids = true;
    assert_eq!(with_patch.raycast(&ray), with_region.raycast(&ray));
    with_patch.geometry_mut().set_epoch(1);
    assert!(with_patch.geometry().is_empty());
}

#[test]
fn a_patch_of_water_wakes_a_body_at_rest() {
    let mut world = world();
    world.set_block([0, -1, 0], "stone").unwrap();
    let id = world.add_body(Body::new([0.5, 0.0, 0.5]).unwrap());
    for (surface, is_wet) in [(f64::NAN, false), (1.0, true), (f64::NEG_INFINITY, false)] {
        world.geometry_mut().set_water([-8, -8], &[surface; 256]);
        (0..50).for_each(|_| _ = world.step(id, &Input::new()).unwrap());
        assert_eq!(world.body(id).unwrap().in_water, is_wet);
    }
}
