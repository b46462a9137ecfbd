//! Playing on the server.

use crate::*;

#[test]
fn two_players_see_each_other_build_and_chat() {
    let data = tempfile::tempdir().unwrap();
    let server = Process::start(data.path(), &[]);
    let [mut ada, mut bo] = ["Ada", "Bo"].map(|name| server.join(name, None));
    let cell = ada.place("trampoline");
    ada.link.client.chat("hello").unwrap();
    ada.until(|ada| ada.has_read("hello"));
    bo.until(|bo| bo.has_read("hello") && bo.name_at(cell) == "trampoline");
    let world = bo.link.client.world();
    assert_eq!(world.blocks().behaviour(world.get_block(cell)).bounce, 1.0);
    assert_eq!(bo.link.client.others().next().unwrap().name.as_deref(), Some("Ada"));
}

#[test]
fn a_launch_pad_throws_a_player_up_and_respawn_brings_it_back() {
    let data = tempfile::tempdir().unwrap();
    let server = Process::start(data.path(), &[]);
    let mut ada = server.join("Ada", None);
    let spawn = ada.link.client.body().position;
    ada.input = Input::new().pitch(90.0);
    while ada.link.client.body().position[1] == spawn[1]
        && ada.click(Button::Attack).y >= spawn[1] as i32
    {}
    ada.until(|ada| ada.link.client.body().position[1] == spawn[1] - 1.0);
    ada.link.client.set_item(Slot::default(), Item::block("launch_pad")).unwrap();
    ada.link.client.press(Button::Use);
    ada.input = ada.input.jump(true);
    ada.until(|ada| ada.name_at(BlockPos::containing(spawn).offset([0, -1, 0])) == "launch_pad");
    ada.link.client.release(Button::Use);
    ada.input = Input::new();
    ada.until(|ada| ada.link.client.body().position[1] > spawn[1] + 8.0);
    let epoch = ada.link.client.stats().epoch;
    ada.link.client.respawn().unwrap();
    ada.until(|ada| ada.link.client.stats().epoch > epoch);
    assert!(ada.link.client.body().position[1] < spawn[1] + 3.0);
}

#[test]
fn spleef_has_a_loser_and_a_winner() {
    let data = tempfile::tempdir().unwrap();
    let server = Process::start(data.path(), &[]);
    let [mut ada, mut bo] = ["Ada", "Bo"].map(|name| server.join(name, Some("Spleef")));
    ada.input = Input::new().pitch(90.0);
    let cell = ada.click(Button::Attack);
    assert_eq!(ada.name_at(cell), "oak_planks", "the gallery cannot be dug");
    ada.until(|ada| {
        (bo.pump(), ada.has_read("Dig!") && ada.link.client.body().position[1] == 33.0).1
    });
    ada.link.client.press(Button::Attack);
    bo.until(|bo| (ada.pump(), bo.has_read("Bo wins!")).1);
    assert!(bo.has_read("Ada is out.") && !bo.link.client.body().may_fly);
}

#[test_with::path(../shared/parity/worlds/village)]
#[test]
fn an_imported_world_is_served_and_a_bot_builds_in_it() {
    let village =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/parity/worlds/village");

    let data = tempfile::tempdir().unwrap();
    let server =
        Process::start(data.path(), &["--world", &format!("village={}", village.display())]);
    let mut ada = server.join("Ada", None);
    ada.until(|ada| ada.link.client.body().on_ground);
    let bot = Command::new(env!("CARGO_BIN_EXE_voxrt-bot"))
        .args([&server.url(), "--bots", "3", "--radius", "2", "--spread", "2", "--seconds", "5"])
        .output();
    let figures: serde_json::Value = serde_json::from_slice(&bot.unwrap().stdout).unwrap();
    assert!(figures["with_whole_view"] == 3 && figures["edits"].as_u64() > Some(0), "{figures}");
}
