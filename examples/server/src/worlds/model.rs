//! A world that starts as a model on a floor.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use tracing::info;
use voxrt::formats::{ImportOptions, SaveFile, Structure};
use voxrt::{BlockTable, World, WorldFiles};

/// How far the floor reaches beyond the model, in blocks.
const FLOOR_MARGIN: i32 = 16;
/// The world has at least the usual height.
const USUAL_HEIGHT: (i32, i32) = (-64, 319);

/// Writes the world into a save that has none yet, in one commit.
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
    Ok(world.save(file)?)
}
