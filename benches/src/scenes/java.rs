//! Any Java Edition world.

use std::path::Path;

use anyhow::{Result, ensure};
use voxrt::BlockTable;
use voxrt::formats::{ImportOptions, JavaWorld};

use super::scene::Scene;

/// The whole of a world folder, a region folder or one `.mca` file.
pub fn java(path: &Path) -> Result<Scene> {
    let mut blocks = BlockTable::builtin();
    let world = JavaWorld::open(path, &mut blocks, &ImportOptions::default())?;
    let sections = world.chunks.into_iter().flat_map(|chunk| chunk.sections).collect();
    let name = path.file_name().unwrap_or_default().to_string_lossy().into();
    let scene = Scene { name, blocks: blocks.into(), sections };
    ensure!(!scene.inner().is_empty(), "{} has no 3×3 finished chunks", path.display());
    Ok(scene)
}
