//! Obstacle courses that are made up from seeds.

use super::*;

const SIDE: i32 = 20;
const PIECES: [&str; 26] = [
    "air",
    "air",
    "stone",
    "stone",
    "stone",
    "water",
    "water",
    "lava",
    "ice",
    "oak_slab",
    "oak_slab[type=top]",
    "oak_stairs[facing=east]",
    "oak_stairs[facing=north]",
    "oak_fence",
    "oak_fence_gate",
    "oak_trapdoor[open=true]",
    "oak_trapdoor[half=top]",
    "glass_pane[north=true,south=true]",
    "ladder[facing=west]",
    "vine[south=true]",
    "snow[layers=3]",
    "soul_sand",
    "slime_block",
    "cactus",
    "fire",
    "magma_block",
];
const SIZES: [Option<[f32; 2]>; 4] = [None, Some([0.4, 0.7]), Some([0.9, 1.4]), Some([1.4, 2.7])];

fn made_up(seed: u64, random: &mut fastrand::Rng) -> Course {
    let mut course = Course::new(&[([-2, -3, -2], [SIDE, -1, SIDE], "stone")]);
    for _ in 0..90 {
        let from = [random.i32(0..SIDE), random.i32(-3..2), random.i32(0..SIDE)];
        let to = from.map(|least| least + random.i32(0..3));
        course.fill(&[(from, to, random.choice(PIECES).unwrap())]);
    }
    course.fill(&[([-2, -1, -2], [2, -1, 2], "stone"), ([-2, 0, -2], [2, 5, 2], "air")]);
    match SIZES[seed as usize % SIZES.len()] {
        Some([width, height]) => course.sized(width, height),
        None => course,
    }
}

/// `VOXRT_PATH_SEEDS` sets how many courses there are.
#[test]
fn the_paths_that_are_found_are_walked_unhurt() {
    let seeds = std::env::var("VOXRT_PATH_SEEDS").map_or(24, |count| count.parse().unwrap());
    let (mut found, mut arrived) = (0, 0);
    for seed in 0..seeds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut course = made_up(seed, &mut random);
        let start = *course.world.body(course.body).unwrap();
        for _ in 0..10 {
            *course.world.body_mut(course.body).unwrap() = start;
            let goal = [random.i32(0..SIDE), random.i32(0..2), random.i32(0..SIDE)];
            let Some(mut path) = course.find(goal, &PathOptions::new().within(1.2)) else {
                continue;
            };
            let walk = course.follow(&mut path);
            assert!(!walk.was_hurt && walk.highest_fall < 3.1, "seed {seed}, to {goal:?}");
            found += 1;
            if path.status() == PathStatus::Arrived {
                arrived += 1;
            } else {
                println!(
                    "seed {seed}, to {goal:?}: {:?} at {:?}",
                    path.status(),
                    course.position()
                );
            }
        }
    }
    println!("{arrived} of {found} arrived");
    assert!(found > 5 * seeds && arrived * 100 >= found * 99);
}
