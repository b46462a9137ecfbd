//! The race of opening a world: from the bytes of its regions, in memory, to sections.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use voxrt::formats::ImportOptions;
use voxrt::{LocalPos, World, WorldFiles};

use super::race::Race;
use super::timing::{Repeats, time};
use crate::rivals::{ReadSection, RegionReader};

pub fn race(path: &Path, rival: &mut dyn RegionReader) -> Result<Race> {
    let regions = read_regions(path)?;
    let empty_world = || World::builder().threads(1).build().expect("valid");
    let import_all = |world: &mut World| {
        for region in &regions {
            world.import(region, &ImportOptions::default()).expect("it was read for the scene");
        }
    };
    let mut world = empty_world();
    import_all(&mut world);
    let chunks = check_same_blocks(&world, &regions, rival)?;

    let ours = || {
        let mut world = empty_world();
        time(|| import_all(&mut world))
    };
    let peer = || {
        let taken = time(|| regions.iter().for_each(|region| rival.read(region)));
        rival.clear();
        taken
    };
    let times = Repeats { turns: 15, runs: 2 }.least(ours, peer).per(chunks as f64);
    Ok(Race::new("open-world", rival.name(), "chunk", times).with_note(format!("{chunks} chunks")))
}

/// The bytes of one `.mca` file, or of those in a folder or in its folder `region`.
fn read_regions(path: &Path) -> Result<Vec<Vec<u8>>> {
    if path.is_file() {
        return Ok(vec![fs::read(path)?]);
    }
    let places = ["region", "dimensions/minecraft/overworld/region", "DIM-1/region", "DIM1/region"];
    let folder = places.iter().map(|place| path.join(place)).find(|folder| folder.is_dir());
    let mut regions = Vec::new();
    for entry in fs::read_dir(folder.as_deref().unwrap_or(path))? {
        let file = entry?.path();
        if file.extension() == Some(OsStr::new("mca")) {
            regions.push(fs::read(file)?);
        }
    }
    regions.retain(|region| !region.is_empty());
    Ok(regions)
}

/// Checks that the rival reads the world's chunks, with the same block in every cell, and counts them.
fn check_same_blocks(
    world: &World,
    regions: &[Vec<u8>],
    rival: &mut dyn RegionReader,
) -> Result<usize> {
    let mut columns = BTreeSet::new();
    let mut different_cells = 0;
    let mut compare = |ReadSection { pos, palette, indices }: ReadSection| {
        columns.insert(pos.column());
        let table = world.blocks();
        let name_in_table =
            |name| Some(table.block_name(table.id(str::from_utf8(name).ok()?).ok()?));
        // A block that the game has renamed since is not compared.
        let names: Vec<_> = palette.iter().copied().map(name_in_table).collect();
        for cell in LocalPos::all() {
            let theirs = names[indices.get(cell.index()).map_or(0, |&index| index.into())];
            let ours = table.block_name(world.get_block(pos.block(cell)));
            if theirs.is_some_and(|theirs| theirs != ours) {
                different_cells += 1;
            }
        }
    };
    for region in regions {
        rival.read(region);
    }
    rival.for_each_section(&mut compare);
    rival.clear();
    ensure!(different_cells == 0, "{different_cells} cells differ");
    let ours: BTreeSet<_> = world.sections().into_iter().map(|pos| pos.column()).collect();
    ensure!(columns == ours, "we read {} chunks, and they {}", ours.len(), columns.len());
    Ok(columns.len())
}
