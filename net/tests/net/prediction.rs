//! A client's body against the server's.

use voxrt_physics::internal::BodyExt;
use voxrt_physics::{Body, BodySize};

use crate::*;

on_both_wires!(
    a_walk_under_delay_is_predicted_to_the_bit,
    a_teleport_is_not_undone_by_late_input,
    a_stall_within_the_credit_needs_no_correction,
    a_longer_silence_steps_the_body_and_raises_the_epoch_once,
    overflow_suspends_prediction_until_it_is_answered,
    a_correction_fades_on_screen_and_leaves_the_body_alone,
    stale_states_are_ignored,
    respawn_reset_world_change_and_reconnect_clear_the_history,
    sending_controls_faster_moves_no_one_faster,
    a_server_that_loses_time_leaves_no_lasting_delay,
    dragging_the_view_holds_up_no_control_even_before_the_welcome,
    other_bodies_glide_and_turn_by_the_shorter_arc,
    flight_is_toggled_on_both_sides,
);

fn a_walk_under_delay_is_predicted_to_the_bit(rig: &mut Rig) {
    rig.served().fill([-20, 4, 12], [20, 4, 30], "ice").unwrap();
    rig.join(options("Ada"), 4);
    for tick in 0..300 {
        rig.peers[0].input = walk().sprint(true).jump(tick % 13 < 5).yaw(tick as f32 * 0.7);
        rig.run(1);
    }
    assert_eq!(rig.client().stats().pending_inputs, 8);
    rig.settle();
    rig.assert_agreed();
    assert!(rig.client().body().position[0] < -20.0);
    assert_eq!(rig.client().stats().corrections, 0);
}

fn a_teleport_is_not_undone_by_late_input(rig: &mut Rig) {
    rig.join(options("Ada"), 4);
    rig.peers[0].input = walk();
    rig.run(20);
    let id = rig.peers[0].id;
    rig.server.teleport(id, [90.5, 4.0, -70.5]).unwrap();
    let mut has_arrived = false;
    for _ in 0..40 {
        rig.run(1);
        let is_there = rig.client().body().position[0] == 90.5;
        assert!(is_there || !has_arrived);
        assert_eq!(rig.server.body(id).unwrap().position[0], 90.5);
        has_arrived = is_there;
    }
    rig.settle();
    rig.assert_agreed();
    assert!(rig.client().body().position[2] > -68.0);
    assert_eq!(rig.client().stats().corrections, 0);
}

fn a_stall_within_the_credit_needs_no_correction(rig: &mut Rig) {
    rig.join(options("Ada"), 2);
    rig.peers[0].input = walk().jump(true);
    for _ in 0..3 {
        rig.peers[0].stalled = [rig.server.ticks() + 20; 2];
        rig.run(25);
        assert_eq!(rig.client().stats().pending_inputs, 4);
    }
    rig.settle();
    rig.assert_agreed();
    let stats = rig.client().stats();
    assert_eq!((stats.corrections, stats.epoch), (0, 1));
}

fn a_longer_silence_steps_the_body_and_raises_the_epoch_once(rig: &mut Rig) {
    rig.join(options("Ada"), 0);
    let id = rig.peers[0].id;
    rig.server.body_mut(id).unwrap().set_position([0.5, 20.0, 0.5]).unwrap();
    (0..20).for_each(|_| rig.exchange());
    assert_eq!((rig.server.body(id).unwrap().position[1], rig.client().stats().epoch), (20.0, 1));
    (0..60).for_each(|_| rig.exchange());
    assert_eq!((rig.server.body(id).unwrap().position[1], rig.client().stats().epoch), (4.0, 2));
    rig.peers[0].input = walk();
    rig.run(20);
    rig.assert_agreed();
    assert!(rig.client().body().position[2] > 3.0);
}

fn overflow_suspends_prediction_until_it_is_answered(rig: &mut Rig) {
    rig.join(options("Ada"), 0);
    rig.peers[0].input = walk().sneak(true);
    rig.peers[0].stalled[1] = rig.server.ticks() + 130;
    rig.run(120);
    assert_eq!(rig.client().prediction(), Prediction::Predicted);
    let stopped = rig.client().body();
    rig.run(10);
    assert_eq!((rig.client().prediction(), rig.client().body()), (Prediction::Server, stopped));
    assert_eq!(rig.client().stats().pending_inputs, 120);
    rig.run(1);
    assert_eq!(rig.client().prediction(), Prediction::Predicted);
    rig.assert_agreed();
    assert!(rig.client().body().position[2] > stopped.position[2]);
}

fn a_correction_fades_on_screen_and_leaves_the_body_alone(rig: &mut Rig) {
    rig.served().set_block([0, 3, 3], "gold_block").unwrap();
    rig.rules.lock().unwrap().launches = true;
    rig.join(options("Ada"), 2);
    rig.peers[0].input = walk();
    while rig.client().stats().corrections == 0 {
        assert!(rig.client().body().position[1] == 4.0 && rig.server.ticks() < 100);
        rig.run(1);
    }
    let (body, gap) = (rig.client().body(), rig.client().stats().correction);
    assert!(body.position[1] > 8.0 && gap > 4.0);
    assert!(rig.client().eye()[1] < 6.0);
    rig.client().frame(0.04, &walk()).unwrap();
    assert_eq!(rig.client().body(), body);
    assert!((rig.client().stats().correction / gap - (-0.48_f64).exp()).abs() < 1e-9);
    rig.run(60);
    rig.settle();
    rig.assert_agreed();
    assert_eq!((rig.client().stats().corrections, rig.client().stats().correction), (1, 0.0));
}

fn stale_states_are_ignored(rig: &mut Rig) {
    rig.join(options("Ada"), 0);
    let old_state = rig.transcript.last().unwrap().clone();
    rig.peers[0].input = walk();
    rig.run(10);
    let before = (rig.client().body(), rig.client().stats().tick);
    rig.client().receive(&old_state).unwrap();
    assert_eq!((rig.client().body(), rig.client().stats().tick), before);
}

fn respawn_reset_world_change_and_reconnect_clear_the_history(rig: &mut Rig) {
    rig.server.add_world("Other", plain(), [40.5, 4.0, 0.5]).unwrap();
    rig.join(options("Ada"), 3);
    let changes: [fn(&mut Rig); 4] = [
        |rig| rig.client().respawn().unwrap(),
        |rig| rig.client().reset_input().unwrap(),
        |rig| rig.client().change_world(" other ").unwrap(),
        |rig| rig.reconnect(0),
    ];
    for change in changes {
        rig.peers[0].input = walk();
        rig.run(20);
        let ClientStats { epoch, pending_inputs: 6, .. } = rig.client().stats() else { panic!() };
        change(rig);
        while [epoch, 0].contains(&rig.client().stats().epoch) {
            rig.run(1);
        }
        assert_eq!(rig.client().stats().pending_inputs, 0);
        rig.settle();
        rig.assert_agreed();
    }
    assert_eq!(rig.client().session().world, Some("Other"));
    let [x, _, z] = rig.client().body().position;
    assert!(x == 40.5 && z > 3.0, "the player is back where it left");
    assert_eq!(rig.client().stats().corrections, 0);
}

fn sending_controls_faster_moves_no_one_faster(rig: &mut Rig) {
    rig.join(options("Fair"), 0);
    rig.join(options("Fast"), 0);
    rig.peers.iter_mut().for_each(|peer| peer.input = walk());
    for _ in 0..100 {
        rig.peers[1].client.tick(&walk()).unwrap();
        rig.run(1);
    }
    let [fair, fast] = [0, 1].map(|at| rig.server.body(rig.peers[at].id).unwrap().position[2]);
    assert!(fair > 20.0 && (fast - fair).abs() < 0.5, "{fair} and {fast}");
}

fn a_server_that_loses_time_leaves_no_lasting_delay(rig: &mut Rig) {
    rig.join(options("Ada"), 2);
    rig.peers[0].input = walk().sneak(true);
    for stall in [30, 400] {
        (0..stall).for_each(|_| _ = rig.client().tick(&walk().sneak(true)));
        rig.run(40);
        assert_eq!((rig.peers[0].reason(), rig.peers[0].client.stats().pending_inputs), (None, 4));
    }
    rig.settle();
    rig.assert_agreed();
}

fn dragging_the_view_holds_up_no_control_even_before_the_welcome(rig: &mut Rig) {
    rig.add(options("Ada"), 0);
    rig.peers[0].input = walk();
    for tick in 0..150 {
        rig.client().set_view(View::new(3 - tick % 2)).unwrap();
        rig.run(1);
        assert!(rig.client().stats().pending_inputs <= 5);
    }
    rig.settle();
    rig.assert_agreed();
    assert_eq!((rig.client().stats().epoch, rig.client().world().sections().len()), (1, 37 * 4));
}

fn other_bodies_glide_and_turn_by_the_shorter_arc(rig: &mut Rig) {
    let pig = Body::new([3.0, 4.0, 0.0]).unwrap().with(|body| {
        (body.size, body.yaw) = (Some(BodySize::new(0.875, 0.5)), -45.0);
    });
    let pig = rig.served().add_body(pig.unwrap());
    rig.join(options("Ada"), 0);
    rig.join(options("Bo"), 0);
    assert_eq!(rig.client().session().players, ["Ada", "Bo"]);
    let moved = |body: &mut voxrt_physics::BodyState| (body.position[0], body.yaw) = (5.0, 405.0);
    rig.served().body_mut(pig).unwrap().edit(moved).unwrap();
    rig.exchange();
    rig.client().frame(0.02, &Input::new()).unwrap();
    let others: Vec<_> = rig.client().others().cloned().collect();
    let share = 1.0 - (-19.0 * 0.02_f64).exp();
    assert!((others[0].position[0] - (3.0 + 2.0 * share)).abs() < 1e-9);
    assert!((f64::from(others[0].yaw) - (315.0 + 90.0 * share)).abs() < 1e-3);
    assert_eq!((others[0].name.as_deref(), others[0].size.width), (None, 0.875));
    assert_eq!(others[1].name.as_deref(), Some("Bo"));
    rig.server.disconnect(rig.peers[1].id, "bye");
    rig.served().remove_body(pig).unwrap();
    rig.run(1);
    assert_eq!(
        (rig.peers[0].client.others().len(), rig.peers[0].client.session().players.len()),
        (0, 1)
    );
}

fn flight_is_toggled_on_both_sides(rig: &mut Rig) {
    rig.join(options("Ada"), 2);
    rig.run(5);
    assert!(rig.client().body().on_ground);
    rig.client().toggle_flight();
    rig.run(10);
    assert!(rig.client().body().flying);
    rig.peers[0].input = Input::new().jump(true);
    rig.run(30);
    rig.settle();
    rig.assert_agreed();
    assert!(rig.client().body().flying && rig.client().body().position[1] > 10.0);
    assert_eq!(rig.client().stats().corrections, 0);
}

#[test]
fn a_scaled_body_is_drawn_at_its_size() {
    let mut rig = Rig::new(Wire::Direct);
    rig.join(options("Ada"), 0);
    let giant =
        voxrt_physics::Body::new([4.5, 4.0, 4.5]).unwrap().with(|body| body.attributes.scale = 5.0);
    rig.served().add_body(giant.unwrap());
    rig.run(2);
    let size = rig.client().others().next().unwrap().size;
    assert_eq!([size.width, size.height].map(f32::round), [3.0, 9.0]);
}

#[test]
fn a_body_that_is_faster_than_its_view_is_wide_does_not_wait_for_ever() {
    let mut rig = Rig::new(Wire::Direct);
    rig.join(options("Ada"), 0);
    let id = rig.peers[0].id;
    rig.server.body_mut(id).unwrap().set_velocity([200.0, 0.0, 0.0]).unwrap();
    rig.peers[0].client.reset_input().unwrap();
    rig.run(30);
    assert!(rig.server.body(id).unwrap().velocity[0] < 50.0);
}
