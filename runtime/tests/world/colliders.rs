//! Colliders: standing on them, being pushed by them, and finding them.

use voxrt_physics::{
    Body, BodySize, Collider, ColliderId, ColliderMove, HitKind, Input, Ray, Rays, Region,
    StepEvents,
};
use voxrt_runtime::internal::{Coded, ErrorCode};

use super::*;

fn floored() -> World {
    let mut world = world();
    world.fill([-40, -1, -40], [40, -1, 40], "stone").unwrap();
    world
}

fn add_box(world: &mut World, size: [f64; 3], position: [f64; 3]) -> ColliderId {
    world.add_collider(Collider::of_box(size, position).unwrap()).unwrap()
}

/// A level square of two triangles, 4 blocks a side.
fn add_sheet(world: &mut World, position: [f64; 3]) -> ColliderId {
    let [a, b, c, d] = [[-2.0, 0.0, -2.0], [2.0, 0.0, -2.0], [2.0, 0.0, 2.0], [-2.0, 0.0, 2.0]];
    world.add_collider(Collider::new(&[], &[[a, b, c], [a, c, d]], position).unwrap()).unwrap()
}

fn add_player(world: &mut World, position: [f64; 3]) -> BodyId {
    world.add_body(Body::new(position).unwrap())
}

fn idle(world: &mut World, body: BodyId) -> StepEvents {
    world.step(body, &Input::new()).unwrap()
}

fn about_y(degrees: f64) -> [f64; 4] {
    let half = degrees.to_radians() / 2.0;
    [0.0, half.sin(), 0.0, half.cos()]
}

#[track_caller]
fn assert_at(world: &World, body: BodyId, expected: [f64; 3]) {
    let position = world.body(body).unwrap().position;
    let is_near = (0..3).all(|axis| (position[axis] - expected[axis]).abs() < 1e-5);
    assert!(is_near, "{position:?} is not {expected:?}");
}

#[test]
fn a_rider_goes_wherever_its_platform_does_at_any_speed() {
    let speeds = [
        [0.0, 0.01, 0.0],
        [0.05, 0.05, 0.0],
        [0.3, 0.0, -0.2],
        [0.0, -0.7, 0.0],
        [0.0, 1e-8, 0.0],
        [9.0, 5.0, 3.0],
    ];
    for (speed, is_sheet) in speeds.into_iter().flat_map(|speed| [(speed, false), (speed, true)]) {
        for start in [[0.0, 100.0, 0.0], [2e7 + 0.1, 100.3, -1e7]] {
            let mut world = world();
            let base = [start[0], start[1] - 0.5, start[2]];
            let (lift, origin) = match is_sheet {
                true => (add_sheet(&mut world, start), start),
                false => (add_box(&mut world, [3.0, 0.5, 3.0], base), base),
            };
            let rider = add_player(&mut world, start);
            let after = |from: [f64; 3], tick: i32| {
                [0, 1, 2].map(|axis| from[axis] + speed[axis] * f64::from(tick))
            };
            for tick in 1..=300 {
                world.move_collider(lift, after(origin, tick)).unwrap();
                let events = idle(&mut world, rider);
                assert_eq!(events.crushed_by, None);
                assert!(
                    tick == 1 || events.standing_on == Some(lift),
                    "{speed:?} {is_sheet} {tick}"
                );
            }
            assert_at(&world, rider, after(start, 300));
            assert_eq!(world.body(rider).unwrap().size().height, 1.8);
        }
    }
}

#[test]
fn a_rider_is_carried_once_for_each_move_however_often_it_is_stepped() {
    let mut world = world();
    let lift = add_box(&mut world, [3.0, 0.5, 3.0], [0.0; 3]);
    let rider = add_player(&mut world, [0.0, 0.5, 0.0]);
    for (tick, steps) in (1..).zip([0, 3, 0, 0, 1, 2]) {
        world.move_collider(lift, [0.5 * f64::from(tick), 0.0, 0.0]).unwrap();
        (0..steps).for_each(|_| _ = idle(&mut world, rider));
    }
    assert_at(&world, rider, [3.0, 0.5, 0.0]);
}

#[test]
fn a_riders_eye_goes_smoothly_from_where_the_tick_began() {
    let mut world = world();
    let lift = add_box(&mut world, [3.0, 0.5, 3.0], [0.0; 3]);
    let rider = add_player(&mut world, [0.0, 0.5, 0.0]);
    let before = world.body(rider).unwrap().eye();
    world.move_collider(lift, [1.0, 1.0, 0.0]).unwrap();
    let copy = Body::from_bytes(&world.body(rider).unwrap().to_bytes()).unwrap();
    assert_eq!(&copy, world.body(rider).unwrap());
    idle(&mut world, rider);
    assert_eq!(world.body(rider).unwrap().eye_at(0.0), before);
}

#[test]
fn a_body_across_two_platforms_or_the_ground_goes_with_what_is_under_its_middle() {
    let mut world = world();
    let pair = [-1.0, 1.0].map(|x| (add_box(&mut world, [2.0, 1.0, 2.0], [x, 0.0, 0.0]), x));
    let rider = add_player(&mut world, [-0.05, 1.0, 0.0]);
    for tick in 1..=10 {
        for (id, x) in pair {
            world.move_collider(id, [x + 0.1 * f64::from(tick), 0.0, 0.0]).unwrap();
        }
        idle(&mut world, rider);
    }
    assert_at(&world, rider, [0.95, 1.0, 0.0]);

    world.fill([20, 0, -5], [25, 0, 5], "stone").unwrap();
    let ferry = add_box(&mut world, [2.0, 1.0, 2.0], [19.0, 0.0, 0.0]);
    let on_quay = add_player(&mut world, [20.1, 1.0, 0.0]);
    let on_board = add_player(&mut world, [19.9, 1.0, 0.0]);
    world.move_collider(ferry, [19.0, 0.0, 0.5]).unwrap();
    assert_at(&world, on_quay, [20.1, 1.0, 0.0]);
    assert_at(&world, on_board, [19.9, 1.0, 0.5]);
}

#[test]
fn a_turntable_carries_its_rider_around() {
    let mut world = world();
    let table = add_box(&mut world, [8.0, 0.5, 8.0], [0.0; 3]);
    let rider = add_player(&mut world, [3.0, 0.5, 0.0]);
    for tick in 1..=30 {
        let turn = ColliderMove::to([0.0; 3]).rotation(about_y(3.0 * f64::from(tick)));
        world.move_collider(table, turn).unwrap();
        idle(&mut world, rider);
    }
    assert_at(&world, rider, [0.0, 0.5, -3.0]);
}

#[test]
fn a_wall_pushes_a_body_ahead_of_it_at_any_speed() {
    for speed in [0.01, 0.2, 7.0, 30.0] {
        let mut world = floored();
        let wall = add_box(&mut world, [0.1, 3.0, 6.0], [-1.0, 0.0, 0.0]);
        let body = add_player(&mut world, [0.0; 3]);
        let ticks = (30.0 / speed) as i32;
        let mut events = StepEvents::default();
        for tick in 1..=ticks {
            world.move_collider(wall, [-1.0 + speed * f64::from(tick), 0.0, 0.0]).unwrap();
            events = idle(&mut world, body);
        }
        assert_at(&world, body, [-1.0 + speed * f64::from(ticks) + 0.35, 0.0, 0.0]);
        assert_eq!((events.pushed_by, events.crushed_by), (Some(wall), None));
    }
}

#[test]
fn a_body_that_is_pushed_far_no_longer_depends_on_the_block_that_it_stood_on() {
    let mut world = builder().absent(Absent::Unknown).build().unwrap();
    world.fill([0, -16, 0], [63, 15, 15], "air").unwrap();
    world.fill([0, -1, 0], [63, -1, 15], "stone").unwrap();
    let wall = add_box(&mut world, [1.0, 3.0, 6.0], [5.0, 0.0, 8.0]);
    let body = add_player(&mut world, [8.0, 0.0, 8.0]);
    (0..3).for_each(|_| _ = idle(&mut world, body));
    world.move_collider(wall, [50.0, 0.0, 8.0]).unwrap();
    world.unload_section([0, -1, 0]);
    assert_eq!(idle(&mut world, body).waiting, None);
}

#[test]
fn a_swinging_door_sweeps_a_body_aside_and_never_passes_through_it() {
    let mut world = floored();
    let leaf = ShapeBox { min: [0.0, 0.0, -0.05], max: [4.0, 3.0, 0.05] };
    let door = world.add_collider(Collider::new(&[leaf], &[], [0.0; 3]).unwrap()).unwrap();
    let body = add_player(&mut world, [1.5, 0.0, -1.0]);
    for tick in 1..=9 {
        let angle = 10.0 * f64::from(tick);
        world.move_collider(door, ColliderMove::to([0.0; 3]).rotation(about_y(angle))).unwrap();
        assert_eq!(idle(&mut world, body).crushed_by, None);
        let (min, max) = world.body(body).unwrap().bounds();
        assert!(world.scene().is_free(min, max).unwrap());
    }
    assert!(world.body(body).unwrap().position[0] < -0.3);
}

#[test]
fn a_body_that_cannot_give_way_is_crushed_and_stays_out_of_the_blocks() {
    // A wall against a wall, a press against the floor, and a lift against a ceiling.
    let cases = [
        ([-1.0, 0.0, 0.0], [0.1, 0.0, 0.0], 0.0),
        ([0.0, 2.0, 0.0], [0.0, -0.1, 0.0], 0.0),
        ([0.0; 3], [0.0, 0.1, 0.0], 1.0),
    ];
    for (start, speed, feet) in cases {
        let mut world = floored();
        world.fill([1, 0, -4], [1, 4, 4], "stone").unwrap();
        world.fill([-4, 4, -4], [4, 4, 4], "stone").unwrap();
        let press = add_box(&mut world, [1.2, 1.0, 4.0], start);
        let body = add_player(&mut world, [0.0, feet, 0.0]);
        let crush = (1..=30).find_map(|tick| {
            world
                .move_collider(
                    press,
                    [0, 1, 2].map(|axis| start[axis] + speed[axis] * f64::from(tick)),
                )
                .unwrap();
            idle(&mut world, body).crushed_by
        });
        assert_eq!(crush, Some(press), "{speed:?}");
        let (min, max) = world.body(body).unwrap().bounds();
        let overlaps = world
            .scene()
            .overlaps(min.map(|side| side + 1e-6), max.map(|side| side - 1e-6))
            .unwrap();
        assert!(overlaps.iter().all(|overlap| overlap.collider == Some(press)), "{overlaps:?}");
    }
}

#[test]
fn a_teleport_carries_nobody_and_a_flying_body_is_left_behind() {
    let mut world = world();
    let lift = add_box(&mut world, [3.0, 0.5, 3.0], [0.0; 3]);
    let [rider, flier] = [0; 2].map(|_| add_player(&mut world, [0.0, 0.5, 0.0]));
    world.body_mut(flier).unwrap().edit(|body| body.flying = true).unwrap();
    world.move_collider(lift, [0.5, 0.0, 0.0]).unwrap();
    world.move_collider(lift, ColliderMove::to([5000.0, 0.0, 0.0]).teleport(true)).unwrap();
    assert_at(&world, rider, [0.5, 0.5, 0.0]);
    assert_at(&world, flier, [0.0, 0.5, 0.0]);
}

#[test]
fn a_body_moves_among_colliders_as_among_blocks_of_their_shape() {
    let mut dice = fastrand::Rng::with_seed(19);
    let (mut of_blocks, mut of_colliders) = (floored(), floored());
    for (x, z) in (0..150)
        .map(|_| (dice.i32(-9..9), dice.i32(-9..9)))
        .collect::<std::collections::BTreeSet<_>>()
    {
        let (name, height) = if (x + z) % 2 == 0 { ("stone", 1.0) } else { ("stone_slab", 0.5) };
        of_blocks.set_block([x, 0, z], name).unwrap();
        add_box(
            &mut of_colliders,
            [1.0, height, 1.0],
            [f64::from(x) + 0.5, 0.0, f64::from(z) + 0.5],
        );
    }
    let mut body = Body::new([0.5, 2.0, 0.5]).unwrap();
    let mut input = Input::new();
    let mut blocked = 0;
    for tick in 0..4000 {
        if tick % 12 == 0 {
            let [x, _, z] = body.position;
            let inward = x.atan2(-z).to_degrees() as f32;
            input = Input::new()
                .forward(1.0)
                .yaw(inward + dice.f32() * 200.0 - 100.0)
                .jump(dice.u8(..4) == 0)
                .sneak(dice.u8(..5) == 0);
        }
        let mut twin = body;
        let expected = of_blocks.scene().step(&mut body, &input).unwrap();
        let events = of_colliders.scene().step(&mut twin, &input).unwrap();
        assert!(
            (0..3).all(|axis| (body.position[axis] - twin.position[axis]).abs() < 1e-6),
            "tick {tick}"
        );
        assert_eq!(
            (events.hit_wall, events.blocked_by.is_some()),
            (expected.hit_wall, expected.hit_wall),
            "tick {tick}"
        );
        blocked += usize::from(expected.hit_wall);
    }
    assert!(blocked > 100);
}

#[test]
fn a_body_that_touches_no_collider_keeps_its_bits() {
    let (mut bare, mut cluttered) = (floored(), floored());
    let fan = add_box(&mut cluttered, [60.0, 0.2, 60.0], [0.0, 3.3, 0.0]);
    add_box(&mut cluttered, [60.0, 0.5, 60.0], [0.0, -0.75, 0.0]);
    let ids = [&mut bare, &mut cluttered].map(|world| add_player(world, [0.5, 0.0, 0.5]));
    for tick in 0..400 {
        let input =
            Input::new().forward(1.0).sprint(true).jump(tick % 40 < 20).yaw(tick as f32 * 5.0);
        cluttered
            .move_collider(
                fan,
                ColliderMove::to([0.0, 3.3, 0.0]).rotation(about_y(f64::from(tick))),
            )
            .unwrap();
        assert_eq!(bare.step(ids[0], &input), cluttered.step(ids[1], &input));
        assert_eq!(
            bare.body(ids[0]).unwrap().to_bytes(),
            cluttered.body(ids[1]).unwrap().to_bytes()
        );
    }
}

#[test]
fn crates_that_overlap_both_count_and_a_hit_says_which() {
    let mut world = floored();
    let first = add_box(&mut world, [1.0; 3], [0.0, 0.0, 4.0]);
    let own = Collider::of_box([1.0; 3], [0.6, 0.0, 4.2]).unwrap().with_id(ColliderId(77));
    let second = world.add_collider(own.with_rotation(about_y(30.0)).unwrap()).unwrap();
    assert_eq!(second, ColliderId(77));
    let origins = [[-0.4, 0.5, 0.0], [0.9, 0.5, 0.0], [5.0, 0.5, 0.0]];
    let hits = world.raycast_all(&Rays::new(&origins, &[[0.0, 0.0, 1.0]; 3], 9.0)).unwrap();
    assert_eq!(hits.colliders, [first.0, 77, 0]);
    let hit = world.raycast(&Ray::new(origins[0], [0.0, 0.0, 1.0], 9.0)).unwrap().unwrap();
    assert_eq!(
        (hit.kind, hit.collider, hit.distance, hit.face),
        (HitKind::Collider, Some(first), 3.5, Face::North)
    );
    let within = world.raycast(&Ray::new([0.8, 0.5, 4.2], [0.0, 1.0, 0.0], 9.0)).unwrap().unwrap();
    assert_eq!((within.collider, within.inside), (Some(second), true));

    let both = world.scene().overlaps([0.2, 0.2, 4.0], [0.4, 0.4, 4.2]).unwrap();
    assert_eq!(
        Vec::from_iter(both.iter().map(|overlap| overlap.collider)),
        [Some(first), Some(second)]
    );
    world.remove_collider(first).unwrap();
    assert!(!world.scene().is_free([0.2, 0.2, 4.0], [0.4, 0.4, 4.2]).unwrap());
}

#[test]
fn a_fine_mesh_is_met_by_rays_and_walked_on_as_the_same_region_is() {
    let height = |x: f64, z: f64| 0.3 * (x * 1.3).sin() + 0.2 * (z * 0.9).cos();
    let mut triangles = Vec::new();
    for index in 0..3600 {
        let corner = |east: i32, south: i32| {
            let [x, z] = [index % 60 + east, index / 60 + south].map(|at| f64::from(at - 30) / 8.0);
            [x, height(x, z), z]
        };
        triangles.push([corner(0, 0), corner(1, 0), corner(1, 1)]);
        triangles.push([corner(0, 0), corner(1, 1), corner(0, 1)]);
    }
    let (mut of_region, mut of_collider) = (world(), world());
    of_region
        .geometry_mut()
        .set_region(&Region::new([-9; 3], [9; 3]).triangles(&triangles))
        .unwrap();
    of_collider.add_collider(Collider::new(&[], &triangles, [0.0; 3]).unwrap()).unwrap();

    let mut dice = fastrand::Rng::with_seed(2);
    let mut hits = 0;
    for _ in 0..300 {
        let mut point = |width: f64| [0; 3].map(|_| (dice.f64() - 0.5) * width);
        let (origin, target) = (point(40.0), point(6.0));
        let ray = Ray::new(origin, [0, 1, 2].map(|axis| target[axis] - origin[axis]), 30.0);
        let distance = |world: &World| world.raycast(&ray).unwrap().map(|hit| hit.distance);
        assert_eq!(distance(&of_collider), distance(&of_region));
        hits += usize::from(distance(&of_region).is_some());
    }
    assert!(hits > 100);

    let ids = [&mut of_region, &mut of_collider].map(|world| add_player(world, [-1.0, 1.0, 0.0]));
    for tick in 0..60 {
        let input = Input::new().forward(1.0).yaw(tick as f32 * 12.0);
        of_region.step(ids[0], &input).unwrap();
        of_collider.step(ids[1], &input).unwrap();
        assert_at(&of_collider, ids[1], of_region.body(ids[0]).unwrap().position);
    }
    assert!(of_collider.body(ids[1]).unwrap().on_ground);
}

#[test]
fn a_body_inside_a_turned_crate_walks_out_of_it() {
    let mut world = floored();
    let body = add_player(&mut world, [0.0; 3]);
    world
        .add_collider(
            Collider::of_box([3.0; 3], [0.0; 3]).unwrap().with_rotation(about_y(20.0)).unwrap(),
        )
        .unwrap();
    for _ in 0..60 {
        world.step(body, &Input::new().forward(1.0)).unwrap();
    }
    assert!(world.body(body).unwrap().position[2] > 3.0);
}

#[test]
fn a_collider_makes_no_unknown_cell_known() {
    let mut world = builder().absent(Absent::Unknown).build().unwrap();
    let body = add_player(&mut world, [0.5, 5.0, 0.5]);
    let pallet = add_box(&mut world, [4.0, 1.0, 4.0], [3.0, 5.0, 0.5]);
    world.move_collider(pallet, [2.0, 5.0, 0.5]).unwrap();
    for _ in 0..10 {
        let events = idle(&mut world, body);
        assert_eq!((events.waiting.is_some(), events.crushed_by), (true, None));
    }
    assert_eq!(world.body(body).unwrap().position[1], 5.0);
}

#[test]
fn no_block_is_placed_in_a_collider_and_none_holds_sand_up() {
    let mut world = floored();
    add_box(&mut world, [1.0; 3], [0.5, 0.0, 0.5]);
    assert_eq!(world.place("stone", Click::new([0, -1, 0], Face::Up)).unwrap(), []);
    assert_eq!(world.place("stone", Click::new([1, -1, 0], Face::Up)).unwrap().len(), 1);
    world.set_block_and_update([0, 3, 0], "sand").unwrap();
    settle(&mut world);
    assert_eq!(name_at(&world, [0, 0, 0]), "sand");
}

#[test]
fn bad_colliders_and_moves_are_refused_and_change_nothing() {
    let message = |made: Result<Collider, voxrt_physics::PhysicsError>| {
        made.map(drop).unwrap_err().to_string()
    };
    assert!(message(Collider::of_box([1.0, 0.0, 1.0], [0.0; 3])).contains("size must be from"));
    assert!(
        message(Collider::of_box([1.0; 3], [f64::NAN, 0.0, 0.0]))
            .contains("position must be a finite")
    );
    assert!(message(Collider::new(&[], &[[[0.0; 3]; 3]], [0.0; 3])).contains("needs a box"));
    assert!(
        message(Collider::new(&[], &vec![[[0.0; 3]; 3]; 70_000], [0.0; 3])).contains("65536 parts")
    );

    let mut world = builder().memory_limit(1 << 20).build().unwrap();
    let id = add_box(&mut world, [1.0; 3], [0.0; 3]);
    for bad in [
        ColliderMove::to([f64::INFINITY; 3]),
        ColliderMove::to([1.0; 3]).rotation([0.0; 4]),
        ColliderMove::to([2000.0, 0.0, 0.0]),
    ] {
        assert_eq!(world.move_collider(id, bad).unwrap_err().code(), ErrorCode::InvalidArgument);
    }
    let twin = Collider::of_box([1.0; 3], [9.0; 3]).unwrap().with_id(id);
    assert!(world.add_collider(twin).unwrap_err().to_string().contains("another collider"));
    let heavy =
        Collider::new(&vec![ShapeBox { min: [0.0; 3], max: [1.0; 3] }; 60_000], &[], [0.0; 3])
            .unwrap();
    assert_eq!(world.add_collider(heavy).unwrap_err().code(), ErrorCode::MemoryLimit);
    assert_eq!(world.geometry().collider(id).unwrap().position(), [0.0; 3]);

    world.geometry_mut().set_region(&Region::new([0; 3], [1; 3]).epoch(1)).unwrap();
    assert_eq!(world.move_collider(id, [0.0; 3]).unwrap_err().code(), ErrorCode::StaleId);
}

#[test]
fn whatever_colliders_do_no_body_ends_in_a_block_or_unreported_in_a_collider() {
    for seed in 0..12 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut world = floored();
        for _ in 0..25 {
            world.set_block([dice.i32(-6..6), dice.i32(0..3), dice.i32(-6..6)], "stone").unwrap();
        }
        let mut spread = |width: f64| (dice.f64() - 0.5) * width;
        let size = [spread(3.0) + 1.7, spread(3.0) + 1.7, spread(3.0) + 1.7];
        let mut at = [0.0, 8.0, 0.0];
        let collider = add_box(&mut world, size, at);
        let mut bodies = Vec::new();
        for index in 0..30 {
            let mut body = Body::new([spread(10.0), 4.0, spread(10.0)]).unwrap();
            body.edit(|body| body.size = Some(BodySize::new(0.25 + 0.03 * index as f32, 0.9)))
                .unwrap();
            bodies.push(world.add_body(body));
        }
        let mut shoved = 0;
        for tick in 0..300 {
            at = [at[0] * 0.9 + spread(1.5), at[1] * 0.9 + spread(0.6), at[2] * 0.9 + spread(1.5)];
            let turn = if seed % 2 == 0 {
                [0.0, 0.0, 0.0, 1.0]
            } else {
                [spread(0.1), f64::from(tick) * 0.02, 0.2, 1.0]
            };
            world.move_collider(collider, ColliderMove::to(at).rotation(turn)).unwrap();
            for &id in &bodies {
                let (min, max) = world.body(id).unwrap().bounds();
                let overlaps = world
                    .scene()
                    .overlaps(min.map(|side| side + 1e-4), max.map(|side| side - 1e-4))
                    .unwrap();
                let events = idle(&mut world, id);
                assert!(
                    overlaps.iter().all(|overlap| overlap.kind == HitKind::Collider),
                    "seed {seed}, tick {tick}"
                );
                assert!(
                    overlaps.is_empty() || events.crushed_by.is_some(),
                    "seed {seed}, tick {tick}"
                );
                shoved += usize::from(events.pushed_by.is_some());
            }
        }
        assert!(shoved > 0, "seed {seed}");
    }
}

#[test]
fn a_sections_colliders_keep_blocks_apart_and_have_the_volumes_of_fluids() {
    use voxrt_mesher::SectionColliderKind::{Fluid, Solid};
    let mut world = world();
    world.fill([16, -3, 0], [23, -3, 15], "ice").unwrap();
    world.fill([24, -3, 0], [31, -3, 15], "slime_block").unwrap();
    world.fill([16, -2, 0], [19, 0, 3], "water").unwrap();
    world.set_block([30, -1, 9], "oak_slab[waterlogged=true]").unwrap();
    let colliders = world.colliders([1, -1, 0]);
    let of = |name: &str| {
        let is_named = |block| world.blocks().name(block).starts_with(name);
        Vec::from_iter(
            colliders.iter().filter(|it| is_named(it.block)).map(|it| (it.kind, it.min, it.max)),
        )
    };
    let surface = f64::from(8.0_f32 / 9.0);
    assert_eq!(of("ice"), [(Solid, [16.0, -3.0, 0.0], [24.0, -2.0, 16.0])]);
    assert_eq!(of("slime"), [(Solid, [24.0, -3.0, 0.0], [32.0, -2.0, 16.0])]);
    assert_eq!(of("water"), [(Fluid, [16.0, -2.0, 0.0], [20.0, 0.0, 4.0])]);
    assert_eq!(
        of("oak_slab"),
        [
            (Solid, [30.0, -1.0, 9.0], [31.0, -0.5, 10.0]),
            (Fluid, [30.0, -1.0, 9.0], [31.0, surface - 1.0, 10.0])
        ]
    );
    assert_eq!(world.colliders([1, 0, 0])[0].max, [20.0, surface, 4.0]);
    assert_eq!(world.colliders([9, 9, 9]), []);

    let unknown = builder().absent(Absent::Unknown).build().unwrap().colliders([0, 1, 0]);
    assert_eq!(
        Vec::from_iter(unknown.iter().map(|it| (it.block, it.max))),
        [(BlockId::UNKNOWN, [16.0, 32.0, 16.0])]
    );
}
