//! A server whose worlds act, and players whose edits follow the rules.

use crate::*;

on_both_wires!(
    a_door_is_placed_opened_and_broken_whole,
    a_bucket_pours_water_that_flows_and_takes_it_back,
    a_predicted_edit_predicts_its_neighbours,
    a_refused_door_leaves_no_half,
    falling_sand_is_drawn_by_clients,
    only_shared_data_reaches_clients,
);

/// The cell on the floor that a player at the spawn builds in.
const AHEAD: [i32; 3] = [0, 4, 2];
const ABOVE: [i32; 3] = [0, 5, 2];

/// Joins a player who looks at the floor under [`AHEAD`].
fn join(rig: &mut Rig, predict_edits: bool, delay: u64) {
    let mut options = options("Ada");
    options.predict_edits = predict_edits;
    rig.join(options, delay);
    rig.peers[0].input = Input::new().pitch(39.0);
    rig.run(1);
}

/// Takes an item, and clicks. The client has then run one tick.
fn click(rig: &mut Rig, button: Button, item: Item) {
    rig.client().set_item(slot(0), item).unwrap();
    rig.run(6 + 2 * rig.peers[0].delay);
    rig.events.clear();
    rig.client().press(button);
    rig.client().release(button);
    rig.run(1);
}

/// The value of a property of a cell's block, as the first client sees it.
fn seen(rig: &mut Rig, cell: [i32; 3], property: &str) -> String {
    let world = rig.client().world();
    world.blocks().property(world.get_block(cell), property).unwrap_or("none").into()
}

fn a_door_is_placed_opened_and_broken_whole(rig: &mut Rig) {
    join(rig, false, 0);
    click(rig, Button::Use, Item::block("oak_door"));
    assert!(matches!(rig.deeds()[..], [Deed::Place { position, other_cell, .. }]
        if (position, other_cell) == (AHEAD.into(), Some(ABOVE.into()))));
    assert_eq!([seen(rig, AHEAD, "facing"), seen(rig, ABOVE, "half")], ["south", "upper"]);

    click(rig, Button::Use, Item::block("stone"));
    assert!(matches!(rig.deeds()[..], [Deed::Use { item: 0, target: Some(_), .. }]));
    assert_eq!([AHEAD, ABOVE].map(|cell| seen(rig, cell, "open")), ["true"; 2]);

    rig.served().use_block(AHEAD, None).unwrap();
    rig.served().set_data(AHEAD, CellData::new("Ada's")).unwrap();
    click(rig, Button::Attack, Item::NONE);
    assert!(matches!(&rig.deeds()[..], [Deed::Break { data: Some(data), .. }] if data == b"Ada's"));
    assert_eq!([AHEAD, ABOVE].map(|cell| name_at(rig.served(), cell)), ["air"; 2]);
    rig.settle();
    rig.assert_agreed();
}

fn a_bucket_pours_water_that_flows_and_takes_it_back(rig: &mut Rig) {
    // It keeps the current from the player.
    rig.served().fill([-9, 4, 1], [9, 4, 1], "stone_pressure_plate").unwrap();
    join(rig, true, 2);
    click(rig, Button::Use, Item::block("water"));
    rig.run(50);
    assert_eq!(seen(rig, [7, 4, 2], "level"), "7");

    click(rig, Button::Use, Item::BUCKET);
    rig.run(100);
    let water = BLOCKS.id("water").unwrap();
    assert!(matches!(rig.deeds()[..], [Deed::Break { block, .. }] if block == water));
    assert_eq!([AHEAD, [7, 4, 2]].map(|cell| name_at(rig.served(), cell)), ["air"; 2]);
    rig.settle();
    rig.assert_agreed();
}

fn a_predicted_edit_predicts_its_neighbours(rig: &mut Rig) {
    let beside = [1, 4, 2];
    rig.served().set_block(beside, "oak_fence").unwrap();
    join(rig, true, 4);
    for (button, joined) in [(Button::Use, "true"), (Button::Attack, "false")] {
        click(rig, button, Item::block("oak_fence"));
        for _ in 0..20 {
            assert_eq!(seen(rig, beside, "west"), joined);
            assert_eq!(seen(rig, AHEAD, "east") == "true", joined == "true");
            rig.run(1);
        }
    }
    rig.settle();
    rig.assert_agreed();
}

fn a_refused_door_leaves_no_half(rig: &mut Rig) {
    join(rig, true, 4);
    rig.rules.lock().unwrap().allow = Some(Box::new(|deed| !matches!(deed, Deed::Place { .. })));
    click(rig, Button::Use, Item::block("oak_door"));
    assert_eq!(name_at(rig.client().world(), ABOVE), "oak_door");
    rig.settle();
    assert_eq!([AHEAD, ABOVE].map(|cell| name_at(rig.client().world(), cell)), ["air"; 2]);
    rig.assert_agreed();
}

fn falling_sand_is_drawn_by_clients(rig: &mut Rig) {
    join(rig, false, 1);
    rig.served().set_block_and_update([5, 30, 5], "sand").unwrap();
    rig.served().set_block_and_update([120, 30, 120], "gravel").unwrap();
    let mut heights = Vec::new();
    for _ in 0..60 {
        rig.run(1);
        for falling in rig.client().world().falling_blocks() {
            assert_eq!(falling.block, BLOCKS.id("sand").unwrap(), "the gravel is out of view");
            heights.push(falling.position[1]);
        }
    }
    assert!(heights.len() > 30 && heights.is_sorted_by(|a, b| a > b), "{heights:?}");
    assert_eq!(rig.client().world().falling_blocks(), []);
    assert_eq!(name_at(rig.client().world(), [5, 4, 5]), "sand");
}

fn only_shared_data_reaches_clients(rig: &mut Rig) {
    let [sign, chest] = [[3, 4, 3], [4, 4, 3]];
    let read = |rig: &mut Rig, cell| rig.client().world().get_data(cell).cloned();
    let welcome = CellData::new("Welcome").shared(true);
    rig.served().set_block(sign, "oak_sign").unwrap();
    rig.served().set_data(sign, welcome.clone()).unwrap();
    rig.served().set_block(chest, "chest").unwrap();
    rig.served().set_data(chest, CellData::new("a secret hoard")).unwrap();
    join(rig, false, 0);
    assert_eq!([read(rig, sign), read(rig, chest)], [Some(welcome.clone()), None]);

    rig.served().set_data(sign, CellData::new("a secret sign")).unwrap();
    rig.served().set_data(chest, welcome.clone()).unwrap();
    rig.run(2);
    assert_eq!([read(rig, sign), read(rig, chest)], [None, Some(welcome)]);
    rig.served().set_block(chest, "stone").unwrap();
    rig.run(2);
    assert_eq!(read(rig, chest), None);
    assert!(!rig.transcript.concat().windows(6).any(|bytes| bytes == b"secret"));
}

#[test]
fn a_server_hands_on_the_ticks_that_its_game_has_booked() {
    let mut rig = Rig::new(Wire::Direct);
    rig.served().book_tick([0, 3, 0], 5).unwrap();
    rig.run(4);
    assert!(rig.events.is_empty());
    rig.run(1);
    assert!(matches!(rig.events[..], [ServerEvent::Due { position, .. }]
        if position == [0, 3, 0].into()));
}

#[test]
fn with_updates_off_an_edit_writes_just_its_block_and_nothing_flows() {
    let mut options = ServerOptions::default();
    options.updates = false;
    let mut server = Server::new(options).unwrap();
    server.add_world("plain", plain(), [0.5, 4.0, 0.5]).unwrap();
    let rig = &mut Rig::of(server);
    join(rig, true, 1);
    rig.served().set_block_and_update([9, 4, 9], "water").unwrap();
    click(rig, Button::Use, Item::block("oak_door"));
    click(rig, Button::Use, Item::NONE);
    rig.settle();
    assert_eq!(rig.served().get_block(AHEAD), BLOCKS.id("oak_door").unwrap());
    assert_eq!([ABOVE, [9, 4, 10]].map(|cell| name_at(rig.served(), cell)), ["air"; 2]);
    rig.assert_agreed();
}

#[test]
fn a_flood_goes_on_when_the_server_starts_again() {
    let disk = saved_plain();
    let mut rig = serve(&disk, Base::saved(), ServerOptions::default());
    join(&mut rig, false, 0);
    rig.served().set_block_and_update([-8, 4, -8], "water").unwrap();
    rig.run(12);
    assert_eq!(name_at(rig.served(), [-8, 4, -2]), "air");
    drop(rig);

    let mut rig = serve(&disk, Base::saved(), ServerOptions::default());
    join(&mut rig, false, 0);
    rig.run(40);
    assert_eq!(seen(&mut rig, [-8, 4, -2], "level"), "6");
}
