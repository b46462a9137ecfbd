//! A world that starts as nothing but air, for players who bring their own ground.

use anyhow::{Result, ensure};
use voxrt::formats::SaveFile;
use voxrt::storage::{Record, RecordKey, Storage};

/// The record that says that a save began empty.
const SOURCE: &str = "empty";

/// Marks a save that has no world yet. It fails if the save was made from another source.
pub fn prepare(file: &mut SaveFile) -> Result<()> {
    if is_source_of(file)? {
        return Ok(());
    }
    ensure!(
        file.get(&RecordKey::World.to_string())?.is_none(),
        "the save was made from another source; give the world another name, or move the save away"
    );
    Ok(file.commit(&[Record { key: SOURCE.into(), value: Vec::new() }], &[])?)
}

/// Whether a save says that it began empty.
pub fn is_source_of(file: &mut SaveFile) -> Result<bool> {
    Ok(file.get(SOURCE)?.is_some())
}
