//! World ids, saving, and hosts that come and go.

use crate::*;

#[test]
fn each_world_id_has_its_own_blocks_and_they_are_saved() {
    let saves = Saves::default();
    let mut game = Game::with(saves.home(WorldRules::default()), HostOptions::default());
    game.enter(&level::floor(), [0.5, 0.0, 0.5]).unwrap();
    game.look(0.0, 45.0);
    let cell = game.place(PLANKS).unwrap().position;

    game.host.enter_level(u64::MAX);
    game.enter(&level::floor(), [0.5, 0.0, 0.5]).unwrap();
    game.ticks(10).unwrap();
    assert!(game.scene.meshes.is_empty() && !game.scene.is_solid(cell));
    assert_eq!(game.place(TORCH).unwrap().position, cell);

    game.host.enter_level(0);
    game.enter(&level::floor(), [0.5, 0.0, 0.5]).unwrap();
    game.tick_until("the first world's block", |rig| rig.scene.is_solid(cell)).unwrap();
    assert!(game.scene.lamps.is_empty());
    assert_eq!(game.problems(), [""; 0]);
}

#[test]
fn a_link_starts_with_one_atlas() {
    let mut game = Game::new();
    game.draws = false;
    game.enter(&level::floor(), [0.5, 0.0, 0.5]).unwrap();
    let records = Vec::from_iter(std::iter::from_fn(|| game.host.take_render()));
    assert_eq!(records.iter().filter(|&record| *record == Render::Clear).count(), 1);
}

#[test]
fn a_guest_finishes_when_its_host_exits() {
    let Game { rig: Rig { host, peer: Peer::Inside(mut guest, _), .. }, folder: _folder } =
        Game::on_floor()
    else {
        unreachable!()
    };
    drop(host);
    let events = guest.step().unwrap();
    assert!(matches!(events[..], [GuestEvent::Unlinked(Ending::Exit)]) && guest.has_finished());
    guest.close().unwrap();
}

#[test]
fn one_that_stays_gives_the_next_host_all_state_and_no_old_ground_or_event() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = GuestOptions::default();
    options.stay = true;
    let peer = peer(&folder, Saves::default().home(WorldRules::default()), options);
    let mut first = Rig::open(folder.path(), HostOptions::default(), peer).unwrap();
    first.enter(&level::floor(), [0.5, 0.0, 0.5]).unwrap();
    first.look(0.0, 45.0);
    let cell = first.place(PLANKS).unwrap().position;
    first.host.press(Control::Use);
    first.play(0.013).unwrap();
    let Rig { host, peer, .. } = first;
    drop(host);

    let mut second = Rig::open(folder.path(), HostOptions::default(), peer).unwrap();
    second.link().unwrap();
    second.tick_until("the block", |rig| rig.scene.is_solid(cell)).unwrap();
    second.ticks(2).unwrap();
    assert!(second.state().has(GuestState::WAITING) && !second.guest().has_finished());
    second.enter(&level::floor(), [-5.5, 0.0, 0.5]).unwrap();
    second.check_walking().unwrap();
    assert_eq!(second.edits().count(), 0);
}

#[test]
fn a_world_that_cannot_be_opened_is_an_error_that_names_it() {
    let mut game = Game::with(Home::private(|_| Err("no disk".into())), HostOptions::default());
    let error = game.enter(&level::floor(), [0.0; 3]).unwrap_err();
    assert_eq!(error.to_string(), "cannot open the world 0: no disk");
}
