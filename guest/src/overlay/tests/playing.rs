//! The overlay while no inventory is open.

use foldhash::HashSet;
use voxrt_bridge::{Control, Screen};
use voxrt_figures::{CameraMode, CameraOptions};
use voxrt_net::limits::MAX_CHAT;
use voxrt_net::{Button, ClientEvent, Item};
use voxrt_physics::Input;

use super::super::gui::{ACCENT, TEXT};
use super::*;

const RIGHT_HAND: Rect = Rect::new(880, 300, 400, 420);
const LEFT_HAND: Rect = Rect::new(0, 300, 370, 420);
const HEARTS: Rect = Rect::new(430, 640, 200, 22);
const CHAT: Rect = Rect::new(0, 300, 420, 310);

fn hotbar_slot(index: i32) -> Rect {
    Rect::new(442 + 44 * index, 666, 44, 44)
}

fn is_red([red, green, blue, _]: Colour) -> bool {
    red > 120 && green < 70 && blue < 70
}

#[test]
fn the_crosshair_the_hotbar_and_the_arm_are_in_their_places() {
    let player = Player::new(Game::new());
    assert_eq!(player.count(Rect::new(639, 359, 2, 2), |pixel| pixel == TEXT), 4);
    assert!(player.count(hotbar_slot(0), |pixel| pixel == ACCENT) > 100);
    assert_eq!(player.count(hotbar_slot(2), |pixel| pixel == ACCENT), 0);
    assert!(player.count_drawn(RIGHT_HAND) > 10_000);
    assert_eq!(player.count_drawn(LEFT_HAND), 0);
    assert_eq!(player.count_drawn(Rect::new(0, 0, 1280, 300)), 0);
}

#[test]
fn nothing_is_given_once_the_player_has_come_to_rest() {
    let mut player = Player::new(Game::new());
    player.game.give(0, Tool::builtin()[0].item.clone());
    player.game.give(9, Item::block("oak_stairs"));
    for _ in 0..10 {
        player.game.tick(&Input::new().forward(1.0));
        assert!(player.draw());
    }
    for tick in 0..100 {
        player.game.run(1);
        assert!(!player.draw() || tick < 40, "in tick {tick}");
    }
    player.hud.forget();
    assert!(player.draw());
    assert!(!player.draw());
}

#[test]
fn a_block_shows_in_the_hand_and_in_its_slot_and_is_dark_at_night() {
    let mut player = Player::new(Game::new());
    player.game.set_block([0, 0, 0], "#ff0000");
    player.game.give(0, Item::block("#ff0000"));
    player.game.give(4, Item::block("#ff0000").count(12));
    player.draw();
    assert!(player.count(RIGHT_HAND, is_red) > 10_000);
    assert!(player.count(hotbar_slot(4), is_red) > 400);
    assert!(player.count(hotbar_slot(4), |pixel| pixel == TEXT) > 40);
    assert_eq!(player.count(hotbar_slot(3), is_red), 0);

    player.view.hour = 0.0;
    player.draw();
    assert_eq!(player.count(RIGHT_HAND, is_red), 0);
    assert!(player.count(hotbar_slot(4), is_red) > 400);
}

#[test]
fn a_held_block_gets_its_texture_when_resources_are_loaded() {
    let colours = |player: &Player| {
        let rows = (RIGHT_HAND.top..RIGHT_HAND.bottom).map(|y| player.picture.span(RIGHT_HAND, y));
        HashSet::from_iter(rows.flat_map(|span| &player.picture.pixels[span])).len()
    };
    let mut player = Player::new(Game::new());
    player.game.give(0, Item::block("bricks"));
    player.draw();
    assert!(colours(&player) <= 4);
    player.game.load_example_pack();
    player.draw();
    assert!(colours(&player) > 12);
}

#[test]
fn each_hand_shows_its_own_item_in_a_patch_of_its_own() {
    let mut player = Player::new(Game::new());
    player.game.set_block([0, 0, 0], "#ff0000");
    player.game.give(9, Item::block("#ff0000"));
    for held in [Item::NONE, Item::block("stone"), Item::BUCKET] {
        player.game.give(0, held);
        let overlay = player.hud.draw(&mut player.game.client, &VIEW).unwrap();
        assert!(overlay.patches.iter().all(|patch| patch.size[0] < 500));
        player.picture = picture_of(&overlay);
        assert!(player.count(LEFT_HAND, is_red) > 10_000);
        assert!(player.count_drawn(RIGHT_HAND) > 10_000);
        assert!(player.count(RIGHT_HAND, is_red) < 100);
    }
}

#[test]
fn the_third_person_has_no_hands() {
    let mut player = Player::new(Game::new());
    let mut options = CameraOptions::default();
    options.mode = CameraMode::Behind;
    player.game.client.set_camera(options).unwrap();
    player.game.run(1);
    player.draw();
    assert_eq!(player.count_drawn(RIGHT_HAND), 0);
}

#[test]
fn a_bow_is_drawn_in_stages_while_it_is_in_use() {
    let mut player = Player::new(Game::new());
    player.game.give(0, Tool::builtin()[1].item.clone());
    player.draw();
    player.wait(5.0);
    let at_rest = player.picture.clone();
    player.game.client.press(Button::Use);
    let mut stages = 0;
    for _ in 0..40 {
        player.game.run(1);
        stages += usize::from(player.draw());
    }
    assert!(stages >= 4);
    assert_ne!(player.picture, at_rest);
    player.game.client.release(Button::Use);
    player.game.run(20);
    player.draw();
    assert!(player.picture == at_rest);
}

#[test]
fn hearts_follow_the_health_and_blink_after_a_blow() {
    let mut player = Player::new(Game::new());
    let full = player.count(HEARTS, is_red);
    player.view.health = 0.5;
    player.draw();
    assert_eq!(2 * player.count(HEARTS, is_red), full);

    let calm = player.picture.clone();
    player.hud.flinch();
    assert!(player.draw());
    player.wait(1.0);
    assert!(player.picture == calm);

    player.view.health = -1.0;
    player.draw();
    assert_eq!(player.count_drawn(HEARTS), 0);
}

#[test]
fn a_target_has_a_bar_and_a_status_has_a_caption() {
    let [bar, caption] = [Rect::new(600, 375, 80, 20), Rect::new(400, 100, 480, 100)];
    let mut player = Player::new(Game::new());
    player.view.target_health = Some(1.0);
    player.view.status = Some("Waiting for the ground");
    player.draw();
    let full = player.count(bar, is_red);
    assert!(player.count(caption, |pixel| pixel == TEXT) > 500);
    player.view.target_health = Some(0.25);
    player.draw();
    assert!((1..full / 3).contains(&player.count(bar, is_red)));
}

#[test]
fn a_line_fades_and_shows_again_in_the_open_chat() {
    let mut player = Player::new(Game::new());
    let letters = |player: &Player| player.count(CHAT, |pixel| pixel == TEXT);
    player.hud.show_line("Ada: hello");
    player.draw();
    let shown = letters(&player);
    assert!(shown > 200);
    player.wait(11.0);
    assert_eq!(player.count_drawn(CHAT), 0);
    assert!(player.press(Control::Chat));
    player.draw();
    assert_eq!(letters(&player), shown);
}

#[test]
fn what_is_typed_reaches_the_server_without_control_characters() {
    let mut player = Player::new(Game::new());
    assert!(!player.press(Control::Jump));
    assert!(!player.press(Control::Cancel));
    assert!(!player.hud.turn_wheel(1));
    player.hud.type_text("lost");
    player.press(Control::Chat);
    player.hud.type_text("hé\n\0 日本!");
    assert!(player.press(Control::Inventory));
    player.press(Control::Erase);
    player.hud.type_text(&"x".repeat(100_000));
    player.draw();
    player.press(Control::Confirm);
    assert_eq!(player.hud.screen(), Screen::None);

    player.game.run(3);
    let expected = format!("hé 日本{}", "x".repeat(MAX_CHAT - 5));
    let is_said =
        |event: &ClientEvent| matches!(event, ClientEvent::Chat { text, .. } if *text == expected);
    assert!(player.game.events.iter().any(is_said));
}

#[test]
fn a_large_viewport_is_scaled_down_in_its_own_shape() {
    let mut player = Player::new(Game::new());
    player.view.viewport = [7680, 4320];
    player.draw();
    assert_eq!(player.picture.rect, Rect::new(0, 0, 3840, 2160));
    player.view.most_pixels = 1920 * 1080;
    player.draw();
    assert_eq!(player.picture.rect, Rect::new(0, 0, 1920, 1080));
    player.view.viewport = [0, 1080];
    assert!(player.draw());
    assert_eq!(player.picture, Canvas::default());
}

#[test]
fn no_view_of_a_host_is_too_absurd() {
    const SIDES: [u32; 6] = [0, 1, 3, 150, 60_000, u32::MAX];
    const NUMBERS: [f32; 5] = [f32::NAN, f32::INFINITY, f32::MIN, 1e-30, 40.0];
    let mut player = Player::new(Game::new());
    player.game.give(0, Item::block("water").count(3));
    player.game.give(9, Item::new(77));
    player.hud.show_line(&"日 \u{7}".repeat(10_000));
    let viewports = SIDES.into_iter().flat_map(|width| SIDES.map(|height| [width, height]));
    for (viewport, number) in viewports.zip(NUMBERS.into_iter().cycle()) {
        for (most_pixels, control) in [(0, Control::Chat), (400_000, Control::Inventory)] {
            player.view = HudView {
                seconds: number.into(),
                viewport,
                most_pixels,
                hour: number,
                health: number,
                target_health: Some(number),
                status: Some("\0 \u{10ffff}"),
            };
            player.draw();
            player.press(control);
            player.hud.move_cursor([number; 2]);
            player.hud.turn_wheel(i32::MIN);
            player.hud.turn_wheel(number as i32);
            player.press(Control::Attack);
            player.draw();
            player.hud.close();
            assert!(player.picture.pixels.len() <= most_pixels, "{viewport:?}");
        }
    }
}
