//! The races of light.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use voxrt::blocks::SectionMap;
use voxrt::light::{LightEngine, LightOptions};
use voxrt::{BlockBox, BlockId, BlockPos, Light};

use super::{Race, least, mean, time};
use crate::flood::Flood;
use crate::rivals::Lighter;
use crate::scenes::Scene;

const BASELINE: &str = "queue flood fill";
const PLACES: usize = 200;

type Lit = (SectionMap, LightEngine);

/// Changes a block and brings the light up to date, as a world does.
pub fn set_block((map, light): &mut Lit, cell: BlockPos, block: BlockId) {
    let old = map.set_block(cell, block).expect("a loaded cell");
    light.block_changed(map, cell, old);
    light.update(map);
}

fn read((map, light): &Lit, area: BlockBox) -> Vec<Light> {
    let mut levels = vec![Light::default(); area.volume() as usize];
    light.read_box(map, area, &mut levels).expect("a box in range");
    levels
}

fn compare(ours: &Lit, flood: &Flood, area: BlockBox) -> Result<()> {
    for (cell, light) in area.cells().zip(read(ours, area)) {
        let theirs = flood.light(cell);
        ensure!(
            [light.sky, light.block] == theirs,
            "at {cell}, we have {light:?} and they {theirs:?}"
        );
    }
    Ok(())
}

fn around(cell: BlockPos, scene: BlockBox) -> BlockBox {
    BlockBox::new(cell, cell).grown(17).intersection(scene).unwrap_or(scene)
}

pub fn first(scene: &Scene) -> Result<Race> {
    let (lit, bounds) = (scene.lit(), scene.bounds());
    let mut flood = Flood::new(&lit.0, bounds);
    let ours = || {
        let mut light = None;
        time(|| {
            light
                .insert(LightEngine::new(&lit.0, LightOptions::default()))
                .update(black_box(&lit.0))
        })
    };
    let times = least([12, 2], ours, || time(|| flood.first_light()));
    compare(&lit, &flood, bounds)?;
    let columns = scene.sections.len() as f64 / (bounds.size()[1] / 16) as f64;
    Ok(Race::new("light-first", BASELINE, "column", times.map(|time| time / columns)))
}

pub fn torch(scene: &Scene) -> Result<Race> {
    let (places, blocks) = (scene.surface(PLACES), [scene.blocks.id("torch")?, BlockId::AIR]);
    Ok(Race::new("light-torch", BASELINE, "pair of edits", edits(scene, &places, blocks)?))
}

/// A floor is laid over the scene's highest block, and a roof 16 above that.
pub fn roof(scene: &Scene) -> Result<Race> {
    let (bounds, stone, mut map) = (scene.bounds(), scene.blocks.id("stone")?, scene.map());
    let floor = scene.surface(PLACES).iter().map(|cell| cell.y).max().context("no surface")?;
    let floor = floor.min(bounds.max().y - 20);
    for pos in scene.sections.keys().filter(|pos| pos.y == floor >> 4) {
        let at = |y, far| BlockPos { y, ..pos.origin().offset([far; 3]) };
        map.fill(BlockBox::new(at(floor, 0), at(floor + 17, 15)), stone)?;
        map.fill(BlockBox::new(at(floor + 1, 0), at(floor + 16, 15)), BlockId::AIR)?;
        map.fill(BlockBox::new(at(floor + 18, 0), at(bounds.max().y, 15)), BlockId::AIR)?;
    }
    let mut roofed = scene.clone();
    roofed
        .sections
        .iter_mut()
        .for_each(|(&pos, section)| *section = map.section(pos).unwrap_or_default());
    let places: Vec<_> =
        roofed.surface(PLACES).iter().map(|cell| cell.offset([0, -1, 0])).collect();
    Ok(Race::new(
        "light-roof",
        BASELINE,
        "pair of edits",
        edits(&roofed, &places, [BlockId::AIR, stone])?,
    ))
}

/// Puts each of two blocks in each place in turn. The second restores the scene.
fn edits(scene: &Scene, places: &[BlockPos], blocks: [BlockId; 2]) -> Result<[f64; 2]> {
    let (mut lit, bounds) = (scene.lit(), scene.bounds());
    let (mut flood, mut times) = (Flood::new(&lit.0, bounds), Vec::new());
    flood.first_light();
    for &cell in places {
        for block in blocks {
            set_block(&mut lit, cell, block);
            flood.set_block(cell, block);
            compare(&lit, &flood, around(cell, bounds))?;
        }
        let ours = || time(|| blocks.iter().for_each(|&block| set_block(&mut lit, cell, block)));
        let peer = || time(|| blocks.iter().for_each(|&block| flood.set_block(cell, block)));
        times.push(least([3, 6], ours, peer));
        lit.1.take_relit().for_each(drop);
    }
    mean(&times)
}

pub fn rival(cubes: &Scene, rival: &mut dyn Lighter) -> Result<Race> {
    let (mut cubes, bounds) = (cubes.clone(), cubes.bounds());
    let table = std::sync::Arc::make_mut(&mut cubes.blocks);
    table.load_pack(
        r#"{ "blocks": { "torch": { "like": "air", "air": false, "emission": 14 } } }"#,
    )?;
    let (mut lit, torch, mut times) = (cubes.lit(), cubes.blocks.id("torch")?, Vec::new());
    let load = |lit: &Lit, rival: &mut dyn Lighter| {
        let mut reader = lit.0.reader();
        let cells = bounds.cells().zip(read(lit, bounds)).map(|(cell, light)| {
            let traits = cubes.blocks.traits(reader.block(cell));
            (traits.opacity == 0, traits.emission, light.block)
        });
        rival.load(bounds, cells.collect());
    };
    load(&lit, rival);
    let (places, mut baseline) = (cubes.surface(PLACES), Flood::new(&lit.0, bounds));
    baseline.first_light();
    for &cell in &places {
        let (area, mut is_right) = (around(cell, bounds), true);
        for (block, level) in [(torch, 14), (BlockId::AIR, 0)] {
            set_block(&mut lit, cell, block);
            baseline.set_block(cell, block);
            compare(&lit, &baseline, area)?;
            rival.change(cell, level);
            rival.apply();
            is_right &= area.cells().all(|cell| rival.light(cell) == baseline.light(cell)[1]);
        }
        // Where the rival errs, the two have not done the same work, and there is no race.
        if !is_right {
            load(&lit, rival);
            continue;
        }
        let ours =
            || time(|| [torch, BlockId::AIR].iter().for_each(|&b| set_block(&mut lit, cell, b)));
        let mut change = |level| (time(|| rival.change(cell, level)), rival.apply()).0;
        times.push(least([3, 6], ours, || change(14) + change(0)));
        lit.1.take_relit().for_each(drop);
    }
    let race = Race::new("light-torch-voxel-light", rival.name(), "pair of edits", mean(&times)?);
    Ok(match places.len() - times.len() {
        0 => race,
        wrong => Race { note: format!("without {wrong} places that it lights wrongly"), ..race },
    })
}
