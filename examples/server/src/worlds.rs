//! Opening the save of a world, and importing into it the first time.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use tracing::{info, warn};
use voxrt::formats::{FileKind, JavaOptions, SaveFile};
use voxrt::storage::{MemoryStorage, Source, Storage, WorldInfo};
use voxrt::{BlockTable, World, WorldFiles};

use crate::options::{Options, Origin, WorldSpec};
use crate::spawn;

pub fn open(spec: &WorldSpec, options: &Options, blocks: &Arc<BlockTable>) -> Result<Source> {
    let is_save = |path: &Path| path.extension().is_some_and(|e| e.eq_ignore_ascii_case("voxrt"));
    let mut file = match &spec.origin {
        Origin::Path(path) if is_save(path) => SaveFile::open(path)?,
        _ => {
            std::fs::create_dir_all(&options.data)
                .with_context(|| format!("cannot make the folder {}", options.data.display()))?;
            SaveFile::create(options.data.join(format!("{}.voxrt", spec.name)))?
        }
    };
    let new = match (&spec.origin, WorldInfo::read(&mut file)?) {
        (&Origin::Seed(seed), saved) => {
            if saved.is_some_and(|saved| saved.seed != Some(seed)) {
                warn!(
                    world = spec.name,
                    "the save was not made from seed {seed}, and is served as it is"
                );
            }
            WorldInfo::generated(seed)
        }
        (Origin::Path(path), None) if !is_save(path) => {
            info!(world = spec.name, "importing {}", path.display());
            // One write, so that an import that is cut off is done again.
            file.write(&import(path, blocks)?.records(""))?;
            WorldInfo::empty()
        }
        (Origin::Path(_), _) => WorldInfo::empty(),
    };
    options.max_save.map_or(Ok(()), |kibibytes| file.limit_size(kibibytes.saturating_mul(1024)))?;
    Ok(Source::open(file, new, blocks)?)
}

fn import(path: &Path, blocks: &Arc<BlockTable>) -> Result<MemoryStorage> {
    let mut world = World::builder().blocks(blocks.clone()).meshing(false).build()?;
    let kind = FileKind::of_path(path)?;
    let report = match kind {
        FileKind::JavaWorld => world.import_java(path, &JavaOptions::default(), |_| {})?,
        _ => world.import_structure(path, [0, 0, 0])?,
    };
    report.skipped.iter().for_each(|chunk| warn!("skipped {chunk}"));
    let bounds = report.bounds.with_context(|| format!("{} has no blocks", path.display()))?;
    let (min, max) = (bounds.min(), bounds.max());
    if kind != FileKind::JavaWorld {
        world.fill([min.x - 16, -1, min.z - 16], [max.x + 16, -1, max.z + 16], "smooth_stone")?;
    }
    let mut info = WorldInfo::empty();
    info.height = Some((min.y & !15).min(-64)..=(max.y | 15).max(319));
    (info.sky, info.spawn) = (report.has_sky, spawn::find(&world, report.has_sky));
    let mut storage = MemoryStorage::new();
    info.write(&mut storage)?;
    world.save(&mut storage)?;
    Ok(storage)
}
