//! Saves: records, the storage that keeps them, and a world's own part.

mod storage;

pub mod source;

use std::ffi::{CString, c_char, c_void};

use voxrt::storage::{MemoryStorage, Record};

use self::storage::{shared, vxr_storage};
use crate::basics::*;
use crate::boundary::*;
use crate::world::*;

/// A list of the pieces of a save. Each has a key, such as "column/3,-5/4", and bytes that every
/// later release reads. A later record replaces one with the same key.
pub struct vxr_records(Guarded<Vec<(CString, Vec<u8>)>>);

/// What a host has given to be passed back to its functions.
#[derive(Clone, Copy)]
struct Userdata(*mut c_void);

// SAFETY: voxrt never reads through it, and the host is told on which threads its functions run.
unsafe impl Send for Userdata {}
// SAFETY: as above.
unsafe impl Sync for Userdata {}

impl Userdata {
    fn get(self) -> *mut c_void {
        self.0
    }
}

impl vxr_records {
    fn new(records: Vec<Record>) -> Self {
        let each = records.into_iter().map(|Record { key, value }| (c_text(&key), value));
        Self(Guarded::new(each.collect()))
    }

    fn of_keys(keys: Vec<String>) -> Self {
        Self::new(keys.into_iter().map(|key| Record { key, value: Vec::new() }).collect())
    }

    fn to_vec(&self) -> Result<Vec<Record>> {
        let record = |(key, value): &(CString, Vec<u8>)| Record {
            key: key.to_string_lossy().into(),
            value: value.clone(),
        };
        Ok(self.0.read()?.iter().map(record).collect())
    }
}

/// Makes an empty list of records.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_records_new(records: *mut *mut vxr_records) -> vxr_result {
    call(|| Out::new("records", records)?.own(vxr_records::new(Vec::new())))
}

/// Adds a record to a list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_records_add(
    records: *mut vxr_records,
    key: *const c_char,
    value: *const u8,
    size: usize,
) -> vxr_result {
    call(|| {
        let record = (c_text(text("key", key)?), slice("value", value, size)?.to_vec());
        Ok(object("records", records)?.0.write()?.push(record))
    })
}

/// The number of records in a list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_records_count(
    records: *const vxr_records,
    count: *mut usize,
) -> vxr_result {
    call(|| Out::new("count", count)?.set(object("records", records)?.0.read()?.len()))
}

/// A view of one record, which holds until the list is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_records_get(
    records: *const vxr_records,
    index: u32,
    key: *mut *const c_char,
    value: *mut *const u8,
    size: *mut usize,
) -> vxr_result {
    call(|| {
        let outs = (Out::new("key", key)?, Out::new("value", value)?, Out::new("size", size)?);
        let records = object("records", records)?.0.read()?;
        let (key, value) = item(&records, index)?;
        outs.0.set(key.as_ptr()).and(outs.1.set(value.as_ptr())).and(outs.2.set(value.len()))
    })
}

/// Frees a list of records.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_records_free(records: *mut vxr_records) {
    free(records);
}

/// Writes a world to a storage, all or none: its settings, its edits whether they are loaded or not,
/// and what the host has loaded. For a world from vxr_world_open, that is an exact copy of its save.
/// A save that this world has neither loaded nor written gives VXR_ERROR_REFUSED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_save(
    world: *mut vxr_world,
    storage: *mut vxr_storage,
) -> vxr_result {
    writing(world, |world| Ok(world.save(&mut shared(storage)?)?))
}

/// Loads all that a storage holds, all or none, and takes on its settings. If the save has a seed,
/// what it lacks is unknown; unless the world was made so, an edit there generates the section.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_load(
    world: *mut vxr_world,
    storage: *mut vxr_storage,
) -> vxr_result {
    writing(world, |world| Ok(world.load(&mut shared(storage)?)?))
}

/// Lists the bytes of a loaded section, which name its blocks, and which every later release reads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_section_bytes(
    world: *const vxr_world,
    pos: vxr_section_pos,
    out: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    reading(world, |world| {
        let missing = || Error::new(VXR_ERROR_NOT_LOADED, "the section is not loaded");
        List::new(out, capacity, count)?
            .set(world.section_bytes(pos).ok_or_else(missing)?.into_iter())
    })
}

/// Loads what vxr_world_section_bytes gave. A block that the table lacks keeps its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_load_section_bytes(
    world: *mut vxr_world,
    pos: vxr_section_pos,
    bytes: *const u8,
    size: usize,
) -> vxr_result {
    writing(world, |world| Ok(world.load_section_bytes(pos, slice("bytes", bytes, size)?)?))
}
