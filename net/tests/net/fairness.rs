//! One large piece of work holds up neither a tick nor another player.

use fastrand::Rng;
use voxrt_net::limits::JOINS_PER_TICK;

use crate::*;

/// Gives some cells of each section in a box of 48³ new blocks. The box lies below and before all else.
fn rewrite(rig: &mut Rig, random: &mut Rng, every: usize) {
    let cells = BlockBox::new([-48, 16, -32], [-1, 63, 15]).cells().step_by(every);
    let edits = Vec::from_iter(cells.map(|cell| (cell, BlockId(random.u32(1..99)))));
    rig.served().set_blocks(&edits).unwrap();
}

#[test]
fn under_a_box_that_is_rewritten_in_each_tick_an_edit_is_answered_at_once_and_terrain_still_comes()
{
    // Whole sections, and lists of cells. Either is more than the budget.
    for every in [7, 37] {
        let mut slow = ServerOptions::default();
        slow.bytes_per_tick = 8 << 10;
        let mut rig = Rig::of(Server::new(slow).unwrap());
        rig.server.add_world("plain", plain(), [8.5, 4.0, 0.5]).unwrap();
        ["Ada", "Bo"].iter().for_each(|name| _ = rig.join(options(name), 0));
        rig.server.teleport(rig.peers[1].id, [4.5, 4.0, 0.5]).unwrap();
        rig.peers[0].input = Input::new().pitch(45.0);
        rig.client().set_view(View::new(4)).unwrap();
        let mut random = Rng::with_seed(3);
        let mut run = |rig: &mut Rig, ticks| {
            for _ in 0..ticks {
                rewrite(rig, &mut random, every);
                rig.run(1);
            }
        };
        run(&mut rig, 5);
        // The player's section waits to be sent whole, behind those of the box.
        rig.served().fill([0, 15, 0], [15, 15, 15], "glass").unwrap();
        let cell = rig.client().target().unwrap().position;
        rig.client().press(Button::Attack);
        rig.client().release(Button::Attack);
        run(&mut rig, 1);
        let is_answer = |event: &ClientEvent| matches!(event, ClientEvent::EditAnswered { .. });
        assert!(rig.peers[0].events.iter().any(is_answer));
        assert_eq!(rig.client().world().get_block(cell), BlockId::AIR);
        run(&mut rig, 30);
        assert_eq!(rig.peers[1].client.world().get_block(cell), BlockId::AIR);
        assert!(rig.client().world().sections().len() > 50 * 4);
        rig.run(20);
        rig.settle();
        rig.assert_agreed();
    }
}

#[test]
fn the_view_of_a_player_at_radius_64_is_unloaded_over_many_ticks() {
    let mut server = Server::new(ServerOptions::default()).unwrap();
    let one_layer = builder().height(0..=15).light(false);
    let world = one_layer.open(Disk::default(), Base::generator(|_, _| Ok(Vec::new()))).unwrap();
    server.add_world("void", world, [0.5, 4.0, 0.5]).unwrap();
    let mut rig = Rig::of(server);
    let mut wide = options("Ada");
    (wide.view, wide.blind) = (View::new(64), true);
    rig.add(wide, 0);
    rig.run(1);
    while !rig.server.player(rig.peers[0].id).unwrap().has_whole_view {
        rig.run(1);
    }
    let mut columns = rig.served().map().len();
    assert!(columns > 13_000);
    rig.server.disconnect(rig.peers.pop().unwrap().id, "bye");
    while columns > 0 {
        rig.run(1);
        let left = rig.served().map().len();
        assert_eq!(columns - left, columns.min(128));
        columns = left;
    }
}

#[test]
fn players_who_join_together_share_the_effort_of_each_tick_and_all_get_their_views() {
    let mut many = ServerOptions::default();
    many.max_players = 300;
    let mut rig = serve(&Disk::default(), Base::seed(1), many);
    for number in 0..300 {
        let mut options = options(&format!("bot{number}"));
        options.blind = true;
        rig.add(options, 0);
    }
    rig.run(1);
    assert_eq!(rig.server.players().count(), JOINS_PER_TICK);
    let has_view = |rig: &Rig, id| rig.server.player(id).is_ok_and(|player| player.has_whole_view);
    while !rig.peers.iter().all(|peer| has_view(&rig, peer.id)) {
        rig.transcript.clear();
        rig.run(1);
        let batches = rig.transcript.iter().filter(|message| message[0] == 2 && message.len() > 9);
        let bytes: usize = batches.map(Vec::len).sum();
        assert!(bytes < 1 << 20 && rig.server.ticks() < 100, "{bytes}");
        // No one has all of its view while another has none.
        let has_nothing = rig.peers.iter().any(|peer| peer.client.stats().revision < 2);
        assert!(!(has_nothing && has_view(&rig, rig.peers[0].id)));
    }
}
