//! Seeded play over a bad network.

use fastrand::Rng;

use crate::streaming::generated;
use crate::*;

/// Four players run over generated terrain with 200 ms of delay each way, jitter, stalls and
/// reconnects. Returns their corrections.
fn play(seed: u64, longest_stall: u64, builds: bool) -> u64 {
    let mut random = Rng::with_seed(seed);
    let mut rig = generated(Base::seed(seed), ServerOptions::default());
    for (at, name) in ["Ada", "Bo", "Cy", "Di"].into_iter().enumerate() {
        let mut options = options(name);
        options.predict_edits = at % 2 == 1;
        if at == 3 {
            options.view = View::new(3).vertical(2);
        }
        rig.add(options, 4);
        rig.peers[at].client.set_item(slot(0), Item::block("oak_planks")).unwrap();
    }
    let mut edits = 0;
    for _ in 0..1200 {
        let now = rig.server.ticks();
        for at in 0..rig.peers.len() {
            let peer = &mut rig.peers[at];
            peer.delay = 4 + random.u64(..3);
            match random.u32(..600) {
                0 => rig.reconnect(at),
                1..8 if now > peer.stalled[0] + 2 => {
                    peer.stalled = [now + random.u64(1..=longest_stall); 2];
                }
                8..10 => peer.client.toggle_flight(),
                10..50 => {
                    let keys = walk().sprint(random.bool()).jump(random.u8(..4) > 0);
                    peer.input = keys.yaw(at as f32 * 90.0 + random.f32() * 120.0).pitch(45.0);
                }
                50..110 if builds => {
                    let button = [Button::Attack, Button::Use][random.usize(..2)];
                    peer.client.press(button);
                    peer.client.release(button);
                }
                _ => {}
            }
        }
        // The game itself builds too, high above all players.
        let near = BlockPos::containing(rig.client().body().position);
        _ = rig.served().set_block([near.x + random.i32(-9..9), 319, near.z], "glass");
        rig.run(1);
        edits += rig
            .deeds()
            .iter()
            .filter(|d| matches!(d, Deed::Break { .. } | Deed::Place { .. }))
            .count();
        rig.transcript.clear();
    }
    rig.peers.iter_mut().for_each(|peer| peer.input = Input::new());
    rig.run(200);
    rig.settle();
    rig.assert_agreed();
    assert!(edits > 100 || !builds, "{edits}");
    for peer in &mut rig.peers {
        let progress = peer.client.world_mut().progress();
        assert_eq!(
            (progress.loaded, peer.client.world().sections().len()),
            (progress.wanted, progress.wanted)
        );
    }
    rig.peers.iter().map(|peer| peer.client.stats().corrections).sum()
}

#[test]
fn every_client_ends_with_the_servers_blocks_and_its_own_body() {
    assert!((1..=3).map(|seed| play(seed, 60, true)).sum::<u64>() > 0);
}

#[test]
fn stalls_within_the_credit_and_distant_edits_cause_no_correction() {
    assert_eq!([4, 5, 6].map(|seed| play(seed, 18, false)), [0; 3]);
}
