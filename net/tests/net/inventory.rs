//! Slots and stacks, gathering, dropping, and where an inventory is kept.

use voxrt_runtime::storage::{Record, Storage};

use crate::saving::{AHEAD, click};
use crate::*;

fn stack(block: &str, count: u8) -> Item {
    Item::block(block).count(count)
}

fn rules(creative: bool, own_inventory: bool) -> WorldRules {
    let mut rules = WorldRules::default();
    (rules.creative, rules.own_inventory) = (creative, own_inventory);
    rules
}

/// Ada, who looks down ahead, in a world where players gather.
fn gatherer(mut rig: Rig) -> Rig {
    rig.server.set_world_rules(rig.world, rules(false, false)).unwrap();
    rig.join(options("Ada"), 1);
    rig.peers[0].input = Input::new().pitch(40.0);
    rig.run(3);
    rig
}

fn give(rig: &mut Rig, index: u8, item: Item) {
    rig.server.set_item(rig.peers[0].id, slot(index), item).unwrap();
    rig.run(4);
}

/// The slots of a player that are not empty, once its client and the server agree on them.
fn filled(rig: &mut Rig, at: usize) -> Vec<String> {
    rig.run(6);
    let items = rig.peers[at].client.hands().items;
    assert_eq!(items, rig.server.player(rig.peers[at].id).unwrap().items);
    let described = |(index, item): (usize, &Item)| {
        Some(format!("{index}: {} {}", item.count, item.block.as_ref()?))
    };
    items.iter().enumerate().filter_map(described).collect()
}

fn drops(rig: &mut Rig) -> usize {
    let world = rig.served();
    world.bodies().filter(|&(id, _)| world.body_info(id).unwrap().kind == "item").count()
}

#[test]
fn moving_splits_merges_and_swaps_and_shows_at_once() {
    let mut rig = gatherer(Rig::new(Wire::Direct));
    give(&mut rig, 0, stack("stone", 50));
    give(&mut rig, 1, stack("stone", 40));
    give(&mut rig, 9, stack("torch", 3));
    rig.client().move_items(slot(0), slot(36), 20).unwrap();
    assert_eq!(rig.client().hands().items[36], stack("stone", 20));
    rig.client().move_items(slot(0), slot(1), 64).unwrap();
    assert_eq!(filled(&mut rig, 0), ["0: 6 stone", "1: 64 stone", "9: 3 torch", "36: 20 stone"]);

    // Part of a stack swaps with nothing, and a stack moves onto itself unchanged.
    rig.client().move_items(slot(36), slot(9), 19).unwrap();
    rig.client().move_items(slot(1), slot(1), 64).unwrap();
    rig.client().move_items(slot(5), slot(1), 64).unwrap();
    rig.client().move_items(slot(0), slot(9), 6).unwrap();
    assert_eq!(filled(&mut rig, 0), ["0: 3 torch", "1: 64 stone", "9: 6 stone", "36: 20 stone"]);
}

#[test]
fn bad_items_and_slots_are_refused_in_words() {
    let mut rig = gatherer(Rig::new(Wire::Direct));
    let id = rig.peers[0].id;
    let words = |result: Result<(), NetError>| result.unwrap_err().to_string();
    assert!(words(rig.server.set_item(id, slot(0), stack("stone", 65))).contains("at most 64"));
    assert!(words(rig.client().set_item(slot(0), stack("stone", 1))).contains("gathered"));
    assert!(words(rig.client().select(slot(10))).contains("0 to 8"));
    let padded = stack(&format!("{:300}", "stone"), 1);
    assert!(words(rig.server.set_item(id, slot(0), padded)).contains("256 bytes"));
    assert!(Slot::try_from(37).is_err());
    assert_eq!(filled(&mut rig, 0), [""; 0]);
}

#[test]
fn breaking_yields_what_placing_spends() {
    for (block, times) in
        [("bricks", 1), ("oak_door", 1), ("torch", 1), ("oak_slab", 2), ("candle", 3)]
    {
        let mut rig = gatherer(Rig::new(Wire::Direct));
        give(&mut rig, 0, stack(block, times));
        for _ in 0..times {
            click(&mut rig, Button::Use);
            let [x, y, z] = AHEAD.map(f64::from);
            let eye = rig.client().eye();
            let toward = [x + 0.5 - eye[0], y + 0.3 - eye[1], z + 0.5 - eye[2]];
            let look = voxrt_physics::Look::from_direction(toward).unwrap();
            rig.peers[0].input =
                Input::new().pitch(look.pitch - if block == "oak_slab" { 4.0 } else { 0.0 });
        }
        assert_eq!((name_at(rig.served(), AHEAD), filled(&mut rig, 0).len()), (block.into(), 0));
        click(&mut rig, Button::Attack);
        assert_eq!(filled(&mut rig, 0), [format!("0: {times} {block}")]);
    }
}

#[test]
fn what_breaks_with_a_block_is_yielded_too_and_a_bucket_scoops_one_source() {
    let mut rig = gatherer(Rig::new(Wire::Direct));
    rig.served().set_block([0, 4, 1], "dirt").unwrap();
    rig.served().set_block([1, 4, 1], "wall_torch[facing=east]").unwrap();
    rig.run(3);
    click(&mut rig, Button::Attack);
    assert_eq!(filled(&mut rig, 0), ["0: 1 dirt", "1: 1 torch"]);

    rig.served().set_block([0, 3, 2], "water").unwrap();
    give(&mut rig, 0, Item::BUCKET);
    click(&mut rig, Button::Use);
    assert_eq!(filled(&mut rig, 0), ["1: 1 torch", "2: 1 water"]);
}

#[test]
fn a_creative_world_spends_and_yields_nothing() {
    let mut rig = gatherer(Rig::new(Wire::Direct));
    rig.server.set_world_rules(rig.world, rules(true, false)).unwrap();
    rig.run(3);
    rig.client().set_item(slot(0), stack("bricks", 2)).unwrap();
    for button in [Button::Use, Button::Attack, Button::Attack] {
        click(&mut rig, button);
    }
    assert_eq!(filled(&mut rig, 0), ["0: 2 bricks"]);
}

#[test]
fn thrown_items_lie_until_someone_with_room_comes_and_a_full_inventory_drops_its_yield() {
    let mut rig = gatherer(Rig::new(Wire::Direct));
    (0..37).for_each(|index| give(&mut rig, index, stack("sand", 64)));
    click(&mut rig, Button::Attack);
    rig.peers[0].input = Input::new().pitch(0.0).yaw(180.0);
    rig.run(2);
    rig.client().drop_items(slot(4), 10).unwrap();
    rig.run(60);
    assert_eq!((drops(&mut rig), rig.client().hands().items[4].count), (2, 54));
    let lying = rig.client().others().map(|it| it.position).find(|it| it[2] < -1.0).unwrap();
    assert_eq!(rig.client().figures().blocks.len(), 4, "two in the hands, and two on the ground");

    give(&mut rig, 4, stack("sand", 60));
    rig.server.teleport(rig.peers[0].id, lying).unwrap();
    rig.run(5);
    assert_eq!((drops(&mut rig), rig.client().hands().items[4].count), (2, 64));
    let bo = rig.join(options("Bo"), 0);
    rig.server.teleport(rig.peers[bo].id, lying).unwrap();
    assert_eq!(filled(&mut rig, bo), ["0: 6 sand"]);
    assert_eq!(drops(&mut rig), 1);
}

#[test]
fn a_dropped_item_is_in_no_ones_way_and_comes_back_from_the_void() {
    let mut rig = gatherer(Rig::new(Wire::Direct));
    give(&mut rig, 0, stack("bricks", 2));
    rig.client().drop_items(slot(0), 1).unwrap();
    rig.run(3);
    let lying = rig.served().bodies().last().unwrap().0;
    rig.served().body_mut(lying).unwrap().set_position([0.5, 4.0, 2.5]).unwrap();
    rig.served().body_mut(lying).unwrap().set_velocity([0.0; 3]).unwrap();
    rig.run(10);
    click(&mut rig, Button::Use);
    assert_eq!(name_at(rig.served(), AHEAD), "bricks");

    rig.served().body_mut(lying).unwrap().set_position([0.5, -50.0, 2.5]).unwrap();
    rig.run(80);
    assert_eq!(filled(&mut rig, 0), ["0: 1 bricks"]);
}

#[test]
fn no_more_can_be_dropped_where_too_many_lie() {
    let mut rig = Rig::new(Wire::Direct);
    rig.join(options("Ada"), 0);
    rig.rules.lock().unwrap().allow = Some(Box::new(|deed| !matches!(deed, Deed::PickUp { .. })));
    for _ in 0..limits::MAX_DROPS_IN_A_COLUMN + 20 {
        rig.client().set_item(slot(0), stack("sand", 1)).unwrap();
        rig.client().drop_items(slot(0), 1).unwrap();
        rig.run(1);
    }
    assert_eq!(drops(&mut rig), limits::MAX_DROPS_IN_A_COLUMN);
    assert_eq!(filled(&mut rig, 0), ["0: 1 sand"]);
    assert!(rig.peers[0].notices()[0].contains("Too many items"));
}

#[test]
fn it_follows_a_player_over_worlds_names_and_restarts_unless_a_world_keeps_its_own() {
    let disks = [saved_plain(), saved_plain(), saved_plain()];
    let start = |name: &str| {
        let mut rig = serve(&disks[0], Base::saved(), ServerOptions::default());
        for (name, disk) in [("other", &disks[1]), ("apart", &disks[2])] {
            let world = builder().open(disk.clone(), Base::saved()).unwrap();
            rig.server.add_world(name, world, None).unwrap();
        }
        rig.server.add_world("arena", plain(), [0.5, 4.0, 0.5]).unwrap();
        rig.server.set_world_rules(WorldId(3), rules(true, true)).unwrap();
        rig.join(options(name), 0);
        rig
    };
    let visit = |rig: &mut Rig, world: &str| {
        rig.client().change_world(world).unwrap();
        filled(rig, 0)
    };
    let mut rig = start("Ada");
    give(&mut rig, 0, stack("stone", 5));
    assert_eq!(visit(&mut rig, "other"), ["0: 5 stone"]);
    give(&mut rig, 20, stack("dirt", 2));
    assert_eq!(visit(&mut rig, "apart"), [""; 0]);
    give(&mut rig, 1, stack("sand", 1));
    // A world with no storage leaves the saving to one that has.
    assert_eq!(visit(&mut rig, "arena"), ["0: 5 stone", "20: 2 dirt"]);
    rig.client().move_items(slot(20), slot(2), 64).unwrap();
    rig.client().rename("Bo").unwrap();
    assert_eq!(filled(&mut rig, 0), ["0: 5 stone", "2: 2 dirt"]);
    drop(rig);

    assert_eq!(filled(&mut start("Ada"), 0), [""; 0]);
    let mut rig = start("bo");
    assert_eq!(filled(&mut rig, 0), ["0: 5 stone", "2: 2 dirt"]);
    assert_eq!(visit(&mut rig, "apart"), ["1: 1 sand"]);
    assert!(rig.peers[0].events.contains(&ClientEvent::InventoryLoaded));
}

#[test]
fn a_yield_is_shown_only_once_it_is_committed_with_its_edit() {
    let disk = saved_plain();
    let mut rig = gatherer(serve(&disk, Base::saved(), ServerOptions::default()));
    disk.switches().is_full = true;
    click(&mut rig, Button::Attack);
    rig.run(30);
    assert!(rig.client().hands().items[0].is_empty());
    assert_eq!(name_at(rig.client().world(), [0, 3, 2]), "stone");

    disk.switches().is_full = false;
    rig.run(30);
    assert_eq!(filled(&mut rig, 0), ["0: 1 stone"]);
    assert_eq!(name_at(rig.client().world(), [0, 3, 2]), "air");
}

#[test]
fn a_damaged_inventory_is_reported_and_never_written_over() {
    let mut disk = saved_plain();
    let damaged = Record { key: "inventory/ada".into(), value: vec![2, 1, 2, 3, 4, 5] };
    disk.commit(std::slice::from_ref(&damaged), &[]).unwrap();
    let mut rig = serve(&disk, Base::saved(), ServerOptions::default());
    rig.add(options("Ada"), 0);
    rig.run(10);
    give(&mut rig, 0, stack("stone", 1));
    assert!(rig.failures()[0].contains("inventory/ada"));
    assert!(rig.peers[0].notices()[0].contains("inventory is damaged"));
    assert_eq!(disk.get(&damaged.key).unwrap(), Some(damaged.value));
    assert!(disk.get("inventory-2/ada").unwrap().is_some());
}

#[test]
fn a_creative_server_that_has_forgotten_a_player_gets_its_items_back() {
    let mut rig = Rig::new(Wire::Direct);
    rig.add(options("Ada"), 0);
    rig.client().set_item(slot(3), stack("glass", 7)).unwrap();
    assert_eq!(filled(&mut rig, 0), ["3: 7 glass"]);
    rig.server = Rig::new(Wire::Direct).server;
    rig.reconnect(0);
    assert_eq!(filled(&mut rig, 0), ["3: 7 glass"]);
}
