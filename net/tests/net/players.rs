//! Players' names and bodies, from one visit to the next.

use voxrt_physics::internal::BodyExt;
use voxrt_runtime::storage::*;

use crate::*;

fn restarted(disk: &Disk) -> Rig {
    serve(disk, Base::saved(), ServerOptions::default())
}

/// Why a player is refused, if it is.
fn refusal(rig: &mut Rig, name: &str, token: &str) -> Option<String> {
    let mut options = options(name);
    options.token = token.into();
    let at = rig.add(options, 0);
    rig.run(3);
    rig.peers[at].reason().map(String::from)
}

#[test]
fn a_name_belongs_to_its_first_token_until_the_owner_frees_it() {
    const TAKEN: &str = "the name `ADA` is taken: it belongs to another player";
    let disk = saved_plain();
    let mut rig = restarted(&disk);
    assert_eq!(refusal(&mut rig, "Ada", "her secret"), None);
    let ada = rig.peers.pop().unwrap();
    rig.run(46);
    assert_eq!(refusal(&mut rig, "ADA", "another").as_deref(), Some(TAKEN));
    assert_eq!(refusal(&mut rig, "ADA", "").as_deref(), Some(TAKEN));
    assert!(rig.server.is_connected(ada.id));
    assert_eq!(refusal(&mut rig, "Ada", "her secret"), None);
    drop(rig);

    let mut rig = restarted(&disk);
    assert_eq!(refusal(&mut rig, "ADA", "another").as_deref(), Some(TAKEN));
    let has_token = |record: &Record| record.value.windows(6).any(|bytes| bytes == b"secret");
    assert!(!disk.records.records("").iter().any(has_token));
    assert_eq!([" ada", "Ada"].map(|name| rig.server.free_name(name).unwrap()), [true, false]);
    drop(rig);
    assert_eq!(refusal(&mut restarted(&disk), "ADA", "another"), None);
}

#[test]
fn a_player_with_no_token_claims_no_name_and_cannot_use_a_claimed_one() {
    let disk = saved_plain();
    let mut rig = restarted(&disk);
    let mut visit = |token| {
        let refusal = refusal(&mut rig, "Ada", token);
        rig.server.disconnect(rig.peers.pop().unwrap().id, "bye");
        refusal
    };
    assert_eq!(visit(""), None);
    assert_eq!(visit("secret"), None);
    assert_eq!(visit("").unwrap(), "the name `Ada` is taken: it belongs to another player");
    assert_eq!(visit("secret"), None);
}

#[test]
fn a_game_that_knows_its_players_can_let_tokens_change() {
    let mut trusting = ServerOptions::default();
    trusting.claim_names = false;
    let mut rig = serve(&saved_plain(), Base::saved(), trusting);
    for token in ["monday", "tuesday"] {
        assert_eq!(refusal(&mut rig, "Ada", token), None);
        rig.server.disconnect(rig.peers.pop().unwrap().id, "bye");
    }
}

#[test]
fn a_damaged_player_is_reported_starts_at_the_spawn_and_keeps_its_record() {
    let mut disk = saved_plain();
    let mut rig = restarted(&disk);
    rig.join(options("Ada"), 0);
    rig.server.teleport(rig.peers[0].id, [9.5, 4.0, 9.5]).unwrap();
    drop(rig);
    let whole = disk.records.records("player/ada");
    let mut damaged = whole.clone();
    damaged[0].value[20] ^= 1;
    disk.commit(&damaged, &[]).unwrap();

    let mut rig = restarted(&disk);
    rig.add(options("Ada"), 0);
    rig.run(45);
    assert_eq!(rig.failures(), ["the saved record `player/ada` is damaged"]);
    assert!(rig.peers[0].notices()[0].contains("you start at the spawn"));
    assert_eq!(rig.client().body().position, [0.5, 4.0, 0.5]);
    rig.server.teleport(rig.peers[0].id, [-7.5, 4.0, 0.5]).unwrap();
    drop(rig);
    assert_eq!(disk.records.records("player/ada"), damaged);

    let place = |disk: &Disk| {
        let mut rig = restarted(disk);
        rig.join(options("Ada"), 0);
        rig.client().body().position
    };
    assert_eq!(place(&disk), [-7.5, 4.0, 0.5]);
    disk.commit(&whole, &[]).unwrap();
    assert_eq!(place(&disk), [9.5, 4.0, 9.5]);
}

#[test]
fn a_servers_abilities_hold_for_saved_players_and_what_the_game_gave_them_stays() {
    let disk = saved_plain();
    let mut rig = restarted(&disk);
    rig.join(options("Ada"), 0);
    let body = rig.server.body_mut(rig.peers[0].id).unwrap();
    *body = body.with(|body| (body.flying, body.effects.speed) = (true, 2)).unwrap();
    drop(rig);

    let mut grounded = ServerOptions::default();
    grounded.body = grounded.body.with(|body| body.may_fly = false).unwrap();
    let mut rig = serve(&disk, Base::saved(), grounded);
    rig.join(options("Ada"), 0);
    let body = rig.client().body();
    assert_eq!((body.may_fly, body.flying, body.effects.speed), (false, false, 2));
}

/// Asks for a name, and gives why it is refused, if it is.
fn rename(rig: &mut Rig, at: usize, name: &str) -> Option<String> {
    rig.peers[at].events.clear();
    rig.peers[at].client.rename(name).unwrap();
    rig.run(3);
    let answer = rig.peers[at].events.iter().find_map(|event| match event {
        ClientEvent::Renamed { .. } => Some(None),
        ClientEvent::RenameRefused { reason, .. } => Some(Some(reason.clone())),
        _ => None,
    });
    answer.expect("an answer")
}

fn with_token(name: &str, token: &str) -> ClientOptions {
    let mut options = options(name);
    options.token = token.into();
    options
}

#[test]
fn a_player_who_changes_its_name_keeps_its_place_in_every_world() {
    let disk = saved_plain();
    let mut rig = restarted(&disk);
    let other_world = rig.server.add_world("other", plain(), [0.5, 4.0, 0.5]).unwrap();
    rig.join(with_token("Ada", "hers"), 0);
    rig.join(options("Bob"), 0);
    let ada = rig.peers[0].id;
    rig.server.move_to_world(ada, other_world).unwrap();
    rig.server.teleport(ada, [-5.5, 4.0, 0.5]).unwrap();
    rig.server.move_to_world(ada, rig.world).unwrap();
    rig.server.teleport(ada, [9.5, 4.0, 9.5]).unwrap();

    assert_eq!(rename(&mut rig, 0, " Eve "), None);
    let is_told =
        |event: &_| matches!(event, ServerEvent::Renamed { old_name, .. } if old_name == "Ada");
    assert!(rig.events.iter().any(is_told));
    let bob = &rig.peers[1].client;
    assert_eq!(bob.session().players, ["Bob", "Eve"]);
    assert_eq!(bob.others().next().unwrap().name.as_deref(), Some("Eve"));
    rig.reconnect(0);
    rig.run(10);
    let eve = rig.peers[0].id;
    assert_eq!(rig.server.player(eve).unwrap().name, "Eve");
    assert_eq!(rig.client().body().position, [9.5, 4.0, 9.5]);
    rig.server.move_to_world(eve, other_world).unwrap();
    assert_eq!(rig.server.body(eve).unwrap().position, [-5.5, 4.0, 0.5]);
    drop(rig);

    let mut rig = restarted(&disk);
    assert!(refusal(&mut rig, "eve", "another").is_some());
    let places = ["Eve", "Ada"].map(|name| {
        let at = rig.join(with_token(name, "hers"), 0);
        rig.peers[at].client.body().position
    });
    assert_eq!(places, [[9.5, 4.0, 9.5], [0.5, 4.0, 0.5]]);
}

#[test]
fn a_name_that_could_not_be_joined_under_cannot_be_changed_to() {
    let mut rig = restarted(&saved_plain());
    rig.join(with_token("Ada", "hers"), 0);
    rig.join(options("Guest"), 0);
    rig.join(with_token("Bob", "his"), 0);
    rig.server.disconnect(rig.peers.pop().unwrap().id, "bye");
    assert!(rename(&mut rig, 0, "bob").unwrap().contains("belongs to another player"));
    assert_eq!(rename(&mut rig, 0, "guest").unwrap(), "the name `guest` is taken");
    assert!(rig.client().rename("A\u{7}da").is_err());
    assert_eq!(rig.client().session().players, ["Ada", "Guest"]);
    assert_eq!(rename(&mut rig, 0, "ADA"), None);
    assert_eq!(rig.client().session().players, ["ADA", "Guest"]);

    let refused = rig.add(options("Bob"), 0);
    rig.run(3);
    assert_eq!(rename(&mut rig, refused, "Cyd"), None);
    rig.reconnect(refused);
    rig.run(3);
    assert_eq!(rig.client().session().players, ["ADA", "Guest", "Cyd"]);
}
