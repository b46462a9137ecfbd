//! A world that streams and saves itself, and copies of a world.

pub mod callbacks;

pub mod storage;

use voxrt::Base;
use voxrt::storage::{MemoryStorage, StorageError};

pub(crate) use self::callbacks::Found;
use self::callbacks::{Generator, Reporter};
pub(crate) use self::storage::SharedStorage;
use super::prelude::*;

type Stored<T = ()> = std::result::Result<T, StorageError>;

/// Opens the world in a storage, or starts one there. Its updates then load what its viewers want,
/// save what is edited, and unload what is left behind. Absent sections are unknown.
///
/// The save's settings win over those that `def` leaves out, and any other that contradicts them is
/// an error.
pub fn world_open(mut def: WorldBuilder, source: SourceDef, world: Out<World>) -> Result {
    check_headroom()?;
    let SourceDef { seed, storage, generate, on_error, userdata, java } = source;
    let base = match (seed, Generator::new(generate, userdata), java) {
        (None, None, None) => Base::saved(),
        (Some(seed), None, None) => Base::seed(seed),
        (None, Some(generator), None) => {
            Base::generator(move |column, layers| generator.run(column, layers))
        }
        (None, None, Some(java)) => java.base()?,
        (_, _, None) => return Err(Error::invalid("give a seed or `generate`, not both")),
        _ => return Err(Error::invalid("give `java` with neither a seed nor `generate`")),
    };
    if let Some(reporter) = Reporter::new(on_error, userdata) {
        def = def.on_error(move |error| reporter.tell(error));
    }
    let storage = storage.unwrap_or_else(|| SharedStorage::new(MemoryStorage::new()));
    world.set(def.open(storage, base)?)
}

/// Commits every edit to the world's storage, and waits until that is done. If it fails, the edits
/// stay in the world and are tried again. In a world with no source it does nothing.
pub fn world_flush(world: &mut World) -> Result {
    Ok(world.flush()?)
}

/// Writes a world to a storage, all or none: its settings, its edits whether they are loaded or not,
/// and what the host has loaded. For a world from vxr_world_open, that is an exact copy of its save.
/// A save that this world has neither loaded nor written gives VXR_ERROR_REFUSED.
pub fn world_save(world: &mut World, storage: Changing<SharedStorage>) -> Result {
    Ok(world.save(&mut storage.clone())?)
}

/// Loads all that a storage holds, all or none, and takes on its settings. If the save has a seed,
/// what it lacks is unknown; unless the world was made so, an edit there generates the section.
pub fn world_load(world: &mut World, storage: Changing<SharedStorage>) -> Result {
    Ok(world.load(&mut storage.clone())?)
}
