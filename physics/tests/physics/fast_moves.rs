//! Moves of up to the greatest speed.

use std::sync::atomic::{AtomicUsize, Ordering};

use voxrt_core::{BlockId, BlockPos, BlockTable};
use voxrt_physics::internal::BodyExt;
use voxrt_physics::{Body, MAX_SPEED, Scene};

use crate::lab::{AIR_DRAG, BOTH, HALF, Lab, NEW, RESTING, assert_near, keys};

#[test]
fn a_body_at_100_blocks_a_tick_keeps_its_speed_until_a_thin_wall_stops_it() {
    for rules in BOTH {
        let lab = Lab::void(rules).fill("stone", [150, -3, -1], [150, 3, 1]);
        let mut lab = lab.moving([100.0, 0.0, 0.0]);
        lab.hold("", 1);
        assert_eq!((lab.body.position[0], lab.body.velocity[0]), (100.5, 100.0 * AIR_DRAG));
        assert!(lab.hold("", 1).hit_wall);
        assert_near(lab.body.position[0], 150.0 - HALF);
    }
}

#[test]
fn a_very_long_move_steps_onto_a_ledge_that_either_leg_meets() {
    for ledge in [[300, 0, 0], [600, 0, 300]] {
        let lab = Lab::floor(NEW).put("stone_slab", ledge).moving([600.0, RESTING, 500.0]);
        assert_eq!(lab.after("", 1).position, [600.5, 0.5, 500.5]);
    }
}

#[test]
fn the_fastest_tick_does_not_read_the_whole_box_around_its_move() {
    let table = BlockTable::builtin();
    let stone = table.id("stone").unwrap();
    let reads = AtomicUsize::new(0);
    let ledge_and_wall = |cell: BlockPos| {
        reads.fetch_add(1, Ordering::Relaxed);
        if matches!(cell.to_array(), [0, -1, 0] | [1, 0..=2, 0]) { stone } else { BlockId::AIR }
    };
    let scene = Scene::from_source(&ledge_and_wall, &table);
    // A gap of 0.00000005 makes a tiny move, and the wall a step up: both search around the move.
    let starts = [[0.5, 5e-8, 0.5], [1.0 - HALF - 5e-8, 0.0, 0.5]];
    for rules in BOTH {
        for (start, held) in starts.into_iter().flat_map(|start| [(start, ""), (start, "sneak")]) {
            let mut body = Body::new(start).unwrap().with(|body| body.rules = rules).unwrap();
            body.set_velocity([MAX_SPEED, -MAX_SPEED, -MAX_SPEED]).unwrap();
            scene.step(&mut body, &keys(held)).unwrap();
            let count = reads.swap(0, Ordering::Relaxed);
            // The box has over a thousand million cells.
            assert!(count < 10_000_000, "{count} reads from {start:?} under {rules}");
        }
    }
}
