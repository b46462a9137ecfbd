//! Presses, screens and the overlay.

use crate::*;

#[test]
fn a_tap_between_two_ticks_shows_in_the_next() {
    let mut game = Game::on_floor();
    game.play(0.01).unwrap();
    game.host.press(Control::Jump);
    game.play(0.01).unwrap();
    game.host.release(Control::Jump);
    game.play(0.03).unwrap();
    assert_eq!(game.state().controls, Control::Jump.bit());
    assert_near(game.feet(), [0.5, 0.42, 0.5], 1e-3);
    game.ticks(1).unwrap();
    assert_eq!(game.state().controls, 0);
}

#[test]
fn the_wheel_and_the_number_keys_select_slots() {
    let mut game = Game::on_floor();
    game.tap(Control::Slot4).unwrap();
    assert_eq!(game.state().slot, 3);
    for (notches, slot) in [(1, 2), (-8, 1), (i32::MIN, 3)] {
        game.host.send(Input::Wheel(notches)).unwrap();
        game.ticks(1).unwrap();
        assert_eq!(game.state().slot, slot);
    }
}

#[test]
fn an_open_screen_takes_the_keys_from_the_player() {
    let mut game = Game::on_floor();
    game.tap(Control::Chat).unwrap();
    assert_eq!(game.state().screen, Screen::Chat);
    game.frame.forward = 1.0;
    game.host.send(Input::Text("<b>hello</b>".into())).unwrap();
    game.ticks(10).unwrap();
    assert_near(game.feet(), [0.5, 0.0, 0.5], 1e-3);

    game.tap(Control::Confirm).unwrap();
    game.ticks(10).unwrap();
    assert!(game.state().screen == Screen::None && game.feet()[2] > 2.0);
    let Peer::Inside(_, events) = &game.peer else { unreachable!() };
    let is_that_line = |event: &GuestEvent| matches!(event, GuestEvent::Client(voxrt::net::ClientEvent::Chat { text, .. }) if text == "<b>hello</b>");
    assert!(events.iter().any(is_that_line));
}

#[test]
fn the_overlay_comes_only_when_it_changes_and_leaves_nothing_behind() {
    let mut game = Game::on_floor();
    game.frame.viewport = [960, 540];
    game.ticks(200).unwrap();
    let calm = game.host.take_overlay().unwrap().clone();
    assert_eq!(calm.size, [960, 540]);
    game.ticks(20).unwrap();
    assert!(game.host.take_overlay().is_none());

    game.tap(Control::Inventory).unwrap();
    assert!(game.host.take_overlay().unwrap().bytes != calm.bytes);
    game.tap(Control::Cancel).unwrap();
    game.ticks(200).unwrap();
    assert!(game.host.take_overlay().unwrap().bytes == calm.bytes);
}

#[test]
fn a_viewport_past_the_hosts_limit_gets_a_smaller_overlay() {
    let mut game = Game::on_floor();
    game.frame.viewport = [3840, 2160];
    game.tap(Control::Inventory).unwrap();
    let [width, height] = game.host.take_overlay().unwrap().size;
    assert!((1900..=1921).contains(&width) && (1070..=1081).contains(&height), "{width}×{height}");
}

#[test]
fn a_games_own_messages_pass_both_ways() {
    let mut game = Game::on_floor();
    // It is larger than either ring.
    let message = Custom { name: "demo:map".into(), bytes: vec![7; 300_001] };
    game.host.send(Input::Custom(message.clone())).unwrap();
    game.guest().send(Event::Custom(message.clone())).unwrap();
    game.ticks(10).unwrap();
    assert!(game.told().any(|event| *event == Event::Custom(message.clone())));
    let Peer::Inside(_, events) = &game.peer else { unreachable!() };
    assert!(events.iter().any(|event| matches!(event, GuestEvent::Custom(it) if *it == message)));
}
