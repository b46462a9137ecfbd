//! Saves: records, the storage that keeps them, and a world's own part.

mod source;

use std::any::Any;
use std::ffi::{CString, c_char, c_void};
use std::sync::{Arc, Mutex};

use voxrt::formats::SaveFile;
use voxrt::storage::{MemoryStorage, Record, Storage, StorageError};

pub use self::source::{vxr_source, vxr_supply, vxr_wanted};
use crate::basics::*;
use crate::boundary::*;
use crate::world::*;

/// A list of the pieces of a save. Each has a key, such as "column/3,-5/4", and bytes that every
/// later release reads. A later record replaces one with the same key.
pub struct vxr_records(Guarded<Vec<(CString, Vec<u8>)>>);

/// Where records are kept: a file, memory, or the host's own store.
#[derive(Clone)]
pub struct vxr_storage(Arc<Mutex<dyn AnyStorage>>);

trait AnyStorage: Storage + Any {}

impl<T: Storage + Any> AnyStorage for T {}

/// Adds to `found` every record whose key starts with `prefix`. It returns NULL, or why it failed.
pub type vxr_storage_read_fn = Option<
    unsafe extern "C" fn(
        userdata: *mut c_void,
        prefix: *const c_char,
        found: *mut vxr_records,
    ) -> *const c_char,
>;

/// Stores all of the records, or none. It returns NULL, or why it failed.
pub type vxr_storage_write_fn = Option<
    unsafe extern "C" fn(userdata: *mut c_void, records: *const vxr_records) -> *const c_char,
>;

struct HostStorage(vxr_storage_read_fn, vxr_storage_write_fn, *mut c_void);

// SAFETY: the host's functions only ever run within a call that the host itself has made.
unsafe impl Send for HostStorage {}

type Stored<T> = std::result::Result<T, StorageError>;

impl vxr_records {
    pub fn new(records: Vec<Record>) -> Self {
        let each = records.into_iter().map(|Record { key, value }| (c_text(&key), value));
        Self(Guarded::new(each.collect()))
    }

    pub fn to_vec(&self) -> Result<Vec<Record>> {
        let record = |(key, value): &(CString, Vec<u8>)| Record {
            key: key.to_string_lossy().into(),
            value: value.clone(),
        };
        Ok(self.0.read()?.iter().map(record).collect())
    }
}

impl Storage for HostStorage {
    fn read(&mut self, prefix: &str) -> Stored<Vec<Record>> {
        let (mut found, prefix) = (vxr_records::new(Vec::new()), c_text(prefix));
        // SAFETY: the host keeps its function and its data valid, and returns text or null.
        let why =
            self.0.and_then(|read| unsafe { reply(read(self.2, prefix.as_ptr(), &mut found)) });
        let found = || found.to_vec().map_err(|_| "the records are still in use".into());
        why.map_or_else(found, Err).map_err(StorageError::Failed)
    }

    fn write(&mut self, records: &[Record]) -> Stored<()> {
        let records = vxr_records::new(records.to_vec());
        // SAFETY: as in `read`.
        let why = self.1.and_then(|write| unsafe { reply(write(self.2, &records)) });
        why.map_or(Ok(()), |why| Err(StorageError::Failed(why)))
    }
}

impl vxr_storage {
    fn new(storage: impl Storage + 'static) -> Self {
        Self(Arc::new(Mutex::new(storage)))
    }

    fn with<R>(&self, work: impl FnOnce(&mut dyn AnyStorage) -> Stored<R>) -> Stored<R> {
        let busy = |_| StorageError::Failed("another call is using the storage".into());
        work(&mut *self.0.try_lock().map_err(busy)?)
    }
}

impl Storage for vxr_storage {
    fn read(&mut self, prefix: &str) -> Stored<Vec<Record>> {
        self.with(|storage| storage.read(prefix))
    }

    fn write(&mut self, records: &[Record]) -> Stored<()> {
        self.with(|storage| storage.write(records))
    }
}

unsafe fn shared(storage: *mut vxr_storage) -> Result<vxr_storage> {
    object("storage", storage).cloned()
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

/// Makes a storage that keeps its records in memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_storage_new_memory(storage: *mut *mut vxr_storage) -> vxr_result {
    call(|| Out::new("storage", storage)?.own(vxr_storage::new(MemoryStorage::new())))
}

/// Opens a save that is one SQLite file. With `create`, an empty one is made if there is no such
/// file. A write is whole or absent after a crash, and no one else can open the file meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_storage_open_file(
    path: *const c_char,
    create: vxr_bool,
    storage: *mut *mut vxr_storage,
) -> vxr_result {
    call(|| {
        let (out, path) = (Out::new("storage", storage)?, text("path", path)?);
        out.own(vxr_storage::new(if create != 0 {
            SaveFile::create(path)
        } else {
            SaveFile::open(path)
        }?))
    })
}

/// Has a storage that is a file refuse writes that would make it larger than this, as a full disk
/// does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_storage_limit_size(
    storage: *mut vxr_storage,
    bytes: u64,
) -> vxr_result {
    call(|| {
        let limited = shared(storage)?.with(|storage| {
            let file = (storage as &mut dyn Any).downcast_mut::<SaveFile>();
            file.map(|file| file.limit_size(bytes)).transpose()
        });
        limited?.ok_or_else(|| Error::invalid("`storage` is not a file"))
    })
}

/// Makes a storage of the host's own store. The functions and `userdata` are kept, and must stay
/// valid while it, or a source on it, lives. Their failures become VXR_ERROR_IO.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_storage_new(
    read: vxr_storage_read_fn,
    write: vxr_storage_write_fn,
    userdata: *mut c_void,
    storage: *mut *mut vxr_storage,
) -> vxr_result {
    call(|| {
        read.and(write)
            .ok_or_else(|| Error::new(VXR_ERROR_NULL_POINTER, "`read` or `write` is NULL"))?;
        Out::new("storage", storage)?.own(vxr_storage::new(HostStorage(read, write, userdata)))
    })
}

/// Reads every record whose key starts with `prefix`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_storage_read(
    storage: *mut vxr_storage,
    prefix: *const c_char,
    records: *mut *mut vxr_records,
) -> vxr_result {
    call(|| {
        Out::new("records", records)?
            .own(vxr_records::new(shared(storage)?.read(text("prefix", prefix)?)?))
    })
}

/// Writes records: all of them, or on an error none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_storage_write(
    storage: *mut vxr_storage,
    records: *const vxr_records,
) -> vxr_result {
    call(|| Ok(shared(storage)?.write(&object("records", records)?.to_vec()?)?))
}

/// Frees a storage. Its file is closed once no source uses it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_storage_free(storage: *mut vxr_storage) {
    free(storage);
}

/// Writes every loaded section to a storage, all or none. Where absent sections are air, so become
/// those that the storage has and the world lacks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_save(
    world: *mut vxr_world,
    storage: *mut vxr_storage,
) -> vxr_result {
    writing(world, |world| Ok(world.save(&mut shared(storage)?)?))
}

/// Loads every section that a storage has, all or none. Terrain that was never edited is not among
/// them: a source gives that.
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
