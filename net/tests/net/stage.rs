//! What players see and hear of each other: skins, held blocks, cracks and sounds.

use voxrt_figures::{CameraMode, CameraOptions, Skin};

use crate::*;

fn plain_skin(red: u8) -> Skin {
    Skin::from_pixels(&[red, 20, 30, 255].repeat(64 * 64)).unwrap()
}

/// Ada, who looks down ahead, and Bo beside her.
fn pair() -> Rig {
    let mut rig = Rig::new(Wire::Direct);
    rig.join(options("Ada"), 0);
    rig.join(options("Bo"), 0);
    rig.peers[0].input = Input::new().pitch(40.0);
    rig.run(10);
    rig
}

/// The pixels of each sheet that a client draws with.
fn sheets(client: &mut Client) -> Vec<Vec<u8>> {
    let batches = client.figures().batches.clone();
    batches.iter().map(|batch| client.sheet(batch.sheet).unwrap().to_vec()).collect()
}

fn sees(rig: &mut Rig, at: usize, skin: &Skin) -> bool {
    sheets(&mut rig.peers[at].client).iter().any(|pixels| pixels == skin.pixels())
}

fn take_sounds(rig: &mut Rig, at: usize) -> Vec<String> {
    let name = |event| match event {
        ClientEvent::Sound { sound, .. } => Some(sound.name),
        _ => None,
    };
    rig.peers[at].events.drain(..).filter_map(name).collect()
}

#[test]
fn a_skin_reaches_others_and_changes_at_a_limited_rate_in_which_the_last_wins() {
    let mut rig = pair();
    rig.client().set_skin(plain_skin(1));
    assert!(sees(&mut rig, 0, &plain_skin(1)));
    rig.run(8);
    assert!(sees(&mut rig, 1, &plain_skin(1)));

    rig.events.clear();
    for red in 2..=40 {
        rig.client().set_skin(plain_skin(red));
        rig.run(1);
    }
    assert_eq!(rig.deeds().len(), 2);
    rig.run(limits::SKIN_CHANGE_TICKS.into());
    assert!(sees(&mut rig, 1, &plain_skin(40)));

    rig.reconnect(0);
    let late = rig.join(options("Cy"), 0);
    rig.run(8);
    assert!(sees(&mut rig, 1, &plain_skin(40)) && sees(&mut rig, late, &plain_skin(40)));
}

#[test]
fn the_game_may_refuse_a_skin_and_one_of_another_size_ends_the_connection() {
    let mut rig = pair();
    rig.rules.lock().unwrap().allow = Some(Box::new(|deed| !matches!(deed, Deed::SetSkin { .. })));
    rig.client().set_skin(plain_skin(1));
    let mut message = rig.peers[0].client.take_outgoing().remove(0);
    rig.server.receive(rig.peers[0].id, &message).unwrap();
    rig.run(8);
    assert!(!sees(&mut rig, 1, &plain_skin(1)));

    // The message's number stays, and its bytes become LZ4 for one byte.
    message.splice(1.., [2, 0x10, 7]);
    let refusal = rig.server.receive(rig.peers[0].id, &message).unwrap_err();
    assert!(refusal.to_string().contains("64×64"));
}

#[test]
fn others_see_what_a_player_holds_and_the_cracks_of_its_dig() {
    let mut rig = pair();
    rig.served().resolve_block("#ff8000").unwrap();
    rig.server.set_item(rig.peers[0].id, slot(2), Item::block("#ff8000")).unwrap();
    rig.client().select(slot(2)).unwrap();
    rig.server.set_mining(rig.peers[0].id, Mining::Timed { speed: 1.0 }).unwrap();
    rig.run(5);
    let bo = &mut rig.peers[1].client;
    let held = bo.figures().blocks[0].block;
    assert_eq!(bo.world().blocks().surfaces(held)[0].colour, [255, 128, 0, 255]);

    let uncracked = sheets(bo).len();
    rig.client().press(Button::Attack);
    let mut stages = Vec::new();
    for _ in 0..4 {
        rig.run(10);
        let mesh = rig.peers[1].client.figures();
        assert_eq!(mesh.batches.len(), uncracked + 1);
        stages.push(mesh.uvs.last().unwrap().map(f32::to_bits));
    }
    stages.dedup();
    assert_eq!(stages.len(), 4);
    rig.client().release(Button::Attack);
    rig.run(3);
    assert_eq!(sheets(&mut rig.peers[1].client).len(), uncracked);
}

#[test]
fn edits_and_steps_are_heard_once_by_all_within_earshot() {
    let mut rig = pair();
    let mut predicting = options("Cy");
    predicting.predict_edits = true;
    let cy = rig.join(predicting, 2);
    let far = rig.join(options("Di"), 0);
    rig.server.teleport(rig.peers[far].id, [30.0, 4.0, 0.5]).unwrap();
    rig.peers[cy].client.set_item(slot(0), Item::block("oak_trapdoor")).unwrap();
    rig.peers[cy].input = Input::new().pitch(40.0);
    rig.run(20);
    (0..4).for_each(|at| _ = take_sounds(&mut rig, at));
    for button in [Button::Use, Button::Use, Button::Attack] {
        rig.peers[cy].client.press(button);
        rig.peers[cy].client.release(button);
        rig.run(10);
        // An open trapdoor stands at the far side of its cell.
        rig.peers[cy].input = Input::new().pitch(if button == Button::Use { 33.0 } else { 25.0 });
    }
    for at in [0, cy] {
        assert_eq!(take_sounds(&mut rig, at), ["wood_place", "wood_open", "wood_break"]);
    }
    rig.served().fill([-8, 3, 0], [8, 3, 20], "sand").unwrap();
    rig.peers[cy].input = walk();
    rig.run(40);
    for at in [0, cy] {
        let steps = take_sounds(&mut rig, at);
        assert!(
            (4..=5).contains(&steps.len()) && steps.iter().all(|it| it == "sand_step"),
            "{steps:?}"
        );
    }
    assert_eq!(take_sounds(&mut rig, far), [""; 0]);
}

#[test]
fn the_camera_turns_between_ticks_and_shows_its_player_from_behind() {
    let mut rig = Rig::new(Wire::Direct);
    rig.join(options("Ada"), 0);
    let client = rig.client();
    client.frame(0.001, &Input::new().yaw(90.0)).unwrap();
    assert_eq!((client.camera().yaw, client.camera().position), (90.0, client.eye()));
    let arm = client.figures().positions.len();

    let mut behind = CameraOptions::default();
    behind.mode = CameraMode::Behind;
    client.set_camera(behind).unwrap();
    client.frame(0.001, &Input::new().yaw(90.0)).unwrap();
    assert!((client.camera().position[0] - client.eye()[0] - 4.0).abs() < 1e-9);
    assert_eq!(client.figures().positions.len(), 6 * arm);
}

#[test]
fn a_player_of_the_greatest_scale_is_drawn() {
    let mut rig = pair();
    let giant = rig.server.body_mut(rig.peers[0].id).unwrap();
    giant.edit(|body| body.attributes.scale = 16.0).unwrap();
    rig.run(5);
    let tallest =
        rig.peers[1].client.figures().positions.iter().map(|at| at[1]).fold(0.0, f32::max);
    assert!(tallest > 25.0);
}
