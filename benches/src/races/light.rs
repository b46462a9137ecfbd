//! The races of light.

use std::hint::black_box;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use voxrt::internal::SectionMapExt;
use voxrt::light::{LightEngine, LightOptions};
use voxrt::{BlockBox, BlockId, BlockPos};

use super::race::Race;
use super::timing::{Repeats, Times, time};
use crate::flood::Flood;
use crate::rivals::{LightCell, Lighter};
use crate::scenes::{LitScene, Scene};

pub(super) const BASELINE: &str = "queue flood fill";
/// The cells that a race of edits tries.
const PLACES: usize = 200;
const EDIT_REPEATS: Repeats = Repeats { turns: 3, runs: 6 };
const TORCH_LEVEL: u8 = 14;

fn ensure_same_light(ours: &LitScene, flood: &Flood, area: BlockBox) -> Result<()> {
    for (cell, light) in area.cells().zip(ours.read_light(area)) {
        let theirs = flood.light(cell);
        ensure!(light == theirs, "at {cell}, we have {light:?} and they {theirs:?}");
    }
    Ok(())
}

/// The cells of a scene that are checked after an edit.
fn around(cell: BlockPos, bounds: BlockBox) -> BlockBox {
    BlockBox::new(cell, cell).grown(17).intersection(bounds).unwrap_or(bounds)
}

pub fn first(scene: &Scene) -> Result<Race> {
    let lit = scene.lit();
    let bounds = scene.bounds();
    let mut flood = Flood::new(&lit.map, bounds);
    let ours = || {
        // The engine outlives the timing, so that freeing it is not counted.
        let mut kept = None;
        time(|| {
            let engine = kept.insert(LightEngine::new(&lit.map, LightOptions::default()));
            engine.update(black_box(&lit.map));
        })
    };
    let peer = || {
        flood.forget_light();
        time(|| flood.first_light())
    };
    let times = Repeats { turns: 12, runs: 2 }.least(ours, peer);
    ensure_same_light(&lit, &flood, bounds)?;
    let columns = scene.sections.len() as f64 / (bounds.size()[1] / 16) as f64;
    Ok(Race::new("light-first", BASELINE, "column", times.per(columns)))
}

pub fn torch(scene: &Scene) -> Result<Race> {
    let blocks = [scene.blocks.id("torch")?, BlockId::AIR];
    let times = time_edits(scene, &scene.surface(PLACES), blocks)?;
    Ok(Race::new("light-torch", BASELINE, "pair of edits", times))
}

/// Opens a hole in a roof, and closes it.
pub fn roof(scene: &Scene) -> Result<Race> {
    let stone = scene.blocks.id("stone")?;
    let roofed = with_hall_on_top(scene, stone)?;
    let in_roof: Vec<_> =
        roofed.surface(PLACES).iter().map(|cell| cell.offset([0, -1, 0])).collect();
    let times = time_edits(&roofed, &in_roof, [BlockId::AIR, stone])?;
    Ok(Race::new("light-roof", BASELINE, "pair of edits", times))
}

/// The scene with a floor laid over its highest block, and a roof 16 above that.
fn with_hall_on_top(scene: &Scene, stone: BlockId) -> Result<Scene> {
    let top = scene.bounds().max().y;
    let highest = scene.surface(PLACES).iter().map(|cell| cell.y).max().context("no surface")?;
    let floor = highest.min(top - 20);
    let roof = floor + 17;
    let mut map = scene.map();
    for pos in scene.sections.keys().filter(|pos| pos.y == floor.div_euclid(16)) {
        let cells = pos.blocks();
        let layers = |from, to| {
            BlockBox::new(BlockPos { y: from, ..cells.min() }, BlockPos { y: to, ..cells.max() })
        };
        map.fill(layers(floor, roof), stone)?;
        map.fill(layers(floor + 1, roof - 1), BlockId::AIR)?;
        map.fill(layers(roof + 1, top), BlockId::AIR)?;
    }
    let mut roofed = scene.clone();
    for (&pos, section) in &mut roofed.sections {
        *section = map.section(pos).unwrap_or_default();
    }
    Ok(roofed)
}

/// Puts each of two blocks in each place in turn. The second restores the scene.
fn time_edits(scene: &Scene, places: &[BlockPos], blocks: [BlockId; 2]) -> Result<Times> {
    let mut lit = scene.lit();
    let bounds = scene.bounds();
    let mut flood = Flood::new(&lit.map, bounds);
    flood.first_light();
    let mut times = Vec::new();
    for &cell in places {
        for block in blocks {
            lit.set_block(cell, block);
            flood.set_blocks(&[(cell, block)]);
            ensure_same_light(&lit, &flood, around(cell, bounds))?;
        }
        let ours = || time(|| blocks.iter().for_each(|&block| lit.set_block(cell, block)));
        let peer = || time(|| blocks.iter().for_each(|&block| flood.set_blocks(&[(cell, block)])));
        times.push(EDIT_REPEATS.least(ours, peer));
        lit.forget_relit();
    }
    Times::mean(&times)
}

fn load_into(rival: &mut dyn Lighter, lit: &LitScene, bounds: BlockBox) {
    let mut reader = lit.map.reader();
    let cells = bounds.cells().zip(lit.read_light(bounds)).map(|(cell, light)| {
        let traits = lit.map.table().traits(reader.block(cell));
        LightCell { is_clear: traits.opacity == 0, emission: traits.emission, light: light.block }
    });
    rival.load(bounds, cells.collect());
}

/// Places a torch among cubes and takes it away, against another library.
pub fn rival(cubes: &Scene, rival: &mut dyn Lighter) -> Result<Race> {
    let mut cubes = cubes.clone();
    let pack = r#"{ "blocks": { "torch": { "like": "air", "air": false, "emission": 14 } } }"#;
    Arc::make_mut(&mut cubes.blocks).load_pack(pack)?;
    let torch = cubes.blocks.id("torch")?;
    let bounds = cubes.bounds();
    let mut lit = cubes.lit();
    load_into(rival, &lit, bounds);
    let mut baseline = Flood::new(&lit.map, bounds);
    baseline.first_light();

    let places = cubes.surface(PLACES);
    let mut times = Vec::new();
    for &cell in &places {
        let area = around(cell, bounds);
        let mut is_right = true;
        for (block, level) in [(torch, TORCH_LEVEL), (BlockId::AIR, 0)] {
            lit.set_block(cell, block);
            baseline.set_blocks(&[(cell, block)]);
            ensure_same_light(&lit, &baseline, area)?;
            rival.change(cell, level);
            rival.apply();
            is_right &= area.cells().all(|cell| rival.light(cell) == baseline.light(cell).block);
        }
        // Where the rival errs, the two have not done the same work, and there is no race.
        if !is_right {
            load_into(rival, &lit, bounds);
            continue;
        }
        let ours = || {
            time(|| {
                lit.set_block(cell, torch);
                lit.set_block(cell, BlockId::AIR);
            })
        };
        let mut time_change = |level| {
            let took = time(|| rival.change(cell, level));
            rival.apply();
            took
        };
        times.push(EDIT_REPEATS.least(ours, || time_change(TORCH_LEVEL) + time_change(0)));
        lit.forget_relit();
    }
    let race =
        Race::new("light-torch-voxel-light", rival.name(), "pair of edits", Times::mean(&times)?);
    Ok(match places.len() - times.len() {
        0 => race,
        wrong => race.with_note(format!("without {wrong} places that it lights wrongly")),
    })
}
