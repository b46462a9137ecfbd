//! Light after any edits, loads and unloads, with tasks finished in any order, equals a fresh one.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use voxrt_core::internal::{LightMapExt, MapSettingsExt, SectionMapExt};
use voxrt_core::*;
use voxrt_lighting::LightOptions;
use voxrt_lighting::internal::{
    LightResult, LightScratch, LightStatusExt, LightStep, StepsExt, StitchingExt, TasksExt,
};

use crate::reference::{Flat, is_closed};
use crate::{Scene, empty_map};

const BLOCKS: [&str; 18] = [
    "air",
    "air",
    "stone",
    "stone",
    "stone",
    "water",
    "glass",
    "torch",
    "glowstone",
    "ember",
    "red_lamp",
    "smoke",
    "soot",
    "oak_slab",
    "oak_slab[type=top]",
    "oak_stairs[facing=east]",
    "oak_stairs[facing=west,half=top]",
    "drift",
];

/// Changes fall within these sections, which lie in four tiles.
const CHANGED: [[i32; 3]; 2] = [[-16, -16, -16], [15, 79, 15]];

#[derive(Clone, Debug)]
enum Op {
    Set([i32; 3], usize),
    /// Single edits close together, so that they meet.
    Sprinkle([i32; 3], Vec<([i32; 3], usize)>),
    Fill([i32; 3], [i32; 3], usize),
    EditBox([i32; 3], [i32; 3], usize),
    Load([i32; 3], u32, Vec<usize>),
    Unload([i32; 3]),
    Update,
    TakeTask,
    FinishTask(usize),
    StepEdits,
    /// One step toward a cell's section, or with `None` toward anything.
    Step(Option<[i32; 3]>),
}

/// How many of the first of these have no shape, and either stop light or take one level from it.
const PLAIN: usize = 11;

/// A change that uses the first `kinds` of block.
fn op(kinds: usize) -> impl Strategy<Value = Op> {
    let near_border = |span: std::ops::Range<i32>| (span, -2..2).prop_map(|(n, by)| n * 16 + by);
    let across = || prop_oneof![-16..16, -2..2];
    let pos = || {
        (across(), prop_oneof![-16..80, -4..20, near_border(0..3)], across())
            .prop_map(<[i32; 3]>::from)
    };
    let block = || 0..kinds;
    let edits = prop::collection::vec(([0..3, 0..3, 0..3], block()), 1..14);
    prop_oneof![
        8 => (pos(), block()).prop_map(|(pos, block)| Op::Set(pos, block)),
        5 => (pos(), edits).prop_map(|(pos, edits)| Op::Sprinkle(pos, edits)),
        3 => (pos(), [0..32, 0..2, 0..32], block()).prop_map(|(pos, size, block)| Op::Fill(pos, size, block)),
        3 => (pos(), 0..40u32, prop::collection::vec(block(), 1..4)).prop_map(|(pos, n, of)| Op::Load(pos, n, of)),
        4 => (pos(), [0..20, 0..5, 0..20], block()).prop_map(|(pos, size, block)| Op::EditBox(pos, size, block)),
        1 => pos().prop_map(Op::Unload),
        5 => Just(Op::Update),
        1 => Just(Op::TakeTask),
        4 => (0..3usize).prop_map(Op::FinishTask),
        5 => Just(Op::StepEdits),
        5 => prop::option::of(pos()).prop_map(Op::Step),
    ]
}

struct Run {
    scene: Scene,
    results: Vec<LightResult>,
    /// The sections that have been unloaded, as they last were.
    unloaded: BTreeMap<SectionPos, Section>,
}

impl Run {
    fn apply(&mut self, op: Op) {
        let scene = &mut self.scene;
        let within =
            |pos: [i32; 3], by: [i32; 3]| [0, 1, 2].map(|a| (pos[a] + by[a]).min(CHANGED[1][a]));
        match op {
            Op::Set(pos, block) => scene.set(pos, BLOCKS[block]),
            Op::Sprinkle(pos, edits) => {
                edits.into_iter().for_each(|(by, block)| scene.set(within(pos, by), BLOCKS[block]));
            }
            Op::Fill(pos, size, block) => scene.fill(pos, within(pos, size), BLOCKS[block]),
            Op::EditBox(pos, size, block) => scene.edit_box(pos, within(pos, size), BLOCKS[block]),
            Op::Load(pos, density, blocks) => {
                let ids: Vec<_> =
                    blocks.iter().map(|&b| scene.map.table().id(BLOCKS[b]).unwrap()).collect();
                let cells = std::array::from_fn(|at| {
                    let hash = (at as u32 + density)
                        .wrapping_mul(0x9E37_79B9)
                        .rotate_left(15)
                        .wrapping_mul(0x85EB_CA6B)
                        >> 8;
                    if hash % 1200 < density * density { ids[at % ids.len()] } else { BlockId::AIR }
                });
                scene.load(BlockPos::from(pos).section(), Section::from_ids(&cells));
            }
            Op::Unload(pos) => {
                let pos = BlockPos::from(pos).section();
                self.unloaded.extend(scene.map.section(pos).map(|section| (pos, section)));
                scene.unload(pos);
            }
            Op::Update => scene.engine.update(&scene.map),
            Op::TakeTask => {
                let tasks = scene.engine.take_tasks(&scene.map, 2);
                self.results.extend(
                    tasks.iter().map(|task| task.run(&scene.map, &mut LightScratch::default())),
                );
            }
            Op::FinishTask(at) if at < self.results.len() => {
                scene.engine.finish(&scene.map, self.results.remove(at));
            }
            Op::FinishTask(_) => {}
            Op::StepEdits => scene.engine.step_edits(&scene.map),
            Op::Step(toward) => {
                let step = match toward {
                    Some(pos) => {
                        scene.engine.step_toward(&scene.map, BlockPos::from(pos).section())
                    }
                    None => scene.engine.step(&scene.map),
                };
                if let LightStep::Task(task) = step {
                    self.results.push(task.run(&scene.map, &mut LightScratch::default()));
                }
            }
        }
    }

    /// The sources of sky light, by going down each column.
    fn sky_sources(&self, flat: &Flat) -> Vec<u8> {
        let (map, table) = (&self.scene.map, flat.table);
        let (min, max, floor) = (flat.area.min(), flat.area.max(), *map.height().start());
        let mut levels = vec![0; flat.blocks.len()];
        for top in BlockBox::new([min.x, max.y, min.z], max).cells() {
            let (mut above, mut was_known) = (BlockId::AIR, true);
            for pos in (min.y..=max.y).rev().map(|y| BlockPos { y, ..top }) {
                let stored = flat.blocks[flat.index(pos)];
                let is_known = stored != BlockId::UNKNOWN;
                let remembered = || {
                    self.unloaded.get(&pos.section()).map_or(BlockId::AIR, |s| s.get(pos.local()))
                };
                let block = if is_known { stored } else { remembered() };
                // Shapes pair up across a border only if both sections are loaded.
                let closed = match pos.y & 15 == 15 && !(is_known && was_known) {
                    true => {
                        is_closed(table, above, Face::Down, BlockId::AIR)
                            || is_closed(table, BlockId::AIR, Face::Down, block)
                    }
                    false => is_closed(table, above, Face::Down, block),
                };
                if closed || table.traits(block).opacity > 0 || pos.y == floor - 1 && !was_known {
                    break;
                }
                levels[flat.index(pos)] = if is_known { 15 } else { 0 };
                (above, was_known) = (block, is_known);
            }
        }
        levels
    }

    fn settle(&mut self) {
        for result in self.results.drain(..) {
            self.scene.engine.finish(&self.scene.map, result);
        }
        self.apply(Op::Update);
    }

    fn check(&mut self) -> Result<(), TestCaseError> {
        self.settle();
        let Scene { map, engine } = &self.scene;
        prop_assert!(engine.is_idle());
        let area = BlockBox::new(CHANGED[0], CHANGED[1]);
        let flat = Flat::of(map, area.grown(16).union(BlockBox::new([0, -64, 0], [0; 3])));
        let emitted = |level: &dyn Fn(&Traits) -> u8| {
            flat.spread(flat.blocks.iter().map(|&block| level(flat.table.traits(block))).collect())
        };
        let sky = flat.spread(self.sky_sources(&flat));
        let block = emitted(&|traits| traits.emission);
        let green =
            engine.light_map().is_coloured().then(|| emitted(&|traits| traits.emission_colour[1]));
        let far = flat.area.cells().step_by(97);
        for pos in area.grown(2).cells().step_by(3).chain(far) {
            let at = flat.index(pos);
            let expected = Light { block: block[at], sky: sky[at] };
            prop_assert_eq!(
                engine.light(map, pos),
                (flat.blocks[at] != BlockId::UNKNOWN).then_some(expected),
                "at {}",
                pos
            );
            if let Some((green, colour)) = green.as_ref().zip(engine.light_colour(map, pos)) {
                prop_assert_eq!(
                    (colour[1], colour.into_iter().max()),
                    (green[at], Some(block[at])),
                    "at {}",
                    pos
                );
            }
        }
        Ok(())
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(80, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 400,
        ..ProptestConfig::default()
    })]

    #[test]
    fn light_after_any_changes_equals_a_fresh_flood_fill(
        (unknown, bounded, coloured, preloaded) in any::<(bool, bool, bool, bool)>(),
        simd in 0..4usize,
        (is_prompt, ops) in (any::<bool>(), prop::sample::select(vec![PLAIN, BLOCKS.len()]))
            .prop_flat_map(|(is_prompt, kinds)| (Just(is_prompt), prop::collection::vec(op(kinds), 1..70))),
    ) {
        let map = empty_map().with_simd(Simd::available().nth(simd).unwrap_or_default());
        let map = map.with_absent(if unknown { Absent::Unknown } else { Absent::Air });
        let map = if bounded { map.with_height(-16..=79).unwrap() } else { map };
        let mut options = LightOptions::default();
        options.coloured = coloured;
        let mut run = Run { scene: Scene::of(map, options), results: Vec::new(), unloaded: BTreeMap::new() };
        if preloaded {
            run.scene.fill(CHANGED[0], CHANGED[1], "air");
            run.scene.fill(CHANGED[0], [15, -3, 15], "stone");
        }
        // Edits that are relit one by one, among plain blocks, take the short way.
        ops.into_iter().flat_map(|op| [op].into_iter().chain(is_prompt.then_some(Op::Update))).for_each(|op| run.apply(op));
        run.check()?;
    }

    /// Few lamps, so that some are alone, among floors with holes in them.
    #[test]
    fn lamps_that_come_and_go_among_floors_leave_the_light_of_a_fresh_flood_fill(
        (unknown, coloured, simd) in (any::<bool>(), any::<bool>(), 0..4usize),
        floors in prop::collection::vec((-4..20, prop::sample::select(vec!["stone", "drift", "oak_slab", "smoke"])), 0..4),
        lamps in prop::collection::vec(([-9..9, -4..20, -9..9], prop::sample::select(vec!["torch", "lamp_15", "lamp_7", "red_lamp"])), 1..4),
        later in prop::collection::vec((0..3usize, prop_oneof![Just([0; 3]), [-1..2, -3..4, -1..2]], 0..BLOCKS.len(), any::<bool>()), 1..6),
    ) {
        let map = empty_map().with_simd(Simd::available().nth(simd).unwrap_or_default());
        let mut options = LightOptions::default();
        options.coloured = coloured;
        let mut scene = Scene::of(map.with_absent(if unknown { Absent::Unknown } else { Absent::Air }), options);
        scene.fill(CHANGED[0], CHANGED[1], "air");
        scene.fill(CHANGED[0], [15, -8, 15], "stone");
        for (y, block) in floors {
            scene.fill([-12, y, -16], [15, y, 15], block);
            scene.fill([y - 8, y, 0], [y - 8, y, 1], "air");
        }
        for &(pos, lamp) in &lamps {
            scene.engine.update(&scene.map);
            scene.set(pos, lamp);
        }
        scene.engine.update(&scene.map);
        for (lamp, by, block, is_prompt) in later {
            scene.set(BlockPos::from(lamps[lamp % lamps.len()].0).offset(by), BLOCKS[block]);
            if is_prompt {
                scene.engine.update(&scene.map);
            }
        }
        Run { scene, results: Vec::new(), unloaded: BTreeMap::new() }.check()?;
    }

    #[test]
    fn every_section_that_sees_a_change_of_light_is_reported(ops in prop::collection::vec(op(BLOCKS.len()), 1..6)) {
        let mut run = Run { scene: Scene::new(Absent::Air), results: Vec::new(), unloaded: BTreeMap::new() };
        run.scene.fill([-32, -32, -32], [31, 95, 31], "glass");
        run.apply(Op::Update);
        let area = BlockBox::new([-20, -20, -20], [19, 40, 19]);
        let read = |scene: &Scene| area.cells().map(|pos| scene.engine.light(&scene.map, pos)).collect::<Vec<_>>();
        let before = read(&run.scene);
        run.scene.engine.take_relit().for_each(drop);
        ops.into_iter().for_each(|op| run.apply(op));
        run.settle();
        let relit: BTreeSet<_> = run.scene.engine.take_relit().collect();
        for (pos, _) in area.cells().zip(before.into_iter().zip(read(&run.scene))).filter(|(_, (a, b))| a != b) {
            prop_assert!(BlockBox::new(pos, pos).grown(1).sections().all(|at| relit.contains(&at)), "at {}", pos);
        }
    }
}
