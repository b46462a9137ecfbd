//! Giving, taking and counting items.

use crate::*;

fn gathering(saves: &Saves) -> Game {
    let mut rules = WorldRules::default();
    rules.creative = false;
    let mut game = Game::with(saves.home(rules), HostOptions::default());
    game.enter(&level::floor(), [0.5, 0.0, 0.5]).unwrap();
    game
}

fn ask(game: &mut Game, action: ItemAction, item: &str, count: u32) -> (u32, String) {
    let number = game.host.host_state().frame;
    game.host.send(Input::Items(ItemRequest { number, action, count, item: item.into() })).unwrap();
    game.ticks(2).unwrap();
    let answer = game.told().find_map(|event| match event {
        Event::Items(answer) if answer.number == number => Some(answer.clone()),
        _ => None,
    });
    answer.map(|answer| (answer.count, answer.problem)).expect("an answer")
}

#[test]
fn given_items_can_be_spent_counted_and_taken() {
    let mut game = gathering(&Saves::default());
    assert_eq!(ask(&mut game, ItemAction::Give, "minecraft:Stone", 100), (100, String::new()));
    game.look(0.0, 45.0);
    assert_eq!(game.place(Control::Slot1).unwrap().after, "stone");
    assert_eq!(ask(&mut game, ItemAction::Count, "stone", 0).0, 99);
    assert_eq!(
        ask(&mut game, ItemAction::Take, "stone", 100),
        (0, "the player has only 99".into())
    );
    assert_eq!(ask(&mut game, ItemAction::Take, "stone", 70), (70, String::new()));
    assert_eq!(ask(&mut game, ItemAction::Count, "stone", 0).0, 29);
    assert_eq!(ask(&mut game, ItemAction::Give, "Bow", 1).0, 1);
}

#[test]
fn what_cannot_be_given_is_answered_with_the_reason() {
    let mut game = gathering(&Saves::default());
    let (count, problem) = ask(&mut game, ItemAction::Give, "stoen", 1);
    assert!(count == 0 && problem.contains("stoen"), "{problem}");
    let (count, problem) = ask(&mut game, ItemAction::Give, "dirt", u32::MAX);
    assert_eq!((count, &*problem), (36 * 64, "the inventory has no room for more"));
}

#[test]
fn an_answer_outlasts_a_crash_of_the_guest() {
    let saves = Saves::default();
    let mut game = gathering(&saves);
    game.frame.mode = Mode::Paused;
    ask(&mut game, ItemAction::Give, "glass", 5);
    std::mem::forget(game);
    assert_eq!(ask(&mut gathering(&saves), ItemAction::Count, "glass", 0).0, 5);
}

#[test]
fn a_dropped_item_lands_on_the_hosts_ground() {
    let mut game = gathering(&Saves::default());
    ask(&mut game, ItemAction::Give, "glass", 2);
    game.tap(Control::Drop).unwrap();
    game.ticks(35).unwrap();
    let [item] = &game.host.entities().entities[..] else { panic!("no item") };
    assert!(item.kind == EntityKind::Item && item.position[1].abs() < 0.01, "{item:?}");
}
