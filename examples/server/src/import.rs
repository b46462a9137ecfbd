//! Importing a Java world or a model into a save, once.
//!
//! A chunk that cannot be read is marked as missing. Its column stays unknown, so that no one builds
//! where it belongs, and each start tries it again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use tracing::{info, warn};
use voxrt::formats::{FileKind, ImportOptions, JavaWorld, SaveFile, SkippedChunk, Structure};
use voxrt::storage::{MemoryStorage, Record, RecordKey, Storage};
use voxrt::{Base, BlockBox, BlockTable, Clip, ColumnPos, World, WorldBuilder};

use crate::spawn;

/// The record that says that a save's missing chunks are marked, and whether it has any.
const IMPORT: &str = "import";
const WHOLE: &[u8] = b"whole";
const INCOMPLETE: &[u8] = b"incomplete";

/// How far the floor under a model reaches beyond it, in blocks.
const FLOOR_MARGIN: i32 = 16;

/// Whether a file has a world in it yet.
pub fn has_world(file: &mut SaveFile) -> Result<bool> {
    Ok(file.get(&RecordKey::World.to_string())?.is_some())
}

/// Makes the save at `path` hold all of `from` that can be read.
pub fn bring_up_to_date(path: &Path, from: &Path, blocks: &Arc<BlockTable>) -> Result<()> {
    let mut file = SaveFile::create(path)?;
    if !has_world(&mut file)? {
        info!("importing {}", from.display());
        let mut records = read(from, None, blocks)?;
        records.push(import_record(&missing_columns(&records)));
        // One commit, so that an import that is cut off is done again.
        return Ok(file.commit(&records, &[])?);
    }
    match file.get(IMPORT)?.as_deref() {
        Some(WHOLE) => Ok(()),
        Some(_) => retry_marked_columns(&mut file, from, blocks),
        None => retry_columns_with_no_records(file, path, from, blocks),
    }
}

fn retry_marked_columns(file: &mut SaveFile, from: &Path, blocks: &BlockTable) -> Result<()> {
    let keys = file.list("")?;
    let marked: BTreeSet<_> = keys.iter().filter_map(|key| missing_column(key)).collect();
    let area = marked.iter().map(|column| column.section(0).blocks()).reduce(BlockBox::union);
    let Some(mut records) = read_again(from, area, blocks) else { return Ok(()) };
    records.retain(|record| column_of(&record.key).is_some_and(|column| marked.contains(&column)));
    let still_missing = missing_columns(&records);
    let repaired = marked.difference(&still_missing);
    let old_marks: Vec<_> =
        repaired.map(|&column| RecordKey::Missing(column).to_string()).collect();
    records.push(import_record(&still_missing));
    Ok(file.commit(&records, &old_marks)?)
}

/// A save of format 1 has no marks: a chunk that could not be read has no records at all.
fn retry_columns_with_no_records(
    mut file: SaveFile,
    path: &Path,
    from: &Path,
    blocks: &Arc<BlockTable>,
) -> Result<()> {
    let present: BTreeSet<_> = file.list("")?.iter().filter_map(|key| column_of(key)).collect();
    let world = World::builder().blocks(blocks.clone()).threads(1).open(file, Base::saved())?;
    if let Some(terrain) = world.terrain() {
        bail!("its save is of seed {}, and no import", terrain.seed());
    }
    world.close()?;
    let Some(mut records) = read_again(from, None, blocks) else { return Ok(()) };
    records
        .retain(|record| column_of(&record.key).is_some_and(|column| !present.contains(&column)));
    records.push(import_record(&missing_columns(&records)));
    Ok(SaveFile::open(path)?.commit(&records, &[])?)
}

/// Like [`read`], where a failure is no reason not to serve what has been imported before.
fn read_again(from: &Path, area: Option<BlockBox>, blocks: &BlockTable) -> Option<Vec<Record>> {
    let records = read(from, area, blocks);
    records.inspect_err(|error| warn!("the world is served as it was imported: {error:#}")).ok()
}

/// A file as the records of a save, with a mark for each chunk that could not be read.
fn read(path: &Path, area: Option<BlockBox>, blocks: &BlockTable) -> Result<Vec<Record>> {
    let (mut world, skipped) = match FileKind::of(path)? {
        FileKind::JavaWorld => read_java(path, area, blocks.clone())?,
        _ => (read_model(path, blocks.clone())?, Vec::new()),
    };
    let present: BTreeSet<_> = world.sections().into_iter().map(|pos| pos.column()).collect();
    let mut missing = BTreeMap::new();
    for chunk in &skipped {
        warn!("skipped {chunk}");
        let columns = chunk.columns().into_iter().filter(|column| !present.contains(column));
        missing.extend(columns.map(|column| (column, &chunk.cause)));
    }
    if area.is_none() {
        let spawn = spawn::find(&world, world.dimension().sky, &missing.keys().copied().collect());
        world.set_spawn(spawn.with_context(|| format!("{} has no blocks", path.display()))?)?;
    }
    let mut storage = MemoryStorage::new();
    world.save(&mut storage)?;
    let mut records = storage.records("");
    for (column, cause) in missing {
        let key = RecordKey::Missing(column).to_string();
        records.push(Record { key, value: cause.clone().into() });
    }
    Ok(records)
}

/// The world, and what was left out.
fn read_java(
    path: &Path,
    area: Option<BlockBox>,
    mut blocks: BlockTable,
) -> Result<(World, Vec<SkippedChunk>)> {
    let mut options = ImportOptions::default();
    options.java.area = area;
    let java = JavaWorld::open(path, &mut blocks, &options)?;
    let builder = builder(blocks, java.min_y, java.min_y + java.height as i32 - 1);
    let mut world = builder.dimension(java.dimension).build()?;
    if let Some(seed) = java.seed {
        world.set_biome_seed(seed);
    }
    for (pos, section) in java.chunks.into_iter().flat_map(|chunk| chunk.sections) {
        world.load_section(pos, section)?;
    }
    Ok((world, java.skipped))
}

/// A model on a floor.
fn read_model(path: &Path, mut blocks: BlockTable) -> Result<World> {
    let Structure { sections, bounds, .. } = Structure::open(path, &mut blocks)?;
    let min = bounds.min();
    let max = bounds.max();
    let mut world = builder(blocks, min.y, max.y).build()?;
    world.overlay(&Clip::new(bounds, sections), min)?;
    let floor_from = [min.x - FLOOR_MARGIN, -1, min.z - FLOOR_MARGIN];
    let floor_to = [max.x + FLOOR_MARGIN, -1, max.z + FLOOR_MARGIN];
    world.fill(floor_from, floor_to, "smooth_stone")?;
    Ok(world)
}

/// Starts on a world that has room for blocks at these heights, and at least the usual ones.
fn builder(blocks: BlockTable, lowest: i32, highest: i32) -> WorldBuilder {
    // A world's height is whole sections.
    let bottom = lowest.div_euclid(16) * 16;
    let top = highest.div_euclid(16) * 16 + 15;
    World::builder()
        .blocks(blocks)
        .height(bottom.min(-64)..=top.max(319))
        .light(false)
        .meshing(false)
}

fn import_record(missing: &BTreeSet<ColumnPos>) -> Record {
    let state = if missing.is_empty() { WHOLE } else { INCOMPLETE };
    Record { key: IMPORT.into(), value: state.into() }
}

fn missing_columns(records: &[Record]) -> BTreeSet<ColumnPos> {
    records.iter().filter_map(|record| missing_column(&record.key)).collect()
}

/// The column that a key marks as missing, if it is such a mark.
fn missing_column(key: &str) -> Option<ColumnPos> {
    match RecordKey::parse(key)? {
        RecordKey::Missing(column) => Some(column),
        _ => None,
    }
}

fn column_of(key: &str) -> Option<ColumnPos> {
    RecordKey::parse(key)?.column()
}
