//! The races of storage.

use std::hint::black_box;

use anyhow::{Result, ensure};
use voxrt::{BlockId, LocalPos, Section};

use super::{Race, least, mean, time};
use crate::rivals::Store;
use crate::scenes::Scene;

/// The reads or writes in one timing.
const CELLS: usize = 4096;

struct Ours(Section);

impl Store for Ours {
    fn name(&self) -> &'static str {
        "voxrt"
    }

    fn load(&mut self, blocks: &[u32; 4096]) {
        self.0 = Section::from_ids(&blocks.map(BlockId));
    }

    fn get(&self, cells: &[u16]) -> u64 {
        cells.iter().map(|&cell| u64::from(self.0.get(LocalPos::from_index(cell.into())).0)).sum()
    }

    fn set(&mut self, edits: &[(u16, u32)]) {
        for &(cell, block) in edits {
            self.0.set(LocalPos::from_index(cell.into()), BlockId(block));
        }
    }
}

pub fn races(scene: &Scene, rivals: &mut [Box<dyn Store>]) -> Result<Vec<Race>> {
    let mut best: Vec<Race> = Vec::new();
    for rival in rivals {
        let times = race(scene, &mut **rival)?;
        let names = ["store-get", "store-set"].into_iter().zip(times);
        best.extend(names.map(|(name, times)| Race::new(name, rival.name(), "cell", times)));
    }
    best.sort_by(|a, b| a.name.cmp(&b.name).then(a.times[1].total_cmp(&b.times[1])));
    best.dedup_by_key(|race| race.name.clone());
    Ok(best)
}

/// Reads random cells of each mixed section, and writes blocks from its palette to random cells.
fn race(scene: &Scene, rival: &mut dyn Store) -> Result<[[f64; 2]; 2]> {
    let (mut random, mut times) = (fastrand::Rng::with_seed(2), [Vec::new(), Vec::new()]);
    let mut ours = Ours(Section::default());
    let ours: &mut dyn Store = black_box(&mut ours);
    for section in
        scene.sections.values().filter(|section| section.as_uniform().is_none()).step_by(3)
    {
        let blocks = section.to_ids().map(|block| block.0);
        let palette: Vec<_> = section.counts().map(|(block, _)| block.0).collect();
        let cells: Vec<_> = (0..CELLS).map(|_| random.u16(..4096)).collect();
        [&mut *ours, &mut *rival].into_iter().for_each(|store| store.load(&blocks));
        let get = |store: &dyn Store| time(|| _ = black_box(store.get(black_box(&cells))));
        times[0].push(least([5, 2], || get(ours), || get(rival)));
        // Each timing has edits of its own, so that none writes what is already there.
        let set = |store: &mut dyn Store, random: &mut fastrand::Rng| {
            let edit = |_| (random.u16(..4096), palette[random.usize(..palette.len())]);
            let edits: Vec<_> = (0..CELLS).map(edit).collect();
            time(|| store.set(black_box(&edits)))
        };
        let [mut a, mut b] = [random.clone(), random.clone()];
        times[1].push(least([3, 2], || set(ours, &mut a), || set(rival, &mut b)));
        ensure!(ours.get(&cells) == rival.get(&cells), "the stores differ");
    }
    Ok([mean(&times[0])?, mean(&times[1])?].map(|times| times.map(|time| time / CELLS as f64)))
}
