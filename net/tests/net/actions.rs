//! Breaking, placing and using, with the hooks of both sides.

use std::sync::Mutex;

use voxrt_physics::Body;

use crate::*;

on_both_wires!(
    presses_are_drained_in_order_on_one_target,
    the_slot_and_the_look_come_before_an_action,
    a_held_button_repeats_at_the_pace_of_the_game,
    a_timed_dig_takes_the_ticks_of_its_hardness,
    an_item_in_use_swallows_presses_until_it_is_let_go,
    the_attempt_hook_cancels_both_hands_or_a_swing,
    a_veto_sends_nothing_and_leaves_the_dig,
    whatever_ends_a_dig_sends_one_abort_past_any_hook,
    the_server_checks_reach_item_timing_and_bodies,
    predicted_edits_neither_flicker_nor_linger,
    chat_and_custom_messages_go_both_ways,
);

/// The cell that a player at the spawn points at, looking along +Z.
const AHEAD: [i32; 3] = [0, 5, 3];

fn facing_a_wall(rig: &mut Rig, options: ClientOptions, delay: u64) {
    rig.served().fill([-3, 4, 3], [3, 7, 4], "dirt").unwrap();
    rig.join(options, delay);
}

fn timed(rig: &mut Rig) {
    facing_a_wall(rig, options("Ada"), 0);
    rig.server.set_mining(rig.peers[0].id, Mining::Timed { speed: 1.0 }).unwrap();
    rig.run(1);
}

fn click(rig: &mut Rig, button: Button) {
    rig.client().press(button);
    rig.client().release(button);
}

fn hold(rig: &mut Rig, index: u8, item: Item) {
    rig.client().set_item(slot(index), item).unwrap();
    rig.run(1 + rig.peers[0].delay);
    rig.events.clear();
}

fn presses_are_drained_in_order_on_one_target(rig: &mut Rig) {
    facing_a_wall(rig, options("Ada"), 0);
    hold(rig, 0, Item::new(7));
    [Button::Pick, Button::Use, Button::Attack].into_iter().for_each(|button| click(rig, button));
    rig.run(1);
    let dirt = BLOCKS.id("dirt").unwrap();
    let ahead = BlockPos::from(AHEAD);
    assert!(matches!(rig.deeds()[..], [
        Deed::Break { position, block, .. },
        Deed::Use { hand: Hand::Main, item: 7, target: None, .. },
    ] if (position, block) == (ahead, dirt)));
    assert!(matches!(rig.peers[0].events[..], [
        ClientEvent::EditSent { position: sent, .. },
        ClientEvent::Swung { hand: Hand::Main, .. },
        ClientEvent::Swung { hand: Hand::Main, .. },
        ClientEvent::Picked { block, .. },
        ClientEvent::EditAnswered { position: answered, .. },
        ClientEvent::Sound { .. },
    ] if (sent, block, answered) == (ahead, dirt, ahead)));
    assert_eq!(name_at(rig.client().world(), AHEAD), "air");
}

fn the_slot_and_the_look_come_before_an_action(rig: &mut Rig) {
    rig.join(options("Ada"), 0);
    hold(rig, 4, Item::block("glass"));
    rig.client().select(slot(4)).unwrap();
    rig.peers[0].input = Input::new().yaw(90.0).pitch(40.0);
    click(rig, Button::Use);
    let input = rig.peers[0].input;
    rig.client().tick(&input).unwrap();
    let messages = rig.client().take_outgoing();
    let [select, look, action, control] = [4, 5, 3, 1];
    assert_eq!(
        messages.iter().map(|m| m[0]).collect::<Vec<_>>(),
        [select, look, action, action, control]
    );
    assert_eq!(name_at(rig.client().world(), [-2, 4, 0]), "air", "edits show once confirmed");
    rig.peers[0].queues[0].extend(messages.into_iter().map(|message| (0, message)));
    rig.exchange();
    assert_eq!(name_at(rig.client().world(), [-2, 4, 0]), "glass");
}

fn a_held_button_repeats_at_the_pace_of_the_game(rig: &mut Rig) {
    facing_a_wall(rig, options("Ada"), 0);
    hold(rig, 0, Item::new(7));
    let ticks_of_deeds = |rig: &mut Rig, button| {
        rig.client().press(button);
        let ticks = (0..10).filter(|_| (rig.run(1), rig.deeds()).1.len() == 1).collect::<Vec<_>>();
        rig.client().release(button);
        ticks
    };
    assert_eq!(ticks_of_deeds(rig, Button::Use), [0, 4, 8]);
    assert_eq!(ticks_of_deeds(rig, Button::Attack), [0, 6]);
}

fn a_timed_dig_takes_the_ticks_of_its_hardness(rig: &mut Rig) {
    timed(rig);
    rig.client().press(Button::Attack);
    // Dirt has a hardness of 0.5.
    rig.run(15);
    assert!(
        matches!(rig.deeds()[..], [Deed::StartDig { position, .. }] if position == AHEAD.into())
    );
    assert_eq!(rig.client().hands().dig.map(|dig| dig.progress), Some(14.0 / 15.0));
    rig.run(1);
    assert_eq!((&*name_at(rig.client().world(), AHEAD), rig.client().hands().dig), ("air", None));

    rig.served().set_block([0, 5, 4], "bedrock").unwrap();
    rig.run(200);
    assert_eq!(rig.client().hands().dig.map(|dig| dig.progress), Some(0.0));
}

fn an_item_in_use_swallows_presses_until_it_is_let_go(rig: &mut Rig) {
    facing_a_wall(rig, options("Ada"), 0);
    hold(rig, 9, Item::sustained(3));
    rig.client().press(Button::Use);
    rig.run(1);
    assert_eq!(rig.client().hands().in_use, Some(Hand::Off));
    click(rig, Button::Attack);
    rig.run(6);
    rig.client().release(Button::Use);
    rig.run(5);
    let deeds = rig.deeds();
    assert!(matches!(deeds[0], Deed::Use { hand: Hand::Off, item: 3, target: Some(_), .. }));
    assert!(matches!(deeds[1..], [Deed::Release { hand: Hand::Off, item: 3, ticks: 7, .. }]));
}

struct OnAttempt<Hook>(Hook);

impl<Hook: FnMut(&Attempt) -> Verdict> ClientHooks for OnAttempt<Hook> {
    fn attempt(&mut self, attempt: &Attempt) -> Verdict {
        self.0(attempt)
    }
}

struct OnMining<Hook>(Hook);

impl<Hook: FnMut(&MiningStep) -> bool> ClientHooks for OnMining<Hook> {
    fn mining(&mut self, step: &MiningStep) -> bool {
        self.0(step)
    }
}

struct RefuseAll;

impl ClientHooks for RefuseAll {
    fn attempt(&mut self, _: &Attempt) -> Verdict {
        Verdict::Cancel
    }

    fn mining(&mut self, _: &MiningStep) -> bool {
        false
    }
}

fn the_attempt_hook_cancels_both_hands_or_a_swing(rig: &mut Rig) {
    facing_a_wall(rig, options("Ada"), 0);
    hold(rig, 9, Item::block("glass"));
    let mut with = |verdict| {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let log = seen.clone();
        rig.client().set_hooks(OnAttempt(move |attempt: &Attempt| {
            log.lock().unwrap().push((attempt.hand, attempt.held));
            verdict
        }));
        rig.peers[0].requests = 0;
        rig.client().press(Button::Use);
        rig.run(5);
        rig.client().release(Button::Use);
        (seen.lock().unwrap().clone(), rig.peers[0].requests)
    };
    assert_eq!(with(Verdict::Cancel), (vec![(Hand::Main, false), (Hand::Main, true)], 0));
    let both_hands = [false, true].map(|held| [(Hand::Main, held), (Hand::Off, held)]).concat();
    assert_eq!(with(Verdict::NoSwing), (both_hands, 2));
    assert_eq!([2, 1].map(|z| name_at(rig.served(), [0, 5, z])), ["glass"; 2]);
    assert!(!rig.peers[0].events.iter().any(|event| matches!(event, ClientEvent::Swung { .. })));
}

fn a_veto_sends_nothing_and_leaves_the_dig(rig: &mut Rig) {
    timed(rig);
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = seen.clone();
    rig.client().set_hooks(OnMining(|_: &MiningStep| false));
    rig.client().press(Button::Attack);
    rig.run(3);
    assert_eq!((rig.client().hands().dig, rig.peers[0].requests), (None, 0));
    rig.client().set_hooks(OnMining(move |step: &MiningStep| {
        log.lock().unwrap().push((step.position, step.face.normal(), step.starts, step.progress));
        step.progress < 0.1
    }));
    rig.run(2);
    let before = (rig.client().hands().dig, rig.peers[0].requests);
    rig.run(2);
    assert_eq!((rig.client().hands().dig, rig.peers[0].requests), before);
    let steps = [(true, 0.0), (false, 1.0), (false, 2.0), (false, 2.0)];
    let steps = steps.map(|(starts, ticks)| (AHEAD.into(), [0, 0, -1], starts, ticks / 15.0));
    assert_eq!(*seen.lock().unwrap(), steps);
}

fn whatever_ends_a_dig_sends_one_abort_past_any_hook(rig: &mut Rig) {
    timed(rig);
    let endings: [fn(&mut Rig); 5] = [
        |rig| rig.client().release(Button::Attack),
        |rig| rig.client().set_active(false),
        |rig| rig.peers[0].input = Input::new().pitch(-90.0),
        |rig| rig.server.body_mut(rig.peers[0].id).unwrap().add_impulse([0.01, 0.0, 0.0]).unwrap(),
        |rig| _ = rig.served().set_block(AHEAD, "sand"),
    ];
    for end in endings {
        rig.peers[0].input = Input::new().pitch(0.0);
        rig.client().set_active(true);
        rig.client().set_hooks(());
        rig.client().press(Button::Attack);
        rig.run(3);
        assert!(rig.client().hands().dig.is_some());
        rig.client().set_hooks(RefuseAll);
        rig.peers[0].requests = 0;
        end(rig);
        rig.run(4);
        rig.client().release(Button::Attack);
        rig.run(20);
        assert_eq!((rig.client().hands().dig, rig.peers[0].requests), (None, 1));
    }
}

/// Each time, the client acts on what the server knows to be out of date.
fn the_server_checks_reach_item_timing_and_bodies(rig: &mut Rig) {
    facing_a_wall(rig, options("Ada"), 2);
    hold(rig, 0, Item::block("glass"));
    let id = rig.peers[0].id;
    let mut is_done = |button, change: &dyn Fn(&mut Rig)| {
        change(rig);
        click(rig, button);
        rig.run(12);
        !rig.deeds().is_empty()
    };
    let body = |rig: &mut Rig| rig.served().add_body(Body::new([0.5, 5.9, 2.5]).unwrap());
    assert!(!is_done(Button::Use, &|rig| _ = body(rig)));
    assert!(!is_done(Button::Use, &|rig| rig
        .server
        .set_item(id, slot(0), Item::block("sand"))
        .unwrap()));
    assert!(!is_done(Button::Attack, &|rig| rig
        .server
        .set_mining(id, Mining::Timed { speed: 1.0 })
        .unwrap()));
    assert!(!is_done(Button::Pick, &|rig| rig.server.set_mining(id, Mining::Instant).unwrap()));
    assert!(!is_done(Button::Attack, &|rig| rig.server.teleport(id, [0.5, 4.0, -3.5]).unwrap()));
    assert!(!is_done(Button::Pick, &|rig| rig.server.respawn(id).unwrap()));
    assert!(is_done(Button::Attack, &|_| {}));
    rig.settle();
    rig.assert_agreed();
}

fn predicted_edits_neither_flicker_nor_linger(rig: &mut Rig) {
    let mut eager = options("Ada");
    eager.predict_edits = true;
    facing_a_wall(rig, eager, 4);
    click(rig, Button::Attack);
    rig.run(3);
    click(rig, Button::Attack);
    for tick in 0..20 {
        rig.run(1);
        // The server sends the whole section again, while it has only the first of the two edits.
        if tick == 2 {
            rig.served().fill([8, 8, 8], [15, 15, 15], "sand").unwrap();
        }
        assert_eq!([3, 4].map(|z| name_at(rig.client().world(), [0, 5, z])), ["air"; 2]);
    }

    hold(rig, 0, Item::block("glowstone"));
    rig.rules.lock().unwrap().allow = Some(Box::new(|deed| !matches!(deed, Deed::Place { .. })));
    rig.server.teleport(rig.peers[0].id, [15.5, 4.0, -3.5]).unwrap();
    rig.run(15);
    rig.peers[0].input = Input::new().yaw(0.0).pitch(40.0);
    click(rig, Button::Use);
    let mut lamp_after = |ticks| {
        rig.run(ticks);
        let world = rig.client().world_mut();
        world.update().unwrap();
        (name_at(world, [15, 4, -2]), world.get_light([16, 4, -2]).unwrap().block)
    };
    assert_eq!(lamp_after(1), ("glowstone".into(), 14));
    assert_eq!(lamp_after(8), ("air".into(), 0));
    rig.settle();
    rig.assert_agreed();
}

fn chat_and_custom_messages_go_both_ways(rig: &mut Rig) {
    rig.join(options("Ada"), 0);
    rig.join(options("Bo"), 0);
    rig.client().chat("  <b>hi</b> ").unwrap();
    rig.client().send_custom(&[1, 2]).unwrap();
    rig.server.send_custom(Some(rig.peers[1].id), &[3]).unwrap();
    rig.run(1);
    assert_eq!(
        format!("{:?}", rig.peers[1].events),
        r#"[Custom { bytes: [3] }, Chat { from: Some("Ada"), text: "<b>hi</b>" }]"#
    );
    assert!(matches!(&rig.events[1], ServerEvent::Custom { client, bytes, .. }
        if *client == rig.peers[0].id && bytes == &[1, 2]));
}
