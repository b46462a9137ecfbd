//! A server's colliders and regions reach its clients, which predict on them.

use voxrt_physics::{Body, CellMask, Collider, ColliderId, ColliderMove, Projectile, Ray, Region};
use voxrt_runtime::NewBody;

use crate::*;

fn rig_with_player(delay: u64) -> Rig {
    let mut rig = Rig::new(Wire::Direct);
    let mut options = ClientOptions::new("ada");
    (options.view, options.builder) = (View::new(2), builder());
    rig.join(options, delay);
    rig
}

fn add_box(rig: &mut Rig, size: [f64; 3], position: [f64; 3]) -> ColliderId {
    rig.served().add_collider(Collider::of_box(size, position).unwrap()).unwrap()
}

fn position(rig: &Rig) -> [f64; 3] {
    rig.server.body(rig.peers[0].id).unwrap().position
}

/// The corrections while the server moves a collider along a way, for some ticks.
fn corrections_on(
    rig: &mut Rig,
    id: ColliderId,
    ticks: std::ops::Range<u32>,
    way: impl Fn(f64) -> ColliderMove,
) -> u64 {
    let before = rig.client().stats().corrections;
    for tick in ticks {
        rig.served().move_collider(id, way(tick.into())).unwrap();
        rig.run(1);
    }
    rig.client().stats().corrections - before
}

/// A player who stands on a platform, at y = 4.5.
fn rig_with_rider(delay: u64) -> (Rig, ColliderId) {
    let mut rig = rig_with_player(delay);
    let lift = add_box(&mut rig, [40.0, 0.5, 40.0], [0.5, 4.0, 0.5]);
    let player = rig.peers[0].id;
    rig.server.teleport(player, [2.5, 4.5, 0.5]).unwrap();
    rig.run(30);
    (rig, lift)
}

#[test]
fn walking_into_a_crate_needs_no_correction() {
    for delay in [0, 4] {
        let mut rig = rig_with_player(delay);
        let id = add_box(&mut rig, [1.0; 3], [0.5, 4.0, 5.5]);
        rig.run(10);
        let before = rig.client().stats().corrections;
        rig.peers[0].input = Input::new().forward(1.0).yaw(0.0);
        rig.run(60);
        let input = rig.peers[0].input;
        assert_eq!(rig.client().tick(&input).unwrap().blocked_by, Some(id));
        assert_eq!(rig.client().stats().corrections, before);
        assert!((position(&rig)[2] - 4.7).abs() < 1e-6);
        rig.settle();
        rig.assert_agreed();
    }
}

#[test]
fn a_rider_who_walks_and_jumps_on_a_steady_platform_needs_no_correction() {
    for delay in [0, 3] {
        let (mut rig, lift) = rig_with_rider(delay);
        let way = |tick: f64| ColliderMove::to([0.5 + tick * 0.07, 4.0 + tick * 0.03, 0.5]);
        assert_eq!(corrections_on(&mut rig, lift, 1..20, way), 0);
        rig.peers[0].input = Input::new().forward(0.3).jump(true).yaw(-90.0);
        assert_eq!(corrections_on(&mut rig, lift, 20..120, way), 0);
        assert!(position(&rig)[1] >= 4.5 + 119.0 * 0.03 - 1e-9);
    }
}

#[test]
fn a_rider_stays_on_a_platform_that_swings_and_turns_also_on_screen_and_when_controls_are_late() {
    let (mut rig, lift) = rig_with_rider(2);
    let way = |tick: f64| {
        let half_turn = tick * 0.01;
        let position = [0.5, 4.0 + tick * 0.05 + 2.0 * (1.0 - (tick * 0.1).cos()), 0.5];
        ColliderMove::to(position).rotation([0.0, half_turn.sin(), 0.0, half_turn.cos()])
    };
    let mut corrections = 0;
    for tick in 1..200 {
        if tick % 50 == 0 {
            rig.peers[0].stalled[0] = rig.server.ticks() + 5;
        }
        corrections += corrections_on(&mut rig, lift, tick..tick + 1, way);
        assert!((position(&rig)[1] - way(tick.into()).position[1] - 0.5).abs() < 1e-5);
        let [drawn] = rig.client().colliders()[..] else { panic!("one is in view") };
        let eye_above = rig.client().eye()[1] - drawn.position[1];
        assert!((eye_above - 2.12).abs() < 1e-3, "{eye_above} in tick {tick}");
    }
    assert_eq!(corrections, 0);
}

#[test]
fn a_client_has_the_colliders_in_view_and_still_ones_cost_no_bytes() {
    let mut rig = rig_with_player(1);
    rig.run(20);
    let bytes_in = |rig: &mut Rig| {
        let before = rig.client().stats().bytes_received;
        rig.run(20);
        rig.client().stats().bytes_received - before
    };
    let bare = bytes_in(&mut rig);
    let ids = |rig: &mut Rig| Vec::from_iter(rig.client().colliders().iter().map(|drawn| drawn.id));
    let [near, far] = [9.0, 110.0].map(|x| add_box(&mut rig, [1.0; 3], [x, 4.0, 0.0]));
    rig.run(5);
    assert_eq!((ids(&mut rig), bytes_in(&mut rig)), (vec![near], bare));

    let player = rig.peers[0].id;
    rig.server.teleport(player, [100.0, 4.0, 0.0]).unwrap();
    rig.run(10);
    assert_eq!(ids(&mut rig), [far]);
    rig.served().move_collider(near, ColliderMove::to([105.0, 4.0, 0.0]).teleport(true)).unwrap();
    rig.served().remove_collider(far).unwrap();
    let taller = Collider::of_box([1.0, 9.0, 1.0], [110.0, 4.0, 0.0]).unwrap().with_id(far);
    rig.served().add_collider(taller).unwrap();
    rig.run(5);
    assert_eq!(rig.client().colliders()[0].position, [105.0, 4.0, 0.0]);
    assert_eq!(rig.client().world().geometry().collider(far).unwrap().bounds().1[1], 13.0);

    rig.reconnect(0);
    rig.served().remove_collider(near).unwrap();
    rig.run(20);
    assert_eq!(ids(&mut rig), [far]);
    rig.served().geometry_mut().set_epoch(1);
    rig.run(5);
    assert_eq!(rig.client().world().geometry().colliders().len(), 0);
}

#[test]
fn a_large_shape_and_many_moves_keep_to_the_budget_and_all_arrive_even_after_a_stall() {
    let mut rig = rig_with_player(1);
    let tile = |index: u32| {
        let [x, z] = [index % 100, index / 100].map(|place| f64::from(place) * 0.1);
        [[x, 0.0, z], [x + 0.1, 0.0, z], [x, 0.0, z + 0.1]]
    };
    let hull = Collider::new(&[], &Vec::from_iter((0..8000).map(tile)), [0.0, 30.0, 0.0]).unwrap();
    let mut ids = vec![rig.served().add_collider(hull).unwrap()];
    ids.extend(
        (0..1500).map(|index| add_box(&mut rig, [0.5; 3], [f64::from(index % 30), 20.0, 0.0])),
    );
    for tick in 0..50 {
        if tick == 20 {
            rig.peers[0].stalled[1] = rig.server.ticks() + 15;
        }
        for &id in &ids {
            let [x, y, _] = rig.served().geometry().collider(id).unwrap().position();
            rig.served().move_collider(id, [x, y, f64::from(tick) * 0.1]).unwrap();
        }
        let before = rig.server.player(rig.peers[0].id).unwrap().bytes_sent;
        rig.run(1);
        assert!(rig.server.player(rig.peers[0].id).unwrap().bytes_sent - before < 40_000);
    }
    rig.run(60);
    let drawn = rig.client().colliders();
    assert_eq!(drawn.len(), ids.len());
    for drawn in drawn {
        assert_eq!(drawn.position, rig.served().geometry().collider(drawn.id).unwrap().position());
    }
    assert_eq!(rig.client().world().geometry().collider(ids[0]).unwrap().triangles().len(), 8000);
}

#[test]
fn regions_are_predicted_to_the_last_bit_and_follow_their_changes() {
    let mut rig = rig_with_player(3);
    let ramp = [[[-30.0, 4.0, 2.0], [30.0, 4.0, 2.0], [0.0, 9.0, 22.0]]];
    let step = [CellMask::from_fn([0, 4, 1], |_, y, z| y <= z / 4)];
    let whole = Region::new([-30, 0, -5], [30, 20, 40]).triangles(&ramp).masks(&step);
    let pond = Region::new([-2, 4, 23], [2, 9, 40]).water(&[6.3; 5 * 18]);
    for region in [whole, pond] {
        rig.served().geometry_mut().set_region(&region).unwrap();
    }
    rig.run(12);
    let before = rig.client().stats();
    rig.peers[0].input = Input::new().forward(1.0).yaw(0.0);
    let mut highest: f64 = 0.0;
    for _ in 0..150 {
        // A host that sets a region again as it was costs its clients nothing.
        rig.served().geometry_mut().set_region(&pond).unwrap();
        rig.run(1);
        highest = highest.max(position(&rig)[1]);
    }
    assert!(highest > 8.5 && rig.client().body().in_water);
    assert_eq!(rig.client().stats().corrections, before.corrections);
    assert!(rig.client().stats().bytes_received - before.bytes_received < 150 * 300);

    let down = Ray::new([0.0, 20.0, 12.0], [0.0, -1.0, 0.0], 30.0);
    assert_eq!(rig.client().world().raycast(&down).unwrap().unwrap().point[1], 6.5);
    rig.served().geometry_mut().remove_region(BlockBox::new([-1, 0, 10], [1, 20, 14]));
    rig.run(8);
    assert_eq!(rig.client().world().raycast(&down).unwrap().unwrap().point[1], 4.0);
    rig.settle();
    rig.assert_agreed();
}

#[test]
fn a_server_moves_passive_bodies_and_projectiles_and_tells_of_them() {
    for updates in [true, false] {
        let mut options = ServerOptions::default();
        options.updates = updates;
        let mut server = Server::new(options).unwrap();
        let id = server.add_world("plain", plain(), [0.5, 4.0, 0.5]).unwrap();
        let high = || NewBody::from(Body::new([9.0, 6.0, 9.0]).unwrap());
        let world = server.world_mut(id).unwrap();
        let item = world.add_body(high().passive());
        let arrow = world.add_body(high().projectile(Projectile::shot_by(item)).unwrap());
        let events = Vec::from_iter((0..30).flat_map(|_| server.tick()));
        assert!(
            matches!(&events[..], [ServerEvent::Stepped { body, .. }, ServerEvent::Hit { arrival, .. }]
                if *body == item && arrival.projectile == arrow),
            "{events:?}"
        );
    }
}

#[test]
fn a_player_points_through_an_arrow_that_is_stuck_in_the_ground() {
    let mut rig = rig_with_player(0);
    let mut sticking = Projectile::default();
    sticking.sticks = true;
    let arrow = NewBody::from(Body::new([0.5, 4.5, 2.0]).unwrap()).projectile(sticking).unwrap();
    rig.served().add_body(arrow);
    rig.peers[0].input = Input::new().pitch(45.0);
    rig.run(40);
    assert_eq!(rig.client().others().len(), 1);
    assert_eq!(rig.client().target().map(|hit| hit.position), Some([0, 3, 2].into()));
}
