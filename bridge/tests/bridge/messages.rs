//! The bytes of messages, how they grow, and what is refused.

use voxrt_bridge::internal::{Fault, kind_and_words_of, words_of};

use crate::*;

/// The offsets are those of the manual's page.
#[test]
fn the_states_have_their_fields_where_the_manual_says() {
    let teleport = Teleport { number: 7, velocity: [0.0, 0.0, 1.0], ..Teleport::default() };
    let host = words_of(&HostState {
        time: 5 << 32,
        teleport,
        held: 9,
        health: 1.0,
        ..Default::default()
    });
    let high_word_of_one = (1f64.to_bits() >> 32) as u32;
    let at = |words: &[u32], offsets: [usize; 4]| offsets.map(|offset| words[offset / 4]);
    assert_eq!(at(&host, [12, 32, 84, 128]), [5, 7, high_word_of_one, 9]);
    assert_eq!((host.len() * 4, host[148 / 4]), (152, 1f32.to_bits()));

    let ticks = [1, 2, 3].map(|time| Tick { time, ..Tick::default() });
    let guest = words_of(&GuestState { ticks, slot: 8, ..GuestState::default() });
    assert_eq!((at(&guest, [16, 88, 160, 288]), guest.len() * 4), ([1, 2, 3, 8], 292));
}

#[test]
fn a_later_versions_kinds_and_fields_are_passed_over_and_an_earlier_ones_are_zero() {
    let mut pair = Pair::new();
    let (kind, mut longer) = kind_and_words_of(&Event::Landing(2.5));
    longer.extend([1, 2, 3]);
    let events = &mut pair.guest().events;
    events.send_unchecked(999, &[1, 2, 3]).unwrap();
    events.send_unchecked(kind, &longer).unwrap();
    events.send_unchecked(1, &[42]).unwrap();
    let taken = Vec::from_iter(std::iter::from_fn(|| pair.host.take_event()));
    let short_hit = Event::Hit(Hit { actor: 42, ..Hit::default() });
    assert_eq!(taken, [Event::Landing(2.5), short_hit].map(HostEvent::Guest));
}

#[test]
fn a_bad_record_is_reported_and_the_next_still_comes() {
    let mut pair = Pair::new();
    for (kind, words, flaw) in [
        (4, vec![u32::MAX; 2], "NaN"),
        (7, vec![u32::MAX], "ends in the middle"),
        (7, vec![1, 0xff], "not UTF-8"),
        (7, vec![1, 0], "a NUL"),
    ] {
        pair.guest().events.send_unchecked(kind, &words).unwrap();
        pair.guest().events.send(&Event::Landing(1.0)).unwrap();
        let problem = pair.host.take_event();
        assert!(
            matches!(&problem, Some(HostEvent::Problem(it)) if it.contains(flaw)),
            "{problem:?}"
        );
        assert_eq!(pair.host.take_event(), Some(HostEvent::Guest(Event::Landing(1.0))));
    }
}

#[test]
fn a_call_with_a_bad_number_fails_and_changes_nothing() {
    let mut pair = Pair::new();
    let before = *pair.host.host_state();
    let host = &mut pair.host;
    let unit = Bounds { min: [0.0; 3], max: [1.0; 3] };
    let endless = Triangle { corners: [[f64::INFINITY; 3]; 3], flags: 0 };
    for outcome in [
        host.frame(&Frame { seconds: -1.0, ..Frame::default() }),
        host.frame(&Frame { look: [f64::NAN; 3], ..Frame::default() }),
        host.frame(&Frame { forward: 2.0, ..Frame::default() }),
        host.teleport([2e9; 3], [0.0; 3]),
        host.set_region(unit, &[endless], &[]),
        host.set_region(Bounds { max: [0.2; 3], ..unit }, &[], &[]),
        host.forget(Bounds { min: [f64::NAN; 3], ..unit }),
        host.set_water(|_| Some(f64::NAN)),
        host.set_actors(&[Actor::default()]),
        host.set_origin([f64::NAN; 3]),
        host.send(Input::Text("a".repeat(5000))),
    ] {
        assert!(matches!(outcome, Err(BridgeError::Invalid(_))), "{outcome:?}");
    }
    assert_eq!(*pair.host.host_state(), before);
    assert_eq!(pair.guest().collision.receive(&mut 9999), Ok(None));
    assert_eq!(pair.guest().actors.read(), Ok(None));
}

#[test]
fn records_of_any_size_keep_their_order_through_many_turns_of_a_ring() {
    let mut pair = Pair::new();
    let mut random = fastrand::Rng::with_seed(1);
    let sent = Vec::from_iter((0..300).map(|number| {
        let length = if number % 20 == 0 { random.usize(..200_000) } else { random.usize(..3000) };
        Input::Custom(Custom { name: number.to_string(), bytes: vec![number as u8; length] })
    }));
    let mut received = Vec::new();
    let mut next = 0;
    while received.len() < sent.len() {
        while next < sent.len() && random.bool() && pair.host.send(sent[next].clone()).is_ok() {
            next += 1;
        }
        pair.host.frame(&Frame::default()).unwrap();
        received.extend(pair.guest().input.receive(&mut random.usize(..50_000)).unwrap());
    }
    assert!(received == sent);
}

#[test]
fn a_message_that_is_larger_than_its_slot_is_dropped() {
    let overlay = Overlay {
        size: [256; 2],
        patches: vec![Patch { corner: [0; 2], size: [256; 2], bytes: vec![0; 4 << 16] }],
    };
    assert!(matches!(Pair::new().guest().overlay.write(&overlay), Err(Fault::Dropped(_))));
}
