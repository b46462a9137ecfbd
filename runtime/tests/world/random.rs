//! Whatever was done and in whatever order, the meshes equal those of a fresh world.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const BLOCKS: [&str; 12] = [
    "air",
    "air",
    "stone",
    "stone",
    "torch",
    "glowstone",
    "water",
    "water[level=3]",
    "glass",
    "oak_slab[waterlogged=true]",
    "oak_stairs",
    "awning",
];
const AWNING: &str = r#"{ "blocks": { "awning": { "shape": [[-16, 8, 0, 32, 16, 16]] } } }"#;

#[derive(Clone, Debug)]
enum Step {
    Set([i32; 3], usize),
    Fill([i32; 3], [i32; 3], usize),
    /// So many single edits of one section that the world stops noting each.
    Run([i32; 3], usize),
    Unload([i32; 3]),
    Update,
    Hurry,
    Lend(usize),
    Return(usize, bool),
}

fn step() -> impl Strategy<Value = Step> {
    // Most edits lie at the borders of sections, where a neighbour's mesh depends on them.
    let at = || prop_oneof![3 => -2..2, 1 => 14..18, 1 => -20..20];
    let (cell, block) = (move || [at(), at(), at()], || 0..BLOCKS.len());
    prop_oneof![
        8 => (cell(), block()).prop_map(|(pos, block)| Step::Set(pos, block)),
        2 => (cell(), cell(), block()).prop_map(|(from, to, block)| Step::Fill(from, to, block)),
        2 => (cell(), block()).prop_map(|(pos, block)| Step::Run(pos, block)),
        1 => cell().prop_map(Step::Unload),
        5 => Just(Step::Update),
        1 => Just(Step::Hurry),
        2 => (1..4usize).prop_map(Step::Lend),
        2 => (0..8usize, any::<bool>()).prop_map(|(which, as_bytes)| Step::Return(which, as_bytes)),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 120, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn meshes_after_any_edits_equal_those_made_from_scratch(
        steps in prop::collection::vec(step(), 1..60),
        far in prop_oneof![Just(0), Just(30_000_000)],
        coloured in any::<bool>(),
        threads in 1..3usize,
    ) {
        let options = || builder().coloured_light(coloured).threads(threads);
        let (mut world, mut screen) = (options().build().unwrap(), Screen::default());
        world.load_pack(AWNING).unwrap();
        let (mut jobs, mut runner) = (Vec::new(), JobRunner::new());
        let place = |cell: [i32; 3]| BlockPos::from(cell).offset([far, -far, far]);
        for step in steps {
            match step {
                Step::Set(pos, block) => _ = world.set_block(place(pos), BLOCKS[block]).unwrap(),
                Step::Fill(a, b, block) => world.fill(place(a), place(b), BLOCKS[block]).unwrap(),
                Step::Run(pos, block) => {
                    for cell in place(pos).section().blocks().cells().step_by(3) {
                        world.set_block(cell, BLOCKS[block]).unwrap();
                    }
                }
                Step::Unload(pos) => _ = world.unload_section(place(pos).section()),
                Step::Update => _ = world.update().unwrap(),
                Step::Hurry => _ = world.update_for(Duration::ZERO).unwrap(),
                Step::Lend(count) => jobs.extend(world.take_jobs(count).unwrap()),
                Step::Return(which, as_bytes) if which < jobs.len() => {
                    world.finish_job(run(&mut runner, &jobs.remove(which), as_bytes));
                }
                Step::Return(..) => _ = screen.take(&mut world),
            }
        }
        for job in jobs {
            world.finish_job(runner.run(&job));
        }
        screen.refresh(&mut world);
        prop_assert!(screen == Screen::fresh(&world, options().simd(Simd::OFF)));
    }
}
