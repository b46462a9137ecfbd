//! What clicks on the inventory screen do to the items that the server has.

use voxrt_bridge::Screen;
use voxrt_net::{Item, Slot};

use super::super::inventory::layout::Layout;
use super::*;

const OUTSIDE: Rect = Rect::new(10, 10, 2, 2);

fn sand(count: u8) -> Item {
    Item::block("sand").count(count)
}

impl Player {
    /// With the inventory open, and these stacks in it.
    fn with(mut game: Game, stacks: &[(u8, Item)]) -> Self {
        stacks.iter().for_each(|(slot, stack)| game.give(*slot, stack.clone()));
        let mut player = Self::new(game);
        assert!(player.press(Control::Inventory));
        player.draw();
        player
    }

    fn layout(&self) -> Layout {
        Layout::new(&self.hud.painter.gui, self.game.client.session().is_creative)
    }

    fn slot(&self, index: u8) -> Rect {
        self.layout().slot(Slot::try_from(index).unwrap())
    }

    fn point_at(&mut self, dots: Rect) {
        let gui = self.hud.painter.gui;
        let scale = gui.scale as f32 * self.view.viewport[0] as f32 / gui.pixels.width() as f32;
        let middle = [dots.left + dots.right, dots.top + dots.bottom];
        self.hud.move_cursor(middle.map(|doubled| doubled as f32 / 2.0 * scale));
    }

    fn press_on(&mut self, dots: Rect, control: Control) {
        self.point_at(dots);
        assert!(self.press(control));
    }

    fn shift_click(&mut self, dots: Rect) {
        self.point_at(dots);
        self.hud.press(&mut self.game.client, Control::Attack, Control::Sneak.bit());
    }

    /// What the server has in some slots, once it has heard of all clicks.
    fn stacks<const N: usize>(&mut self, slots: [u8; N]) -> [Item; N] {
        self.game.run(3);
        let Game { server, id, .. } = &self.game;
        slots.map(|slot| server.player(*id).unwrap().items[usize::from(slot)].clone())
    }
}

#[test]
fn two_clicks_move_a_stack_or_swap_two() {
    let mut player = Player::with(Game::gathering(), &[(0, sand(9)), (9, Item::BUCKET)]);
    player.press_on(player.slot(0), Control::Attack);
    assert_eq!(player.stacks([0]), [sand(9)]);
    player.press_on(player.slot(36), Control::Attack);
    assert_eq!(player.stacks([0, 36]), [Item::NONE, sand(9)]);
    player.press_on(player.slot(36), Control::Attack);
    player.press_on(player.slot(9), Control::Attack);
    assert_eq!(player.stacks([9, 36]), [sand(9), Item::BUCKET]);
}

#[test]
fn the_right_button_takes_half_and_puts_one() {
    let mut player = Player::with(Game::gathering(), &[(0, sand(9)), (12, sand(62))]);
    player.press_on(player.slot(0), Control::Use);
    player.press_on(player.slot(10), Control::Use);
    player.press_on(player.slot(12), Control::Attack);
    player.press_on(player.slot(11), Control::Attack);
    assert_eq!(player.stacks([0, 10, 11, 12]), [sand(4), sand(1), sand(2), sand(64)]);
}

#[test]
fn a_shift_click_fills_stacks_first_and_a_number_swaps_with_the_hotbar() {
    let mut player = Player::with(Game::gathering(), &[(20, sand(10)), (5, sand(60))]);
    player.shift_click(player.slot(20));
    assert_eq!(player.stacks([0, 5, 20]), [sand(6), sand(64), Item::NONE]);
    player.press_on(player.slot(30), Control::Slot6);
    assert_eq!(player.stacks([5, 30]), [Item::NONE, sand(64)]);
}

#[test]
fn a_click_outside_drops_and_closing_loses_nothing() {
    let mut player = Player::with(Game::gathering(), &[(0, sand(9))]);
    player.press_on(player.slot(0), Control::Attack);
    player.press_on(OUTSIDE, Control::Use);
    player.press(Control::Cancel);
    assert_eq!(player.hud.screen(), Screen::None);
    assert_eq!(player.stacks([0]), [sand(8)]);
    assert_eq!(player.game.client.others().len(), 1);

    player.press(Control::Inventory);
    player.press_on(OUTSIDE, Control::Attack);
    assert_eq!(player.stacks([0]), [sand(8)]);
}

#[test]
fn what_the_server_takes_away_is_no_longer_carried() {
    let mut player = Player::with(Game::gathering(), &[(0, sand(9))]);
    player.press_on(player.slot(0), Control::Attack);
    player.game.give(0, Item::BUCKET);
    player.press_on(player.slot(1), Control::Attack);
    assert_eq!(player.stacks([0, 1]), [Item::BUCKET, Item::NONE]);
}

#[test]
fn the_library_has_tools_and_then_fluids_and_scrolls() {
    let mut player = Player::with(Game::new(), &[]);
    let cell = |index| player.layout().library_cell(index);
    let [first, fourth] = [cell(0), cell(3)];
    player.press_on(first, Control::Attack);
    player.press_on(player.slot(15), Control::Attack);
    player.press_on(fourth, Control::Slot2);
    assert!(player.hud.turn_wheel(-2));
    player.shift_click(first);
    let [sword, fluid, later] = player.stacks([15, 1, 0]);
    assert_eq!(sword, Tool::builtin()[0].item);
    assert!(matches!(fluid.block.as_deref(), Some("water" | "lava")));
    assert_eq!(later.count, Item::MAX_COUNT);

    player.press_on(player.slot(15), Control::Attack);
    player.press_on(first, Control::Attack);
    assert_eq!(player.stacks([15]), [Item::NONE]);
}

#[test]
fn the_search_field_keeps_the_keys_while_it_is_typed_in() {
    let mut player = Player::with(Game::new(), &[]);
    player.hud.type_text("lost");
    player.press_on(player.layout().search, Control::Attack);
    player.hud.type_text("Stairs oakk");
    player.press(Control::Erase);
    player.press(Control::Inventory);
    assert_eq!(player.hud.screen(), Screen::Inventory);
    player.shift_click(player.layout().library_cell(0));
    assert_eq!(player.stacks([0]), [Item::block("oak_stairs").count(Item::MAX_COUNT)]);
    player.press(Control::Inventory);
    assert_eq!(player.hud.screen(), Screen::None);
}

#[test]
fn those_who_gather_have_no_library() {
    let player = Player::with(Game::gathering(), &[]);
    assert!(player.layout().library.is_empty());
    assert_eq!(player.count_drawn(Rect::new(0, 0, 1280, 200)), 0);
}

#[test]
fn the_cursor_finds_its_slot_on_an_overlay_that_is_scaled_down() {
    let mut player = Player::with(Game::gathering(), &[(3, sand(2))]);
    player.view.viewport = [3840, 2160];
    player.view.most_pixels = 1280 * 720;
    player.draw();
    player.shift_click(player.slot(3));
    assert_eq!(player.stacks([10]), [sand(2)]);
}

#[test]
fn only_a_cursor_that_changes_the_picture_gives_one() {
    let mut player = Player::with(Game::new(), &[(3, sand(2))]);
    player.wait(5.0);
    player.point_at(OUTSIDE);
    assert!(!player.draw());
    player.point_at(player.slot(3));
    assert!(player.draw());
    assert!(!player.draw());
}
