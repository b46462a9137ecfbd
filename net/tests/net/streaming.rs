//! What a client is sent of a world, and what a server loads and saves.

use voxrt_runtime::storage::*;

use crate::*;

pub fn generated(base: Base, options: ServerOptions) -> Rig {
    serve(&Disk::default(), base, options)
}

#[test]
fn sections_come_nearest_first_under_the_budget() {
    let mut slow = ServerOptions::default();
    slow.bytes_per_tick = 4000;
    let mut rig = generated(Base::seed(1), slow);
    rig.add(options("Ada"), 0);
    let mut distances = Vec::new();
    let mut known = std::collections::BTreeSet::new();
    while distances.len() < 37 {
        rig.run(1);
        let centre = BlockPos::containing(rig.client().body().position).section();
        let columns = rig.client().world().sections().into_iter().map(SectionPos::column);
        let mut new: Vec<_> = columns.filter(|&column| known.insert(column)).collect();
        let distance = |at: &ColumnPos| (at.x - centre.x).pow(2) + (at.z - centre.z).pow(2);
        new.sort_by_key(distance);
        distances.extend(new.iter().map(distance));
        // One column may overshoot, and the states come on top.
        let allowed = 4400 * rig.server.ticks() + 20_000;
        assert!(rig.client().stats().bytes_received < allowed && rig.server.ticks() < 500);
    }
    assert!(distances.is_sorted() && rig.server.player(rig.peers[0].id).unwrap().has_whole_view);
    let progress = rig.client().world_mut().progress();
    assert_eq!((progress.wanted, progress.loaded), (37 * 24, 37 * 24));
    rig.settle();
    rig.assert_agreed();
}

#[test]
fn pacing_over_a_border_reloads_nothing_and_uniform_sections_take_a_few_bytes() {
    let mut server = Server::new(ServerOptions::default()).unwrap();
    let mut world = builder().height(0..=63).build().unwrap();
    world.fill([-128, 0, -128], [127, 15, 127], "stone").unwrap();
    server.add_world("plain", world, [0.5, 16.0, 0.5]).unwrap();
    let mut rig = Rig::of(server);
    rig.add(options("Ada"), 0);
    rig.run(2);
    assert_eq!(rig.client().world().sections().len(), 37 * 4);
    let empty_inventory = Slot::COUNT as u64 * 6;
    assert!(rig.client().stats().bytes_received < 37 * 4 * 5 + 600 + empty_inventory);
    for turn in 0..6 {
        rig.peers[0].input = walk().yaw(180.0 * (turn + 1) as f32);
        rig.run(30);
    }
    assert_eq!(rig.client().stats().revision, 1);
}

#[test]
fn viewers_do_not_unload_each_others_terrain_and_edits_outlive_unloading() {
    let mut rig = generated(Base::seed(2), ServerOptions::default());
    ["Ada", "Bo"].map(|name| rig.add(options(name), 0)).iter().for_each(drop);
    rig.run(20);
    let home = rig.client().body().position;
    let mark = BlockPos::containing(home).offset([2, 9, 0]).to_array();
    rig.served().set_block(mark, "gold_block").unwrap();
    let sections = rig.served().sections();
    rig.server.teleport(rig.peers[1].id, [home[0] + 40.0, 200.0, home[2]]).unwrap();
    rig.run(20);
    rig.server.disconnect(rig.peers.pop().unwrap().id, "bye");
    rig.run(2);
    assert_eq!(rig.served().sections(), sections);

    // What was wanted before a teleport is not kept.
    let id = rig.peers[0].id;
    rig.server.teleport(id, [10_000.0, 200.0, 0.0]).unwrap();
    rig.run(1);
    let far = [rig.served().sections(), rig.client().world().sections()].concat();
    assert!(!far.is_empty() && far.iter().all(|pos| pos.x > 600));
    rig.server.teleport(id, home).unwrap();
    rig.run(20);
    assert_eq!(rig.served().sections(), sections);
    assert_eq!(name_at(rig.client().world(), mark), "gold_block");
}

#[test]
fn sky_heights_cover_what_a_vertical_radius_leaves_out() {
    let mut server = Server::new(ServerOptions::default()).unwrap();
    let mut world = builder().build().unwrap();
    world.fill([-64, -1, -64], [63, -1, 63], "stone").unwrap();
    world.fill([-64, 5000, -64], [63, 5000, 63], "stone").unwrap();
    server.add_world("tall", world, [0.5, 0.0, 0.5]).unwrap();
    let mut rig = Rig::of(server);
    rig.join(options("Ada"), 0);
    let sky = |rig: &mut Rig| {
        rig.run(2);
        rig.client().world_mut().update().unwrap();
        rig.client().world().get_light([3, 0, 0]).unwrap().sky
    };
    assert_eq!((sky(&mut rig), rig.client().world().sections().len()), (0, 37 * 7));
    rig.served().set_block([0, 5000, 0], "air").unwrap();
    assert_eq!(sky(&mut rig), 12);
}

#[test]
fn a_gap_causes_a_resync_that_keeps_the_screen_and_late_batches_are_dropped() {
    let mut rig = Rig::new(Wire::Direct);
    rig.join(options("Ada"), 1);
    rig.served().set_block([5, 5, 5], "sand").unwrap();
    rig.run(1);
    let (_, lost) = rig.peers[0].queues[1].pop_front().unwrap();
    rig.served().set_block([5, 5, 5], "glass").unwrap();
    for _ in 0..10 {
        rig.run(1);
        assert_eq!(rig.client().world().sections().len(), 37 * 4);
    }
    rig.client().receive(&lost).unwrap();
    assert_eq!(
        (&*name_at(rig.client().world(), [5, 5, 5]), rig.client().stats().resyncs),
        ("glass", 1)
    );
    rig.settle();
    rig.assert_agreed();
}

const SPRING: &str = r#"{ "blocks": { "spring": { "bounce": 0.9, "emission": 9 } } }"#;

#[test]
fn a_definition_that_is_changed_and_changed_back_reaches_the_client() {
    let mut rig = Rig::new(Wire::Direct);
    rig.join(options("Ada"), 0);
    for (pack, emission) in [(SPRING, 9), (&SPRING.replace("9 }", "3 }"), 3), (SPRING, 9)] {
        rig.served().load_pack(pack).unwrap();
        rig.run(1);
        let blocks = rig.client().world().blocks();
        assert_eq!(blocks.traits(blocks.id("spring").unwrap()).emission, emission);
    }
    rig.peers[0].events.clear();
    rig.reconnect(0);
    rig.run(5);
    assert!(!rig.peers[0].events.contains(&ClientEvent::BlocksChanged));
}

#[test]
fn a_block_defined_during_play_arrives_with_its_definition() {
    let mut rig = Rig::new(Wire::Direct);
    rig.join(options("Ada"), 1);
    rig.served().load_pack(SPRING).unwrap();
    rig.served().set_block([0, 3, 1], "spring").unwrap();
    rig.run(5);
    let world = rig.client().world();
    assert_eq!(world.blocks().traits(world.get_block([0, 3, 1])).emission, 9);
    assert_eq!(rig.client().prediction(), Prediction::Predicted);
}

#[test]
fn a_damaged_column_is_reported_and_withheld_and_the_rest_is_sent() {
    let mut disk = saved_plain();
    disk.records
        .commit(&[Record { key: "column/1,0/0".into(), value: vec![1, 2, 3, 4, 5, 6] }], &[])
        .unwrap();
    let mut rig = serve(&disk, Base::saved(), ServerOptions::default());
    rig.add(options("Ada"), 0);
    rig.run(45);
    assert_eq!(rig.failures(), ["the saved record `column/1,0/0` is damaged"]);
    assert_eq!(rig.client().world().sections().len(), 36 * 4);
    assert_eq!(rig.client().world().get_block([16, 0, 0]), BlockId::UNKNOWN);

    // A player who walks up to it is held back, and can walk away.
    rig.server.teleport(rig.peers[0].id, [4.5, 4.0, 8.5]).unwrap();
    for (yaw, ticks, reached) in [(-90.0, 80, 12.0..13.0), (90.0, 40, 0.0..6.0)] {
        rig.peers[0].input = walk().yaw(yaw);
        rig.run(ticks);
        assert!(reached.contains(&rig.client().body().position[0]), "{:?}", rig.client().body());
    }
    assert_eq!(rig.peers[0].notices().len(), 1);
}

#[test]
fn a_server_that_is_flown_across_keeps_its_memory_flat() {
    let mut rig = generated(Base::seed(4), ServerOptions::default());
    let mut low = options("Ada");
    low.view = View::new(2).vertical(2);
    rig.add(low, 0);
    rig.run(1);
    let mut memory = Vec::new();
    for hop in 0..60 {
        rig.server.teleport(rig.peers[0].id, [f64::from(hop) * 4096.0, 0.0, 0.0]).unwrap();
        rig.run(6);
        rig.client().world_mut().update().unwrap();
        memory.push([rig.served().memory_bytes(), rig.client().world().memory_bytes()]);
    }
    for side in [0, 1] {
        let peak = |hops: &[[usize; 2]]| hops.iter().map(|both| both[side]).max().unwrap();
        assert!(peak(&memory[40..]) < peak(&memory[..20]) * 5 / 4, "{memory:?}");
    }
}

#[test]
fn a_clients_feed_goes_on_into_its_next_world() {
    let mut rig = Rig::new(Wire::Direct);
    rig.server.add_world("low", builder().height(0..=15).build().unwrap(), None).unwrap();
    let at = rig.add(options("Ada"), 0);
    let (mut feed, mut known) = (rig.client().world().watch(), std::collections::BTreeSet::new());
    for world in ["low", "plain"] {
        rig.run(5);
        rig.peers[at].client.change_world(world).unwrap();
        rig.run(5);
        for change in feed.take() {
            match change.kind {
                voxrt_runtime::ChangeKind::Loaded(pos) => assert!(known.insert(pos)),
                voxrt_runtime::ChangeKind::Unloaded(pos) => assert!(known.remove(&pos)),
                _ => {}
            }
        }
        assert!(
            known.len() >= 37 && known == rig.client().world().sections().into_iter().collect()
        );
    }
}

#[test]
fn a_client_has_the_biomes_and_their_changes_and_is_never_sent_the_seed() {
    const SEED: u64 = 0x0123_4567_89ab_cdef;
    let mut rig = generated(Base::seed(SEED), ServerOptions::default());
    rig.join(options("Ada"), 1);
    let feet = BlockPos::containing(rig.client().body().position);
    let assert_alike = |rig: &mut Rig| {
        rig.run(20);
        rig.assert_agreed();
        for cell in BlockBox::new(feet, feet.offset([15, 0, 15])).cells() {
            let expected = rig.served().get_tint(cell, BiomeTint::Grass).unwrap();
            assert_eq!(rig.client().world().get_tint(cell, BiomeTint::Grass), Some(expected));
        }
    };
    assert_alike(&mut rig);
    assert!(rig.client().world().map().biomes(feet.section()).is_some());
    rig.served().fill_biome(feet, feet.offset([7, 40, 7]), "desert").unwrap();
    rig.served().fill_biome(feet, feet, "mymod:glade").unwrap();
    assert_alike(&mut rig);
    assert_eq!(rig.client().world().get_biome(feet), Some("mymod:glade"));
    rig.served().set_biome_seed(1);
    assert_alike(&mut rig);

    let seed = postcard::to_allocvec(&SEED).unwrap();
    assert!(!rig.transcript.concat().windows(seed.len()).any(|bytes| bytes == seed));
}
