//! The races of storage.

use std::hint::black_box;

use anyhow::{Result, ensure};
use voxrt::internal::SectionMapExt;
use voxrt::{BlockId, BlockPos, LocalPos, Section, SectionPos, World};

use super::race::Race;
use super::timing::{Repeats, Times, time};
use crate::rivals::Store;
use crate::scenes::Scene;

/// The reads or writes in one timing.
const CELLS: usize = 4096;

/// A world with light and meshes, which it is never asked to bring up to date.
struct OurStore(World);

impl Store for OurStore {
    fn name(&self) -> &'static str {
        "voxrt"
    }

    fn load(&mut self, pos: SectionPos, blocks: &[u32; 4096]) {
        self.0.load_section(pos, Section::from_ids(&blocks.map(BlockId))).expect("in range");
    }

    fn get(&self, pos: SectionPos, cells: &[u16]) -> u64 {
        let masked = self.0.map().masked(pos);
        let uniform = Section::uniform(masked.get(LocalPos::default()));
        let section = masked.as_mixed().unwrap_or(&uniform);
        cells.iter().map(|&cell| u64::from(section.get(LocalPos::from_index(cell.into())).0)).sum()
    }

    fn set(&mut self, edits: &[(BlockPos, BlockId)]) {
        for &(cell, block) in edits {
            self.0.set_block(cell, block).expect("a loaded cell");
        }
    }
}

/// Each race is against whichever form of the rival is fastest in it.
pub fn races(scene: &Scene, rivals: &mut [Box<dyn Store>]) -> Result<Vec<Race>> {
    let mut gets = Vec::new();
    let mut sets = Vec::new();
    for rival in rivals {
        let StoreTimes { get, set } = time_both(scene, &mut **rival)?;
        gets.push(Race::new("store-get", rival.name(), "cell", get));
        sets.push(Race::new("store-set", rival.name(), "cell", set));
    }
    let hardest = |races: Vec<Race>| {
        races.into_iter().min_by(|one, other| one.times.peer.total_cmp(&other.times.peer))
    };
    Ok([gets, sets].into_iter().filter_map(hardest).collect())
}

struct StoreTimes {
    get: Times,
    set: Times,
}

/// Reads random cells of each mixed section, and writes blocks from its palette to random cells.
fn time_both(scene: &Scene, rival: &mut dyn Store) -> Result<StoreTimes> {
    let mut random = fastrand::Rng::with_seed(2);
    let mut ours = OurStore(World::builder().blocks(scene.blocks.clone()).build()?);
    let ours: &mut dyn Store = black_box(&mut ours);
    let mut gets = Vec::new();
    let mut sets = Vec::new();
    let mixed = scene.sections.iter().filter(|(_, section)| section.as_uniform().is_none());
    for (&pos, section) in mixed.step_by(3) {
        let blocks = section.to_ids().map(|block| block.0);
        ours.load(pos, &blocks);
        rival.load(pos, &blocks);

        let cells: Vec<_> = (0..CELLS).map(|_| random.u16(..4096)).collect();
        let get = |store: &dyn Store| time(|| _ = black_box(store.get(pos, black_box(&cells))));
        gets.push(Repeats { turns: 5, runs: 2 }.least(|| get(ours), || get(rival)));

        // Each timing has edits of its own, so that none writes what is already there.
        let palette: Vec<_> = section.counts().map(|(block, _)| block).collect();
        let set = |store: &mut dyn Store, random: &mut fastrand::Rng| {
            let edit = |_| {
                (
                    pos.block(LocalPos::from_index(random.usize(..4096))),
                    palette[random.usize(..palette.len())],
                )
            };
            let edits: Vec<_> = (0..CELLS).map(edit).collect();
            time(|| store.set(black_box(&edits)))
        };
        let mut our_random = random.clone();
        let mut their_random = random.clone();
        let repeats = Repeats { turns: 3, runs: 2 };
        sets.push(repeats.least(|| set(ours, &mut our_random), || set(rival, &mut their_random)));
        ensure!(ours.get(pos, &cells) == rival.get(pos, &cells), "the stores differ");
    }
    let per_cell = |times: &[Times]| Times::mean(times).map(|mean| mean.per(CELLS as f64));
    Ok(StoreTimes { get: per_cell(&gets)?, set: per_cell(&sets)? })
}
