//! Players who bring their own ground to an empty world.

use voxrt::internal::HostedExt;
use voxrt::physics::Region;

use crate::*;

const ARGUMENTS: [&str; 3] = ["--host-ground", "--world", "level=empty"];

/// Joins with a floor at y = 500, and stands on it.
fn join_on_floor(server: &Process) -> Player {
    let mut player = server.connect("Ada", None, "secret");
    let client = &mut player.link.client;
    client.bring_ground();
    // This takes the place of the request to join, which has not been sent yet.
    client.connect();
    let floor = [[[-30.0, 500.0, -30.0], [30.0, 500.0, -30.0], [0.0, 500.0, 30.0]]];
    let region = Region::new([-16, 480, -16], [15, 511, 15]).triangles(&floor);
    client.ground_mut().set_region(&region).unwrap();
    player.until(|player| player.link.client.has_own_ground());
    player.link.client.own_body_mut().unwrap().set_position([0.5, 501.0, 0.5]).unwrap();
    player.until(|player| player.link.client.body().on_ground);
    player
}

#[test]
fn a_player_builds_on_its_own_ground_in_an_empty_world_but_not_in_spleef() {
    let data = tempfile::tempdir().unwrap();
    let server = Process::start(data.path(), &ARGUMENTS);
    let mut ada = join_on_floor(&server);
    let built = ada.place("gold_block");
    assert_eq!((built.y, &*ada.name_at(built)), (500, "gold_block"));
    assert_eq!(ada.name_at(built.offset([0, -1, 0])), "air");
    ada.link.client.change_world("spleef").unwrap();
    ada.until(|ada| ada.link.client.session().world == Some("spleef"));
    assert!(!ada.link.client.has_own_ground());
    drop(server);

    let server = Process::start(data.path(), &ARGUMENTS);
    join_on_floor(&server).until(|ada| ada.name_at(built) == "gold_block");
}

#[test]
fn an_empty_world_and_any_other_do_not_share_a_save() {
    let data = tempfile::tempdir().unwrap();
    drop(Process::start(data.path(), &["--world", "level=empty", "--world", "land=seed:5"]));
    let refusal = |world| refusal(data.path(), &["--world", world]);
    assert!(refusal("land=empty").contains("was made from another source"));
    assert!(refusal("level=seed:5").contains("was given seed 5"));
    assert!(refusal("level=castle.vox").contains("began empty"));
}
