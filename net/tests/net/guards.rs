//! Clients that are turned away, and harm no one else.

use crate::*;

/// What a joined client is told after sending these messages, while another plays on.
fn reason_for(messages: impl IntoIterator<Item = Vec<u8>>) -> String {
    let mut rig = Rig::new(Wire::Direct);
    rig.join(options("Fair"), 0);
    rig.join(options("Odd"), 0);
    rig.peers[1].queues[0].extend(messages.into_iter().map(|message| (0, message)));
    rig.peers[0].input = walk();
    rig.run(5);
    let odd = rig.peers.pop().unwrap();
    rig.assert_agreed();
    odd.reason().unwrap_or("none").into()
}

#[test]
fn a_malformed_oversized_or_flooding_client_is_told_why() {
    assert_eq!(reason_for([vec![]]), "a message is malformed");
    assert_eq!(reason_for([vec![200, 1, 2]]), "a message is malformed");
    assert_eq!(reason_for([vec![0; 70_000]]), "a message has 70000 bytes, and the limit is 65536");
    assert_eq!(
        reason_for(vec![vec![2, 0]; 3000]),
        "the client sends more than 240 messages a second"
    );
    // Requests that must wait their turn let no more pile up behind them.
    let custom = [&[13, 128, 128, 2][..], &[0; 1 << 15]].concat();
    let mut rig = Rig::new(Wire::Direct);
    rig.join(options("Odd"), 0);
    rig.peers[0].queues[0].extend(vec![(0, vec![9]); 100]);
    for _ in 0..40 {
        rig.peers[0].queues[0].push_back((0, custom.clone()));
        rig.run(3);
    }
    assert_eq!(rig.peers[0].reason(), Some("the client sends more than 320 KiB a second"));
    let look = [&[5][..], &f32::NAN.to_le_bytes(), &[0; 4]].concat();
    assert!(reason_for([look]).contains("yaw"));
    assert_eq!(
        reason_for([vec![12, 2, b'a', 7]]),
        "a line of chat must have no control characters"
    );
}

#[test]
fn a_joiner_is_refused_with_the_cause() {
    let mut few = ServerOptions::default();
    few.max_players = 2;
    let mut rig = Rig::of(Server::new(few).unwrap());
    rig.server.add_world("plain", plain(), [0.5, 4.0, 0.5]).unwrap();
    let mut refusal = |name, change: fn(&mut ClientOptions)| {
        let mut options = options(name);
        change(&mut options);
        let at = rig.add(options, 0);
        rig.run(2);
        rig.peers[at].reason().map(String::from)
    };
    assert_eq!(refusal("Ada", |_| {}), None);
    assert_eq!(refusal(" ada", |_| {}).unwrap(), "the name `ada` is taken");
    assert_eq!(refusal("Bo", |o| o.token = b"banned".into()).unwrap(), "Bo is banned");
    let lost = refusal("Bo", |options| options.world = Some("moon".into()));
    assert_eq!(lost.unwrap(), "there is no world `moon`, only plain");
    assert_eq!(refusal("Bo", |_| {}), None);
    assert_eq!(refusal("Cy", |_| {}).unwrap(), "the server is full, with 2 players");

    let id = rig.server.connect();
    let error = rig.server.receive(id, &[0, 9, 0]).unwrap_err().to_string();
    assert_eq!(error, "the client speaks version 9 of the protocol, and the server 2");
    assert_eq!(
        rig.server.take_outgoing(id),
        [[&[0, error.len() as u8], error.as_bytes()].concat()]
    );
    let silent = rig.server.connect();
    rig.run(202);
    assert!(!rig.server.is_connected(silent));
    assert!(Client::new(options(&"x".repeat(33))).unwrap_err().to_string().contains("1 to 32"));
}

#[test]
fn a_client_that_stops_reading_is_bounded_and_catches_up_or_is_dropped() {
    for (stall, is_dropped) in [(400, false), (700, true)] {
        let mut rig = Rig::new(Wire::Direct);
        rig.join(options("Fair"), 0);
        rig.join(options("Slow"), 0);
        rig.peers[1].stalled = [rig.server.ticks() + stall; 2];
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..stall {
            let cell = |r: &mut fastrand::Rng| {
                BlockPos::new(r.i32(-32..32), r.i32(32..48), r.i32(-32..32))
            };
            let edits: Vec<_> =
                (0..1500).map(|_| (cell(&mut random), BlockId(random.u32(0..9)))).collect();
            rig.served().set_blocks(&edits).unwrap();
            rig.run(1);
            rig.transcript.clear();
            let queued: usize = rig.peers[1].queues[1].iter().map(|(_, bytes)| bytes.len()).sum();
            assert!(queued < 21 * (64 << 10) + 20_000, "{queued}");
            assert_eq!(rig.client().stats().pending_inputs, 0);
        }
        rig.settle();
        assert_eq!(rig.peers[1].reason(), is_dropped.then_some("the client has stopped answering"));
        rig.peers.truncate(2 - usize::from(is_dropped));
        rig.assert_agreed();
    }
}

#[test]
fn acknowledging_what_it_never_read_lets_no_queue_grow() {
    let mut rig = Rig::new(Wire::Direct);
    rig.join(options("Odd"), 0);
    let (id, mut random) = (rig.peers[0].id, fastrand::Rng::with_seed(6));
    for _ in 0..120 {
        let cells = BlockBox::new([-16, 32, -16], [15, 47, 15]).cells();
        let edits = Vec::from_iter(cells.map(|cell| (cell, BlockId(random.u32(0..99)))));
        rig.served().set_blocks(&edits).unwrap();
        rig.server.receive(id, &[2, 255, 255, 127]).unwrap();
        rig.server.tick();
    }
    let queued: usize = rig.server.take_outgoing(id).iter().map(Vec::len).sum();
    assert!((20 << 16..21 << 16).contains(&queued), "{queued}");
}

#[test]
fn saying_that_it_waits_keeps_no_client_in_the_air() {
    let mut rig = Rig::new(Wire::Direct);
    rig.join(options("Odd"), 0);
    let id = rig.peers[0].id;
    rig.server.body_mut(id).unwrap().set_position([0.5, 10.0, 0.5]).unwrap();
    for _ in 0..30 {
        rig.client().tick(&Input::new()).unwrap();
        for mut message in rig.client().take_outgoing() {
            // A control ends with its flags and four floats.
            if let Some(flags) = message.len().checked_sub(17).filter(|_| message[0] == 1) {
                message[flags] |= 16;
            }
            rig.server.receive(id, &message).unwrap();
        }
        rig.exchange();
    }
    assert_eq!(rig.server.body(id).unwrap().position[1], 4.0);
}

#[test]
fn nor_for_ever_does_saying_that_it_has_seen_nothing() {
    let mut rig = Rig::new(Wire::Direct);
    rig.join(options("Odd"), 0);
    let id = rig.peers[0].id;
    rig.server.body_mut(id).unwrap().set_position([0.5, 10.0, 0.5]).unwrap();
    for number in 100..100 + limits::TIMEOUT_TICKS + 30 {
        let control = (1_u8, number, 1_u32, 0_u64, 16_u8, [0_f32; 4]);
        rig.server.receive(id, &postcard::to_allocvec(&control).unwrap()).unwrap();
        rig.exchange();
    }
    assert_eq!(rig.server.body(id).unwrap().position[1], 4.0);
}

#[test]
fn damaged_messages_panic_neither_side() {
    let mut rig = Rig::new(Wire::Direct);
    rig.served().fill([-3, 4, 3], [3, 7, 4], "dirt").unwrap();
    rig.join(options("Ada"), 1);
    rig.client().set_item(slot(0), Item::block("sand")).unwrap();
    let mut random = fastrand::Rng::with_seed(9);
    let mut ended = 0;
    for _ in 0..3000 {
        let client = rig.client();
        client.press([Button::Attack, Button::Use][random.usize(..2)]);
        client.tick(&walk().yaw(random.f32() * 360.0).pitch(30.0)).unwrap();
        let mut damage = |mut message: Vec<u8>| {
            if random.u8(..8) == 0 {
                let at = random.usize(..message.len());
                message[at] = random.u8(..);
            }
            message
        };
        let id = rig.peers[0].id;
        rig.client()
            .take_outgoing()
            .into_iter()
            .for_each(|m| _ = rig.server.receive(id, &damage(m)));
        rig.server.tick();
        rig.server.take_outgoing(id).into_iter().for_each(|m| _ = rig.client().receive(&damage(m)));
        if rig.client().session().worlds.is_empty() || !rig.server.is_connected(id) {
            ended += 1;
            rig.reconnect(0);
        }
    }
    assert!(ended > 50, "{ended}");
}

#[test]
fn chat_and_actions_past_their_rates_have_no_effect() {
    let mut rig = Rig::new(Wire::Direct);
    rig.join(options("Odd"), 0);
    (0..15).for_each(|_| rig.client().chat("hi").unwrap());
    rig.run(2);
    assert_eq!(rig.deeds().len(), 10);
    rig.run(100);
    rig.events.clear();
    (0..200).for_each(|id| rig.client().set_item(Slot::default(), Item::new(id + 1)).unwrap());
    rig.run(1);
    assert_eq!(rig.deeds().len(), 80);
    assert_eq!(rig.peers[0].reason(), None);
}
