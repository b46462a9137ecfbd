//! Walking, teleports, lifts, modes and the camera.

use voxrt_trials::walk;

use crate::*;

#[test]
fn a_walk_through_the_bridge_has_the_bits_of_one_in_a_plain_world() {
    let mut all = walk::Variety::default();
    for seed in 1..=3 {
        let mut game = Game::new();
        let variety = walk::compare(&mut game, seed, 600).unwrap();
        assert_eq!(game.problems(), [""; 0]);
        all.swimming += variety.swimming;
        all.riding += variety.riding;
        all.airborne += variety.airborne;
    }
    assert!(all.swimming > 20 && all.riding > 20 && all.airborne > 20, "{all:?}");
}

#[test]
fn the_drawn_player_moves_evenly_at_any_frame_rate() {
    for frame_rate in [24.0, 60.0, 144.0] {
        let mut game = Game::on_floor();
        game.frame.forward = 1.0;
        game.ticks(30).unwrap();
        let mut places = Vec::new();
        for _ in 0..40 {
            game.pass(1.0 / frame_rate).unwrap();
            places.push(game.host.player().unwrap().feet[2]);
        }
        for pair in places[2..].windows(2) {
            let speed = (pair[1] - pair[0]) * frame_rate;
            assert!((speed - 4.317).abs() < 0.01, "{speed} at {frame_rate} frames a second");
        }
    }
}

#[test]
fn a_walker_waits_at_the_edge_of_the_ground_and_goes_on_when_more_comes() {
    let mut game = Game::new();
    game.enter(&level::floor(), [0.5, 0.0, 25.5]).unwrap();
    game.frame.forward = 1.0;
    game.ticks(60).unwrap();
    assert!(game.state().has(GuestState::WAITING));
    assert!(game.feet()[2] < 32.0 && game.feet()[1].abs() < 1e-3, "{:?}", game.feet());

    let more = Bounds { min: [-32.0, -16.0, 32.0], max: [32.0, 32.0, 96.0] };
    game.set_region(more, &level::ground([-32.0, 32.0], [32.0, 96.0], 64.0, |_, _| 0.0)).unwrap();
    game.ticks(30).unwrap();
    assert!(game.feet()[2] > 35.0 && game.feet()[1].abs() < 1e-3, "{:?}", game.feet());
}

#[test]
fn a_teleport_keeps_its_velocity_and_waits_for_its_own_epoch() {
    let mut game = Game::on_floor();
    game.host.enter_level(0);
    game.host.teleport([3.0, 10.0, 3.0], [20.0, 0.0, 0.0]).unwrap();
    game.ticks(20).unwrap();
    assert!(game.host.player().is_none());
    assert_eq!(game.feet(), [3.0, 10.0, 3.0]);

    game.set_region(level::ARENA, &level::floor()).unwrap();
    game.tick_until("the teleport", |rig| rig.host.player().is_some()).unwrap();
    assert_eq!(game.host.player().unwrap().feet, [3.0, 10.0, 3.0]);
    game.ticks(1).unwrap();
    assert_eq!(game.feet(), [4.0, 10.0, 3.0]);
    game.ticks(40).unwrap();
    let is_fall =
        |event: &Event| matches!(event, Event::Landing(fall) if (fall - 10.0).abs() < 0.1);
    assert_eq!(game.told().filter(|event| is_fall(event)).count(), 1);
}

#[test]
fn a_teleport_out_of_range_is_reported_and_gives_the_player_back() {
    let mut game = Game::on_floor();
    game.teleport([9e8, 0.0, 0.0]).unwrap();
    assert_near(game.feet(), [0.5, 0.0, 0.5], 1e-3);
    game.ticks(1).unwrap();
    assert!(game.problems()[0].starts_with("the teleport is ignored"), "{:?}", game.problems());
}

#[test]
fn a_rider_is_drawn_on_its_lift() {
    let mut game = Game::on_floor();
    let platform = Bounds { min: [-2.0, -0.5, -2.0], max: [2.0, 0.0, 2.0] };
    game.host.set_collider(7, [0.5, 1.0, 0.5], &[platform], &[]).unwrap();
    game.teleport([0.5, 1.0, 0.5]).unwrap();
    game.ticks(3).unwrap();
    let velocity = [1.0, 2.0, 0.0];
    for frame in 0..120 {
        let seconds = f64::from(frame) / 60.0;
        let position = [0.5 + seconds, 1.0 + 2.0 * seconds, 0.5];
        game.pass(1.0 / 60.0).unwrap();
        game.host
            .move_collider(ColliderMove { id: 7, position, velocity, ..Default::default() })
            .unwrap();
        if frame > 10 {
            // It is drawn one frame behind.
            assert_near(game.host.player().unwrap().feet, position, 2.0 / 60.0 + 1e-3);
        }
    }
    game.host.remove_collider(7).unwrap();
    game.ticks(40).unwrap();
    assert!(game.feet()[1].abs() < 1e-3);
}

#[test]
fn a_collider_that_moves_no_body_leaves_its_rider_behind() {
    let mut game = Game::on_floor();
    let platform = Bounds { min: [-2.0, -0.5, -2.0], max: [2.0, 0.0, 2.0] };
    game.host.set_collider(7, [0.5, 1.0, 0.5], &[platform], &[]).unwrap();
    game.teleport([0.5, 1.0, 0.5]).unwrap();
    game.ticks(3).unwrap();
    let to = ColliderMove { id: 7, position: [0.5, 1.0, 0.5], ..Default::default() };
    game.host
        .move_collider(ColliderMove { velocity: [2.0, 0.0, 0.0], is_teleport: true, ..to })
        .unwrap();
    game.ticks(10).unwrap();
    assert_eq!(game.feet(), [0.5, 1.0, 0.5]);
}

#[test]
fn masks_are_solid_and_a_triangle_with_no_area_does_no_harm() {
    let mut game = Game::on_floor();
    let mut triangles = level::floor();
    triangles.push(Triangle { corners: [[1.0; 3]; 3], flags: 0 });
    let lowest_three_eighths = std::array::from_fn(|layer| if layer < 3 { u64::MAX } else { 0 });
    let mask = Mask { point: [5.5, 0.5, 5.5], layers: lowest_three_eighths };
    game.host.set_region(level::ARENA, &triangles, &[mask]).unwrap();
    game.teleport([5.5, 2.0, 5.5]).unwrap();
    game.ticks(20).unwrap();
    assert_eq!(game.feet(), [5.5, 0.375, 5.5]);
    assert_eq!(game.problems(), [""; 0]);
}

#[test]
fn a_pause_stops_the_ticks_and_a_menu_only_the_controls() {
    let mut game = Game::on_floor();
    game.teleport([0.5, 10.0, 0.5]).unwrap();
    game.frame.forward = 1.0;
    game.frame.mode = Mode::Paused;
    let before = game.state();
    game.ticks(40).unwrap();
    assert_eq!((game.state().tick, game.feet()), (before.tick, [0.5, 10.0, 0.5]));

    game.frame.mode = Mode::Loading;
    game.ticks(10).unwrap();
    assert_eq!((game.state().tick, game.feet()), (before.tick + 10, [0.5, 10.0, 0.5]));

    game.frame.mode = Mode::Menu;
    game.host.press(Control::Jump);
    game.ticks(40).unwrap();
    assert_near(game.feet(), [0.5, 0.0, 0.5], 1e-3);
    assert_eq!(game.state().controls, 0);
}

#[test]
fn in_a_cutscene_the_host_moves_the_player() {
    let mut game = Game::on_floor();
    game.frame.mode = Mode::Cutscene;
    game.frame.position = [4.0, 6.0, -3.0];
    game.ticks(20).unwrap();
    assert_eq!(game.feet(), [4.0, 6.0, -3.0]);
    game.frame.mode = Mode::Playing;
    game.ticks(30).unwrap();
    assert_near(game.feet(), [4.0, 0.0, -3.0], 1e-3);
}

#[test]
fn the_camera_goes_behind_and_in_front_and_the_hosts_walls_pull_it_in() {
    let mut game = Game::on_floor();
    game.look(0.0, 0.0);
    game.ticks(2).unwrap();
    let first = game.host.player().unwrap();
    assert!(first.is_first_person);
    assert_near(first.camera, [0.5, 1.62, 0.5], 1e-3);

    game.tap(Control::Camera).unwrap();
    let behind = game.host.player().unwrap();
    assert!(!behind.is_first_person && !game.scene.avatar.is_empty());
    assert_near(behind.camera, [0.5, 1.62, -3.5], 1e-3);

    game.look(0.0, -45.0);
    game.ticks(1).unwrap();
    let low = game.host.player().unwrap().camera;
    assert!(low[1] > 0.0 && low[1] < 0.3, "{low:?}");

    game.look(0.0, 0.0);
    game.tap(Control::Camera).unwrap();
    let front = game.host.player().unwrap();
    assert_near(front.camera, [0.5, 1.62, 4.5], 1e-3);
    assert_near(front.forward, [0.0, 0.0, -1.0], 1e-6);
}

#[test]
fn a_host_with_other_units_and_axes_gets_its_own() {
    let mut options = HostOptions::default();
    options.space = Space {
        units_per_block: 100.0,
        up: Axis::Z,
        south: Axis::Y,
        origin: [1000.0, 2000.0, 3000.0],
        ..Space::default()
    };
    let mut game = Game::with(Saves::default().home(WorldRules::default()), options);
    let corners = [[0.0, 0.0, 3000.0], [9000.0, 0.0, 3000.0], [0.0, 9000.0, 3000.0]];
    game.link().unwrap();
    let bounds = Bounds { min: [0.0, 0.0, 2000.0], max: [4000.0; 3] };
    game.set_region(bounds, &[Triangle { corners, flags: 0 }]).unwrap();
    game.teleport([1050.0, 2050.0, 3100.0]).unwrap();
    game.ticks(20).unwrap();
    assert_near(game.host.player().unwrap().eye, [1050.0, 2050.0, 3162.0], 0.1);

    game.frame.look = [0.0, 2.0, -1.62];
    let edit = game.place(TORCH).unwrap();
    assert_eq!((edit.position, &*edit.after), ([1050.0, 2250.0, 3050.0], "torch"));
    game.tick_until("the lamp", |rig| !rig.scene.lamps.is_empty()).unwrap();
    let lamp = game.scene.lamps[&[0, 0, 0]][0];
    assert_eq!((lamp.position, lamp.range), (edit.position, 1400.0));
}
