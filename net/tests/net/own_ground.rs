//! Clients that bring their own ground, and move themselves.

use voxrt_net::internal::HostedExt;
use voxrt_physics::internal::{CopyingExt, HostGeometryExt};
use voxrt_physics::{Body, Collider, ColliderId, ColliderMove, HostGeometry, Region};

use crate::*;

pub const SPAWN: [f64; 3] = [0.5, 21.0, 0.5];

/// The height of the hillside, which rises along z.
pub fn hill(z: f64) -> f64 {
    20.0 + z / 4.0
}

/// Gives a geometry the hillside, in a region of 64×64×64 cells that starts at this x.
pub fn add_hill(geometry: &mut HostGeometry, x: i32) {
    let corner = |dx: f64, z: f64| [f64::from(x) + dx, hill(z), z];
    let [a, b, c, d] =
        [corner(0.0, -32.0), corner(64.0, -32.0), corner(64.0, 32.0), corner(0.0, 32.0)];
    let region = Region::new([x, 0, -32], [x + 63, 63, 31]);
    geometry.set_region(&region.triangles(&[[a, b, c], [a, c, d]])).unwrap();
}

fn empty() -> World {
    builder().height(0..=63).build().unwrap()
}

fn allow_ground(rig: &mut Rig, is_allowed: bool) {
    let mut rules = WorldRules::default();
    rules.host_ground = is_allowed;
    rig.server.set_world_rules(rig.world, rules).unwrap();
}

/// Connects a client that brings the hillside, and runs until it has been in its world for a while.
fn bring_hill(rig: &mut Rig, name: &str, delay: u64) -> usize {
    let at = rig.add(options(name), delay);
    let client = &mut rig.peers[at].client;
    client.bring_ground();
    add_hill(client.ground_mut(), -32);
    client.connect();
    rig.run(30 + 4 * delay);
    at
}

/// An empty world that allows it, and a client that stands on its own hillside there.
pub fn on_hill(delay: u64) -> Rig {
    let mut server = Server::new(ServerOptions::default()).unwrap();
    server.add_world("level", empty(), SPAWN).unwrap();
    let mut rig = Rig::of(server);
    allow_ground(&mut rig, true);
    bring_hill(&mut rig, "Ada", delay);
    assert!(rig.client().has_own_ground() && rig.client().body().on_ground);
    rig
}

fn servers_body(rig: &Rig) -> Body {
    *rig.server.body(rig.peers[0].id).unwrap()
}

fn server_has_ground_at(rig: &mut Rig, cell: [i32; 3]) -> bool {
    rig.served().geometry().covers_cell(cell.into())
}

fn teleport(rig: &mut Rig, position: [f64; 3]) {
    rig.client().own_body_mut().unwrap().set_position(position).unwrap();
}

/// Adds a lift high above the hill, and stands the player on it.
fn board_lift(rig: &mut Rig) -> ColliderId {
    let lift = Collider::of_box([9.0, 0.5, 9.0], [0.0, 30.0, 0.0]).unwrap();
    let lift = rig.client().ground_mut().add_collider(lift).unwrap();
    teleport(rig, [0.5, 30.5, 0.5]);
    lift
}

fn lift_at(tick: u32) -> ColliderMove {
    ColliderMove::to([f64::from(tick) * 0.03, 30.0 + f64::from(tick) * 0.11, 0.0])
}

#[test]
fn the_body_is_that_of_a_plain_world_whatever_the_latency() {
    for delay in [0, 3, 12] {
        let mut rig = on_hill(delay);
        let lift = board_lift(&mut rig);
        let mut plain = empty();
        *plain.geometry_mut() = rig.client().ground().clone();
        plain.geometry_mut().await_regions(false);
        let id = plain.add_body(rig.client().body());
        let mut ticks_on_lift = 0;
        for tick in 0..150 {
            let forward = if tick < 40 { 0.0 } else { 1.0 };
            let input = walk().forward(forward).yaw(tick as f32).pitch(0.0).jump(tick % 50 == 20);
            rig.peers[0].input = input;
            rig.client().move_own_collider(lift, lift_at(tick)).unwrap();
            rig.run(1);
            plain.move_collider(lift, lift_at(tick)).unwrap();
            ticks_on_lift += u32::from(plain.step(id, &input).unwrap().standing_on.is_some());
            assert_eq!(rig.client().body().to_bytes(), plain.body(id).unwrap().to_bytes());
        }
        assert!((30..120).contains(&ticks_on_lift), "{ticks_on_lift}");
        // The host pauses, and the server's body stays where the last control left it.
        (0..100).for_each(|_| rig.exchange());
        assert_eq!(servers_body(&rig).to_bytes(), plain.body(id).unwrap().to_bytes());
        assert_eq!(rig.client().body(), servers_body(&rig));
        assert_eq!(rig.client().stats().corrections, 0);
        assert!(rig.client().colliders().is_empty());
        assert_eq!(rig.served().geometry().colliders().len(), 0);
    }
}

#[test]
fn after_a_far_teleport_the_body_waits_for_regions_even_among_blocks() {
    let mut rig = on_hill(2);
    rig.served().fill([995, 30, -5], [1005, 30, 5], "stone").unwrap();
    teleport(&mut rig, [1000.5, 33.0, 0.5]);
    rig.run(40);
    assert_eq!(name_at(rig.client().world(), [1000, 30, 0]), "stone");
    assert!(rig.client().tick(&walk()).unwrap().waiting.is_some());
    assert_eq!(servers_body(&rig).position, [1000.5, 33.0, 0.5]);
    assert!(!rig.served().geometry().has_regions());

    add_hill(rig.client().ground_mut(), 968);
    rig.run(30);
    assert_eq!(servers_body(&rig).position[1], 31.0);
    assert!(server_has_ground_at(&mut rig, [1000, 20, 0]));
    teleport(&mut rig, SPAWN);
    rig.run(30);
    assert!(server_has_ground_at(&mut rig, [0, 20, 0]));
}

#[test]
fn a_held_body_only_turns_and_the_view_follows_it() {
    let mut rig = on_hill(1);
    rig.client().hold(true);
    teleport(&mut rig, [200.5, 40.0, 0.5]);
    add_hill(rig.client().ground_mut(), 168);
    rig.client().own_body_mut().unwrap().set_velocity([0.0, 1.0, 0.0]).unwrap();
    rig.peers[0].input = walk().yaw(30.0);
    rig.run(30);
    let body = servers_body(&rig);
    assert_eq!((body.position, body.velocity[1], body.yaw), ([200.5, 40.0, 0.5], 1.0, 30.0));
    assert_eq!(name_at(rig.client().world(), [200, 40, 0]), "air");
    rig.client().hold(false);
    rig.run(1);
    assert_eq!(rig.client().body().position[1], 41.0);
}

#[test]
fn water_sand_and_items_stop_on_the_slope() {
    let mut rig = on_hill(2);
    rig.served().set_block_and_update([-20, 30, 8], "sand").unwrap();
    rig.served().set_block_and_update([20, 22, 8], "water").unwrap();
    rig.client().set_item(slot(0), Item::block("stone")).unwrap();
    rig.client().drop_items(slot(0), 1).unwrap();
    rig.run(100);
    assert_eq!(name_at(rig.client().world(), [-20, 22, 8]), "sand");
    let area = BlockBox::new([4, 0, -32], [31, 30, 31]);
    let wet = area.cells().filter(|cell| name_at(rig.served(), cell.to_array()) == "water");
    let wet = Vec::from_iter(wet);
    assert!(wet.iter().any(|cell| cell.y < 21));
    assert!(wet.iter().all(|cell| f64::from(cell.y + 1) > hill(f64::from(cell.z) + 0.5)));
    let item = rig.client().others().next().unwrap().position;
    assert!((item[1] - hill(item[2])).abs() < 0.1, "{item:?}");
}

#[test]
fn the_games_knockback_teleport_and_abilities_arrive() {
    let mut rig = on_hill(4);
    let id = rig.peers[0].id;
    let mut expected = servers_body(&rig);
    expected.knock_back([1.0, 0.0, 0.0], 1.0).unwrap();
    *rig.server.body_mut(id).unwrap() = expected;
    rig.run(60);
    for _ in 0..60 {
        rig.served().scene().step(&mut expected, &Input::new()).unwrap();
    }
    assert!(expected.position[0] > 3.0);
    assert_eq!([rig.client().body(), servers_body(&rig)], [expected; 2]);
    assert_eq!(rig.client().stats().corrections, 1);

    rig.server.teleport(id, [-9.5, 25.0, 0.5]).unwrap();
    rig.run(40);
    assert!(rig.client().body().on_ground && rig.client().body().position[0] == -9.5);

    rig.server.body_mut(id).unwrap().edit(|body| body.may_fly = false).unwrap();
    rig.run(10);
    let take_off = |body: &mut voxrt_physics::BodyState| {
        body.position[1] = 30.0;
        body.may_fly = true;
        body.flying = true;
    };
    rig.client().own_body_mut().unwrap().edit(take_off).unwrap();
    rig.run(50);
    for body in [rig.client().body(), servers_body(&rig)] {
        assert!(!body.may_fly && body.on_ground);
    }
}

#[test]
fn the_games_hook_sees_each_step_and_may_throw_the_body() {
    let mut rig = on_hill(3);
    rig.rules.lock().unwrap().launches = true;
    rig.served().set_block([9, 30, 0], "gold_block").unwrap();
    rig.run(10);
    teleport(&mut rig, [9.5, 31.5, 0.5]);
    let mut highest = 0.0_f64;
    for _ in 0..30 {
        rig.run(1);
        highest = highest.max(rig.client().body().position[1]);
    }
    assert!((39.0..43.0).contains(&highest), "{highest}");
}

#[test]
fn knockback_leaves_a_rider_on_its_lift_and_yields_to_a_later_teleport() {
    let mut rig = on_hill(5);
    let id = rig.peers[0].id;
    let lift = board_lift(&mut rig);
    for tick in 0..60 {
        if tick == 20 {
            rig.server.body_mut(id).unwrap().add_impulse([0.0, 0.0, 0.5]).unwrap();
        }
        rig.client().move_own_collider(lift, lift_at(tick)).unwrap();
        rig.run(1);
    }
    let body = rig.client().body();
    assert_eq!(rig.client().ground().collider_under(&body), Some(lift));
    assert!(body.position[2] > 1.2);

    rig.server.body_mut(id).unwrap().add_impulse([0.5, 0.0, 0.0]).unwrap();
    rig.run(2);
    teleport(&mut rig, [-20.5, 21.0, 0.5]);
    rig.run(30);
    assert!((servers_body(&rig).position[0] + 20.5).abs() < 0.01);
}

#[test]
fn a_world_without_the_rule_ignores_all_of_it() {
    let mut rig = on_hill(0);
    rig.server.add_world("plain", plain(), [0.5, 4.0, 0.5]).unwrap();
    rig.client().change_world("plain").unwrap();
    rig.client().hold(true);
    rig.run(30);
    assert!(!rig.client().has_own_ground() && rig.client().own_body_mut().is_none());
    assert!(rig.client().world().geometry().is_empty() && rig.client().ground().has_regions());
    assert!(!rig.served().geometry().has_regions());
    rig.peers[0].input = walk();
    rig.run(10);
    rig.settle();
    assert!(servers_body(&rig).position[2] > 2.0);
    rig.assert_agreed();

    rig.client().hold(false);
    rig.client().change_world("level").unwrap();
    rig.run(30);
    assert!(rig.client().has_own_ground() && server_has_ground_at(&mut rig, [0, 20, 0]));
}

#[test]
fn bodies_and_uploads_that_are_sent_without_the_right_have_no_effect() {
    let mut allowed = on_hill(0);
    teleport(&mut allowed, [9.5, 40.0, 9.5]);
    allowed.run(5);
    let (played, upload) = (18, 19);
    let sent = allowed.transcript.iter().filter(|message| [played, upload].contains(&message[0]));
    let sent = Vec::from_iter(sent);
    assert!(sent.iter().any(|message| message[0] == upload));

    let mut rig = Rig::new(Wire::Direct);
    rig.add(options("Eve"), 0);
    let id = rig.peers[0].id;
    rig.client().bring_ground();
    rig.client().connect();
    rig.exchange();
    // This brings the player to the epoch that the controls have.
    rig.server.teleport(id, [0.5, 4.0, 0.5]).unwrap();
    for message in sent {
        rig.server.receive(id, message).unwrap();
        rig.exchange();
        assert_eq!(servers_body(&rig).position, [0.5, 4.0, 0.5]);
    }
    assert!(servers_body(&rig).on_ground && rig.served().geometry().is_empty());
}

#[test]
fn the_rule_may_change_under_a_player() {
    let mut rig = on_hill(2);
    rig.served().fill([-4, 10, -4], [4, 10, 4], "stone").unwrap();
    allow_ground(&mut rig, false);
    rig.run(60);
    assert!(!rig.client().has_own_ground() && rig.served().geometry().is_empty());
    assert_eq!(rig.client().body().position[1], 11.0);
    allow_ground(&mut rig, true);
    rig.run(20);
    assert!(rig.client().has_own_ground() && server_has_ground_at(&mut rig, [0, 20, 0]));
}

#[test]
fn the_server_keeps_a_section_while_any_player_holds_it() {
    let mut rig = on_hill(1);
    let second = bring_hill(&mut rig, "Bob", 1);
    let ordinary = rig.join(options("Cy"), 1);
    rig.settle();
    let visitor = &rig.peers[ordinary];
    assert!(visitor.client.body().on_ground && visitor.client.world().geometry().has_regions());
    assert_eq!(&visitor.client.body(), rig.server.body(visitor.id).unwrap());

    rig.peers[second].client.ground_mut().set_epoch(1);
    rig.run(10);
    assert!(server_has_ground_at(&mut rig, [0, 20, 0]));
    assert!(!rig.peers[second].client.ground().has_regions());
    rig.client().ground_mut().set_epoch(7);
    rig.run(10);
    assert!(!rig.served().geometry().has_regions());

    add_hill(rig.client().ground_mut(), -32);
    rig.run(10);
    assert!(server_has_ground_at(&mut rig, [0, 20, 0]));
    rig.server.disconnect(rig.peers[0].id, "it has left");
    assert!(!rig.served().geometry().has_regions());
}

#[test]
fn the_ground_outlasts_a_lost_upload_and_a_lost_connection() {
    let mut rig = on_hill(2);
    rig.client().ground_mut().set_region(&Region::new([32, 0, 0], [47, 15, 15])).unwrap();
    rig.run(1);
    rig.peers[0].queues[0].clear();
    rig.run(30);
    assert_eq!(rig.client().stats().resyncs, 1);
    assert!(server_has_ground_at(&mut rig, [40, 8, 8]));

    rig.reconnect(0);
    assert!(!rig.client().has_own_ground() && rig.client().ground().has_regions());
    rig.run(30);
    assert!(rig.client().has_own_ground() && server_has_ground_at(&mut rig, [40, 8, 8]));
}

#[test]
fn dense_ground_arrives_nearest_first_within_the_limits_of_a_link_that_stalls() {
    let mut rig = on_hill(2);
    // Two triangles in each column make 36 KiB a section.
    let columns = BlockBox::new([-48, 0, -48], [47, 0, 47]).cells();
    let triangles = Vec::from_iter(columns.flat_map(|BlockPos { x, z, .. }| {
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)]
            .map(|(dx, dz)| [f64::from(x + dx), 8.5, f64::from(z + dz)]);
        [[a, b, c], [a, c, d]]
    }));
    let region = Region::new([-48, 0, -48], [47, 15, 47]).triangles(&triangles);
    rig.client().ground_mut().set_region(&region).unwrap();
    let has_arrived = |rig: &mut Rig, section: [i32; 3]| {
        let theirs = rig.served().geometry().region_pieces(section.into());
        theirs == rig.client().ground().region_pieces(section.into())
    };
    rig.run(9);
    assert!(has_arrived(&mut rig, [0, 0, 0]) && !has_arrived(&mut rig, [2, 0, 2]));
    rig.peers[0].stalled[0] = rig.server.ticks() + 60;
    rig.run(100);
    assert!(has_arrived(&mut rig, [2, 0, 2]) && has_arrived(&mut rig, [-3, 0, 0]));
    assert_eq!((rig.peers[0].reason(), rig.peers[0].client.stats().resyncs), (None, 0));
}

#[test]
fn a_section_that_comes_too_late_for_the_view_is_refused_until_the_player_returns() {
    let mut rig = on_hill(6);
    let id = rig.peers[0].id;
    rig.client().ground_mut().set_region(&Region::new([32, 0, 0], [47, 15, 15])).unwrap();
    rig.run(1);
    rig.server.teleport(id, [1000.5, 30.0, 0.5]).unwrap();
    rig.run(4);
    for _ in 0..4 {
        rig.run(1);
        assert!(!server_has_ground_at(&mut rig, [40, 8, 8]));
    }
    rig.server.teleport(id, SPAWN).unwrap();
    rig.run(60);
    assert!(server_has_ground_at(&mut rig, [40, 8, 8]));
}

#[test]
fn the_eye_goes_smoothly_with_a_lift() {
    let mut rig = on_hill(0);
    let lift = board_lift(&mut rig);
    rig.run(5);
    let before = rig.client().body().eye()[1];
    rig.client().move_own_collider(lift, ColliderMove::to([0.0, 30.4, 0.0])).unwrap();
    rig.client().frame(0.075, &Input::new()).unwrap();
    assert!((rig.client().eye()[1] - before - 0.2).abs() < 1e-6);
}
