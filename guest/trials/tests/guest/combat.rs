//! The host's characters, and hits both ways.

use crate::*;

fn character(id: u64, position: [f64; 3]) -> Actor {
    Actor { id, position, width: 0.8, height: 2.0, health: 1.0, flags: 0 }
}

fn hits(game: &Game) -> Vec<Hit> {
    let hits = game.told().filter_map(|event| match event {
        Event::Hit(hit) => Some(hit.clone()),
        _ => None,
    });
    hits.collect()
}

#[test]
fn a_sword_hits_the_character_that_is_pointed_at() {
    let mut game = Game::on_floor();
    let (ahead, beside) = (character(u64::MAX, [0.5, 0.0, 3.0]), character(2, [3.0, 0.0, 0.5]));
    game.host.set_actors(&[beside, ahead]).unwrap();
    game.tap(SWORD).unwrap();
    game.tap(Control::Attack).unwrap();
    game.ticks(2).unwrap();
    let [hit] = &hits(&game)[..] else { panic!("{:?}", game.events) };
    assert_eq!(
        (hit.actor, &*hit.weapon, hit.strength, hit.knockback),
        (u64::MAX, "sword", 7.0, 0.4)
    );
    assert_near(hit.point, [0.5, 1.62, 2.6], 1e-3);
    assert_near(hit.direction, [0.0, 0.0, 1.0], 1e-6);

    game.host.set_actors(&[Actor { flags: Actor::PEACEFUL, ..ahead }]).unwrap();
    game.tap(Control::Attack).unwrap();
    game.tap(Control::Use).unwrap();
    game.ticks(2).unwrap();
    assert_eq!(hits(&game).len(), 1);
    assert!(matches!(game.told().last(), Some(Event::Use(used)) if used.actor == u64::MAX));
}

#[test]
fn an_arrow_flies_to_a_far_character_and_sticks_in_the_ground() {
    let mut game = Game::on_floor();
    game.host.set_actors(&[character(5, [0.5, 0.0, 14.0])]).unwrap();
    game.tap(BOW).unwrap();
    let shoot = |game: &mut Game| {
        game.host.press(Control::Use);
        game.ticks(25).unwrap();
        game.host.release(Control::Use);
        game.ticks(15).unwrap();
    };
    shoot(&mut game);
    let [hit] = &hits(&game)[..] else { panic!("{:?}", game.events) };
    assert_eq!((hit.actor, &*hit.weapon), (5, "bow"));
    assert!((5.5..6.0).contains(&hit.strength), "{hit:?}");

    game.look(90.0, 20.0);
    shoot(&mut game);
    let [arrow] = &game.host.entities().entities[..] else { panic!("no arrow") };
    assert_eq!(arrow.kind, EntityKind::Projectile);
    assert!(arrow.position[0] < -3.0 && arrow.position[1].abs() < 1e-6, "{arrow:?}");
    assert!(!game.scene.figures.is_empty());
}

#[test]
fn a_drawn_bow_does_not_shoot_when_the_focus_is_lost() {
    let mut game = Game::on_floor();
    game.tap(BOW).unwrap();
    game.host.press(Control::Use);
    game.ticks(25).unwrap();
    game.host.send(Input::ReleaseAll).unwrap();
    game.ticks(3).unwrap();
    assert_eq!(game.host.entities().entities, []);
}

#[test]
fn a_blow_knocks_the_player_back_and_reaches_the_guests_game() {
    let mut game = Game::on_floor();
    let direction = [-1.0, 0.0, 0.0];
    let blow = Blow { actor: 3, direction, knockback: 0.4, strength: 2.0, weapon: "claw".into() };
    game.host.send(Input::Blow(blow.clone())).unwrap();
    game.ticks(1).unwrap();
    assert_near(game.feet(), [0.1, 0.36, 0.5], 0.01);
    let Peer::Inside(_, events) = &game.peer else { unreachable!() };
    assert!(events.iter().any(|event| matches!(event, GuestEvent::Blow(it) if *it == blow)));
}

#[test]
fn of_a_crowd_the_nearest_are_kept_and_no_block_is_placed_in_one() {
    let mut game = Game::on_floor();
    let mut crowd = Vec::from_iter((1..=500).map(|id| character(id, [id as f64 + 10.0, 0.0, 0.0])));
    crowd.push(Actor { height: 0.3, width: 0.3, ..character(777, [0.8, 0.0, 2.8]) });
    game.host.set_actors(&crowd).unwrap();
    game.look(0.0, 45.0);
    game.ticks(10).unwrap();
    game.tap(Control::Use).unwrap();
    game.ticks(10).unwrap();
    assert_eq!(game.edits().count(), 0);
    game.host.set_actors(&[]).unwrap();
    assert_eq!(game.place(PLANKS).unwrap().position, [0.5, 0.5, 2.5]);
}

#[test]
fn while_the_host_takes_no_events_blows_wait_and_none_is_lost() {
    const BLOWS: usize = 1500;
    let mut game = Game::on_floor();
    game.host.set_actors(&[character(1, [0.5, 0.0, 2.0])]).unwrap();
    game.listens = false;
    for _ in 0..BLOWS {
        game.tap(Control::Attack).unwrap();
    }
    assert_eq!(game.state().controls, 0, "the last blows should be waiting");
    game.listens = true;
    game.ticks(600).unwrap();
    assert_eq!(hits(&game).len(), BLOWS);
}
