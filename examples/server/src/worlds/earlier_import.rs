//! A save that holds a whole Java world, as release 0.1.0 imported it.
//!
//! It lacks the chunks that could not be read then. Those that can be now are added. The others are
//! marked as missing, so that no one builds where they belong, and each start tries them again.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use tracing::warn;
use voxrt::formats::{FileKind, ImportOptions, JavaReader, SaveFile};
use voxrt::storage::{MemoryStorage, Record, RecordKey, Storage};
use voxrt::{Absent, BlockBox, BlockTable, ColumnPos, World, WorldFiles};

/// The record that says that every chunk which the save lacks is marked.
const MARKED: &str = "import";
/// The y of feet that stand on top of the Nether.
const NETHER_ROOF: f64 = 128.0;

/// Adds what the save lacks of the world at `from`. If that cannot be read, the save stays as it is.
pub fn complete(file: &mut SaveFile, from: &Path, blocks: &Arc<BlockTable>) -> Result<()> {
    let mut present = BTreeSet::new();
    let mut marked = BTreeSet::new();
    for key in file.list("")? {
        match RecordKey::parse(&key) {
            Some(RecordKey::Missing(column)) => _ = marked.insert(column),
            key => present.extend(key.and_then(RecordKey::column)),
        }
    }
    let has_marks = file.get(MARKED)?.is_some();
    if (has_marks && marked.is_empty()) || !is_java(from) {
        return Ok(());
    }
    let java = match JavaReader::open(from, None) {
        Ok(java) => java,
        Err(error) => {
            warn!("the world is served as it was imported: {error}");
            return Ok(());
        }
    };
    let is_wanted =
        |column| if has_marks { marked.contains(&column) } else { !present.contains(&column) };
    for area in java.areas() {
        if !area.sections().any(|pos| is_wanted(pos.column())) {
            continue;
        }
        match read(&java, area, blocks, &is_wanted) {
            Ok(records) => file.commit(&records, &repaired_marks(&records))?,
            Err(error) => warn!("a region is served as it was imported: {error:#}"),
        }
    }
    Ok(file.commit(&[Record { key: MARKED.into(), value: Vec::new() }], &[])?)
}

/// Such an import may have its spawn on top of the Nether. It then gets that of the world at `from`.
pub fn take_spawn_off_the_roof(world: &mut World, from: &Path) -> Result<()> {
    if world.dimension().sky || world.spawn()[1] != NETHER_ROOF || !is_java(from) {
        return Ok(());
    }
    // If the Java world cannot be read, `complete` has said so.
    let Ok(base) = JavaReader::open(from, None).and_then(|java| java.base()) else { return Ok(()) };
    let spawn = World::builder().threads(1).open(MemoryStorage::new(), base)?.spawn();
    Ok(world.set_spawn(spawn)?)
}

fn is_java(path: &Path) -> bool {
    FileKind::of(path).is_ok_and(|kind| kind == FileKind::JavaWorld)
}

/// Some columns of an area as the records of a save, with a mark for each that cannot be read.
fn read(
    java: &JavaReader,
    area: BlockBox,
    blocks: &Arc<BlockTable>,
    is_wanted: &dyn Fn(ColumnPos) -> bool,
) -> Result<Vec<Record>> {
    let builder = World::builder().blocks(blocks.clone()).light(false).meshing(false);
    let mut world = builder.absent(Absent::Air).build()?;
    let mut options = ImportOptions::default();
    options.java.area = Some(area);
    let report = world.import(java, &options)?;
    let mut records = Vec::new();
    for pos in world.sections().into_iter().filter(|pos| is_wanted(pos.column())) {
        let key = RecordKey::Section(pos).to_string();
        records.extend(world.section_bytes(pos).map(|value| Record { key, value }));
    }
    for chunk in &report.skipped {
        warn!("skipped {chunk}");
        for column in chunk.columns().into_iter().filter(|&column| is_wanted(column)) {
            let key = RecordKey::Missing(column).to_string();
            records.push(Record { key, value: chunk.cause.clone().into() });
        }
    }
    Ok(records)
}

/// The marks of the columns that some records have sections of.
fn repaired_marks(records: &[Record]) -> Vec<String> {
    let mark_of = |record: &Record| match RecordKey::parse(&record.key)? {
        RecordKey::Section(pos) => Some(RecordKey::Missing(pos.column()).to_string()),
        _ => None,
    };
    BTreeSet::from_iter(records.iter().filter_map(mark_of)).into_iter().collect()
}
