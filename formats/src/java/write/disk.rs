//! Replaces the files of a world on this machine's disk, while the game is kept out of it.

use std::fs::{File, TryLockError};
use std::path::Path;

use super::super::files::{Disk, find};
use super::super::reader::JavaReader;
use super::ChangedFile;
use crate::draft::Draft;
use crate::lock::{Access, Lock};
use crate::write_error::WriteError;

/// For as long as it lives, neither the game nor another writer can open the world.
pub(crate) struct DiskWriter {
    _session: Option<Lock>,
    _regions: Option<File>,
}

impl DiskWriter {
    pub(in crate::java) fn lock(reader: &JavaReader) -> Result<Self, WriteError> {
        let Some(world) = &reader.folder_on_disk else {
            let why = "a world in a zip or in memory cannot be written to; unpack it first";
            return Err(WriteError::Refused(why.into()));
        };
        let regions = reader.regions[0].path.parent().unwrap_or(world);
        let writer = Self { _session: lock_session(world)?, _regions: lock_folder(regions)? };
        Draft::sweep(regions);
        Ok(writer)
    }

    /// Drafts of some files, which are on the disk and have yet to replace them.
    pub(in crate::java) fn drafts_of(
        &self,
        files: Vec<ChangedFile>,
    ) -> Result<Vec<Draft>, WriteError> {
        let draft_of = |ChangedFile { path, bytes }| {
            if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
                return Err(WriteError::Refused(format!("{} is read-only", path.display())));
            }
            let draft = Draft::with_bytes(&path, &bytes).map_err(WriteError::io(&path))?;
            draft.sync().map_err(WriteError::io(&path))?;
            Ok(draft)
        };
        files.into_iter().map(draft_of).collect()
    }

    pub(in crate::java) fn replace(&self, drafts: Vec<Draft>) -> Result<(), WriteError> {
        drafts.into_iter().try_for_each(|draft| {
            let path = draft.target().to_owned();
            draft.replace().map_err(WriteError::io(&path))
        })
    }
}

/// Takes the lock that the game holds on `session.lock` while it has a world open.
fn lock_session(world: &Path) -> Result<Option<Lock>, WriteError> {
    let Some(entry) = find(&Disk, world, "session.lock") else { return Ok(None) };
    let path = entry.path;
    if !path.is_file() {
        return Ok(None);
    }
    let in_use = || {
        let world = world.display();
        WriteError::Refused(format!("the game or a server has {world} open; close it there first"))
    };
    let file = File::options().read(true).write(true).open(&path).map_err(WriteError::io(&path))?;
    // Java's lock is of this kind on Windows, and of the next on Unix.
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        return Err(in_use());
    }
    Lock::take(file, Access::Write).map_err(WriteError::io(&path))?.map(Some).ok_or_else(in_use)
}

/// Keeps other writers of ours out of regions that may have no `session.lock`, where the system can.
fn lock_folder(regions: &Path) -> Result<Option<File>, WriteError> {
    let Ok(folder) = File::open(regions) else { return Ok(None) };
    if matches!(folder.try_lock(), Err(TryLockError::WouldBlock)) {
        let why = format!("another program is writing to {}", regions.display());
        return Err(WriteError::Refused(why));
    }
    Ok(Some(folder))
}
