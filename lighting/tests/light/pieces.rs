//! Work that is cut into pieces leaves the light that a fresh engine makes.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use voxrt_core::internal::{Channel, LightMapExt};
use voxrt_core::*;
use voxrt_lighting::internal::{LightScratch, LightStatusExt, LightStep, StepsExt, StitchingExt};
use voxrt_lighting::{LightEngine, LightOptions};

use crate::Scene;

const BLOCKS: [&str; 10] = [
    "air",
    "air",
    "stone",
    "torch",
    "lamp_7",
    "smoke",
    "oak_slab",
    "oak_slab[type=top]",
    "oak_stairs[facing=east]",
    "oak_stairs[facing=west,half=top]",
];

fn differs_from_fresh(scene: &Scene, area: BlockBox) -> Option<(SectionPos, Channel)> {
    let mut fresh = LightEngine::new(&scene.map, LightOptions::default());
    fresh.update(&scene.map);
    let parts = area.sections().flat_map(|pos| [(pos, Channel::Sky), (pos, Channel::Block)]);
    parts.into_iter().find(|&(pos, channel)| {
        let [ours, theirs] = [&scene.engine, &fresh].map(|engine| engine.light_map().get(pos));
        ours.levels(channel).to_levels() != theirs.levels(channel).to_levels()
    })
}

/// Takes steps until all is lit, and returns the most sections that one task had.
fn light_by_steps(scene: &mut Scene) -> usize {
    let mut most = 0;
    let mut scratch = LightScratch::default();
    while !scene.engine.is_idle() {
        if scene.engine.has_edits() {
            scene.engine.step_edits(&scene.map);
        } else if let LightStep::Task(task) = scene.engine.step(&scene.map) {
            most = most.max(task.sections().count());
            scene.engine.finish(&scene.map, task.run(&scene.map, &mut scratch));
        }
    }
    most
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(60, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The edits lie in a tunnel, where light has few ways round them. Each batch begins with one
    /// far off, so that its first piece ends in the middle of the tunnel.
    #[test]
    fn edits_that_are_relit_while_their_neighbours_wait_leave_no_old_light(
        batches in prop::collection::vec(
            prop::collection::vec(([12..20, 0..1, 0..1], 0..BLOCKS.len()), 1..6),
            1..25,
        ),
    ) {
        let mut scene = Scene::new(Absent::Air);
        scene.fill([-16, -4, -4], [40, 1, 4], "stone");
        scene.fill([0, 0, 0], [35, 0, 0], "air");
        scene.engine.update(&scene.map);
        for (index, batch) in batches.into_iter().enumerate() {
            scene.set([-8, 0, 0], ["dirt", "stone"][index % 2]);
            for (pos, block) in batch {
                scene.set(pos, BLOCKS[block]);
                // An opening in the roof lets the sky in.
                if pos[0] % 5 == 0 {
                    scene.set([pos[0], 1, 0], BLOCKS[block]);
                }
            }
            scene.engine.update(&scene.map);
            prop_assert_eq!(differs_from_fresh(&scene, BlockBox::new([-16; 3], [47, 31, 15])), None);
        }
    }
}

#[test]
fn a_stair_that_waits_while_a_torch_is_put_before_it_still_shuts_out_older_light() {
    let mut scene = Scene::new(Absent::Air);
    scene.fill([-16, -4, -4], [40, 4, 4], "stone");
    for z in [0, 2] {
        scene.fill([0, 0, z], [35, 0, z], "air");
        scene.set([13, 0, z], "lamp_7");
    }
    assert_eq!(scene.light([17, 0, 0]).block, 3);
    // The first edit's piece has the torches, and not the stairs.
    scene.set([-8, 0, 0], "dirt");
    for z in [0, 2] {
        scene.set([15, 0, z], "torch");
        scene.set([16, 0, z], "oak_stairs[facing=east]");
    }
    assert_eq!(scene.light([16, 0, 0]).block, 13);
    assert_eq!(scene.light([17, 0, 0]).block, 0);
}

#[test]
fn the_sky_is_followed_down_a_tower_that_is_too_tall_for_one_piece() {
    const TOP: i32 = 16 * 2500;
    let tower = BlockBox::new([0; 3], [15, TOP, 15]);
    let mut scene = Scene::new(Absent::Air);
    scene.fill(tower.min(), tower.max(), "glass");
    light_by_steps(&mut scene);
    for (y, block) in [(TOP, "stone"), (TOP / 3, "stone"), (TOP, "glass"), (TOP / 3, "glass")] {
        scene.set([4, y, 4], block);
        scene.engine.step_edits(&scene.map);
        // This one comes while the first has got only part of the way down.
        scene.set([9, y - 20_000, 4], block);
        assert!(light_by_steps(&mut scene) < 2000);
        assert_eq!(differs_from_fresh(&scene, tower.grown(16)), None);
    }
}
