//! What a client is sent of many bodies and many players, and what that costs.

use std::collections::BTreeMap;

use fastrand::Rng;
use voxrt_net::internal::ServerWorkExt;
use voxrt_net::limits::BODY_BYTES_PER_TICK;
use voxrt_physics::{Body, Pose};
use voxrt_runtime::{BodyId, NewBody};

use crate::*;

/// The first byte of a message about the others, and of a request to start their stream again.
const OTHERS: u8 = 4;
const RESYNC_OTHERS: u8 = 14;

fn far_sighted(name: &str) -> ClientOptions {
    let mut options = options(name);
    options.view = View::new(8);
    options
}

fn blind(name: &str) -> ClientOptions {
    let mut options = options(name);
    options.blind = true;
    options
}

fn add(rig: &mut Rig, kind: &str, position: [f64; 3]) -> BodyId {
    rig.served().add_body(NewBody::from(Body::new(position).unwrap()).kind(kind).unwrap())
}

/// Bodies all over a square around the spawn.
fn scatter(rig: &mut Rig, count: usize, side: f64) -> Vec<BodyId> {
    let mut random = Rng::with_seed(1);
    let mut at = || (random.f64() - 0.5) * side;
    (0..count).map(|_| add(rig, "sheep", [at(), 4.0, at()])).collect()
}

fn shift(rig: &mut Rig, id: BodyId, by: [f64; 3]) {
    let body = rig.served().body_mut(id).unwrap();
    body.set_position(std::array::from_fn(|axis| body.position[axis] + by[axis])).unwrap();
}

fn drawn(rig: &Rig, id: BodyId) -> Option<&OtherBody> {
    rig.peers[0].client.others().find(|other| other.id == id)
}

/// Each client draws just the bodies of the columns that it has, as the server has them.
fn assert_others_agreed(rig: &Rig) {
    for peer in &rig.peers {
        let player = rig.server.player(peer.id).unwrap();
        let world = rig.server.world(player.world).unwrap();
        let is_seen = |(id, body): &(BodyId, &Body)| {
            let column = BlockPos::containing(body.position).section().column();
            *id != player.body && peer.client.world().map().contains(column.section(0))
        };
        let seen: BTreeMap<_, _> = world.bodies().filter(is_seen).collect();
        let drawn: BTreeMap<_, _> = peer.client.others().map(|other| (other.id, other)).collect();
        assert_eq!(drawn.len(), peer.client.others().len());
        assert_eq!(Vec::from_iter(drawn.keys()), Vec::from_iter(seen.keys()));
        for ((&id, body), other) in seen.iter().zip(drawn.values()) {
            let gaps = [0, 1, 2].map(|axis| (body.position[axis] - other.position[axis]).abs());
            assert!(gaps.iter().all(|&gap| gap < 0.0005), "{gaps:?}");
            assert_eq!((&other.kind, other.pose), (&world.body_info(id).unwrap().kind, body.pose));
        }
        let here = rig.server.players().map(|id| rig.server.player(id).unwrap());
        let mut names: Vec<_> = here.filter(|p| p.world == player.world).map(|p| p.name).collect();
        let mut listed = peer.client.session().players;
        names.sort();
        listed.sort();
        assert_eq!(listed, names);
    }
}

#[test]
fn motionless_bodies_cost_no_work_and_no_bytes_in_view_or_out_of_it() {
    let cost = |in_view: usize, out_of_view: u32| {
        let mut rig = Rig::new(Wire::Direct);
        scatter(&mut rig, in_view, 60.0);
        for at in 0..out_of_view {
            add(&mut rig, "", [f64::from(500 + at % 300), 4.0, f64::from(at / 300)]);
        }
        ["Ada", "Bo"].iter().for_each(|name| _ = rig.join(options(name), 0));
        rig.run(110);
        assert_eq!(rig.client().others().len(), in_view + 1);
        rig.transcript.clear();
        let before = rig.server.body_work();
        for tick in 0..40 {
            rig.peers[1].input = Input::new().yaw(tick as f32 * 9.0);
            rig.run(1);
        }
        let sent = rig.transcript.iter().filter(|message| message[0] == OTHERS);
        (rig.server.body_work() - before, sent.count(), rig.transcript.concat().len())
    };
    let (work, messages, bytes) = cost(0, 0);
    let (crowded_work, crowded_messages, crowded_bytes) = cost(1000, 100_000);
    assert_eq!((crowded_work, crowded_messages), (work, messages));
    // Ids and numbers are a byte or two longer.
    assert!(messages > 30 && crowded_bytes < bytes + 40 * 8, "{bytes} {crowded_bytes}");
}

#[test]
fn a_moving_crowd_is_sent_within_a_budget_nearest_first_and_ends_in_its_true_places() {
    let mut rig = Rig::new(Wire::Direct);
    let crowd = scatter(&mut rig, 2000, 120.0);
    let near = add(&mut rig, "dog", [1.5, 4.0, 0.5]);
    rig.add(far_sighted("Ada"), 0);
    rig.run(1);
    assert!(drawn(&rig, near).is_some() && rig.client().others().len() < 100);
    for tick in 0..160 {
        crowd.iter().for_each(|&id| shift(&mut rig, id, [0.01, 0.0, 0.02]));
        shift(&mut rig, near, [0.0, 1.0 / 64.0, 0.0]);
        rig.transcript.clear();
        let before = rig.server.body_work();
        rig.run(1);
        let message = rig.transcript.iter().find(|message| message[0] == OTHERS).unwrap();
        assert!(message.len() < BODY_BYTES_PER_TICK + 100, "{}", message.len());
        assert!(rig.server.body_work() - before < 2002 + 400);
        // It lags by no more than easing makes it, so it is sent in every tick.
        let lag =
            rig.served().body(near).unwrap().position[1] - drawn(&rig, near).unwrap().position[1];
        assert!(lag < 1.7 / 64.0, "{tick}: {lag}");
    }
    assert_eq!(rig.client().others().len(), 2001);
    rig.run(120);
    assert_others_agreed(&rig);
}

#[test]
fn a_far_body_is_sent_seldom_and_drawn_at_a_steady_speed() {
    let mut rig = Rig::new(Wire::Direct);
    rig.join(far_sighted("Ada"), 0);
    let far = add(&mut rig, "horse", [-25.0, 4.0, 135.0]);
    let mut places = Vec::new();
    rig.transcript.clear();
    // It goes further than a move can say without a new anchor.
    for _ in 0..200 {
        shift(&mut rig, far, [0.25, 0.0, 0.0]);
        rig.exchange();
        for _ in 0..3 {
            rig.client().frame(0.05 / 3.0, &Input::new()).unwrap();
            places.push(drawn(&rig, far).unwrap().position[0]);
        }
    }
    assert_eq!(rig.transcript.iter().filter(|message| message[0] == OTHERS).count(), 200 / 8);
    for pair in places[60..].windows(2) {
        assert!(((pair[1] - pair[0]) * 3.0 - 0.25).abs() < 0.01, "{pair:?}");
    }
}

#[test]
fn a_new_kind_or_a_swing_reaches_the_others_at_once() {
    let mut rig = Rig::new(Wire::Direct);
    let lamb = add(&mut rig, "lamb", [9.0, 4.0, 9.0]);
    ["Ada", "Bo"].iter().for_each(|name| _ = rig.join(options(name), 0));
    rig.run(40);
    assert_eq!(drawn(&rig, lamb).unwrap().kind, "lamb");
    let mut info = rig.served().body_info(lamb).unwrap().clone();
    info.kind = "sheep".into();
    rig.served().set_body_info(lamb, info).unwrap();
    rig.peers[1].client.press(Button::Attack);
    rig.run(1);
    assert_eq!(drawn(&rig, lamb).unwrap().kind, "sheep");
    let bo = drawn(&rig, rig.server.player(rig.peers[1].id).unwrap().body).unwrap();
    assert_eq!((bo.name.as_deref(), &*bo.kind, bo.swings), (Some("Bo"), "", 1));
}

#[test]
fn a_lost_update_is_made_good_while_the_bodies_stay_on_screen() {
    let mut rig = Rig::new(Wire::Direct);
    let herd = scatter(&mut rig, 300, 40.0);
    rig.join(options("Ada"), 1);
    rig.run(60);
    rig.served().remove_body(herd[0]).unwrap();
    shift(&mut rig, herd[1], [0.0, 50.0, 0.0]);
    rig.run(1);
    let (_, lost) = rig.peers[0].queues[1].pop_front().unwrap();
    assert_eq!(lost[0], OTHERS);
    let revision = rig.client().stats().revision;
    for _ in 0..60 {
        rig.run(1);
        assert!(rig.client().others().len() >= 299);
    }
    rig.client().receive(&lost).unwrap();
    assert_others_agreed(&rig);
    assert_eq!((rig.client().stats().resyncs, rig.client().stats().revision), (1, revision));
}

/// Bodies come, go, move and rest, and players roam, while messages are lost, late or held up.
#[test]
fn over_a_bad_network_every_client_ends_with_the_servers_bodies_and_players() {
    for seed in 0..4 {
        let mut random = Rng::with_seed(seed);
        let mut rig = Rig::new(Wire::Direct);
        rig.server.add_world("other", plain(), [0.5, 4.0, 0.5]).unwrap();
        let mut bodies = scatter(&mut rig, 200, 200.0);
        ["Ada", "Bo", "Cy"].iter().for_each(|name| _ = rig.join(options(name), 2));
        for _ in 0..400 {
            let place = [random.f64() * 200.0 - 100.0, 4.0, random.f64() * 200.0 - 100.0];
            let (some, at) = (random.usize(..bodies.len()), random.usize(..3));
            let id = rig.peers[at].id;
            match random.u32(..60) {
                0..10 => bodies.push(add(&mut rig, &"x".repeat(random.usize(..64)), place)),
                10..20 => _ = rig.served().remove_body(bodies.swap_remove(some)).unwrap(),
                20..30 => rig.served().body_mut(bodies[some]).unwrap().set_position(place).unwrap(),
                30..35 => {
                    let body = rig.served().body_mut(bodies[some]).unwrap();
                    body.edit(|body| body.pose = Pose::Crouching).unwrap();
                }
                35..39 => _ = rig.server.teleport(id, place),
                39 => _ = rig.server.move_to_world(id, WorldId(random.u32(1..3))),
                40 => _ = rig.peers[at].client.set_view(View::new(random.u32(2..5))),
                41 if random.bool() => rig.reconnect(at),
                _ => {}
            }
            bodies[..30].iter().for_each(|&id| shift(&mut rig, id, [0.4, 0.0, -0.3]));
            rig.run(1);
            let [up, down] = &mut rig.peers[at].queues;
            up.retain(|(_, message)| message[0] != RESYNC_OTHERS || random.bool());
            if let Some(index) = down.iter().rposition(|(_, message)| message[0] == OTHERS)
                && random.u8(..8) == 0
            {
                let (due, message) = down.remove(index).unwrap();
                down.extend(random.bool().then_some((due + 1, message)));
            }
        }
        rig.run(120);
        assert!(rig.peers.iter().map(|peer| peer.client.stats().resyncs).sum::<u64>() > 10);
        assert_others_agreed(&rig);
    }
}

#[test]
fn a_client_that_was_too_far_behind_to_be_sent_anything_catches_up_on_bodies_and_players() {
    let mut rig = Rig::new(Wire::Direct);
    let herd = scatter(&mut rig, 50, 40.0);
    ["Ada", "Bo"].iter().for_each(|name| _ = rig.join(options(name), 0));
    for leaves in [false, true] {
        rig.peers[0].stalled = [rig.server.ticks() + 50; 2];
        (0..24).for_each(|_| rig.server.send_custom(Some(rig.peers[0].id), &[0; 60_000]).unwrap());
        rig.run(2);
        let queued = rig.peers[0].queues[1].len();
        rig.served().remove_body(herd[usize::from(leaves)]).unwrap();
        shift(&mut rig, herd[2], [3.0, 0.0, 0.0]);
        add(&mut rig, "cow", [5.0, 4.0, 5.0]);
        if leaves {
            rig.server.disconnect(rig.peers.pop().unwrap().id, "bye");
        }
        rig.run(40);
        assert_eq!(rig.peers[0].queues[1].len(), queued);
        rig.run(60);
        assert_others_agreed(&rig);
    }
}

#[test]
fn a_join_costs_each_other_player_a_few_bytes_and_a_tick_of_a_crowd_is_bounded() {
    let mut rig = Rig::new(Wire::Direct);
    (0..250).for_each(|number| _ = rig.add(blind(&format!("walker{number}")), 0));
    let mut random = Rng::with_seed(2);
    rig.peers.iter_mut().for_each(|peer| peer.input = walk().yaw(random.f32() * 360.0));
    rig.run(40);
    let before = rig.server.body_work();
    rig.run(1);
    assert!(rig.server.body_work() - before < 250 * 100);
    assert_eq!(rig.client().prediction(), Prediction::Server);
    assert!(rig.client().world().sections().is_empty() && rig.client().others().len() == 0);
    rig.peers.iter_mut().for_each(|peer| peer.input = Input::new());
    rig.run(50);
    assert_eq!(rig.client().body(), *rig.server.body(rig.peers[0].id).unwrap());

    rig.transcript.clear();
    rig.add(blind("Ada"), 0);
    rig.run(1);
    let sent = rig.transcript.iter().filter(|message| message[0] == OTHERS);
    assert_eq!(sent.filter(|message| message.len() < 80).count(), 250);
    assert_eq!(rig.client().session().players.len(), 251);
    assert_eq!(rig.client().stats().resyncs, 0);
}

#[test]
fn a_players_body_is_not_saved_among_the_worlds_own() {
    let disk = saved_plain();
    for _ in 0..2 {
        let mut rig = serve(&disk, Base::saved(), ServerOptions::default());
        rig.join(options("Ada"), 0);
        assert_eq!(rig.served().bodies().len(), 1);
    }
}
