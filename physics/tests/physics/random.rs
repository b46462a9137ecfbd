//! What must hold whatever a body does, and wherever.

use std::hash::Hasher;

use proptest::prelude::*;
use twox_hash::XxHash64;
use voxrt_core::{BlockPos, COORDINATE_LIMIT};
use voxrt_physics::{Body, BodySize, Input, Keys, MAX_SPEED, Region, Rules, Scene};

use crate::lab::{BOTH, Lab, NEW, seeded};
use crate::seeded::{BLOCKS, START, fills, inputs};

fn playground(rules: Rules) -> Lab {
    let lab = Lab::void(rules).at(START).with(|body| (body.may_fly, body.glider) = (true, true));
    fills().into_iter().fold(lab, |lab, (block, from, to)| lab.fill(block, from, to))
}

#[test]
fn ten_thousand_ticks_of_play_give_the_same_bits_in_every_release() {
    let hash = |rules| {
        let (mut lab, mut hash, mut seen) = (playground(rules), XxHash64::with_seed(0), [false; 6]);
        for input in inputs() {
            lab.step(&input);
            let body = &lab.body;
            let numbers = body.position.into_iter().chain(body.velocity);
            numbers.for_each(|number| hash.write(&number.to_le_bytes()));
            let now = [
                body.on_ground,
                body.sprinting,
                body.flying,
                body.gliding,
                body.in_water,
                body.in_lava,
            ];
            seen.iter_mut().zip(now).for_each(|(seen, now)| *seen |= now);
        }
        assert_eq!(seen, [true; 6], "the play must reach every mode");
        format!("{:016x}", hash.finish())
    };
    assert_eq!(BOTH.map(hash), ["2b55ecea606e7497", "2f9925099caf0829"]);
}

#[test]
fn a_hosts_own_storage_gives_the_same_play_as_sections() {
    for rules in BOTH {
        let mut lab = playground(rules);
        let (map, mut body) = (lab.map.clone(), lab.body);
        let source = |cell: BlockPos| map.block(cell);
        for input in inputs() {
            let events = Scene::from_source(&source, map.table()).step(&mut body, &input).unwrap();
            assert_eq!((lab.step(&input), lab.body), (events, body));
        }
    }
}

#[test]
fn a_step_allocates_nothing() {
    let (mut lab, inputs) = (playground(NEW), inputs());
    let ramp = [[[-20.0, 0.0, 0.0], [0.0, 0.0, 0.0], [-10.0, 6.0, 20.0]]];
    let play = |lab: &mut Lab| {
        allocation_counter::measure(|| inputs.iter().for_each(|input| _ = lab.step(input)))
    };
    assert_eq!(play(&mut lab).count_total, 0);
    lab.geometry.set_region(&Region::new([-20; 3], [20; 3]).triangles(&ramp)).unwrap();
    assert_eq!(play(&mut lab).count_total, 0);
}

#[test]
fn many_bodies_and_many_futures_equal_single_steps_on_any_number_of_threads() {
    let (lab, inputs) = (playground(NEW), inputs());
    let sequences: Vec<_> = inputs.chunks(25).collect();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let playouts = pool.install(|| lab.scene().play(&lab.body, &sequences)).unwrap();
    let mut bodies = vec![lab.body; sequences.len()];
    for tick in 0..25 {
        let inputs: Vec<Input> = sequences.iter().map(|inputs| inputs[tick]).collect();
        pool.install(|| lab.scene().step_all(&mut bodies, &inputs)).unwrap();
    }
    for ((inputs, playout), together) in sequences.iter().zip(playouts).zip(bodies) {
        let mut alone = lab.body;
        inputs.iter().for_each(|input| _ = lab.scene().step(&mut alone, input));
        assert_eq!((playout.body, together), (alone, alone));
    }
}

fn any_input() -> impl Strategy<Value = Input> {
    (any::<u8>(), -720.0..720.0_f32, -90.0..90.0_f32)
        .prop_map(|(keys, yaw, pitch)| Input::from(Keys(keys)).yaw(yaw).pitch(pitch))
}

proptest! {
    #![proptest_config(seeded(192))]

    #[test]
    fn a_body_that_starts_free_never_ends_inside_a_box(
        rules in prop::sample::select(Rules::ALL),
        centre in prop::array::uniform3(prop_oneof![-40..40, 40 - COORDINATE_LIMIT..COORDINATE_LIMIT - 40]),
        // Scaffolding and powder snow, which come later in the list, are meant to be entered.
        blocks in prop::collection::vec((0..13_usize, prop::array::uniform3(-4..=4)), 20..120),
        size in prop::option::of((0.1..2.0_f32, 0.1..2.0_f32)),
        ticks in prop::collection::vec((any_input(), prop::array::uniform3(-1.0..1.0_f64), 0..8), 40),
    ) {
        let at = |offset: [i32; 3]| [0, 1, 2].map(|axis| centre[axis] + offset[axis]);
        let room = Lab::void(rules).fill("stone", at([-5; 3]), at([5; 3])).fill("air", at([-4; 3]), at([4; 3]));
        let room = blocks.iter().fold(room, |lab, &(block, cell)| lab.put(BLOCKS[block], at(cell)));
        let mut lab = room.fill("air", at([-1, -1, -1]), at([1, 1, 1])).at(centre.map(f64::from))
            .with(|body| body.size = size.map(|(width, height)| BodySize::new(width, height)));
        for (input, push, halvings) in ticks {
            lab.body.set_velocity(push.map(|part| part * MAX_SPEED / f64::from(1 << (2 * halvings)))).unwrap();
            lab.step(&input);
            let (min, max) = lab.body.bounds();
            let is_free = lab.scene().is_free(min.map(|at| at + 1e-6), max.map(|at| at - 1e-6));
            let in_room = (0..3).all(|axis| (min[axis] - f64::from(centre[axis])).abs() < 5.0);
            prop_assert!(is_free.unwrap() && in_room, "{:?}", lab.body);
        }
    }

    /// A host's storage never takes the short way among plain blocks, and so is its reference.
    #[test]
    fn play_among_mostly_plain_blocks_is_the_same_by_the_short_way(
        blocks in prop::collection::vec((0..80_usize, [-6..=6, -2..=3, -6..=6]), 0..200),
        size in prop::option::of((0.1..2.0_f32, 0.1..2.0_f32, 0.0..3.0_f32)),
        frozen_ticks in prop_oneof![4 => Just(0), 1 => Just(100)],
        abilities in any::<(bool, bool)>(),
        moves in prop::collection::vec((any_input(), prop::array::uniform3(-1.0..1.0_f64), 1..9), 40),
    ) {
        let odd = ["ice", "slime_block", "soul_sand", "stone_slab", "water", "vine", "cobweb", "oak_fence"];
        let plain = ["stone", "glass", "poppy", "dirt_path", "snow[layers=3]", "oak_stairs", "hopper"];
        let name = |at: usize| *odd.get(at).unwrap_or(&plain[at % plain.len()]);
        let room = Lab::void(NEW).fill("stone", [-7, -3, -7], [7; 3]).fill("air", [-6, 0, -6], [6; 3]);
        let mut lab = blocks.iter().fold(room, |lab, &(at, cell)| lab.put(name(at), cell)).with(|body| {
            (body.may_fly, body.glider) = abilities;
            body.frozen_ticks = frozen_ticks;
            body.size = size.map(|(width, height, eyes)| {
                let mut size = BodySize::new(width, height);
                size.eye_height = eyes;
                size
            });
        });
        let map = lab.map.clone();
        let source = |cell: BlockPos| map.block(cell);
        for (input, push, ticks) in moves {
            if ticks == 1 {
                lab.body.add_impulse(push).unwrap();
            }
            for _ in 0..ticks {
                let mut body = lab.body;
                let events = Scene::from_source(&source, map.table()).step(&mut body, &input).unwrap();
                prop_assert_eq!((lab.step(&input), lab.body), (events, body));
            }
        }
    }

    /// The body keeps the cells around it from tick to tick, while edits and other maps come between.
    #[test]
    fn play_in_and_beside_water_is_the_same_by_the_short_way(
        blocks in prop::collection::vec((0..8_usize, [-9..=9, -5..=1, -9..=9]), 0..60),
        height in prop::option::of(0.1..2.5_f32),
        may_fly in any::<bool>(),
        moves in prop::collection::vec((any_input(), 0..24_usize, [-1..=1, -1..=2, -1..=1], 1..12), 40),
    ) {
        let names = ["air", "stone", "water", "kelp", "water[level=3]", "oak_slab[waterlogged=true]", "glass", "lava"];
        let room = Lab::void(NEW).fill("stone", [-10, -6, -10], [10; 3]).fill("air", [-9, 0, -9], [9; 3]);
        let pool = room.fill("water", [-9, -5, -9], [4, -1, 9]);
        let mut lab = blocks.iter().fold(pool, |lab, &(at, cell)| lab.put(names[at], cell)).with(|body| {
            body.may_fly = may_fly;
            body.size = height.map(|height| BodySize::new(height / 2.0, height));
        });
        for (input, edit, offset, ticks) in moves {
            if let Some(name) = names.get(edit) {
                let feet = BlockPos::from(lab.body.position.map(|at| at.floor() as i32));
                if edit % 2 == 0 {
                    lab.map = lab.map.clone();
                }
                lab.map.set_block(feet.offset(offset), lab.map.table().id(name).unwrap()).unwrap();
            }
            for _ in 0..ticks {
                let source = |cell: BlockPos| lab.map.block(cell);
                let mut body = lab.body;
                let events = Scene::from_source(&source, lab.map.table()).step(&mut body, &input).unwrap();
                prop_assert_eq!((lab.step(&input), lab.body.to_bytes()), (events, body.to_bytes()));
            }
        }
    }

    #[test]
    fn a_saved_and_restored_body_goes_on_identically(
        rules in prop::sample::select(Rules::ALL),
        start in (-19.0..19.0, -19.0..19.0),
        inputs in prop::collection::vec((any_input(), 1..6), 30),
    ) {
        let mut lab = playground(rules).at([start.0, 3.0, start.1]);
        for (input, ticks) in inputs {
            let mut restored = Body::from_bytes(&lab.body.to_bytes()).unwrap();
            for _ in 0..ticks {
                let events = lab.scene().step(&mut restored, &input).unwrap();
                prop_assert_eq!((lab.step(&input), lab.body), (events, restored));
            }
        }
    }
}
