//! A world that starts as a model on a floor.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use sha2::{Digest, Sha256};
use tracing::{info, warn};
use voxrt::formats::{ImportOptions, SaveFile, Structure};
use voxrt::storage::{Record, Storage};
use voxrt::{BlockTable, World, WorldFiles};

/// How far the floor reaches beyond the model, in blocks.
const FLOOR_MARGIN: i32 = 16;
/// The world has at least the usual height.
const USUAL_HEIGHT: (i32, i32) = (-64, 319);
/// The record that says which model a save was made from: the SHA-256 of the file, and then its name.
const SOURCE: &str = "model";

/// Writes the world into a save that has none yet.
pub fn import(path: &Path, file: &mut SaveFile, blocks: &Arc<BlockTable>) -> Result<()> {
    info!("importing {}", path.display());
    let builder = World::builder().blocks(blocks.clone()).light(false).meshing(false);
    // The world's height must be known before it is built.
    let bounds = Structure::open(path, &mut BlockTable::clone(blocks))?.bounds;
    let (min, max) = (bounds.min(), bounds.max());
    let (lowest, highest) = USUAL_HEIGHT;
    let mut world = builder.height(lowest..=highest.max(max.section().blocks().max().y)).build()?;
    world.import(path, &ImportOptions::default())?;

    let floor_from = [min.x - FLOOR_MARGIN, -1, min.z - FLOOR_MARGIN];
    let floor_to = [max.x + FLOOR_MARGIN, -1, max.z + FLOOR_MARGIN];
    world.fill(floor_from, floor_to, "smooth_stone")?;
    // Players start out looking south, and so at the model.
    let in_front = [min.x.midpoint(max.x), min.z - FLOOR_MARGIN / 2].map(|at| f64::from(at) + 0.5);
    world.set_spawn([in_front[0], 0.0, in_front[1]])?;
    world.save(file)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let value = [&hash_of(path)?[..], name.as_bytes()].concat();
    Ok(file.commit(&[Record { key: SOURCE.into(), value }], &[])?)
}

/// Whether a save says that it was made from a model. It fails if that is not the one at `path`.
pub fn is_source_of(file: &mut SaveFile, path: &Path) -> Result<bool> {
    let record = file.get(SOURCE)?;
    let Some((hash, name)) = record.as_deref().and_then(<[u8]>::split_first_chunk) else {
        return Ok(false);
    };
    let name = String::from_utf8_lossy(name);
    if !path.exists() {
        warn!("there is no {}, so the import of {name} is served", path.display());
        return Ok(true);
    }
    ensure!(
        path.is_file() && hash_of(path)? == *hash,
        "the save was made from another source, the model {name} as it was then; give the world \
         another name, or move the save away"
    );
    Ok(true)
}

fn hash_of(path: &Path) -> Result<[u8; 32]> {
    Ok(Sha256::digest(std::fs::read(path)?).into())
}
