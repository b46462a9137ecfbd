//! Importing a Java world or a model into a save, once.
//!
//! A chunk that cannot be read is marked as missing. Its column stays unknown, so that no one builds
//! where it belongs, and each start tries it again. `docs/save-format.md` has the keys.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use tracing::{info, warn};
use voxrt::formats::{FileKind, ImportOptions, JavaWorld, SaveFile, SkippedChunk, Structure};
use voxrt::storage::{MemoryStorage, Record, Storage};
use voxrt::{Base, BlockBox, BlockTable, Clip, ColumnPos, World, WorldBuilder};

use crate::spawn;

/// The record that says that a save's missing chunks are marked, and whether it has any.
const IMPORT: &str = "import";
const WHOLE: &[u8] = b"whole";
const INCOMPLETE: &[u8] = b"incomplete";

/// Makes the save at `path` hold all of `from` that can be read.
pub fn bring_up_to_date(path: &Path, from: &Path, blocks: &Arc<BlockTable>) -> Result<()> {
    let mut file = SaveFile::create(path)?;
    if file.get("world")?.is_none() {
        info!("importing {}", from.display());
        let mut records = read(from, None, blocks)?.records("");
        records.push(import_record(records.iter().any(|record| is_missing(&record.key))));
        // One commit, so that an import that is cut off is done again.
        return Ok(file.commit(&records, &[])?);
    }
    let state = file.get(IMPORT)?;
    if state.as_deref() == Some(WHOLE) {
        return Ok(());
    }
    let keys = file.list("column/")?;
    if state.is_some() {
        let missing = keys.iter().filter(|key| is_missing(key)).filter_map(|key| column_of(key));
        let missing: BTreeSet<_> = missing.collect();
        let area = missing.iter().map(|at| at.section(0).blocks()).reduce(BlockBox::union);
        return add_columns(
            &mut file,
            read(from, area, blocks),
            &|at| missing.contains(&at),
            &missing,
        );
    }
    // A save of format 1 has no marks: a chunk that it could not read has no records at all.
    let world = World::builder().blocks(blocks.clone()).threads(1).open(file, Base::saved())?;
    let seed = world.terrain().map(|terrain| terrain.seed());
    ensure!(seed.is_none(), "its save is of seed {}, and no import", seed.unwrap_or_default());
    world.close()?;
    let present: BTreeSet<_> = keys.iter().filter_map(|key| column_of(key)).collect();
    let is_lacking = |at| !present.contains(&at);
    add_columns(&mut SaveFile::open(path)?, read(from, None, blocks), &is_lacking, &BTreeSet::new())
}

/// Puts what a new reading has of the columns that a save lacks in place of their marks.
fn add_columns(
    file: &mut SaveFile,
    reading: Result<MemoryStorage>,
    is_lacking: &dyn Fn(ColumnPos) -> bool,
    marked: &BTreeSet<ColumnPos>,
) -> Result<()> {
    let mut records = match reading {
        Ok(storage) => storage.records("column/"),
        Err(error) => {
            warn!("the world is served as it was imported: {error:#}");
            return Ok(());
        }
    };
    records.retain(|record| column_of(&record.key).is_some_and(is_lacking));
    let marks = records.iter().map(|record| record.key.clone()).filter(|key| is_missing(key));
    let marks: BTreeSet<_> = marks.collect();
    let repaired = marked.iter().map(|&at| missing_key(at)).filter(|key| !marks.contains(key));
    records.push(import_record(!marks.is_empty()));
    Ok(file.commit(&records, &Vec::from_iter(repaired))?)
}

/// A file as the records of a save, with a mark for each chunk that could not be read.
fn read(path: &Path, area: Option<BlockBox>, blocks: &BlockTable) -> Result<MemoryStorage> {
    let mut storage = MemoryStorage::new();
    let (mut world, has_sky, skipped) = match FileKind::of(path)? {
        FileKind::JavaWorld => read_java(path, area, blocks.clone())?,
        _ => (read_model(path, blocks.clone())?, true, Vec::new()),
    };
    let present: BTreeSet<_> = world.sections().into_iter().map(|pos| pos.column()).collect();
    let mut missing = BTreeMap::new();
    for chunk in &skipped {
        warn!("skipped {chunk}");
        let columns = columns_of(chunk).filter(|column| !present.contains(column));
        missing.extend(columns.map(|column| (column, &chunk.cause)));
    }
    if area.is_none() {
        let spawn = spawn::find(&world, has_sky, &missing.keys().copied().collect());
        world.set_spawn(spawn.with_context(|| format!("{} has no blocks", path.display()))?)?;
    }
    world.save(&mut storage)?;
    for (column, cause) in missing {
        storage.commit(&[Record { key: missing_key(column), value: cause.clone().into() }], &[])?;
    }
    Ok(storage)
}

/// The world, whether it has a sky, and what was left out.
fn read_java(
    path: &Path,
    area: Option<BlockBox>,
    mut blocks: BlockTable,
) -> Result<(World, bool, Vec<SkippedChunk>)> {
    let mut options = ImportOptions::default();
    options.java.area = area;
    let java = JavaWorld::open(path, &mut blocks, &options)?;
    let builder = builder(blocks, java.min_y, java.min_y + java.height as i32 - 1);
    let mut world = builder.dimension(java.dimension).build()?;
    for (pos, section) in java.chunks.into_iter().flat_map(|chunk| chunk.sections) {
        world.load_section(pos, section)?;
    }
    Ok((world, java.dimension.sky, java.skipped))
}

/// A model on a floor.
fn read_model(path: &Path, mut blocks: BlockTable) -> Result<World> {
    let Structure { sections, bounds, .. } = Structure::open(path, &mut blocks)?;
    let (min, max) = (bounds.min(), bounds.max());
    let mut world = builder(blocks, min.y, max.y).build()?;
    world.overlay(&Clip::new(bounds, sections), min)?;
    world.fill([min.x - 16, -1, min.z - 16], [max.x + 16, -1, max.z + 16], "smooth_stone")?;
    Ok(world)
}

/// Starts on a world that has room for blocks at these heights, and at least the usual ones.
fn builder(blocks: BlockTable, lowest: i32, highest: i32) -> WorldBuilder {
    let height = (lowest & !15).min(-64)..=(highest | 15).max(319);
    World::builder().blocks(blocks).height(height).light(false).meshing(false)
}

/// The column of a chunk, or all 32 by 32 of a region file `r.X.Z.mca`.
fn columns_of(skipped: &SkippedChunk) -> impl Iterator<Item = ColumnPos> + use<> {
    let region = || {
        let mut numbers = skipped.file.split('.').skip(1).map(|part| part.parse::<i16>().ok());
        Some([numbers.next()??, numbers.next()??].map(|at| i32::from(at) * 32))
    };
    let square = skipped.chunk.map(|corner| (corner, 1)).or_else(|| Some((region()?, 32)));
    square.into_iter().flat_map(|([x, z], side)| {
        (0..side * side).map(move |at| ColumnPos::new(x + at % side, z + at / side))
    })
}

fn import_record(has_missing: bool) -> Record {
    Record { key: IMPORT.into(), value: if has_missing { INCOMPLETE } else { WHOLE }.into() }
}

fn missing_key(ColumnPos { x, z }: ColumnPos) -> String {
    format!("column/{x},{z}/missing")
}

fn is_missing(key: &str) -> bool {
    key.starts_with("column/") && key.ends_with("/missing")
}

fn column_of(key: &str) -> Option<ColumnPos> {
    let (x, z) = key.strip_prefix("column/")?.split_once('/')?.0.split_once(',')?;
    Some(ColumnPos::new(x.parse().ok()?, z.parse().ok()?))
}
